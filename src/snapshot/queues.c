// What waits for the next step: stimuli, noises, blows and events. And how teams regard each other.
#include "snapshot/snapshot.h"

static const lurk_member stimulus_members[] = {
    LK_MEMBER(lk_stimulus, pair, INT64), LK_MEMBER(lk_stimulus, motion, FLOAT),
    LK_MEMBER(lk_stimulus, memory, FLOAT), LK_MEMBER(lk_stimulus, sense, INT32)};
static const lurk_member noise_members[] = {
    LK_MEMBER(lk_noise, position, FLOAT), LK_MEMBER(lk_noise, radius, FLOAT),
    LK_MEMBER(lk_noise, maker, INT32), LK_MEMBER(lk_noise, layers, INT32)};
static const lurk_member pair_members[] = {{"pair", 0, LURK_MEMBER_INT64, 1}};
static const lurk_member blow_members[] = {
    LK_MEMBER(lk_blow, victim, INT64), LK_MEMBER(lk_blow, attacker, INT64),
    LK_MEMBER(lk_blow, attacker_user, INT64), LK_MEMBER(lk_blow, from, FLOAT),
    LK_MEMBER(lk_blow, amount, FLOAT)};
static const lurk_member event_members[] = {
    LK_MEMBER(lurk_event, actor, INT64),  LK_MEMBER(lurk_event, actor_user, INT64),
    LK_MEMBER(lurk_event, target, INT64), LK_MEMBER(lurk_event, target_user, INT64),
    LK_MEMBER(lurk_event, type, INT32),   LK_MEMBER(lurk_event, at, FLOAT),
    LK_MEMBER(lurk_event, amount, FLOAT)};
static const lurk_member relation_members[] = {LK_MEMBER(lk_relation, pair, INT64),
                                               LK_MEMBER(lk_relation, attitude, INT32)};

static const lk_layout stimuli = LK_ROWS("stimuli", stimulus_members);
static const lk_layout noises = LK_ROWS("noises", noise_members);
static const lk_layout fleeting = LK_ROWS("fleeting percepts", pair_members);
static const lk_layout blows = LK_ROWS("blows", blow_members);
static const lk_layout events = LK_ROWS("events", event_members);
static const lk_layout relations = LK_ROWS("attitudes", relation_members);

#define SAVE(layout, array, first)                                                                 \
  do {                                                                                             \
    lk_begin_table(saver, &(layout));                                                              \
    for (uint32_t i = first; i < (array).count; i++) lk_put_row(saver, &(array).at[i]);            \
  } while (0)

void lk_save_queues(lk_saver *saver, const lurk_world *world) {
  const lk_perception *p = &world->perception;
  SAVE(stimuli, p->queued, 0);
  SAVE(noises, p->noises, 0);
  SAVE(fleeting, p->fleeting, 0);
  SAVE(blows, world->blows, 0);
  SAVE(events, world->journal.events, world->journal.told);
  SAVE(relations, p->teams, 0);
}

typedef bool checker(const lurk_world *next, const void *row);

static bool is_source(const lurk_world *next, uint32_t actor) {
  return actor == LK_UNKNOWN || actor < lk_body_count(&next->bodies);
}

static bool is_sound_pair(const lurk_world *next, const void *row) {
  lk_pair pair = *(const lk_pair *)row;
  return pair >> LK_INDEX_BITS < lk_body_count(&next->bodies) &&
         is_source(next, lk_pair_target(pair));
}

static bool is_sound_stimulus(const lurk_world *next, const void *row) {
  const lk_stimulus *stimulus = row;
  return is_sound_pair(next, &stimulus->pair) && lk_in_bounds(stimulus->motion.position) &&
         lk_in_bounds(stimulus->motion.velocity) && stimulus->memory >= 0 &&
         stimulus->sense != LURK_SENSE_SIGHT && lurk_sense_name(stimulus->sense);
}

static bool is_sound_noise(const lurk_world *next, const void *row) {
  const lk_noise *noise = row;
  return is_source(next, noise->maker) && lk_in_bounds(noise->position) && noise->radius >= 0 &&
         noise->radius <= LURK_MAX_COORDINATE;
}

static bool is_sound_blow(const lurk_world *next, const void *row) {
  (void)next;
  const lk_blow *blow = row;
  return lk_in_bounds(blow->from) && blow->amount >= 0 && blow->amount <= LURK_MAX_COORDINATE;
}

// A state event has text, and never waits.
static bool is_sound_event(const lurk_world *next, const void *row) {
  (void)next;
  const lurk_event *event = row;
  return event->type != LURK_EVENT_STATE && lurk_event_name(event->type) && lk_is_place(event->at);
}

static bool is_sound_relation(const lurk_world *next, const void *row) {
  const lk_relation *relation = row;
  return (uint32_t)relation->attitude <= LURK_FRIENDLY &&
         (relation == next->perception.teams.at || relation[-1].pair < relation->pair);
}

static lurk_status load_rows(lk_loader *loader, lk_cursor *rows, const char *part, uint8_t *items,
                             size_t size, checker *is_sound) {
  for (; rows->left > 0; items += size)
    LK_EXPECT(loader, lk_take_row(rows, items) && is_sound(&loader->next, items), part);
  return LURK_OK;
}

#define LOAD(layout, array, is_sound)                                                              \
  do {                                                                                             \
    lk_open_table(&loader->contents, &(layout), &rows);                                            \
    LK_ROOM(loader, lk_reserve(loader->context, array, rows.left));                                \
    (array).count = rows.left;                                                                     \
    LK_TRY(load_rows(loader, &rows, (layout).name, (uint8_t *)(array).at, sizeof *(array).at,      \
                     is_sound));                                                                   \
  } while (0)

static lurk_status load_perception(lk_loader *loader) {
  lk_perception *p = &loader->next.perception;
  lk_cursor rows;
  LOAD(stimuli, p->queued, is_sound_stimulus);
  LOAD(noises, p->noises, is_sound_noise);
  LOAD(fleeting, p->fleeting, is_sound_pair);
  for (uint32_t i = 1; i < p->fleeting.count; i++)
    LK_EXPECT(loader, p->fleeting.at[i - 1] <= p->fleeting.at[i], fleeting.name);
  LOAD(relations, p->teams, is_sound_relation);
  return LURK_OK;
}

lurk_status lk_load_queues(lk_loader *loader) {
  lk_cursor rows;
  LOAD(blows, loader->next.blows, is_sound_blow);
  LOAD(events, loader->next.journal.events, is_sound_event);
  return load_perception(loader);
}
