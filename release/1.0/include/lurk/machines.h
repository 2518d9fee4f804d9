// State machines. They need no world.
//
// A chart holds states, facts and rules. A machine is one run through a chart, and any number can
// share it. Every transition goes through one door: the old state's `exit`, an entry in the
// history, the new state's `enter`. Every `enter` gets exactly one `exit`.
//
// A step runs the root's `update`, makes the transitions that are due, runs the state's `update`,
// and makes those that this brought about.
//
// A failed call leaves its message with the chart, for lurk_get_chart_error.
#ifndef LURK_MACHINES_H
#define LURK_MACHINES_H

#include "world.h"

// Limits.
#define LURK_MAX_STATES 250    // In one chart.
#define LURK_MAX_FACTS 250     // In one chart.
#define LURK_MAX_RULES 1000    // In one chart.
#define LURK_MAX_TERMS 8       // In one rule's condition.
#define LURK_MAX_MEMBERS 128   // Of one state's data.
#define LURK_MAX_REASON 63     // Bytes. A longer reason is cut short.
#define LURK_MAX_CHAIN 12      // Transitions in one step, besides one to a terminal state.
#define LURK_HISTORY_LENGTH 16 // The transitions that a machine remembers.
#define LURK_TIMER_COUNT 4     // For each state.
#define LURK_FOREVER 1e30      // A sleep that no time ends.

// States, facts and rules.
typedef struct lurk_chart lurk_chart;

// One run through a chart.
typedef struct lurk_machine lurk_machine;

// What a hook is told. It is valid until the hook returns. Later versions append members.
typedef struct lurk_moment {
  lurk_machine *machine;
  lurk_world *world;   // These three are null or none unless the machine is an actor's brain.
  lurk_id actor, kind; // The actor is stale in the `exit` of a state that removed it.
  void *context;       // From the hook's own def.
  void *data;          // The current state's. It is all zero when `enter` begins.
  void *root_data;     // The root's, which lasts as long as the machine.
  uint64_t user;       // The machine's, or its actor's.
  double seconds;      // The length of this step, or 0 outside one.
  double time;         // Seconds in the current state.
} lurk_moment;

// A hook may request states, start timers, and change or destroy any machine, its own included. In
// a world it may add, change and remove anything. It may not step its own machine or world.
typedef void lurk_state_fn(const lurk_moment *now);

// Works out a fact. It must change nothing. A rule takes any value but 0 as true.
typedef double lurk_fact_fn(const lurk_moment *now);

// Where a chart that belongs to no world gets its memory, and leaves its messages.
typedef struct lurk_chart_def {
  lurk_stamp stamp;
  lurk_allocate_fn *allocate; // Null: malloc. Give both functions or neither.
  lurk_release_fn *release;   // Frees what `allocate` returned.
  lurk_log_fn *log;           // Gets each error message.
  void *context;              // Passed to all three.
} lurk_chart_def;

// The type of a member of a state's data.
typedef enum lurk_member_type {
  LURK_MEMBER_BYTE = 0,
  LURK_MEMBER_BOOL = 1,  // One byte, as C's bool.
  LURK_MEMBER_INT32 = 2, // Signed or not.
  LURK_MEMBER_INT64 = 3, // The same, or an id.
  LURK_MEMBER_FLOAT = 4, // A snapshot holds 0 for one that is not a number.
  LURK_MEMBER_DOUBLE = 5,
} lurk_member_type;

// One member of a state's data: `count` numbers of one type, so a lurk_vec3 is 3 floats.
typedef struct lurk_member {
  char name[32];                // With a terminator.
  uint32_t offset, type, count; // In bytes; a lurk_member_type; and how many.
} lurk_member;

// A state's hooks and data. Any hook may be null. One def can serve many charts.
typedef struct lurk_state_def {
  lurk_stamp stamp;
  lurk_state_fn *enter;  // On each transition into the state.
  lurk_state_fn *update; // In every step, from the one that enters the state, unless it sleeps.
  lurk_state_fn *exit;   // Once for each `enter`.
  void *context;         // Passed to all three, in the moment.
  uint32_t data_size;    // Bytes of scratch, aligned for a double. Keep no pointer in it.
  lurk_bool terminal;    // On: nothing leaves it, and a request or rule for it beats all others.
  // With these, a snapshot holds the data by name, and loads on any platform and after members are
  // added or removed. With none it holds the raw bytes, padding and all.
  const lurk_member *members;
  uint32_t member_count;
  // On: seeing, losing or forgetting the sight of a friend does not wake a brain in this state. It
  // is on in the stock states and root. A root that has an `update` must have it on too.
  lurk_bool ignores_friends;
} lurk_state_def;

// A number that rules can test.
typedef struct lurk_fact_def {
  lurk_stamp stamp;
  lurk_fact_fn *read; // Null: each machine stores the value, which is 0 until lurk_set_fact.
  void *context;      // Passed to `read`, in the moment.
  // On: `read` can change with nothing waking the machine, so a rule that needs it is tested in
  // every step.
  lurk_bool polled;
  uint32_t reserved; // Must be 0.
} lurk_fact_def;

