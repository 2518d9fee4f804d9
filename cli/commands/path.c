// lurk path: the way between the two points on each line of standard input.
#include "commands.h"
#include "json.h"
#include "pictures/picture.h"
#include "print.h"
#include "queries.h"
#include "walker.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DRAWN = 500 };

typedef struct finder {
  const session *s;
  const options *o;
  walker body;
  bool has_strayed; // A query has, outside the bounds.
  uint32_t route_count;
  route routes[MOST_DRAWN];
} finder;

static void print_words(const finder *f, const lurk_path *path) {
  fputs(lurk_outcome_name(path->outcome), stdout);
  if (path->outcome != LURK_PATH_NONE) {
    putchar(' ');
    print_exact_double(path->length);
  }
  for (uint32_t i = 0; (f->o->given & FLAG_POINTS) && i < path->point_count; i++)
    print_coordinates(path->points[i], f->s->is_3d);
  putchar('\n');
}

static const char *link_name(const session *s, lurk_id id) {
  lurk_scene_link link;
  for (uint32_t i = 0; lurk_get_scene_link(s->scene, i, &link); i++)
    if (link.id == id) return link.name;
  return "";
}

static void print_json(const session *s, const lurk_path *path) {
  printf("{\"outcome\":\"%s\",\"length\":", lurk_outcome_name(path->outcome));
  print_exact_double(path->length);
  add_json_points("points", path->points, path->point_count, s->is_3d);
  fputs(",\"links\":[", stdout);
  const char *before = "";
  for (uint32_t i = 0; i < path->point_count; i++) {
    if (!path->links[i]) continue;
    fputs(before, stdout);
    print_json_string(link_name(s, path->links[i]));
    before = ",";
  }
  puts("]}");
}

static bool keep_for_picture(finder *f, lurk_line query, const lurk_path *path) {
  lurk_vec3 *points = allocate(path->point_count, sizeof *points);
  if (!points) return false;
  if (path->point_count) memcpy(points, path->points, path->point_count * sizeof *points);
  f->routes[f->route_count++] = (route){query, points, path->point_count, path->outcome};
  return true;
}

static bool is_outside(const session *s, lurk_vec3 p) {
  return p.x < s->info.min.x || p.x > s->info.max.x || p.y < s->info.min.y || p.y > s->info.max.y;
}

// Bounds that the file does not give are easily forgotten.
static void warn_of_first_stray(finder *f, lurk_line query) {
  const session *s = f->s;
  if (f->has_strayed || s->is_3d || !(is_outside(s, query.from) || is_outside(s, query.to))) return;
  f->has_strayed = true;
  complain(
      "warning: %s: a point is outside the bounds, (%g, %g) to (%g, %g), and no path leaves them",
      s->path, s->info.min.x, s->info.min.y, s->info.max.x, s->info.max.y);
}

static bool answer(void *context, const lurk_line *lines, uint32_t count) {
  finder *f = context;
  for (const lurk_line *line = lines; line < lines + count; line++) {
    lurk_path path;
    if (!succeeded(f->s, lurk_find_path(f->s->world, f->body.id, line->from, line->to, &path)))
      return false;
    if (path.outcome != LURK_PATH_COMPLETE) warn_of_first_stray(f, *line);
    if (f->o->given & FLAG_JSON)
      print_json(f->s, &path);
    else
      print_words(f, &path);
    if (f->o->picture && f->route_count < MOST_DRAWN && !keep_for_picture(f, *line, &path))
      return false;
  }
  return true;
}

exit_status path_command(session *s, const options *o) {
  uint64_t ticks;
  exit_status status = count_ticks(s, o, 0, &ticks);
  if (status != DONE) return status;
  if (!step_session_to(s, ticks)) return BAD_INPUT;
  finder f = {.s = s, .o = o};
  if (!find_walker(s, o, &f.body)) return BAD_INPUT;
  mention_load_warnings(s);
  bool ok = answer_queries(s->is_3d, answer, &f) &&
            (!o->picture || draw_routes(s, f.body.navmesh, f.routes, f.route_count, o->picture));
  for (uint32_t i = 0; i < f.route_count; i++) free(f.routes[i].points);
  return ok ? DONE : BAD_INPUT;
}
