// Which part of the level the window shows.
#ifndef LURK_CLI_PLAY_CAMERA_H
#define LURK_CLI_PLAY_CAMERA_H

#include "plane.h"

enum { TOP_BAR = 46, BOTTOM_BAR = 34 }; // The pixels above and below the level.

typedef struct camera {
  view v;
  int width, height; // Of the window.
  int zoom;          // Notches in from the usual scale.
  spot centre;       // On the ground plane.
} camera;

// Shows the whole level if that leaves bodies large enough, and otherwise drifts after `subject`.
// With `seconds` infinite it is there at once.
void aim_camera(camera *eye, const session *s, lurk_vec3 subject, double seconds);

// The place on the ground plane that a pixel shows.
spot under_pixel(const camera *eye, spot pixel);

#endif
