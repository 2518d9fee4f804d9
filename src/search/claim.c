// Choosing the cell that a searcher goes to next: the most likelihood for the least walk.
#include "search/map.h"

// Added to every walk, so that the cell at its feet does not always win.
#define SETTING_OUT_METRES 6

// A cell that was tried, and the ground round it, gets back its worth over this many seconds.
#define TRIED_SECONDS 30

// What is left of a cell's worth when it has just been tried, or is another's claim.
#define LEAST_SHARE 1e-3

typedef struct chooser {
  const lk_map_work *work;
  uint32_t actor;
  lk_walker walker;
  lk_spot feet; // On its own navmesh, which need not be the map's.
  lk_vec offset;
  double time;
} chooser;

static double distance_to(const chooser *c, uint32_t cell) {
  return lk_length(lk_sub(lk_cell_offset(&c->work->map->cells.at[cell]), c->offset));
}

static uint32_t nearest_cell(const chooser *c) {
  bool is_on_map = c->walker.mesh == c->work->mesh && c->feet.cell != LK_NO;
  uint32_t nearest = is_on_map ? lk_cell_at(c->work, c->feet) : LK_NO;
  if (nearest != LK_NO) return nearest;
  double least = INFINITY;
  for (uint32_t i = 0; i < c->work->map->cells.count; i++) {
    lk_vec gap = lk_sub(lk_cell_offset(&c->work->map->cells.at[i]), c->offset);
    if (lk_dot(gap, gap) < least) least = lk_dot(gap, gap), nearest = i;
  }
  return nearest;
}

// Notes roughly how far each cell is on foot, or -1 if the map knows no way there.
static void measure_walks(const chooser *c) {
  const lk_search_map *map = c->work->map;
  lk_map_note *notes = c->work->searches->notes.at;
  for (uint32_t i = 0; i < map->cells.count; i++) notes[i].distance = -1;
  uint32_t start = nearest_cell(c), count = 1;
  notes[0].queued = (uint16_t)start;
  notes[start].distance = (float)distance_to(c, start);
  for (uint32_t i = 0; i < count; i++) {
    const lk_map_cell *from = &map->cells.at[notes[i].queued];
    float so_far = notes[notes[i].queued].distance;
    for (uint32_t k = 0; k < from->way_count; k++) {
      uint32_t to = lk_way_end(from->ways[k]);
      if (notes[to].distance >= 0) continue;
      bool is_link = from->ways[k] & LK_BY_LINK;
      notes[to].distance =
          so_far + (is_link ? (float)lk_cell_gap(from, &map->cells.at[to]) : map->cell_size);
      notes[count++].queued = (uint16_t)to;
    }
  }
}

static double worth_of(const chooser *c, uint32_t index) {
  const lk_map_cell *cells = c->work->map->cells.at, *cell = &cells[index];
  double mass = (double)cell->weight * cell->area;
  for (uint32_t i = 0; i < cell->way_count; i++) {
    const lk_map_cell *next = &cells[lk_way_end(cell->ways[i])];
    mass += (double)next->weight * next->area;
  }
  double walk = c->work->searches->notes.at[index].distance;
  if (walk < 0) walk = 2 * distance_to(c, index);
  walk += SETTING_OUT_METRES * c->work->mesh->terrain->metre;
  double rested = lk_clamp((c->time - cell->tried_at) / TRIED_SECONDS, 0, 1);
  return mass * LK_MAX(rested * rested, LEAST_SHARE) / (walk * walk);
}

// What is left of a worth beside the nearest of the others' claims. It may stop at `enough`.
static double shared_worth(const chooser *c, uint32_t index, double worth, double enough) {
  const lk_search_map *map = c->work->map;
  const lk_searcher *searchers = c->work->searches->searchers.at;
  double apart = (double)map->spacing * map->spacing, left = worth;
  for (uint32_t i = map->first; i != LK_NO && left > enough; i = searchers[i].next) {
    uint32_t claim = i == map->scout ? 0 : searchers[i].claim; // The first cell is the origin's.
    if (i == c->actor || claim == LK_NO) continue;
    lk_vec gap =
        lk_sub(lk_cell_offset(&map->cells.at[claim]), lk_cell_offset(&map->cells.at[index]));
    if (lk_dot(gap, gap) < apart)
      left = LK_MIN(left, worth * LK_MAX(lk_dot(gap, gap) / apart, LEAST_SHARE));
  }
  return left;
}

static bool can_reach(const chooser *c, uint32_t index) {
  if (c->feet.cell == LK_NO) return true;
  lk_vec place = lk_add(c->work->origin, lk_cell_offset(&c->work->map->cells.at[index]));
  uint32_t ground = c->walker.mesh == c->work->mesh
                        ? lk_ground_of(c->work, index)
                        : lk_find_footing(c->walker.mesh, c->walker.pass, place).cell;
  return ground != LK_NO && lk_is_reached(c->walker.mesh, ground);
}

static uint32_t best_cell(const chooser *c) {
  const lk_search_map *map = c->work->map;
  uint32_t best = LK_NO;
  double most = 0;
  if (map->cells.count > 0) measure_walks(c);
  for (uint32_t i = 0; i < map->cells.count; i++) {
    if (map->cells.at[i].weight == 0) continue;
    double worth = shared_worth(c, i, worth_of(c, i), most);
    if (worth > most && can_reach(c, i)) most = worth, best = i;
  }
  return best;
}

static void mark_tried(lk_search_map *map, uint32_t index, double time) {
  lk_map_cell *cell = &map->cells.at[index];
  cell->tried_at = time;
  for (uint32_t i = 0; i < cell->way_count; i++)
    if (!(cell->ways[i] & LK_BY_LINK)) map->cells.at[cell->ways[i]].tried_at = time;
}

bool lk_claim_cell(const lk_map_work *work, lk_navigation *nav, uint32_t actor, double time) {
  lk_vec place = lk_level(nav->bodies->space, lk_widen(lk_body_position(nav->bodies, actor)));
  uint32_t own_mesh = lk_choose_navmesh(nav, actor);
  lk_navmesh *mesh = own_mesh == LK_NO ? work->mesh : nav->meshes.at[own_mesh];
  if (!lk_refresh(mesh) || !lk_find_islands(mesh)) return false;
  lk_pass pass = lk_pass_of(nav, actor);
  chooser c = {
      work, actor, {mesh, pass}, lk_find_footing(mesh, pass, place), lk_sub(place, work->origin),
      time};
  if (c.feet.cell != LK_NO) lk_reach(mesh, pass, c.feet.cell);
  lk_searcher *searcher = &work->searches->searchers.at[actor];
  if (searcher->claim != LK_NO && work->map->cells.at[searcher->claim].weight > 0)
    mark_tried(work->map, searcher->claim, time);
  if (work->map->scout == actor) work->map->scout = LK_NO;
  searcher->claim = best_cell(&c);
  return true;
}
