// Things that show for a moment: noises, wind-ups, blows and shots. They age by the scene's clock,
// so a pause holds them.
#ifndef LURK_CLI_PLAY_EFFECTS_H
#define LURK_CLI_PLAY_EFFECTS_H

#include "bodies.h"
#include "colours.h"
#include "pictures/painter.h"

#define HALF_SWING (TURN / 6) // To either side of the facing.

typedef enum effect_type {
  NO_EFFECT,
  RIPPLE,  // A noise of radius `size`.
  TELLING, // News from `actor`, to the body `other`.
  SWING,   // An arc of radius `size`, about `angle`.
  SHOT,    // From `from` to `to`.
  BURST,   // Sparks out to `size`.
  WOUND,   // The number `size`.
  WINDUP,  // Of `actor`, for `size` seconds.
} effect_type;

typedef struct effect {
  effect_type type;
  lurk_id actor, other;
  lurk_vec3 from, to;
  double angle, size;
  uint32_t colour;
  double born;
} effect;

enum { MOST_EFFECTS = 256 };

// All zero is empty. When it is full, a new effect takes the place of the oldest.
typedef struct effects {
  effect all[MOST_EFFECTS];
  size_t next;
} effects;

void add_effect(effects *shown, const session *s, effect e);

// Adds the effects of the latest tick's events.
void show_events(effects *shown, const session *s);

// Adds a ripple for each of its noises and shouts. False once it has said why.
bool show_sounds(effects *shown, const session *s);

// Whether the actor attacks from afar.
bool is_shooter(const session *s, lurk_id actor);

// The numbers are drawn apart from the shapes, so that they can lie over the bodies.
void draw_effects(painter *p, const effects *shown, bool numbers);

#endif
