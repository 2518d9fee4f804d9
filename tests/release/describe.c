// What a scene holds, as lines that begin with a sort and a subject. Records have these lines, so
// add new ones and change none.
#include "tool.h"

enum { MOST = 256 };

typedef struct text {
  char at[64];
} text;

static text point(lurk_vec3 v) {
  text result;
  snprintf(result.at, sizeof result.at, "(%.5g %.5g %.5g)", v.x + 0.0, v.y + 0.0, v.z + 0.0);
  return result;
}

static const char *name_of(lurk_id actor) {
  lurk_actor_def def;
  if (!actor) return "nobody";
  return lurk_get_actor(world, actor, &def) == LURK_OK ? def.name : "gone";
}

static void must_fit(lurk_status status, const uint32_t *count) {
  must(status);
  if (*count > MOST) fail("a list is too long to describe");
}

// Only what differs from the defaults, so that a later release may add fields.
static void print_def(const char *subject, lurk_def_type type, const void *def) {
  uint64_t blank[MOST];
  lurk_init_def(world, type, blank, sizeof blank);
  printf("settings %s %s", subject, lurk_def_name(type));
  const lurk_field *f;
  for (uint32_t i = 0; (f = lurk_get_field(type, i)); i++) {
    const void *value = (const char *)def + f->offset;
    if (memcmp(value, (const char *)blank + f->offset, f->size) == 0) continue;
    if (f->type == LURK_FIELD_FLOAT)
      printf(" %s=%.5g", f->name, *(const float *)value);
    else if (f->type == LURK_FIELD_VEC3)
      printf(" %s=%s", f->name, point(*(const lurk_vec3 *)value).at);
    else if (f->type == LURK_FIELD_ID && type != LURK_DEF_MOVEMENT)
      printf(" %s=%s", f->name, name_of(*(const lurk_id *)value));
    else if (f->type == LURK_FIELD_OPTIONAL_LAYERS)
      printf(" %s=%lld", f->name, (long long)*(const int64_t *)value);
    else if (f->type <= LURK_FIELD_LAYERS)
      printf(" %s=%u", f->name, (unsigned)*(const uint32_t *)value);
  }
  putchar('\n');
}

static void print_own(lurk_id actor, lurk_def_type type, void *def) {
  bool found;
  must(lurk_get_actor_settings(world, actor, def, &found));
  if (found) print_def(name_of(actor), type, def);
}

static void describe_settings(lurk_id actor, const char *name) {
  lurk_actor_def body;
  lurk_movement_def movement;
  must(lurk_get_actor(world, actor, &body));
  print_def(name, LURK_DEF_ACTOR, &body);
  for (uint32_t i = 0; i < body.sight_point_count; i++)
    printf("sight-point %s %s\n", name, point(body.sight_points[i]).at);
  must(lurk_get_movement(world, actor, &movement));
  print_def(name, LURK_DEF_MOVEMENT, &movement);
  print_own(actor, LURK_DEF_HEARING, (lurk_hearing_def[]){lurk_default_hearing(world)});
  print_own(actor, LURK_DEF_TOUCH, (lurk_touch_def[]){lurk_default_touch(world)});
  print_own(actor, LURK_DEF_AWARENESS, (lurk_awareness_def[]){lurk_default_awareness(world)});
  print_own(actor, LURK_DEF_VIGILANCE, (lurk_vigilance_def[]){lurk_default_vigilance(world)});
  lurk_id ids[MOST];
  uint32_t count;
  must_fit(lurk_get_sensors(world, actor, ids, MOST, &count), &count);
  for (uint32_t i = 0; i < count; i++) {
    lurk_sight_def sight;
    must(lurk_get_sensor(world, ids[i], &sight));
    print_def(name, LURK_DEF_SIGHT, &sight);
  }
  must_fit(lurk_get_views(world, actor, ids, MOST, &count), &count);
  for (uint32_t i = 0; i < count; i++) {
    lurk_view_def view;
    must(lurk_get_view(world, ids[i], &view));
    print_def(name, LURK_DEF_VIEW, &view);
  }
}

