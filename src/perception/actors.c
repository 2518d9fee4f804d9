// Actors entering, changing and leaving, and reading their percepts.
#include "perception/awareness.h"
#include "perception/perception.h"
#include "perception/work.h"

bool lk_reserve_actors(lk_perception *p, uint32_t count) {
  lk_context *context = p->context;
  return lk_reserve(context, p->actors, count) && lk_reserve(context, p->traits, count) &&
         lk_reserve(context, p->beheld, count) && lk_reserve(context, p->work->beholding, count) &&
         lk_reserve(context, p->due, count) &&
         lk_reserve(context, p->due_by_block, count / LK_DUE_BLOCK + 1) &&
         lk_reserve(context, p->work->is_target, lk_words_for(count));
}

void lk_enter_actor(lk_perception *p, uint32_t actor) {
  p->actors.at[actor] = (lk_actor){.first_sensor = LK_NO, .max_percepts = UINT32_MAX};
  p->traits.at[actor] = (lk_traits){.first_mounted = LK_NO};
  p->due.at[actor] = INFINITY;
  p->targets_changed = true;
}

void lk_describe_actor(lk_perception *p, uint32_t actor, const lurk_actor_def *def,
                       lurk_vec3 *sight_points) {
  lk_actor *now = &p->actors.at[actor], old = *now;
  lk_release(p->context, p->traits.at[actor].sight_points);
  p->traits.at[actor].sight_points = sight_points;
  now->team = def->team;
  now->layers = def->layers;
  now->max_percepts = def->max_percepts;
  now->point_count = (uint8_t)def->sight_point_count;
  now->perceivable = def->perceivable;
  now->hidden = def->hidden;
  now->debug = def->debug != 0;

  p->capped_count += (uint32_t)(now->max_percepts != UINT32_MAX) - (old.max_percepts != UINT32_MAX);
  p->debugged_count += (uint32_t)now->debug - old.debug;
  if (now->max_percepts == UINT32_MAX) now->dropped = 0;
  p->targets_changed |= now->team != old.team || now->layers != old.layers ||
                        now->perceivable != old.perceivable || now->hidden != old.hidden ||
                        now->point_count != old.point_count;
  // A new actor has no percepts, and is in none. A raised cap lets in what looks already found.
  bool may_be_known = old.first_sensor != LK_NO || lk_bit(&p->work->is_target, actor);
  p->attitudes_changed |=
      may_be_known && (now->team != old.team || now->max_percepts != old.max_percepts);
}

void lk_leave_actor(lk_perception *p, uint32_t actor) {
  for (uint32_t i; (i = p->traits.at[actor].first_mounted) != LK_NO;) lk_remove_sensor(p, i);
  for (uint32_t i = lk_first_sensor(p, actor); i != LK_NO; i = lk_next_sensor(p, i))
    lk_remove_sensor(p, i);

  lk_actor *leaver = &p->actors.at[actor];
  const lk_percept *percepts = lk_percepts_of(p, actor);
  for (uint32_t i = 0; i < leaver->percepts.count; i++) {
    lk_drop_origin(p, percepts[i]);
    if (!percepts[i].live) lk_push(p->free_beliefs, percepts[i].belief);
  }
  lk_list_clear(&p->lists, &leaver->percepts);
  p->due.at[actor] = INFINITY;

  const lurk_actor_def nobody = {.team = leaver->team, .max_percepts = UINT32_MAX};
  lk_describe_actor(p, actor, &nobody, NULL);
  lk_set_hearing(p, actor, NULL);
  lk_set_touch(p, actor, NULL);
  lk_set_awareness(p, actor, NULL);
  lk_give_light(p, actor, LURK_WORLD_LIGHT);
  lk_remove_lamps_of(p, actor);
  leaver->alertness = LURK_ALERTNESS_CALM;
  p->actors_left = true;
}

void lk_forget_all(lk_perception *p, uint32_t actor) {
  lk_percept *percepts = lk_percepts_of(p, actor);
  for (uint32_t i = 0; i < p->actors.at[actor].percepts.count; i++) percepts[i].forget_at = 0;
  lk_expect_due(p, actor, 0);
  lk_empty_gauges(p, actor);
}

const lk_percept *lk_find_percept(const lk_perception *p, uint32_t observer, uint32_t target) {
  const lk_percept *percepts = lk_percepts_of(p, observer);
  uint32_t count = p->actors.at[observer].percepts.count;
  // The unknown comes last.
  uint32_t place = target == LK_UNKNOWN ? count - 1 : lk_percept_place(percepts, count, target);
  return place < count && percepts[place].target == target ? &percepts[place] : NULL;
}

lurk_percept lk_public_percept(const lk_perception *p, lk_percept percept) {
  lk_belief belief = lk_belief_of(p, percept);
  static const lk_origin none;
  const lk_origin *origin = belief.origin ? lk_origin_of(p, belief) : &none;
  return (lurk_percept){.target = lk_ids_at(&p->bodies->ids, percept.target),
                        .target_user = lk_body_user(p->bodies, percept.target),
                        .sense = percept.sense,
                        .attitude = percept.attitude,
                        .current = percept.current,
                        .age = (float)(p->time - belief.sensed_at),
                        .position = belief.motion.position,
                        .velocity = belief.motion.velocity,
                        .dead = lk_was_dead(p->bodies, percept.target, belief.sensed_at),
                        .error = origin->error,
                        .direction = origin->direction,
                        .teller = origin->teller,
                        .witness = origin->witness};
}
