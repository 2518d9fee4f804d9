// Saved navmeshes. docs/navigation.md describes the format.
#include "base/bytes.h"
#include "base/fields.h"
#include "navigation/cutters.h"
#include "navigation/polygons.h"

#include <string.h>

static const char signature[8] = {'L', 'U', 'R', 'K', 'N', 'A', 'V', '\n'};

enum { FORMAT = 1, MOST_EXPONENT = 64 };

static const char *const space_names[] = {"2D", "3D with y up", "3D with z up"};

static uint32_t space_number(lk_space space) { return space.is_3d ? (uint32_t)space.up : 0; }

static void write_header(lk_writer *writer, const lk_navmesh *mesh) {
  int exponent;
  frexp(mesh->step, &exponent);
  lk_write_bytes(writer, signature, sizeof signature);
  lk_write_u32(writer, FORMAT);
  lk_write_u32(writer, space_number(mesh->terrain->space));
  lk_write_i32(writer, exponent - 1);
  lk_write_float(writer, mesh->build.radius);
  lk_write_float(writer, mesh->build.height);
  lk_write_float(writer, mesh->build.max_step);
  lk_write_u32(writer, mesh->build.layers);
}

static void write_facet(lk_writer *writer, const lk_navmesh *mesh, uint32_t plot,
                        const lk_facet *facet) {
  lk_write_u32(writer, facet->count);
  lk_write_float(writer, mesh->plots.at[plot].cost);
  for (uint32_t i = 0; i < facet->count; i++) {
    lk_write_i32(writer, facet->corners[i].x);
    lk_write_i32(writer, facet->corners[i].y);
    if (mesh->terrain->space.is_3d)
      lk_write_float(writer, (float)lk_height_at(mesh, plot, lk_xy_of(facet->corners[i])));
  }
}

lurk_status lk_save_navmesh(const lk_navmesh *mesh, void *bytes, uint32_t capacity,
                            uint32_t *count) {
  const lk_workshop *shop = mesh->terrain->workshop;
  lk_writer writer = {.bytes = bytes, .capacity = capacity};
  write_header(&writer, mesh);
  for (uint32_t plot = 0; plot < mesh->plots.count; plot++) {
    if (!lk_cut_plot(mesh, plot, true)) return lk_out_of_memory(mesh->terrain->context);
    for (uint32_t i = 0; i < shop->carver.facets.count; i++)
      if (!shop->effects.at[i].is_solid)
        write_facet(&writer, mesh, plot, &shop->carver.facets.at[i]);
  }
  lk_write_u32(&writer, 0);
  lk_write_u32(&writer, writer.checksum);
  if (writer.count > UINT32_MAX)
    return lk_fail(mesh->terrain->context, LURK_ERROR_LIMIT, "the navmesh would take over 4 GiB");
  *count = (uint32_t)writer.count;
  return LURK_OK;
}

static lurk_status refuse_damage(lk_context *context) {
  return lk_refuse(context, "the saved navmesh is damaged or cut short");
}

// Leaves the reader between the format number and the checksum.
static lurk_status open_envelope(lk_context *context, lk_reader *reader) {
  const uint8_t *start = reader->bytes;
  size_t size = reader->left;
  if (size < sizeof signature || memcmp(start, signature, sizeof signature) != 0)
    return lk_refuse(context, "the bytes are not a saved navmesh");
  if (size < sizeof signature + 8) return refuse_damage(context);
  lk_reader tail = {start + size - 4, 4, false};
  if (lk_read_u32(&tail) != lk_checksum(0, start, size - 4)) return refuse_damage(context);
  *reader = (lk_reader){start + sizeof signature, size - sizeof signature - 4, false};
  uint32_t format = lk_read_u32(reader);
  if (format == FORMAT) return LURK_OK;
  return lk_fail(context, LURK_ERROR_UNSUPPORTED,
                 "the saved navmesh has format %u, and this version of Lurk reads format %u",
                 (unsigned)format, (unsigned)FORMAT);
}

static bool is_within(float value, float low, float high) { return value >= low && value <= high; }

static lurk_status read_header(lk_reader *reader, lk_navmesh *mesh) {
  lk_context *context = mesh->terrain->context;
  uint32_t space = lk_read_u32(reader), own_space = space_number(mesh->terrain->space);
  int32_t exponent = lk_read_i32(reader);
  float *const lengths[] = {&mesh->build.radius, &mesh->build.height, &mesh->build.max_step};
  bool is_sound = space < LK_COUNT(space_names) && exponent >= -MOST_EXPONENT && exponent <= 3;
  for (size_t i = 0; i < LK_COUNT(lengths); i++)
    is_sound &= is_within(*lengths[i] = lk_read_float(reader), 0, LURK_MAX_COORDINATE);
  mesh->build.layers = lk_read_u32(reader);
  if (!is_sound) return refuse_damage(context);
  if (space != own_space)
    return lk_refuse(context, "the saved navmesh is %s, but the world is %s", space_names[space],
                     space_names[own_space]);
  mesh->step = ldexp(1, exponent);
  mesh->per_unit = 1 / mesh->step;
  return LURK_OK;
}

static bool is_on_grid(int32_t value) { return value >= -LK_GRID_REACH && value <= LK_GRID_REACH; }

static lurk_status read_polygons(lk_reader *reader, lk_intake *intake) {
  const lk_terrain *terrain = intake->mesh->terrain;
  for (uint32_t number = 0, count; (count = lk_read_u32(reader)) != 0; number++) {
    lk_corner corners[LURK_MAX_POLYGON_CORNERS];
    float cost = lk_read_float(reader);
    bool is_sound = count <= LURK_MAX_POLYGON_CORNERS && is_within(cost, 1, LK_DEAREST);
    for (uint32_t i = 0; is_sound && i < count; i++) {
      corners[i].at.x = lk_read_i32(reader);
      corners[i].at.y = lk_read_i32(reader);
      corners[i].height = terrain->space.is_3d ? lk_read_float(reader) : 0;
      is_sound = is_on_grid(corners[i].at.x) && is_on_grid(corners[i].at.y) &&
                 is_within(corners[i].height, -LURK_MAX_COORDINATE, LURK_MAX_COORDINATE);
    }
    if (!is_sound || reader->spent) return refuse_damage(terrain->context);
    LK_TRY(lk_take_polygon(intake, corners, count, cost, number));
  }
  return reader->spent || reader->left > 0 ? refuse_damage(terrain->context) : LURK_OK;
}

lurk_status lk_load_navmesh(lk_navmesh *mesh, const void *bytes, uint32_t count) {
  lk_context *context = mesh->terrain->context;
  lk_reader reader = {bytes, count, false};
  LK_TRY(open_envelope(context, &reader));
  LK_TRY(read_header(&reader, mesh));
  lk_intake intake = {.mesh = mesh};
  lurk_status status = read_polygons(&reader, &intake);
  lk_release_array(context, intake.sources);
  LK_TRY(status);
  LK_TRY(lk_weld(mesh, 0));
  return lk_index_plots(mesh) ? LURK_OK : lk_out_of_memory(context);
}
