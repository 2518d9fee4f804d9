// Parametric clipping in unbounded integers, with no rounding anywhere.
//
// Every float is a whole multiple of 2^-149. A convex piece is an intersection of slabs,
// low <= normal . p <= high. Each slab narrows the interval of t in which from + t * run is inside,
// with t held as a ratio. The line is blocked if what is left meets the open interval (0, 1).
//
// A slab's limits are the extremes over all the points, so no choice of normal can cut into the
// piece. It is enough that the normals include those of all its faces.
#include "contact.h"

#include <gmp.h>
#include <stdlib.h>

typedef struct whole3 {
  mpz_t at[3];
} whole3;

typedef struct slab {
  whole3 normal;
  mpz_t low, high;
  vec direction; // The normal, rounded to unit length.
  struct slab *next;
} slab;

struct convex {
  slab *slabs;
};

// One end of the interval: t = over / under, with `under` positive.
typedef struct limit {
  mpz_t over, under;
  const slab *slab; // That set it. Null while it is the line's own end.
  bool tied;        // Whether another slab, or the line's end, gives just the same t.
} limit;

struct clipper {
  int axes;
  vec heading;
  whole3 from, run;
  limit enter, leave;
  whole3 u, v, w;               // Scratch,
  mpz_t start, rate, over, far; // and more,
  mpz_t left, right;            // and that of the innermost functions.
};

static void init3(whole3 *v) { mpz_inits(v->at[0], v->at[1], v->at[2], NULL); }

static void clear3(whole3 *v) { mpz_clears(v->at[0], v->at[1], v->at[2], NULL); }

static void set3(whole3 *v, lurk_vec3 point) {
  for (int i = 0; i < 3; i++) mpz_set_d(v->at[i], widen(point).at[i] * 0x1p149);
}

static void set_axis(whole3 *v, int axis) {
  for (int i = 0; i < 3; i++) mpz_set_si(v->at[i], i == axis);
}

static void subtract3(whole3 *out, const whole3 *a, const whole3 *b) {
  for (int i = 0; i < 3; i++) mpz_sub(out->at[i], a->at[i], b->at[i]);
}

static void dot3(mpz_t out, const whole3 *a, const whole3 *b) {
  mpz_mul(out, a->at[0], b->at[0]);
  mpz_addmul(out, a->at[1], b->at[1]);
  mpz_addmul(out, a->at[2], b->at[2]);
}

static void cross_part(mpz_t out, const whole3 *a, const whole3 *b, int i) {
  mpz_mul(out, a->at[(i + 1) % 3], b->at[(i + 2) % 3]);
  mpz_submul(out, a->at[(i + 2) % 3], b->at[(i + 1) % 3]);
}

static void cross3(whole3 *out, const whole3 *a, const whole3 *b) {
  for (int i = 0; i < 3; i++) cross_part(out->at[i], a, b, i);
}

static bool is_zero(const whole3 *v) {
  return !mpz_sgn(v->at[0]) && !mpz_sgn(v->at[1]) && !mpz_sgn(v->at[2]);
}

static bool parallel(clipper *c, const whole3 *a, const whole3 *b) {
  for (int i = 0; i < 3; i++) {
    cross_part(c->left, a, b, i);
    if (mpz_sgn(c->left)) return false;
  }
  return true;
}

// No integer here passes 2^750, so each fits in a double.
static double ratio(const mpz_t over, const mpz_t under) {
  return mpz_get_d(over) / mpz_get_d(under);
}

static vec direction_of(const whole3 *v) {
  vec rough = {{mpz_get_d(v->at[0]), mpz_get_d(v->at[1]), mpz_get_d(v->at[2])}};
  return unit(times(rough, 1 / (fabs(rough.at[0]) + fabs(rough.at[1]) + fabs(rough.at[2]))));
}

static void for_each_integer(clipper *c, void (*act)(mpz_ptr)) {
  whole3 *vectors[] = {&c->from, &c->run, &c->u, &c->v, &c->w};
  mpz_ptr scalars[] = {c->enter.over, c->enter.under, c->leave.over, c->leave.under, c->start,
                       c->rate,       c->over,        c->far,        c->left,        c->right};
  for (int i = 0; i < 3 * (int)(sizeof vectors / sizeof(whole3 *)); i++)
    act(vectors[i / 3]->at[i % 3]);
  for (size_t i = 0; i < sizeof scalars / sizeof(mpz_ptr); i++) act(scalars[i]);
}

clipper *open_clipper(void) {
  clipper *c = zeroed(1, sizeof *c);
  for_each_integer(c, mpz_init);
  return c;
}

void close_clipper(clipper *c) {
  for_each_integer(c, mpz_clear);
  free(c);
}

