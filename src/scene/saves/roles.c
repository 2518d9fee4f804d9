#include "roles.h"

#include "fingerprints.h"

#include <string.h>

typedef union any_def {
  lurk_actor_def actor;
  lurk_movement_def movement;
  lurk_health_def health;
  lurk_sight_def sight;
  lurk_hearing_def hearing;
  lurk_touch_def touch;
  lurk_view_def view;
  lurk_vigilance_def vigilance;
  lurk_awareness_def awareness;
} any_def;

uint64_t lks_fingerprint_field(const lurk_scene *scene, const lurk_field *field, const void *def,
                               const void *blank) {
  const char *value = (const char *)def + field->offset;
  if (field->type == LURK_FIELD_POINTER || field->type == LURK_FIELD_NAME ||
      memcmp(value, (const char *)blank + field->offset, field->size) == 0)
    return 0;
  uint64_t print = lks_mix_text(0, field->name), wide;
  if (field->size != sizeof wide) return lks_mix_words(print, value, field->size / 4);
  memcpy(&wide, value, sizeof wide);
  if (field->type != LURK_FIELD_ID) return lks_mix(print, wide);
  const lurk_scene_actor *actor = lks_find_first_holder(scene, wide);
  return lks_mix_text(print, actor ? actor->name : "");
}

// A field at its default adds nothing, so a release can add fields and keep these prints.
static uint64_t fingerprint_def(const lurk_scene *scene, lurk_def_type type, const void *def) {
  any_def blank;
  lurk_init_def(scene->world, type, &blank, ((const lurk_stamp *)def)->size);
  uint64_t print = 1;
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(type, i)) != NULL; i++)
    print += lks_fingerprint_field(scene, field, def, &blank);
  return print;
}

static uint64_t fingerprint_body(const lurk_scene *scene, lurk_actor_def def) {
  lurk_actor_def blank = lurk_default_actor(scene->world);
  def.position = blank.position;
  def.facing = blank.facing;
  return fingerprint_def(scene, LURK_DEF_ACTOR, &def);
}

uint64_t lks_fingerprint_vector(lurk_vec3 vector) { return lks_mix_words(0, &vector, 3); }

static void fingerprint_plan(const lurk_scene *scene, const lks_blueprint *plan, uint64_t *parts) {
  parts[LKS_BODY] = lks_mix_words(fingerprint_body(scene, plan->actor), plan->sight_points,
                                  3 * (size_t)plan->actor.sight_point_count);
  parts[LKS_MOVEMENT] = fingerprint_def(scene, LURK_DEF_MOVEMENT, &plan->movement);
  if (plan->is_mortal) parts[LKS_HEALTH] = fingerprint_def(scene, LURK_DEF_HEALTH, &plan->health);
  if (plan->hears) parts[LKS_HEARING] = fingerprint_def(scene, LURK_DEF_HEARING, &plan->hearing);
  if (plan->feels) parts[LKS_TOUCH] = fingerprint_def(scene, LURK_DEF_TOUCH, &plan->touch);
  if (plan->is_aware)
    parts[LKS_AWARENESS] = fingerprint_def(scene, LURK_DEF_AWARENESS, &plan->awareness);
  if (plan->is_vigilant)
    parts[LKS_VIGILANCE] = fingerprint_def(scene, LURK_DEF_VIGILANCE, &plan->vigilance);
  for (uint32_t i = 0; i < plan->sensor_count; i++)
    parts[LKS_SIGHT] =
        lks_mix(parts[LKS_SIGHT], fingerprint_def(scene, LURK_DEF_SIGHT, &plan->sensors[i]));
}

// The world retunes a setting that equals the kind's, even if the actor's own keys give it. So a
// part counts as changed when the kind's has.
static void fingerprint_role(const lurk_scene *scene, uint32_t index, uint64_t *parts) {
  lks_blueprint plan, kind;
  lks_recall_blueprint(scene, index, &plan);
  fingerprint_plan(scene, &plan, parts);
  if (plan.kind) {
    lks_role_print base = {{0}};
    lks_start_blueprint(scene->world, plan.kind, &kind);
    fingerprint_plan(scene, &kind, base.parts);
    for (int i = 0; i < LKS_PART_COUNT; i++)
      if (parts[i] != base.parts[i]) parts[i] = lks_mix(parts[i], base.parts[i]);
    parts[LKS_KIND] = lks_mix_text(0, lks_kinds(scene)[plan.kind_number].listed.name);
  }
  parts[LKS_ALERTNESS] = plan.alertness;
  parts[LKS_LIGHT] = lks_mix_words(0, &plan.light, 1);
  parts[LKS_PLACE] = lks_fingerprint_vector(plan.actor.position);
  parts[LKS_FACING] = lks_fingerprint_vector(plan.actor.facing);
  for (uint32_t i = 0; i < plan.view_count; i++)
    parts[LKS_VIEWS] =
        lks_mix(parts[LKS_VIEWS], fingerprint_def(scene, LURK_DEF_VIEW, &plan.views[i]));
  for (const lurk_patrol_point *p = plan.patrol; p < plan.patrol + plan.patrol_count; p++) {
    uint64_t print = lks_mix_words(parts[LKS_PATROL], &p->position, 3);
    parts[LKS_PATROL] = lks_mix_words(lks_mix_words(print, &p->look, 3), &p->wait, 1);
  }
}

bool lks_fingerprint_roles(lks_loader *loader) {
  lurk_scene *scene = loader->scene;
  if (scene->role_prints) return true;
  lks_role_print *prints = lks_keep(loader, scene->cast_size, sizeof *prints);
  for (uint32_t i = 0; prints && i < scene->cast_size; i++) {
    if (i > 0 && scene->roles[i].plan && scene->roles[i].plan == scene->roles[i - 1].plan)
      prints[i] = prints[i - 1];
    else
      fingerprint_role(scene, i, prints[i].parts);
  }
  scene->role_prints = prints;
  return prints != NULL;
}
