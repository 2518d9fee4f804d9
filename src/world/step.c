// A step of a world: its stages in order, and what they cost.
#include "world/world.h"

// A removed actor's slot waits until the events that name it have been replaced.
static void reuse_slots(lurk_world *world) {
  lk_indices *leavers = &world->leavers;
  for (uint32_t i = 0; i < leavers->count; i++) {
    if (i < world->closed_count)
      lk_ids_recycle(&world->bodies.ids, leavers->at[i]);
    else
      leavers->at[i - world->closed_count] = leavers->at[i];
  }
  leavers->count -= world->closed_count;
  world->closed_count = 0;
}

void lk_begin_play(lurk_world *world) {
  if (world->solids.is_in_play) return;
  world->solids.is_in_play = true;
  world->link_print = lk_print_links(&world->navigation.terrain);
}

static lurk_status run_stages(lurk_world *world, double seconds) {
  // What hooks remove or deal from here on is for the next step.
  uint32_t leaver_count = world->leavers.count, blow_count = world->blows.count;
  if (!lk_reserve_decisions(world, world->brain_count)) return lk_out_of_memory(&world->context);
  LK_TRY(lk_plan(&world->navigation, world->def.path_budget));
  LK_TRY(lk_find_evidence(world, seconds));
  LK_TRY(lk_perceive(&world->perception, seconds, world->def.ray_budget));
  world->closed_count = leaver_count;

  lk_finish_resets(world);
  lk_apply_damage(world, blow_count);
  uint32_t shortages = world->context.shortages;
  if (!lk_update_searches(&world->searches, &world->navigation, &world->perception))
    lk_note_shortage(&world->context);
  lk_run_brains(world, seconds);
  bool is_short = world->context.shortages != shortages;
  lk_run_traffic(world, seconds);
  lk_run_gestures(world, seconds);
  world->journal.told = world->journal.events.count;
  return is_short ? lk_out_of_memory(&world->context) : LURK_OK;
}

lurk_status lurk_step(lurk_world *world, double seconds) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_idle(world, "lurk_step"));
  LK_TRY(lk_check_number(&world->context, "seconds", seconds, 0, LK_LONGEST_STEP));
  lk_begin_play(world);
  lk_turn_page(&world->journal);
  world->perception.events.count = world->brains_run = 0;
  world->perception.effort = (lk_effort){0};
  reuse_slots(world);
  world->stepping = true;
  lurk_status status = run_stages(world, seconds);
  world->stepping = false;
  return status;
}

lurk_status lurk_get_statistics_sized(lurk_world *world, lurk_statistics *statistics, size_t size) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_need(world, statistics));
  const lk_effort *effort = &world->perception.effort;
  lurk_statistics all = world->navigation.statistics;
  all.bytes = world->ledger.held;
  all.candidates = effort->candidates;
  all.rays = effort->rays;
  all.looks = effort->looks;
  all.looks_put_off = effort->looks_put_off;
  all.stimuli = effort->stimuli;
  all.brains_run = world->brains_run;
  lk_copy_result(statistics, size, &all, sizeof all);
  return LURK_OK;
}