static void describe_beliefs(lurk_id actor, const char *name) {
  lurk_percept percepts[MOST];
  uint32_t count, alertness;
  must_fit(lurk_get_percepts(world, actor, percepts, MOST, &count), &count);
  must(lurk_get_alertness(world, actor, &alertness));
  printf("mind %s %s, %u percepts\n", name, lurk_alertness_name(alertness), (unsigned)count);
  for (const lurk_percept *p = percepts; p < percepts + count; p++)
    printf("percept %s of %s by %s %s %s at %s moving %s age %.5g error %.5g dead %u from %s\n",
           name, name_of(p->target), lurk_sense_name(p->sense), lurk_attitude_name(p->attitude),
           p->current ? "now" : "earlier", point(p->position).at, point(p->velocity).at, p->age,
           p->error, (unsigned)p->dead, name_of(p->teller));
  lurk_awareness awareness;
  must(lurk_get_awareness(world, actor, LURK_NONE, &awareness));
  if (awareness.target)
    printf("awareness %s of %s %.5g %s\n", name, name_of(awareness.target), awareness.value,
           lurk_awareness_level_name(awareness.level));
  lurk_finding finding;
  must(lurk_get_finding(world, actor, &finding));
  if (finding.count)
    printf("finding %s number %u clue %u at %s age %.5g\n", name, (unsigned)finding.count,
           (unsigned)finding.clue, point(finding.position).at, finding.age);
}

static void describe_errands(lurk_id actor, const char *name) {
  lurk_intent intent;
  lurk_path path;
  lurk_turn turn;
  lurk_search search;
  uint32_t count;
  must(lurk_get_intent(world, actor, &intent));
  must(lurk_get_path(world, actor, &path));
  if (intent.progress != LURK_PROGRESS_IDLE)
    printf("order %s progress %u to %s\n", name, (unsigned)intent.progress, point(intent.goal).at);
  for (uint32_t i = 0; i < path.point_count; i++)
    printf("path %s %u %s%s\n", name, (unsigned)i, point(path.points[i]).at,
           path.links[i] ? " by link" : "");
  must(lurk_get_patrol(world, actor, NULL, 0, &count));
  for (uint32_t i = 0; i < count; i++) {
    lurk_patrol_point stop;
    must(lurk_get_patrol_point(world, actor, i, &stop));
    printf("patrol %s %u %s look %s wait %.5g\n", name, (unsigned)i, point(stop.position).at,
           point(stop.look).at, stop.wait);
  }
  must(lurk_get_turn(world, actor, &turn));
  if (turn.target)
    printf("turn %s at %s %s\n", name, name_of(turn.target), turn.held ? "held" : "awaited");
  must(lurk_get_search(world, actor, &search));
  must(lurk_get_search_cells(world, actor, NULL, 0, &count));
  if (search.searcher_count)
    printf("search %s for %s from %s age %.5g, %u searchers, %u cells\n", name,
           name_of(search.target), point(search.origin).at, search.age,
           (unsigned)search.searcher_count, (unsigned)count);
}

static void describe_brain(lurk_id actor, const char *name) {
  lurk_machine *brain = lurk_get_brain(world, actor);
  if (!brain) return;
  lurk_machine_info info;
  must(lurk_get_machine(brain, &info));
  const char *kind = lurk_get_kind_name(world, lurk_get_kind(world, actor));
  printf("brain %s %s in %s for %.5g timer %.5g suspended %u\n", name, kind, info.state, info.time,
         lurk_get_timer(brain, 0), (unsigned)info.suspended);
  lurk_transition history[LURK_HISTORY_LENGTH];
  uint32_t count;
  must(lurk_get_history(brain, history, LURK_HISTORY_LENGTH, &count));
  for (const lurk_transition *t = history; t < history + count; t++)
    printf("history %s %.5g %s > %s: %s\n", name, t->time, t->from, t->to, t->reason);
  double alarm;
  if (lurk_get_fact(brain, "alarm", &alarm) == LURK_OK) printf("alarm %s %g\n", name, alarm);
  lurk_focus focus;
  if (strcmp(kind, "own") == 0)
    printf("data %s %s and %s\n", name, point(*(const lurk_vec3 *)info.data).at,
           point(*(const lurk_vec3 *)info.root_data).at);
  else if (lurk_get_focus(world, actor, &focus) == LURK_OK && focus.known)
    printf("focus %s on %s at %s\n", name, name_of(focus.target), point(focus.position).at);
}

