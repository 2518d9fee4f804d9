#include "window.h"

#include "print.h"

#include <SDL.h>

enum { WIDTH = 1280, HEIGHT = 800, LEAST_WIDTH = 640, LEAST_HEIGHT = 400 };

static bool sdl_failed(const char *what) {
  complain("cannot %s: %s", what, SDL_GetError());
  return false;
}

static double now(void) {
  return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static bool is_on_screen(void) {
  const char *driver = SDL_GetCurrentVideoDriver();
  return driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 &&
         strcmp(driver, "evdev") != 0;
}

// Where this holds, asking SDL to look for a display only makes its libraries complain.
static bool is_surely_headless(void) {
#ifdef __unix__
  return !SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("XDG_RUNTIME_DIR");
#else
  return false;
#endif
}

// SDL falls back by itself on a driver that shows nothing, and the game would then run unseen.
static bool start_video(window *w, bool needs_screen) {
  const char *chosen = SDL_getenv("SDL_VIDEODRIVER");
  bool is_chosen = chosen && *chosen;
  bool started = (is_chosen || !is_surely_headless()) && SDL_Init(SDL_INIT_VIDEO) == 0;
  w->on_screen = started && is_on_screen();
  if (is_chosen) return started || sdl_failed("start the driver that SDL_VIDEODRIVER names");
  if (w->on_screen) return true;
  if (needs_screen) {
    complain("there is no display to open a window on. Set DISPLAY or WAYLAND_DISPLAY, or go "
             "without a window: \"lurk run\", or \"lurk play --input FILE\"");
    return false;
  }
  if (started) return true;
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  return SDL_Init(SDL_INIT_VIDEO) == 0 || sdl_failed("start SDL");
}

bool open_window(window *w, const char *title, bool needs_screen) {
  *w = (window){0};
  SDL_SetMainReady();
  if (!start_video(w, needs_screen)) return false;
  SDL_Rect room = {0, 0, 2 * WIDTH, 2 * HEIGHT};
  if (w->on_screen) SDL_GetDisplayUsableBounds(0, &room);
  w->handle =
      SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                       SDL_min(WIDTH, room.w), SDL_min(HEIGHT, room.h), SDL_WINDOW_RESIZABLE);
  if (!w->handle) return sdl_failed("open a window");
  SDL_SetWindowMinimumSize(w->handle, LEAST_WIDTH, LEAST_HEIGHT);
  SDL_StopTextInput(); // Or an input method would swallow the letter keys.
  if (w->on_screen) {
    w->renderer = SDL_CreateRenderer(w->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!w->renderer) return sdl_failed("draw in the window");
  }
  w->last_frame = now();
  return fit_canvas(w);
}

static void drop_canvas(window *w) {
  if (w->texture) SDL_DestroyTexture(w->texture);
  w->texture = NULL;
  close_canvas(&w->c);
}

void close_window(window *w) {
  drop_canvas(w);
  release_fonts();
  if (w->renderer) SDL_DestroyRenderer(w->renderer);
  if (w->handle) SDL_DestroyWindow(w->handle);
  SDL_Quit();
}

bool fit_canvas(window *w) {
  int width, height;
  SDL_GetWindowSize(w->handle, &width, &height);
  width = SDL_max(width, LEAST_WIDTH);
  height = SDL_max(height, LEAST_HEIGHT);
  if (width == w->c.width && height == w->c.height) return true;
  drop_canvas(w);
  open_canvas(&w->c, false, width, height);
  if (cairo_status(w->c.cr) != CAIRO_STATUS_SUCCESS) {
    complain("cannot draw a frame: %s", cairo_status_to_string(cairo_status(w->c.cr)));
    return false;
  }
  if (!w->on_screen) return true;
  w->texture = SDL_CreateTexture(w->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                 width, height);
  return w->texture || sdl_failed("make the window's texture");
}

bool show_canvas(window *w) {
  cairo_surface_t *image = cairo_get_target(w->c.cr);
  cairo_surface_flush(image);
  if (SDL_UpdateTexture(w->texture, NULL, cairo_image_surface_get_data(image),
                        cairo_image_surface_get_stride(image)) != 0 ||
      SDL_RenderCopy(w->renderer, w->texture, NULL, NULL) != 0)
    return sdl_failed("draw in the window");
  SDL_RenderPresent(w->renderer);
  return true;
}

double await_frame(window *w, double least) {
  double early = w->last_frame + least - now(), before = w->last_frame;
  if (early > 0) SDL_Delay((Uint32)(1000 * early));
  w->last_frame = now();
  return w->last_frame - before;
}
