// Welding plots together.
//
// Edges that run between the same two pegs are paired first. Open ones that face each other are
// then brought to match: ends that are near each other merge, and any other end becomes a corner of
// the edge opposite. So there is never a gap to cross at run time.
#include "base/fields.h"
#include "base/sort.h"
#include "navigation/cutters.h"
#include "navigation/polygons.h"

// Rounding alone can put an end this many steps from the edge that it lay on.
#define LEAST_WELD 2.0

// Slivers that are heaped within the weld of each other would each take a corner from all the rest.
// So only this many sides are looked at, and corners added: some, and some more for each open side.
enum { FREE_LOOKS = 1 << 24, LOOKS_EACH = 1024, FREE_INSERTS = 1 << 12, INSERTS_EACH = 8 };

typedef struct side {
  uint64_t low, high; // The keys of its ends.
  uint32_t plot, from, to;
} side;

// A corner that moves, or one that is added `share` of the way along an edge.
typedef struct shift {
  uint64_t from, to;
} shift;

typedef struct insert {
  uint32_t after;
  double share;
  lk_corner corner;
} insert;

typedef struct welder {
  lk_navmesh *mesh;
  lk_context *context;
  double weld;
  LK_ARRAY(side) sides; // After pairing, the open ones.
  lk_tree tree;         // Over those.
  LK_ARRAY(shift) shifts;
  LK_ARRAY(insert) inserts;
  side own; // The side in hand, one end of it, and the peg that the end will merge with.
  lk_corner end;
  uint64_t merged;
  uint64_t looks;
  bool failed, is_crowded;
} welder;

#define SIDE_BEFORE(a, b)                                                                          \
  ((a).low != (b).low ? (a).low < (b).low                                                          \
                      : (a).high < (b).high || ((a).high == (b).high && (a).from < (b).from))
#define SHIFT_BEFORE(a, b) ((a).from < (b).from || ((a).from == (b).from && (a).to < (b).to))
#define INSERT_BEFORE(a, b)                                                                        \
  ((a).after != (b).after   ? (a).after < (b).after                                                \
   : (a).share != (b).share ? (a).share < (b).share                                                \
                            : lk_peg_key((a).corner.at) < lk_peg_key((b).corner.at))
LK_DEFINE_SORT(sort_sides, side, SIDE_BEFORE)
LK_DEFINE_SORT(sort_shifts, shift, SHIFT_BEFORE)
LK_DEFINE_SORT(sort_inserts, insert, INSERT_BEFORE)

bool lk_is_needle(const lk_corner *corners, uint32_t count) {
  double twice_area = 0, perimeter = 0;
  for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
    twice_area += (double)lk_peg_side(corners[0].at, corners[last].at, corners[i].at);
    perimeter += lk_xy_distance(lk_xy_of(corners[last].at), lk_xy_of(corners[i].at));
  }
  return 2 * twice_area <= perimeter;
}

static double ledge_between(const lk_corner *corners, side a, side b) {
  if (a.plot == b.plot || corners[b.from].across != LK_NO ||
      !lk_same_peg(corners[a.from].at, corners[b.to].at))
    return INFINITY;
  double one = fabs((double)corners[a.from].height - corners[b.to].height);
  double other = fabs((double)corners[a.to].height - corners[b.from].height);
  return LK_MAX(one, other);
}

static bool list_sides(welder *w) {
  lk_navmesh *mesh = w->mesh;
  w->sides.count = 0;
  if (!lk_reserve(w->context, w->sides, mesh->corners.count)) return false;
  for (uint32_t p = 0; p < mesh->plots.count; p++) {
    uint32_t first = mesh->plots.at[p].first_corner, count = mesh->plots.at[p].corner_count;
    bool is_needle = lk_is_needle(mesh->corners.at + first, count);
    for (uint32_t i = 0; i < count; i++) {
      uint32_t from = first + i, to = first + (i + 1) % count;
      uint64_t a = lk_peg_key(mesh->corners.at[from].at), b = lk_peg_key(mesh->corners.at[to].at);
      mesh->corners.at[from].across = LK_NO;
      if (a != b && !is_needle)
        lk_push(w->sides, ((side){LK_MIN(a, b), LK_MAX(a, b), p, from, to}));
    }
  }
  sort_sides(w->sides.at, w->sides.count);
  return true;
}

