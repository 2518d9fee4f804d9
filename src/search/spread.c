// Spreading a map to all the ground that the target could have got to by now.
//
// Each cell keeps the time from which the target could have been in it, so the front is where the
// target's speed puts it however often the map is updated. Cells are taken earliest first. Each
// reaches its neighbours and theirs, which lets the front run slantwise across the grid.
#include "search/map.h"

// For each metre, a target is this much less likely to have gone on, and this much less again if it
// had to turn right round.
#define STOPPING 0.02
#define TURNING 0.08

// What is left of a weight on entering ground that was searched, or that the target had to wait
// for.
#define DOUBLING_BACK 0.2

// Each second, a cell makes up this share of what it lacks of a likelier neighbour.
#define SEEPING 0.05

#define LEAST_WEIGHT 1e-9

typedef struct front {
  const lk_map_work *work;
  lk_map_cell *cells;
  lk_map_note *notes; // Their queue is a heap.
  uint32_t count;
  double time;
  lk_vec heading;
} front;

static bool is_earlier(const front *f, uint32_t a, uint32_t b) {
  return f->cells[a].since != f->cells[b].since ? f->cells[a].since < f->cells[b].since : a < b;
}

static void seat(front *f, uint32_t place, uint32_t cell) {
  f->notes[place].queued = (uint16_t)cell;
  f->notes[cell].place = (uint16_t)place;
}

// Also for a cell that is queued, and has become earlier.
static void queue(front *f, uint32_t cell) {
  uint32_t place = f->notes[cell].place == LK_NO_CELL ? f->count++ : f->notes[cell].place;
  for (; place > 0 && is_earlier(f, cell, f->notes[(place - 1) / 2].queued);
       place = (place - 1) / 2)
    seat(f, place, f->notes[(place - 1) / 2].queued);
  seat(f, place, cell);
}

static uint32_t take_earliest(front *f) {
  uint32_t earliest = f->notes[0].queued, last = f->notes[--f->count].queued, place = 0;
  for (uint32_t child; (child = 2 * place + 1) < f->count; place = child) {
    child +=
        child + 1 < f->count && is_earlier(f, f->notes[child + 1].queued, f->notes[child].queued);
    if (!is_earlier(f, f->notes[child].queued, last)) break;
    seat(f, place, f->notes[child].queued);
  }
  seat(f, place, last);
  f->notes[earliest].place = LK_NO_CELL;
  return earliest;
}

// It was in view at the last update. If it has not stayed so, the next update makes up for the
// wait.
static bool is_watched(const front *f, const lk_map_cell *cell) {
  return cell->weight == 0 && cell->cleared_at >= f->work->map->updated_at;
}

static double weight_on_entering(const front *f, const lk_map_cell *from, const lk_map_cell *to,
                                 double length, bool waited) {
  double ahead = lk_dot(lk_sub(lk_cell_offset(to), lk_cell_offset(from)), f->heading);
  double astray = lk_dot(f->heading, f->heading) > 0 ? LK_MAX(length - ahead, 0) / 2 : 0;
  double loss = (STOPPING * length + TURNING * astray) / f->work->mesh->terrain->metre;
  return from->weight / (1 + loss) * (waited ? DOUBLING_BACK : 1);
}

// The target cannot have set out before `free_at`.
static void reach(front *f, const lk_map_cell *from, uint32_t index, double free_at) {
  lk_map_cell *to = &f->cells[index];
  if (to->weight > 0 ? f->notes[index].place == LK_NO_CELL : is_watched(f, to)) return;
  double length = lk_cell_gap(from, to),
         start = LK_MAX(LK_MAX(free_at, to->cleared_at), from->since);
  double arrival = start + length / f->work->map->speed;
  if (arrival > f->time || (to->weight > 0 && arrival >= to->since)) return;
  double weight = weight_on_entering(f, from, to, length, start > from->since || to->was_reached);
  to->weight = (float)LK_MAX(weight, LEAST_WEIGHT);
  to->since = arrival;
  queue(f, index);
}

static const lk_map_cell *with_ways(front *f, uint32_t index) {
  if (!f->cells[index].has_ways) {
    uint32_t laid = f->work->map->cells.count;
    lk_find_ways(f->work, index);
    for (; laid < f->work->map->cells.count; laid++) f->notes[laid].place = LK_NO_CELL;
  }
  return &f->cells[index];
}

static void leave(front *f, uint32_t index) {
  const lk_map_cell *from = with_ways(f, index);
  for (uint32_t i = 0; i < from->way_count; i++) {
    uint32_t next = lk_way_end(from->ways[i]);
    reach(f, from, next, from->since);
    if (from->ways[i] & LK_BY_LINK || f->cells[next].weight == 0) continue;
    const lk_map_cell *via = with_ways(f, next);
    for (uint32_t k = 0; k < via->way_count; k++)
      if (!(via->ways[k] & LK_BY_LINK)) reach(f, from, via->ways[k], via->cleared_at);
  }
}

// Lets a cell's weight seep into its neighbours, and says whether it may have more ground to reach.
static bool seep(front *f, const lk_map_cell *cell, float share) {
  const lk_search_map *map = f->work->map;
  bool is_open =
      !cell->has_ways || (map->updated_at - cell->since) * map->speed < 2 * map->cell_size;
  for (uint32_t i = 0; i < cell->way_count; i++) {
    lk_map_cell *next = &f->cells[lk_way_end(cell->ways[i])];
    if (next->weight == 0)
      is_open |= !is_watched(f, next);
    else
      next->weight += share * LK_MAX(cell->weight - next->weight, 0);
  }
  return is_open;
}

static bool is_all_clear(const lk_search_map *map) {
  for (uint32_t i = 0; i < map->cells.count; i++)
    if (map->cells.at[i].weight > 0) return false;
  return true;
}

// A target that is nowhere on the map has slipped by, so then no earlier look is trusted.
static void sow(lk_search_map *map) {
  for (uint32_t i = 0; i < map->cells.count; i++) {
    map->cells.at[i].cleared_at = lk_never(map);
    map->cells.at[i].was_reached = false;
  }
  map->cells.at[0].weight = map->heaviest = 1;
  map->cells.at[0].since = map->known_at;
}

void lk_spread(const lk_map_work *work, double time) {
  lk_search_map *map = work->map;
  front f = {
      work, map->cells.at, work->searches->notes.at,
      0,    time,          lk_unit(lk_level(work->mesh->terrain->space, lk_widen(map->velocity)))};
  if (!map->is_laid) lk_lay_origin(work);
  map->is_laid = true;
  if (map->cells.count > 0 && is_all_clear(map)) sow(map);
  if (map->speed == 0) return;
  float share = (float)lk_clamp(SEEPING * (time - map->updated_at), 0, 0.5);
  for (uint32_t i = 0; i < map->cells.count; i++) f.notes[i].place = LK_NO_CELL;
  map->heaviest = 0;
  for (uint32_t i = 0; i < map->cells.count; i++) {
    map->heaviest = LK_MAX(map->heaviest, f.cells[i].weight);
    if (f.cells[i].weight > 0 && seep(&f, &f.cells[i], share)) queue(&f, i);
  }
  while (f.count > 0) {
    uint32_t index = take_earliest(&f);
    f.cells[index].was_reached = true;
    leave(&f, index);
  }
}