// How to make a machine that is no actor's brain.
typedef struct lurk_machine_def {
  lurk_stamp stamp;
  uint64_t user;     // The game's own value. It comes back in moments.
  uint32_t seed;     // Of its random stream.
  uint32_t reserved; // Must be 0.
} lurk_machine_def;

// A rule, as lurk_add_rule took it. Its pointers are valid until the chart next changes.
typedef struct lurk_rule {
  const char *to, *when, *reason; // The reason may be null.
  int32_t priority;
  uint32_t reserved;
  char from[LURK_TEXT_SIZE];
} lurk_rule;

// One entry in a machine's history.
typedef struct lurk_transition {
  const char *from, *to;            // States' names, valid until the chart next changes.
  double time;                      // On the machine's clock, which for a brain is the world's.
  char reason[LURK_MAX_REASON + 1]; // With a terminator.
} lurk_transition;

// A machine as it is now.
typedef struct lurk_machine_info {
  lurk_chart *chart;
  const char *state;      // The current state's name.
  void *data, *root_data; // As in lurk_moment.
  uint64_t user;
  uint64_t transition_count;   // In all its life, so that a caller can tell which ones are new.
  double time;                 // Seconds in the state.
  lurk_bool asleep, suspended; // See lurk_sleep and lurk_suspend_machine.
} lurk_machine_info;

static inline lurk_chart_def lurk_default_chart(void) {
  lurk_chart_def def;
  lurk_init_def(NULL, LURK_DEF_CHART, &def, sizeof def);
  return def;
}

static inline lurk_state_def lurk_default_state(void) {
  lurk_state_def def;
  lurk_init_def(NULL, LURK_DEF_STATE, &def, sizeof def);
  return def;
}

static inline lurk_fact_def lurk_default_fact(void) {
  lurk_fact_def def;
  lurk_init_def(NULL, LURK_DEF_FACT, &def, sizeof def);
  return def;
}

static inline lurk_machine_def lurk_default_machine(void) {
  lurk_machine_def def;
  lurk_init_def(NULL, LURK_DEF_MACHINE, &def, sizeof def);
  return def;
}

// Charts. A null def means the defaults. A chart cannot be changed or destroyed while a machine
// uses it: that is LURK_ERROR_BUSY. The name of a state or fact has no space and none of , < > = !
// in it, and is none of the words "any", "but", "and" and "not".

// Makes an empty chart. On failure *chart is null, and `error`, if given, says why.
LURK_API lurk_status lurk_create_chart(const lurk_chart_def *def, lurk_chart **chart,
                                       lurk_message *error);

// Frees a chart. Null is fine. A kind's chart is refused, since it belongs to the world.
LURK_API lurk_status lurk_destroy_chart(lurk_chart *chart);

// Why the latest failed call on this chart or its machines failed. A kind's chart shares its
// world's message.
LURK_API const char *lurk_get_chart_error(const lurk_chart *chart);

// Adds a state, whose name must be new.
LURK_API lurk_status lurk_add_state(lurk_chart *chart, const char *name, const lurk_state_def *def);

// Gives a state other hooks, and keeps the rules that name it.
LURK_API lurk_status lurk_swap_state(lurk_chart *chart, const char *name,
                                     const lurk_state_def *def);

// A state's def, to share with another chart or to wrap in your own. A null name gives the root's.
// A wrapper keeps at least its `data_size`, and calls its hooks with a copy of the moment that has
// its `context`.
LURK_API lurk_status lurk_find_state_sized(lurk_chart *chart, const char *name, lurk_state_def *def,
                                           size_t size);
static inline lurk_status lurk_find_state(lurk_chart *chart, const char *name,
                                          lurk_state_def *def) {
  return lurk_find_state_sized(chart, name, def, sizeof *def);
}

// Machines start in this state. Until then they start in the first that is not terminal.
LURK_API lurk_status lurk_set_start(lurk_chart *chart, const char *name);

// The root is a state that a machine is in all its life, round whichever other. Its `update` runs
// first in each step unless the machine sleeps, or is in a terminal state that has no `update`, so
// it is the place to gather facts. A request from its `enter` chooses the state to start in.
LURK_API lurk_status lurk_set_root(lurk_chart *chart, const lurk_state_def *def);

// Adds a fact, whose name must be new. Every chart has two already: `time` in the state, and
// `done`, from lurk_finish_state.
LURK_API lurk_status lurk_add_fact(lurk_chart *chart, const char *name, const lurk_fact_def *def);

// Goes from one state to another when a condition holds.
//
// `from` is a state, a list such as "idle, patrol", "any", or "any but hurt, stagger". `when` is
// terms joined by "and", each one `fact`, `not fact`, or a fact compared with a number by one of
// < <= > >= == != as in "sees_hostile and time >= 0.5". A number is a plain decimal of up to 15
// digits. A null `reason` is the one that lurk_finish_state was given, if the rule asks for `done`,
// and otherwise the condition's text.
//
// The highest priority is tested first, and of equals the oldest. A rule never restarts the current
// state, but while it holds, it shuts out the "any" rules below it.
LURK_API lurk_status lurk_add_rule(lurk_chart *chart, const char *from, const char *to,
                                   const char *when, int32_t priority, const char *reason);

