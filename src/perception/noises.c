// Finding the listeners that each of a step's noises and shouts reaches.
#include "perception/awareness.h"
#include "perception/perception.h"
#include "perception/stimuli.h"

static uint32_t band_of(float size) { return (lk_size_bits(size) >> 23) / 3; }

// The noises, and then the calls' shouts.
static uint32_t sound_count(const lk_perception *p) { return p->noises.count + p->calls.count; }

static const lk_noise *sound_at(const lk_perception *p, uint32_t index) {
  if (index < p->noises.count) return &p->noises.at[index];
  return &p->calls.at[index - p->noises.count].shout;
}

static bool hear_among_walls(lk_perception *p, lk_sound *sound, lk_heard noise) {
  uint32_t listener = noise.listener;
  lk_earful earful;
  if (!lk_hear(p, sound, listener, true, &earful)) return false;
  if (!earful.is_heard) return true;
  if (!lk_reserve_more(p->context, p->work->tidings, 1)) return false;
  lurk_listener heard = lk_locate_sound(p, sound, listener, &earful);
  lk_origin origin = {.direction = heard.direction,
                      .distance = heard.distance,
                      .error = heard.error,
                      .sense = LURK_SENSE_HEARING,
                      .way = heard.way};
  lk_push(p->work->tidings, ((lk_tidings){.origin = origin}));
  lk_stimulus stimulus = lk_stimulus_of(p, noise);
  stimulus.motion.position = heard.position;
  stimulus.tidings = p->work->tidings.count;
  return lk_deliver(p, stimulus);
}

static bool hear_shout(lk_perception *p, lk_sound *sound, uint32_t call, uint32_t listener) {
  if (!lk_heeds(p, &p->calls.at[call], listener)) return true;
  lk_earful earful;
  return lk_hear(p, sound, listener, false, &earful) &&
         (!earful.is_heard || lk_pass_on(p, call, listener));
}

static lk_box earshot_of(const lk_noise *noise, float keenest) {
  return lk_box_within(noise->position, noise->radius * keenest);
}

enum { LISTENERS_AT_ONCE = 32 };

static bool put_noise(lk_perception *p, lk_sound *sound, uint32_t index, const lk_ears *listeners,
                      uint32_t count) {
  lk_acoustics *acoustics = &p->work->acoustics;
  if (!lk_reserve_more(p->context, acoustics->heard, count)) return false;
  for (uint32_t i = 0; i < count; i++) {
    lk_heard heard = {listeners[i].actor, index, listeners[i].memory};
    if (!listeners[i].mind_walls)
      lk_push(acoustics->heard, heard);
    else if (!hear_among_walls(p, sound, heard))
      return false;
  }
  return true;
}

static void prefetch_belief(const lk_perception *p, uint32_t observer, uint32_t target) {
  const lk_percept *known = lk_find_percept(p, observer, target);
  if (known && !known->live) lk_prefetch(&p->beliefs.at[known->belief].sensed_at);
  if (known) lk_prefetch_gauges(p, observer);
}

// A shout is weighed against what each listener knows, which is fetched for all of them first.
static bool put_shout(lk_perception *p, lk_sound *sound, uint32_t call, const lk_ears *listeners,
                      uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    lk_prefetch(&p->bodies->ids.slots.at[listeners[i].actor]);
    lk_prefetch(&p->actors.at[listeners[i].actor]);
  }
  for (uint32_t i = 0; i < count; i++) lk_prefetch_percepts(p, listeners[i].actor);
  for (uint32_t i = 0; i < count; i++)
    prefetch_belief(p, listeners[i].actor, p->calls.at[call].target);
  for (uint32_t i = 0; i < count; i++)
    if (!hear_shout(p, sound, call, listeners[i].actor)) return false;
  return true;
}

static bool put_to_listeners(lk_perception *p, lk_sound *sound, uint32_t index,
                             const lk_ears *listeners, uint32_t count) {
  if (index < p->noises.count) return put_noise(p, sound, index, listeners, count);
  return put_shout(p, sound, index - p->noises.count, listeners, count);
}

static bool spread_noise(lk_perception *p, uint32_t index, float keenest) {
  const lk_work *work = p->work;
  lk_sound sound = {.noise = *sound_at(p, index)};
  lk_box box = earshot_of(&sound.noise, keenest);
  lk_ears listeners[LISTENERS_AT_ONCE];
  uint32_t count = 0;
  for (lk_grid_walk walk = lk_grid_search(&work->target_grid, box); lk_grid_next(&walk);) {
    p->effort.tested += walk.end - walk.begin;
    for (uint32_t i = walk.begin; i < walk.end; i++) {
      uint32_t place = work->target_grid.order.at[i];
      listeners[count] = work->acoustics.ears.at[place];
      count += lk_is_in_earshot(&sound.noise, listeners[count], work->places.at[place]);
      if (count < LISTENERS_AT_ONCE) continue;
      if (!put_to_listeners(p, &sound, index, listeners, count)) return false;
      count = 0;
    }
  }
  return put_to_listeners(p, &sound, index, listeners, count);
}

// The squares of the ground that sounds may reach, which wrap round after 64 each way. A few sounds
// leave most listeners out, for a look at their positions alone.
typedef struct din {
  uint64_t rows[64];
  double squares_per_unit;
} din;

