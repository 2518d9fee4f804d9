#include "geometry/muffle.h"

#include "base/sort.h"

// A walk through the trees that finds every hit on one leg.
typedef struct leg {
  lk_muffler *muffler;
  lurk_line line;
  lk_ray ray;
  double start, length;
  bool fits;
} leg;

static void note(leg *on, uint32_t solid, double enter, double leave) {
  lk_muffler *muffler = on->muffler;
  on->fits = on->fits && lk_reserve_more(muffler->solids->context, muffler->passages, 1);
  if (!on->fits) return;
  lk_push(muffler->passages,
          ((lk_passage){on->start + enter * on->length, on->start + leave * on->length, solid}));
}

static void cross_block(leg *on, uint32_t solid, uint32_t block) {
  const lk_solids *solids = on->muffler->solids;
  const lk_mesh *mesh = solids->all.at[solid].shape.mesh;
  uint32_t used = (1u << (mesh->starts.at[block + 1] - mesh->starts.at[block])) - 1;
  uint32_t lanes = solids->kernels->sift_triangles(&mesh->blocks[block], on->line) & used;
  for (; lanes; lanes &= lanes - 1) {
    lk_crossing at = {.fraction = 2};
    if (lk_meets_lanes(&mesh->blocks[block], 1u << lk_lowest_bit(lanes), on->line, &at))
      note(on, solid, at.fraction, at.fraction);
  }
}

static void cross_node(leg *on, const lk_tree *tree, uint32_t index, uint32_t mesh_solid);

static void cross_piece(leg *on, uint32_t index) {
  const lk_solids *solids = on->muffler->solids;
  lk_piece piece = solids->pieces.at[index];
  const lk_solid *solid = &solids->all.at[piece.solid];
  const lk_shape *shape = &solid->shape;
  if (!lk_filter_takes(&on->muffler->filter, solid)) return;
  lk_crossing in = {.fraction = 2}, out = {.fraction = 1};
  if (shape->form == LK_FORM_MESH) {
    cross_node(on, &shape->mesh->tree, 0, piece.solid);
  } else if (shape->form != LK_FORM_TILES) {
    if (lk_meets_part(solids, shape, piece.part, on->line, NULL)) note(on, piece.solid, 0, 0);
  } else if (lk_meets_patch(on->line, shape->tiles, piece.part, &in)) {
    lk_meets_patch((lurk_line){on->line.to, on->line.from}, shape->tiles, piece.part, &out);
    note(on, piece.solid, in.fraction, 1 - out.fraction);
  }
}

// The tree's items are the blocks of `mesh_solid`, or with LK_NO, pieces.
static void cross_node(leg *on, const lk_tree *tree, uint32_t index, uint32_t mesh_solid) {
  const lk_node *node = &tree->nodes.at[index];
  float enters[LK_WIDE];
  lk_enter_boxes(node, &on->ray, enters);
  for (uint32_t lane = 0; lane < LK_WIDE; lane++) {
    uint32_t child = node->children[lane];
    if (enters[lane] > 1) continue;
    if (!(child & LK_ITEM))
      cross_node(on, tree, child, mesh_solid);
    else if (mesh_solid == LK_NO)
      cross_piece(on, child & ~LK_ITEM);
    else
      cross_block(on, mesh_solid, child & ~LK_ITEM);
  }
}

static bool cross_leg(lk_muffler *muffler, lurk_line line, double start) {
  const lk_solids *solids = muffler->solids;
  if (!lk_is_blocked(solids, &muffler->filter, line)) return true;
  leg on = {muffler, line, lk_ray_of(line), start, lk_length(lk_between(line.from, line.to)), true};
  for (int i = 0; i < LK_TREES; i++)
    if (solids->trees[i].item_count) cross_node(&on, &solids->trees[i], 0, LK_NO);
  return on.fits;
}

static bool comes_first(lk_passage a, lk_passage b) {
  if (a.solid != b.solid) return a.solid < b.solid;
  return a.enter != b.enter ? a.enter < b.enter : a.leave < b.leave;
}

LK_DEFINE_SORT(sort_passages, lk_passage, comes_first)

// Passages that are no farther apart than this are one. A line that skims a wall of tiles dips in
// and out of it, but there is no room between two walls for less than a tile.
static double seam_of(const lk_shape *shape, double rounding) {
  if (shape->form != LK_FORM_TILES) return rounding;
  return LK_MAX(rounding, LK_MIN(shape->tiles->cell_width, shape->tiles->cell_depth) - rounding);
}

static double share_left(const lk_muffler *muffler, double rounding) {
  const lk_passage *at = muffler->passages.at;
  double share = 1, reached = 0;
  for (uint32_t i = 0, runs = 0; i < muffler->passages.count; i++) {
    const lk_solid *solid = &muffler->solids->all.at[at[i].solid];
    bool is_first = i == 0 || at[i].solid != at[i - 1].solid;
    bool is_apart = is_first || at[i].enter > reached + seam_of(&solid->shape, rounding);
    reached = is_first ? at[i].leave : LK_MAX(reached, at[i].leave);
    runs = is_first ? 1 : runs + is_apart;
    lk_form form = solid->shape.form;
    if (is_first || (is_apart && (form == LK_FORM_TILES || (form == LK_FORM_MESH && runs % 2))))
      share *= solid->transmission;
  }
  return share;
}

bool lk_muffle(lk_muffler *muffler, const lurk_vec3 *points, uint32_t count, bool is_from_source,
               double *share) {
  double grain = 0, start = 0;
  for (uint32_t i = 0; i < count; i++) grain = LK_MAX(grain, lk_rounding_at(points[i]));
  muffler->passages.count = 0;
  for (uint32_t i = 1; i < count; i++) {
    lurk_line line = {points[i - 1], points[i]};
    lk_vec along = lk_between(line.from, line.to);
    if (i == 1 && is_from_source) line = lk_leave_surface(line);
    // A line's ends meet nothing, so a leg runs on a little in case a thin wall is at the bend.
    if (i + 1 < count)
      line.to = lk_round(lk_add(lk_widen(line.to), lk_scale(lk_unit(along), grain)));
    if (!cross_leg(muffler, line, start)) return false;
    start += lk_length(along);
  }
  sort_passages(muffler->passages.at, muffler->passages.count);
  *share = share_left(muffler, 4 * grain);
  return true;
}
