// lurk info: one "key: value" line for each fact about what was loaded.
#include "commands.h"
#include "kinds.h"
#include "print.h"
#include "roster.h"

enum { MOST_LISTED = 50 };

// By lurk_shape, as scene files name them.
static const char *const shape_names[] = {"box",      "capsule", "segment",      "polyline",
                                          "polygon",  "circle",  "tiles",        "sphere",
                                          "cylinder", "hull",    "height_field", "mesh"};

static void print_line(const char *key, const char *text) {
  printf("%s: ", key);
  print_text(stdout, text);
  putchar('\n');
}

static void print_world(const session *s) {
  print_line("file", s->path);
  if (*s->info.level) print_line("level", s->info.level);
  print_line("space", s->is_3d ? "3d" : "2d");
  if (s->is_3d) print_line("up", s->settings.up == LURK_UP_Y ? "y" : "z");
  printf("units per metre: %g\nbounds: ", s->settings.units_per_metre);
  print_point(s->info.min, s->is_3d);
  fputs(" to ", stdout);
  print_point(s->info.max, s->is_3d);
  putchar('\n');
  if (s->info.columns)
    printf("grid: %u x %u cells, %u solid\n", s->info.columns, s->info.rows, s->info.solid_cells);
}

static void print_solids(const session *s) {
  uint32_t by_shape[COUNT(shape_names)] = {0}, doors = 0;
  unsigned long long triangles = 0;
  lurk_scene_solid listed;
  for (uint32_t i = 0; lurk_get_scene_solid(s->scene, i, &listed); i++) {
    lurk_solid_info solid;
    if (lurk_get_solid(s->world, listed.id, &solid) != LURK_OK) continue;
    if (solid.shape < COUNT(by_shape)) by_shape[solid.shape]++;
    doors += solid.door;
    triangles += solid.triangle_count;
  }
  printf("solids: %u", s->info.solid_count);
  const char *before = " (";
  for (size_t i = 0; i < COUNT(by_shape); i++) {
    if (by_shape[i] == 0) continue;
    printf("%s%u %s", before, by_shape[i], shape_names[i]);
    before = ", ";
  }
  puts(s->info.solid_count ? ")" : "");
  if (doors) printf("doors: %u\n", doors);
  if (s->is_3d) printf("triangles: %llu\n", triangles);
}

static void print_markings(const session *s) {
  lurk_scene_marking marking;
  for (uint32_t i = 0; lurk_get_scene_marking(s->scene, i, &marking); i++) {
    fputs("walls marked by ", stdout);
    print_text(stdout, marking.name);
    printf(": %u solid%s\n", marking.solid_count, plural(marking.solid_count));
  }
}

static void print_lamp(const session *s, lurk_id id) {
  lurk_lamp_def lamp;
  lurk_actor_def owner;
  if (lurk_get_lamp(s->world, id, &lamp) != LURK_OK) return;
  if (lamp.owner && lurk_get_actor(s->world, lamp.owner, &owner) == LURK_OK) {
    fputs("carried by ", stdout);
    print_text(stdout, owner.name);
  } else {
    fputs("at ", stdout);
    print_point(lamp.position, s->is_3d);
  }
  printf(", range %g, brightness %g", lamp.range, lamp.brightness);
  if (lamp.fov < 360) printf(", a cone of %g degrees", lamp.fov);
  if (!lamp.enabled) fputs(", put out", stdout);
}

static void print_smoke(const session *s, lurk_id id) {
  lurk_smoke_def smoke;
  if (lurk_get_smoke(s->world, id, &smoke) != LURK_OK) return;
  bool is_ball = smoke.a.x == smoke.b.x && smoke.a.y == smoke.b.y && smoke.a.z == smoke.b.z;
  fputs(is_ball ? "at " : smoke.radius > 0 ? "from " : "a box from ", stdout);
  print_point(smoke.a, s->is_3d);
  if (!is_ball) {
    fputs(" to ", stdout);
    print_point(smoke.b, s->is_3d);
  }
  if (smoke.radius > 0) printf(", radius %g", smoke.radius);
  printf(", depth %g", smoke.depth);
}

static void print_props(const session *s, const char *key, lurk_def_type type,
                        void (*describe)(const session *s, lurk_id id)) {
  lurk_scene_prop prop;
  uint32_t count = 0, listed = 0;
  for (uint32_t i = 0; lurk_get_scene_prop(s->scene, i, &prop); i++) count += prop.type == type;
  if (count) printf("%s: %u\n", key, count);
  for (uint32_t i = 0; listed < MOST_LISTED && lurk_get_scene_prop(s->scene, i, &prop); i++) {
    if (prop.type != type) continue;
    listed++;
    fputs("  ", stdout);
    print_text(stdout, prop.name);
    if (!prop.id) {
      fputs(": added by the script", stdout);
    } else if (describe) {
      fputs(": ", stdout);
      describe(s, prop.id);
    }
    putchar('\n');
  }
  if (count > listed) printf("  and %u more\n", count - listed);
}

