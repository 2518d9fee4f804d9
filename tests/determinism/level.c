// The level: ground, a navmesh, a row of pens, and solids of every shape, some of which move.
#include "game.h"

enum { CELLS = 8, SIDE = CELLS + 1, CELL = 2 * HALF_WIDTH / CELLS, PROPS = 60 };

static const lurk_shape flat_shapes[] = {
    LURK_SHAPE_BOX,     LURK_SHAPE_CAPSULE, LURK_SHAPE_SEGMENT, LURK_SHAPE_POLYLINE,
    LURK_SHAPE_POLYGON, LURK_SHAPE_CIRCLE,  LURK_SHAPE_TILES};
// The ground is the height field.
static const lurk_shape deep_shapes[] = {LURK_SHAPE_BOX,      LURK_SHAPE_CAPSULE, LURK_SHAPE_SPHERE,
                                         LURK_SHAPE_CYLINDER, LURK_SHAPE_HULL,    LURK_SHAPE_MESH};

static lurk_id add_solid(game_state *game, const lurk_solid_def *def) {
  lurk_id id;
  MUST(game, lurk_add_solid(game->world, def, &id));
  return id;
}

static lurk_quat random_rotation(game_state *game) {
  lurk_vec3 axis = lurk_xyz(0, 0, 1);
  if (game->def->space == LURK_3D) axis = place(game, random_between(game, -0.2F, 0.2F), 0.1F, 1);
  return lurk_rotation(axis, random_between(game, -360, 360));
}

static void add_ground(game_state *game, const float *heights) {
  lurk_solid_def def = lurk_default_solid(game->world);
  def.shape = LURK_SHAPE_HEIGHT_FIELD;
  def.heights = heights;
  def.columns = def.rows = SIDE;
  def.cell_width = def.cell_depth = CELL;
  def.position = place(game, -HALF_WIDTH, -HALF_WIDTH, 0);
  add_solid(game, &def);
}

// The triangles of the ground, some of them dear.
static void give_navmesh(game_state *game) {
  float heights[SIDE * SIDE], costs[CELLS * CELLS * 2];
  lurk_vec3 vertices[SIDE * SIDE];
  uint32_t indices[COUNT(costs) * 3];
  for (int i = 0; i < SIDE * SIDE; i++) {
    int x = i % SIDE * CELL - HALF_WIDTH, y = i / SIDE * CELL - HALF_WIDTH;
    heights[i] = random_between(game, 0, 0.6F);
    vertices[i] = place(game, (float)x, (float)y, heights[i]);
  }
  for (uint32_t i = 0; i < COUNT(costs); i++) {
    uint32_t cell = i / 2, corner = cell / CELLS * SIDE + cell % CELLS;
    indices[3 * i] = corner;
    indices[3 * i + 1] = corner + (i % 2 ? 1 : SIDE);
    indices[3 * i + 2] = corner + SIDE + 1;
    costs[i] = i % 11 ? 1 : 1.7F;
  }
  if (game->def->space == LURK_3D) add_ground(game, heights);
  lurk_navmesh_def def = lurk_default_navmesh(game->world);
  def.vertices = vertices;
  def.indices = indices;
  def.costs = costs;
  def.vertex_count = COUNT(vertices);
  def.index_count = COUNT(indices);
  def.polygon_count = COUNT(costs);
  def.radius = 0.5F;
  MUST(game, lurk_add_navmesh(game->world, &def, &game->navmesh));
}

static void bake_navmesh(game_state *game) {
  lurk_bake_def def = lurk_default_bake(game->world);
  def.min = lurk_xy(-HALF_WIDTH, -HALF_WIDTH);
  def.max = lurk_xy(HALF_WIDTH, HALF_WIDTH);
  def.radius = 0.5F;
  MUST(game, lurk_bake_navmesh(game->world, &def, &game->navmesh));
}

