// What a game does to a scene's world. Saves are restored into the same kind, so it must not
// change.
#include "tool.h"

static void keep_place(const lurk_moment *now) {
  must(lurk_get_pose(now->world, now->actor, now->data, NULL));
  must(lurk_start_timer(now->machine, 0, 30));
}

static void keep_facing(const lurk_moment *now) {
  must(lurk_get_pose(now->world, now->actor, NULL, now->root_data));
}

// Its state declares its members, and its root is saved as raw bytes.
void add_own_kind(void) {
  static const lurk_member members[] = {{"place", 0, LURK_MEMBER_FLOAT, 3}};
  lurk_id kind;
  must(lurk_add_kind(world, "own", LURK_NONE, &kind));
  lurk_chart *chart = lurk_get_chart(world, kind);
  lurk_state_def state = lurk_default_state();
  state.data_size = sizeof(lurk_vec3);
  state.enter = keep_facing;
  must(lurk_set_root(chart, &state));
  state.enter = keep_place;
  state.members = members;
  state.member_count = 1;
  must(lurk_add_state(chart, "posted", &state));
}

static lurk_id find(lurk_scene *scene, const char *name) {
  lurk_id actor;
  if (lurk_find_scene_actor(scene, name, &actor) != LURK_OK) fail(lurk_get_scene_error(scene));
  return actor;
}

static lurk_vec3 place_of(lurk_id actor) {
  lurk_vec3 place;
  must(lurk_get_pose(world, actor, &place, NULL));
  return place;
}

static void step(lurk_scene *scene) {
  if (lurk_step_scene(scene) != LURK_OK) fail(lurk_get_scene_error(scene));
}

static lurk_id add_stranger(const char *name, lurk_vec3 place) {
  lurk_spawn_def def = lurk_default_spawn(world);
  lurk_id actor;
  def.kind = lurk_find_kind(world, "own");
  def.name = name;
  def.position = place;
  def.facing = lurk_xy(-1, 0);
  must(lurk_spawn(world, &def, &actor));
  return actor;
}

static void smell(lurk_id observer, lurk_id target) {
  lurk_stimulus_def def = lurk_default_stimulus(world);
  def.observer = observer;
  def.target = target;
  def.position = place_of(target);
  must(lurk_submit_stimulus(world, &def));
}

// The clerk only listens, so its next events are these and nothing that behaviour decides.
static void queue_for(lurk_id clerk, lurk_id runner, lurk_id player, lurk_id lodger) {
  lurk_call_def call = lurk_default_call(world);
  call.caller = runner;
  call.target = player;
  call.radius = 0;
  call.channels = 1u << 7;
  must(lurk_make_call(world, &call));
  lurk_noise_def noise = lurk_default_noise(world);
  noise.position = place_of(clerk);
  noise.layers = 1u << 7;
  must(lurk_make_noise(world, &noise));
  lurk_damage_def blow = lurk_default_damage(world);
  blow.victim = clerk;
  blow.attacker = runner;
  blow.amount = 3;
  must(lurk_deal_damage(world, &blow));
  lurk_event_def event = lurk_default_event(world);
  event.actor = clerk;
  event.type = LURK_EVENT_HOST;
  event.amount = 42;
  must(lurk_emit_event(world, &event));
  smell(clerk, lodger);
}

// Each sort of thing gets a slot that is free again.
static void add_and_remove(lurk_id actor) {
  lurk_id id;
  lurk_vec3 place = place_of(actor);
  must(lurk_remove_actor(world, add_stranger("guest", place)));
  must(lurk_add_solid(world, (lurk_solid_def[]){lurk_default_solid(world)}, &id));
  must(lurk_remove_solid(world, id));
  must(lurk_add_view(world, (lurk_view_def[]){lurk_default_view(world)}, &id));
  must(lurk_remove_view(world, id));
  must(lurk_add_link(world, (lurk_link_def[]){lurk_default_link(world)}, &id));
  must(lurk_remove_link(world, id));
  must(lurk_add_barrier(world, actor, place, lurk_xyz(place.x + 1, place.y, place.z), NULL));
  must(lurk_add_barrier(world, actor, place, lurk_xyz(place.x - 1, place.y, place.z), &id));
  must(lurk_remove_barrier(world, id));
}

static void add_rubble(lurk_vec3 place) {
  lurk_solid_def def = lurk_default_solid(world);
  def.name = "rubble";
  def.position = place;
  def.a = lurk_xyz(1, 1, 1);
  def.b = lurk_xyz(1.5f, 1.5f, 1.5f);
  must(lurk_add_solid(world, &def, NULL));
}

static void start_search(lurk_id actor, lurk_id target) {
  lurk_trail_def trail = lurk_default_trail(world);
  trail.target = target;
  trail.position = place_of(actor);
  trail.age = 1;
  must(lurk_join_search(world, actor, &trail, NULL));
}

void stir(lurk_scene *scene) {
  lurk_id clerk = find(scene, "clerk"), runner = find(scene, "runner");
  lurk_id player = find(scene, "player");
  lurk_id lodger = add_stranger("lodger", place_of(clerk));
  lurk_id leaver = add_stranger("leaver", place_of(clerk));
  lurk_world_def def;
  bool responds;
  must(lurk_get_world(world, &def));
  add_and_remove(player);
  start_search(runner, player);
  step(scene);
  // With so small a budget, the runner's path is still being planned when the save is taken.
  must(lurk_set_path_budget(world, 1));
  must(lurk_go_to(world, runner, place_of(clerk), 0));
  smell(runner, player);
  smell(runner, leaver);
  step(scene);
  must(lurk_set_path_budget(world, def.path_budget));
  must(lurk_respond(world, runner, player, UINT32_MAX, &responds));
  must(lurk_take_turn(world, runner, clerk, 1, NULL));
  must(lurk_take_turn(world, lodger, clerk, 1, NULL));
  must(lurk_finish_state(lurk_get_brain(world, lodger), "has settled in"));
  must(lurk_remove_actor(world, leaver));
  if (def.space == LURK_3D) add_rubble(place_of(clerk));
  queue_for(clerk, runner, player, lodger);
}
