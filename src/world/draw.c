// Drawing actors and what they sense.
#include "base/sort.h"
#include "perception/gates.h"
#include "world/pen.h"

#define CALM_CONE 0xF2D16B40u
#define ALARMED_CONE 0xF25F5C55u
#define VIEW 0x5CC8F228u
#define MEMORY 0xF2A65AFFu
#define LABEL 0xE8ECF4FFu

// The actors whose senses are drawn, and a grid of everyone for their rays.
typedef struct scope {
  uint32_t first, end;
  lk_grid grid;
  lk_indices near;
} scope;

static uint32_t verdict_colour(uint32_t verdict) {
  switch (verdict) {
  case LURK_VERDICT_SEEN: return 0x5CE08AFFu;
  case LURK_VERDICT_OUT_OF_RANGE: return 0x8892A660u;
  case LURK_VERDICT_OUTSIDE_CONE: return 0x5CA8F290u;
  case LURK_VERDICT_BLOCKED:
  case LURK_VERDICT_BLOCKED_BY_HOOK: return 0xF25F5CC0u;
  case LURK_VERDICT_TOO_DARK:
  case LURK_VERDICT_OBSCURED: return 0x6C74C8C0u;
  default: return 0xC58AF2C0u;
  }
}

static uint32_t team_colour(uint32_t team) {
  static const uint32_t colours[] = {0xF2785CFFu, 0x5CC8F2FFu, 0x9BE05CFFu,
                                     0xD98AF2FFu, 0xF2D16BFFu, 0x5CE0C0FFu};
  return team == LURK_NO_TEAM ? 0xB4BCCCFFu : colours[(team - 1) % LK_COUNT(colours)];
}

static void restyle(lk_pen *pen, lurk_id subject, uint32_t part, uint32_t detail, uint32_t colour) {
  pen->style = (lurk_mark){.subject = subject, .part = part, .detail = detail, .colour = colour};
}

static void draw_cone(lk_pen *pen, scope *view, uint32_t sensor) {
  (void)view;
  const lk_perception *p = &pen->world->perception;
  const lk_sensor *looker = &p->sensors.at[sensor];
  bool alarmed = false;
  for (uint32_t i = 0; i < looker->seen.count; i++) {
    const lk_percept *percept = lk_find_percept(p, looker->owner, lk_seen_by(p, looker)[i]);
    alarmed |= percept && percept->attitude == LURK_HOSTILE && !lk_is_gone(p, percept->target);
  }
  restyle(pen, lk_ids_at(&p->sensor_ids, sensor), LURK_DRAW_CONES, alarmed,
          alarmed ? ALARMED_CONE : CALM_CONE);
  pen->failed |= !lk_outline(p, sensor, &pen->drawing.points);
  lk_pen_finish(pen, LURK_MARK_POLYGON);
}

// With an owner, only that one's.
static void draw_views(lk_pen *pen, lurk_id owner) {
  const lurk_world *world = pen->world;
  for (uint32_t i = 0; i < world->view_ids.slots.count && !pen->failed; i++) {
    const lk_lens *lens = &world->lenses.at[i];
    if (!lens->def.enabled || (owner && lens->def.owner != owner)) continue;
    lk_camera camera = lk_camera_of(&world->perception, lens, LK_NO);
    restyle(pen, lk_ids_at(&world->view_ids, i), LURK_DRAW_VIEWS, 0, VIEW);
    pen->failed = !lk_outline_view(&world->perception, &camera, &pen->drawing.points);
    if (pen->drawing.points.count > pen->first_point) lk_pen_finish(pen, LURK_MARK_POLYGON);
  }
}

