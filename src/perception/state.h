// Everything that perception keeps from one step to the next.
//
// A step costs what changes, not what is known. Each sensor keeps the sorted list of the targets
// that it sees, and a look that finds the same list again leaves no work behind. For that, a
// percept that an every-step sensor sees is *live*: it holds no position of its own, but reads the
// pose that the last step beheld, and takes a copy only when it stops being live: when the target
// is lost, or the ray budget puts the look off.
#ifndef LK_STATE_H
#define LK_STATE_H

#include "base/bits.h"
#include "base/jobs.h"
#include "base/lists.h"
#include "base/sort.h"
#include "geometry/fans.h"
#include "lurk/awareness.h"
#include "lurk/senses.h"
#include "lurk/sight.h"
#include "lurk/stages.h"
#include "perception/light.h"
#include "perception/teams.h"

// An observer and a target, in an order that sorts by observer first.
typedef uint64_t lk_pair;

static inline lk_pair lk_pair_of(uint32_t observer, uint32_t target) {
  return (lk_pair)observer << LK_INDEX_BITS | target;
}
static inline uint32_t lk_pair_observer(lk_pair pair) { return (uint32_t)(pair >> LK_INDEX_BITS); }
static inline uint32_t lk_pair_target(lk_pair pair) { return (uint32_t)pair & LK_UNKNOWN; }

typedef LK_ARRAY(lk_pair) lk_pairs;

// The key of anything that is sorted by pair.
#define LK_PAIR_OF(item) ((item).pair)

// A percept, as it stands in its observer's list, which is sorted by target.
typedef struct lk_percept {
  double forget_at;     // Applies once it is no longer current.
  uint32_t target : 24; // LK_UNKNOWN for no one in particular.
  uint32_t sense : 8;
  uint32_t belief : 28; // An index into the beliefs. A live one has none, and holds 0.
  uint32_t attitude : 2;
  uint32_t current : 1;
  uint32_t live : 1;
} lk_percept;

typedef struct lk_motion {
  lurk_vec3 position, velocity;
} lk_motion;

enum { LK_MOST_BELIEFS = 1 << 28 };

typedef struct lk_belief {
  lk_motion motion;
  lurk_vec3 last_seen;
  uint32_t has_last_seen : 1;
  uint32_t origin : 31; // One more than an index into the origins, or 0.
  double sensed_at;
} lk_belief;

// How a belief came to be. Only those that were told, or heard by ears that mind walls, have one.
typedef struct lk_origin {
  lurk_id teller, informant, witness; // The informant told the teller.
  lurk_vec3 direction;
  float distance, error;
  uint32_t tellings; // 0 for what the believer heard itself.
  uint32_t sense;    // By which it was first known.
  uint32_t way;      // A lurk_sound_way.
  uint32_t waited;   // Steps in a row that it has come since the believer left a place to another.
} lk_origin;

// What such a stimulus carries besides. The last two apply only to news.
typedef struct lk_tidings {
  lk_origin origin;
  double sensed_at;
  uint32_t attitude;
} lk_tidings;

// What a step reads of each actor.
typedef struct lk_actor {
  lk_list percepts;
  uint32_t first_sensor; // That it owns, or LK_NO.
  uint32_t team, layers;
  uint32_t max_percepts, dropped;
  uint8_t point_count; // Of its own sight points.
  bool perceivable, hidden;
  uint8_t debug : 1;
  uint8_t aware_of : 3; // The LURK_WATCH_* flags of its awareness. None if it has no awareness.
  uint8_t alertness : 2;
  uint8_t senses_no_foe : 1; // A cache: it is known to have no current percept of a hostile.
} lk_actor;

// The rest of it.
typedef struct lk_traits {
  lurk_vec3 *sight_points;
  uint32_t first_mounted; // The first sensor that it carries, or LK_NO.
  float hearing_sensitivity, hearing_memory, touch_memory;
  uint32_t hearing_layers, touch_layers; // None for an actor without that sense.
  uint32_t channels;
  float turn_loss, hearing_error;
  bool feels_overlaps, hears_walls;
  bool has_light; // From the game.
  float light;
} lk_traits;

enum {
  LK_EVERY_STEP = 1 << 0,
  LK_SWITCHED_OFF = 1 << 1,
  LK_CHOOSY = 1 << 2, // Layers alone do not say whom it watches.
  LK_NAMED = 1 << 3,  // It watches one target.
  LK_FLAT = 1 << 4,
  LK_THROUGH_WALLS = 1 << 5,
  LK_WORLD_MASK = 1 << 6,
  LK_OFFSET_EYE = 1 << 7,
  LK_NEEDS_SEVERAL = 1 << 8, // Of a target's sight points.
  LK_PUT_OFF = 1 << 9,       // Only during a step: the ray budget has no room for its look.
};

