// A flat-sided solid's screens are its edges in 2D and its triangles in 3D. A round one's stand
// inside it and cast the same shadow: a disc at each end, and a strip between them.
#include "geometry/screens.h"

// In radians: more than the rounding of a double, so that screens that meet leave no seam.
#define OVERLAP 1e-12

// A disc's rim is followed to within a billionth of its radius.
enum { RIM_HALVINGS = 14 };

typedef struct probe {
  const lk_solids *solids;
  const lk_filter *filter;
  const lk_mesh *mesh; // Set while the items are its blocks, not pieces.
  lurk_vec3 eye;
  lk_vec way;
  double length;
  lk_ray ray;
  double stray; // How far the present solid's screens are widened, to close cracks from rounding.
  lk_screen *best;
} probe;

static double size_of(lk_vec v) { return fabs(v.x) + fabs(v.y) + fabs(v.z); }

static lk_side side_of(const probe *p, lk_vec normal, double edge_length) {
  return (lk_side){normal, p->stray * edge_length + OVERLAP * size_of(normal)};
}

static bool admits(const probe *p, lk_side side) {
  return lk_dot(side.normal, p->way) + side.slack >= 0;
}

// Sets a screen's plane, and returns the sign that turns `normal` away from the eye. It is 0 if the
// ray does not get to the plane before the best screen so far.
static double meet_plane(const probe *p, lk_vec normal, lk_vec point, lk_screen *screen) {
  double offset = lk_dot(normal, point), sign = offset < 0 ? -1 : 1;
  double closing = sign * lk_dot(normal, p->way);
  if (offset == 0 || sign * offset >= closing * p->best->distance) return 0;
  screen->normal = lk_scale(normal, sign);
  screen->offset = sign * offset;
  screen->distance = screen->offset / closing;
  return sign;
}

static void offer_edge(probe *p, lk_vec a, lk_vec b) {
  lk_screen screen;
  double sign = meet_plane(p, (lk_vec){b.y - a.y, a.x - b.x, 0}, a, &screen);
  if (sign == 0) return;
  screen.side_count = 2;
  screen.sides[0] = side_of(p, (lk_vec){-sign * a.y, sign * a.x, 0}, 1);
  screen.sides[1] = side_of(p, (lk_vec){sign * b.y, -sign * b.x, 0}, 1);
  if (admits(p, screen.sides[0]) && admits(p, screen.sides[1])) *p->best = screen;
}

// True if it is now the best.
static bool offer_polygon(probe *p, const lk_vec *corners, uint32_t count) {
  lk_screen screen;
  lk_vec normal = lk_cross(lk_sub(corners[1], corners[0]), lk_sub(corners[2], corners[0]));
  double sign = meet_plane(p, normal, corners[0], &screen);
  if (sign == 0) return false;
  for (uint32_t i = 0; i < count; i++) {
    lk_vec edge = lk_sub(corners[i + 1 < count ? i + 1 : 0], corners[i]);
    screen.sides[i] = side_of(p, lk_scale(lk_cross(corners[i], edge), sign), size_of(edge));
    if (!admits(p, screen.sides[i])) return false;
  }
  screen.side_count = count;
  *p->best = screen;
  return true;
}

// The rest of a disc, beyond the chord between two spokes, is triangles that halve the arc in turn.
static void offer_rim(probe *p, lk_vec centre, lk_vec a, lk_vec b, lk_vec aim) {
  double radius = lk_length(a);
  for (int i = 0; i < RIM_HALVINGS; i++) {
    lk_vec middle = lk_scale(lk_unit(lk_add(a, b)), radius);
    const lk_vec corners[] = {lk_add(centre, a), lk_add(centre, middle), lk_add(centre, b)};
    if (offer_polygon(p, corners, 3)) return;
    *(lk_dot(aim, a) > lk_dot(aim, b) ? &b : &a) = middle;
  }
}