static void print_stealth(const session *s) {
  if (s->settings.ambient < 1) printf("ambient: %g\n", s->settings.ambient);
  print_props(s, "lamps", LURK_DEF_LAMP, print_lamp);
  print_props(s, "smoke", LURK_DEF_SMOKE, print_smoke);
  print_props(s, "evidence", LURK_DEF_EVIDENCE, NULL);
}

static void print_body(const session *s, lurk_id id) {
  lurk_actor_def def;
  uint32_t sensors = 0, views = 0;
  float health;
  if (lurk_get_actor(s->world, id, &def) != LURK_OK) return;
  lurk_get_sensors(s->world, id, NULL, 0, &sensors);
  lurk_get_views(s->world, id, NULL, 0, &views);
  if (def.team != LURK_NO_TEAM) printf(", team %u", def.team);
  fputs(", at ", stdout);
  print_point(def.position, s->is_3d);
  if (sensors) printf(", %u sensor%s", sensors, plural(sensors));
  if (lurk_has_awareness(s->world, id, LURK_HOSTILE)) fputs(", awareness", stdout);
  uint32_t alertness;
  if (lurk_get_alertness(s->world, id, &alertness) == LURK_OK && alertness != LURK_ALERTNESS_CALM)
    printf(", %s", lurk_alertness_name(alertness));
  if (views) printf(", %u view%s", views, plural(views));
  if (find_health(s, id, &health)) printf(", health %g", health);
}

static void print_actor(const session *s, const lurk_scene_actor *actor) {
  fputs("  ", stdout);
  print_text(stdout, actor->name);
  fputs(": ", stdout);
  print_text(stdout, *actor->kind ? actor->kind : "no kind");
  if (actor->id)
    print_body(s, actor->id);
  else
    fputs(", spawned by the script", stdout);
  if (actor->patrol_count)
    printf(", %u patrol point%s", actor->patrol_count, plural(actor->patrol_count));
  putchar('\n');
}

static void print_actors(const session *s) {
  printf("actors: %u\n", s->info.actor_count);
  lurk_scene_actor actor;
  for (uint32_t i = 0; i < MOST_LISTED && lurk_get_scene_actor(s->scene, i, &actor); i++)
    print_actor(s, &actor);
  if (s->info.actor_count > MOST_LISTED)
    printf("  and %u more\n", s->info.actor_count - MOST_LISTED);
}

static void print_source(const session *s, const lurk_scene_navmesh *navmesh) {
  printf("radius %g", navmesh->radius);
  if (s->is_3d && !*navmesh->file) printf(", height %g", navmesh->height);
  fputs(*navmesh->file ? ", from " : ", baked", stdout);
  print_text(stdout, navmesh->file);
}

bool print_navmesh(const session *s, lurk_id id) {
  lurk_navmesh_info info;
  if (!succeeded(s, lurk_get_navmesh(s->world, id, &info))) return false;
  lurk_scene_navmesh navmesh;
  for (uint32_t i = 0; lurk_get_scene_navmesh(s->scene, i, &navmesh); i++)
    if (navmesh.id == id) print_source(s, &navmesh);
  printf(": %u polygon%s, %u island%s, area %.6g", info.polygon_count, plural(info.polygon_count),
         info.island_count, plural(info.island_count), info.area);
  if (info.dropped_count) printf(", %u dropped for having no area", info.dropped_count);
  putchar('\n');
  return true;
}

static bool print_navigation(const session *s) {
  if (s->info.link_count) printf("links: %u\n", s->info.link_count);
  printf("navmeshes: %u\n", s->info.navmesh_count);
  lurk_scene_navmesh navmesh;
  for (uint32_t i = 0; lurk_get_scene_navmesh(s->scene, i, &navmesh); i++) {
    fputs("  ", stdout);
    if (!print_navmesh(s, navmesh.id)) return false;
  }
  return true;
}

exit_status info_command(session *s, const options *o) {
  (void)o;
  // What was loaded is worth showing even where the navmeshes cannot be made.
  if (lurk_prepare_scene(s->scene) != LURK_OK)
    complain("warning: %s", lurk_get_scene_error(s->scene));
  lurk_get_scene(s->scene, &s->info);
  mention_load_warnings(s);
  print_world(s);
  print_solids(s);
  print_markings(s);
  print_stealth(s);
  if (!print_navigation(s)) return BAD_INPUT;
  print_kinds(s);
  print_actors(s);
  printf("script entries: %u\n", s->info.script_count);
  printf("rate: %.15g\nseconds: %.15g\n", s->info.rate, s->info.seconds);
  printf("seed: %llu\n", (unsigned long long)s->info.seed);
  print_line("kernels", simd_name(s->settings.simd));
  return DONE;
}