static bool pair_sides(welder *w) {
  if (!list_sides(w)) return false;
  lk_corner *corners = w->mesh->corners.at;
  side *sides = w->sides.at;
  uint32_t open = 0;
  for (uint32_t i = 0; i < w->sides.count; i++) {
    if (corners[sides[i].from].across != LK_NO) continue;
    uint32_t best = LK_NO;
    double least = INFINITY;
    for (uint32_t j = i + 1;
         j < w->sides.count && sides[j].low == sides[i].low && sides[j].high == sides[i].high;
         j++) {
      double ledge = ledge_between(corners, sides[i], sides[j]);
      if (ledge < least) least = ledge, best = j;
    }
    if (least > w->mesh->build.max_step) {
      sides[open++] = sides[i];
      continue;
    }
    corners[sides[i].from].across = sides[best].plot;
    corners[sides[best].from].across = sides[i].plot;
  }
  w->sides.count = open;
  return true;
}

static lk_box box_of(const lk_navmesh *mesh, lk_corner corner) {
  return lk_box_at(lk_round(lk_corner_place(mesh, corner)));
}

static bool index_sides(welder *w) {
  lk_tree_release(w->context, &w->tree);
  w->tree = (lk_tree){.is_3d = w->mesh->tree.is_3d};
  if (w->sides.count == 0) return true;
  lk_boxed *entries = lk_allocate(w->context, w->sides.count, sizeof *entries);
  for (uint32_t i = 0; entries && i < w->sides.count; i++) {
    entries[i] = (lk_boxed){box_of(w->mesh, w->mesh->corners.at[w->sides.at[i].from]), i};
    lk_box_join(&entries[i].box, box_of(w->mesh, w->mesh->corners.at[w->sides.at[i].to]));
  }
  bool built =
      entries && lk_tree_build(w->context, &w->tree, entries, w->sides.count, w->sides.count);
  lk_release(w->context, entries);
  return built;
}

// Side i / 2 and its first or second end. False if that is in a crowd.
static bool visit_sides_near(welder *w, uint32_t i, lk_item_fn *visit) {
  const lk_navmesh *mesh = w->mesh;
  w->own = w->sides.at[i / 2];
  w->end = mesh->corners.at[i % 2 ? w->own.to : w->own.from];
  w->merged = lk_peg_key(w->end.at);
  lk_box box = lk_widen_box(box_of(mesh, w->end), (w->weld + 1) * mesh->step, mesh->build.max_step);
  lk_tree_query(&w->tree, box, visit, w);
  uint64_t sides = w->sides.count;
  w->is_crowded = w->looks > FREE_LOOKS + LOOKS_EACH * sides ||
                  w->inserts.count > FREE_INSERTS + INSERTS_EACH * sides;
  return !w->is_crowded;
}

// Whether a side runs against the one in hand, and within the weld of it all along their overlap.
static bool faces(const welder *w, side other) {
  const lk_corner *corners = w->mesh->corners.at;
  lk_xy a = lk_xy_of(corners[w->own.from].at), b = lk_xy_of(corners[w->own.to].at);
  lk_xy c = lk_xy_of(corners[other.from].at), d = lk_xy_of(corners[other.to].at);
  double first = lk_share_along(a, b, d), last = lk_share_along(a, b, c);
  return other.plot != w->own.plot && first < last &&
         lk_distance_to_segment(c, d, lk_xy_mix(a, b, first)) <= w->weld &&
         lk_distance_to_segment(c, d, lk_xy_mix(a, b, last)) <= w->weld;
}

static bool has_corner(const lk_navmesh *mesh, uint32_t plot, lk_peg at) {
  const lk_plot *own = &mesh->plots.at[plot];
  for (uint32_t i = 0; i < own->corner_count; i++)
    if (lk_same_peg(mesh->corners.at[own->first_corner + i].at, at)) return true;
  return false;
}

// Two corners of one plot never merge: however short, the edge between them is meant.
static void find_near_end(void *data, uint32_t index) {
  welder *w = data;
  w->looks++;
  side other = w->sides.at[index];
  if (!faces(w, other) || has_corner(w->mesh, other.plot, w->end.at)) return;
  for (int i = 0; i < 2; i++) {
    lk_corner end = w->mesh->corners.at[i ? other.to : other.from];
    if (lk_xy_distance(lk_xy_of(end.at), lk_xy_of(w->end.at)) <= w->weld &&
        fabs((double)end.height - w->end.height) <= w->mesh->build.max_step &&
        !has_corner(w->mesh, w->own.plot, end.at))
      w->merged = LK_MIN(w->merged, lk_peg_key(end.at));
  }
}

static uint64_t shifted(const welder *w, uint64_t key) {
  uint32_t low = 0, high = w->shifts.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (w->shifts.at[middle].from < key)
      low = middle + 1;
    else
      high = middle;
  }
  return low < w->shifts.count && w->shifts.at[low].from == key ? w->shifts.at[low].to : key;
}

