// The line-of-sight rule by brute force: every piece of every solid, with no index. The one
// shortcut is to pass over a box that the line misses by far, or reaches well after a certain hit.
#include "contact.h"

#include <stdlib.h>

enum { MAX_SOLIDS = 8192 };

// A solid's convex parts, made when first needed, each under the number of its first corner.
typedef struct cache {
  uint64_t placing;
  convex **hulls;
  int count;
} cache;

typedef struct finding {
  contact contact;
  int solid;
} finding;

typedef struct oracle {
  clipper *clipper;
  cache caches[MAX_SOLIDS];
  finding *findings;
  int finding_count, capacity;
  // The question in hand.
  lurk_line line;
  bounds box;
  const solid *solid;
  int number;
  double first_hit, first_tie; // The least fractions so far with a certain hit, and with a tie.
} oracle;

static void empty_cache(cache *c) {
  for (int i = 0; i < c->count; i++) free_convex(c->hulls[i]);
  free((void *)c->hulls);
}

static const convex *hull_at(oracle *o, const lurk_vec3 *first, const lurk_vec3 *points,
                             int count) {
  cache *c = &o->caches[o->number];
  if (c->placing != o->solid->placing) {
    empty_cache(c);
    int corners = o->solid->corner_count;
    *c = (cache){o->solid->placing, (convex **)zeroed((size_t)corners, sizeof(convex *)), corners};
  }
  convex **hull = &c->hulls[first - o->solid->corners];
  if (!*hull) *hull = make_convex(o->clipper, points, count);
  return *hull;
}

static void note(oracle *o, contact met) {
  if (met.degenerate) o->first_tie = fmin(o->first_tie, met.earliest);
  if (met.blocks == NO) return;
  o->first_hit = fmin(o->first_hit, met.latest);
  if (o->finding_count == o->capacity) {
    o->capacity = 2 * o->capacity + 16;
    finding *grown = zeroed((size_t)o->capacity, sizeof *grown);
    for (int i = 0; i < o->finding_count; i++) grown[i] = o->findings[i];
    free(o->findings);
    o->findings = grown;
  }
  o->findings[o->finding_count++] = (finding){met, o->number};
}

// Rounding moves these fractions by about 1e-15, which the margin dwarfs.
static bool may_matter(const oracle *o, const bounds *box) {
  if (!bounds_meet(box, &o->box)) return false;
  vec from = widen(o->line.from), run = minus(widen(o->line.to), from);
  double enter = 0, leave = o->first_hit;
  for (int i = 0; i < 3; i++) {
    if (run.at[i] == 0) continue;
    const vec *near = run.at[i] > 0 ? &box->min : &box->max;
    const vec *far = run.at[i] > 0 ? &box->max : &box->min;
    double in = (near->at[i] - from.at[i]) / run.at[i], out = (far->at[i] - from.at[i]) / run.at[i];
    enter = in > enter ? in : enter;
    leave = out < leave ? out : leave;
  }
  return enter <= leave + 2 * FRACTION_TOLERANCE;
}

// A line that is ever in a polygon either touches its outline or is inside from the start.
static void meet_polygon(oracle *o, const piece *part) {
  bool starts_on_outline = false;
  for (int i = 0; i < part->count; i++) {
    lurk_vec3 ends[2] = {part->corners[i], part->corners[(i + 1) % part->count]};
    bounds box = bound_points(ends, 2, 0);
    if (!may_matter(o, &box)) continue;
    contact met = clip_convex(o->clipper, hull_at(o, &part->corners[i], ends, 2));
    starts_on_outline = starts_on_outline || (met.degenerate && met.earliest == 0);
    note(o, met);
  }
  if (!winding_after_start(o->clipper, part->corners, part->count)) return;
  contact inside = {.blocks = YES};
  if (!starts_on_outline) inside.normal = unit(minus(widen(o->line.from), widen(o->line.to)));
  note(o, inside);
}

static void meet_solid(oracle *o) {
  for (int i = 0; i < o->solid->piece_count; i++) {
    const piece *part = &o->solid->pieces[i];
    if (!may_matter(o, &part->box)) continue;
    if (part->kind == PIECE_CONVEX)
      note(o, clip_convex(o->clipper, hull_at(o, part->corners, part->corners, part->count)));
    else if (part->kind == PIECE_POLYGON)
      meet_polygon(o, part);
    else
      note(o, touch_round(part, o->line));
  }
}

static bool counts(const solid *s, const question *q) {
  if (s->owner != NOBODY && (s->owner == q->looker || s->owner == q->target)) return false;
  return s->id && s->def.enabled && (s->def.blocks & LURK_BLOCKS_SIGHT) &&
         (s->def.layers & q->layers);
}

static void name_suspects(const oracle *o, answer *a) {
  int rivals = 0, previous = -1;
  for (int i = 0; i < o->finding_count; i++) {
    const finding *f = &o->findings[i];
    if (f->contact.earliest > a->latest + FRACTION_TOLERANCE) continue;
    a->normal = ++rivals == 1 ? narrow(f->contact.normal) : lurk_xyz(0, 0, 0);
    if (f->solid == previous) continue;
    if (a->suspect_count < MAX_SUSPECTS) a->suspects[a->suspect_count] = f->solid;
    a->suspect_count++;
    previous = f->solid;
  }
}

static answer conclude(const oracle *o) {
  answer a = {.blocked = NO, .earliest = 1, .latest = o->first_hit};
  a.degenerate = o->first_tie <= o->first_hit;
  for (int i = 0; i < o->finding_count; i++) {
    const contact *met = &o->findings[i].contact;
    if ((uint32_t)met->blocks > a.blocked) a.blocked = met->blocks;
    a.earliest = fmin(a.earliest, met->earliest);
  }
  name_suspects(o, &a);
  return a;
}

static answer ask(void *context, const level *lv, const question *q) {
  oracle *o = context;
  if (lv->count > MAX_SOLIDS) abort();
  if (same_point(q->line.from, q->line.to)) return (answer){.blocked = NO, .degenerate = true};
  o->line = q->line;
  o->box = bound_points((lurk_vec3[]){q->line.from, q->line.to}, 2, 0);
  o->finding_count = 0;
  o->first_hit = 1;
  o->first_tie = INFINITY;
  set_line(o->clipper, lv->axes, q->line);
  for (o->number = 0; o->number < lv->count; o->number++) {
    o->solid = &lv->solids[o->number];
    if (may_matter(o, &o->solid->box) && counts(o->solid, q)) meet_solid(o);
  }
  return conclude(o);
}

judge open_oracle(void) {
  oracle *o = zeroed(1, sizeof *o);
  o->clipper = open_clipper();
  return (judge){ask, o};
}

void close_oracle(judge closing) {
  oracle *o = closing.context;
  for (int i = 0; i < MAX_SOLIDS; i++) empty_cache(&o->caches[i]);
  close_clipper(o->clipper);
  free(o->findings);
  free(o);
}
