// An enemy of your own: a bomber that runs up to the player, lights its fuse, and blows up.
#include "lurk/lurk.h"

#include <stdio.h>

enum { EVENT_BLAST = LURK_EVENT_HOST };

static void light_fuse(const lurk_moment *now) {
  lurk_start_timer(now->machine, 0, 1.5);
  lurk_sleep(now->machine, LURK_FOREVER); // The timer's end wakes it.
}

static void burn(const lurk_moment *now) {
  if (lurk_get_timer(now->machine, 0) > 0) return;
  lurk_event_def blast = lurk_default_event(now->world);
  blast.type = EVENT_BLAST;
  blast.actor = now->actor;
  lurk_get_pose(now->world, now->actor, &blast.at, NULL);
  lurk_emit_event(now->world, &blast);
  lurk_request_state(now->machine, "dead", "blew up");
}

static lurk_id add_bomber_kind(lurk_world *world) {
  lurk_id bomber;
  lurk_add_stock_kind(world, "bomber", "melee", &bomber);
  lurk_actor_def body = lurk_default_actor(world);
  lurk_get_settings(world, bomber, &body);
  body.speed = 5;
  lurk_set_settings(world, bomber, &body);

  lurk_state_def fuse = lurk_default_state();
  fuse.enter = light_fuse;
  fuse.update = burn;
  lurk_chart *chart = lurk_get_chart(world, bomber);
  lurk_add_state(chart, "fuse", &fuse);
  lurk_remove_rules(chart, "chase", "attack");
  lurk_add_rule(chart, "chase", "fuse", "in_reach", 10, "is close enough");
  return bomber;
}

static void print_events(lurk_world *world) {
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(world, i, &event, 1); i++) {
    if (event.type == LURK_EVENT_STATE)
      printf("%.2f s: %s to %s (%s)\n", lurk_get_time(world), event.from, event.to, event.reason);
    if (event.type == EVENT_BLAST)
      printf("%.2f s: a blast at (%.1f, %.1f)\n", lurk_get_time(world), event.at.x, event.at.y);
  }
}

int main(void) {
  lurk_world_def settings = lurk_default_world();
  lurk_world *world;
  if (lurk_create_world(&settings, &world, NULL) != LURK_OK) return 1;
  lurk_actor_def body = lurk_default_actor(world);
  body.position = lurk_xy(10, 0);
  body.team = 2;
  lurk_id player, enemy;
  lurk_add_actor(world, &body, &player);

  lurk_spawn_def spawn = lurk_default_spawn(world); // At the origin, facing +x, on team 1.
  spawn.kind = add_bomber_kind(world);
  lurk_spawn(world, &spawn, &enemy);

  for (int tick = 1; tick <= 300; tick++) {
    if (tick == 120) { // A kick puts out the fuse.
      lurk_damage_def kick = lurk_default_damage(world);
      kick.victim = enemy;
      kick.attacker = player;
      kick.from = body.position;
      lurk_deal_damage(world, &kick);
    }
    lurk_step(world, 1.0 / 60);
    print_events(world);
  }
  lurk_destroy_world(world);
  return 0;
}