static void draw_rays(lk_pen *pen, scope *view, uint32_t sensor) {
  lk_perception *p = &pen->world->perception;
  float reach = 2 * lk_reach_of(&p->sights.at[sensor]);
  lk_box box = lk_box_grown(lk_box_at(lk_eye_of(p, sensor)), reach);
  view->near.count = 0;
  for (lk_grid_walk walk = lk_grid_search(&view->grid, box); lk_grid_next(&walk);)
    for (uint32_t i = walk.begin; i < walk.end; i++) lk_push(view->near, view->grid.order.at[i]);
  lk_sort_indices(view->near.at, view->near.count);

  for (uint32_t i = 0; i < view->near.count && !pen->failed; i++) {
    lurk_explanation why;
    if (lk_watch_verdict(p, sensor, view->near.at[i]) != LURK_VERDICT_SEEN) continue;
    pen->failed = lk_explain_sensor(p, sensor, view->near.at[i], &why) != LURK_OK;
    if (pen->failed || why.verdict == LURK_VERDICT_IGNORED || why.distance > reach) continue;
    restyle(pen, why.sensor, LURK_DRAW_RAYS, why.verdict, verdict_colour(why.verdict));
    lk_pen_mark(pen, LURK_MARK_LINE, (lurk_vec3[]){why.eye, why.point}, 2);
  }
}

static void draw_sensors(lk_pen *pen, scope *view, void (*draw)(lk_pen *, scope *, uint32_t)) {
  const lk_perception *p = &pen->world->perception;
  for (uint32_t actor = view->first; actor < view->end; actor++)
    for (uint32_t i = lk_first_sensor(p, actor); i != LK_NO; i = lk_next_sensor(p, i))
      if (lk_is_switched_on(p, i) && !pen->failed) draw(pen, view, i);
}

static void draw_all_rays(lk_pen *pen, scope *view) {
  lurk_world *world = pen->world;
  uint32_t count = lk_body_count(&world->bodies);
  pen->failed = pen->failed || !lk_reserve(&world->context, view->near, count) ||
                !lk_grid_build(&world->context, &view->grid, world->bodies.space,
                               world->bodies.positions.at, count, 8 * world->def.units_per_metre);
  draw_sensors(pen, view, draw_rays);
  lk_grid_release(&world->context, &view->grid);
  lk_release_array(&world->context, view->near);
}

static void draw_memories(lk_pen *pen, uint32_t actor) {
  const lk_perception *p = &pen->world->perception;
  const lk_percept *percepts = lk_percepts_of(p, actor);
  double size = 0.3 * pen->world->def.units_per_metre;
  for (uint32_t i = 0; i < p->actors.at[actor].percepts.count; i++) {
    if (percepts[i].current || lk_is_gone(p, percepts[i].target)) continue;
    lk_vec at = lk_widen(lk_belief_of(p, percepts[i]).motion.position);
    restyle(pen, lk_ids_at(&p->bodies->ids, actor), LURK_DRAW_PERCEPTS, percepts[i].sense, MEMORY);
    for (int slope = -1; slope <= 1; slope += 2) {
      lk_vec arm = lk_compose(p->bodies->space, size, slope * size, 0);
      lk_pen_mark(pen, LURK_MARK_LINE,
                  (lurk_vec3[]){lk_round(lk_sub(at, arm)), lk_round(lk_add(at, arm))}, 2);
    }
  }
}

static void draw_body(lk_pen *pen, uint32_t actor) {
  const lk_bodies *bodies = &pen->world->bodies;
  uint32_t team = pen->world->perception.actors.at[actor].team;
  double radius = bodies->details.at[actor].radius;
  lurk_vec3 at = lk_body_position(bodies, actor);
  restyle(pen, lk_ids_at(&bodies->ids, actor), LURK_DRAW_ACTORS, team, team_colour(team));
  lk_pen_arc(pen, lk_widen(at), (lk_vec){radius, 0, 0}, lk_compose(bodies->space, 0, radius, 0), 0,
             345);
  lk_pen_finish(pen, LURK_MARK_POLYGON);
  lk_pen_mark(pen, LURK_MARK_LINE,
              (lurk_vec3[]){at, lk_body_point(bodies, actor, (lk_vec){2 * radius, 0, 0})}, 2);
}

