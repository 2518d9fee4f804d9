// lurk check, and the warnings that the other commands mention in passing.
#include "commands.h"
#include "print.h"

#include <stdlib.h>

enum { MOST_MENTIONED = 10 };

static uint32_t count_load_warnings(const session *s) {
  uint32_t count = 0;
  while (lurk_get_scene_warning(s->scene, count)) count++;
  return count;
}

static void mention_the_rest(uint32_t count) {
  if (count > MOST_MENTIONED)
    complain("warning: %u more; \"lurk check\" lists them all", count - MOST_MENTIONED);
}

void mention_load_warnings(const session *s) {
  uint32_t count = count_load_warnings(s);
  for (uint32_t i = 0; i < count && i < MOST_MENTIONED; i++)
    complain("warning: %s", lurk_get_scene_warning(s->scene, i));
  mention_the_rest(count);
}

// The caller frees the list.
static bool list_warnings(const session *s, lurk_warning **list, uint32_t *count) {
  uint32_t room = 0;
  *list = NULL;
  *count = 0;
  if (!scene_succeeded(s, lurk_check_scene(s->scene, NULL, 0, &room))) return false;
  *list = allocate(room, sizeof **list);
  return *list && (room == 0 || scene_succeeded(s, lurk_check_scene(s->scene, *list, room, count)));
}

bool mention_warnings(const session *s) {
  mention_load_warnings(s);
  lurk_warning *warnings;
  uint32_t count;
  bool ok = list_warnings(s, &warnings, &count);
  for (uint32_t i = 0; i < count && i < MOST_MENTIONED; i++)
    complain("warning: %s: %s", s->path, warnings[i].text);
  mention_the_rest(count);
  free(warnings);
  return ok;
}

// `path` is null if the text names its file already.
static void print_warning(const char *path, const char *text) {
  fputs("warning: ", stdout);
  if (path) {
    print_text(stdout, path);
    fputs(": ", stdout);
  }
  print_text(stdout, text);
  putchar('\n');
}

static bool print_world_warnings(const session *s, uint32_t *count) {
  lurk_warning *warnings;
  bool ok = list_warnings(s, &warnings, count);
  for (uint32_t i = 0; i < *count; i++) print_warning(s->path, warnings[i].text);
  free(warnings);
  return ok;
}

exit_status check_command(session *s, const options *o) {
  if (!prepare_session(s)) return BAD_INPUT;
  uint32_t from_loader = count_load_warnings(s), from_world = 0;
  for (uint32_t i = 0; i < from_loader; i++)
    print_warning(NULL, lurk_get_scene_warning(s->scene, i));
  if (!print_world_warnings(s, &from_world)) return BAD_INPUT;
  if (from_loader + from_world > 0) return o->given & FLAG_STRICT ? BAD_INPUT : DONE;
  print_text(stdout, s->path);
  puts(": ok");
  return DONE;
}
