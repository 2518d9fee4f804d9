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

// What a noise asks of a listener, copied so that a search among many reads little.
typedef struct lk_ears {
  uint32_t actor : 31;
  uint32_t mind_walls : 1;
  uint32_t layers; // None for the dead.
  float sensitivity, memory;
} lk_ears;

// A noise that has reached ears that mind no walls. It stands for a stimulus four times its size.
typedef struct lk_heard {
  uint32_t listener, noise;
  float memory;
} lk_heard;

// What the world lends to hearing, and its scratch.
typedef struct lk_acoustics {
  const lurk_world_def *def;
  lk_ways_fn *find_ways;
  lk_ways ways;
  lk_vectors raised; // One way, at the height that sound travels.
  lk_muffler muffler;
  LK_ARRAY(lk_ears) ears; // Of those in the grid, beside their places.
  LK_ARRAY(lk_heard) heard;
  bool knows_ears;         // The next two are up to date.
  float keenest[LK_BANDS]; // The best sensitivity in each band, or -1.
  LK_ARRAY(uint8_t) bands; // By actor slot, as far as its count. LK_BANDS for the deaf.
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

static inline lk_ears lk_ears_of(const lk_perception *p, uint32_t actor) {
  const lk_traits *own = &p->traits.at[actor];
  return (lk_ears){actor, own->hears_walls, lk_is_dead(p->bodies, actor) ? 0 : own->hearing_layers,
                   own->hearing_sensitivity, own->hearing_memory};
}

// Whether a noise is on the listener's layers, and near enough if nothing is in the way.
static inline bool lk_is_in_earshot(const lk_noise *noise, lk_ears ears, lurk_vec3 position) {
  lk_vec offset = lk_between(noise->position, position);
  double reach = (double)noise->radius * ears.sensitivity;
  return ((ears.layers & noise->layers) != 0) & (lk_dot(offset, offset) <= reach * reach) &
         (ears.actor != noise->maker);
}

// For a listener in earshot. Without `loudest`, any way that is heard will do. False if memory ran
// out.
bool lk_hear(lk_perception *p, lk_sound *sound, uint32_t listener, bool loudest, lk_earful *earful);

// All that a listener who heard it learns.
lurk_listener lk_locate_sound(lk_perception *p, lk_sound *sound, uint32_t listener,
                              const lk_earful *earful);

void lk_release_acoustics(lk_context *context, lk_acoustics *acoustics);

#endif
