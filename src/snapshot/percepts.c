// Percepts, and what each believes of its target.
//
// A live percept reads its target's pose, which is saved once for all who behold it. Each of the
// others has a belief, and a belief has a place of its own only if the target was last seen
// somewhere else.
#include "snapshot/snapshot.h"

typedef struct percept_row {
  double forget_at;
  uint32_t target;
  uint8_t sense, attitude;
  bool is_current, is_live;
} percept_row;

typedef struct belief_row {
  double sensed_at;
  lurk_vec3 position, velocity;
  bool has_last_seen, is_where_seen;
} belief_row;

typedef struct beheld_row {
  uint32_t target;
  lurk_vec3 position, velocity;
} beheld_row;

static const lurk_member percept_members[] = {
    LK_MEMBER(percept_row, forget_at, DOUBLE), LK_MEMBER(percept_row, target, INT32),
    LK_MEMBER(percept_row, sense, BYTE),       LK_MEMBER(percept_row, attitude, BYTE),
    LK_MEMBER(percept_row, is_current, BOOL),  LK_MEMBER(percept_row, is_live, BOOL)};
static const lurk_member belief_members[] = {
    LK_MEMBER(belief_row, sensed_at, DOUBLE), LK_MEMBER(belief_row, position, FLOAT),
    LK_MEMBER(belief_row, velocity, FLOAT), LK_MEMBER(belief_row, has_last_seen, BOOL),
    LK_MEMBER(belief_row, is_where_seen, BOOL)};
static const lurk_member beheld_members[] = {LK_MEMBER(beheld_row, target, INT32),
                                             LK_MEMBER(beheld_row, position, FLOAT),
                                             LK_MEMBER(beheld_row, velocity, FLOAT)};
static const lurk_member last_seen_members[] = {{"position", 0, LURK_MEMBER_FLOAT, 3}};
static const lurk_member percept_count_members[] = {{"count", 0, LURK_MEMBER_INT32, 1}};

static float belief_limit_at(uint32_t offset) {
  return offset == offsetof(belief_row, position) ? (float)LK_FARTHEST : FLT_MAX;
}

static const lk_layout percept_counts = LK_ROWS("percept counts", percept_count_members);
static const lk_layout percept_table = LK_ROWS("percepts", percept_members);
static const lk_layout belief_table = LK_LIMITED_ROWS("beliefs", belief_members, belief_limit_at);
static const lk_layout last_seen_table = LK_ROWS("places last seen", last_seen_members);
static const lk_layout beheld_table = LK_ROWS("poses beheld", beheld_members);

enum { PERCEPT_BATCH = 128, BEHELD_WINDOW = 1 << 14 };

// A save allocates nothing, so the targets of live percepts are marked a window of slots at a time.
typedef struct beheld_window {
  uint32_t first, width;
  bool marks[BEHELD_WINDOW + 1]; // The one past the width stands for all that are not in it.
} beheld_window;

static void open_window(beheld_window *window, const lk_perception *p, uint32_t first) {
  window->first = first;
  window->width = LK_MIN(lk_body_count(p->bodies) - first, BEHELD_WINDOW);
  memset(window->marks, 0, window->width);
}

static inline void mark_if_beheld(beheld_window *window, lk_percept percept) {
  uint32_t place = (percept.target - window->first) | (percept.live - 1u);
  window->marks[LK_MIN(place, window->width)] = true;
}

static void put_percepts(lk_saver *saver, const lk_perception *p, beheld_window *window) {
  percept_row batch[PERCEPT_BATCH];
  uint32_t held = 0;
  lk_begin_table(saver, &percept_table);
  for (uint32_t actor = 0; actor < lk_body_count(p->bodies); actor++) {
    if (actor + LK_LOOK_AHEAD < lk_body_count(p->bodies))
      lk_prefetch_percepts(p, actor + LK_LOOK_AHEAD);
    const lk_percept *list = lk_percepts_of(p, actor);
    for (uint32_t i = 0, count = p->actors.at[actor].percepts.count; i < count; i++) {
      lk_percept own = list[i];
      mark_if_beheld(window, own);
      batch[held++] = (percept_row){own.forget_at,         own.target,  (uint8_t)own.sense,
                                    (uint8_t)own.attitude, own.current, own.live};
      if (held < PERCEPT_BATCH) continue;
      lk_put_rows(saver, batch, sizeof *batch, held);
      held = 0;
    }
  }
  lk_put_rows(saver, batch, sizeof *batch, held);
}

