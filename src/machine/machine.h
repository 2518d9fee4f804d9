// A running machine. It is one block: this struct, the root's data, the state's data, the stored
// facts, and last its notes, which few steps touch.
#ifndef LK_MACHINE_H
#define LK_MACHINE_H

#include "base/random.h"
#include "machine/chart.h"

// A time counts as reached once this share of it has passed.
#define LK_NEARLY (1 - 1e-6)

typedef struct lk_reason {
  char text[LURK_MAX_REASON + 1];
} lk_reason;

typedef struct lk_record {
  double time;
  uint8_t from, to;
  lk_reason reason;
} lk_record;

typedef struct lk_notes {
  lk_reason wanted, done;
  uint64_t transition_count;
  lk_record history[LURK_HISTORY_LENGTH]; // A ring, by that count.
} lk_notes;

// What becomes of a machine once its hooks have returned.
typedef enum lk_fate { LK_GOES_ON, LK_RESTARTS, LK_ENDS } lk_fate;

// Times are on its own clock, which stands still while it is suspended.
struct lurk_machine {
  lurk_chart *chart;
  lurk_moment moment; // But for its context and time.
  uint32_t slot;      // Its actor's.
  uint8_t state, wanted, fate, chain;
  bool is_started, is_entered; // Whether the root and the state are owed an exit.
  bool is_running, is_suspended, is_done;
  bool is_stirred;   // The next step must run it.
  bool is_unsettled; // Something that rules read has changed since they were tested.
  bool has_looped;
  bool awaits_look; // Its host's: one of its percepts will change at its next look, with no event.
  double entered_at, update_due, rules_due;
  double timers[LURK_TIMER_COUNT]; // When each counts as ended...
  float graces[LURK_TIMER_COUNT];  // ...which is this much early.
  double clock;                    // With no host: the sum of its steps.
  double lost;                     // The seconds that it has spent suspended...
  double frozen_at;                // ...and its time when it last was.
  lk_random random;
  double *facts;
  lk_notes *notes;
};

static inline double lk_outer_time(const lurk_machine *machine) {
  return machine->chart->host ? *machine->chart->host->clock : machine->clock;
}

static inline double lk_own_time(const lurk_machine *machine) {
  return machine->is_suspended ? machine->frozen_at : lk_outer_time(machine) - machine->lost;
}

static inline const char *lk_state_name(const lurk_machine *machine) {
  return machine->chart->states.at[machine->state].name;
}

// Running: machine.c.

// A machine that has not yet entered its first state.
lurk_status lk_make_machine(lurk_chart *chart, uint64_t seed, lurk_machine **machine);

// Makes a host's machine as it was when it was made, with a seed of 0, and runs no hook.
void lk_renew_machine(lurk_machine *machine);

// Runs one step, on a clock that has already moved. LURK_ERROR_LIMIT if the chain was cut off. A
// hook may have ended the machine, so the caller must not touch it afterwards.
lurk_status lk_run_machine(lurk_machine *machine, double seconds);

// Starts it if need be, and carries out its request, with no rules or updates. If a hook ends it,
// *machine becomes null.
lurk_status lk_serve_machine(lurk_machine **machine);

// Exits its state and root, now or when its hook returns, and then frees or rewinds it.
void lk_close_machine(lurk_machine *machine, lk_fate fate);

// Frees it and runs no hook.
void lk_discard_machine(lurk_machine *machine);

// Leaves a request for its next step or for the return of its hook.
void lk_want_state(lurk_machine *machine, uint32_t state, const char *reason);

void lk_stir(lurk_machine *machine);

// Tells the host when the machine is next due. Call after changing that from outside.
void lk_reschedule(lurk_machine *machine);
double lk_due_time(const lurk_machine *machine);

double lk_read_fact(const lurk_machine *machine, uint32_t fact);

// Cuts a reason short between two characters. Null is empty.
void lk_copy_reason(char to[LURK_MAX_REASON + 1], const char *reason);

lurk_transition lk_transition_of(const lurk_machine *machine, const lk_record *record);

#endif
