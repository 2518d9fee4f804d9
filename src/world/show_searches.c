// Searches in explanations and in drawings.
#include "world/pen.h"

#define SUSPECT 0xF25FB400u

void lk_word_search(const lurk_world *world, uint32_t observer, uint32_t target, char *text) {
  const lk_search_map *map = lk_map_of(&world->searches, observer);
  if (!map || (map->target != LURK_NONE && map->target != lk_ids_at(&world->bodies.ids, target)))
    return;
  char company[LURK_TEXT_SIZE] = "alone";
  unsigned others = map->searcher_count - 1;
  if (others > 0) lk_format(company, "with %u other%s", others, others == 1 ? "" : "s");
  lk_append(text, "; searching %sfrom %s, %s",
            map->target == LURK_NONE ? "for someone unknown " : "",
            lk_place(map->origin, world->bodies.space.is_3d).text, company);
}

// A cell is drawn as a square of its own area, and the likeliest ground is the least clear.
static void draw_map(lk_pen *pen, const lk_search_map *map) {
  lk_space space = pen->world->bodies.space;
  double mass = lk_map_mass(map), most = 0;
  for (uint32_t i = 0; i < map->cells.count; i++) most = LK_MAX(most, map->cells.at[i].weight);
  for (uint32_t i = 0; i < map->cells.count; i++) {
    const lk_map_cell *cell = &map->cells.at[i];
    if (cell->weight == 0) continue;
    pen->style = (lurk_mark){.subject = map->target,
                             .part = LURK_DRAW_SEARCHES,
                             .detail = map->team,
                             .colour = SUSPECT | (uint32_t)(0x10 + 0x70 * (cell->weight / most)),
                             .amount = lk_cell_likelihood(cell, mass)};
    lk_vec middle = lk_widen(lk_cell_position(space, map, cell));
    double half = sqrt((double)cell->area) / 2;
    for (int k = 0; k < 4; k++) {
      lk_vec corner = lk_compose(space, k == 1 || k == 2 ? half : -half, k < 2 ? -half : half, 0);
      lk_pen_point(pen, lk_round(lk_add(middle, corner)));
    }
    lk_pen_finish(pen, LURK_MARK_POLYGON);
  }
}

void lk_draw_searches(lk_pen *pen, uint32_t actor) {
  const lk_searches *searches = &pen->world->searches;
  const lk_search_map *own = lk_map_of(searches, actor);
  if (own) draw_map(pen, own);
  for (uint32_t i = 0; actor == LK_NO && i < searches->maps.count; i++)
    draw_map(pen, &searches->maps.at[i]);
}