static bool is_where_seen(const lk_belief *belief) {
  return memcmp((const uint8_t *)&belief->last_seen, (const uint8_t *)&belief->motion.position,
                sizeof belief->last_seen) == 0;
}

// The senses of the beliefs that have a row in some other table. Sight is seldom among them, so a
// pass for that table can skip most.
typedef struct rare_senses {
  uint64_t seen_elsewhere, with_origins;
} rare_senses;

static void put_belief_batch(lk_saver *saver, const lk_perception *p,
                             const lk_percept *const *percepts, uint32_t count, rare_senses *rare) {
  belief_row batch[PERCEPT_BATCH];
  for (uint32_t i = 0; i < count; i++)
    lk_prefetch_span(&p->beliefs.at[percepts[i]->belief], 0, sizeof(lk_belief));
  for (uint32_t i = 0; i < count; i++) {
    const lk_belief *own = &p->beliefs.at[percepts[i]->belief];
    batch[i].sensed_at = own->sensed_at;
    batch[i].position = own->motion.position;
    batch[i].velocity = own->motion.velocity;
    batch[i].has_last_seen = own->has_last_seen;
    batch[i].is_where_seen = is_where_seen(own);
    if (!batch[i].is_where_seen) rare->seen_elsewhere |= lk_sense_bit(*percepts[i]);
    if (own->origin) rare->with_origins |= lk_sense_bit(*percepts[i]);
  }
  lk_put_rows(saver, batch, sizeof *batch, count);
}

// Which percepts are live is anyone's guess, so they are sifted without a branch.
static rare_senses put_beliefs(lk_saver *saver, const lk_perception *p) {
  const lk_percept *batch[PERCEPT_BATCH];
  uint32_t held = 0;
  rare_senses rare = {0};
  lk_begin_table(saver, &belief_table);
  for (uint32_t actor = 0; actor < lk_body_count(p->bodies); actor++) {
    const lk_percept *list = lk_percepts_of(p, actor);
    for (uint32_t i = 0, count = p->actors.at[actor].percepts.count; i < count; i++) {
      batch[held] = &list[i];
      held += !list[i].live;
      if (held < PERCEPT_BATCH) continue;
      put_belief_batch(saver, p, batch, held, &rare);
      held = 0;
    }
  }
  put_belief_batch(saver, p, batch, held, &rare);
  return rare;
}

static void put_last_seen(lk_saver *saver, const lk_perception *p, uint64_t senses) {
  lk_begin_table(saver, &last_seen_table);
  for (uint32_t actor = 0; senses && actor < lk_body_count(p->bodies); actor++) {
    const lk_percept *list = lk_percepts_of(p, actor);
    for (uint32_t i = 0, count = p->actors.at[actor].percepts.count; i < count; i++) {
      if (!(senses & lk_sense_bit(list[i])) || list[i].live) continue;
      const lk_belief *own = &p->beliefs.at[list[i].belief];
      if (!is_where_seen(own)) lk_put_row(saver, &own->last_seen);
    }
  }
}

// The first window has been marked already.
static void put_beheld(lk_saver *saver, const lk_perception *p, beheld_window *window) {
  lk_begin_table(saver, &beheld_table);
  for (uint32_t target = 0; target < lk_body_count(p->bodies); target++) {
    if (target == window->first + window->width) {
      open_window(window, p, target);
      for (uint32_t actor = 0; actor < lk_body_count(p->bodies); actor++)
        for (uint32_t i = 0; i < p->actors.at[actor].percepts.count; i++)
          mark_if_beheld(window, lk_percepts_of(p, actor)[i]);
    }
    const lk_motion *own = &p->beheld.at[target];
    if (window->marks[target - window->first])
      lk_put_row(saver, &(beheld_row){target, own->position, own->velocity});
  }
}

