// Actors' machines, and the stage of a step that runs those that are awake.
#include "perception/awareness.h"
#include "world/prefetch.h"
#include "world/world.h"

#include <string.h>

static void tell_of(lurk_world *world, uint32_t actor, const lurk_transition *transition) {
  if (transition->from) lk_tell_transition(world, actor, transition);
  if (strcmp(transition->to, LK_DEAD) == 0) lk_kill(world, actor, LURK_NONE, 0);
}

static void set_alarm(lurk_world *world, uint32_t actor, double time) {
  world->alarms.at[actor] = time;
}

void lk_stand_down(lurk_world *world, uint32_t actor) {
  lk_end_turn(world, actor);
  lk_end_response(world, actor);
}

void lk_start_brains(lurk_world *world) {
  world->kind_ids.kind = LK_KIND;
  world->host = (lk_host){.world = world,
                          .clock = &world->perception.time,
                          .make_room = lk_reserve_transition,
                          .tell = tell_of,
                          .set_alarm = set_alarm,
                          .suspend = lk_stand_down};
}

// Its exit hooks may do anything, even remove the actor or give it another brain.
void lk_drop_brain(lurk_world *world, uint32_t actor) {
  lurk_machine *brain = world->brains.at[actor];
  if (!brain) return;
  world->brains.at[actor] = NULL;
  world->alarms.at[actor] = INFINITY;
  world->brain_count--;
  lk_stand_down(world, actor);
  lk_close_machine(brain, LK_ENDS);
}

// Every brain gets a stream of its own, however alike the seeds and ids are.
static uint64_t seed_for(const lurk_world *world, lurk_id actor) {
  lk_random by_world = {world->def.seed}, by_actor = {lk_random_bits(&by_world) ^ actor};
  return lk_random_bits(&by_actor);
}

void lk_seat_brain(lurk_machine *brain, const lk_bodies *bodies, uint32_t actor, lurk_id kind) {
  brain->slot = actor;
  brain->moment.actor = lk_ids_at(&bodies->ids, actor);
  brain->moment.kind = kind;
  brain->moment.user = lk_body_user(bodies, actor);
}

lurk_status lk_make_brain(lurk_world *world, uint32_t actor, lurk_id kind, lurk_machine **brain) {
  lk_breed *breed;
  LK_TRY(lk_find_breed(world, kind, "kind", &breed));
  // With this room, what a brain does in an ordinary step allocates nothing.
  if (!lk_reserve_decisions(world, world->brain_count + 1) || !lk_reserve_crowd(world) ||
      !lk_reserve_mover(&world->navigation, actor) ||
      !lk_reserve(&world->context, world->turns, world->bodies.positions.capacity) ||
      !lk_reserve(&world->context, world->responses, world->bodies.positions.capacity))
    return lk_out_of_memory(&world->context);
  return lk_make_machine(breed->chart, 0, brain);
}

void lk_give_brain(lurk_world *world, lurk_id actor, lurk_id kind, lurk_machine *brain) {
  uint32_t index = lk_id_index(actor);
  if (brain) {
    lk_ready_mover(&world->navigation, index);
    brain->random = (lk_random){seed_for(world, actor)};
    lk_seat_brain(brain, &world->bodies, index, kind);
  }
  // The second drop is for a brain that the first one's exit gave it, which has no hooks to run.
  lk_drop_brain(world, index);
  if (!lk_ids_has(&world->bodies.ids, actor)) {
    if (brain) lk_close_machine(brain, LK_ENDS);
    return;
  }
  lk_drop_brain(world, index);
  lk_halt(&world->navigation, index);
  if (!brain) return;
  world->brains.at[index] = brain;
  world->brain_count++;
  lk_reschedule(brain);
  if (lk_is_dead(&world->bodies, index)) lk_bury_brain(world, index, "is dead");
}

lurk_status lurk_set_brain(lurk_world *world, lurk_id actor, lurk_id kind) {
  LK_NEED_WORLD(world);
  uint32_t index;
  lurk_machine *brain = NULL;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  if (kind != LURK_NONE) LK_TRY(lk_make_brain(world, index, kind, &brain));
  lk_give_brain(world, actor, kind, brain);
  return LURK_OK;
}

void lk_bury_brain(lurk_world *world, uint32_t actor, const char *reason) {
  lurk_machine *brain = world->brains.at[actor];
  uint32_t dead = brain ? lk_index_of_state(brain->chart, lk_word_of(LK_DEAD)) : LK_NO_STATE;
  if (dead != LK_NO_STATE) lk_want_state(brain, dead, reason);
}

lurk_machine *lurk_get_brain(lurk_world *world, lurk_id actor) {
  return world && lk_ids_has(&world->bodies.ids, actor) ? world->brains.at[lk_id_index(actor)]
                                                        : NULL;
}

lurk_id lurk_get_kind(const lurk_world *world, lurk_id actor) {
  if (!world || !lk_ids_has(&world->bodies.ids, actor)) return LURK_NONE;
  const lurk_machine *brain = world->brains.at[lk_id_index(actor)];
  return brain ? brain->moment.kind : LURK_NONE;
}

lurk_status lurk_get_state(lurk_world *world, lurk_id actor, const char **state) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, state));
  *state = world->brains.at[index] ? lk_state_name(world->brains.at[index]) : "";
  return LURK_OK;
}

lurk_status lurk_suspend_brain(lurk_world *world, lurk_id actor, bool suspended) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  lurk_machine *brain = world->brains.at[index];
  if (!brain)
    return lk_refuse(&world->context, "%s has no brain", lk_body_name(&world->bodies, index).text);
  if (suspended && !brain->is_suspended) lk_halt(&world->navigation, index);
  return lurk_suspend_machine(brain, suspended);
}

