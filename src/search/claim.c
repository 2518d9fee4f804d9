// Choosing the cell that a searcher goes to next: the most likelihood for the least walk.
#include "search/map.h"

// Added to every walk, so that the cell at its feet does not always win.
#define SETTING_OUT_METRES 6

// A cell that was tried, and the ground round it, gets back its worth over this many seconds.
#define TRIED_SECONDS 30

// What is left of a cell's worth when it has just been tried, or is another's claim.
#define LEAST_SHARE 1e-3

// A searcher keeps away from so many of the others' claims.
enum { MOST_RIVALS = 64 };

// Once it has a place, it weighs no more cells than this, shared out among itself and its rivals.
enum { MOST_WEIGHED = 1536, FEWEST_WEIGHED = 64 };

typedef struct chooser {
  const lk_map_work *work;
  lk_walker walker;
  lk_spot feet; // On its own navmesh, which need not be the map's.
  lk_vec offset;
  double time;
  uint32_t best; // A cell, or LK_NO.
  double most;   // Its worth.
  uint32_t rival_count;
  float rivals[3][MOST_RIVALS]; // Their claims' offsets, by axis.
} chooser;

static double distance_to(const chooser *c, uint32_t cell) {
  return lk_length(lk_sub(lk_cell_offset(&c->work->map->cells.at[cell]), c->offset));
}

// Of those that lead anywhere.
static uint32_t nearest_cell(const chooser *c) {
  bool is_on_map = c->walker.mesh == c->work->mesh && c->feet.cell != LK_NO;
  uint32_t nearest = is_on_map ? lk_cell_at(c->work, c->feet) : LK_NO;
  if (nearest != LK_NO && c->work->map->cells.at[nearest].has_ways) return nearest;
  nearest = 0;
  double least = INFINITY;
  for (uint32_t i = 0; i < c->work->map->cells.count; i++) {
    lk_vec gap = lk_sub(lk_cell_offset(&c->work->map->cells.at[i]), c->offset);
    if (c->work->map->cells.at[i].has_ways && lk_dot(gap, gap) < least)
      least = lk_dot(gap, gap), nearest = i;
  }
  return nearest;
}

// The scout is on its way to the first cell.
static void list_rivals(chooser *c, uint32_t actor) {
  const lk_search_map *map = c->work->map;
  const lk_searcher *searchers = c->work->searches->searchers.at;
  for (uint32_t i = map->first; i != LK_NO && c->rival_count < MOST_RIVALS; i = searchers[i].next) {
    uint32_t claim = i == map->scout ? 0 : searchers[i].claim;
    if (i == actor || claim == LK_NO) continue;
    for (int axis = 0; axis < 3; axis++)
      c->rivals[axis][c->rival_count] = map->cells.at[claim].offset[axis];
    c->rival_count++;
  }
}

static double share_left_by_rivals(const chooser *c, const lk_map_cell *cell) {
  float apart = c->work->map->spacing * c->work->map->spacing, nearest = apart;
  for (uint32_t i = 0; i < c->rival_count; i++) {
    float x = c->rivals[0][i] - cell->offset[0], y = c->rivals[1][i] - cell->offset[1];
    float z = c->rivals[2][i] - cell->offset[2];
    nearest = LK_MIN(nearest, x * x + y * y + z * z);
  }
  return nearest < apart ? LK_MAX(nearest / apart, LEAST_SHARE) : 1;
}

static double cost_of(const chooser *c, double walk) {
  walk += SETTING_OUT_METRES * c->work->mesh->terrain->metre;
  return walk * walk;
}

// Going to a cell shows its neighbours too.
static double gain_of(const chooser *c, const lk_map_cell *cell) {
  double mass = (double)cell->weight * cell->area;
  for (uint32_t i = 0; i < cell->way_count; i++) {
    const lk_map_cell *next = &c->work->map->cells.at[lk_way_end(cell->ways[i])];
    mass += (double)next->weight * next->area;
  }
  double rested = lk_clamp((c->time - cell->tried_at) / TRIED_SECONDS, 0, 1);
  return mass * LK_MAX(rested * rested, LEAST_SHARE);
}

static bool can_reach(const chooser *c, uint32_t index) {
  if (c->feet.cell == LK_NO) return true;
  lk_vec place = lk_add(c->work->origin, lk_cell_offset(&c->work->map->cells.at[index]));
  uint32_t ground = c->walker.mesh == c->work->mesh
                        ? lk_ground_of(c->work, index)
                        : lk_find_footing(c->walker.mesh, c->walker.pass, place).cell;
  return ground != LK_NO && lk_is_reached(c->walker.mesh, ground);
}

static void consider(chooser *c, uint32_t index, double walk) {
  const lk_map_cell *cell = &c->work->map->cells.at[index];
  if (cell->weight == 0) return;
  double gain = gain_of(c, cell), cost = cost_of(c, walk);
  if (gain <= c->most * cost) return;
  double worth = gain * share_left_by_rivals(c, cell) / cost;
  if (worth > c->most && can_reach(c, index)) c->most = worth, c->best = index;
}

// Breadth first from the searcher, until the walk outweighs five whole cells of the likeliest.
static void walk_outwards(chooser *c) {
  const lk_search_map *map = c->work->map;
  lk_map_note *notes = c->work->searches->notes.at;
  double most_gain = 5.0 * map->heaviest * map->cell_size * map->cell_size;
  for (uint32_t i = 0; i < map->cells.count; i++) notes[i].distance = -1;
  uint32_t start = nearest_cell(c), count = 1;
  notes[0].queued = (uint16_t)start;
  notes[start].distance = (float)distance_to(c, start);
  uint32_t enough = LK_MAX(MOST_WEIGHED / (c->rival_count + 1), FEWEST_WEIGHED);
  for (uint32_t i = 0; i < count && (i < enough || c->best == LK_NO); i++) {
    const lk_map_cell *from = &map->cells.at[notes[i].queued];
    float so_far = notes[notes[i].queued].distance;
    if (most_gain < c->most * cost_of(c, so_far)) continue;
    consider(c, notes[i].queued, so_far);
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

// The map knows no way back along a one-way link, so one who is beyond it goes by straight
// distances.
static void choose(chooser *c, uint32_t actor) {
  uint32_t count = c->work->map->cells.count;
  if (count == 0) return;
  list_rivals(c, actor);
  walk_outwards(c);
  if (c->best != LK_NO) return;
  for (uint32_t i = 0; i < count; i++) consider(c, i, distance_to(c, i));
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
  chooser c = {.work = work,
               .walker = {mesh, pass},
               .feet = lk_find_footing(mesh, pass, place),
               .offset = lk_sub(place, work->origin),
               .time = time,
               .best = LK_NO};
  if (c.feet.cell != LK_NO) lk_reach(mesh, pass, c.feet.cell);
  lk_searcher *searcher = &work->searches->searchers.at[actor];
  if (searcher->claim != LK_NO && work->map->cells.at[searcher->claim].weight > 0)
    mark_tried(work->map, searcher->claim, time);
  if (work->map->scout == actor) work->map->scout = LK_NO;
  choose(&c, actor);
  searcher->claim = c.best;
  return true;
}