uint64_t lk_save_percepts(lk_saver *saver, const lurk_world *world) {
  const lk_perception *p = &world->perception;
  lk_begin_table(saver, &percept_counts);
  for (uint32_t i = 0; i < lk_body_count(p->bodies); i++)
    lk_put_row(saver, &(uint32_t){p->actors.at[i].percepts.count});
  beheld_window window;
  open_window(&window, p, 0);
  put_percepts(saver, p, &window);
  rare_senses rare = put_beliefs(saver, p);
  put_last_seen(saver, p, rare.seen_elsewhere);
  put_beheld(saver, p, &window);
  return rare.with_origins;
}

static inline bool is_sound_motion(lurk_vec3 position, lurk_vec3 velocity) {
  return lk_is_place(position) && lk_is_vector_within(velocity, FLT_MAX);
}

// Gives each target that has a pose a keeper of 0, and the others LK_NO.
static lurk_status load_beheld(lk_loader *loader) {
  lk_perception *p = &loader->next.perception;
  uint32_t count = lk_body_count(p->bodies);
  lk_cursor rows;
  LK_ROOM(loader, LK_RESERVE_RAW(p->context, loader->keepers, count + 1));
  for (uint32_t i = 0; i <= count; i++) loader->keepers.at[i] = LK_NO;
  lk_open_table(&loader->contents, &beheld_table, &rows);
  for (uint32_t least = 0; rows.left > 0;) {
    beheld_row row = {.target = LK_NO};
    LK_EXPECT(loader, lk_take_row(&rows, &row) && is_sound_motion(row.position, row.velocity),
              beheld_table.name);
    LK_EXPECT(loader, row.target >= least && row.target < count, beheld_table.name);
    p->beheld.at[row.target] = (lk_motion){row.position, row.velocity};
    loader->keepers.at[row.target] = 0;
    least = row.target + 1;
  }
  return LURK_OK;
}

static lurk_status load_beliefs(lk_loader *loader, uint32_t percept_count) {
  lk_perception *p = &loader->next.perception;
  belief_row batch[PERCEPT_BATCH] = {0};
  lk_cursor rows, places;
  lk_open_table(&loader->contents, &belief_table, &rows);
  lk_open_table(&loader->contents, &last_seen_table, &places);
  LK_EXPECT(loader, rows.left <= percept_count, belief_table.name);
  LK_ROOM(loader, LK_RESERVE_RAW(p->context, p->beliefs, percept_count) &&
                      LK_RESERVE_RAW(p->context, p->free_beliefs, p->beliefs.capacity));
  while (rows.left > 0) {
    uint32_t count = LK_MIN(rows.left, PERCEPT_BATCH);
    lk_belief *own = p->beliefs.at + p->beliefs.count;
    LK_EXPECT(loader, lk_take_rows(&rows, batch, sizeof *batch, count), belief_table.name);
    for (const belief_row *row = batch; row < batch + count; row++, own++) {
      LK_EXPECT(loader, row->sensed_at >= 0 && row->sensed_at <= p->time, belief_table.name);
      *own = (lk_belief){
          {row->position, row->velocity}, row->position, row->has_last_seen, 0, row->sensed_at};
      LK_EXPECT(loader,
                row->is_where_seen ||
                    (lk_take_row(&places, &own->last_seen) && lk_is_place(own->last_seen)),
                last_seen_table.name);
    }
    p->beliefs.count += count;
  }
  return LURK_OK;
}

// A live percept follows its target, so some look must be sure to end it in time. A retuned
// interval, or a forged snapshot, can leave none. The observer becomes the keeper, counted from 1,
// of the targets that have such a look.
static void mark_kept_up(const lk_perception *p, uint32_t observer, uint32_t *keepers) {
  for (uint32_t i = p->actors.at[observer].first_sensor; i != LK_NO;
       i = p->sensors.at[i].next_of_owner) {
    const lk_sight *sight = &p->sights.at[i];
    bool looks = sight->is_urgent || (sight->def.interval == 0 && lk_is_switched_on(p, i));
    if (!looks || sight->waited > 0) continue;
    const uint32_t *targets = lk_seen_by(p, &p->sensors.at[i]);
    for (uint32_t k = 0, count = p->sensors.at[i].seen.count; k < count; k++)
      if (keepers[targets[k]] != LK_NO) keepers[targets[k]] = observer + 1;
  }
}

