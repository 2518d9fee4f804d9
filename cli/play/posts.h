// Where guards go in a level that has none.
#ifndef LURK_CLI_PLAY_POSTS_H
#define LURK_CLI_PLAY_POSTS_H

#include "bodies.h"

// A short beat that can be walked, and reached from the player.
typedef struct post {
  lurk_vec3 near, far; // A guard starts at `near`.
  lurk_vec3 facing;
} post;

// Chooses up to `most`, for guards that see as far as `sight`, and returns how many. They depend on
// nothing but the level and the scene's seed.
uint32_t choose_posts(const session *s, lurk_id navmesh, const lurk_actor_def *hero, double sight,
                      post *posts, uint32_t most);

#endif
