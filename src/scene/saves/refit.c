// Giving a restored actor the parts of it that the file has changed since the save.
#include "roles.h"
#include "script/play.h"

typedef struct fitting {
  const lurk_scene *scene;
  lurk_world *world;
  uint32_t index;
  lurk_id id;
  const lks_blueprint *plan;
  const lks_role_print *old;
} fitting;

static lurk_status refit_kind(const fitting *f) {
  return lurk_set_brain(f->world, f->id, f->plan->kind);
}

// Only one that still stands or faces as it started takes the new start.
static lurk_status refit_pose(const fitting *f) {
  lurk_vec3 position, facing;
  lurk_status status = lurk_get_pose(f->world, f->id, &position, &facing);
  if (status != LURK_OK || lks_fingerprint_vector(position) != f->old->parts[LKS_PLACE])
    return status;
  bool has_turned = lks_fingerprint_vector(facing) != f->old->parts[LKS_FACING];
  return lurk_set_pose(f->world, f->id, f->plan->actor.position,
                       has_turned ? facing : f->plan->actor.facing);
}

static lurk_status refit_body(const fitting *f) {
  lurk_actor_def now, def = f->plan->actor;
  lurk_status status = lurk_get_actor(f->world, f->id, &now);
  if (status != LURK_OK) return status;
  def.name = f->scene->actors[f->index].name;
  def.user = now.user;
  def.position = now.position;
  def.facing = now.facing;
  def.velocity = now.velocity;
  def.sight_points = f->plan->sight_points;
  return lurk_set_actor(f->world, f->id, &def);
}

static lurk_status refit_movement(const fitting *f) {
  return lurk_set_movement(f->world, f->id, &f->plan->movement);
}

// If the kind's health changed, the world has seen to it already.
static lurk_status refit_health(const fitting *f) {
  if (!f->plan->is_mortal) return lurk_set_health(f->world, f->id, NULL);
  lurk_vitals vitals;
  lurk_status status = lurk_get_vitals(f->world, f->id, &vitals);
  if (status != LURK_OK || vitals.full_health == f->plan->health.health) return status;
  return lurk_set_health(f->world, f->id, &f->plan->health);
}

static lurk_status refit_sight(const fitting *f) {
  lurk_id ids[LKS_MAX_SENSORS];
  uint32_t count = 0, wanted = f->plan->sensor_count;
  lurk_status status = lurk_get_sensors(f->world, f->id, ids, LKS_MAX_SENSORS, &count);
  for (uint32_t i = 0; status == LURK_OK && i < wanted; i++) {
    lurk_sight_def def = lks_sensor_of(f->scene, f->plan, i);
    status = i < count ? lurk_set_sensor(f->world, ids[i], &def)
                       : lurk_add_sensor(f->world, f->id, &def, NULL);
  }
  for (uint32_t i = wanted; status == LURK_OK && i < count && i < LKS_MAX_SENSORS; i++)
    status = lurk_remove_sensor(f->world, ids[i]);
  return status;
}

static lurk_status refit_hearing(const fitting *f) {
  return lurk_set_hearing(f->world, f->id, f->plan->hears ? &f->plan->hearing : NULL);
}

static lurk_status refit_touch(const fitting *f) {
  return lurk_set_touch(f->world, f->id, f->plan->feels ? &f->plan->touch : NULL);
}

static lurk_status refit_views(const fitting *f) {
  lurk_id ids[LKS_MAX_VIEWS];
  uint32_t count = 0;
  lurk_status status = lurk_get_views(f->world, f->id, ids, LKS_MAX_VIEWS, &count);
  for (uint32_t i = 0; status == LURK_OK && i < count && i < LKS_MAX_VIEWS; i++)
    status = lurk_remove_view(f->world, ids[i]);
  return status == LURK_OK ? lks_give_views(f->world, f->id, f->plan) : status;
}

static lurk_status refit_patrol(const fitting *f) {
  return lks_give_patrol(f->world, f->id, f->scene->actors[f->index].patrol, f->plan);
}

static lurk_status refit_awareness(const fitting *f) {
  return lurk_set_awareness(f->world, f->id, f->plan->is_aware ? &f->plan->awareness : NULL);
}

static lurk_status refit_vigilance(const fitting *f) {
  return lurk_set_vigilance(f->world, f->id, f->plan->is_vigilant ? &f->plan->vigilance : NULL);
}

static lurk_status refit_alertness(const fitting *f) {
  return lurk_set_alertness(f->world, f->id, (lurk_alertness)f->plan->alertness);
}

static lurk_status refit_light(const fitting *f) {
  return lurk_set_light(f->world, f->id, f->plan->light);
}

lurk_status lks_refit_actor(const lurk_scene *scene, uint32_t index, const lks_role_print *old) {
  static lurk_status (*const refits[LKS_PART_COUNT])(const fitting *) = {
      [LKS_KIND] = refit_kind,           [LKS_PLACE] = refit_pose,
      [LKS_FACING] = refit_pose,         [LKS_BODY] = refit_body,
      [LKS_MOVEMENT] = refit_movement,   [LKS_HEALTH] = refit_health,
      [LKS_SIGHT] = refit_sight,         [LKS_HEARING] = refit_hearing,
      [LKS_TOUCH] = refit_touch,         [LKS_VIEWS] = refit_views,
      [LKS_PATROL] = refit_patrol,       [LKS_AWARENESS] = refit_awareness,
      [LKS_ALERTNESS] = refit_alertness, [LKS_LIGHT] = refit_light,
      [LKS_VIGILANCE] = refit_vigilance};
  lks_blueprint plan;
  lks_recall_blueprint(scene, index, &plan);
  const fitting f = {scene, scene->world, index, scene->actors[index].id, &plan, old};
  lurk_status status = LURK_OK;
  for (int i = 0; status == LURK_OK && i < LKS_PART_COUNT; i++)
    if (old->parts[i] != scene->role_prints[index].parts[i]) status = refits[i](&f);
  return status;
}

bool lks_is_undone(const lks_action *action, const lks_role_print *old, const lks_role_print *now) {
  static const struct {
    lks_play_fn *play;
    lks_part part;
  } settings[] = {{lks_play_patch_actor, LKS_BODY},    {lks_play_patch_movement, LKS_MOVEMENT},
                  {lks_play_patch_sensors, LKS_SIGHT}, {lks_play_patch_views, LKS_VIEWS},
                  {lks_play_suspend, LKS_KIND},        {lks_play_fact, LKS_KIND},
                  {lks_play_alertness, LKS_ALERTNESS}, {lks_play_light, LKS_LIGHT}};
  for (size_t i = 0; i < LKS_COUNT(settings); i++)
    if (settings[i].play == action->play)
      return old->parts[settings[i].part] != now->parts[settings[i].part];
  return false;
}
