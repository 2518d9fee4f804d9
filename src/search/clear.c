// Clearing the cells of a map where a searcher would have seen the target.
#include "perception/gates.h"
#include "search/map.h"

// Once an update has tried this many lines of sight, the other searchers wait for the next.
enum { MOST_LINES = 128 };

// A target is lost at the very edge of view, so the cell where that happened is often in sight.
// Nothing is cleared until the spread has had time to go this many cells, or for this many seconds.
#define HEAD_START_CELLS 2
#define HEAD_START_SECONDS 2

static bool watches_for(const lk_perception *p, uint32_t sensor, lurk_id target) {
  const lurk_sight_def *def = &p->sights.at[sensor].def;
  return lk_is_switched_on(p, sensor) && lk_watches_attitude(def, LURK_HOSTILE) &&
         (def->target == LURK_NONE || def->target == target);
}

// A quick test that passes all that is in a sensor's range and cone, and little else.
typedef struct wedge {
  lk_vec eye, ahead; // From the map's origin and on its ground, in navigation's axes.
  double rise;       // 0 if heights do not count, and otherwise 1.
  double far, near;  // Squares of distances.
  double cos;        // Of half the cone, times its own size.
} wedge;

static wedge wedge_of(const lk_map_work *work, const lk_gaze *gaze, double lift) {
  const lurk_sight_def *def = &gaze->sight->def;
  lk_vec eye = lk_sub(lk_level(gaze->space, lk_widen(gaze->eye)), work->origin);
  double far = 1.01 * lk_reach_of(gaze->sight), cos = gaze->sight->half_fov.cos - 0.01;
  double near = def->cone ? 1.01 * LK_MAX(def->notice_radius, def->aggro_radius) : far;
  return (wedge){{eye.x, eye.y, eye.z - lift},
                 lk_unit(lk_level(gaze->space, gaze->facing)),
                 !def->flat,
                 far * far,
                 near * near,
                 cos * fabs(cos)};
}

static bool is_in_wedge(const wedge *w, const lk_map_cell *cell) {
  lk_vec offset = lk_sub(lk_cell_offset(cell), w->eye);
  offset.z *= w->rise;
  double squared = lk_dot(offset, offset), along = lk_dot(offset, w->ahead);
  return (squared <= w->far) & ((squared <= w->near) | (along * fabs(along) >= w->cos * squared));
}

// Returns how many lines it tried.
static uint32_t look(const lk_map_work *work, const lk_perception *p, uint32_t sensor) {
  const lk_search_map *map = work->map;
  lk_gaze gaze = lk_gaze_of(p, sensor);
  double lift = gaze.space.is_3d ? map->height / 2.0 : 0;
  wedge view = wedge_of(work, &gaze, lift);
  uint32_t lines = 0;
  for (uint32_t i = 0; i < map->cells.count; i++) {
    lk_map_cell *cell = &map->cells.at[i];
    if (!is_in_wedge(&view, cell) || cell->cleared_at == p->time) continue;
    lk_vec foot = lk_widen(lk_cell_position(gaze.space, map, cell));
    lines++;
    if (!lk_would_see_point(p, sensor, lk_round(lk_add(foot, lk_compose(gaze.space, 0, 0, lift)))))
      continue;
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
