// The parts of a snapshot. Each has a function that saves it, and one that loads it.
//
// Loading checks everything and builds it beside the world, in `next`, or makes room for it. Only
// then is it swapped in, by steps that cannot fail.
//
// No cache is saved, nor anything else that depends on how the world came to be as it is. So equal
// worlds give equal bytes, and the checksum serves as the hash of the state.
#ifndef LK_SNAPSHOT_H
#define LK_SNAPSHOT_H

#include "snapshot/tables.h"
#include "world/world.h"

// What a saved state's or root's data is in the chart that the kind has now.
typedef struct lk_saved_state {
  const char *name;
  uint32_t state;                  // LK_NO_STATE if it is gone.
  uint32_t first_slot, slot_count; // Its members.
  uint32_t raw_size;               // With none.
  uint64_t size;                   // In the snapshot.
  bool is_readable, takes_raw, is_reported;
} lk_saved_state;

typedef struct lk_saved_kind {
  lurk_id id; // None if it is gone.
  lk_breed *breed;
  bool is_retuned;
  lk_settings settings;              // As they were.
  uint32_t first_state, state_count; // The root is the first.
  uint32_t first_fact, fact_count;   // Its stored facts.
} lk_saved_kind;

// What one solid is to become.
typedef struct lk_solid_change {
  uint32_t slot;
  lk_placement placement;
  bool is_removed; // Of the level's.
  bool is_new;     // Of the others: `made` takes the slot.
  lk_solid made;
} lk_solid_change;

// Hashes of what a snapshot refers to and does not hold.
typedef struct lk_prints {
  uint64_t solids, links, navmeshes;
} lk_prints;

typedef struct lk_loader {
  lurk_world *world;
  lk_context *context;
  lk_contents contents;
  lurk_world next; // Its context is not used.
  bool has_same_links, has_same_ground;
  lurk_actor_def default_actor; // These two are needed for most actors.
  lurk_sight_def default_sight;
  lurk_actor_def sound_actor; // The latest that was checked. Most are like the one before.

  LK_ARRAY(lk_saved_kind) kinds;
  LK_ARRAY(lk_saved_state) states;
  LK_ARRAY(lk_slot) slots;
  lk_indices facts;    // Each one's index now, or LK_NO.
  lk_indices kinds_of; // By actor: its place in `kinds`, or LK_NO.
  lk_indices keepers;  // By target, while percepts load.

  lk_ids solid_ids;
  LK_ARRAY(lk_solid_change) solid_changes;
  lk_bits kept_solids; // Those that the snapshot has a change for, and that are not new.
} lk_loader;

// Returns from the caller, with an error that names the damaged part, unless all is well.
#define LK_EXPECT(loader, condition, part)                                                         \
  do {                                                                                             \
    if (!(condition)) return lk_refuse_part(loader, part);                                         \
  } while (0)

#define LK_ROOM(loader, fits)                                                                      \
  do {                                                                                             \
    if (!(fits)) return lk_out_of_memory((loader)->context);                                       \
  } while (0)

// A step leaves little of a large world in the caches, and a pass over it would mostly wait. So it
// asks for what is scattered this many actors before it needs it.
enum { LK_LOOK_AHEAD = 8 };

// Shared by the parts: common.c.

void lk_complain_of_part(lk_loader *loader, const char *part);
#define lk_refuse_part(loader, part) (lk_complain_of_part(loader, part), LURK_ERROR_ARGUMENT)

lurk_status lk_report_mismatch(lk_loader *loader, lurk_mismatch_type type, const char *format, ...)
    LK_PRINTF(3);

// Lays a row over the defaults. lk_is_sound_def checks it.
bool lk_take_def(lk_loader *loader, lk_cursor *cursor, lurk_def_type type, void *def);
bool lk_is_sound_def(lurk_def_type type, const void *def);
// Quicker when most are like the one before, which `last` keeps. It starts as zeros.
bool lk_is_next_def_sound(lurk_def_type type, const void *def, void *last, size_t size);

// Movement can carry an actor a little past the coordinates that a game may give.
#define LK_FARTHEST (4.0 * LURK_MAX_COORDINATE)

static inline bool lk_is_within(lk_vec v, double most) {
  return fabs(v.x) <= most && fabs(v.y) <= most && fabs(v.z) <= most;
}

static inline bool lk_is_vector_within(lurk_vec3 v, float most) {
  return fabsf(v.x) <= most && fabsf(v.y) <= most && fabsf(v.z) <= most;
}

static inline bool lk_is_place(lurk_vec3 v) { return lk_is_vector_within(v, (float)LK_FARTHEST); }

static inline bool lk_is_present(const lk_bodies *bodies, uint64_t actor) {
  return actor < lk_body_count(bodies) && lk_ids_live(&bodies->ids, (uint32_t)actor);
}

// The two tables that hold an lk_ids.
typedef struct lk_id_layouts {
  lk_layout slots, free;
} lk_id_layouts;

#define LK_ID_ROWS(noun)                                                                           \
  { LK_ROWS(noun " ids", lk_one_id), LK_ROWS("free " noun " slots", lk_one_index) }

void lk_save_ids(lk_saver *saver, const lk_id_layouts *layouts, const lk_ids *ids);
void lk_save_indices(lk_saver *saver, const lk_layout *layout, const lk_indices *indices);

// Into ids that have their kind and nothing else. `waiting`, if given, lists retired slots that
// must not be free.
lurk_status lk_load_ids(lk_loader *loader, const lk_id_layouts *layouts, lk_ids *ids,
                        const lk_indices *waiting);

