// Hearing, touch, damage and the host's senses: from what was queued to who senses what.
#include "base/fields.h"
#include "base/sort.h"
#include "perception/awareness.h"
#include "perception/perception.h"
#include "perception/work.h"

#include <string.h>

enum { FEW_STIMULI = 1024, STIMULI_AHEAD = 64 };

void lk_set_hearing(lk_perception *p, uint32_t actor, const lurk_hearing_def *def) {
  lk_traits *traits = &p->traits.at[actor];
  traits->hearing_layers = def ? def->layers : 0;
  traits->hearing_sensitivity = def ? def->sensitivity : 0;
  traits->hearing_memory = def ? def->memory : 0;
  traits->channels = def ? def->channels : 0;
  traits->hears_walls = def && def->walls;
  traits->turn_loss = def ? def->turn_loss : 0;
  traits->hearing_error = def ? def->error : 0;
  p->work->acoustics.knows_ears = false;
}

void lk_set_touch(lk_perception *p, uint32_t actor, const lurk_touch_def *def) {
  lk_traits *traits = &p->traits.at[actor];
  p->overlapper_count -= traits->feels_overlaps;
  traits->touch_layers = def ? def->layers : 0;
  traits->touch_memory = def ? def->memory : 0;
  traits->feels_overlaps = def && def->overlaps;
  p->overlapper_count += traits->feels_overlaps;
}

lurk_hearing_def lk_hearing_def_of(const lk_traits *traits) {
  return (lurk_hearing_def){.stamp = lk_stamp_of(LURK_DEF_HEARING, sizeof(lurk_hearing_def)),
                            .sensitivity = traits->hearing_sensitivity,
                            .memory = traits->hearing_memory,
                            .layers = traits->hearing_layers,
                            .channels = traits->channels,
                            .walls = traits->hears_walls,
                            .turn_loss = traits->turn_loss,
                            .error = traits->hearing_error};
}

lurk_touch_def lk_touch_def_of(const lk_traits *traits) {
  return (lurk_touch_def){.stamp = lk_stamp_of(LURK_DEF_TOUCH, sizeof(lurk_touch_def)),
                          .memory = traits->touch_memory,
                          .layers = traits->touch_layers,
                          .overlaps = traits->feels_overlaps};
}

lurk_status lk_queue_noise(lk_perception *p, lk_noise noise) {
  if (!lk_reserve_more(p->context, p->noises, 1)) return lk_out_of_memory(p->context);
  lk_push(p->noises, noise);
  return LURK_OK;
}

lurk_status lk_queue_stimulus(lk_perception *p, lk_stimulus stimulus) {
  if (!lk_reserve_more(p->context, p->queued, 1)) return lk_out_of_memory(p->context);
  stimulus.motion.position = lk_in_space(p->bodies->space, stimulus.motion.position);
  stimulus.motion.velocity = lk_in_space(p->bodies->space, stimulus.motion.velocity);
  lk_push(p->queued, stimulus);
  return LURK_OK;
}

// A source that cannot be perceived, or is gone, is sensed as no one in particular.
static uint32_t as_perceived(const lk_perception *p, uint32_t source) {
  return source != LK_UNKNOWN && p->actors.at[source].perceivable ? source : LK_UNKNOWN;
}

static bool deliver(lk_perception *p, lk_stimulus stimulus) {
  uint32_t observer = lk_pair_observer(stimulus.pair), target = lk_pair_target(stimulus.pair);
  if (observer == target || lk_is_gone(p, observer) || lk_is_dead(p->bodies, observer)) return true;
  stimulus.pair = lk_pair_of(observer, as_perceived(p, target));
  lk_stimuli *stimuli = &p->work->stimuli;
  if (!lk_reserve_more(p->context, *stimuli, 1)) return false;
  lk_push(*stimuli, stimulus);
  return true;
}

static uint32_t bits_of(float size) {
  uint32_t bits;
  memcpy(&bits, &size, sizeof bits);
  return bits & INT32_MAX; // Zero may be negative.
}

static uint32_t band_of(float size) { return (bits_of(size) >> 23) / 3; }

