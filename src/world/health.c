// Health, the stage of a step that applies damage, and death.
#include "perception/awareness.h"
#include "world/world.h"

#include <string.h>

lurk_status lurk_set_health(lurk_world *world, lurk_id actor, const lurk_health_def *def) {
  LK_NEED_WORLD(world);
  lurk_health_def whole = {0};
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  if (def) LK_TRY(lk_read(world, LURK_DEF_HEALTH, def, &whole));
  lurk_vitals *vitals = &world->lives.at[index].vitals;
  vitals->full_health = whole.health;
  vitals->health = vitals->dead ? 0 : whole.health;
  lk_wake_actor(world, index);
  return LURK_OK;
}

lurk_status lurk_heal(lurk_world *world, lurk_id actor, float amount) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_check_number(&world->context, "amount", amount, 0, FLT_MAX));
  lurk_vitals *vitals = &world->lives.at[index].vitals;
  if (vitals->dead) return LURK_OK;
  vitals->health = LK_MIN(vitals->health + amount, vitals->full_health);
  lk_wake_actor(world, index);
  return LURK_OK;
}

lurk_status lurk_get_vitals_sized(lurk_world *world, lurk_id actor, lurk_vitals *vitals,
                                  size_t size) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, vitals));
  lurk_vitals whole = world->lives.at[index].vitals;
  if (whole.blow_count > 0)
    whole.age = (float)(world->perception.time - world->lives.at[index].struck_at);
  lk_copy_result(vitals, size, &whole, sizeof whole);
  return LURK_OK;
}

lurk_status lurk_deal_damage(lurk_world *world, const lurk_damage_def *def) {
  LK_NEED_WORLD(world);
  lurk_damage_def damage;
  uint32_t victim, attacker;
  LK_TRY(lk_read(world, LURK_DEF_DAMAGE, def, &damage));
  LK_TRY(lk_find_actor(world, damage.victim, "damage.victim", &victim));
  LK_TRY(lk_find_optional_actor(world, damage.attacker, "damage.attacker", &attacker));
  if (damage.from.x == LURK_UNSET)
    damage.from = lk_body_position_in_bounds(&world->bodies, damage.attacker ? attacker : victim);
  if (!lk_reserve_more(&world->context, world->blows, 1)) return lk_out_of_memory(&world->context);
  LK_TRY(lk_queue_stimulus(&world->perception,
                           (lk_stimulus){.pair = lk_pair_of(victim, LK_MIN(attacker, LK_UNKNOWN)),
                                         .motion.position = damage.from,
                                         .memory = damage.memory,
                                         .sense = LURK_SENSE_DAMAGE}));
  lk_blow blow = {damage.victim, damage.attacker, lk_body_user(&world->bodies, attacker),
                  lk_in_space(world->bodies.space, damage.from), damage.amount};
  lk_push(world->blows, blow);
  return LURK_OK;
}

void lk_kill(lurk_world *world, uint32_t actor, lurk_id attacker, uint64_t attacker_user) {
  lurk_vitals *vitals = &world->lives.at[actor].vitals;
  if (vitals->dead) return;
  vitals->dead = true;
  vitals->health = 0;
  lk_body *body = &world->bodies.details.at[actor];
  body->died_at = world->perception.time;
  body->revived_at = INFINITY;
  lk_look_again(&world->perception, actor);
  lk_stand_down(world, actor);
  world->evidence.has_dead = false;
  lk_note_body(&world->navigation, actor);
  lk_halt(&world->navigation, actor);
  lk_leave_search(&world->searches, actor);
  lk_leave_any_link(&world->navigation, actor);
  lk_tell(world,
          (lurk_event){.type = LURK_EVENT_DIED, .target = attacker, .target_user = attacker_user},
          actor);
  lk_wake_actor(world, actor);
  lk_wake_observers_of(world, actor);
}

void lk_revive(lurk_world *world, uint32_t actor) {
  lurk_vitals *vitals = &world->lives.at[actor].vitals;
  if (vitals->dead) {
    world->bodies.details.at[actor].revived_at = world->perception.time;
    lk_note_body(&world->navigation, actor);
    // Those who have seen it all along must begin to weigh it.
    world->perception.attitudes_changed |= world->perception.aware_count > 0;
    lk_wake_observers_of(world, actor);
  }
  *vitals = (lurk_vitals){.health = vitals->full_health, .full_health = vitals->full_health};
  for (uint32_t i = 0; i < world->blows.count; i++)
    if (lk_id_index(world->blows.at[i].victim) == actor) world->blows.at[i].amount = 0;
}

static void strike(lurk_world *world, const lk_blow *blow) {
  uint32_t victim = lk_id_index(blow->victim);
  lk_life *life = &world->lives.at[victim];
  lurk_vitals *vitals = &life->vitals;
  if (blow->amount > vitals->damage) {
    vitals->attacker = blow->attacker;
    vitals->from = blow->from;
    vitals->damage = blow->amount;
  }
  life->struck_at = world->perception.time;
  vitals->blow_count++;
  lk_tell(world,
          (lurk_event){.type = LURK_EVENT_DAMAGED,
                       .target = blow->attacker,
                       .target_user = blow->attacker_user,
                       .amount = blow->amount},
          victim)
      ->at = blow->from;
  lk_wake_actor(world, victim);
  if (vitals->full_health == 0) return;
  vitals->health -= blow->amount;
  // Ten blows of 0.1 take all of 1, whatever their rounding.
  if (vitals->health > 1e-6F * vitals->full_health) return;
  lk_retract_detections(&world->perception, victim);
  lk_kill(world, victim, blow->attacker, blow->attacker_user);
  lk_bury_brain(world, victim, "lethal damage");
}

static bool harms(const lurk_world *world, const lk_blow *blow) {
  return blow->amount > 0 && lk_ids_has(&world->bodies.ids, blow->victim) &&
         !lk_is_dead(&world->bodies, lk_id_index(blow->victim));
}

void lk_apply_damage(lurk_world *world, uint32_t count) {
  if (count == 0) return;
  lk_blow *blows = world->blows.at;
  for (uint32_t i = 0; i < count; i++)
    if (harms(world, &blows[i])) world->lives.at[lk_id_index(blows[i].victim)].vitals.damage = 0;
  for (uint32_t i = 0; i < count; i++)
    if (harms(world, &blows[i])) strike(world, &blows[i]);
  world->blows.count -= count;
  memmove(blows, blows + count, world->blows.count * sizeof *blows);
}
