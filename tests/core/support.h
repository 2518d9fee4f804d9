// Short ways to build a scene on the plan (see runner.h) and to ask what came of it.
#ifndef LURK_TESTS_SUPPORT_H
#define LURK_TESTS_SUPPORT_H

#include "runner.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define TICK (1.0 / 60)

enum { GUARDS = 1, PLAYERS = 2, GUARD_USER = 1001, PLAYER_USER = 1002 };

// The usual cast, made by add_cast.
extern lurk_id guard, player, sensor;

#define HERE __FILE__, __LINE__
#define assert_ok(call) check_ok(call, HERE)
#define assert_near(value, expected, error) check_near(value, expected, error, HERE)
#define assert_at(point, expected) check_at(point, expected, HERE)
#define assert_contains(text, part) check_contains(text, part, HERE)
#define assert_zeroed(object) assert_true(is_zeroed(&(object), sizeof(object)))
#define assert_events(actor, target, text) assert_string_equal(events_of(actor, target), text)
#define assert_refused(call, status, words)                                                        \
  do {                                                                                             \
    assert_int_equal(call, status);                                                                \
    assert_contains(lurk_get_error(world), words);                                                 \
  } while (0)
#define assert_bad(call, words) assert_refused(call, LURK_ERROR_ARGUMENT, words)
#define assert_bad_id(call) assert_int_equal(call, LURK_ERROR_ID)

// The call may fail only for a refused allocation. That changes nothing, so it then succeeds.
#define RETRY(call) assert_true(check_got_through(call, HERE) || (call) == LURK_OK)

bool check_got_through(lurk_status status, const char *file, int line);
void check_ok(lurk_status status, const char *file, int line);
void check_near(double value, double expected, double error, const char *file, int line);
void check_at(lurk_vec3 point, lurk_vec3 expected, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void assert_all_bad(const lurk_status *statuses, uint32_t count);
bool is_zeroed(const void *object, size_t size);
double distance_between(lurk_vec3 a, lurk_vec3 b);

#define SET_ACTOR(id, field, value)                                                                \
  do {                                                                                             \
    lurk_id subject = (id);                                                                        \
    lurk_actor_def edited = actor_def(subject);                                                    \
    edited.field = (value);                                                                        \
    assert_ok(lurk_set_actor(world, subject, &edited));                                            \
  } while (0)

#define SET_SENSOR(id, field, value)                                                               \
  do {                                                                                             \
    lurk_id subject = (id);                                                                        \
    lurk_sight_def edited = sensor_def(subject);                                                   \
    edited.field = (value);                                                                        \
    assert_ok(lurk_set_sensor(world, subject, &edited));                                           \
  } while (0)

// Changes one of a kind's settings, as in TUNE(kind, attack, windup, 1).
#define TUNE(subject, type, field, value)                                                          \
  do {                                                                                             \
    lurk_##type##_def edited = lurk_default_##type(world);                                         \
    assert_ok(lurk_get_settings(world, subject, &edited));                                         \
    edited.field = (value);                                                                        \
    assert_ok(lurk_set_settings(world, subject, &edited));                                         \
  } while (0)

// The guard, at the plan's origin and facing +x with one level sensor, and a hostile player.
void add_cast(double player_x, double player_y);

// An actor that faces +x.
lurk_id add_actor(double x, double y, uint32_t team);
lurk_actor_def actor_def(lurk_id actor);
void move_to(lurk_id actor, lurk_vec3 position);
void face(lurk_id actor, double x, double y);

// The default sensor, with its eye as high as a default sight point so that 3D measures like 2D.
lurk_sight_def level_sight(void);
lurk_id add_sensor(lurk_id owner, lurk_sight_def def);
lurk_sight_def sensor_def(lurk_id id);

// A solid whose frame is the plan.
lurk_solid_def solid_def(lurk_shape shape);
lurk_id add_solid(lurk_solid_def def);

// A box that is taller than anyone.
lurk_solid_def wall_def(double x0, double y0, double x1, double y1);
lurk_id add_wall(double x0, double y0, double x1, double y1);

// A box 1 wide that belongs to an actor and follows it, `ahead` of its position.
lurk_id add_body(lurk_id actor, double ahead);

void give_hearing(lurk_id actor);
void give_touch(lurk_id actor);
void give_health(lurk_id actor, float amount);
void make_noise(lurk_id maker, lurk_vec3 position, float radius);
// A blow that is felt, and takes no health.
void deal_damage(lurk_id victim, lurk_id attacker, lurk_vec3 from);

// The kind with a stock kind's name, which is added if need be.
lurk_id stock_kind(const char *name);

// Gives an actor a brain whose one state, "idle", has this update and an int of data.
void give_reflex(lurk_id actor, lurk_state_fn *update);

void step(double seconds);
void tick(void);
void run_ticks(int count);

// Restores, strictly, a snapshot of this very moment.
void save_and_restore(void);

// Fails if the answer differs between the two directions, or from that of a ray.
bool is_clear(lurk_vec3 from, lurk_vec3 to);
bool is_clear_with(lurk_vec3 from, lurk_vec3 to, const lurk_filter_def *filter);
lurk_hit cast_ray(lurk_vec3 from, lurk_vec3 to);

bool knows(lurk_id observer, lurk_id target);
bool sees(lurk_id observer, lurk_id target);
lurk_percept percept_of(lurk_id observer, lurk_id target); // Fails if there is none.
uint32_t count_percepts(lurk_id observer);
lurk_report report_of(lurk_id id, lurk_id target);
lurk_explanation why(lurk_id observer, lurk_id target);
const char *state_of(lurk_id actor);

// Ticks, and gives the guard's verdict on the player. Fails if the step found otherwise.
lurk_verdict look(void);
lurk_verdict look_at(lurk_vec3 player_position);

// The last step's events, such as "lost sight, noticed hearing" or "attitude friendly".
const char *events_of(lurk_id actor, lurk_id target);
lurk_event event_at(uint32_t index);
uint32_t count_events(lurk_event_type type);

// Ticks until an event of the type comes and returns how many that took, or 0 after `limit`.
int ticks_until(lurk_event_type type, int limit);

// A running hash of all that the last step's events say.
uint64_t hash_events(uint64_t hash);

// Hooks that agree with Lurk's own stages. The gatherer offers everyone on a `roster`.
typedef struct roster {
  lurk_id actors[1024];
  uint32_t count;
} roster;
void gather_roster(void *context, lurk_world *caller, const lurk_gather_batch *batch);
bool occlude_nothing(void *context, lurk_world *caller, const lurk_occlude_batch *batch);
void classify_nothing(void *context, lurk_world *caller, const lurk_classify_batch *batch);

#endif
