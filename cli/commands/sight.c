// lurk sight: whether each line of standard input is clear.
#include "commands.h"
#include "print.h"
#include "queries.h"

static bool answer_briefly(void *context, const lurk_line *lines, uint32_t count) {
  const session *s = context;
  bool clear[MOST_QUERIES];
  if (!succeeded(s, lurk_test_lines(s->world, lines, count, NULL, clear))) return false;
  for (uint32_t i = 0; i < count; i++) fputs(clear[i] ? "clear\n" : "blocked\n", stdout);
  return true;
}

// The solid's name comes last, since it may hold spaces.
static bool print_hit(const session *s, const lurk_hit *hit) {
  lurk_solid_info solid;
  if (!succeeded(s, lurk_get_solid(s->world, hit->solid, &solid))) return false;
  fputs("blocked at", stdout);
  print_coordinates(hit->point, s->is_3d);
  fputs(" by ", stdout);
  print_text(stdout, solid.name);
  putchar('\n');
  return true;
}

static bool answer_with_hits(void *context, const lurk_line *lines, uint32_t count) {
  const session *s = context;
  for (uint32_t i = 0; i < count; i++) {
    lurk_hit hit;
    if (!succeeded(s, lurk_cast_rays(s->world, &lines[i], 1, NULL, &hit))) return false;
    if (hit.solid == LURK_NONE)
      puts("clear");
    else if (!print_hit(s, &hit))
      return false;
  }
  return true;
}

exit_status sight_command(session *s, const options *o) {
  mention_load_warnings(s);
  answer_fn *answer = o->given & FLAG_HITS ? answer_with_hits : answer_briefly;
  return answer_queries(s->is_3d, answer, s) ? DONE : BAD_INPUT;
}
