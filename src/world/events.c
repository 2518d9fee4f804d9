// The events of a step, and the room for them.
#include "world/world.h"

#include <string.h>

enum { REASONS_A_PAGE = 64 };

// Besides what is asked for, each actor that moves may have news, each blow may hurt and kill, and
// each wind-up must end.
static bool reserve(lurk_world *world, uint64_t events, uint64_t reasons) {
  lk_journal *journal = &world->journal;
  while ((uint64_t)journal->pages.count * REASONS_A_PAGE < journal->reason_count + reasons) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the array does hold pointers.
    if (!lk_reserve_more(&world->context, journal->pages, 1)) return false;
    lk_reason *page = lk_allocate(&world->context, REASONS_A_PAGE, sizeof *page);
    if (!page) return false;
    lk_push(journal->pages, page);
  }
  return lk_reserve_more(&world->context, journal->events,
                         events + journal->windups + world->navigation.busy_count +
                             2 * (uint64_t)world->blows.count);
}

// A brain may change state and start to walk, and one may run a whole chain. Fetching ahead for
// brains needs room too.
bool lk_reserve_decisions(lurk_world *world, uint32_t brain_count) {
  uint64_t transitions = brain_count ? (uint64_t)brain_count + LURK_MAX_CHAIN : 0;
  uint32_t slots = brain_count ? world->bodies.positions.capacity : 0;
  return reserve(world, 2 * transitions, transitions) &&
         lk_reserve(&world->context, world->bookmarks, slots) &&
         lk_reserve(&world->context, world->thinkers, slots);
}

static bool complain_unless(lurk_world *world, bool fits) {
  if (!fits) lk_note_shortage(&world->context);
  return fits;
}

bool lk_reserve_event(lurk_world *world) { return complain_unless(world, reserve(world, 3, 0)); }

// Hooks run between this and the telling, and what they reserve covers the transition's two events:
// its own, and a death.
bool lk_reserve_transition(lurk_world *world) {
  return complain_unless(world, reserve(world, 2, 1));
}

lurk_event *lk_tell(lurk_world *world, lurk_event event, uint32_t actor) {
  event.actor = lk_ids_at(&world->bodies.ids, actor);
  event.actor_user = lk_body_user(&world->bodies, actor);
  event.at = lk_body_position(&world->bodies, actor);
  lk_push(world->journal.events, event);
  return &world->journal.events.at[world->journal.events.count - 1];
}

void lk_tell_transition(lurk_world *world, uint32_t actor, const lurk_transition *transition) {
  uint32_t number = world->journal.reason_count++;
  lk_reason *reason = &world->journal.pages.at[number / REASONS_A_PAGE][number % REASONS_A_PAGE];
  memcpy(reason->text, transition->reason, sizeof reason->text);
  lk_tell(world,
          (lurk_event){.type = LURK_EVENT_STATE,
                       .from = transition->from,
                       .to = transition->to,
                       .reason = reason->text},
          actor);
}

void lk_turn_page(lk_journal *journal) {
  journal->events.count -= journal->told;
  if (journal->events.count > 0)
    memmove(journal->events.at, journal->events.at + journal->told,
            journal->events.count * sizeof *journal->events.at);
  journal->early = journal->events.count;
  journal->told = journal->reason_count = 0;
}

void lk_blank_states(lurk_world *world, const lurk_chart *chart) {
  for (uint32_t i = 0; i < world->journal.events.count; i++) {
    lurk_event *event = &world->journal.events.at[i];
    for (uint32_t k = 0; event->from && k < chart->states.count; k++)
      if (event->from == chart->states.at[k].name) event->from = event->to = "";
  }
}

void lk_release_journal(lk_context *context, lk_journal *journal) {
  for (uint32_t i = 0; i < journal->pages.count; i++) lk_release(context, journal->pages.at[i]);
  lk_release(context, journal->pages.at);
  lk_release(context, journal->events.at);
}