// Actors are sorted into the target grid, which is free at this point of a step.
static bool begin_grid(lk_perception *p) {
  lk_work *work = p->work;
  work->places.count = work->place_owners.count = 0;
  return lk_reserve(p->context, work->places, lk_body_count(p->bodies)) &&
         lk_reserve(p->context, work->place_owners, lk_body_count(p->bodies));
}

static void add_to_grid(lk_perception *p, uint32_t actor) {
  lk_push(p->work->places, lk_body_position(p->bodies, actor));
  lk_push(p->work->place_owners, actor);
}

static bool end_grid(lk_perception *p, float cell_size) {
  lk_work *work = p->work;
  return lk_grid_build(p->context, &work->target_grid, p->bodies->space, work->places.at,
                       work->places.count, cell_size);
}

static uint32_t gridded_actor(const lk_perception *p, uint32_t place) {
  return p->work->place_owners.at[p->work->target_grid.order.at[place]];
}

// The noises, and then the calls' shouts.
static uint32_t sound_count(const lk_perception *p) { return p->noises.count + p->calls.count; }

static const lk_noise *sound_at(const lk_perception *p, uint32_t index) {
  if (index < p->noises.count) return &p->noises.at[index];
  return &p->calls.at[index - p->noises.count].shout;
}

static lk_stimulus stimulus_of(const lk_perception *p, lk_heard heard) {
  const lk_noise *noise = &p->noises.at[heard.noise];
  return (lk_stimulus){.pair = lk_pair_of(heard.listener, as_perceived(p, noise->maker)),
                       .motion.position = noise->position,
                       .memory = heard.memory,
                       .sense = LURK_SENSE_HEARING,
                       .order = heard.noise};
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
  lk_stimulus stimulus = stimulus_of(p, noise);
  stimulus.motion.position = heard.position;
  stimulus.tidings = p->work->tidings.count;
  return deliver(p, stimulus);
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
  if (!begin_grid(p) || !lk_reserve(p->context, work->acoustics.ears, lk_body_count(p->bodies)))
    return false;
  uint32_t *near = work->place_owners.at, count = list_within_din(p, &loud, ears, near);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t later = near[LK_MIN(i + 48, count - 1)];
    lk_prefetch(&p->traits.at[later].hearing_layers);
    lk_prefetch(&p->bodies->details.at[later].died_at);
    work->acoustics.ears.at[i] = lk_ears_of(p, near[i]);
    add_to_grid(p, near[i]);
  }
  return end_grid(p, reach);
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

