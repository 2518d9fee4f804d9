// Actors: their ids, bodies, health and views. A removed actor's slot is saved like any other.
#include "snapshot/snapshot.h"

typedef struct body_row {
  lk_body body;
  lk_life life;
  uint32_t kind; // Its number, or LK_NO.
} body_row;

static const lurk_member body_members[] = {LK_MEMBER(body_row, body.level_facing, FLOAT),
                                           LK_MEMBER(body_row, body.died_at, DOUBLE),
                                           LK_MEMBER(body_row, body.revived_at, DOUBLE),
                                           LK_MEMBER(body_row, life.struck_at, DOUBLE),
                                           LK_MEMBER(body_row, life.is_reset, BOOL),
                                           LK_MEMBER(body_row, life.vitals.health, FLOAT),
                                           LK_MEMBER(body_row, life.vitals.full_health, FLOAT),
                                           LK_MEMBER(body_row, life.vitals.blow_count, INT32),
                                           LK_MEMBER(body_row, life.vitals.attacker, INT64),
                                           LK_MEMBER(body_row, life.vitals.from, FLOAT),
                                           LK_MEMBER(body_row, life.vitals.damage, FLOAT),
                                           LK_MEMBER(body_row, kind, INT32)};
static const lurk_member point_members[] = {{"point", 0, LURK_MEMBER_FLOAT, 3}};

static const lk_id_layouts actor_ids = LK_ID_ROWS("actor"), view_ids = LK_ID_ROWS("view");
static const lk_layout leavers = LK_ROWS("leavers", lk_one_index);
static const lk_layout actors = LK_DEF_ROWS("actors", ACTOR), views = LK_DEF_ROWS("views", VIEW);
static const lk_layout bodies = LK_ROWS("bodies", body_members);
static const lk_layout names = LK_ROWS("actor names", lk_one_byte);
static const lk_layout points = LK_ROWS("sight points", point_members);

enum { ACTOR_BATCH = 16 };

static void save_views(lk_saver *saver, const lurk_world *world) {
  lk_save_ids(saver, &view_ids, &world->view_ids);
  lk_begin_table(saver, &views);
  for (uint32_t i = 0; i < world->view_ids.slots.count; i++)
    if (lk_ids_live(&world->view_ids, i)) lk_put_row(saver, &world->lenses.at[i].def);
}

void lk_save_actors(lk_saver *saver, const lurk_world *world) {
  uint32_t count = lk_body_count(&world->bodies);
  lk_save_indices(saver, &leavers, &world->leavers);
  lk_save_ids(saver, &actor_ids, &world->bodies.ids);
  lk_begin_table(saver, &actors);
  for (uint32_t first = 0; first < count; first += ACTOR_BATCH) {
    lurk_actor_def defs[ACTOR_BATCH];
    uint32_t held = LK_MIN(count - first, ACTOR_BATCH);
    for (uint32_t i = 0; i < held; i++) defs[i] = lk_actor_def_of(world, first + i);
    lk_put_rows(saver, defs, sizeof *defs, held);
  }
  lk_begin_table(saver, &bodies);
  for (uint32_t i = 0; i < count; i++) {
    const lurk_machine *brain = world->brains.at[i], *later = lk_later_brain(world, i);
    if (later) lk_prefetch(&later->moment.kind);
    lk_prefetch(world->bodies.details.at[i].name);
    lk_put_row(saver, &(body_row){world->bodies.details.at[i], world->lives.at[i],
                                  brain ? lk_breed_of(world, brain->moment.kind)->number : LK_NO});
  }
  lk_begin_table(saver, &names);
  for (uint32_t i = 0; i < count; i++) lk_put_text(saver, world->bodies.details.at[i].name);
  lk_begin_table(saver, &points);
  for (uint32_t i = 0; i < count; i++)
    for (uint32_t k = 0; k < world->perception.actors.at[i].point_count; k++)
      lk_put_row(saver, &world->perception.traits.at[i].sight_points[k]);
  save_views(saver, world);
}

typedef struct cursors {
  lk_cursor actors, bodies, names, points;
  // Rows that have been read ahead, over their defaults.
  lurk_actor_def defs[ACTOR_BATCH];
  body_row rows[ACTOR_BATCH];
} cursors;