void set_line(clipper *c, int axes, lurk_line line) {
  c->axes = axes;
  c->heading = unit(minus(widen(line.to), widen(line.from)));
  set3(&c->from, line.from);
  set3(&c->run, line.to);
  subtract3(&c->run, &c->run, &c->from);
}

// Making slabs.

typedef struct builder {
  clipper *c;
  convex *hull;
  whole3 *points;
  int count;
} builder;

// Taking out the common factors of two keeps a normal short, and so the clipping quick.
static void init_reduced(whole3 *out, const whole3 *v) {
  mp_bitcnt_t twos = mpz_scan1(v->at[0], 0);
  for (int i = 1; i < 3; i++)
    if (mpz_scan1(v->at[i], 0) < twos) twos = mpz_scan1(v->at[i], 0);
  init3(out);
  for (int i = 0; i < 3; i++) mpz_tdiv_q_2exp(out->at[i], v->at[i], twos);
}

static void add_slab(const builder *b, const whole3 *normal) {
  if (is_zero(normal)) return;
  for (const slab *s = b->hull->slabs; s; s = s->next)
    if (parallel(b->c, &s->normal, normal)) return;
  slab *s = zeroed(1, sizeof *s);
  init_reduced(&s->normal, normal);
  mpz_inits(s->low, s->high, NULL);
  for (int i = 0; i < b->count; i++) {
    dot3(b->c->left, &s->normal, &b->points[i]);
    if (i == 0 || mpz_cmp(b->c->left, s->low) < 0) mpz_set(s->low, b->c->left);
    if (i == 0 || mpz_cmp(b->c->left, s->high) > 0) mpz_set(s->high, b->c->left);
  }
  s->direction = direction_of(normal);
  s->next = b->hull->slabs;
  b->hull->slabs = s;
}

// Adds the slab only if a plane through `corner` has all the points to one side.
static void add_face(const builder *b, const whole3 *normal, int corner) {
  bool above = false, below = false;
  dot3(b->c->right, normal, &b->points[corner]);
  for (int i = 0; i < b->count; i++) {
    dot3(b->c->left, normal, &b->points[i]);
    int side = mpz_cmp(b->c->left, b->c->right);
    above = above || side > 0;
    below = below || side < 0;
    if (above && below) return;
  }
  add_slab(b, normal);
}

static void add_faces_through_triples(const builder *b) {
  clipper *c = b->c;
  for (int i = 0; i < b->count; i++)
    for (int j = i + 1; j < b->count; j++) {
      subtract3(&c->u, &b->points[j], &b->points[i]);
      for (int k = j + 1; k < b->count; k++) {
        subtract3(&c->v, &b->points[k], &b->points[i]);
        cross3(&c->w, &c->u, &c->v);
        add_face(b, &c->w, i);
      }
    }
}

static void add_rim(const builder *b, const whole3 *plane) {
  for (int i = 0; i < b->count; i++)
    for (int j = i + 1; j < b->count; j++) {
      subtract3(&b->c->u, &b->points[j], &b->points[i]);
      cross3(&b->c->w, &b->c->u, plane);
      add_face(b, &b->c->w, i);
    }
}

// For points that span a line at most. In 2D, z needs no slab.
static void add_thin_slabs(const builder *b) {
  clipper *c = b->c;
  for (int i = 0; i < b->count; i++) {
    subtract3(&c->u, &b->points[i], &b->points[0]);
    if (!is_zero(&c->u)) break;
  }
  add_slab(b, &c->u);
  for (int axis = 0; axis < 3; axis++) {
    set_axis(&c->v, axis);
    cross3(&c->w, &c->u, &c->v);
    if (c->axes == 3 || axis == 2) add_slab(b, &c->w);
    if (is_zero(&c->u) && axis < c->axes) add_slab(b, &c->v);
  }
}

convex *make_convex(clipper *c, const lurk_vec3 *points, int count) {
  builder b = {c, zeroed(1, sizeof(convex)), zeroed((size_t)count, sizeof(whole3)), count};
  for (int i = 0; i < count; i++) {
    init3(&b.points[i]);
    set3(&b.points[i], points[i]);
  }
  add_faces_through_triples(&b);
  if (!b.hull->slabs)
    add_thin_slabs(&b);
  else if (!b.hull->slabs->next)
    add_rim(&b, &b.hull->slabs->normal);
  for (int i = 0; i < count; i++) clear3(&b.points[i]);
  free(b.points);
  return b.hull;
}

void free_convex(convex *hull) {
  while (hull && hull->slabs) {
    slab *s = hull->slabs;
    hull->slabs = s->next;
    clear3(&s->normal);
    mpz_clears(s->low, s->high, NULL);
    free(s);
  }
  free(hull);
}