static void describe_actor(lurk_id actor) {
  const char *name = name_of(actor);
  lurk_vitals vitals;
  must(lurk_get_vitals(world, actor, &vitals));
  printf("vitals %s health %.5g of %.5g dead %u, %u blows, the latest from %s\n", name,
         vitals.health, vitals.full_health, (unsigned)vitals.dead, (unsigned)vitals.blow_count,
         name_of(vitals.attacker));
  describe_settings(actor, name);
  describe_beliefs(actor, name);
  describe_errands(actor, name);
  describe_brain(actor, name);
}

static void describe_level(void) {
  lurk_id ids[MOST];
  uint32_t count;
  must_fit(lurk_get_solids(world, ids, MOST, &count), &count);
  for (uint32_t i = 0; i < count; i++) {
    lurk_solid_info s;
    must(lurk_get_solid(world, ids[i], &s));
    printf("solid %s shape %u %s %s layers %u blocks %u enabled %u door %u cost %.5g of %s\n",
           *s.name ? s.name : "unnamed", (unsigned)s.shape, point(s.min).at, point(s.max).at,
           (unsigned)s.layers, (unsigned)s.blocks, (unsigned)s.enabled, (unsigned)s.door, s.cost,
           name_of(s.actor));
  }
  must_fit(lurk_get_lamps(world, ids, MOST, &count), &count);
  for (uint32_t i = 0; i < count; i++) {
    lurk_lamp_def lamp;
    must(lurk_get_lamp(world, ids[i], &lamp));
    print_def("a", LURK_DEF_LAMP, &lamp);
  }
  must_fit(lurk_get_smokes(world, ids, MOST, &count), &count);
  for (uint32_t i = 0; i < count; i++) {
    lurk_smoke_def smoke;
    must(lurk_get_smoke(world, ids[i], &smoke));
    print_def("a", LURK_DEF_SMOKE, &smoke);
  }
}

// What a bake gives may change, but not what a file gives.
static void describe_ways(lurk_scene *scene) {
  lurk_scene_link link;
  for (uint32_t i = 0; lurk_get_scene_link(scene, i, &link); i++)
    printf("link %s %s %s exists %d\n", link.name, point(link.from).at, point(link.to).at,
           lurk_exists(world, link.id));
  lurk_scene_navmesh navmesh;
  for (uint32_t i = 0; lurk_get_scene_navmesh(scene, i, &navmesh); i++) {
    lurk_navmesh_info info;
    must(lurk_get_navmesh(world, navmesh.id, &info));
    if (*navmesh.file) printf("navmesh %u radius %.5g area %.3g\n", i, info.radius, info.area);
  }
}

void describe(lurk_scene *scene) {
  lurk_scene_info info;
  lurk_world_def def;
  lurk_id actors[MOST];
  uint32_t count;
  lurk_get_scene(scene, &info);
  must(lurk_get_world(world, &def));
  must_fit(lurk_get_actors(world, actors, MOST, &count), &count);
  printf("world now tick %u time %.5g ambient %.5g blocking %#x, %u actors\n", (unsigned)info.tick,
         lurk_get_time(world), def.ambient, (unsigned)def.blocking_layers, (unsigned)count);
  printf("world attitudes of team 1:");
  for (uint32_t team = 0; team <= 4; team++)
    printf(" %s", lurk_attitude_name(lurk_get_attitude(world, 1, team)));
  putchar('\n');
  for (uint32_t i = 0; i < count; i++) describe_actor(actors[i]);
  lurk_scene_prop prop;
  for (uint32_t i = 0; lurk_get_scene_prop(scene, i, &prop); i++)
    printf("prop %s exists %d\n", prop.name, lurk_exists(world, prop.id));
  describe_level();
  describe_ways(scene);
}

void describe_deliveries(void) {
  lurk_event e;
  for (uint32_t i = 0; lurk_get_events(world, i, &e, 1); i++)
    if (strcmp(name_of(e.actor), "clerk") == 0)
      printf("next clerk %s %s at %s amount %.5g\n", lurk_event_name(e.type), name_of(e.target),
             point(e.at).at, e.amount);
}
