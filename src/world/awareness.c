// Awareness, alertness, and forecasts of sight.
#include "perception/awareness.h"
#include "world/world.h"

lurk_status lurk_set_awareness(lurk_world *world, lurk_id actor, const lurk_awareness_def *def) {
  LK_NEED_WORLD(world);
  lk_perception *p = &world->perception;
  lurk_awareness_def whole;
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  if (def) LK_TRY(lk_read(world, LURK_DEF_AWARENESS, def, &whole));
  if (def && !lk_reserve_awareness(p, index)) return lk_out_of_memory(&world->context);
  // It must begin to weigh those whom it sees already.
  if (def && whole.attitudes & ~p->actors.at[index].aware_of && lk_sees_anyone(p, index))
    lk_look_again(p, index);
  lk_set_awareness(p, index, def ? &whole : NULL);
  lk_wake_actor(world, index);
  return LURK_OK;
}

bool lurk_has_awareness(const lurk_world *world, lurk_id observer, uint32_t attitude) {
  return world && lk_ids_has(&world->bodies.ids, observer) && attitude <= LURK_FRIENDLY &&
         lk_is_aware_of(&world->perception, lk_id_index(observer), attitude);
}

lurk_status lurk_get_awareness_sized(lurk_world *world, lurk_id observer, lurk_id target,
                                     lurk_awareness *awareness, size_t size) {
  LK_NEED_WORLD(world);
  uint32_t actor, other;
  const lk_gauge *gauge = NULL;
  LK_TRY(lk_find_actor(world, observer, "observer", &actor));
  LK_TRY(lk_need(world, awareness));
  if (!lk_ids_is_stale(&world->bodies.ids, target)) {
    LK_TRY(lk_find_optional_actor(world, target, "target", &other));
    gauge = lk_find_gauge(&world->perception, actor, other);
  }
  lurk_awareness whole = {0};
  if (gauge && gauge->value > 0) {
    other = lk_pair_target(gauge->pair);
    whole = (lurk_awareness){lk_ids_at(&world->bodies.ids, other),
                             lk_body_user(&world->bodies, other),
                             (float)gauge->value,
                             gauge->rate,
                             gauge->level,
                             gauge->position};
  }
  lk_copy_result(awareness, size, &whole, sizeof whole);
  return LURK_OK;
}

lurk_status lurk_set_alertness(lurk_world *world, lurk_id actor, uint32_t alertness) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_check_number(&world->context, "alertness", (int)alertness, LURK_ALERTNESS_CALM,
                         LURK_ALERTNESS_ALERT));
  lk_set_alertness(&world->perception, index, alertness);
  return LURK_OK;
}

lurk_status lurk_get_alertness(lurk_world *world, lurk_id actor, uint32_t *alertness) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, alertness));
  *alertness = (lurk_alertness)world->perception.actors.at[index].alertness;
  return LURK_OK;
}

// Range and cone rule out nearly everyone, and ask no hook.
static bool could_see(const lk_perception *p, uint32_t observer, const lk_subject *subject) {
  for (uint32_t i = lk_first_sensor(p, observer); i != LK_NO; i = lk_next_sensor(p, i)) {
    lk_gaze gaze = lk_gaze_of(p, i);
    for (uint32_t k = 0; k < lk_subject_point_count(p, subject); k++)
      if (lk_judge(&gaze, lk_subject_point(p, subject, k), true) >= LK_NEEDS_LINE) return true;
  }
  return false;
}

static lurk_forecast forecast_of(const lk_perception *p, uint32_t observer, uint32_t target,
                                 const lurk_explanation *why) {
  const lk_gauge *gauge = lk_find_gauge(p, observer, target);
  bool is_detected = gauge && gauge->value > 0 && gauge->level == LURK_AWARENESS_DETECTED;
  float rate = lk_is_aware_of(p, observer, why->attitude) ? why->rate : LK_AT_ONCE;
  double seconds = rate > 0 ? (1.0 - why->awareness) / rate : INFINITY;
  return (lurk_forecast){
      .observer = lk_ids_at(&p->bodies->ids, observer),
      .observer_user = lk_body_user(p->bodies, observer),
      .attitude = why->attitude,
      .rate = rate,
      .seconds = is_detected || rate == LK_AT_ONCE ? 0 : (float)LK_MIN(seconds, FLT_MAX)};
}

lurk_status lurk_forecast_sight_sized(lurk_world *world, lurk_id target, lurk_vec3 position,
                                      lurk_vec3 velocity, lurk_forecast *forecasts,
                                      uint32_t capacity, uint32_t *count, size_t size) {
  LK_NEED_WORLD(world);
  lk_perception *p = &world->perception;
  lk_subject subject = {.position = lk_in_space(world->bodies.space, position),
                        .velocity = lk_in_space(world->bodies.space, velocity)};
  LK_TRY(lk_find_actor(world, target, "target", &subject.actor));
  LK_TRY(lk_check_vector(&world->context, "position", position));
  LK_TRY(lk_check_vector(&world->context, "velocity", velocity));
  LK_TRY(lk_check_list(world, forecasts, capacity, count));
  LK_TRY(lk_check_not_in_hook(world, "lurk_forecast_sight"));
  *count = 0;
  for (uint32_t i = 0, actors = lk_body_count(&world->bodies); i < actors; i++) {
    lurk_explanation why;
    if (!could_see(p, i, &subject)) continue;
    LK_TRY(lk_foresee(p, i, &subject, &why));
    if (why.verdict != LURK_VERDICT_SEEN || (*count)++ >= capacity) continue;
    lurk_forecast whole = forecast_of(p, i, subject.actor, &why);
    lk_copy_result((char *)forecasts + (*count - 1) * size, size, &whole, sizeof whole);
  }
  return LURK_OK;
}
