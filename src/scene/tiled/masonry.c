#include "masonry.h"

#include "parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A world takes some 300 bytes for a piece. The walls' limits go by the cells of the largest layer,
// counted within this range, so that a small map cannot ask for the memory of a large one.
enum { FEWEST_CELLS = 1000000, MOST_CELLS = 4000000, CELLS_A_SOLID = 2, PIECES_A_CELL = 2 };

enum { LONGEST_STEM = 200 };

static bool judge_tile(lks_masonry *m, uint32_t gid, lks_tile_walls *walls) {
  lks_tile tile = lks_tile_of(m->level, gid);
  const json_t *shapes = lks_tile_shapes(tile.json);
  *walls =
      (lks_tile_walls){.verdict = lks_judge(&m->markings, tile.json), .first = m->figures.count};
  int by_shapes = LKS_UNMARKED;
  for (size_t i = 0; i < json_array_size(shapes); i++) {
    const json_t *shape = json_array_get(shapes, i);
    lks_figure figure = lks_tile_figure(&tile, shape, lks_stretch(1, 1));
    int verdict = lks_judge(&m->markings, shape);
    if (figure.sort == LKS_SPOT || verdict == LKS_NO_WALL) continue;
    lks_figure *slot = lks_append(m->loader, &m->figures, 1, sizeof *slot);
    if (!slot) return false;
    *slot = figure;
    walls->count++;
    by_shapes = lks_verdict_or(by_shapes, lks_verdict_or(lks_judge_shapes(&m->markings), verdict));
  }
  walls->verdict = lks_verdict_or(walls->verdict, by_shapes);
  return true;
}

static bool allow_for_layer(void *context, const lks_layer *layer) {
  lks_masonry *m = context;
  const lks_chunk *chunk;
  size_t cells = 0;
  for (size_t i = 0; (chunk = lks_chunk_of(m->level, layer, i)) != NULL; i++)
    cells += (size_t)chunk->columns * chunk->rows;
  if (cells > m->allowed_cells) m->allowed_cells = cells < MOST_CELLS ? cells : MOST_CELLS;
  return true;
}

bool lks_begin_masonry(lks_masonry *m, lks_loader *loader, const lks_node *walls) {
  *m = (lks_masonry){
      .loader = loader, .level = loader->tiled, .blank = lurk_default_solid(loader->world)};
  m->allowed_cells = FEWEST_CELLS;
  lks_walk_layers(m->level, allow_for_layer, m);
  const lks_list *entries = &m->level->entries;
  m->tiles = lks_allocate(loader, entries->count + 1, sizeof *m->tiles);
  if (!m->tiles || !lks_read_markings(loader, walls, &m->markings)) return false;
  m->tiles[entries->count].verdict = LKS_UNMARKED;
  for (size_t i = 0; i < entries->count; i++)
    if (!judge_tile(m, ((const lks_tile_entry *)entries->items)[i].gid, &m->tiles[i])) return false;
  return true;
}

void lks_end_masonry(lks_masonry *m) {
  free(m->tiles);
  free(m->figures.items);
  free(m->points.items);
}

const lks_tile_walls *lks_walls_of_tile(const lks_masonry *m, uint32_t gid) {
  return &m->tiles[lks_find_tile_entry(m->level, gid)];
}

lks_figure lks_shape_of_tile(const lks_masonry *m, size_t index, lks_frame image) {
  lks_figure figure = ((const lks_figure *)m->figures.items)[index];
  figure.frame = lks_within(image, figure.frame);
  return figure;
}

const lks_chunk *lks_chunk_of(const lks_tiled_level *level, const lks_layer *layer, size_t index) {
  const json_t *number = json_array_get(json_object_get(layer->json, "chunks"), index);
  if (!number) return NULL;
  return (const lks_chunk *)level->map.chunks.items + (size_t)json_number_value(number);
}

// A long name is cut between letters.
static void spell(const lks_label *label, char name[LURK_MAX_NAME + 1]) {
  const char *stem = *label->name ? label->name : "layer";
  int length = 0;
  while (stem[length] && length < LONGEST_STEM) length++;
  while (length > 0 && ((unsigned char)stem[length] & 0xC0) == 0x80) length--;
  long long first = (long long)label->numbers[0], second = (long long)label->numbers[1];
  const size_t size = LURK_MAX_NAME + 1;
  if (label->number_count == 0)
    snprintf(name, size, "%.*s", length, stem);
  else if (label->number_count == 1)
    snprintf(name, size, "%.*s %s %lld", length, stem, label->what, first);
  else
    snprintf(name, size, "%.*s %s %lld,%lld", length, stem, label->what, first, second);
}

// Runs of tiles along a row, less those that only carry on the run above.
static size_t count_runs(const lurk_solid_def *def) {
  size_t count = 0, width = def->columns;
  for (size_t y = 0; y < def->rows; y++) {
    const uint8_t *row = def->tiles + y * width;
    for (size_t first = 0, end = 0; first < width; first = ++end) {
      while (end < width && row[end]) end++;
      size_t from = first - (first > 0), to = end + (end < width);
      count += end > first && (y == 0 || memcmp(row + from, row - width + from, to - from) != 0);
    }
  }
  return count;
}

static bool count_solid(lks_masonry *m, const lurk_solid_def *def, int marking) {
  if (marking >= 0) m->solid_counts[marking]++;
  m->solid_count++;
  m->piece_count += def->tiles ? count_runs(def) : def->point_count ? def->point_count : 1;
  size_t most_solids = m->allowed_cells / CELLS_A_SOLID;
  size_t most_pieces = m->allowed_cells * PIECES_A_CELL;
  bool has_too_many = m->solid_count > most_solids;
  if (!has_too_many && m->piece_count <= most_pieces) return true;
  m->loader->status = LURK_ERROR_LIMIT;
  return LKS_FAIL_IN(m->loader, m->level->map.path, 0,
                     "the walls pass the limit of %zu %s for a map of this size",
                     has_too_many ? most_solids : most_pieces, has_too_many ? "solids" : "pieces");
}

bool lks_lay_solid(lks_masonry *m, const lurk_solid_def *def, const lks_label *label) {
  if (m->is_counting) return count_solid(m, def, label->marking);
  lks_loader *loader = m->loader;
  char name[LURK_MAX_NAME + 1];
  spell(label, name);
  lurk_solid_def named = *def;
  named.name = name;
  named.movable = json_object_get(loader->changed_solids, name) != NULL;
  lurk_status status = lks_add_solid(loader, &named);
  if (status == LURK_OK) return true;
  if (loader->status != LURK_OK) return false;
  loader->status = status;
  return LKS_FAIL_IN(loader, m->level->map.path, 0, "%s: %s", name, lurk_get_error(loader->world));
}

bool lks_lay_figure(lks_masonry *m, const lks_figure *figure, const lks_label *label) {
  lurk_solid_def def = m->blank;
  return lks_shape_figure(m->loader, figure, &m->points, &def) && lks_lay_solid(m, &def, label);
}

bool lks_lay_tile_shapes(lks_masonry *m, const lks_tile_walls *tile, lks_frame image,
                         const lks_label *label) {
  for (size_t i = 0; i < tile->count; i++) {
    lks_figure figure = lks_shape_of_tile(m, tile->first + i, image);
    if (!lks_lay_figure(m, &figure, label)) return false;
  }
  return true;
}