static void offer_disc(probe *p, lk_vec centre, lk_vec normal, double radius) {
  if (!p->solids->space.is_3d) {
    lk_vec spoke = {-normal.y * radius, normal.x * radius, 0};
    offer_edge(p, lk_sub(centre, spoke), lk_add(centre, spoke));
    return;
  }
  lk_screen plane;
  plane.distance = 0;
  if (meet_plane(p, normal, centre, &plane) == 0) return;
  lk_vec aim = lk_sub(lk_scale(p->way, plane.distance), centre);
  if (lk_length(aim) > radius + p->stray) return;
  lk_vec u =
      lk_unit(lk_cross(normal, fabs(normal.x) < 0.5 ? (lk_vec){1, 0, 0} : (lk_vec){0, 1, 0}));
  lk_vec v = lk_cross(normal, u), spokes[LK_SCREEN_SIDES], corners[LK_SCREEN_SIDES];
  for (int i = 0; i < LK_SCREEN_SIDES; i++) {
    lk_angle angle = lk_angle_of(360.0 * i / LK_SCREEN_SIDES);
    spokes[i] = lk_add(lk_scale(u, radius * angle.cos), lk_scale(v, radius * angle.sin));
    corners[i] = lk_add(centre, spokes[i]);
  }
  if (offer_polygon(p, corners, LK_SCREEN_SIDES)) return;
  int nearest = 0;
  double most = -INFINITY;
  for (int i = 0; i < LK_SCREEN_SIDES; i++) {
    double lean = lk_dot(aim, lk_add(spokes[i], spokes[(i + 1) % LK_SCREEN_SIDES]));
    if (lean > most) most = lean, nearest = i;
  }
  offer_rim(p, centre, spokes[nearest], spokes[(nearest + 1) % LK_SCREEN_SIDES], aim);
}

// The disc along whose rim the eye's tangents touch.
static void offer_ball(probe *p, lk_vec centre, double radius) {
  double share = 1 - radius * radius / lk_dot(centre, centre);
  if (share > 0) offer_disc(p, lk_scale(centre, share), lk_unit(centre), radius * sqrt(share));
}

static bool offer_band(probe *p, lk_vec a, lk_vec b, lk_vec wing) {
  const lk_vec corners[] = {lk_sub(a, wing), lk_add(a, wing), lk_add(b, wing), lk_sub(b, wing)};
  return offer_polygon(p, corners, 4);
}

// The band along whose sides the eye's tangents touch.
static void offer_strip(probe *p, lk_vec a, lk_vec b, double radius) {
  if (!p->solids->space.is_3d) {
    offer_edge(p, a, b);
    return;
  }
  lk_vec along = lk_unit(lk_sub(b, a)), out = lk_across(a, along);
  double square = lk_dot(out, out);
  if (square <= radius * radius) return;
  double share = radius * radius / square;
  lk_vec wing = lk_scale(lk_unit(lk_cross(along, out)), radius * sqrt(1 - share));
  offer_band(p, lk_sub(a, lk_scale(out, share)), lk_sub(b, lk_scale(out, share)), wing);
}

// A slice through `place`, which is inside the solid, that runs along its nearest surface.
static void offer_slice(probe *p, const lk_shape *shape, lk_vec a, lk_vec b, lk_vec place) {
  lk_vec out = lk_sub(place, lk_nearest_between(a, b, place)), along = lk_unit(lk_sub(b, a));
  double half = sqrt(LK_MAX((double)shape->radius * shape->radius - lk_dot(out, out), 0));
  lk_vec wing = lk_scale(lk_unit(lk_cross(along, out)), half), shift = lk_across(out, along);
  if (offer_band(p, lk_add(a, shift), lk_add(b, shift), wing)) return;
  if (shape->form == LK_FORM_CAPSULE) offer_disc(p, place, lk_unit(out), half);
}

// A ray that ends inside the solid may stop short of the screens that cast its shadow.
static void offer_inside(probe *p, const lk_shape *shape, lk_vec a, lk_vec b) {
  lk_vec along = lk_unit(lk_sub(b, a)), end = lk_scale(p->way, p->length);
  double depth = shape->radius - lk_length(lk_sub(end, lk_nearest_between(a, b, end)));
  double from_cap = LK_MIN(lk_dot(lk_sub(end, a), along), lk_dot(lk_sub(b, end), along));
  if (shape->form == LK_FORM_CYLINDER) depth = LK_MIN(depth, from_cap);
  if (depth <= 0) return;
  lk_vec place = lk_scale(p->way, p->length - 0.6 * depth);
  if (p->solids->space.is_3d) offer_slice(p, shape, a, b, place);
  if (p->best->side_count == 0) offer_disc(p, place, p->way, 0.8 * depth);
}

