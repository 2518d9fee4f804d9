#include "replay.h"

#include "print.h"
#include "words.h"

#include <SDL.h>

#define BLANKS " \t\r\n"

bool open_replay(replay *script, const char *path) {
  bool is_piped = strcmp(path, "-") == 0;
  *script = (replay){.path = is_piped ? "standard input" : path, .frame_rate = 60};
  script->input = open_lines(path);
  return script->input != NULL;
}

void close_replay(replay *script) { close_lines(script->input); }

static bool push_key(const char *name, bool down) {
  SDL_Event event = {0};
  bool left = strcmp(name, "left button") == 0;
  if (left || strcmp(name, "right button") == 0) {
    event.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    event.button.button = left ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT;
  } else {
    event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
    event.key.keysym.scancode = SDL_GetScancodeFromName(name);
    if (event.key.keysym.scancode == SDL_SCANCODE_UNKNOWN) return false;
  }
  return SDL_PushEvent(&event) == 1;
}

// Each of these returns false if its operand is wrong.

static bool hold(replay *script, const game *g) {
  (void)g;
  return push_key(script->operand, true);
}

static bool release(replay *script, const game *g) {
  (void)g;
  return push_key(script->operand, false);
}

static bool press(replay *script, const game *g) { return hold(script, g) && release(script, g); }

static bool read_place(const char *text, const session *s, lurk_vec3 *place) {
  lurk_id id;
  body b;
  if (lurk_find_scene_actor(s->scene, text, &id) == LURK_OK && get_body(s, id, &b)) {
    *place = b.def.position;
    return true;
  }
  char words[4][64];
  double numbers[3] = {0, 0, 0};
  int count = sscanf(text, "%63s %63s %63s %63s", words[0], words[1], words[2], words[3]);
  if (count != (s->is_3d ? 3 : 2)) return false;
  for (int i = 0; i < count; i++)
    if (!read_number(words[i], &numbers[i]) || fabs(numbers[i]) > LURK_MAX_COORDINATE) return false;
  *place = lurk_xyz((float)numbers[0], (float)numbers[1], (float)numbers[2]);
  return true;
}

static bool point(replay *script, const game *g) {
  lurk_vec3 place;
  if (!read_place(script->operand, g->s, &place)) return false;
  spot pixel = project(&g->eye.v, place);
  SDL_Event event = {.type = SDL_MOUSEMOTION};
  event.motion.x = (int)round(clamp(pixel.x, -1e6, 1e6));
  event.motion.y = (int)round(clamp(pixel.y, -1e6, 1e6));
  return SDL_PushEvent(&event) == 1;
}

static bool turn_wheel(replay *script, const game *g) {
  (void)g;
  bool up = strcmp(script->operand, "up") == 0;
  SDL_Event event = {.type = SDL_MOUSEWHEEL};
  event.wheel.y = up ? 1 : -1;
  return (up || strcmp(script->operand, "down") == 0) && SDL_PushEvent(&event) == 1;
}

static bool let_time_pass(replay *script, const game *g) {
  (void)g;
  double seconds;
  if (!read_number(script->operand, &seconds) || seconds < 0 || seconds > LURK_MAX_SCENE_SECONDS)
    return false;
  script->frames_left = (uint64_t)round(seconds * script->frame_rate);
  return true;
}

static bool set_frame_rate(replay *script, const game *g) {
  (void)g;
  return read_number(script->operand, &script->frame_rate) && script->frame_rate >= 1 &&
         script->frame_rate <= 1000;
}

static bool names_a_png(replay *script, const game *g) {
  (void)g;
  return has_extension(script->operand, ".png");
}

static bool stands_alone(replay *script, const game *g) {
  (void)g;
  return !*script->operand;
}

#define A_KEY "a key, such as W, Space, Left Shift or left button"

typedef struct verb {
  const char *name;
  bool (*play)(replay *script, const game *g);
  cue then;
  const char *takes;
} verb;

static const verb verbs[] = {
    {"hold", hold, CUE_FRAME, A_KEY},
    {"release", release, CUE_FRAME, A_KEY},
    {"press", press, CUE_FRAME, A_KEY},
    {"point", point, CUE_FRAME, "a point in the scene, or the name of an actor that is in it"},
    {"wheel", turn_wheel, CUE_FRAME, "up or down"},
    {"wait", let_time_pass, CUE_FRAME, "seconds, from 0 to 1000000"},
    {"frames", set_frame_rate, CUE_FRAME, "frames a second, from 1 to 1000"},
    {"screenshot", names_a_png, CUE_SCREENSHOT, "a file name that ends in .png"},
    {"read", stands_alone, CUE_READ, "nothing"},
};

// Cuts the line into its first word, which it returns, and the operand.
static const char *split_line(replay *script, char *line) {
  char *word = line + strspn(line, BLANKS), *end = word + strlen(word);
  while (end > word && strchr(BLANKS, end[-1])) *--end = '\0';
  char *gap = word + strcspn(word, BLANKS);
  script->operand = gap + strspn(gap, BLANKS);
  *gap = '\0';
  return word;
}

static cue play_line(replay *script, char *line, const game *g) {
  const char *word = split_line(script, line);
  if (!*word || *word == '#') return CUE_FRAME;
  for (const verb *v = verbs; v < verbs + COUNT(verbs); v++) {
    if (strcmp(word, v->name) != 0) continue;
    if (v->play(script, g)) return v->then;
    complain("%s:%llu: \"%s\" takes %s, not \"%s\"%s", script->path, line_number(script->input),
             word, v->takes, script->operand, advice_on_lookalikes(script->operand));
    return CUE_ERROR;
  }
  complain("%s:%llu: unknown command \"%s\"; they are hold, release, press, point, wheel, wait, "
           "frames, screenshot and read%s",
           script->path, line_number(script->input), word, advice_on_lookalikes(word));
  return CUE_ERROR;
}

cue next_cue(replay *script, const game *g) {
  while (script->frames_left == 0) {
    fflush(stdout);
    char *line;
    line_state state = next_line(script->input, &line);
    if (state == LINE_END) return CUE_END;
    if (state == LINE_BAD) {
      complain("%s:%llu: %s", script->path, line_number(script->input), line);
      return CUE_ERROR;
    }
    cue next = state == LINE_READY ? play_line(script, line, g) : CUE_FRAME;
    if (next != CUE_FRAME) return next;
  }
  script->frames_left--;
  return CUE_FRAME;
}