// A removed actor's value is kept until its slot is used again.
static lurk_status find_user(lurk_world *world, lurk_id id, const char *what, uint64_t *user) {
  const lk_ids *ids = &world->bodies.ids;
  uint32_t index = lk_id_index(id);
  if (!lk_ids_is_stale(ids, id)) LK_TRY(lk_find_actor(world, id, what, &index));
  *user = lk_ids_at(ids, index) == id ? lk_body_user(&world->bodies, index) : 0;
  return LURK_OK;
}

// A wind-up reserves the room for its end too, since a state's exit cannot try again.
static bool make_room_for(lurk_world *world, uint32_t type) {
  lk_journal *journal = &world->journal;
  if (journal->windups > 0 && (type == LURK_EVENT_HIT || type == LURK_EVENT_MISS)) {
    journal->windups--;
    return true;
  }
  if (!complain_unless(world, reserve(world, 4, 0))) return false;
  journal->windups += type == LURK_EVENT_WINDUP && journal->windups < lk_body_count(&world->bodies);
  return true;
}

lurk_status lurk_emit_event(lurk_world *world, const lurk_event_def *def) {
  LK_NEED_WORLD(world);
  lurk_event_def given;
  LK_TRY(lk_read(world, LURK_DEF_EVENT, def, &given));
  if (given.type > LURK_EVENT_MISS && given.type < LURK_EVENT_HOST)
    return lk_refuse(&world->context, "event.type is %u, which only Lurk may emit",
                     (unsigned)given.type);
  lurk_event event = {.actor = given.actor,
                      .target = given.target,
                      .type = given.type,
                      .at = lk_in_space(world->bodies.space, given.at),
                      .amount = given.amount};
  LK_TRY(find_user(world, event.actor, "event.actor", &event.actor_user));
  if (event.target) LK_TRY(find_user(world, event.target, "event.target", &event.target_user));
  if (!make_room_for(world, event.type)) return LURK_ERROR_MEMORY;
  lk_push(world->journal.events, event);
  return LURK_OK;
}

static uint32_t count_own(const lurk_world *world) {
  return world->stepping ? world->journal.events.count : world->journal.told;
}

uint32_t lurk_count_events(const lurk_world *world) {
  return world ? world->perception.events.count + count_own(world) : 0;
}

static lurk_event with_teller(const lurk_world *world, lurk_event event, lk_pair pair) {
  if (event.type != LURK_EVENT_TOLD) return event;
  const lk_telling *telling = lk_find_telling(&world->perception, pair);
  event.teller = telling->teller;
  event.teller_user = lk_body_user(&world->bodies, lk_id_index(telling->teller));
  event.amount = telling->age;
  return event;
}

// Perception keeps its events small, since a crowd makes thousands a step and few are read.
static lurk_event event_at(const lurk_world *world, uint32_t index) {
  uint32_t perceived = world->perception.events.count, early = world->journal.early;
  if (index < early) return world->journal.events.at[index];
  if (index - early >= perceived) return world->journal.events.at[index - perceived];
  lk_event event = world->perception.events.at[index - early];
  const lk_bodies *bodies = &world->bodies;
  uint32_t actor = lk_pair_observer(event.pair), target = lk_pair_target(event.pair);
  lurk_event whole = {.actor = lk_ids_at(&bodies->ids, actor),
                      .actor_user = lk_body_user(bodies, actor),
                      .target = lk_ids_at(&bodies->ids, target),
                      .target_user = lk_body_user(bodies, target),
                      .type = event.type,
                      .sense = event.sense,
                      .attitude = event.attitude,
                      .level = event.level,
                      .at = event.at};
  return with_teller(world, whole, event.pair);
}

uint32_t lurk_get_events_sized(const lurk_world *world, uint32_t first, lurk_event *events,
                               uint32_t capacity, size_t size) {
  uint32_t total = lurk_count_events(world);
  if (!events || first >= total) return 0;
  uint32_t count = LK_MIN(capacity, total - first);
  for (uint32_t i = 0; i < count; i++) {
    lurk_event event = event_at(world, first + i);
    lk_copy_result((char *)events + i * size, size, &event, sizeof event);
  }
  return count;
}
