// The stages of a step, and the scratch that they hand to each other. Nothing here outlasts a step
// but as a cache. A stage returns false if memory ran out.
#ifndef LK_WORK_H
#define LK_WORK_H

#include "perception/hearing.h"
#include "perception/reviews.h"

// What one look found.
typedef struct lk_view {
  uint32_t sensor, owner;
  uint32_t first, count; // Of its targets.
  bool thorough;         // Their percepts need refreshing even if the list is the same.
} lk_view;

// Before occluders have been asked, a view has a target for each sight point that is clear so far,
// and a line to go with it. This is set in those that no occluder may block.
#define LK_UNBLOCKABLE 0x80000000u

typedef struct lk_findings {
  LK_ARRAY(lk_view) views;
  lk_indices targets;
  LK_ARRAY(lurk_line) lines;
} lk_findings;

// What it takes to find the middle of a sensor's cone.
typedef struct lk_perch {
  uint32_t mount;
  float lead; // How far ahead of the mount it is.
} lk_perch;

typedef struct lk_queued_look {
  uint32_t sensor, mount;
  uint32_t cell_end; // Where the next cell's looks begin in the queue.
  uint32_t node; // A guess: one of the fixed tree's that the looks here walked in the last step.
} lk_queued_look;

// A look under way.
typedef struct lk_look {
  lk_fan *fan;
  const lk_sensor *sensor;
  uint32_t index;  // Of the sensor.
  uint32_t passed; // How many picks need no line. The job lists them, from the fan's first on.
  uint32_t rays;   // How many need one.
} lk_look;

// One thread's share of the looks. A job never allocates: when it runs out of room it stops and
// says what it wants, and goes on once the calling thread has made room.
typedef struct lk_job {
  uint32_t next, end; // In the order of the looks.
  uint32_t points_wanted, targets_wanted;
  lk_findings findings;
  lk_points neighbours, picks;
  lk_indices passed;
  lk_nearby *nearby;
  lk_effort effort;
  char apart[LK_CACHE_LINE]; // Keeps two jobs off one cache line.
} lk_job;

// A line for the occluders.
typedef struct lk_question {
  uint32_t sensor, target;
  lurk_line line;
  lurk_id blocked_by; // The answer: an occluder, or none.
} lk_question;

// What one sight point adds to the rate of a gauge.
typedef struct lk_glimpse_rate {
  uint32_t gauge, sensor;
  uint32_t question; // LK_NO if no occluder can block it.
  double rate;
} lk_glimpse_rate;

// With room for this many, the first sightings of a game allocate nothing.
enum { LK_LEAST_GAUGES = 64 };

// The price of a look that can change nothing: it saw no one, and has no candidates.
#define LK_IDLE UINT32_MAX

