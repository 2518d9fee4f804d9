// Looks at things that no sensor watches, such as evidence, through the gates and hooks of sight.
#ifndef LK_GLANCES_H
#define LK_GLANCES_H

#include "perception/gates.h"

// A look that no gate of Lurk's own has stopped.
typedef struct lk_glance {
  uint32_t observer;
  uint32_t actor; // LK_NO for a bare point.
  uint32_t tag;   // The caller's.
  uint32_t first_question, question_count;
  uint32_t points_short; // The occluders must leave this many of those clear.
  double distance;
} lk_glance;

typedef LK_ARRAY(lk_glance) lk_glances;

// No other query may come between this and lk_occlude_glances. The rest are false if memory ran
// out.
void lk_begin_glances(lk_perception *p, lk_glances *glances);

// Appends a glance if enough of the subject's points pass.
bool lk_take_glance(lk_perception *p, lk_glances *glances, uint32_t sensor,
                    const lk_subject *subject, uint32_t tag);

// These two ask the hooks, and keep the order of the glances that are left.
bool lk_occlude_glances(lk_perception *p, lk_glances *glances);
// With classifiers, drops those at an actor that they do not call friendly.
bool lk_classify_glances(lk_perception *p, lk_glances *glances);

#endif