static void draw_label(lk_pen *pen, uint32_t actor) {
  const lk_bodies *bodies = &pen->world->bodies;
  const lk_body *body = &bodies->details.at[actor];
  const lurk_machine *brain = pen->world->brains.at[actor];
  const char *state = brain ? lk_state_name(brain) : NULL;
  char text[LURK_TEXT_SIZE];
  lk_phrase fallback = lk_body_name(bodies, actor);
  lk_format(text, "%s%s%s", body->name ? body->name : fallback.text, state ? ": " : "",
            state ? state : "");
  restyle(pen, lk_ids_at(&bodies->ids, actor), LURK_DRAW_LABELS, 0, LABEL);
  lk_pen_label(pen, lk_body_point(bodies, actor, lk_compose(bodies->space, 0, 0, body->height)),
               text);
}

static void draw_actors(lk_pen *pen, uint32_t first, uint32_t end,
                        void (*draw)(lk_pen *, uint32_t)) {
  for (uint32_t i = first; i < end; i++)
    if (lk_ids_live(&pen->world->bodies.ids, i)) draw(pen, i);
}

lurk_status lurk_draw(lurk_world *world, const lurk_draw_def *def) {
  LK_NEED_WORLD(world);
  lurk_draw_def wanted = lurk_default_draw(world);
  uint32_t actor, count = lk_body_count(&world->bodies);
  if (def) LK_TRY(lk_read(world, LURK_DEF_DRAW, def, &wanted));
  LK_TRY(lk_find_optional_actor(world, wanted.actor, "draw.actor", &actor));
  LK_TRY(lk_check_not_in_hook(world, "lurk_draw"));

  lk_pen pen = {.world = world};
  scope view = {.first = actor == LK_NO ? 0 : actor, .end = actor == LK_NO ? count : actor + 1};
  if (wanted.parts & LURK_DRAW_NAVMESH) lk_draw_navmeshes(&pen, actor);
  if (wanted.parts & LURK_DRAW_LAMPS) lk_draw_lamps(&pen);
  if (wanted.parts & LURK_DRAW_SEARCHES) lk_draw_searches(&pen, actor);
  if (wanted.parts & LURK_DRAW_SOLIDS) lk_draw_solids(&pen);
  if (wanted.parts & LURK_DRAW_SMOKE) lk_draw_smoke(&pen);
  if (wanted.parts & LURK_DRAW_VIEWS) draw_views(&pen, wanted.actor);
  if (wanted.parts & LURK_DRAW_CONES) draw_sensors(&pen, &view, draw_cone);
  if (wanted.parts & LURK_DRAW_RAYS) draw_all_rays(&pen, &view);
  if (wanted.parts & LURK_DRAW_PATHS) draw_actors(&pen, view.first, view.end, lk_draw_path);
  if (wanted.parts & LURK_DRAW_NOISES) lk_draw_noises(&pen, actor);
  if (wanted.parts & LURK_DRAW_NEWS) draw_actors(&pen, view.first, view.end, lk_draw_news);
  if (wanted.parts & LURK_DRAW_PERCEPTS) draw_actors(&pen, view.first, view.end, draw_memories);
  if (wanted.parts & LURK_DRAW_EVIDENCE) lk_draw_evidence(&pen, actor);
  if (wanted.parts & LURK_DRAW_TURNS) draw_actors(&pen, view.first, view.end, lk_draw_turn);
  if (wanted.parts & LURK_DRAW_ACTORS) draw_actors(&pen, 0, count, draw_body);
  if (wanted.parts & LURK_DRAW_AWARENESS)
    draw_actors(&pen, view.first, view.end, lk_draw_awareness);
  if (wanted.parts & LURK_DRAW_LABELS) draw_actors(&pen, 0, count, draw_label);

  lk_release_drawing(&world->context, pen.failed ? &pen.drawing : &world->drawing);
  if (pen.failed) return lk_out_of_memory(&world->context);
  lk_pen_close(&pen);
  world->drawing = pen.drawing;
  return LURK_OK;
}

uint32_t lurk_get_marks_sized(const lurk_world *world, uint32_t first, lurk_mark *marks,
                              uint32_t capacity, size_t size) {
  if (!world || !marks || first >= world->drawing.marks.count) return 0;
  uint32_t count = LK_MIN(capacity, world->drawing.marks.count - first);
  for (uint32_t i = 0; i < count; i++)
    lk_copy_result((char *)marks + i * size, size, &world->drawing.marks.at[first + i],
                   sizeof *marks);
  return count;
}
