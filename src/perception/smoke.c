// How much of a line lies in smoke.
#include "perception/state.h"

// A stretch of a line, as shares of its length. It is empty unless `from` is below `to`.
typedef struct stretch {
  double from, to;
} stretch;

#define WHOLE ((stretch){0, 1})
#define NOTHING ((stretch){1, 0})

// What is left of it where start + t * change lies from `low` to `high`.
static stretch clip(stretch part, double start, double change, double low, double high) {
  if (change == 0) return start >= low && start <= high ? part : NOTHING;
  double one = (low - start) / change, other = (high - start) / change;
  double enter = LK_MIN(one, other), leave = LK_MAX(one, other);
  return (stretch){LK_MAX(part.from, enter), LK_MIN(part.to, leave)};
}

// Where start + t * along is within `radius` of the origin.
static stretch within(lk_vec start, lk_vec along, double radius) {
  double squared = lk_dot(along, along);
  double middle = squared > 0 ? -lk_dot(start, along) / squared : 0;
  lk_vec nearest = lk_add(start, lk_scale(along, middle));
  double room = radius * radius - lk_dot(nearest, nearest);
  if (room < 0) return NOTHING;
  if (squared == 0) return WHOLE;
  double half = sqrt(room / squared);
  return (stretch){LK_MAX(middle - half, 0), LK_MIN(middle + half, 1)};
}

// Of two that overlap or touch, as the parts of a convex shape do.
static stretch join(stretch a, stretch b) {
  if (a.from >= a.to) return b;
  return b.from >= b.to ? a : (stretch){LK_MIN(a.from, b.from), LK_MAX(a.to, b.to)};
}

static stretch in_capsule(lurk_line line, lurk_vec3 a, lurk_vec3 b, double radius) {
  lk_vec along = lk_between(line.from, line.to), start = lk_between(a, line.from);
  stretch caps = within(start, along, radius);
  if (lk_same(a, b)) return caps;
  caps = join(caps, within(lk_between(b, line.from), along, radius));
  lk_vec axis = lk_unit(lk_between(a, b));
  stretch tube = within(lk_cross(start, axis), lk_cross(along, axis), radius);
  return join(caps,
              clip(tube, lk_dot(start, axis), lk_dot(along, axis), 0, lk_length(lk_between(a, b))));
}

static stretch in_box(lurk_line line, lurk_vec3 a, lurk_vec3 b) {
  stretch part = WHOLE;
  for (int axis = 0; axis < 3; axis++) {
    double start = lk_part(line.from, axis), one = lk_part(a, axis), other = lk_part(b, axis);
    part =
        clip(part, start, lk_part(line.to, axis) - start, LK_MIN(one, other), LK_MAX(one, other));
  }
  return part;
}

typedef struct meter {
  const lk_perception *p;
  lurk_line line;
  uint64_t hidden; // In LK_LIGHT_STEPs.
} meter;

static void add_smoke(void *data, uint32_t slot) {
  meter *m = data;
  const lurk_smoke_def *def = &m->p->lighting.smokes.at[slot];
  lurk_vec3 a = lk_in_space(m->p->bodies->space, def->a),
            b = lk_in_space(m->p->bodies->space, def->b);
  stretch part = def->radius > 0 ? in_capsule(m->line, a, b, def->radius) : in_box(m->line, a, b);
  double depth = (part.to - part.from) * lk_length(lk_between(m->line.from, m->line.to));
  if (depth > 0)
    m->hidden += (uint64_t)((depth < def->depth ? depth / def->depth : 1) / LK_LIGHT_STEP);
}

float lk_clarity(const lk_perception *p, lurk_line line) {
  if (!lk_has_smoke(&p->lighting)) return 1;
  meter m = {p, line, 0};
  const lurk_vec3 ends[] = {line.from, line.to};
  lk_tree_query(&p->lighting.smoke_tree, lk_box_round(ends, 2), add_smoke, &m);
  return (float)LK_MAX(1 - (double)m.hidden * LK_LIGHT_STEP, 0);
}