// The offset makes the cast round down.
static int64_t square_in_din(const din *loud, float coordinate) {
  return (int64_t)(lk_clamp(coordinate, -0x1p31, 0x1p31) * loud->squares_per_unit + 0x1p48);
}

static void add_to_din(din *loud, lk_box box, int side) {
  int64_t column = square_in_din(loud, box.min[0]), row = square_in_din(loud, box.min[side]);
  int64_t width = square_in_din(loud, box.max[0]) - column;
  int64_t depth = square_in_din(loud, box.max[side]) - row;
  uint64_t columns = 0;
  for (int64_t i = 0; i <= LK_MIN(width, 63); i++) columns |= (uint64_t)1 << (column + i) % 64;
  for (int64_t i = 0; i <= LK_MIN(depth, 63); i++) loud->rows[(row + i) % 64] |= columns;
}

// Lists the listeners of a band that the din may reach, and returns how many.
static uint32_t list_within_din(const lk_perception *p, const din *loud, uint32_t ears,
                                uint32_t *near) {
  const lk_acoustics *acoustics = &p->work->acoustics;
  const lurk_vec3 *at = p->bodies->positions.at;
  const uint8_t *bands = acoustics->bands.at;
  int side = p->bodies->space.side;
  uint32_t count = 0;
  for (uint32_t i = 0, actors = acoustics->bands.count; i < actors; i++) {
    uint64_t row = loud->rows[square_in_din(loud, side == 1 ? at[i].y : at[i].z) & 63];
    near[count] = i;
    count += row >> (square_in_din(loud, at[i].x) & 63) & (bands[i] == ears);
  }
  return count;
}

static bool grid_listeners(lk_perception *p, uint32_t ears, uint32_t band, float keenest,
                           float reach) {
  lk_work *work = p->work;
  din loud = {.squares_per_unit = 2.0 / LK_MAX(reach, 1e-4f)};
  for (uint32_t i = 0; i < sound_count(p); i++)
    if (band_of(sound_at(p, i)->radius) == band)
      add_to_din(&loud, earshot_of(sound_at(p, i), keenest), p->bodies->space.side);
  if (!lk_begin_actor_grid(p) ||
      !lk_reserve(p->context, work->acoustics.ears, lk_body_count(p->bodies)))
    return false;
  uint32_t *near = work->place_owners.at, count = list_within_din(p, &loud, ears, near);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t later = near[LK_MIN(i + 48, count - 1)];
    lk_prefetch(&p->traits.at[later].hearing_layers);
    lk_prefetch(&p->bodies->details.at[later].died_at);
    work->acoustics.ears.at[i] = lk_ears_of(p, near[i]);
    lk_add_to_actor_grid(p, near[i]);
  }
  return lk_end_actor_grid(p, reach);
}

// `loudest` has the largest radius in each band of noises, and is negative for an empty one.
static bool reach_listeners(lk_perception *p, uint32_t ears, float keenest, const float *loudest) {
  for (uint32_t band = 0; band < LK_BANDS; band++) {
    if (loudest[band] < 0) continue;
    if (!grid_listeners(p, ears, band, keenest, loudest[band] * keenest)) return false;
    for (uint32_t i = 0; i < sound_count(p); i++)
      if (band_of(sound_at(p, i)->radius) == band && !spread_noise(p, i, keenest)) return false;
  }
  return true;
}

static void widen_band(float *largest, float size) {
  largest[band_of(size)] = LK_MAX(largest[band_of(size)], size);
}

static bool sort_ears(lk_perception *p) {
  lk_acoustics *acoustics = &p->work->acoustics;
  if (acoustics->knows_ears) return true;
  if (!lk_reserve(p->context, acoustics->bands, lk_body_count(p->bodies))) return false;
  for (uint32_t i = 0; i < LK_BANDS; i++) acoustics->keenest[i] = -1;
  acoustics->bands.count = lk_body_count(p->bodies);
  for (uint32_t i = 0; i < acoustics->bands.count; i++) {
    const lk_traits *own = &p->traits.at[i];
    acoustics->bands.at[i] =
        (uint8_t)(own->hearing_layers ? band_of(own->hearing_sensitivity) : LK_BANDS);
    if (own->hearing_layers) widen_band(acoustics->keenest, own->hearing_sensitivity);
  }
  acoustics->knows_ears = true;
  return true;
}

bool lk_spread_noises(lk_perception *p) {
  if (sound_count(p) == 0) return true;
  if (!lk_reserve(p->context, p->sounded, sound_count(p)) || !sort_ears(p)) return false;
  const float *keenest = p->work->acoustics.keenest;
  float loudest[LK_BANDS];
  for (uint32_t i = 0; i < LK_BANDS; i++) loudest[i] = -1;
  for (uint32_t i = 0; i < sound_count(p); i++)
    if (sound_at(p, i)->layers) widen_band(loudest, sound_at(p, i)->radius);
  for (uint32_t band = 0; band < LK_BANDS; band++)
    if (keenest[band] >= 0 && !reach_listeners(p, band, keenest[band], loudest)) return false;
  return true;
}

void lk_keep_sounds(lk_perception *p) {
  p->sounded.count = 0;
  p->sounded_noises = p->work->noises_taken;
  for (uint32_t i = 0; i < p->work->noises_taken; i++) lk_push(p->sounded, p->noises.at[i]);
  for (uint32_t i = 0; i < p->work->calls_taken; i++)
    if (p->calls.at[i].shout.layers) lk_push(p->sounded, p->calls.at[i].shout);
}
