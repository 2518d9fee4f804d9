// Whether one listener hears one sound, and what it makes of it.
#ifndef LK_HEARING_H
#define LK_HEARING_H

#include "geometry/muffle.h"
#include "lurk/world.h"
#include "perception/state.h"

// A noise that is being put to its listeners. Start the rest at zero.
typedef struct lk_sound {
  lk_noise noise;
  lurk_vec3 source; // Where lines to listeners start, once `is_placed`.
  bool is_placed;
  bool has_spread; // The world's latest search for ways round is this sound's.
} lk_sound;

// Up to two ways round, each as points on the ground from the noise's position to the listener's.
typedef struct lk_ways {
  lk_vectors points[2]; // Empty for none.
  double lift;          // How far above the ground sound passes the points between.
} lk_ways;

// Leaves out ways that are longer than `limit`. False if memory ran out.
typedef bool lk_ways_fn(lurk_world *world, lk_sound *sound, lurk_vec3 listener, double limit,
                        lk_ways *ways);

// Noises and listeners are taken in bands, within which radii or sensitivities differ by less than
// eight times. So neither a whisper nor one very keen listener spoils the search for the others.
enum { LK_BANDS = 86 };

// What the world lends to hearing, and its scratch.
typedef struct lk_acoustics {
  const lurk_world_def *def;
  lk_ways_fn *find_ways;
  lk_ways ways;
  lk_vectors raised; // One way, at the height that sound travels.
  lk_muffler muffler;
  float keenest[LK_BANDS]; // The best sensitivity in each band, or -1, if `knows_ears`.
  bool knows_ears;
} lk_acoustics;

// How a sound came to a listener.
typedef struct lk_earful {
  bool is_heard;
  lurk_sound_way way;
  double distance;
  double spent;   // How much of the radius the way used up: the distance, with its losses.
  lurk_vec3 from; // The last point before the listener.
} lk_earful;

void lk_start_hearing(lk_perception *p, const lurk_world_def *def, lk_ways_fn *find_ways);

// Whether a noise is on the listener's layers, and near enough if nothing is in the way.
static inline bool lk_is_in_earshot(const lk_perception *p, const lk_noise *noise,
                                    uint32_t listener) {
  const lk_traits *ears = &p->traits.at[listener];
  lk_vec offset = lk_between(noise->position, lk_body_position(p->bodies, listener));
  double reach = (double)noise->radius * ears->hearing_sensitivity;
  return ears->hearing_layers & noise->layers && lk_dot(offset, offset) <= reach * reach &&
         listener != noise->maker && !lk_is_dead(p->bodies, listener);
}

// For a listener in earshot. Without `loudest`, any way that is heard will do. False if memory ran
// out.
bool lk_hear(lk_perception *p, lk_sound *sound, uint32_t listener, bool loudest, lk_earful *earful);

// All that a listener who heard it learns.
lurk_listener lk_locate_sound(lk_perception *p, lk_sound *sound, uint32_t listener,
                              const lk_earful *earful);

void lk_release_acoustics(lk_context *context, lk_acoustics *acoustics);

#endif
