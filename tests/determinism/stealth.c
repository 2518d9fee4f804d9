// Darkness, smoke and evidence, and the host's changes to them. The stock guard brings the rest.
#include "game.h"

enum { LAMPS = 40, SMOKES = 12, TRACES = 12 };

void add_stealth(game_state *game) {
  lurk_world *world = game->world;
  MUST(game, lurk_set_ambient(world, 0.3F));
  for (uint32_t i = 0; i < LAMPS; i++) {
    lurk_lamp_def lamp = lurk_default_lamp(world);
    lamp.position = random_place(game, 1.5F);
    lamp.direction = random_direction(game);
    lamp.fov = random_between(game, 40, 360);
    if (i % 4 == 0) {
      lamp.owner = game->now.cast[i];
      lamp.position = place(game, 0.3F, 0.2F, 1.2F);
    }
    MUST(game, lurk_add_lamp(world, &lamp, NULL));
  }
  for (uint32_t i = 0; i < SMOKES; i++) {
    lurk_smoke_def smoke = lurk_default_smoke(world);
    smoke.a = random_place(game, 0);
    smoke.b = lurk_xyz(smoke.a.x + 3, smoke.a.y + 2, smoke.a.z + 2);
    smoke.radius = (float)(i % 3);
    MUST(game, lurk_add_smoke(world, &smoke, NULL));
  }
  for (uint32_t i = 0; i < TRACES; i++) {
    lurk_evidence_def blood = lurk_default_evidence(world);
    blood.position = random_place(game, 0.6F);
    MUST(game, lurk_add_evidence(world, &blood, NULL));
  }
}

void change_light(game_state *game) {
  lurk_id lamps[LAMPS];
  lurk_lamp_def def;
  uint32_t count;
  MUST(game, lurk_set_ambient(game->world, game->now.tick % 24 < 20 ? 0.3F : 0.05F));
  MUST(game, lurk_get_lamps(game->world, lamps, LAMPS, &count));
  lurk_id lamp = lamps[random_below(game, count)];
  MUST(game, lurk_get_lamp(game->world, lamp, &def));
  def.enabled = !def.enabled;
  MUST(game, lurk_set_lamp(game->world, lamp, &def));
}
