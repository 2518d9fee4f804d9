#include "game.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void fail(const char *subject, const char *problem) {
  fprintf(stderr, "%s: %s\n", subject, problem);
  exit(EXIT_FAILURE);
}

void must(const game_state *game, lurk_status status, const char *call) {
  if (status != LURK_OK) fail(call, lurk_get_error(game->world));
}

// Knuth's linear congruential generator, of which only the high bits are good.
uint32_t random_below(game_state *game, uint32_t limit) {
  game->now.random = game->now.random * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)((game->now.random >> 32) * limit >> 32);
}

float random_between(game_state *game, float low, float high) {
  return low + (high - low) * ((float)random_below(game, 1U << 24) / (float)(1U << 24));
}

lurk_vec3 place(const game_state *game, float x, float y, float height) {
  if (game->def->space == LURK_2D) return lurk_xy(x, y);
  return game->def->up == LURK_UP_Y ? lurk_xyz(x, height, y) : lurk_xyz(x, y, height);
}

// It keeps clear of the row of pens.
lurk_vec3 random_place(game_state *game, float height) {
  float x = random_between(game, 2 - HALF_WIDTH, HALF_WIDTH - 2);
  return place(game, x, random_between(game, 2 - HALF_WIDTH, HALF_WIDTH - 14), height);
}

lurk_vec3 random_direction(game_state *game) {
  float x = random_between(game, -1, 1);
  return place(game, x, random_between(game, -1, 1), 0);
}
