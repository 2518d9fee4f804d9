// What the world asks of navigation. Things are named by slot, and defs are valid.
#ifndef LK_NAVIGATION_H
#define LK_NAVIGATION_H

#include "base/bits.h"
#include "lurk/events.h"
#include "lurk/movement.h"
#include "navigation/search.h"
#include "navigation/steering.h"

typedef struct lk_order {
  lk_vec goal;
  float distance;
  bool is_given, is_fulfilled;
  bool is_new;       // The goal has moved since the path was last looked at.
  bool is_blocked;   // And it has said so...
  lk_vec blocked_at; // ...here.
  double least;      // The shortest that the way has been since it last gained ground...
  double stalled;    // ...and the seconds since.
  double last;       // How long the way was in the last step.
} lk_order;

// The waypoints that an actor follows.
typedef struct lk_course {
  lk_list waypoints;
  uint32_t next;
  lurk_outcome outcome; // None if it has no course.
  lk_vec goal;          // What it was made for.
  double gap;           // From its end to that goal, or infinity if a solid is between them.
  double drift;         // How far its end has been moved since it was planned.
  double left;          // When it was last measured.
  double rest;          // Seconds until a change in the level may make it plan again.
  lk_box box;
  bool is_astray;   // The actor may not be on it.
  bool is_outdated; // The level has changed where that may matter.
} lk_course;

typedef struct lk_transit {
  lurk_id link; // None unless it is at a link or on one.
  lk_vec to;
  bool waits;
} lk_transit;

// How it carries itself, whatever its order.
typedef struct lk_manner {
  float pace;
  float limit; // On this step's stride, if it is limited.
  bool is_limited, is_looking;
  bool is_tilted, is_levelling; // By a look, and back again.
  lurk_vec3 look;               // In the world's axes.
  lk_xy shove;                  // What is left of it...
  double shove_seconds;         // ...and of its time.
} lk_manner;

// A straight stretch that has been traced, and can be walked with no thought: see cruise.h. It is
// kept apart from its mover, in one cache line, since most steps read nothing else. Whatever
// changes a mover's order, course, settings or manner must end it.
typedef struct lk_cruise {
  lk_xy place, velocity; // On the ground plane.
  double seconds;        // Since it began.
  float span;            // Those at which it ends. 0 once it has.
  float unheeded;        // Seconds that its mover's steering has yet to count...
  float until_look;      // ...and how many of them it can do without.
  float facing[2];       // The x and y that it began with.
  bool minds_facing;     // It ends if the game turns the actor.
  bool is_begun;         // The mover's spot is somewhere else on the stretch...
  bool has_moved;        // ...and its place and velocity are out of date.
} lk_cruise;

// A cell, by its plot and its place among that plot's cells.
typedef struct lk_address {
  uint32_t plot, place; // The plot is LK_NO for none.
} lk_address;

// Everything else about an actor that walks. Places are in navigation's axes. Its allies read the
// first cache line, and a step seldom reads as far as `stopped_for`.
typedef struct lk_mover {
  _Alignas(LK_CACHE_LINE) lurk_vec3 velocity; // Its intent, in the world's axes.
  bool exists;
  bool steers, host_moves;
  bool has_stopped; // It has arrived or waits for room, and has not set off since.
  lk_steering steering;

  lk_vec place;      // Where the actor is, with what a float is too coarse to hold...
  lurk_vec3 left_at; // ...and its position when it was last looked at.
  lurk_vec3 facing;  // Its intent, in the world's axes. Zero for its own.
  lk_spot spot;      // Its footing.
  uint64_t made;     // That cell's, or with no footing, the navmesh's version.
  uint64_t version;  // Of the navmesh, when that was last known to hold.
  uint32_t mesh;     // LK_NO for none.
  uint32_t roster;   // These two are what `mesh` was chosen by.
  float radius;
  float speed; // Its body's, in its latest step.
  float turn_rate;
  uint32_t opens;
  uint32_t barrier_count;
  bool is_displaced; // The game has moved it since its footing was found.

  lk_order order;
  lk_course course;
  lk_transit transit;
  lk_manner manner;

  lk_xy stopped_for;   // The goal that it last stopped for.
  uint32_t named_mesh; // LK_NO for none.
  uint32_t patrol_count;
  lurk_patrol_point *patrol;

  bool is_resuming;   // It has been restored, and its footing is still to be found...
  lk_address address; // ...here.
} lk_mover;

