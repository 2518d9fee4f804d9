// What the angel's states share.
#ifndef LK_ANGEL_H
#define LK_ANGEL_H

#include "enemies/enemy.h"

// Moving unseen: angel_stride.c. A wary angel takes being exposed for being watched, and so does
// any angel whose question fails.

bool lk_would_show(const lurk_moment *now, lurk_vec3 position, double radius, bool is_wary);
lurk_watch lk_watch_of(const lurk_moment *now, bool is_wary);

// Whether one stride could take it into view. If not, it may walk and steer as it likes.
bool lk_is_near_view(const lurk_moment *now, const lk_mind *mind, bool is_wary);

// The one edge whose sightline is clear, if that is all that every watcher has. Otherwise 0.
uint32_t lk_peeking_edge(const lurk_watch *watch);

// How far along a path it can go, up to `most`, before the part of its body that is within `core`
// of its axis shows.
double lk_unseen_length(const lurk_moment *now, const lk_mind *mind, const lurk_path *path,
                        double core, double most);

// Keeps this step's move to where at most a sliver shows, or if it is already showing, where its
// middle does not. False if that leaves it a path, and no move along it.
bool lk_limit_to_cover(const lurk_moment *now, const lk_mind *mind, bool is_showing);

// Going round: angel_detour.c.

// Closes the passage that it peeks from, and chooses where to back off to. If there is no such
// place it gives false, and leaves no barrier.
bool lk_plan_detour(const lurk_moment *now, lk_mind *mind, const lurk_watch *watch);

#endif