// What a look reads of each sensor, in one cache line. It is worked out from the sensor's settings
// before the looks, so the kernels and the exact gates always judge by the same numbers.
typedef struct lk_sensor {
  lk_list seen; // The slots of the actors that its latest look found, in order.
  uint32_t owner, mount;
  uint32_t next_of_owner;
  uint32_t view; // During a step, one more than the index of its new view, or 0.
  uint32_t flags;
  uint32_t target_layers, blocking_layers;
  float cos, sin;           // Of half the cone.
  float reach, near, range; // Nothing is seen beyond `reach`. Within `near` the cone may not count.
  float eye_height, memory;
} lk_sensor;

typedef struct lk_sight {
  lurk_sight_def def;
  lk_angle half_fov; // These allow for its owner's alertness.
  float fov, range, lose_range;
  uint32_t mount;
  uint32_t next_of_mount;
  uint32_t waited; // For how many steps in a row the ray budget has put its look off.
  bool is_urgent;  // It has been changed since it was added, so its next look cannot wait.
} lk_sight;

typedef struct lk_known_cone {
  float fov;
  lk_angle half;
} lk_known_cone;

typedef struct lk_stimulus {
  lk_pair pair;
  lk_motion motion;
  float memory;
  uint32_t sense;
  uint32_t order;   // Of two from one sense, the later wins.
  uint32_t tidings; // One more than an index into the step's tidings, or 0.
} lk_stimulus;

typedef struct lk_noise {
  lurk_vec3 position;
  float radius;
  uint32_t maker, layers;
} lk_noise;

typedef struct lk_call {
  lk_noise shout; // Its maker is the caller. On no layers if there is no shout.
  uint32_t channels, target;
  lk_motion motion;
  lk_tidings tidings;
} lk_call;

typedef struct lk_hook {
  lurk_id id;
  lurk_occlude_fn *occlude; // One of the two.
  lurk_classify_fn *classify;
  void *context;
  int32_t order;
} lk_hook;

typedef LK_ARRAY(lk_hook) lk_hooks;

typedef struct lk_event {
  lk_pair pair;
  lurk_vec3 at;
  uint8_t type, sense, attitude, level;
} lk_event;

// One observer's awareness of one target.
typedef struct lk_gauge {
  lk_pair pair;
  double value;
  double unseen_for, looked_at;
  lurk_vec3 position; // Where the target last raised it.
  float rate;
  uint8_t level; // As last told.
  bool is_seen;
} lk_gauge;

typedef LK_ARRAY(lk_gauge) lk_gauges;

// What a `told` event has no room for.
typedef struct lk_telling {
  lk_pair pair;
  lurk_id teller;
  float age;
} lk_telling;

// What a step did.
typedef struct lk_effort {
  uint64_t candidates, rays;
  uint32_t looks, looks_put_off, stimuli;
  uint64_t tested; // Pairs whose distance any sense tested. It depends on the kernels.
} lk_effort;

// Actors are checked for due percepts in blocks of this many: a word of bits.
enum { LK_DUE_BLOCK = 32 };

typedef LK_ARRAY(double) lk_times;
typedef LK_ARRAY(lk_motion) lk_motions;
typedef LK_ARRAY(lk_stimulus) lk_stimuli;

typedef struct lk_perception {
  lk_context *context;
  const lk_jobs *jobs;
  const lk_bodies *bodies;
  const lk_solids *solids;
  lurk_world *world; // Only to hand to hooks.
  uint32_t blocking_layers;
  lk_teams teams;
  double time;

  // By actor slot.
  LK_ARRAY(lk_actor) actors;
  LK_ARRAY(lk_traits) traits;
  lk_motions beheld;          // As of the last step, for those that were targets in it.
  lk_times due, due_by_block; // No percept of an actor, or of a block of them, is forgotten sooner.
  LK_ARRAY(lurk_awareness_def) awareness_defs; // Only as far as the last that has had one.
  uint32_t capped_count, overlapper_count, debugged_count, aware_count;

  // By sensor slot.
  lk_ids sensor_ids;
  LK_ARRAY(lk_sensor) sensors;
  LK_ARRAY(lk_sight) sights;
  // A cache, by alertness.
  lk_known_cone last_cones[LURK_ALERTNESS_ALERT + 1];
  lk_bits changed;        // Its settings are newer than its lk_sensor.
  lk_bits forced;         // It must look in the next step.
  lk_bits seeing;         // Its list is not empty.
  uint32_t waiting_count; // Of sensors whose `waited` is not 0.

  lk_lists lists;     // Of percepts.
  lk_lists sightings; // What sensors see. Every look reads these, so they are kept close together.
  LK_ARRAY(lk_belief) beliefs;
  lk_indices free_beliefs;
  LK_ARRAY(lk_origin) origins;
  lk_indices free_origins;
  lk_gauges gauges; // Sorted by pair.
  lk_lighting lighting;

  // What has happened since the last step.
  bool sensors_changed, targets_changed, attitudes_changed, actors_left;
  lk_stimuli queued;
  LK_ARRAY(lk_noise) noises;
  LK_ARRAY(lk_call) calls;
  lk_pairs fleeting; // Percepts that a stimulus made current in the last step. Sorted.

  lk_ids hook_ids;
  lk_hooks occluders, classifiers;
  lurk_gather_fn *gather;
  void *gather_context;
  bool in_hook, gathering;

  LK_ARRAY(lk_event) events;
  LK_ARRAY(lk_noise) sounded; // The last step's noises, and then its shouts.
  uint32_t sounded_noises;
  lk_effort effort;
  struct lk_work *work;
} lk_perception;