// An actor's place in the queue for a path.
typedef struct lk_ticket {
  uint32_t previous, next;
  float x, y;      // Its goal.
  uint64_t number; // They rise along the queue. 0 for an actor that is not in it.
} lk_ticket;

// A start that the search was aimed at, and what it did there.
typedef struct lk_aim {
  lk_spot spot;
  lk_address address; // Only in a snapshot.
  uint64_t work;
  bool is_over;
} lk_aim;

enum { LK_MOST_RESTARTS = 24 };

typedef struct lk_planner {
  LK_ARRAY(lk_ticket) tickets; // By actor slot.
  uint32_t first, last, waiting;
  uint64_t last_number;

  lk_search search;
  uint32_t client;      // Whom it is searching for, or LK_NO.
  uint32_t candidate;   // The next who might share the search, or LK_NO...
  uint64_t sharing_end; // ...up to this number.
  lk_xy shared_goal;
  uint64_t version; // Of the navmesh, when the search began.
  uint32_t restarts;
  lk_vec goal; // The client's, and where its path ends.
  lk_spot end;
  lurk_outcome outcome;
  LK_ARRAY(lk_aim) aims; // The search's goal, and then its starts: enough to do it over.
  bool is_resuming;      // That has yet to be done. The last aim then stands for `end`.
} lk_planner;

typedef struct lk_navigation {
  lk_terrain terrain;
  lk_bodies *bodies;
  lk_ids mesh_ids;
  LK_ARRAY(lk_navmesh *) meshes; // Null in a free slot.
  uint32_t roster;               // Changes when a navmesh comes or goes.

  // By actor slot, and only as far as the last actor that has needed one.
  LK_ARRAY(lk_mover) movers;
  LK_ARRAY(lk_cruise) cruises;
  lk_bits busy; // It has an order or a link to cross, or had in the last step.
  uint32_t busy_count;
  lk_bits steering;  // A copy of lk_shows_mind, which spares its allies a read of the mover.
  lk_bits restless;  // Its order or its level has changed since the last planning.
  lk_bits gesturing; // Its manner needs attention in this step. The count is of words.
  lk_lists courses;

  lk_planner planner;
  lk_search query; // For questions that are answered at once.
  lk_waypoints draped;
  lurk_statistics statistics;
  bool is_resuming;
  bool has_new_bodies;  // See lk_note_body.
  bool has_host_movers; // Or once had.
} lk_navigation;

// Navmeshes, links and barriers: navigation.c.

void lk_navigation_start(lk_navigation *nav, lk_context *context, lk_bodies *bodies,
                         const lk_solids *solids, double metre);
void lk_navigation_release(lk_navigation *nav);

// An empty navmesh, or null. Give it plots, and then hand it to lk_adopt_navmesh with how that
// went.
lk_navmesh *lk_draft_navmesh(lk_navigation *nav, lk_build build);
lurk_status lk_adopt_navmesh(lk_navigation *nav, lk_navmesh *mesh, lurk_status drafted,
                             lurk_id *id);
void lk_remove_navmesh(lk_navigation *nav, uint32_t index);

// Call before a solid changes, with `frees`, and again afterwards without.
void lk_note_solid(lk_navigation *nav, uint32_t solid, bool frees);

lurk_status lk_add_link(lk_navigation *nav, const lurk_link_def *def, lurk_id *id);
void lk_remove_link(lk_navigation *nav, uint32_t index);
lurk_status lk_add_barrier(lk_navigation *nav, lk_barrier barrier, lurk_id *id);
void lk_remove_barrier(lk_navigation *nav, uint32_t index);

static inline lk_context *lk_context_of(const lk_navigation *nav) { return nav->terrain.context; }

// Movers and their orders: movers.c.

// Null for an actor that has never needed one.
static inline lk_mover *lk_mover_of(const lk_navigation *nav, uint32_t actor) {
  return actor < nav->movers.count && nav->movers.at[actor].exists ? &nav->movers.at[actor] : NULL;
}

// Null if memory ran out.
lk_mover *lk_make_mover(lk_navigation *nav, uint32_t actor);

// Makes sure that making or readying the slot's mover, or giving it an order, cannot fail next.
bool lk_reserve_mover(lk_navigation *nav, uint32_t actor);
void lk_remove_mover(lk_navigation *nav, uint32_t actor);
void lk_remove_barriers_of(lk_navigation *nav, uint32_t actor);