static void offer_round(probe *p, const lk_shape *shape) {
  lk_vec a = lk_between(p->eye, shape->world[0]), b = lk_between(p->eye, shape->world[1]);
  bool is_long = !lk_same(shape->world[0], shape->world[1]);
  if (shape->form == LK_FORM_CYLINDER) {
    offer_disc(p, a, lk_unit(lk_sub(b, a)), shape->radius);
    offer_disc(p, b, lk_unit(lk_sub(b, a)), shape->radius);
  } else {
    offer_ball(p, a, shape->radius);
    if (is_long) offer_ball(p, b, shape->radius);
  }
  if (is_long) offer_strip(p, a, b, shape->radius);
  if (p->best->side_count == 0) offer_inside(p, shape, a, b);
}

static void offer_block(probe *p, const lk_mesh *mesh, uint32_t index) {
  for (uint32_t lane = 0; lane < mesh->starts.at[index + 1] - mesh->starts.at[index]; lane++) {
    lurk_vec3 world[3];
    lk_block_triangle(&mesh->blocks[index], lane, world);
    const lk_vec corners[] = {lk_between(p->eye, world[0]), lk_between(p->eye, world[1]),
                              lk_between(p->eye, world[2])};
    offer_polygon(p, corners, 3);
  }
}

static void offer_outline(probe *p, const lk_shape *shape, uint32_t part) {
  lurk_vec3 corners[4];
  if (shape->form == LK_FORM_TILES) p->stray = lk_patch_corners(shape->tiles, part, corners);
  uint32_t count = lk_part_corners(shape, part, corners);
  for (uint32_t i = 0; i < (count == 2 ? 1 : count); i++)
    offer_edge(p, lk_between(p->eye, corners[i]), lk_between(p->eye, corners[(i + 1) % count]));
}

static void walk(probe *p, const lk_tree *tree, uint32_t index);

static void offer_piece(probe *p, uint32_t index) {
  lk_piece piece = p->solids->pieces.at[index];
  const lk_solid *solid = &p->solids->all.at[piece.solid];
  const lk_shape *shape = &solid->shape;
  if (!lk_filter_takes(p->filter, solid)) return;
  p->stray = p->solids->space.is_3d ? lk_grain_at(lk_widen(p->eye)) + FLT_EPSILON * p->length : 0;
  if (shape->form == LK_FORM_MESH) {
    p->mesh = shape->mesh;
    walk(p, &shape->mesh->tree, 0);
    p->mesh = NULL;
  } else if (shape->form == LK_FORM_HULL) {
    for (uint32_t i = 0; i < shape->mesh->starts.count; i++) offer_block(p, shape->mesh, i);
  } else if (shape->form == LK_FORM_CAPSULE || shape->form == LK_FORM_CYLINDER) {
    offer_round(p, shape);
  } else {
    offer_outline(p, shape, piece.part);
  }
}

// Visits the nearest box first, and stops at those that lie beyond the best screen so far.
static void walk(probe *p, const lk_tree *tree, uint32_t index) {
  const lk_node *node = &tree->nodes.at[index];
  float enters[LK_WIDE];
  lk_enter_boxes(node, &p->ray, enters);
  for (;;) {
    int nearest = 0;
    for (int lane = 1; lane < LK_WIDE; lane++)
      nearest = enters[lane] < enters[nearest] ? lane : nearest;
    if (enters[nearest] * p->length > p->best->distance) return;
    enters[nearest] = INFINITY;
    uint32_t child = node->children[nearest];
    if (!(child & LK_ITEM))
      walk(p, tree, child);
    else if (p->mesh)
      offer_block(p, p->mesh, child & ~LK_ITEM);
    else
      offer_piece(p, child & ~LK_ITEM);
  }
}

bool lk_find_screen(const lk_solids *solids, const lk_filter *filter, lurk_vec3 eye, lk_vec way,
                    double length, lk_screen *screen) {
  if (!(length > 0)) return false;
  lurk_line line = {eye, lk_round(lk_add(lk_widen(eye), lk_scale(way, length)))};
  probe p = {solids, filter, NULL, eye, way, length, lk_ray_of(line), 0, screen};
  screen->distance = length;
  screen->side_count = 0;
  for (int i = 0; i < LK_TREES; i++)
    if (solids->trees[i].item_count) walk(&p, &solids->trees[i], 0);
  return screen->side_count > 0;
}
