#include "input.h"

#include "plane.h"
#include "print.h"

#include <SDL.h>

// Keys go by their place on the keyboard, whatever is printed on them. Buttons follow the keys.
#define KEY(name) SDL_SCANCODE_##name
#define BUTTON(number) (SDL_NUM_SCANCODES + (number))

static const struct {
  int source;
  control which;
} bindings[] = {
    {KEY(W), GO_UP},
    {KEY(UP), GO_UP},
    {KEY(A), GO_LEFT},
    {KEY(LEFT), GO_LEFT},
    {KEY(S), GO_DOWN},
    {KEY(DOWN), GO_DOWN},
    {KEY(D), GO_RIGHT},
    {KEY(RIGHT), GO_RIGHT},
    {KEY(LSHIFT), RUN},
    {KEY(RSHIFT), RUN},
    {KEY(C), SNEAK},
    {KEY(LCTRL), SNEAK},
    {KEY(RCTRL), SNEAK},
    {KEY(SPACE), STRIKE},
    {BUTTON(SDL_BUTTON_LEFT), STRIKE},
    {KEY(F), THROW},
    {BUTTON(SDL_BUTTON_RIGHT), THROW},
    {KEY(Q), SHOUT},
    {KEY(E), USE},
    {KEY(G), DROP_BOMB},
    {KEY(P), PAUSE},
    {KEY(N), STEP},
    {KEY(R), RESTART},
    {KEY(EQUALS), ZOOM_IN},
    {KEY(KP_PLUS), ZOOM_IN},
    {KEY(MINUS), ZOOM_OUT},
    {KEY(KP_MINUS), ZOOM_OUT},
    {KEY(V), GO_BLIND},
    {KEY(F12), SCREENSHOT},
    {KEY(ESCAPE), QUIT},
};

_Static_assert(COUNT(bindings) <= 64, "each binding needs a bit of controls.down");

// A held key repeats only for the controls that go by small steps.
static void take_button(controls *keys, int source, bool down, bool repeated) {
  for (size_t i = 0; i < COUNT(bindings); i++) {
    if (bindings[i].source != source) continue;
    control which = bindings[i].which;
    uint64_t bit = (uint64_t)1 << i;
    keys->down = down ? keys->down | bit : keys->down & ~bit;
    if (down && (!repeated || which == STEP || which == ZOOM_IN || which == ZOOM_OUT))
      keys->presses[which]++;
  }
}

static void take_event(controls *keys, const SDL_Event *event) {
  switch (event->type) {
  case SDL_QUIT: keys->presses[QUIT]++; break;
  case SDL_KEYDOWN:
  case SDL_KEYUP:
    take_button(keys, (int)event->key.keysym.scancode, event->type == SDL_KEYDOWN,
                event->key.repeat);
    break;
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    take_button(keys, BUTTON(event->button.button), event->type == SDL_MOUSEBUTTONDOWN, false);
    break;
  case SDL_MOUSEMOTION:
    keys->pointer = (spot){event->motion.x, event->motion.y};
    keys->has_pointer = true;
    break;
  case SDL_MOUSEWHEEL:
    if (event->wheel.y) keys->presses[event->wheel.y > 0 ? ZOOM_IN : ZOOM_OUT]++;
    break;
  default: break;
  }
}

void read_input(controls *keys) {
  for (SDL_Event event; SDL_PollEvent(&event);) take_event(keys, &event);
}

bool is_held(const controls *keys, control which) {
  for (size_t i = 0; i < COUNT(bindings); i++)
    if (bindings[i].which == which && (keys->down >> i & 1)) return true;
  return false;
}

bool take_press(controls *keys, control which) {
  if (keys->presses[which] == 0) return false;
  keys->presses[which]--;
  return true;
}

spot held_direction(const controls *keys) {
  return unit((spot){is_held(keys, GO_RIGHT) - is_held(keys, GO_LEFT),
                     is_held(keys, GO_DOWN) - is_held(keys, GO_UP)});
}

bool describe_keys(size_t index, const char **keys, const char **meaning) {
  static const char *const lines[][2] = {
      {"WASD", "walk"}, {"Shift", "run"},  {"C", "sneak"},   {"Click", "strike"}, {"F", "throw"},
      {"G", "smoke"},   {"Q", "shout"},    {"E", "use"},     {"V", "own eyes"},   {"P", "pause"},
      {"N", "step"},    {"Wheel", "zoom"}, {"R", "restart"}, {"Esc", "quit"}};
  if (index >= COUNT(lines)) return false;
  *keys = lines[index][0];
  *meaning = lines[index][1];
  return true;
}