// Makes one that can be given an order or a gesture with no more memory.
bool lk_ready_mover(lk_navigation *nav, uint32_t actor);

// `mesh` is the slot of the navmesh that the def names, or LK_NO.
void lk_describe_mover(lk_navigation *nav, uint32_t actor, const lurk_movement_def *def,
                       uint32_t mesh);
void lk_set_busy(lk_navigation *nav, uint32_t actor, bool busy);

// Has it choose its navmesh and its path again.
void lk_reconsider(lk_navigation *nav, uint32_t actor);

// The slot of the navmesh that an actor would walk on, or LK_NO.
uint32_t lk_choose_navmesh(const lk_navigation *nav, uint32_t actor);

static inline lk_pass lk_pass_of(const lk_navigation *nav, uint32_t actor) {
  const lk_mover *mover = lk_mover_of(nav, actor);
  return mover ? (lk_pass){mover->opens, mover->barrier_count ? actor : LK_NO} : LK_ANYONE;
}

// For its own feet, since it opens a door before it walks there.
static inline lk_pass lk_shut_pass(const lk_mover *mover, uint32_t actor) {
  return (lk_pass){0, mover->barrier_count ? actor : LK_NO};
}

bool lk_give_order(lk_navigation *nav, uint32_t actor, lk_vec goal, float distance);
void lk_cancel_order(lk_navigation *nav, uint32_t actor);

// Brings a mover's navmesh, place and spot up to date. Returns the navmesh, or null if it has none.
lk_navmesh *lk_find_feet(lk_navigation *nav, uint32_t actor);

// Where an actor at this place would join the navmesh.
lk_spot lk_find_way_back(const lk_navmesh *mesh, lk_pass pass, lk_vec place);

// Call once an actor has come, gone, died or revived, or may have another size, speed or team.
void lk_note_body(lk_navigation *nav, uint32_t actor);

static inline void lk_stand_on(lk_mover *mover, const lk_navmesh *mesh, lk_spot spot) {
  mover->spot = spot;
  mover->made = spot.cell == LK_NO ? mesh->version : mesh->cells.at[spot.cell].made;
  mover->version = mesh->version;
}

// Whether its footing, or its lack of one, is still true of a navmesh that is not torn.
static inline bool lk_footing_holds(const lk_mover *mover, const lk_navmesh *mesh) {
  if (mover->spot.cell == LK_NO) return mover->made == mesh->version;
  return mover->version == mesh->version || mover->made == mesh->cells.at[mover->spot.cell].made;
}

static inline void lk_lose_footing(lk_mover *mover) {
  mover->spot.cell = LK_NO;
  mover->made = 0;
}

// Whether it is on its way somewhere, as its allies see it.
static inline bool lk_is_on_its_way(const lk_mover *mover) {
  return !mover->has_stopped && (mover->steering.is_active || mover->order.is_given);
}

static inline bool lk_shows_mind(const lk_mover *mover) {
  return mover->steering.is_active && !mover->has_stopped;
}

// Call once that may have changed.
static inline void lk_note_mind(lk_navigation *nav, uint32_t actor) {
  lk_set_bit(&nav->steering, actor, lk_shows_mind(&nav->movers.at[actor]));
}

// Cruises: cruise.c.

static inline lk_cruise *lk_cruise_of(const lk_navigation *nav, const lk_mover *mover) {
  return &nav->cruises.at[mover - nav->movers.at];
}

static inline void lk_end_cruise(const lk_navigation *nav, const lk_mover *mover) {
  lk_cruise_of(nav, mover)->span = 0;
}

void lk_end_cruises(lk_navigation *nav);

// Walks a cruising mover's spot, which must hold, to where it now is. False if that is not clear.
bool lk_fetch_footing(lk_mover *mover, lk_navmesh *mesh, uint32_t actor, lk_vec place);

// Ends any cruise, and brings its mover up to date. Only for use within a step.
void lk_leave_cruise(lk_navigation *nav, uint32_t actor);

static inline lurk_vec3 lk_intended_velocity(const lk_navigation *nav, uint32_t actor) {
  const lk_cruise *cruise = &nav->cruises.at[actor];
  return cruise->has_moved ? lurk_xy((float)cruise->velocity.x, (float)cruise->velocity.y)
                           : nav->movers.at[actor].velocity;
}

