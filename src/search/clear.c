// Clearing the cells of a map where a searcher would have seen the target.
#include "perception/gates.h"
#include "search/map.h"

// Once an update has tried this many lines of sight, the other searchers wait for the next.
enum { MOST_LINES = 256 };

// A target is lost at the very edge of view, so the cell where that happened is often in sight.
// Nothing is cleared until the spread has had time to go this many cells, or for this many seconds.
#define HEAD_START_CELLS 2
#define HEAD_START_SECONDS 2

static bool watches_for(const lk_perception *p, uint32_t sensor, lurk_id target) {
  const lurk_sight_def *def = &p->sights.at[sensor].def;
  return lk_is_switched_on(p, sensor) && lk_watches_attitude(def, LURK_HOSTILE) &&
         (def->target == LURK_NONE || def->target == target);
}

// Returns how many lines it tried.
static uint32_t look(const lk_map_work *work, const lk_perception *p, uint32_t sensor) {
  const lk_search_map *map = work->map;
  lk_gaze gaze = lk_gaze_of(p, sensor);
  lk_vec eye = lk_sub(lk_level(gaze.space, lk_widen(gaze.eye)), work->origin);
  lk_vec lift = lk_compose(gaze.space, 0, 0, gaze.space.is_3d ? map->height / 2.0 : 0);
  double reach = lk_reach_of(gaze.sight);
  uint32_t lines = 0;
  for (lk_map_cell *cell = map->cells.at; cell < map->cells.at + map->cells.count; cell++) {
    double x = cell->offset[0] - eye.x, y = cell->offset[1] - eye.y;
    if (x * x + y * y > reach * reach || cell->cleared_at == p->time) continue;
    lurk_vec3 point = lk_round(lk_add(lk_widen(lk_cell_position(gaze.space, map, cell)), lift));
    if (lk_judge(&gaze, point, false) < LK_NEEDS_LINE) continue;
    lines++;
    if (!lk_would_see_point(p, sensor, point)) continue;
    cell->weight = 0;
    cell->cleared_at = p->time;
  }
  return lines;
}

void lk_clear_seen(const lk_map_work *work, const lk_perception *p) {
  lk_search_map *map = work->map;
  double age = p->time - map->known_at;
  if (age < HEAD_START_SECONDS && age * map->speed < HEAD_START_CELLS * map->cell_size) return;
  for (uint32_t i = 0, lines = 0; i < map->searcher_count && lines < MOST_LINES; i++) {
    for (uint32_t k = lk_first_sensor(p, map->looker); k != LK_NO; k = lk_next_sensor(p, k))
      if (watches_for(p, k, map->target)) lines += look(work, p, k);
    uint32_t next = work->searches->searchers.at[map->looker].next;
    map->looker = next == LK_NO ? map->first : next;
  }
}
