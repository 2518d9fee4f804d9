// The outcome, in words and as JSON.
#include "json.h"
#include "print.h"
#include "survey.h"

#include <math.h>

#define SOON 2.0 // Seconds.

static void print_cycle(const survey *v) {
  printf("cycle: %.4g s (", cycle_seconds(v));
  if (v->source == FROM_ROUNDS) {
    fputs("the longest round, that of ", stdout);
    print_text(stdout, v->slowest);
  } else {
    fputs(v->source == FROM_OPTION ? "from --seconds" : "the scene's \"seconds\"", stdout);
  }
  puts(")");
}

static void print_shares(const survey *v) {
  uint32_t soon = 0, later = 0, glimpsed = 0, unseen = 0;
  for (const cell *c = v->cells; c < v->cells + count_cells(v); c++)
    if (c->has_ground)
      ++*(c->mean <= SOON     ? &soon
          : isfinite(c->mean) ? &later
          : c->sighting_count ? &glimpsed
                              : &unseen);
  double percent = 100.0 / v->ground_count;
  printf("  %5.1f%% detected within %g s, on average\n", soon * percent, SOON);
  printf("  %5.1f%% detected later\n", later * percent);
  printf("  %5.1f%% seen, but not detected within a cycle\n", glimpsed * percent);
  printf("  %5.1f%% never seen\n", unseen * percent);
}

static void print_way(const char *name, const way *w) {
  printf("%s route: length %.2f, exposure %.3f, %.2f s in sight\n", name, w->length, w->exposure,
         w->in_sight);
}

void print_summary(const survey *v) {
  fputs("body: ", stdout);
  print_text(stdout, v->body_name ? v->body_name : "a stranger");
  printf(", radius %g\n", v->body.radius);
  print_cycle(v);
  printf("spots: %u, in cells of %g\n", v->ground_count, v->cell_size);
  print_shares(v);
  if (!v->shortest.points) return;
  print_way("least exposed", &v->safest);
  print_way("shortest", &v->shortest);
}

static void add_number(const char *key, double number) {
  if (isfinite(number))
    add_json_float(key, (float)number);
  else
    add_json_text(key, NULL);
}

static void print_json_way(const survey *v, const char *name, const way *w) {
  printf("{\"type\":\"route\",\"route\":\"%s\"", name);
  add_number("length", w->length);
  add_number("exposure", w->exposure);
  add_number("in_sight", w->in_sight);
  add_json_points("points", w->points, w->point_count, v->s->is_3d);
  puts("}");
}

void print_numbers(const survey *v) {
  fputs("{\"type\":\"map\",\"body\":", stdout);
  print_json_string(v->body_name);
  add_number("cycle", cycle_seconds(v));
  add_number("cell", v->cell_size);
  printf(",\"spots\":%u}\n", v->ground_count);
  if (v->shortest.points) {
    print_json_way(v, "least_exposed", &v->safest);
    print_json_way(v, "shortest", &v->shortest);
  }
  for (const cell *c = v->cells; c < v->cells + count_cells(v); c++) {
    if (!c->has_ground) continue;
    fputs("{\"type\":\"spot\",\"at\":", stdout);
    print_json_point(c->spot, v->s->is_3d);
    add_number("mean", c->mean);
    add_number("soonest", c->soonest);
    add_number("seen", c->seen_share);
    puts("}");
  }
}