// Courses: course.c.

static inline lk_waypoint *lk_waypoints_of(const lk_navigation *nav, const lk_course *course) {
  return lk_list_items(&nav->courses, course->waypoints);
}

static inline double lk_length_from(const lk_navigation *nav, const lk_course *course,
                                    lk_vec from) {
  if (course->next >= course->waypoints.count) return 0;
  const lk_waypoint *all = lk_waypoints_of(nav, course), *next = &all[course->next];
  return lk_length(lk_sub(next->at, from)) +
         ((double)all[course->waypoints.count - 1].along - next->along);
}

static inline double lk_length_left(const lk_navigation *nav, const lk_mover *mover) {
  return lk_length_from(nav, &mover->course, mover->spot.at);
}

// Replaces the course with a planned path. False if memory ran out.
bool lk_set_course(lk_navigation *nav, uint32_t actor, const lk_waypoints *path, lk_vec goal,
                   lurk_outcome outcome);
void lk_drop_course(const lk_navigation *nav, lk_mover *mover);

// Mends the course of a mover with footing for where it and its goal now are, or asks for a new
// one.
void lk_tend_course(lk_navigation *nav, uint32_t actor);

// Marks the courses that a navmesh's changes may bear on.
void lk_review_changes(lk_navigation *nav, uint32_t mesh);

// How near to a waypoint counts as being there.
static inline double lk_near_enough(const lk_navmesh *mesh, const lk_mover *mover) {
  return LK_MAX(LK_ON_MESH * mesh->step, mover->host_moves ? mover->radius / 8.0 : 0);
}

// The queue: planner.c.

void lk_request_path(lk_navigation *nav, uint32_t actor);
void lk_withdraw_request(lk_navigation *nav, uint32_t actor);
void lk_abandon_search(lk_navigation *nav);

static inline bool lk_is_waiting(const lk_navigation *nav, uint32_t actor) {
  return nav->planner.tickets.at[actor].number != 0;
}

// Refreshes the navmeshes. False if memory ran out, which leaves one torn.
bool lk_catch_up(lk_navigation *nav);

// All that a step does before perception. After a failure it can be tried again.
lurk_status lk_plan(lk_navigation *nav, uint32_t budget);

// Snapshots: prints.c and resume.c.

uint64_t lk_print_links(const lk_terrain *terrain);
uint64_t lk_print_navmeshes(const lk_navigation *nav);

lk_address lk_address_of(const lk_navmesh *mesh, uint32_t cell);

// Trades movers and queues with restored ones.
void lk_take_movers(lk_navigation *nav, lk_navigation *from);

// Finishes that, if it is not finished. False if memory ran out, and it can then be tried again.
bool lk_resume(lk_navigation *nav);

// Moving: move.c, glide.c and turn.c.

// Steps that add up to the whole way but for their own rounding get there.
#define LK_GRACE 1.001

// The one thing that a move has to tell.
typedef struct lk_news {
  bool is_news;
  lurk_event_type type;
  uint32_t target; // The link or the door.
} lk_news;

// Moves a busy actor, or gives it an intent. `others` is null unless it has just looked round. It
// allocates nothing.
lk_news lk_move(lk_navigation *nav, uint32_t actor, double seconds, const lk_neighbours *others);
void lk_finish_link(lk_navigation *nav, uint32_t actor);

void lk_leave_any_link(lk_navigation *nav, uint32_t actor);

// The direction that a turn from `old` gets to in one step. Both are of length 1.
lk_xy lk_turned_towards(lk_xy old, lk_xy towards, float turn_rate, double seconds);

// Looks and shoves: gestures.c.

// Call before changing a mover's manner. Null if memory ran out.
lk_mover *lk_begin_gesture(lk_navigation *nav, uint32_t actor);
void lk_end_gestures(lk_navigation *nav, uint32_t actor);

// Ends its order and its gestures, and puts back its pace.
void lk_halt(lk_navigation *nav, uint32_t actor);

// A step of a gesturing actor, after lk_move.
void lk_gesture(lk_navigation *nav, uint32_t actor, double seconds);

// With no navmesh, how much of a stride is clear of solids: beeline.c. In the world's axes.
double lk_clear_stride(const lk_navigation *nav, uint32_t actor, lk_vec from, lk_vec direction,
                       double stride);

#endif
