// Hearing, touch, damage, and senses of the game's own.
//
// Each call here queues something for the next step. The percept that it gives is current for that
// one step, and then remembered. Repeat the call every step to keep it current. Whatever has no
// known source goes into one percept whose target is none.
//
// A point in a def here is LURK_UNSET by default. An actor's position at the call then stands in.
#ifndef LURK_SENSES_H
#define LURK_SENSES_H

#include "defs.h"

// When several senses report one target in a step, the first in this order gives the percept.
// News is the exception: it comes after the game's own senses too.
typedef enum lurk_sense {
  LURK_SENSE_SIGHT = 0,
  LURK_SENSE_TOUCH = 1,
  LURK_SENSE_DAMAGE = 2,
  LURK_SENSE_HEARING = 3,
  LURK_SENSE_EVIDENCE = 4, // It found something amiss.
  LURK_SENSE_NEWS = 5,     // An ally told it.
  LURK_SENSE_HOST = 16,    // The game numbers its own senses from here...
  LURK_SENSE_LAST = 255,   // ...to here.
  LURK_SENSE_ANY = 256,    // For lurk_find_nearest.
} lurk_sense;

// Which noises an actor hears, and how well.
typedef struct lurk_hearing_def {
  lurk_stamp stamp;
  float sensitivity; // Multiplies the radius of each noise.
  float memory;      // Seconds that what it heard is remembered.
  uint32_t layers;   // It hears noises on any of these layers.
  uint32_t channels; // The radio channels that it listens on, one for each bit. See news.h.
  // On: solids muffle what it hears, sound comes round corners, and it learns only roughly where a
  // noise was. The next two apply only then.
  lurk_bool walls;
  float turn_loss; // Each right angle that a sound turns adds this share to the length of its way.
  float error;     // The most that it misplaces a noise by, as a share of the distance travelled.
  uint32_t reserved; // Must be 0.
} lurk_hearing_def;

// Which contacts an actor feels.
typedef struct lurk_touch_def {
  lurk_stamp stamp;
  float memory;       // Seconds that what it felt is remembered.
  uint32_t layers;    // It feels contacts, and actors, on any of these layers.
  lurk_bool overlaps; // Whether Lurk itself finds the actors whose bodies touch this one.
  uint32_t reserved;  // Must be 0.
} lurk_touch_def;

// Heard by every listener whose position is within the radius, less any losses if its hearing has
// `walls`. They learn the noise's position, not the maker's. A maker does not hear itself.
typedef struct lurk_noise_def {
  lurk_stamp stamp;
  lurk_id maker;      // Or none.
  lurk_vec3 position; // Where it is made. Unset: where the maker is, and there must be one.
  float radius;       // How far it carries in the open, to a listener of sensitivity 1.
  uint32_t layers;    // The layers that it is on, for listeners to choose by.
  uint32_t reserved;  // Must be 0.
} lurk_noise_def;

// How a sound came to a listener.
typedef enum lurk_sound_way {
  LURK_SOUND_DIRECT = 0,  // In a straight line, with no loss.
  LURK_SOUND_THROUGH = 1, // In a straight line, through solids.
  LURK_SOUND_ROUND = 2,   // Round corners, and through any solids on that way.
} lurk_sound_way;

// One actor that would hear a noise. The last three are what its percept would hold.
typedef struct lurk_listener {
  lurk_id actor; // The listener.
  uint64_t actor_user;
  uint32_t way;                  // A lurk_sound_way.
  float distance;                // That the sound travels.
  float loudness;                // From 1 at the noise itself to 0 where it can only just be heard.
  lurk_vec3 position, direction; // Where it would place the noise, and the way that it came from.
  float error;                   // The most that this position would be off by.
} lurk_listener;