// Clipping.

static int compare(clipper *c, const mpz_t over, const mpz_t under, const limit *with) {
  mpz_mul(c->left, over, with->under);
  mpz_mul(c->right, with->over, under);
  return mpz_cmp(c->left, c->right);
}

static void reset_limit(limit *l, int t) {
  mpz_set_si(l->over, t);
  mpz_set_si(l->under, 1);
  l->slab = NULL;
  l->tied = false;
}

// Moves a limit to over / c->rate, if that is inwards: `inwards` is 1 for up and -1 for down.
static void tighten(clipper *c, limit *l, const mpz_t over, int inwards, const slab *by) {
  int order = compare(c, over, c->rate, l) * inwards;
  if (order < 0) return;
  l->tied = order == 0;
  l->slab = by;
  mpz_set(l->over, over);
  mpz_set(l->under, c->rate);
}

// Leaves the slab's two crossings at c->over / c->rate and c->far / c->rate, in order. Returns
// the sign of the line's motion along the normal.
static int cross_slab(clipper *c, const slab *s) {
  dot3(c->start, &s->normal, &c->from);
  dot3(c->rate, &s->normal, &c->run);
  mpz_sub(c->over, s->low, c->start);
  mpz_sub(c->far, s->high, c->start);
  if (mpz_sgn(c->rate) >= 0) return mpz_sgn(c->rate);
  mpz_swap(c->over, c->far);
  mpz_neg(c->over, c->over);
  mpz_neg(c->far, c->far);
  mpz_neg(c->rate, c->rate);
  return -1;
}

// Entering by one slab just where it leaves by another, a line grazes an edge.
static contact read_interval(clipper *c, bool skims) {
  const limit *enter = &c->enter, *leave = &c->leave;
  bool between_ends = mpz_sgn(leave->over) > 0 && mpz_cmp(enter->over, enter->under) < 0;
  bool grazes = enter->slab != leave->slab && compare(c, enter->over, enter->under, leave) == 0;
  contact met = {.blocks = between_ends ? YES : NO};
  met.earliest = met.latest = ratio(enter->over, enter->under);
  met.degenerate = skims || grazes || enter->tied || leave->tied || !between_ends;
  return met;
}

contact clip_convex(clipper *c, const convex *hull) {
  const contact miss = {.blocks = NO};
  bool skims = false;
  double last = 0, last_but_one = -1; // Of the places where the line enters a slab, or starts.
  vec normal = times(c->heading, -1);
  reset_limit(&c->enter, 0);
  reset_limit(&c->leave, 1);
  for (const slab *s = hull->slabs; s; s = s->next) {
    int facing = cross_slab(c, s);
    if (facing == 0) {
      if (mpz_sgn(c->over) > 0 || mpz_sgn(c->far) < 0) return miss;
      skims = skims || !mpz_sgn(c->over) || !mpz_sgn(c->far);
      continue;
    }
    tighten(c, &c->enter, c->over, 1, s);
    tighten(c, &c->leave, c->far, -1, s);
    if (compare(c, c->enter.over, c->enter.under, &c->leave) > 0) return miss;
    if (c->enter.slab == s) normal = times(s->direction, -facing);
    double t = ratio(c->over, c->rate);
    last_but_one = fmax(last_but_one, fmin(last, t));
    last = fmax(last, t);
  }
  contact met = read_interval(c, skims);
  double other_face = last - last_but_one; // How far along the line the next nearest one is.
  if (c->leave.slab && c->leave.slab != c->enter.slab)
    other_face = fmin(other_face, ratio(c->leave.over, c->leave.under) - last);
  if (!met.degenerate && other_face > FRACTION_TOLERANCE) met.normal = normal;
  return met;
}

// Follows the line on to infinity and counts the edges that cross it, by direction. A corner that
// is on the line counts as being to its right.
int winding_after_start(clipper *c, const lurk_vec3 *corners, int count) {
  int winding = 0;
  for (int i = 0; i < count; i++) {
    set3(&c->u, corners[i]);
    set3(&c->v, corners[(i + 1) % count]);
    subtract3(&c->u, &c->u, &c->from);
    subtract3(&c->v, &c->v, &c->from);
    cross_part(c->start, &c->run, &c->u, 2);
    cross_part(c->far, &c->run, &c->v, 2);
    int turn = (mpz_sgn(c->far) > 0) - (mpz_sgn(c->start) > 0);
    cross_part(c->over, &c->u, &c->v, 2); // The crossing is at t = over / (far - start).
    if (mpz_sgn(c->over) == turn) winding += turn;
  }
  return winding;
}