// Each end goes to the first near it. If that one goes on elsewhere, it follows only a short way.
static bool merge_ends(welder *w) {
  if (!lk_reserve(w->context, w->shifts, 2 * (uint64_t)w->sides.count)) return false;
  for (uint32_t i = 0; i < 2 * w->sides.count; i++) {
    if (!visit_sides_near(w, i, find_near_end)) return false;
    if (w->merged != lk_peg_key(w->end.at))
      lk_push(w->shifts, ((shift){lk_peg_key(w->end.at), w->merged}));
  }
  sort_shifts(w->shifts.at, w->shifts.count);
  for (uint32_t i = 0; i < w->shifts.count; i++) {
    shift *own = &w->shifts.at[i];
    uint64_t last = shifted(w, own->to);
    if (lk_xy_distance(lk_xy_of(lk_key_peg(own->from)), lk_xy_of(lk_key_peg(last))) <= 2 * w->weld)
      own->to = last;
  }
  for (uint32_t i = 0; w->shifts.count > 0 && i < w->mesh->corners.count; i++) {
    lk_peg *at = &w->mesh->corners.at[i].at;
    *at = lk_key_peg(shifted(w, lk_peg_key(*at)));
  }
  return true;
}

static void split_near_side(void *data, uint32_t index) {
  welder *w = data;
  w->looks++;
  side other = w->sides.at[index];
  lk_corner from = w->mesh->corners.at[other.from], to = w->mesh->corners.at[other.to];
  lk_xy a = lk_xy_of(from.at), b = lk_xy_of(to.at), end = lk_xy_of(w->end.at);
  double share = lk_share_along(a, b, end);
  float height = (float)(from.height + share * ((double)to.height - from.height));
  if (share <= 0 || share >= 1 || !faces(w, other) || lk_distance_to_segment(a, b, end) > w->weld ||
      fabs((double)height - w->end.height) > w->mesh->build.max_step ||
      has_corner(w->mesh, other.plot, w->end.at))
    return;
  w->failed = w->failed || !lk_reserve_more(w->context, w->inserts, 1);
  if (!w->failed) lk_push(w->inserts, ((insert){other.from, share, {w->end.at, height, LK_NO}}));
}

// Lays the plots again, with the inserts among their corners, and without those that merging
// flattened.
static bool relay_plots(welder *w) {
  lk_navmesh *mesh = w->mesh;
  uint32_t count = mesh->plots.count, next = 0;
  lk_corner *old = lk_duplicate(w->context, mesh->corners.at, mesh->corners.count, sizeof *old);
  bool fits = old && lk_reserve_more(w->context, mesh->corners, w->inserts.count);
  mesh->plots.count = mesh->corners.count = 0;
  for (uint32_t p = 0; fits && p < count; p++) {
    lk_plot plot = mesh->plots.at[p];
    if (lk_is_needle(old + plot.first_corner, plot.corner_count)) continue;
    for (uint32_t i = plot.first_corner; i < plot.first_corner + plot.corner_count; i++) {
      lk_push(mesh->corners, old[i]);
      for (; next < w->inserts.count && w->inserts.at[next].after == i; next++) {
        lk_corner added = w->inserts.at[next].corner;
        if (!lk_same_peg(added.at, mesh->corners.at[mesh->corners.count - 1].at))
          lk_push(mesh->corners, added);
      }
    }
    fits = lk_close_plot(mesh, plot.cost);
  }
  lk_release(w->context, old);
  return fits;
}

static bool split_sides(welder *w) {
  for (uint32_t i = 0; i < 2 * w->sides.count; i++)
    if (!visit_sides_near(w, i, split_near_side)) return false;
  sort_inserts(w->inserts.at, w->inserts.count);
  return !w->failed && relay_plots(w);
}

static lurk_status refuse_crowd(const welder *w) {
  lk_vec at = lk_corner_place(w->mesh, w->end);
  lurk_vec3 point = lk_unlevel(w->mesh->terrain->space, at);
  return lk_fail(w->context, LURK_ERROR_LIMIT,
                 "too many navmesh polygons to weld crowd round (%s, %s, %s)",
                 lk_number(point.x).text, lk_number(point.y).text, lk_number(point.z).text);
}

lurk_status lk_weld(lk_navmesh *mesh, double weld) {
  if (mesh->plots.count == 0) return LURK_OK;
  welder w = {.mesh = mesh, .context = mesh->terrain->context, .weld = LK_MAX(weld, LEAST_WELD)};
  bool fits = pair_sides(&w) && index_sides(&w) && merge_ends(&w) && pair_sides(&w) &&
              index_sides(&w) && split_sides(&w) && pair_sides(&w);
  lk_tree_release(w.context, &w.tree);
  lk_release_array(w.context, w.sides);
  lk_release_array(w.context, w.shifts);
  lk_release_array(w.context, w.inserts);
  if (w.is_crowded) return refuse_crowd(&w);
  return fits ? LURK_OK : lk_out_of_memory(w.context);
}
