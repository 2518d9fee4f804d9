// A listener that minds walls hears by the louder of the straight line and the ways round. Lengths
// are measured between positions, as in the open, but solids are looked for above the floor.
#include "base/random.h"
#include "perception/work.h"

#include <string.h>

// In metres. A noise this near to a floor is taken to be this far above it.
#define HOVER 0.1

// The height of the ears, as a share of the body's.
#define EAR 0.9

// How many places a listener considers before it halves their distance from the noise, and how
// often it does that before it settles for the noise's own.
enum { GUESSES = 4, HALVINGS = 8 };

void lk_start_hearing(lk_perception *p, const lurk_world_def *def, lk_ways_fn *find_ways) {
  p->work->acoustics = (lk_acoustics){.def = def, .find_ways = find_ways};
}

static lurk_vec3 raised_by(const lk_perception *p, lurk_vec3 point, double height) {
  lk_space space = p->bodies->space;
  if (!space.is_3d) return point;
  return lk_round(lk_add(lk_widen(point), lk_compose(space, 0, 0, height)));
}

static double hover_of(const lk_perception *p) {
  return HOVER * p->work->acoustics.def->units_per_metre;
}

// A footstep is on the floor, or by rounding in it, and the floor must not muffle it.
static lurk_vec3 source_of(const lk_perception *p, lk_sound *sound) {
  if (sound->is_placed) return sound->source;
  sound->is_placed = true;
  lurk_vec3 at = sound->source = sound->noise.position;
  const lk_filter floors = {LURK_ALL_LAYERS, LURK_BLOCKS_ALL | LK_NO_ACTORS, LK_NO, LK_NO, LK_NO};
  lurk_line plumb = {raised_by(p, at, hover_of(p)), raised_by(p, at, -hover_of(p))};
  lk_hit hit = lk_cast(p->solids, &floors, plumb);
  if (hit.solid != LK_NO && hit.crossing.fraction > 0)
    sound->source = raised_by(p, lk_hit_point(plumb, hit), hover_of(p));
  return sound->source;
}

// Drops each point whose neighbours have as good a line between them without it. A navmesh also
// bends round what stops bodies and not sound, and keeps a body's radius from the walls.
static bool cut_corners(lk_acoustics *acoustics, lk_vectors *way) {
  lurk_vec3 *raised = acoustics->raised.at;
  uint32_t kept = 1;
  for (uint32_t i = 1; i < way->count; i++) {
    if (i + 1 < way->count) {
      const lurk_vec3 bent[] = {raised[kept - 1], raised[i], raised[i + 1]};
      const lurk_vec3 straight[] = {bent[0], bent[2]};
      double without, with = 1;
      if (!lk_muffle(&acoustics->muffler, straight, 2, kept == 1, &without) ||
          (without < 1 && !lk_muffle(&acoustics->muffler, bent, 3, kept == 1, &with)))
        return false;
      if (without >= with) continue;
    }
    raised[kept] = raised[i];
    way->at[kept++] = way->at[i];
  }
  way->count = kept;
  return true;
}

// On the ground plane.
static double right_angles_of(lk_space space, const lk_vectors *way) {
  double degrees = 0;
  for (uint32_t i = 2; i < way->count; i++) {
    lk_vec in = lk_on_ground(space, lk_between(way->at[i - 2], way->at[i - 1]));
    lk_vec out = lk_on_ground(space, lk_between(way->at[i - 1], way->at[i]));
    degrees += lk_degrees_of(lk_dot(in, out), lk_length(lk_cross(in, out)));
  }
  return degrees / 90;
}

// What the ways round to one listener are judged by.
typedef struct trial {
  lurk_vec3 ends[2]; // Of the lines that solids can muffle.
  float turn_loss;
  double enough; // A way that spends no more than this need not be bettered.
} trial;

// Makes the way the earful's, if it is the louder.
static bool weigh_way(lk_perception *p, const lk_vectors *way, const trial *by, lk_earful *earful) {
  lk_acoustics *acoustics = &p->work->acoustics;
  double share, distance = 0;
  for (uint32_t i = 1; i < way->count; i++)
    distance += lk_length(lk_between(way->at[i - 1], way->at[i]));
  double spent = distance * (1 + by->turn_loss * right_angles_of(p->bodies->space, way));
  if (way->count == 2 || spent >= earful->spent) return true;
  if (!lk_muffle(&acoustics->muffler, acoustics->raised.at, way->count, true, &share)) return false;
  if (share > 0 && spent / share < earful->spent)
    *earful =
        (lk_earful){false, LURK_SOUND_ROUND, distance, spent / share, way->at[way->count - 2]};
  return true;
}

static bool try_way(lk_perception *p, lk_vectors *way, const trial *by, lk_earful *earful) {
  lk_acoustics *acoustics = &p->work->acoustics;
  if (way->count == 0 || earful->spent <= by->enough) return true;
  if (!lk_reserve(p->context, acoustics->raised, way->count)) return false;
  lurk_vec3 *raised = acoustics->raised.at;
  for (uint32_t i = 1; i + 1 < way->count; i++)
    raised[i] = raised_by(p, way->at[i], LK_MAX(acoustics->ways.lift, hover_of(p)));
  raised[0] = by->ends[0];
  raised[way->count - 1] = by->ends[1];
  // Cutting corners takes most of the time, and makes no way worse.
  if (by->enough > 0 && !weigh_way(p, way, by, earful)) return false;
  return earful->spent <= by->enough ||
         (cut_corners(acoustics, way) && weigh_way(p, way, by, earful));
}