// Gives a live percept a belief of its own. False if there would be more of those than percepts.
static bool stop_following(lk_perception *p, lk_percept *percept) {
  if (p->beliefs.count == p->beliefs.capacity) return false;
  p->beliefs.at[p->beliefs.count] = lk_belief_of(p, *percept);
  percept->belief = p->beliefs.count++;
  percept->live = false;
  return true;
}

typedef struct percept_reader {
  lk_cursor rows;
  percept_row batch[PERCEPT_BATCH];
  uint32_t believed, belief_count; // Those of the snapshot that have a percept yet, and all.
} percept_reader;

// Takes `count` more of the actor's, which fit a batch. False if one is impossible.
static bool take_percepts(lk_loader *loader, percept_reader *in, uint32_t actor, uint32_t count) {
  lk_perception *p = &loader->next.perception;
  lk_list *list = &p->actors.at[actor].percepts;
  lk_percept *own = lk_percepts_of(p, actor) + list->count;
  const uint32_t *keepers = loader->keepers.at, actor_count = lk_body_count(p->bodies);
  uint32_t least = list->count ? own[-1].target + 1u : 0, believed = in->believed;
  double due = INFINITY;
  if (!lk_take_rows(&in->rows, in->batch, sizeof *in->batch, count)) return false;
  for (const percept_row *row = in->batch; row < in->batch + count; row++, own++) {
    uint32_t target = row->target, keeper = keepers[LK_MIN(target, actor_count)];
    uint32_t is_live = row->is_live, is_current = row->is_current;
    if (target < least || (target >= actor_count && target != LK_UNKNOWN)) return false;
    if (is_live > is_current || row->attitude > LURK_FRIENDLY) return false;
    if (row->sense != LURK_SENSE_SIGHT && !lurk_sense_name(row->sense)) return false;
    lk_percept percept = {row->forget_at, target,     row->sense, believed & (is_live - 1),
                          row->attitude,  is_current, is_live};
    memcpy(own, &percept, sizeof percept); // Assigning its bits would wait to read the old ones.
    if (is_live > (keeper == actor + 1) && (keeper == LK_NO || !stop_following(p, own)))
      return false;
    const double times[] = {row->forget_at, INFINITY};
    due = LK_MIN(due, times[is_current]);
    believed += !is_live;
    least = target + 1;
  }
  lk_expect_due(p, actor, due);
  list->count += count;
  in->believed = believed;
  return true;
}

lurk_status lk_load_percepts(lk_loader *loader) {
  lk_perception *p = &loader->next.perception;
  const uint32_t actor_count = lk_body_count(p->bodies);
  percept_reader in = {0};
  lk_cursor counts;
  lk_open_table(&loader->contents, &percept_counts, &counts);
  lk_open_table(&loader->contents, &percept_table, &in.rows);
  LK_EXPECT(loader, in.rows.left <= LK_MOST_BELIEFS, percept_table.name);
  // Lists come in sizes that are up to half as large again as is asked.
  uint64_t units = 3 * (uint64_t)in.rows.left / 2 + 2 * (uint64_t)actor_count;
  LK_ROOM(loader, LK_RESERVE_RAW(p->context, p->lists.units, units));
  LK_TRY(load_beheld(loader));
  LK_TRY(load_beliefs(loader, in.rows.left));
  in.belief_count = p->beliefs.count;
  for (uint32_t actor = 0; actor < actor_count; actor++) {
    uint32_t count = 0;
    LK_EXPECT(loader, lk_take_row(&counts, &count) && count <= LK_MIN(in.rows.left, actor_count),
              percept_counts.name);
    LK_EXPECT(loader, count == 0 || !lk_is_gone(p, actor), percept_counts.name);
    LK_ROOM(loader, lk_list_reserve(p->context, &p->lists, &p->actors.at[actor].percepts,
                                    count * sizeof(lk_percept)));
    mark_kept_up(p, actor, loader->keepers.at);
    for (uint32_t done = 0; done < count; done += PERCEPT_BATCH)
      LK_EXPECT(loader, take_percepts(loader, &in, actor, LK_MIN(count - done, PERCEPT_BATCH)),
                percept_table.name);
  }
  LK_EXPECT(loader, in.believed == in.belief_count, percept_table.name);
  return LURK_OK;
}
