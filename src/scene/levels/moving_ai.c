// Moving AI grid maps: a header of "type", "height" and "width", the word "map", then a letter for
// each cell.
#include "level.h"
#include "parts.h"

#include <stdlib.h>

typedef struct grid {
  uint32_t columns, rows, solid_cells;
  lks_list tiles; // Grows row by row, so that a header cannot claim memory that no cells fill.
} grid;

static bool read_side(lks_loader *loader, const lks_text *text, const char *name, lks_span value,
                      uint32_t *side) {
  if (*side) return LKS_FAIL_IN(loader, text->path, text->line, "the %s is given twice", name);
  size_t digits = 0;
  for (; digits < value.length && *side <= LKS_LONGEST_SIDE; digits++) {
    if (value.start[digits] < '0' || value.start[digits] > '9') break;
    *side = *side * 10 + (uint32_t)(value.start[digits] - '0');
  }
  if (digits == value.length && *side >= 1 && *side <= LKS_LONGEST_SIDE) return true;
  return LKS_FAIL_IN(loader, text->path, text->line,
                     "the %s must be a whole number from 1 to %d, not \"%.*s\"", name,
                     LKS_LONGEST_SIDE, lks_shown(value), value.start);
}

static bool read_header_line(lks_loader *loader, const lks_text *text, lks_span line, grid *map) {
  lks_span value = line, word = lks_next_word(&value);
  value = lks_trim(value);
  if (word.length == 0 || lks_is_word(word, "type")) return true;
  if (lks_is_word(word, "height")) return read_side(loader, text, "height", value, &map->rows);
  if (lks_is_word(word, "width")) return read_side(loader, text, "width", value, &map->columns);
  return LKS_FAIL_IN(loader, text->path, text->line,
                     "expected \"type\", \"height\", \"width\" or \"map\", not \"%.*s\"",
                     lks_shown(line), line.start);
}

static bool read_header(lks_loader *loader, lks_text *text, grid *map) {
  for (lks_span line; lks_next_line(text, &line);) {
    if (lks_is_word(lks_trim(line), "map"))
      return (map->rows && map->columns) ||
             LKS_FAIL_IN(loader, text->path, text->line, "the header gives no %s",
                         map->rows ? "width" : "height");
    if (!read_header_line(loader, text, line, map)) return false;
  }
  return LKS_FAIL_IN(loader, text->path, text->line, "the file ends before the line \"map\"");
}

static bool read_row(lks_loader *loader, const lks_text *text, lks_span line, grid *map) {
  // A blank is a solid cell only where the row needs it to make up the width.
  if (line.length != map->columns) line = lks_trim(line);
  for (size_t i = 0; i < line.length; i++)
    if (line.start[i] < ' ' || line.start[i] > '~')
      return LKS_FAIL_IN(loader, text->path, text->line,
                         "column %zu is not a printable ASCII character", i + 1);
  if (line.length != map->columns)
    return LKS_FAIL_IN(loader, text->path, text->line,
                       "this row has %zu cells, but the width is %u", line.length, map->columns);
  uint8_t *row = lks_append(loader, &map->tiles, line.length, 1);
  if (!row) return false;
  for (size_t i = 0; i < line.length; i++) {
    row[i] = line.start[i] != '.' && line.start[i] != 'G' && line.start[i] != 'S';
    map->solid_cells += row[i];
  }
  return true;
}

static bool read_rows(lks_loader *loader, lks_text *text, grid *map) {
  uint32_t rows = 0;
  for (lks_span line; lks_next_line(text, &line);) {
    if (lks_trim(line).length == 0) continue;
    if (rows++ == map->rows)
      return LKS_FAIL_IN(loader, text->path, text->line, "more rows than the height of %u",
                         map->rows);
    if (!read_row(loader, text, line, map)) return false;
  }
  return rows == map->rows ||
         LKS_FAIL_IN(loader, text->path, text->line,
                     "the file ends after %u rows, but the height is %u", rows, map->rows);
}

static bool fill_outside(lks_loader *loader, const char *path, lurk_vec3 size) {
  const float far = LURK_MAX_COORDINATE;
  const lurk_line boxes[] = {{{-far, -far, 0}, {far, 0, 0}},
                             {{-far, size.y, 0}, {far, far, 0}},
                             {{-far, 0, 0}, {0, size.y, 0}},
                             {{size.x, 0, 0}, {far, size.y, 0}}};
  lurk_solid_def def = lurk_default_solid(loader->world);
  def.name = "the outside of the map";
  def.shape = LURK_SHAPE_BOX;
  for (size_t i = 0; i < LKS_COUNT(boxes); i++) {
    def.a = boxes[i].from;
    def.b = boxes[i].to;
    if (!lks_accepted_in(loader, path, lurk_add_solid(loader->world, &def, NULL))) return false;
  }
  return true;
}

static bool add_grid(lks_loader *loader, const char *path, const grid *map) {
  lurk_scene_info *info = &loader->scene->info;
  info->columns = map->columns;
  info->rows = map->rows;
  info->solid_cells = map->solid_cells;
  info->max = lurk_xy((float)map->columns, (float)map->rows);

  lurk_solid_def def = lurk_default_solid(loader->world);
  def.shape = LURK_SHAPE_TILES;
  def.tiles = map->tiles.items;
  def.columns = map->columns;
  def.rows = map->rows;
  def.cell_width = def.cell_depth = 1;
  return lks_add_level_solid(loader, path, &def) && fill_outside(loader, path, info->max);
}

bool lks_add_moving_ai_map(lks_loader *loader, const char *path) {
  lks_text text;
  grid map = {0};
  bool ok = lks_read_text(loader, path, LKS_MAX_LEVEL_MEGABYTES, &text) &&
            read_header(loader, &text, &map) && read_rows(loader, &text, &map) &&
            add_grid(loader, path, &map);
  free(text.memory);
  free(map.tiles.items);
  return ok;
}