static lurk_status take_actor_batch(lk_loader *loader, cursors *in) {
  const body_row blank = {.kind = LK_NO, .body = {.died_at = INFINITY, .revived_at = INFINITY}};
  uint32_t count = LK_MIN(in->actors.left, ACTOR_BATCH);
  for (uint32_t i = 0; i < count; i++) {
    in->defs[i] = loader->default_actor;
    in->rows[i] = blank;
  }
  LK_EXPECT(loader, lk_take_rows(&in->actors, in->defs, sizeof *in->defs, count), actors.name);
  LK_EXPECT(loader, lk_take_rows(&in->bodies, in->rows, sizeof *in->rows, count), bodies.name);
  return LURK_OK;
}

static bool is_sound_actor(lk_loader *loader, lurk_actor_def def) {
  if (!lk_is_place(def.position) || !lk_in_bounds(def.facing)) return false;
  if (!lk_is_within(lk_widen(def.velocity), FLT_MAX)) return false;
  def.user = 0;
  def.facing = loader->default_actor.facing;
  def.position = def.velocity = lurk_xy(0, 0);
  return lk_is_next_def_sound(LURK_DEF_ACTOR, &def, &loader->sound_actor, sizeof def);
}

static bool is_sound_life(const lurk_vitals *vitals) {
  return vitals->health >= 0 && vitals->health <= vitals->full_health &&
         vitals->full_health <= LURK_MAX_COORDINATE && lk_in_bounds(vitals->from);
}

// It keeps its share of a new full health.
static void retune_health(const lk_loader *loader, uint32_t actor, lurk_vitals *vitals) {
  lurk_health_def def = {.health = vitals->full_health};
  lk_retune(loader, actor, LURK_DEF_HEALTH, &def);
  if (def.health == vitals->full_health || vitals->full_health == 0) return;
  vitals->health = def.health * (vitals->health / vitals->full_health);
  vitals->full_health = def.health;
}

static lurk_status load_senses(lk_loader *loader, cursors *in, uint32_t actor,
                               const lurk_actor_def *def) {
  lurk_vec3 own[LURK_MAX_SIGHT_POINTS], *copy = NULL;
  for (uint32_t i = 0; i < def->sight_point_count; i++) {
    own[i] = lurk_xy(0, 0);
    LK_EXPECT(loader, lk_take_row(&in->points, &own[i]) && lk_in_bounds(own[i]), points.name);
  }
  if (def->sight_point_count > 0)
    LK_ROOM(loader, copy = lk_duplicate(loader->context, own, def->sight_point_count, sizeof *own));
  lk_enter_actor(&loader->next.perception, actor);
  lk_describe_actor(&loader->next.perception, actor, def, copy);
  return LURK_OK;
}

static char *present_name(const lurk_world *world, uint32_t actor) {
  return actor < lk_body_count(&world->bodies) ? world->bodies.details.at[actor].name : NULL;
}

static bool find_name(lk_loader *loader, uint32_t actor, const char *name, char **own) {
  lk_prefetch(present_name(loader->world, actor + LK_LOOK_AHEAD));
  *own = present_name(loader->world, actor);
  return (*own && strcmp(*own, name) == 0) || lk_copy_name(loader->context, name, own);
}

void lk_disown_names(lk_loader *loader) {
  lk_body *details = loader->next.bodies.details.at;
  for (uint32_t i = 0; i < lk_body_count(&loader->next.bodies); i++)
    if (details[i].name == present_name(loader->world, i)) details[i].name = NULL;
}

