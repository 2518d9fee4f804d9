// Drawing navmeshes, links, paths and barriers.
#include "world/pen.h"

#define LINK 0xC58AF2FFu
#define BARRIER 0xF25F5CFFu

static void add_place(lk_pen *pen, lk_vec place) {
  lk_pen_point(pen, lk_unlevel(pen->world->bodies.space, place));
}

static void draw_cell(lk_pen *pen, const lk_navmesh *mesh, uint32_t index) {
  static const uint32_t colours[] = {0x4F9DD928u, 0xC98A4B58u, 0xF2D16B48u};
  const lk_cell *cell = &mesh->cells.at[index];
  pen->style.detail = cell->cost > 1 ? LURK_GROUND_COSTLY : LURK_GROUND_PLAIN;
  if (cell->locks) pen->style.detail = LURK_GROUND_DOOR;
  pen->style.colour = colours[pen->style.detail];
  for (uint32_t i = 0; i < cell->corner_count; i++)
    add_place(pen, lk_spot_in(mesh, index, lk_xy_of(cell->corners[i])).at);
  lk_pen_finish(pen, LURK_MARK_POLYGON);
}

void lk_draw_navmeshes(lk_pen *pen, uint32_t actor) {
  const lk_navigation *nav = &pen->world->navigation;
  for (uint32_t i = 0; i < nav->meshes.count; i++) {
    lk_navmesh *mesh = nav->meshes.at[i];
    if (!mesh || (actor != LK_NO && lk_choose_navmesh(nav, actor) != i)) continue;
    pen->failed = pen->failed || !lk_refresh(mesh);
    pen->style = (lurk_mark){.subject = lk_ids_at(&nav->mesh_ids, i), .part = LURK_DRAW_NAVMESH};
    for (uint32_t p = 0; p < mesh->plots.count && !pen->failed; p++)
      for (uint32_t k = 0; k < mesh->plots.at[p].cells.count; k++)
        draw_cell(pen, mesh, lk_cells_of(mesh, &mesh->plots.at[p])[k]);
  }
  const lk_terrain *terrain = &nav->terrain;
  for (uint32_t i = 0; i < terrain->link_ids.slots.count; i++) {
    if (!lk_ids_live(&terrain->link_ids, i)) continue;
    pen->style = (lurk_mark){
        .subject = lk_ids_at(&terrain->link_ids, i), .part = LURK_DRAW_NAVMESH, .colour = LINK};
    lk_pen_mark(pen, LURK_MARK_LINE,
                (lurk_vec3[]){terrain->links.at[i].from, terrain->links.at[i].to}, 2);
  }
}

static void draw_barriers(lk_pen *pen, uint32_t actor) {
  const lk_terrain *terrain = &pen->world->navigation.terrain;
  for (uint32_t i = 0; i < terrain->barrier_ids.slots.count; i++) {
    if (!lk_ids_live(&terrain->barrier_ids, i) || terrain->barriers.at[i].actor != actor) continue;
    pen->style = (lurk_mark){
        .subject = lk_ids_at(&terrain->barrier_ids, i), .part = LURK_DRAW_PATHS, .colour = BARRIER};
    add_place(pen, terrain->barriers.at[i].ends[0]);
    add_place(pen, terrain->barriers.at[i].ends[1]);
    lk_pen_finish(pen, LURK_MARK_LINE);
  }
}

void lk_draw_path(lk_pen *pen, uint32_t actor) {
  const lk_navigation *nav = &pen->world->navigation;
  const lk_mover *mover = lk_mover_of(nav, actor);
  if (!mover) return;
  const lk_course *course = &mover->course;
  bool is_on_link = mover->transit.link != LURK_NONE;
  if (course->outcome != LURK_PATH_NONE && (is_on_link || course->next < course->waypoints.count)) {
    pen->style =
        (lurk_mark){.subject = lk_ids_at(&nav->bodies->ids, actor),
                    .part = LURK_DRAW_PATHS,
                    .detail = course->outcome,
                    .colour = course->outcome == LURK_PATH_COMPLETE ? 0x8FE3F2E0u : 0xF2A65AE0u};
    lk_pen_point(pen, lk_body_position(nav->bodies, actor));
    if (is_on_link) add_place(pen, mover->transit.to);
    for (uint32_t i = course->next; i < course->waypoints.count; i++)
      add_place(pen, lk_waypoints_of(nav, course)[i].at);
    lk_pen_finish(pen, LURK_MARK_LINE);
  }
  if (mover->barrier_count > 0) draw_barriers(pen, actor);
}
