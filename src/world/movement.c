// Walking in straight lines, and stopping at walls.
#include "world/world.h"

void lk_drop_errand(lurk_world *world, uint32_t actor) {
  world->errand_count -= lk_bit(&world->going, actor);
  lk_set_bit(&world->going, actor, false);
}

lurk_status lurk_go_to(lurk_world *world, lurk_id actor, lurk_vec3 goal, float distance) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_check_vector(&world->context, "goal", goal));
  LK_TRY(lk_check_number(&world->context, "distance", distance, 0, LURK_MAX_COORDINATE));
  lk_errand *errand = &world->agents.at[index].errand;
  if (!lk_bit(&world->going, index)) {
    if (!lk_reserve_events(world)) return lk_out_of_memory(&world->context);
    *errand = (lk_errand){0};
    lk_set_bit(&world->going, index, true);
    world->errand_count++;
  }
  goal = lk_in_space(world->bodies.space, goal);
  errand->blocked &=
      lk_length(lk_between(errand->goal, goal)) <= world->bodies.details.at[index].radius;
  errand->goal = goal;
  errand->distance = distance;
  return LURK_OK;
}

lurk_status lurk_stop(lurk_world *world, lurk_id actor) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  lk_drop_errand(world, index);
  return LURK_OK;
}

lurk_status lurk_is_going(lurk_world *world, lurk_id actor, bool *going) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, going));
  *going = lk_bit(&world->going, index);
  return LURK_OK;
}

// The line that an actor's middle takes between two places.
static lurk_line sweep(const lurk_world *world, uint32_t actor, lk_vec from, lk_vec to) {
  lk_space space = world->bodies.space;
  lk_vec lift =
      lk_compose(space, 0, 0, space.is_3d ? world->bodies.details.at[actor].height / 2.0 : 0);
  return (lurk_line){lk_round(lk_add(from, lift)), lk_round(lk_add(to, lift))};
}

// How much of `stride` the actor can walk before it comes within its radius of a wall ahead.
static double clear_stride(const lurk_world *world, uint32_t actor, lk_vec from, lk_vec direction,
                           double stride) {
  // However small the actor, it keeps off a wall by more than its position's rounding.
  double grain =
      1.5 * FLT_EPSILON * (fmax(fmax(fabs(from.x), fabs(from.y)), fabs(from.z)) + stride) +
      1e-4 * world->def.units_per_metre;
  double gap = fmax(world->bodies.details.at[actor].radius, grain), probe = stride + gap;
  const lk_filter filter = {LURK_ALL_LAYERS, LURK_BLOCKS_MOVEMENT, actor, LK_NO, LK_NO};
  lk_hit hit = lk_cast(&world->solids, &filter,
                       sweep(world, actor, from, lk_add(from, lk_scale(direction, probe))));
  if (hit.solid != LK_NO) stride = lk_clamp(hit.crossing.fraction * probe - gap, 0, stride);
  // Rounding can bend the step off the probe, and into a wall that it only grazed. A line's own end
  // never counts, so the step is checked as the first half of a line twice as long.
  lk_vec start = lk_widen(lk_round(from));
  lk_vec end = lk_widen(lk_round(lk_add(from, lk_scale(direction, stride))));
  hit =
      lk_cast(&world->solids, &filter, sweep(world, actor, start, lk_sub(lk_scale(end, 2), start)));
  return hit.crossing.fraction < 0.5 + 1e-9 ? 0 : stride;
}

// Turns about the up axis only, so an actor that looks down goes on doing so.
static void turn(lk_bodies *bodies, uint32_t actor, lk_vec direction) {
  lk_vec ahead = lk_unit(lk_on_ground(bodies->space, direction));
  lk_vec old = lk_unit(lk_body_facing(bodies, actor, false)),
         level = lk_on_ground(bodies->space, old);
  if (lk_dot(ahead, ahead) == 0) return;
  if (bodies->space.is_3d) ahead = lk_add(lk_scale(ahead, lk_length(level)), lk_sub(old, level));
  lk_body_face(bodies, actor, lk_round(ahead));
}

static void walk(lurk_world *world, uint32_t actor, double seconds) {
  lk_bodies *bodies = &world->bodies;
  lk_errand *errand = &world->agents.at[actor].errand;
  lurk_vec3 start = lk_body_position(bodies, actor);
  lk_vec from = lk_widen(start);
  if (lk_same(start, errand->left_at)) from = lk_add(from, errand->remainder);
  lk_vec offset = lk_sub(lk_widen(errand->goal), from), direction = lk_unit(offset);
  double left = fmax(lk_length(offset) - errand->distance, 0);
  // Steps that add up to the whole way, but for their own rounding, arrive.
  double wanted = world->agents.at[actor].speed * seconds;
  if (left <= wanted * 1.001) wanted = left;
  double stride = wanted > 0 ? clear_stride(world, actor, from, direction, wanted) : 0;

  bool arrives = stride == left;
  lk_vec to = arrives && errand->distance == 0 ? lk_widen(errand->goal)
                                               : lk_add(from, lk_scale(direction, stride));
  bodies->positions.at[actor] = errand->left_at = lk_round(to);
  errand->remainder = lk_sub(to, lk_widen(errand->left_at));
  bodies->velocities.at[actor] = world->agents.at[actor].walking_velocity =
      lk_round(lk_scale(direction, stride > 0 ? stride / seconds : 0));
  lk_set_bit(&world->walked, actor, world->any_walked = true);
  turn(bodies, actor, direction);
  lk_solids_follow(&world->solids, actor);

  if (arrives) {
    lk_drop_errand(world, actor);
    lk_tell(world, (lurk_event){.type = LURK_EVENT_ARRIVED}, actor);
  } else if (wanted > 0) {
    if (stride < wanted && !errand->blocked)
      lk_tell(world, (lurk_event){.type = LURK_EVENT_BLOCKED}, actor);
    errand->blocked = stride < wanted;
  }
}

void lk_run_errands(lurk_world *world, double seconds) {
  if (world->errand_count == 0 && !world->any_walked) return;
  world->any_walked = false;
  for (uint32_t word = 0; word < lk_words_for(lk_body_count(&world->bodies)); word++) {
    for (uint32_t *bits = &world->walked.at[word]; *bits; *bits &= *bits - 1) {
      uint32_t actor = word * 32 + lk_lowest_bit(*bits);
      lurk_vec3 *velocity = &world->bodies.velocities.at[actor];
      if (lk_same(*velocity, world->agents.at[actor].walking_velocity)) *velocity = lurk_xy(0, 0);
    }
    for (uint32_t bits = world->going.at[word]; bits; bits &= bits - 1)
      walk(world, word * 32 + lk_lowest_bit(bits), seconds);
  }
}
