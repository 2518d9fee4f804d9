// A recipe is fourteen words, and then whichever of the points, indices, heights and tiles it has.
#include "geometry/recipe.h"

typedef struct heading {
  uint32_t shape;
  lurk_vec3 a, b;
  float radius, cell_width, cell_depth;
  uint32_t point_count, triangle_count, columns, rows;
} heading;

static heading heading_of(const lurk_solid_def *def) {
  bool has_points = def->shape == LURK_SHAPE_POLYLINE || def->shape == LURK_SHAPE_POLYGON ||
                    def->shape == LURK_SHAPE_HULL || def->shape == LURK_SHAPE_MESH;
  bool has_grid = def->shape == LURK_SHAPE_TILES || def->shape == LURK_SHAPE_HEIGHT_FIELD;
  return (heading){def->shape,
                   def->a,
                   def->b,
                   def->radius,
                   def->cell_width,
                   def->cell_depth,
                   has_points ? def->point_count : 0,
                   def->shape == LURK_SHAPE_MESH ? def->triangle_count : 0,
                   has_grid ? def->columns : 0,
                   has_grid ? def->rows : 0};
}

void lk_write_recipe(lk_stream *stream, const lurk_solid_def *def) {
  heading head = heading_of(def);
  size_t cells = (size_t)head.columns * head.rows;
  lk_put_words(stream, &head, sizeof head / 4);
  lk_put_words(stream, def->points, 3 * (size_t)head.point_count);
  lk_put_words(stream, def->indices, 3 * (size_t)head.triangle_count);
  if (def->shape == LURK_SHAPE_TILES)
    lk_put_bytes(stream, def->tiles, cells);
  else
    lk_put_words(stream, def->heights, cells);
}

lurk_status lk_read_recipe(lk_context *context, const uint8_t *bytes, uint32_t count,
                           lurk_solid_def *def, void **block) {
  heading head = {0};
  *block = NULL;
  if (count >= sizeof head) lk_load_words(&head, bytes, sizeof head / 4);
  bool has_tiles = head.shape == LURK_SHAPE_TILES;
  uint64_t cells = (uint64_t)head.columns * head.rows, points = 3 * (uint64_t)head.point_count;
  uint64_t indexed = points + 3 * (uint64_t)head.triangle_count;
  uint64_t words = indexed + (has_tiles ? 0 : cells);
  if (cells > count || count != sizeof head + 4 * words + (has_tiles ? cells : 0))
    return lk_refuse(context, "a solid's shape has the wrong length");
  uint32_t *own = *block = lk_allocate(context, (size_t)words, sizeof *own);
  if (!own) return lk_out_of_memory(context);
  lk_load_words(own, bytes + sizeof head, (size_t)words);
  def->shape = head.shape;
  def->a = head.a;
  def->b = head.b;
  def->radius = head.radius;
  def->cell_width = head.cell_width;
  def->cell_depth = head.cell_depth;
  def->point_count = head.point_count;
  def->triangle_count = head.triangle_count;
  def->columns = head.columns;
  def->rows = head.rows;
  def->points = *block;
  def->indices = own + points;
  def->heights = (void *)(own + indexed);
  def->tiles = bytes + sizeof head + 4 * words;
  return LURK_OK;
}