// A def that is good for any shape, since each reads only its own fields.
static lurk_id add_prop(game_state *game, lurk_shape shape, lurk_solid_def def) {
  static const uint32_t faces[] = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};
  static const uint8_t tiles[] = {1, 1, 0, 0, 1, 0, 1, 0, 1};
  float size = random_between(game, 0.6F, 1.6F);
  lurk_vec3 points[] = {place(game, -size, -1, 0), place(game, size, -1, 0),
                        place(game, 1, size, 0), place(game, -1, size, 0),
                        place(game, 0.1F, 0.2F, 3)};
  def.shape = shape;
  def.a = place(game, -0.3F, -0.4F, 0);
  def.b = place(game, size, 0.5F, 2.5F);
  def.radius = 0.7F * size;
  def.points = points;
  def.point_count = COUNT(points);
  def.indices = faces;
  def.triangle_count = COUNT(faces) / 3;
  def.tiles = tiles;
  def.columns = def.rows = 3;
  def.cell_width = def.cell_depth = size;
  def.position = random_place(game, 0.3F);
  def.rotation = random_rotation(game);
  return add_solid(game, &def);
}

lurk_id add_crate(game_state *game) {
  return add_prop(game, LURK_SHAPE_BOX, lurk_default_solid(game->world));
}

static lurk_shape nth_shape(const game_state *game, uint32_t n) {
  if (game->def->space == LURK_2D) return flat_shapes[n % COUNT(flat_shapes)];
  return deep_shapes[n % COUNT(deep_shapes)];
}

static void add_props(game_state *game) {
  lurk_solid_def plain = lurk_default_solid(game->world), bush = plain, cart = plain, gate = plain;
  bush.blocks = LURK_BLOCKS_SIGHT;
  bush.cost = 3;
  cart.movable = true;
  gate.door = true;
  for (uint32_t i = 0; i < PROPS; i++) add_prop(game, nth_shape(game, i), plain);
  for (uint32_t i = 0; i < CARTS; i++) {
    add_prop(game, LURK_SHAPE_CAPSULE, bush);
    game->carts[i] = add_prop(game, nth_shape(game, 4 * i), cart);
  }
  game->gate = add_prop(game, LURK_SHAPE_BOX, gate);
}

static float pen_x(uint32_t pen) { return 20 * (float)pen - 20; }

lurk_vec3 in_pen(const game_state *game, uint32_t pen) {
  return place(game, pen_x(pen), HALF_WIDTH - 4, 0.3F);
}

lurk_vec3 before_pen(const game_state *game, uint32_t pen) {
  return place(game, pen_x(pen), HALF_WIDTH - 7.5F, 0.3F);
}

static void add_pen(game_state *game, uint32_t pen) {
  static const float sides[][4] = {
      {-2, -2, 2, -1.8F}, {-2, 1.8F, 2, 2}, {-2, -2, -1.8F, 2}, {1.8F, -2, 2, 2}};
  lurk_solid_def def = lurk_default_solid(game->world);
  def.position = in_pen(game, pen);
  for (uint32_t i = 0; i < COUNT(sides); i++) {
    def.a = place(game, sides[i][0], sides[i][1], -1);
    def.b = place(game, sides[i][2], sides[i][3], 3);
    def.door = pen == 0 && i == 0;
    def.layers = def.door ? DOOR_LAYER : 1;
    add_solid(game, &def);
  }
}

static void add_links(game_state *game) {
  lurk_link_def def = lurk_default_link(game->world);
  def.from = before_pen(game, 1);
  def.to = in_pen(game, 1);
  def.waits = true;
  MUST(game, lurk_add_link(game->world, &def, NULL));
  def.waits = false;
  for (int i = 0; i < 3; i++) {
    def.from = random_place(game, 0.3F);
    def.to = random_place(game, 0.3F);
    MUST(game, lurk_add_link(game->world, &def, NULL));
  }
}

void build_level(game_state *game) {
  // A given navmesh is cut only by solids that come after it.
  if (!game->def->bakes) give_navmesh(game);
  add_props(game);
  for (uint32_t pen = 0; pen < PENS; pen++) add_pen(game, pen);
  if (game->def->bakes) bake_navmesh(game);
  add_links(game);
}

void move_carts(game_state *game) {
  lurk_id cart = game->carts[random_below(game, CARTS)];
  lurk_solid_info info;
  MUST(game, lurk_get_solid(game->world, cart, &info));
  info.position.x += random_between(game, -0.5F, 0.5F);
  MUST(game, lurk_move_solid(game->world, cart, info.position, random_rotation(game)));
}