void lk_wake_actor(lurk_world *world, uint32_t actor) {
  lurk_machine *brain = world->brains.at[actor];
  if (brain && !brain->is_running) lk_stir(brain);
}

void lk_wake_observers_of(lurk_world *world, uint32_t actor) {
  for (uint32_t i = 0; world->brain_count > 0 && i < lk_body_count(&world->bodies); i++) {
    if (!world->brains.at[i] || !lk_find_percept(&world->perception, i, actor)) continue;
    world->brains.at[i]->awaits_look = true;
    lk_wake_actor(world, i);
  }
}

// Between two looks, it may be wrong about who is alive.
static bool holds_old_news(const lurk_world *world, uint32_t actor) {
  const lk_perception *p = &world->perception;
  const lk_percept *percepts = lk_percepts_of(p, actor);
  for (uint32_t i = 0; i < p->actors.at[actor].percepts.count; i++) {
    uint32_t target = percepts[i].target;
    bool seems_dead = lk_was_dead(p->bodies, target, lk_belief_of(p, percepts[i]).sensed_at);
    if (percepts[i].current && seems_dead != lk_is_dead(p->bodies, target)) return true;
  }
  return false;
}

static bool is_friend_passing(lk_event event) {
  return event.attitude == LURK_FRIENDLY && event.sense == LURK_SENSE_SIGHT &&
         event.type != LURK_EVENT_ATTITUDE;
}

// Friends pass all the time, and if no kind minds that, no brain need be fetched to ask it.
static bool does_any_kind_mind_friends(const lurk_world *world) {
  for (uint32_t i = 0; i < world->kind_ids.slots.count; i++) {
    const lk_breed *breed = world->breeds.at[i];
    if (breed && breed->chart->machine_count > 0 && breed->chart->minds_friends) return true;
  }
  return false;
}

// Brains that are to be woken, and are fetched together first.
typedef struct sleepers {
  uint32_t actors[32], count;
} sleepers;

static void wake_sleepers(lurk_world *world, sleepers *all) {
  for (uint32_t i = 0; i < all->count; i++)
    lk_prefetch_span(world->brains.at[all->actors[i]], 0, offsetof(lurk_machine, entered_at));
  for (uint32_t i = 0; i < all->count; i++) lk_wake_actor(world, all->actors[i]);
  all->count = 0;
}

static void add_sleeper(lurk_world *world, sleepers *all, uint32_t actor) {
  all->actors[all->count++] = actor;
  if (all->count == LK_COUNT(all->actors)) wake_sleepers(world, all);
}

static void wake_observers(lurk_world *world) {
  const lk_perception *p = &world->perception;
  sleepers all = {0};
  bool some_mind = p->events.count > 0 && does_any_kind_mind_friends(world);
  for (uint32_t i = 0; i < p->events.count; i++) {
    bool is_friend = is_friend_passing(p->events.at[i]);
    if (is_friend && !some_mind) continue;
    uint32_t observer = lk_pair_observer(p->events.at[i].pair);
    const lurk_machine *brain = world->brains.at[observer];
    if (brain && (!is_friend || lk_minds_friends(brain->chart, brain->state)))
      add_sleeper(world, &all, observer);
  }
  // One noise after another keeps a percept current, and moves it with no event.
  for (uint32_t i = 0; i < p->fleeting.count; i++) {
    uint32_t observer = lk_pair_observer(p->fleeting.at[i]);
    if (world->brains.at[observer]) add_sleeper(world, &all, observer);
  }
  wake_sleepers(world, &all);
}

static void think(lurk_world *world, uint32_t actor, double seconds) {
  lurk_id id = world->brains.at[actor]->moment.actor;
  uint32_t shortages = world->context.shortages;
  world->brains_run++;
  lurk_status status = lk_run_machine(world->brains.at[actor], seconds);
  if (!lk_ids_has(&world->bodies.ids, id)) return;
  if (status == LURK_ERROR_LIMIT && lk_reserve_event(world))
    lk_tell(world, (lurk_event){.type = LURK_EVENT_LOOPED}, actor);
  lurk_machine *brain = world->brains.at[actor];
  if (!brain) return;
  brain->awaits_look = brain->awaits_look && holds_old_news(world, actor);
  if (brain->awaits_look || world->context.shortages != shortages) lk_stir(brain);
}

static bool is_due(const lurk_world *world, uint32_t actor) {
  return world->alarms.at[actor] <= world->perception.time;
}

static void list_thinkers(lurk_world *world) {
  // A hook may have added actors since room was made, and those go unlisted.
  uint32_t room = LK_MIN(world->thinkers.capacity, world->bookmarks.capacity);
  uint32_t slots = LK_MIN(lk_body_count(&world->bodies), room), count = 0;
  for (uint32_t i = 0; i < slots; i++) {
    world->thinkers.at[count] = i;
    count += is_due(world, i);
  }
  world->thinkers.count = count;
}

void lk_run_brains(lurk_world *world, double seconds) {
  if (world->brain_count == 0) return;
  wake_observers(world);
  list_thinkers(world);
  // Actors that a brain adds in new slots wait for the next step, so a spawner cannot loop for
  // ever. One that is woken by an earlier brain runs in this step, though it is not listed.
  for (uint32_t i = 0, count = lk_body_count(&world->bodies), place = 0; i < count; i++) {
    if (!is_due(world, i)) continue;
    while (place < world->thinkers.count && world->thinkers.at[place] <= i)
      lk_prefetch_thinkers(world, place++);
    think(world, i, seconds);
  }
}