// No rule leads from `from` to `to` any longer. `from` is read as in lurk_add_rule. It is an error
// if none did.
LURK_API lurk_status lurk_remove_rules(lurk_chart *chart, const char *from, const char *to);

// These list a chart, counted from 0, and give null or false past the last. Rules come in the
// order that they are tested.
LURK_API const char *lurk_get_state_name(const lurk_chart *chart, uint32_t index);
LURK_API const char *lurk_get_fact_name(const lurk_chart *chart, uint32_t index);
LURK_API bool lurk_get_rule_sized(const lurk_chart *chart, uint32_t index, lurk_rule *rule,
                                  size_t size);
static inline bool lurk_get_rule(const lurk_chart *chart, uint32_t index, lurk_rule *rule) {
  return lurk_get_rule_sized(chart, index, rule, sizeof *rule);
}

// Machines. An actor's brain is a machine too, but its world makes, steps and destroys it.

// Makes a machine, and enters its first state. A null def means the defaults. If a hook destroys it
// at once, *machine is null.
LURK_API lurk_status lurk_create_machine(lurk_chart *chart, const lurk_machine_def *def,
                                         lurk_machine **machine);

// Exits the state and frees the machine: from inside one of its hooks, once that returns. Null is
// fine.
LURK_API lurk_status lurk_destroy_machine(lurk_machine *machine);

// Advances it by `seconds` (0 to 1e6). A chain of more than LURK_MAX_CHAIN transitions is cut off,
// with LURK_ERROR_LIMIT. The machine is then in the last state that it entered, and can go on.
LURK_API lurk_status lurk_step_machine(lurk_machine *machine, double seconds);

// Asks for a transition. `reason` may be null. A request for the current state does nothing, nor
// does any in a terminal state. One from inside the machine's own hook waits until that returns,
// and one to a brain waits for its turn in a step. A waiting request is replaced by a later one,
// unless it is for a terminal state. It comes before any rule but one for a terminal state.
LURK_API lurk_status lurk_request_state(lurk_machine *machine, const char *state,
                                        const char *reason);

// Makes `done` true until the state is left: for a state that has done its work, or for the game
// when an animation ends. `reason` may be null.
LURK_API lurk_status lurk_finish_state(lurk_machine *machine, const char *reason);

// Sets a stored fact. A change wakes the machine.
LURK_API lurk_status lurk_set_fact(lurk_machine *machine, const char *fact, double value);

// The value of any fact now, stored or worked out.
LURK_API lurk_status lurk_get_fact(lurk_machine *machine, const char *fact, double *value);

// Starts one of the state's timers, counted from 0. Its end wakes the machine, and leaving the
// state clears it. A time within a millionth of the end counts as the end, so that 30 steps of
// 1/60 make 0.5.
LURK_API lurk_status lurk_start_timer(lurk_machine *machine, uint32_t timer, double seconds);

// The seconds that a timer has left: 0 if it has ended, was never started or does not exist.
LURK_API double lurk_get_timer(const lurk_machine *machine, uint32_t timer);

// Leaves out the state's `update` for up to this long. It is woken by a timer, a changed fact,
// lurk_finish_state and lurk_wake. A brain is also woken when a percept changes, its health or
// settings change, or an order is given or ends. Rules fire on time regardless.
LURK_API lurk_status lurk_sleep(lurk_machine *machine, double seconds);

// Makes sure that the machine's next step runs its hooks and rules, even if it is then put to
// sleep.
LURK_API lurk_status lurk_wake(lurk_machine *machine);

// While a machine is suspended its time stands still, and it does nothing but enter a terminal
// state on request. Other requests wait.
LURK_API lurk_status lurk_suspend_machine(lurk_machine *machine, bool suspended);

// The next of the machine's own random numbers, from 0 up to but not including 1. A brain's stream
// follows from the world's seed and the actor's id. 0 for a null machine.
LURK_API double lurk_random(lurk_machine *machine);

// Describes a machine.
LURK_API lurk_status lurk_get_machine_sized(lurk_machine *machine, lurk_machine_info *info,
                                            size_t size);
static inline lurk_status lurk_get_machine(lurk_machine *machine, lurk_machine_info *info) {
  return lurk_get_machine_sized(machine, info, sizeof *info);
}

// Lists the latest transitions, newest first.
LURK_API lurk_status lurk_get_history_sized(lurk_machine *machine, lurk_transition *transitions,
                                            uint32_t capacity, uint32_t *count, size_t size);
static inline lurk_status lurk_get_history(lurk_machine *machine, lurk_transition *transitions,
                                           uint32_t capacity, uint32_t *count) {
  return lurk_get_history_sized(machine, transitions, capacity, count, sizeof *transitions);
}

#endif