// Whether this is the id of that slot, live or retired.
static inline bool lk_is_id_of(lurk_id id, lk_kind kind, uint32_t slot) {
  return lk_id_kind(id & ~LK_RETIRED) == kind && lk_id_index(id) == slot;
}

// Gives an empty array room that is not zeroed, for items that are written before they are read.
#define LK_RESERVE_RAW(context, array, wanted)                                                     \
  lk_reserve_raw(context, &(array).at, &(array).capacity, wanted, sizeof *(array).at)
bool lk_reserve_raw(lk_context *context, void *at, uint32_t *capacity, uint64_t wanted,
                    size_t size);

#define LK_SWAP(a, b) lk_swap_bytes(&(a), &(b), sizeof(a))
void lk_swap_bytes(void *a, void *b, size_t size);

// Kinds: kinds.c.

// Numbers the kinds that some actor has.
void lk_save_kinds(lk_saver *saver, lurk_world *world);
lurk_status lk_load_kinds(lk_loader *loader);

// The actor's kind as it was saved, or null.
static inline lk_saved_kind *lk_saved_kind_of(const lk_loader *loader, uint32_t actor) {
  uint32_t place = loader->kinds_of.at[actor];
  return place == LK_NO ? NULL : &loader->kinds.at[place];
}

// Null if the number is none of the kind's.
static inline lk_saved_state *lk_saved_state_of(const lk_loader *loader, const lk_saved_kind *kind,
                                                uint32_t number) {
  return number + 1 < kind->state_count ? &loader->states.at[kind->first_state + 1 + number] : NULL;
}

void lk_retune_def(lurk_world *world, lk_saved_kind *kind, lurk_def_type type, void *def);

// Each of an actor's settings that was its kind's becomes what its kind's is now.
static inline void lk_retune(const lk_loader *loader, uint32_t actor, lurk_def_type type,
                             void *def) {
  lk_saved_kind *kind = lk_saved_kind_of(loader, actor);
  if (kind && kind->is_retuned) lk_retune_def(loader->world, kind, type, def);
}

// The rest, in the order that they load.

void lk_save_actors(lk_saver *saver, const lurk_world *world);
// A name that is still the same is shared with the world, until `next` disowns it.
lurk_status lk_load_actors(lk_loader *loader);
void lk_disown_names(lk_loader *loader);

void lk_save_senses(lk_saver *saver, const lurk_world *world);
lurk_status lk_load_senses(lk_loader *loader);
void lk_swap_senses(lurk_world *world, lurk_world *next);

// A sense in a set of them. Some share a bit.
static inline uint64_t lk_sense_bit(lk_percept percept) {
  return (uint64_t)1 << percept.sense % 64;
}

// Returns the senses of those that have an origin, so that lk_save_news can skip the others.
uint64_t lk_save_percepts(lk_saver *saver, const lurk_world *world);
lurk_status lk_load_percepts(lk_loader *loader);

void lk_save_stealth(lk_saver *saver, const lurk_world *world);
lurk_status lk_load_stealth(lk_loader *loader);

void lk_save_queues(lk_saver *saver, const lurk_world *world);
lurk_status lk_load_queues(lk_loader *loader);

void lk_save_news(lk_saver *saver, const lurk_world *world, uint64_t senses);
lurk_status lk_load_news(lk_loader *loader);

// One that a pass over the brains will soon come to, or null. They are scattered over the heap.
static inline const lurk_machine *lk_later_brain(const lurk_world *world, uint32_t actor) {
  uint32_t later = actor + LK_LOOK_AHEAD;
  return later < lk_body_count(&world->bodies) ? world->brains.at[later] : NULL;
}

void lk_save_brains(lk_saver *saver, const lurk_world *world);
// Checks them and finds each a machine, which may be one that the world is still using.
lurk_status lk_load_brains(lk_loader *loader);
// Once nothing can fail, and before the actors are swapped in.
void lk_fill_brains(lk_loader *loader);
// Those of `next` that the world does not have.
void lk_release_spare_brains(lk_loader *loader);

void lk_save_solids(lk_saver *saver, const lurk_world *world);
lurk_status lk_load_solids(lk_loader *loader);
// Once the actors are in place.
void lk_change_solids(lk_loader *loader);

void lk_save_terrain(lk_saver *saver, const lurk_world *world);
lurk_status lk_load_terrain(lk_loader *loader);
void lk_swap_terrain(lk_loader *loader);
// Once the solids are in place.
void lk_recall_changes(lk_loader *loader);

// lk_load_terrain loads these, between the links and the barriers.
void lk_save_movers(lk_saver *saver, const lurk_world *world);
// A patrol that is still the same is shared with the world, until `next` disowns it.
lurk_status lk_load_movers(lk_loader *loader);
void lk_disown_patrols(lk_loader *loader);

void lk_save_turns(lk_saver *saver, const lurk_world *world);
lurk_status lk_load_turns(lk_loader *loader);

void lk_save_responses(lk_saver *saver, const lurk_world *world);
lurk_status lk_load_responses(lk_loader *loader);

void lk_save_evidence(lk_saver *saver, const lurk_world *world);
lurk_status lk_load_evidence(lk_loader *loader);

void lk_save_searches(lk_saver *saver, const lurk_world *world);
lurk_status lk_load_searches(lk_loader *loader);

void lk_save_planner(lk_saver *saver, const lurk_world *world);
lurk_status lk_load_planner(lk_loader *loader);

#endif
