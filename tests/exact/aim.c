#include "aim.h"

// Keeps any two points within the longest range of each other.
static const double farthest = 0.28 * LURK_MAX_COORDINATE;

// Sums of these are exact on the lattice.
static const double inside[] = {0.5, 0.5, 0.25, 0.75, 0.125};
static const double anywhere[] = {-2, -1, -0.5, 0, 0.25, 0.5, 1, 1.5, 2, 3};

static lurk_vec3 settle(dice *d, const level *lv, vec point, int nudge_one_in) {
  for (int i = 0; i < 3; i++) point.at[i] = fmax(-farthest, fmin(farthest, point.at[i]));
  return one_in(d, nudge_one_in) ? nudge(d, lv->axes, narrow(point)) : narrow(point);
}

static const solid *any_solid(dice *d, const level *lv) { return &lv->solids[roll(d, lv->count)]; }

// In a large level a line to any solid would nearly always be blocked on the way.
static const solid *solid_near(dice *d, const level *lv, vec eye) {
  const solid *nearest = any_solid(d, lv);
  for (int tries = lv->count < 1000 ? lv->count / 16 : 60; tries > 0; tries--) {
    const solid *other = any_solid(d, lv);
    vec near = minus(nearest->box.min, eye), far = minus(other->box.min, eye);
    if (dot(far, far) < dot(near, near)) nearest = other;
  }
  return nearest;
}

static void choose_face(dice *d, const solid *s, stand *at) {
  at->solid = s;
  at->piece = &s->pieces[roll(d, s->piece_count)];
  int count = at->piece->count, corner = roll(d, count);
  for (int i = 0; i < 3; i++) {
    at->face[i] = widen(at->piece->corners[corner]);
    corner = one_in(d, 4) ? roll(d, count) : (corner + 1) % count;
  }
}

static vec on_face(dice *d, const vec face[3]) {
  int kind = roll(d, 5);
  if (kind < 2) return face[roll(d, 3)];
  vec on_edge = along(face[0], face[1], one_in(d, 6) ? uniform(d, 0, 1) : PICK(d, inside));
  return kind < 4 ? on_edge : along(on_edge, face[2], PICK(d, inside));
}

static vec in_line_with(dice *d, const vec face[3]) {
  vec on_line = along(face[0], face[1], PICK(d, anywhere));
  if (one_in(d, 2)) return on_line;
  return plus(on_line, times(minus(face[2], face[0]), PICK(d, anywhere)));
}

static vec around(dice *d, const level *lv, vec centre) {
  vec offset = one_in(d, 4) ? uniform_vec(d, lv->axes, 8) : whole_vec(d, lv->axes, 8);
  return plus(centre, times(offset, lv->site.step * (one_in(d, 16) ? 4096 : 1)));
}

// A point on or in the piece: for a round one, a radius away from its axis.
static vec on_piece(dice *d, const level *lv, const stand *at) {
  vec point = on_face(d, at->face);
  if (at->piece->radius == 0) return point;
  vec out = whole_vec(d, lv->axes, 1);
  if (lv->axes == 3 && one_in(d, 2)) out = cross(out, minus(at->face[1], at->face[0]));
  return plus(point, times(unit(out), at->piece->radius));
}

// Where a line from the eye grazes a round piece's end or, in 3D, its side.
static vec tangent_point(dice *d, const level *lv, const stand *at, vec eye) {
  vec centre = at->face[0], axis = {{0, 0, 1}};
  vec sight = minus(centre, eye);
  if (lv->axes == 3) {
    axis = unit(minus(at->face[1], centre));
    if (length(axis) == 0 || one_in(d, 3))
      axis = unit(cross(sight, uniform_vec(d, 3, 1)));
    else
      centre = along(centre, at->face[1], PICK(d, inside));
  }
  sight = minus(sight, times(axis, dot(sight, axis)));
  double radius = at->piece->radius, sine = fmin(1, radius / length(sight));
  double aside = (one_in(d, 2) ? radius : -radius) * sqrt(1 - sine * sine);
  centre = minus(centre, times(unit(sight), radius * sine));
  return plus(centre, times(unit(cross(axis, sight)), aside));
}

stand choose_stand(dice *d, const level *lv) {
  stand at;
  choose_face(d, any_solid(d, lv), &at);
  int kind = roll(d, 8);
  vec eye;
  if (kind < 2)
    eye = on_piece(d, lv, &at);
  else if (kind < 5)
    eye = in_line_with(d, at.face);
  else
    eye = around(d, lv, at.face[0]);
  at.eye = settle(d, lv, eye, 6);
  return at;
}

static vec choose_mark(dice *d, const level *lv, const stand *from) {
  vec eye = widen(from->eye);
  stand at = *from;
  if (!one_in(d, 3)) choose_face(d, one_in(d, 3) ? solid_near(d, lv, eye) : from->solid, &at);
  if (one_in(d, 8)) return in_line_with(d, at.face);
  if (at.piece->radius > 0 && one_in(d, 2)) return tangent_point(d, lv, &at, eye);
  return on_piece(d, lv, &at);
}

lurk_vec3 choose_end(dice *d, const level *lv, const stand *from) {
  static const double reaches[] = {1, 1, 1, 1, 2, 2, 2, 1.5, 3, 1.125, 0.5, -1, 1024};
  vec eye = widen(from->eye);
  if (one_in(d, 40)) return settle(d, lv, eye, 2);
  if (one_in(d, 20)) return settle(d, lv, around(d, lv, eye), 4);
  vec mark = choose_mark(d, lv, from);
  double reach = PICK(d, reaches);
  return settle(d, lv, reach == 1 ? mark : along(eye, mark, reach), 3);
}