static inline lk_percept *lk_percepts_of(const lk_perception *p, uint32_t observer) {
  return lk_list_items(&p->lists, p->actors.at[observer].percepts);
}

static inline void lk_prefetch_percepts(const lk_perception *p, uint32_t observer) {
  const lk_percept *percepts = lk_percepts_of(p, observer);
  uint32_t count = p->actors.at[observer].percepts.count;
  if (count > 0) lk_prefetch_span(percepts, 0, LK_MIN(count, 96) * sizeof *percepts);
}

static inline uint32_t *lk_seen_by(const lk_perception *p, const lk_sensor *sensor) {
  return lk_list_items(&p->sightings, sensor->seen);
}

static inline void lk_prefetch_seen(const lk_perception *p, const lk_sensor *sensor) {
  const uint32_t *seen = lk_seen_by(p, sensor);
  if (!seen) return;
  // Kernels read it in eights. A list of up to four lines is fetched whole, with no branch.
  size_t last = sensor->seen.count + LK_WIDE - 1;
  LK_UNROLL
  for (size_t i = 0; i <= 4; i++) lk_prefetch(seen + last * i / 4);
}

static inline void lk_expect_due(lk_perception *p, uint32_t observer, double time) {
  double *own = &p->due.at[observer], *block = &p->due_by_block.at[observer / LK_DUE_BLOCK];
  *own = LK_MIN(*own, time);
  *block = LK_MIN(*block, time);
}

static inline uint32_t lk_layers_or_world(const lk_perception *p, int64_t layers) {
  return layers == LURK_WORLD_LAYERS ? p->blocking_layers : (uint32_t)layers;
}

// The dead see nothing.
static inline bool lk_is_switched_on(const lk_perception *p, uint32_t sensor) {
  return p->sights.at[sensor].def.enabled && !lk_is_dead(p->bodies, p->sensors.at[sensor].owner);
}

// The unknown target is never gone.
static inline bool lk_is_gone(const lk_perception *p, uint32_t actor) {
  return actor != LK_UNKNOWN && !lk_ids_live(&p->bodies->ids, actor);
}

static inline lurk_attitude lk_team_attitude(const lk_perception *p, uint32_t observer,
                                             uint32_t target) {
  if (target == LK_UNKNOWN) return LURK_NEUTRAL;
  return lk_teams_get(&p->teams, p->actors.at[observer].team, p->actors.at[target].team);
}

static inline bool lk_is_capped(const lk_actor *actor) { return actor->max_percepts != UINT32_MAX; }

#define LK_TARGET_OF(percept) ((uint32_t)(percept).target)
LK_DEFINE_PLACE(lk_percept_place, lk_percept, uint32_t, LK_TARGET_OF)

// What a percept believes, between steps.
static inline lk_belief lk_belief_of(const lk_perception *p, lk_percept percept) {
  if (!percept.live) return p->beliefs.at[percept.belief];
  lk_motion motion = p->beheld.at[percept.target];
  return (lk_belief){motion, motion.position, true, 0, p->time};
}

// The belief must have one.
static inline const lk_origin *lk_origin_of(const lk_perception *p, lk_belief belief) {
  return &p->origins.at[belief.origin - 1];
}

// Null for a percept that has none.
static inline lk_origin *lk_origin_in(const lk_perception *p, lk_percept percept) {
  uint32_t origin = percept.live ? 0 : p->beliefs.at[percept.belief].origin;
  return origin ? &p->origins.at[origin - 1] : NULL;
}

// There must be room.
static inline void lk_give_origin(lk_perception *p, lk_belief *belief, const lk_origin *origin) {
  lk_indices *free = &p->free_origins;
  uint32_t index = free->count ? free->at[--free->count] : p->origins.count++;
  p->origins.at[index] = *origin;
  belief->origin = index + 1;
}

// Call before a percept's belief is replaced or freed.
static inline void lk_drop_origin(lk_perception *p, lk_percept percept) {
  if (p->origins.count == p->free_origins.count || percept.live) return;
  lk_belief *belief = &p->beliefs.at[percept.belief];
  if (belief->origin) lk_push(p->free_origins, belief->origin - 1u);
  belief->origin = 0;
}

#endif
