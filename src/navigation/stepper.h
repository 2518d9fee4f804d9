// One step of one actor, as the files that take it share it.
//
// On a navmesh every move is a straight walk from cell to cell, so nothing can take an actor off
// it. An actor that the game moves makes the same move in thought, and that becomes its intent.
#ifndef LK_STEPPER_H
#define LK_STEPPER_H

#include "navigation/navigation.h"

typedef struct lk_stepper {
  lk_navigation *nav;
  lk_navmesh *mesh;
  uint32_t actor;
  lk_mover *mover;
  const lk_neighbours *others;
  double seconds, speed;
  double cruised; // Seconds since its last step that was not a cruise.
  double stride;  // What is left of this step's.
  double left;    // From where it will stop, if it has followed its course in this step.
  lk_vec place;   // Where it has got to.
  lk_xy heading;  // The way that it last went.
  lk_vec facing;  // In navigation's axes.
  bool has_turned;
  bool is_advised;  // Steering has had its say...
  lk_advice advice; // ...which was this.
  lk_news news;
} lk_stepper;

static inline void lk_make_news(lk_stepper *s, lurk_event_type type, uint32_t target) {
  s->news = (lk_news){true, type, target};
}

static inline void lk_note_stop(lk_mover *mover) {
  mover->has_stopped = true;
  mover->stopped_for = lk_flat(mover->order.goal);
}

static inline void lk_arrive(lk_stepper *s) {
  lk_note_stop(s->mover);
  lk_cancel_order(s->nav, s->actor);
  s->mover->order.is_fulfilled = true;
  lk_make_news(s, LURK_EVENT_ARRIVED, LK_NO);
}

static inline void lk_report_blocked(lk_stepper *s) {
  if (s->mover->order.is_blocked || s->news.is_news) return;
  s->mover->order.is_blocked = true;
  s->mover->order.blocked_at = s->place;
  lk_make_news(s, LURK_EVENT_BLOCKED, LK_NO);
}

static inline void lk_put_mover(lk_navigation *nav, uint32_t actor, lk_vec place) {
  lk_mover *mover = &nav->movers.at[actor];
  mover->place = place;
  nav->bodies->positions.at[actor] = mover->left_at = lk_unlevel(nav->terrain.space, place);
}

// How much longer a walk in this direction is along the ground than on the ground plane.
static inline double lk_stretch_of(const lk_stepper *s, lk_xy direction) {
  if (!s->nav->terrain.space.is_3d) return 1;
  const float *slope = s->mesh->plots.at[s->mesh->cells.at[s->mover->spot.cell].plot].slope;
  double rise = LK_MIN(fabs(slope[0] * direction.x + slope[1] * direction.y), 2);
  return sqrt(1 + rise * rise);
}

// Turning: turn.c.

// Turns about the up axis only, so one that looks down goes on doing so. Returns the cosine of the
// turn that is left.
double lk_turn_stepper(lk_stepper *s, lk_xy towards);

// One that turns slowly does so before it moves, and holds back while it faces away.
static inline void lk_set_out(lk_stepper *s, lk_xy towards) {
  s->heading = towards;
  if (s->mover->turn_rate * s->seconds >= 180 || s->has_turned) return;
  double aligned = lk_turn_stepper(s, towards);
  s->stride *= LK_MAX(aligned, 0);
}

// Off the navmesh: glide.c.

// Goes straight, whatever is there. True if it got there.
bool lk_glide(lk_stepper *s, lk_vec to);

// Makes for the goal with no navmesh.
void lk_go_direct(lk_stepper *s);

// Each is true once it is across.
bool lk_enter_link(lk_stepper *s, lk_waypoint far);
bool lk_cross_link(lk_stepper *s);

// On it: follow.c.

void lk_follow_course(lk_stepper *s);

// Asks its steering, for one that is cruising and is now at `place`.
lk_advice lk_consult_in_cruise(lk_stepper *s);

// Call once the step is committed: cruise.c.
void lk_begin_cruise(const lk_stepper *s);

#endif