// A blow. It tells the victim where it came from, and takes from its health, if it has any.
typedef struct lurk_damage_def {
  lurk_stamp stamp;
  lurk_id victim;    // Whom it strikes.
  lurk_id attacker;  // Or none.
  lurk_vec3 from;    // Where it is felt to come from. Unset: the attacker, or else the victim.
  float memory;      // Seconds that the victim remembers that.
  float amount;      // Of health.
  uint32_t reserved; // Must be 0.
} lurk_damage_def;

// What one of the game's own senses, such as smell, tells one observer.
typedef struct lurk_stimulus_def {
  lurk_stamp stamp;
  lurk_id observer;   // Who senses it.
  lurk_id target;     // What it senses, or none.
  uint32_t sense;     // From LURK_SENSE_HOST to LURK_SENSE_LAST.
  lurk_vec3 position; // Where it believes the target to be. Unset: where it is.
  lurk_vec3 velocity; // Lengths a second.
  float memory;       // Seconds that it is remembered.
} lurk_stimulus_def;

static inline lurk_hearing_def lurk_default_hearing(const lurk_world *world) {
  lurk_hearing_def def;
  lurk_init_def(world, LURK_DEF_HEARING, &def, sizeof def);
  return def;
}

static inline lurk_touch_def lurk_default_touch(const lurk_world *world) {
  lurk_touch_def def;
  lurk_init_def(world, LURK_DEF_TOUCH, &def, sizeof def);
  return def;
}

static inline lurk_noise_def lurk_default_noise(const lurk_world *world) {
  lurk_noise_def def;
  lurk_init_def(world, LURK_DEF_NOISE, &def, sizeof def);
  return def;
}

static inline lurk_damage_def lurk_default_damage(const lurk_world *world) {
  lurk_damage_def def;
  lurk_init_def(world, LURK_DEF_DAMAGE, &def, sizeof def);
  return def;
}

static inline lurk_stimulus_def lurk_default_stimulus(const lurk_world *world) {
  lurk_stimulus_def def;
  lurk_init_def(world, LURK_DEF_STIMULUS, &def, sizeof def);
  return def;
}

// An actor is deaf and numb until it is given these senses. A null def takes the sense away.
LURK_API lurk_status lurk_set_hearing(lurk_world *world, lurk_id actor,
                                      const lurk_hearing_def *def);
LURK_API lurk_status lurk_set_touch(lurk_world *world, lurk_id actor, const lurk_touch_def *def);

// Queues a noise, for whoever is in earshot at the next step.
LURK_API lurk_status lurk_make_noise(lurk_world *world, const lurk_noise_def *def);

// Lists who would hear a noise that was made now, if nothing changed before the next step. It asks
// the same code as the step does, and changes nothing.
LURK_API lurk_status lurk_forecast_noise_sized(lurk_world *world, const lurk_noise_def *def,
                                               lurk_listener *listeners, uint32_t capacity,
                                               uint32_t *count, size_t size);
static inline lurk_status lurk_forecast_noise(lurk_world *world, const lurk_noise_def *def,
                                              lurk_listener *listeners, uint32_t capacity,
                                              uint32_t *count) {
  return lurk_forecast_noise_sized(world, def, listeners, capacity, count, sizeof *listeners);
}

// Tells `actor` that something on `layers` touches it at `point`. `other` is the actor that the
// thing belongs to, or none. Report a contact once for each side that should feel it.
LURK_API lurk_status lurk_make_contact(lurk_world *world, lurk_id actor, lurk_id other,
                                       lurk_vec3 point, uint32_t layers);

// Queues a blow. health.h says what it does.
LURK_API lurk_status lurk_deal_damage(lurk_world *world, const lurk_damage_def *def);

// Queues a stimulus, which gets the same memory and events as any other sense.
LURK_API lurk_status lurk_submit_stimulus(lurk_world *world, const lurk_stimulus_def *def);

// "sight", "touch" and so on, or "host" for any of the game's own. Otherwise null.
LURK_API const char *lurk_sense_name(uint32_t sense);

#endif
