// Where everyone stands once this step's cruises are done, for walkers to find their allies by.
//
// The grid is kept until someone has strayed too far from where it has them, and searches reach
// that much farther. So nothing that is found depends on when it was built.
#ifndef LK_CROWD_H
#define LK_CROWD_H

#include "geometry/discs.h"
#include "navigation/steering.h"
#include "perception/state.h"

typedef struct lk_crowd {
  lk_grid grid;
  LK_ARRAY(lk_disc) discs; // In the grid's order.
  lk_indices ranks;        // Each actor's place in that.
  lk_vectors gridded;      // The positions that the grid was built from.
  float margin;            // A body reaches no farther than this from there, on either axis.
  bool has_teamless;
  uint32_t guises;     // A bit for each attitude that a percept of someone who is no ally can have.
  lk_indices deciders; // Those whose step is more than a cruise.
  lk_urgent_discs urgent; // Round the walker who looked last.
  uint32_t room;          // How many actors all of these have room for.
} lk_crowd;

static inline lk_disc *lk_disc_of(const lk_crowd *crowd, uint32_t actor) {
  return &crowd->discs.at[crowd->ranks.at[actor]];
}

static inline bool lk_may_sense_strangers(const lk_crowd *crowd, const lk_perception *p,
                                          uint32_t actor) {
  return crowd->guises != 1u << LURK_HOSTILE || !p->actors.at[actor].senses_no_foe;
}

// crowd.c
bool lk_grow_crowd(lk_context *context, lk_crowd *crowd, uint32_t count);
void lk_release_crowd(lk_context *context, lk_crowd *crowd);
void lk_map_crowd(lurk_world *world);

// Shows its allies the velocity that a decider has, or intends.
void lk_signal_velocity(lurk_world *world, uint32_t actor);

// Lists those whom a walker should steer round. False if it does not steer: outlook.c.
bool lk_look_round(lurk_world *world, uint32_t actor, double seconds, lk_neighbours *others);

#endif