typedef struct lk_work {
  double now;    // The time at the end of this step.
  bool thorough; // Attitudes may have changed, so every look must be committed.
  bool sweep;    // Actors have left.
  bool any_forced;

  // Cached until sensors or actors change.
  lk_bits active, timed;      // Sensors that are on, and those of them with an interval.
  LK_ARRAY(lk_perch) perches; // By sensor.
  lk_floats reaches_squared;  // By actor: how far the sensors that it carries can see.
  lk_indices sole_sensors;    // By actor: the one sensor that it carries, or LK_NO if it has more.
  uint32_t active_count;
  float typical_reach;
  lk_bits is_target; // By actor: whether some sensor may see it.
  lk_indices targets;
  lk_indices target_layers; // By actor.
  bool has_repeats;         // Whether a look may pick one target more than once.
  bool has_offsets;         // Whether some target's sight points are not simply its position.

  // The targets as they are now.
  lk_motions beholding; // Becomes lk_perception.beheld.
  lk_vectors places;    // Also scratch for whoever builds a grid.
  lk_indices place_owners;
  lk_grid target_grid;
  lk_points points; // In the grid's order.
  bool has_handful; // So few points that every look simply tests them all, wherever it stands.

  bool is_dim, is_murky; // Some target may be in less than full light. That, or there is smoke.
  lk_floats lights;      // By actor, if it is dim.

  // Who looks, and what they find.
  lk_bits awake;
  lk_indices near;  // Actors.
  lk_indices looks; // Sensors.
  lk_grid look_grid;
  LK_ARRAY(lk_queued_look) queue; // In the grid's order.
  uint32_t queue_life;            // For how many more steps it may be kept.
  LK_ARRAY(lk_job) jobs;
  lk_findings findings;

  // The ray budget.
  uint32_t ray_budget;
  bool is_pricing;          // Jobs only fill in the prices.
  lk_indices prices;        // By sensor: the rays that its look needs, or LK_IDLE.
  lk_pairs line;            // Sensors, in the low 32 bits of keys that put the longest wait first.
  lk_indices late, put_off; // Sensors whose looks the last step put off, and this one.

  // What hooks are asked, and their answers.
  lk_pairs candidates; // A sensor and an actor. Sorted.
  lk_indices asked;    // The sensors in the gatherer's batch.
  bool gathered, candidates_lost;
  LK_ARRAY(lk_question) questions;
  lk_pairs classified; // Sorted.
  lk_indices attitudes;
  LK_ARRAY(uint64_t) batch; // Room for the arrays of a batch.

  lk_stimuli stimuli; // Sorted by pair, with the one that counts first.
  lk_stimuli spare_stimuli;
  uint32_t queued_taken, noises_taken, calls_taken;
  LK_ARRAY(lk_tidings) tidings;  // One for each call, and then those of noises.
  LK_ARRAY(lk_telling) tellings; // Sorted. They last as long as the step's events.
  lk_acoustics acoustics;

  lk_pairs weighed;
  lk_indices watched; // The places of the gauges that need a look.
  lk_gauges gauges;   // Becomes lk_perception.gauges.
  LK_ARRAY(lk_glimpse_rate) glimpses;
  // Where each block of observers begins in lk_perception.gauges, and then where the last ends. The
  // count is of blocks, and is 0 if there is no such index.
  lk_indices gauge_starts;

  lk_pairs spare_pairs;
  lk_reviews reviews;
} lk_work;

// sensors.c
bool lk_compile_sensors(lk_perception *p);
// For those about to look that the gatherer has changed. They stay marked for the next step.
void lk_recompile_looks(lk_perception *p);
void lk_close_sensors(lk_perception *p);

// survey.c
bool lk_choose_targets(lk_perception *p);
bool lk_survey_targets(lk_perception *p);
// Notes the poses of one job's share of the targets.
void lk_behold_targets(const lk_perception *p, uint32_t job, uint32_t jobs);
bool lk_schedule_looks(lk_perception *p);
bool lk_is_due(const lk_perception *p, uint32_t sensor, double from, double to);

// budget.c
// Forces the looks that were put off, which makes them due and their views thorough.
bool lk_recall_late_looks(lk_perception *p);
// Cuts the list of looks down to the budget, and marks the sensors that must wait.
bool lk_ration_looks(lk_perception *p);
// A step ends with one of these: the first if it is committed.
void lk_count_waits(lk_perception *p);
void lk_unmark_put_off(lk_perception *p);

// share.c
bool lk_price_looks(lk_perception *p);
bool lk_run_looks(lk_perception *p);
void lk_release_findings(lk_context *context, lk_findings *findings);

// look.c
void lk_run_job(void *perception, uint32_t index);

// views.c
// Returns how many of the looks there was room for.
uint32_t lk_keep_views(const lk_perception *p, lk_job *job, const lk_look *looks, uint32_t count);
// Of a view's sorted targets, keeps once each that has enough sight points. Returns how many.
uint32_t lk_tally(const lk_perception *p, uint32_t sensor, uint32_t *targets, uint32_t count);

// stimuli.c
bool lk_collect_stimuli(lk_perception *p);
void lk_finish_stimuli(lk_perception *p);