bool lk_hear(lk_perception *p, lk_sound *sound, uint32_t listener, bool loudest,
             lk_earful *earful) {
  const lk_traits *ears = &p->traits.at[listener];
  lurk_vec3 position = lk_body_position(p->bodies, listener);
  double distance = lk_length(lk_between(sound->noise.position, position)), share;
  *earful = (lk_earful){true, LURK_SOUND_DIRECT, distance, distance, sound->noise.position};
  if (!ears->hears_walls) return true;

  lk_acoustics *acoustics = &p->work->acoustics;
  double ear = EAR * p->bodies->details.at[listener].height;
  const lurk_vec3 ends[] = {source_of(p, sound), raised_by(p, position, LK_MAX(ear, hover_of(p)))};
  acoustics->muffler.solids = p->solids;
  acoustics->muffler.filter =
      (lk_filter){LURK_ALL_LAYERS, LURK_BLOCKS_SOUND, listener, LK_NO, sound->noise.maker};
  if (!lk_muffle(&acoustics->muffler, ends, 2, true, &share)) return false;
  if (share == 1) return true;

  double reach = (double)sound->noise.radius * ears->hearing_sensitivity;
  earful->way = LURK_SOUND_THROUGH;
  earful->spent = share > 0 ? distance / share : INFINITY;
  const trial by = {{ends[0], ends[1]}, ears->turn_loss, loudest ? 0 : reach};
  if (earful->spent <= by.enough) return true;
  lk_ways *ways = &acoustics->ways;
  if (!acoustics->find_ways(p->world, sound, position, LK_MIN(reach, earful->spent), ways) ||
      !try_way(p, &ways->points[0], &by, earful) || !try_way(p, &ways->points[1], &by, earful))
    return false;
  earful->is_heard = earful->spent <= reach;
  return true;
}

// No stream is drawn from, so nothing that the listener did not hear can change its guess.
static lk_random luck_of(const lk_perception *p, const lk_noise *noise, uint32_t listener) {
  const double facts[] = {p->time, noise->position.x, noise->position.y, noise->position.z,
                          noise->radius};
  uint64_t hash =
      lk_mix(lk_mix(0, p->work->acoustics.def->seed), lk_ids_at(&p->bodies->ids, listener));
  for (size_t i = 0; i < LK_COUNT(facts); i++) {
    double fact = facts[i] + 0.0; // Zero may be negative.
    uint64_t bits;
    memcpy(&bits, &fact, sizeof bits);
    hash = lk_mix(hash, bits);
  }
  return (lk_random){hash};
}

// A place within `error` of the noise and level with it, with nothing between the two.
static lurk_vec3 guess(lk_perception *p, lk_sound *sound, uint32_t listener, double error) {
  const lk_filter walls = {LURK_ALL_LAYERS, LURK_BLOCKS_ALL | LK_NO_ACTORS, LK_NO, LK_NO, LK_NO};
  lk_random luck = luck_of(p, &sound->noise, listener);
  lurk_vec3 truth = sound->noise.position, source = source_of(p, sound);
  for (int halving = 0; halving < HALVINGS; halving++) {
    double reach = error / (1 << halving);
    for (int i = 0; i < GUESSES; i++) {
      lk_angle angle = lk_angle_of(360 * lk_random_share(&luck));
      double length = reach * sqrt(lk_random_share(&luck));
      lk_vec offset = lk_compose(p->bodies->space, length * angle.cos, length * angle.sin, 0);
      lurk_vec3 place = lk_round(lk_add(lk_widen(truth), offset));
      lk_vec slip = lk_between(truth, place);
      // A line's end may be on a solid, so it runs on past the place.
      lurk_line line = {source, lk_round(lk_add(lk_widen(source), lk_scale(slip, 1.25)))};
      if (lk_length(slip) <= error && lk_in_bounds(place) && lk_in_bounds(line.to) &&
          !lk_is_blocked(p->solids, &walls, lk_leave_surface(line)))
        return place;
    }
  }
  return truth;
}

lurk_listener lk_locate_sound(lk_perception *p, lk_sound *sound, uint32_t listener,
                              const lk_earful *earful) {
  const lk_traits *ears = &p->traits.at[listener];
  double reach = (double)sound->noise.radius * ears->hearing_sensitivity;
  lurk_listener result = {.actor = lk_ids_at(&p->bodies->ids, listener),
                          .actor_user = lk_body_user(p->bodies, listener),
                          .way = earful->way,
                          .distance = (float)earful->distance,
                          .loudness = reach > 0 ? (float)LK_MAX(1 - earful->spent / reach, 0) : 1,
                          .position = sound->noise.position};
  if (!ears->hears_walls) return result;
  result.error = (float)(ears->hearing_error * earful->distance);
  result.position = guess(p, sound, listener, result.error);
  result.direction =
      lk_round(lk_unit(lk_between(lk_body_position(p->bodies, listener), earful->from)));
  return result;
}

void lk_release_acoustics(lk_context *context, lk_acoustics *acoustics) {
  lk_release(context, acoustics->ways.points[0].at);
  lk_release(context, acoustics->ways.points[1].at);
  lk_release(context, acoustics->raised.at);
  lk_release(context, acoustics->ears.at);
  lk_release(context, acoustics->heard.at);
  lk_release(context, acoustics->bands.at);
  lk_release(context, acoustics->muffler.passages.at);
}
