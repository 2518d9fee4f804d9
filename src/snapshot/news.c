// Calls that wait for the next step, and how each belief that was heard or told came to be.
#include "snapshot/snapshot.h"

typedef struct origin_row {
  uint32_t observer, target;
  lk_origin origin;
} origin_row;

static const lurk_member origin_members[] = {
    LK_MEMBER(origin_row, observer, INT32),        LK_MEMBER(origin_row, target, INT32),
    LK_MEMBER(origin_row, origin.teller, INT64),   LK_MEMBER(origin_row, origin.informant, INT64),
    LK_MEMBER(origin_row, origin.witness, INT64),  LK_MEMBER(origin_row, origin.direction, FLOAT),
    LK_MEMBER(origin_row, origin.distance, FLOAT), LK_MEMBER(origin_row, origin.error, FLOAT),
    LK_MEMBER(origin_row, origin.tellings, INT32), LK_MEMBER(origin_row, origin.sense, INT32),
    LK_MEMBER(origin_row, origin.way, INT32),      LK_MEMBER(origin_row, origin.waited, INT32)};
static const lurk_member call_members[] = {LK_MEMBER(lk_call, shout.position, FLOAT),
                                           LK_MEMBER(lk_call, shout.radius, FLOAT),
                                           LK_MEMBER(lk_call, shout.maker, INT32),
                                           LK_MEMBER(lk_call, shout.layers, INT32),
                                           LK_MEMBER(lk_call, channels, INT32),
                                           LK_MEMBER(lk_call, target, INT32),
                                           LK_MEMBER(lk_call, motion, FLOAT),
                                           LK_MEMBER(lk_call, tidings.origin.teller, INT64),
                                           LK_MEMBER(lk_call, tidings.origin.informant, INT64),
                                           LK_MEMBER(lk_call, tidings.origin.witness, INT64),
                                           LK_MEMBER(lk_call, tidings.origin.error, FLOAT),
                                           LK_MEMBER(lk_call, tidings.origin.tellings, INT32),
                                           LK_MEMBER(lk_call, tidings.origin.sense, INT32),
                                           LK_MEMBER(lk_call, tidings.sensed_at, DOUBLE),
                                           LK_MEMBER(lk_call, tidings.attitude, INT32)};

static const lk_layout origins = LK_ROWS("origins", origin_members);
static const lk_layout calls = LK_ROWS("calls", call_members);

static void put_origins(lk_saver *saver, const lk_perception *p, uint64_t senses) {
  for (uint32_t actor = 0; senses && actor < lk_body_count(p->bodies); actor++) {
    const lk_percept *list = lk_percepts_of(p, actor);
    for (uint32_t i = 0, count = p->actors.at[actor].percepts.count; i < count; i++) {
      if (!(senses & lk_sense_bit(list[i]))) continue;
      lk_belief belief = lk_belief_of(p, list[i]);
      if (belief.origin)
        lk_put_row(saver, &(origin_row){actor, list[i].target, *lk_origin_of(p, belief)});
    }
  }
}

void lk_save_news(lk_saver *saver, const lurk_world *world, uint64_t senses) {
  const lk_perception *p = &world->perception;
  lk_begin_table(saver, &origins);
  put_origins(saver, p, senses);
  lk_begin_table(saver, &calls);
  for (uint32_t i = 0; i < p->calls.count; i++) lk_put_row(saver, &p->calls.at[i]);
}

static bool is_teller(const lk_perception *p, lurk_id id, bool is_needed) {
  if (!is_needed) return id == LURK_NONE;
  return lk_id_kind(id) == LK_ACTOR && lk_id_index(id) < lk_body_count(p->bodies);
}

static bool is_length(float length) { return length >= 0 && length <= FLT_MAX; }

static bool is_sound_origin(const lk_perception *p, const lk_origin *origin) {
  return is_teller(p, origin->teller, origin->tellings > 0) &&
         is_teller(p, origin->witness, origin->tellings > 0) &&
         is_teller(p, origin->informant, origin->tellings > 1) &&
         lk_is_within(lk_widen(origin->direction), 1) && is_length(origin->distance) &&
         is_length(origin->error) && lurk_sense_name(origin->sense) &&
         origin->way <= LURK_SOUND_ROUND;
}

static bool is_sound_call(const lk_perception *p, const lk_call *call) {
  const lk_tidings *tidings = &call->tidings;
  uint32_t count = lk_body_count(p->bodies);
  return call->shout.maker < count && (call->target < count || call->target == LK_UNKNOWN) &&
         lk_is_place(call->shout.position) && call->shout.radius >= 0 &&
         call->shout.radius <= LURK_MAX_COORDINATE && lk_is_place(call->motion.position) &&
         lk_is_within(lk_widen(call->motion.velocity), FLT_MAX) && tidings->sensed_at >= 0 &&
         tidings->sensed_at <= p->time && tidings->attitude <= LURK_FRIENDLY &&
         tidings->origin.tellings > 0 && is_sound_origin(p, &tidings->origin);
}

static lurk_status load_origins(lk_loader *loader) {
  lk_perception *p = &loader->next.perception;
  lk_cursor rows;
  lk_open_table(&loader->contents, &origins, &rows);
  LK_EXPECT(loader, rows.left <= p->beliefs.count, origins.name);
  LK_ROOM(loader, lk_reserve(p->context, p->origins, rows.left) &&
                      lk_reserve(p->context, p->free_origins, p->origins.capacity));
  while (rows.left > 0) {
    origin_row row = {0};
    LK_EXPECT(loader, lk_take_row(&rows, &row) && is_sound_origin(p, &row.origin), origins.name);
    LK_EXPECT(loader, row.observer < lk_body_count(p->bodies), origins.name);
    const lk_percept *percept = lk_find_percept(p, row.observer, row.target);
    LK_EXPECT(loader, percept && !percept->live, origins.name);
    LK_EXPECT(loader, !p->beliefs.at[percept->belief].origin, origins.name);
    lk_give_origin(p, &p->beliefs.at[percept->belief], &row.origin);
  }
  return LURK_OK;
}

lurk_status lk_load_news(lk_loader *loader) {
  lk_perception *p = &loader->next.perception;
  lk_cursor rows;
  lk_open_table(&loader->contents, &calls, &rows);
  LK_ROOM(loader, lk_reserve(p->context, p->calls, rows.left));
  while (rows.left > 0) {
    lk_call call = {0};
    LK_EXPECT(loader, lk_take_row(&rows, &call) && is_sound_call(p, &call), calls.name);
    lk_push(p->calls, call);
  }
  return load_origins(loader);
}