static bool spread_noises(lk_perception *p) {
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

// Discs in 2D. In 3D upright capsules, which are never shorter than a ball.
static bool bodies_touch(const lk_bodies *bodies, uint32_t one, uint32_t other) {
  const lk_body *a = &bodies->details.at[one], *b = &bodies->details.at[other];
  lk_vec offset = lk_between(lk_body_position(bodies, one), lk_body_position(bodies, other));
  lk_vec level = lk_on_ground(bodies->space, offset);
  double gap = 0, reach = (double)a->radius + b->radius;
  if (bodies->space.is_3d) {
    double rise = bodies->space.up == 1 ? offset.y : offset.z;
    double a_top = LK_MAX((double)a->height - a->radius, a->radius);
    double b_top = LK_MAX((double)b->height - b->radius, b->radius);
    gap = LK_MAX(0, LK_MAX(rise + b->radius - a_top, a->radius - (rise + b_top)));
  }
  return lk_dot(level, level) + gap * gap <= reach * reach;
}

static bool feel(lk_perception *p, uint32_t feeler, uint32_t other) {
  const lk_traits *skin = &p->traits.at[feeler];
  const lk_actor *felt = &p->actors.at[other];
  if (!skin->feels_overlaps || !felt->perceivable || !(felt->layers & skin->touch_layers))
    return true;
  lk_motion motion = {lk_body_position(p->bodies, other), lk_body_velocity(p->bodies, other)};
  return deliver(p, (lk_stimulus){lk_pair_of(feeler, other), motion, skin->touch_memory,
                                  LURK_SENSE_TOUCH, 0, 0});
}

// The geometric mean, near enough, which one giant hardly moves.
static float typical_radius(const lk_perception *p) {
  uint64_t sum = 0, count = 0;
  for (uint32_t i = 0; i < lk_body_count(p->bodies); i++) {
    uint32_t bits = lk_is_gone(p, i) ? 0 : bits_of(p->bodies->details.at[i].radius);
    sum += bits;
    count += bits != 0;
  }
  uint32_t mean = count ? (uint32_t)(sum / count) : 0;
  float radius;
  memcpy(&radius, &mean, sizeof radius);
  return radius;
}

// Each pair is found by its larger body, so one giant does not widen everybody's search.
static bool touch_smaller(lk_perception *p, uint32_t actor) {
  const lk_body *details = p->bodies->details.at;
  float radius = details[actor].radius;
  lk_box box = lk_box_within(lk_body_position(p->bodies, actor), 2 * radius);
  for (lk_grid_walk walk = lk_grid_search(&p->work->target_grid, box); lk_grid_next(&walk);) {
    for (uint32_t i = walk.begin; i < walk.end; i++) {
      p->effort.tested++;
      uint32_t other = gridded_actor(p, i);
      bool is_smaller =
          details[other].radius < radius || (details[other].radius == radius && other < actor);
      if (is_smaller && bodies_touch(p->bodies, actor, other) &&
          !(feel(p, actor, other) && feel(p, other, actor)))
        return false;
    }
  }
  return true;
}

static bool find_overlaps(lk_perception *p) {
  if (p->overlapper_count == 0) return true;
  if (!begin_grid(p)) return false;
  for (uint32_t i = 0; i < lk_body_count(p->bodies); i++)
    if (!lk_is_gone(p, i)) add_to_grid(p, i);
  if (!end_grid(p, 8 * typical_radius(p))) return false;
  for (uint32_t i = 0; i < p->work->place_owners.count; i++)
    if (!touch_smaller(p, p->work->place_owners.at[i])) return false;
  return true;
}

static bool comes_first(lk_stimulus a, lk_stimulus b) {
  if (a.pair != b.pair) return a.pair < b.pair;
  return a.sense != b.sense ? a.sense < b.sense : a.order > b.order;
}

LK_DEFINE_SORT(sort_stimuli, lk_stimulus, comes_first)

static void sort_unless_sorted(lk_stimulus *stimuli, uint32_t count) {
  uint32_t sorted = 1;
  while (sorted < count && comes_first(stimuli[sorted - 1], stimuli[sorted])) sorted++;
  if (sorted < count) sort_stimuli(stimuli, count);
}

// Numbers the stimuli and then what was heard, and lists those numbers by observer, latest first.
// Each observer's end among them goes into `ends`.
static void deal_by_observer(const lk_perception *p, uint32_t *ends, uint32_t *dealt) {
  const lk_stimuli whole = p->work->stimuli;
  const lk_heard *heard = p->work->acoustics.heard.at;
  uint32_t actors = lk_body_count(p->bodies), heard_count = p->work->acoustics.heard.count;
  memset(ends, 0, (actors + 1) * sizeof *ends);
  for (uint32_t i = 0; i < whole.count; i++) ends[lk_pair_observer(whole.at[i].pair) + 1]++;
  for (uint32_t i = 0; i < heard_count; i++) ends[heard[i].listener + 1]++;
  for (uint32_t i = 0; i < actors; i++) ends[i + 1] += ends[i];
  for (uint32_t i = whole.count; i-- > 0;) dealt[ends[lk_pair_observer(whole.at[i].pair)]++] = i;
  for (uint32_t i = heard_count; i-- > 0;) dealt[ends[heard[i].listener]++] = whole.count + i;
}

// Each is written once, in its observer's turn, which leaves short sorts that stay in the cache.
static bool order_many(lk_perception *p, uint32_t total) {
  lk_work *work = p->work;
  uint32_t actors = lk_body_count(p->bodies), whole = work->stimuli.count;
  if (!lk_reserve(p->context, work->spare_stimuli, whole + 1) ||
      !lk_reserve(p->context, work->place_owners, (uint64_t)actors + 1 + total))
    return false;
  uint32_t *ends = work->place_owners.at, *dealt = ends + actors + 1;
  deal_by_observer(p, ends, dealt);
  lk_stimulus *sorted = work->stimuli.at;
  const lk_stimulus *spare = memcpy(work->spare_stimuli.at, sorted, whole * sizeof *sorted);
  const lk_heard *heard = work->acoustics.heard.at;
  for (uint32_t actor = 0, start = 0; actor < actors; start = ends[actor++]) {
    for (uint32_t i = start; i < ends[actor]; i++) {
      lk_prefetch(&sorted[LK_MIN(i + STIMULI_AHEAD, total)]);
      sorted[i] = dealt[i] < whole ? spare[dealt[i]] : stimulus_of(p, heard[dealt[i] - whole]);
    }
    sort_unless_sorted(sorted + start, ends[actor] - start);
  }
  work->stimuli.count = total;
  return true;
}

// Also makes stimuli of what was heard.
static bool order_stimuli(lk_perception *p) {
  lk_stimuli *stimuli = &p->work->stimuli;
  const lk_acoustics *acoustics = &p->work->acoustics;
  if (!lk_reserve_more(p->context, *stimuli, acoustics->heard.count)) return false;
  uint32_t total = stimuli->count + acoustics->heard.count;
  if (total > FEW_STIMULI) return order_many(p, total);
  for (uint32_t i = 0; i < acoustics->heard.count; i++)
    lk_push(*stimuli, stimulus_of(p, acoustics->heard.at[i]));
  sort_stimuli(stimuli->at, total);
  return true;
}

bool lk_collect_stimuli(lk_perception *p) {
  lk_work *work = p->work;
  work->stimuli.count = work->acoustics.heard.count = 0;
  work->queued_taken = p->queued.count;
  work->noises_taken = p->noises.count;
  work->calls_taken = p->calls.count;
  if (!lk_broadcast_calls(p) || !find_overlaps(p) || !spread_noises(p)) return false;
  for (uint32_t i = 0; i < p->queued.count; i++) {
    lk_stimulus stimulus = p->queued.at[i];
    stimulus.order = p->noises.count + 1 + i; // After all noises, and overlaps, whose order is 0.
    if (!deliver(p, stimulus)) return false;
  }
  if (!order_stimuli(p)) return false;
  lk_sift_news(p);
  return lk_reserve(p->context, p->fleeting, work->stimuli.count);
}

static void keep_sounds(lk_perception *p) {
  p->sounded.count = 0;
  p->sounded_noises = p->work->noises_taken;
  for (uint32_t i = 0; i < p->work->noises_taken; i++) lk_push(p->sounded, p->noises.at[i]);
  for (uint32_t i = 0; i < p->work->calls_taken; i++)
    if (p->calls.at[i].shout.layers) lk_push(p->sounded, p->calls.at[i].shout);
}

// What hooks queued during the step stays for the next.
void lk_finish_stimuli(lk_perception *p) {
  const lk_work *work = p->work;
  keep_sounds(p);
  p->calls.count -= work->calls_taken;
  if (p->calls.count)
    memmove(p->calls.at, p->calls.at + work->calls_taken, p->calls.count * sizeof *p->calls.at);
  p->queued.count -= work->queued_taken;
  p->noises.count -= work->noises_taken;
  if (p->queued.count)
    memmove(p->queued.at, p->queued.at + work->queued_taken,
            p->queued.count * sizeof *p->queued.at);
  if (p->noises.count)
    memmove(p->noises.at, p->noises.at + work->noises_taken,
            p->noises.count * sizeof *p->noises.at);
  p->fleeting.count = work->stimuli.count;
  for (uint32_t i = 0; i < work->stimuli.count; i++) {
    lk_prefetch(&work->stimuli.at[LK_MIN(i + STIMULI_AHEAD, work->stimuli.count)]);
    p->fleeting.at[i] = work->stimuli.at[i].pair;
  }
}
