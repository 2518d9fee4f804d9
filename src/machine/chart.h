// A chart's states, facts and rules. Each is named by its index, which never changes.
#ifndef LK_CHART_H
#define LK_CHART_H

#include "base/array.h"
#include "lurk/machines.h"

enum { LK_NO_STATE = 255, LK_FACT_TIME = 0, LK_FACT_DONE = 1 };

typedef struct lk_state {
  char *name;
  lurk_state_def def;
  uint32_t first_exit, exit_end; // In the chart's `exits`.
} lk_state;

typedef struct lk_fact {
  char *name;
  lurk_fact_def def;
} lk_fact;

// How a fact may stand to a term's number.
enum { LK_BELOW = 1, LK_EQUAL = 2, LK_ABOVE = 4 };

typedef struct lk_term {
  double number;
  uint8_t fact, accepts;
} lk_term;

typedef struct lk_state_set {
  uint32_t words[8];
  bool is_any; // It takes in states that are added later.
} lk_state_set;

typedef struct lk_rule {
  lk_state_set from;
  uint8_t to, term_count;
  bool asks_done;
  int32_t priority;
  uint32_t age; // Its number among all that the chart has had.
  char *when, *reason;
  lk_term terms[LURK_MAX_TERMS];
} lk_rule;

// The world whose brains run on a chart. `slot` is the actor's.
typedef struct lk_host {
  lurk_world *world;
  const double *clock;
  uint32_t depth; // How many of its machines are inside a hook.
  // Before each transition. If it refuses, the transition waits for the next step.
  bool (*make_room)(lurk_world *world);
  // Also of a start in a terminal state, with no `from`.
  void (*tell)(lurk_world *world, uint32_t slot, const lurk_transition *transition);
  void (*set_alarm)(lurk_world *world, uint32_t slot, double time);
  void (*suspend)(lurk_world *world, uint32_t slot);
} lk_host;

struct lurk_chart {
  lk_context *context;
  lk_host *host; // Null unless it is a kind's.
  LK_ARRAY(lk_state) states;
  LK_ARRAY(lk_fact) facts;
  LK_ARRAY(lk_rule) rules; // In the order that they are tested.
  lk_indices exits;        // While it has machines: for each state, the rules that lead from it.
  bool minds_friends;      // While it has machines: whether it does in any state.
  lurk_state_def root;
  uint32_t start; // Or LK_NO_STATE.
  uint32_t rules_added;
  uint32_t machine_count;
};

// The state that a host's charts always keep terminal.
#define LK_DEAD "dead"

static inline bool lk_has_state(const lk_state_set *set, uint32_t state) {
  return set->words[state / 32] >> state % 32 & 1;
}

static inline bool lk_is_terminal(const lurk_chart *chart, uint32_t state) {
  return state != LK_NO_STATE && chart->states.at[state].def.terminal;
}

static inline bool lk_is_stored(const lurk_chart *chart, uint32_t fact) {
  return fact > LK_FACT_DONE && !chart->facts.at[fact].def.read;
}

// Charts: chart.c.

// A copy of `base`, or with none, an empty chart. Null if memory ran out.
lurk_chart *lk_make_chart(lk_context *context, lk_host *host, const lurk_chart *base);
void lk_free_chart(lurk_chart *chart);

// Refuses a null chart, and one that a machine uses.
lurk_status lk_check_changeable(lurk_chart *chart);

// A piece of text, which need not end in a null.
typedef struct lk_word {
  const char *text;
  size_t length;
} lk_word;

bool lk_word_is(lk_word word, const char *text);

// LK_NO_STATE if there is none.
uint32_t lk_index_of_state(const lurk_chart *chart, lk_word name);

// These refuse an unknown name, and list the known ones.
lurk_status lk_find_state(lurk_chart *chart, lk_word name, uint32_t *index);
lurk_status lk_find_fact(lurk_chart *chart, lk_word name, uint32_t *index);

// A whole string. Null is empty.
lk_word lk_word_of(const char *text);

// Rules: rules.c.

void lk_order_rules(lurk_chart *chart);

// Whether the sight of a friend wakes a brain in this state.
static inline bool lk_minds_friends(const lurk_chart *chart, uint32_t state) {
  return !chart->states.at[state].def.ignores_friends ||
         (chart->root.update && !chart->root.ignores_friends);
}

// Call before its first machine is made. False if memory ran out.
bool lk_index_chart(lurk_chart *chart);

// Reading rules' text: grammar.c.

lurk_status lk_check_word(lurk_chart *chart, const char *noun, const char *name);
lurk_status lk_read_states(lurk_chart *chart, const char *text, lk_state_set *set);
lurk_status lk_read_condition(lurk_chart *chart, const char *text, lk_rule *rule);

#endif
