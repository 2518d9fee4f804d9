// An SDL window that shows a canvas. A function that returns false has said why.
#ifndef LURK_CLI_PLAY_WINDOW_H
#define LURK_CLI_PLAY_WINDOW_H

#include "pictures/canvas.h"

typedef struct window {
  struct SDL_Window *handle;
  struct SDL_Renderer *renderer;
  struct SDL_Texture *texture;
  canvas c;
  bool on_screen;    // False under SDL's drivers that show nothing.
  double last_frame; // On SDL's clock, in seconds.
} window;

// Close it even if this fails. With `needs_screen` it refuses a machine that has no display.
bool open_window(window *w, const char *title, bool needs_screen);
void close_window(window *w);

// Makes the canvas as large as the window is now.
bool fit_canvas(window *w);

bool show_canvas(window *w);

// Waits until at least `least` seconds have passed since it last returned, and says how many have.
double await_frame(window *w, double least);

#endif