static lurk_status load_actor(lk_loader *loader, cursors *in, uint32_t actor) {
  lurk_world *next = &loader->next;
  bool is_live = lk_ids_live(&next->bodies.ids, actor);
  if (actor % ACTOR_BATCH == 0) LK_TRY(take_actor_batch(loader, in));
  lurk_actor_def def = in->defs[actor % ACTOR_BATCH];
  body_row row = in->rows[actor % ACTOR_BATCH];
  const char *name = lk_take_text(&in->names, LURK_MAX_NAME);
  LK_EXPECT(loader, name, actors.name);
  LK_EXPECT(loader, is_sound_actor(loader, def) && (is_live || !def.perceivable), actors.name);
  LK_EXPECT(loader, is_sound_life(&row.life.vitals), bodies.name);
  LK_EXPECT(loader, lk_in_bounds(row.body.level_facing), bodies.name);
  LK_EXPECT(loader, row.kind == LK_NO || (is_live && row.kind < loader->kinds.count), bodies.name);
  lk_push(loader->kinds_of, row.kind);
  lk_retune(loader, actor, LURK_DEF_ACTOR, &def);
  retune_health(loader, actor, &row.life.vitals);

  lk_body *body = &next->bodies.details.at[actor];
  *body = row.body;
  body->user = def.user;
  body->radius = def.radius;
  body->height = def.height;
  body->speed = def.speed;
  LK_ROOM(loader, find_name(loader, actor, name, &body->name));
  next->bodies.positions.at[actor] = def.position;
  next->bodies.facings.at[actor] = def.facing;
  next->bodies.velocities.at[actor] = def.velocity;
  LK_EXPECT(loader, lk_length(lk_body_facing(&next->bodies, actor, true)) > 0, bodies.name);
  row.life.vitals.dead = lk_is_dead(&next->bodies, actor);
  next->lives.at[actor] = row.life;
  next->alarms.at[actor] = INFINITY;
  return load_senses(loader, in, actor, &def);
}

static lurk_status load_views(lk_loader *loader) {
  lurk_world *next = &loader->next;
  lk_space space = next->bodies.space;
  lk_cursor rows;
  LK_TRY(lk_load_ids(loader, &view_ids, &next->view_ids, NULL));
  LK_ROOM(loader, lk_reserve(loader->context, next->lenses, next->view_ids.slots.count));
  lk_open_table(&loader->contents, &views, &rows);
  for (uint32_t i = 0; i < next->view_ids.slots.count; i++) {
    if (!lk_ids_live(&next->view_ids, i)) continue;
    lurk_view_def def;
    LK_EXPECT(loader, lk_take_def(loader, &rows, LURK_DEF_VIEW, &def), views.name);
    LK_EXPECT(loader, def.owner == LURK_NONE || lk_ids_has(&next->bodies.ids, def.owner),
              views.name);
    LK_EXPECT(loader, lk_is_sound_def(LURK_DEF_VIEW, &def), views.name);
    LK_EXPECT(loader, lk_check_view(&(lk_context){0}, space, &def) == LURK_OK, views.name);
    next->lenses.at[i] = lk_lens_of(space, &def);
  }
  return LURK_OK;
}

static lurk_status load_ids(lk_loader *loader, lk_ids *ids) {
  lk_indices *gone = &loader->next.leavers;
  lk_cursor rows;
  lk_open_table(&loader->contents, &leavers, &rows);
  LK_ROOM(loader, lk_reserve(loader->context, *gone, rows.left));
  while (rows.left > 0)
    LK_EXPECT(loader, lk_take_row(&rows, &gone->at[gone->count++]), leavers.name);
  LK_EXPECT(loader, loader->next.closed_count <= gone->count, leavers.name);
  LK_TRY(lk_load_ids(loader, &actor_ids, ids, gone));
  lk_open_table(&loader->contents, &actors, &rows);
  LK_EXPECT(loader, rows.left == ids->slots.count, actors.name);
  LK_ROOM(loader, lk_reserve_actor_slots(loader->context, &loader->next, ids->slots.count) &&
                      lk_reserve(loader->context, loader->kinds_of, ids->slots.count));
  return LURK_OK;
}

lurk_status lk_load_actors(lk_loader *loader) {
  // The slots count only once there is room for all that goes with them.
  lk_ids ids = {.kind = LK_ACTOR};
  lurk_status status = load_ids(loader, &ids);
  if (status != LURK_OK) {
    lk_ids_release(loader->context, &ids);
    return status;
  }
  loader->next.bodies.ids = ids;
  cursors in;
  lk_open_table(&loader->contents, &actors, &in.actors);
  lk_open_table(&loader->contents, &bodies, &in.bodies);
  lk_open_table(&loader->contents, &names, &in.names);
  lk_open_table(&loader->contents, &points, &in.points);
  for (uint32_t i = 0; i < ids.slots.count; i++) LK_TRY(load_actor(loader, &in, i));
  return load_views(loader);
}
