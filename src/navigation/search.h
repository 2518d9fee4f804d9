// Finding paths: A* over portals, which can stop after any amount of work and go on later.
//
// Each way through a portal carries a funnel, so costs are true lengths at any angle. A portal
// keeps the way that promises the shortest whole path, and any other that is clearly better at one
// of its ends. Dropping the rest is all that can make a path longer than the best.
//
// A search grows from the goal, so everyone who is going there can use the same one.
#ifndef LK_SEARCH_H
#define LK_SEARCH_H

#include "lurk/paths.h"
#include "navigation/funnel.h"
#include "navigation/navmesh.h"

// One way into a cell.
typedef struct lk_label {
  lk_funnel funnel;
  uint32_t parent;  // LK_NO in the goal's cell.
  uint32_t cell;    // LK_NO once the way has reached the start.
  uint32_t portal;  // Its place among those of the parent's cell.
  uint32_t id;      // The portal's.
  uint32_t earlier; // Once it is followed, the label that was followed before it in this cell.
} lk_label;

// The best ways through a portal. It counts only if its label exists and names this portal.
typedef struct lk_best {
  uint32_t label;
  float estimate; // That label's, or 0 if it was followed without one.
  float ends[2];  // The least cost of any label to each end, as the lesser cell sees them.
} lk_best;

typedef struct lk_waypoint {
  lk_vec at;
  float along;   // From the start of the path, by straight lines between waypoints.
  uint32_t link; // That leads to it, or LK_NO.
} lk_waypoint;

typedef LK_ARRAY(lk_waypoint) lk_waypoints;

typedef struct lk_search {
  lk_navmesh *mesh;
  lk_pass pass;
  lk_spot goal, start;
  lk_knots knots;
  LK_ARRAY(lk_label) labels;
  LK_ARRAY(lk_best) bests; // By portal id.
  lk_indices entries;      // By cell, the latest label followed there, if that exists and says so.
  lk_keys heap;
  bool is_cold; // The navmesh is likely to be out of the cache, so fetching ahead pays.
  bool is_over;
  uint32_t found; // The label in the start's cell, or LK_NO if there is no way.
  uint64_t work;  // Only ever grows.
  lk_waypoints path;
} lk_search;

// Each of these is false if memory ran out, and can then be tried again.

// Where a path from `start` should end: at the goal, or else at the nearest place that can be
// reached. It takes no search to tell.
bool lk_choose_end(lk_navmesh *mesh, lk_pass pass, lk_spot start, lk_vec goal, lk_spot *end,
                   lurk_outcome *outcome);

bool lk_begin_search(lk_search *search, lk_navmesh *mesh, lk_pass pass, lk_spot goal);

// Turns the search towards a start, keeping all that it has found.
bool lk_aim_search(lk_search *search, lk_spot start);

// Works until the search is over, or its `work` has reached `limit`.
bool lk_run_search(lk_search *search, uint64_t limit);

// Pulls the way that was found taut, into `path`: route.c. It runs from the start to `end`, which
// must be in the goal's cell.
bool lk_pull_path(lk_search *search, lk_spot end);

// Copies a path, with a point added wherever the ground's slope changes.
bool lk_drape_path(lk_walker walker, const lk_waypoints *corners, lk_waypoints *path);

void lk_search_release(lk_context *context, lk_search *search);

#endif