// news.c
// Whether a listener that a call reaches would take it in.
bool lk_heeds(const lk_perception *p, const lk_call *call, uint32_t listener);
bool lk_pass_on(lk_perception *p, uint32_t index, uint32_t listener);
// Starts the step's tidings, and delivers the calls by radio.
bool lk_broadcast_calls(lk_perception *p);
// Once the stimuli are sorted, leaves a pair news only if it has nothing else, and then the best.
void lk_sift_news(lk_perception *p);
// Also counts the `told` events that there may be.
bool lk_reserve_origins(lk_perception *p, uint32_t *tellings);

// Null unless the stimulus is news.
static inline const lk_tidings *lk_news_in(const lk_perception *p, const lk_stimulus *stimulus) {
  bool is_news = stimulus->tidings && stimulus->sense == LURK_SENSE_NEWS;
  return is_news ? &p->work->tidings.at[stimulus->tidings - 1] : NULL;
}

// Step lengths and memories are rounded, so a memory of exactly 180 steps could last 181 without
// the slack.
static inline double lk_fades_at(double sensed_at, float memory) {
  return sensed_at + memory * (1 - 1e-6);
}

// hooks.c: each asks about what the work holds, and leaves the answers there.
bool lk_ask_gatherer(lk_perception *p, const uint32_t *sensors, uint32_t count);
bool lk_ask_occluders(lk_perception *p);
bool lk_ask_classifiers(lk_perception *p);
// The index of the first pair that is not below `pair`.
uint32_t lk_pair_place(const lk_pairs *pairs, lk_pair pair);
// Sorts, and drops repeats.
bool lk_sort_pairs(lk_perception *p, lk_pairs *pairs);

// stages.c
bool lk_occlude_views(lk_perception *p);
bool lk_classify_views(lk_perception *p);
lurk_attitude lk_attitude_now(const lk_perception *p, lk_pair pair);

// gauges.c
bool lk_weigh_awareness(lk_perception *p);
void lk_commit_awareness(lk_perception *p);

// commit.c
void lk_commit(lk_perception *p);

// report.c
void lk_log_looks(lk_perception *p, double from);

// Holds every point of floats within a radius. Rounding never crosses a float, so unlike
// lk_box_grown it needs no margin that grows with the distance from the origin.
static inline lk_box lk_box_within(lurk_vec3 at, float radius) {
  float r = radius * 1.000001f + 1e-30f;
  return (lk_box){{at.x - r, at.y - r, at.z - r}, {at.x + r, at.y + r, at.z + r}};
}

// As lk_is_gone, for one that was there in the last step. In most steps it reads nothing.
static inline bool lk_has_left(const lk_perception *p, uint32_t actor) {
  return p->work->sweep && lk_is_gone(p, actor);
}

static inline float lk_light_in_step(const lk_perception *p, uint32_t target) {
  return p->work->is_dim ? p->work->lights.at[target] : 1;
}

static inline const lk_view *lk_new_view(const lk_perception *p, const lk_sensor *sensor) {
  return sensor->view ? &p->work->findings.views.at[sensor->view - 1] : NULL;
}

static inline uint32_t *lk_view_targets(const lk_perception *p, const lk_view *view) {
  return view->count ? p->work->findings.targets.at + view->first : NULL;
}

// What a sensor makes of a target in this step. What is seen and not fresh is from an earlier look.
typedef struct lk_sighting {
  bool saw, sees, is_fresh, is_live;
} lk_sighting;

static inline lk_sighting lk_sighting_by(const lk_perception *p, const lk_sensor *sensor,
                                         uint32_t target) {
  const lk_view *view = lk_new_view(p, sensor);
  bool saw = lk_has_index(lk_seen_by(p, sensor), sensor->seen.count, target);
  bool sees = view ? lk_has_index(lk_view_targets(p, view), view->count, target) : saw;
  bool every_step = (sensor->flags & (LK_EVERY_STEP | LK_PUT_OFF)) == LK_EVERY_STEP;
  return (lk_sighting){saw, sees, sees & (view || every_step), sees & every_step};
}

#endif
