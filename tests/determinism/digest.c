// Hashes of what the public calls say, made of values and never of a struct's layout.
#include "game.h"

#include <string.h>

// Enough for a batch to be cut into jobs.
enum { LINES = 600 };

// FNV-1a, a byte at a time from the lowest.
static uint64_t mix(uint64_t hash, uint64_t value) {
  for (int shift = 0; shift < 64; shift += 8)
    hash = (hash ^ (value >> shift & 0xFF)) * 0x100000001B3U;
  return hash;
}

static uint64_t mix_real(uint64_t hash, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return mix(hash, bits);
}

static uint64_t mix_point(uint64_t hash, lurk_vec3 point) {
  return mix_real(mix_real(mix_real(hash, point.x), point.y), point.z);
}

static uint64_t mix_text(uint64_t hash, const char *text) {
  for (; text && *text; text++) hash = mix(hash, (unsigned char)*text);
  return mix(hash, 0);
}

static uint64_t mix_all(uint64_t hash, const uint64_t *values, size_t count) {
  for (size_t i = 0; i < count; i++) hash = mix(hash, values[i]);
  return hash;
}

uint64_t hash_step(game_state *game, uint64_t hash) {
  lurk_event event;
  for (uint32_t i = 0; lurk_get_events(game->world, i, &event, 1); i++) {
    uint64_t values[] = {event.actor, event.actor_user, event.target, event.target_user, event.type,
                         event.sense, event.attitude,   event.level,  event.teller};
    hash = mix_real(mix_point(mix_all(hash, values, COUNT(values)), event.at), event.amount);
    hash = mix_text(mix_text(mix_text(hash, event.from), event.to), event.reason);
  }
  lurk_statistics did;
  MUST(game, lurk_get_statistics(game->world, &did));
  uint64_t counts[] = {did.candidates, did.rays,          did.looks,
                       did.stimuli,    did.looks_put_off, did.brains_run,
                       did.path_work,  did.paths_planned, did.paths_waiting};
  return mix_all(hash, counts, COUNT(counts));
}

static uint64_t hash_lines(game_state *game, uint64_t hash) {
  static lurk_line lines[LINES];
  static lurk_hit hits[LINES];
  bool clear[LINES];
  for (uint32_t i = 0; i < LINES; i++) {
    lines[i].from = random_place(game, 1.5F);
    lines[i].to = random_place(game, 0.4F);
  }
  MUST(game, lurk_test_lines(game->world, lines, LINES, NULL, clear));
  MUST(game, lurk_cast_rays(game->world, lines, LINES, NULL, hits));
  for (uint32_t i = 0; i < LINES; i++) {
    hash = mix_real(mix(mix(hash, clear[i]), hits[i].solid), hits[i].distance);
    hash = mix_point(mix_point(hash, hits[i].point), hits[i].normal);
  }
  return hash;
}

static uint64_t hash_path(game_state *game, uint64_t hash, lurk_id walker) {
  lurk_vec3 from = random_place(game, 0.3F), to = random_place(game, 0.3F);
  lurk_path path;
  MUST(game, lurk_find_path(game->world, walker, from, to, &path));
  for (uint32_t i = 0; i < path.point_count; i++) hash = mix_point(hash, path.points[i]);
  return mix_real(mix(hash, path.outcome), path.length);
}

static uint64_t hash_picture(game_state *game, uint64_t hash, lurk_id actor) {
  lurk_draw_def def = lurk_default_draw(game->world);
  lurk_mark mark;
  def.actor = actor;
  def.parts = LURK_DRAW_VIEWS | LURK_DRAW_CONES | LURK_DRAW_RAYS | LURK_DRAW_PATHS |
              LURK_DRAW_LAMPS | LURK_DRAW_SEARCHES;
  MUST(game, lurk_draw(game->world, &def));
  for (uint32_t i = 0; lurk_get_marks(game->world, i, &mark, 1); i++)
    for (uint32_t j = 0; j < mark.point_count; j++) hash = mix_point(hash, mark.points[j]);
  return hash;
}

static uint64_t hash_forecasts(game_state *game, uint64_t hash, lurk_id player) {
  lurk_noise_def noise = lurk_default_noise(game->world);
  lurk_forecast seers[4];
  lurk_listener hearers[4];
  uint32_t count;
  noise.position = random_place(game, 0.3F);
  MUST(game,
       lurk_forecast_sight(game->world, player, noise.position, lurk_xy(1, 0), seers, 4, &count));
  for (uint32_t i = 0; i < count && i < 4; i++)
    hash = mix_real(mix(hash, seers[i].observer), seers[i].seconds);
  MUST(game, lurk_forecast_noise(game->world, &noise, hearers, 4, &count));
  for (uint32_t i = 0; i < count && i < 4; i++)
    hash = mix_point(mix_real(hash, hearers[i].loudness), hearers[i].position);
  return hash;
}

uint64_t hash_queries(game_state *game, uint64_t hash) {
  for (uint32_t i = 0; i < PLAYERS; i++) {
    lurk_id enemy = game->now.cast[random_below(game, CAST)];
    lurk_explanation why;
    MUST(game, lurk_why(game->world, enemy, game->now.players[i], &why));
    hash = mix_text(mix_real(mix_real(hash, why.distance), why.angle), why.text);
    hash = hash_forecasts(game, hash_path(game, hash, enemy), game->now.players[i]);
  }
  return hash_lines(game, hash_picture(game, hash, game->now.players[0]));
}
