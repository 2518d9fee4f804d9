// Moving the player. The navmesh knows where its centre may be, so a slide is a short step to the
// nearest ground, taken only if a walk about as short leads there.
#include "footing.h"
#include "player.h"

#define LONGEST_STEP 0.1 // Metres.
#define MOST_STEPS 400.0 // In one tick. A faster player goes no farther.

// Leaves out the part of a step that goes against `normal`.
static spot glance_off(spot step, spot normal) {
  return along(step, normal, -fmin(dot(step, normal), 0));
}

static spot round_bodies(const session *s, const body *self, spot step) {
  spot at = on_plane(s, self->def.position), wanted = step;
  // The second pass finds a step that one body has turned into another.
  for (int pass = 0; pass < 2; pass++) {
    body other;
    for (uint32_t i = 0; next_body(s, &i, &other);) {
      if (other.id == self->id || other.vitals.dead || !share_a_floor(s, self, &other)) continue;
      spot away = minus(at, on_plane(s, other.def.position));
      if (length_of(along(away, step, 1)) >= self->def.radius + other.def.radius) continue;
      if (pass == 1 && dot(step, unit(away)) < -1e-6 * length_of(wanted)) return (spot){0, 0};
      step = glance_off(step, unit(away));
    }
  }
  return step;
}

static lurk_vec3 step_on_navmesh(const session *s, lurk_id navmesh, lurk_vec3 from, spot step) {
  lurk_vec3 goal = level_with(s, along(on_plane(s, from), step, 1), from, 0), end = from, nearest;
  bool clear = false, found = false;
  lurk_can_walk(s->world, navmesh, from, goal, &clear, &end);
  if (clear) return end;
  lurk_path path;
  if (lurk_find_walkable(s->world, navmesh, goal, &nearest, &found) != LURK_OK || !found ||
      !find_whole_path(s, navmesh, from, nearest, &path) || path.length > 2 * length_of(step))
    return end;
  return nearest;
}

// With no ground, it keeps a line from its middle clear for a radius ahead.
static lurk_vec3 step_by_feel(const session *s, const body *self, spot step) {
  lurk_vec3 middle = middle_of(s, &self->def), from = self->def.position;
  double room = fmax(self->def.radius, metres(s, 0.01));
  for (int attempt = 0; attempt < 2; attempt++) {
    spot ahead = along(on_plane(s, from), unit(step), length_of(step) + room);
    lurk_line line = {middle, level_with(s, ahead, middle, 0)};
    lurk_hit hit = first_obstacle(s, line, LURK_BLOCKS_MOVEMENT, self->id, LURK_NONE);
    if (!hit.solid) return level_with(s, along(on_plane(s, from), step, 1), from, 0);
    step = glance_off(step, unit(on_plane(s, hit.normal)));
  }
  return from;
}

lurk_vec3 slide(const session *s, const player *hero, const body *self, spot offset) {
  double whole = length_of(offset), longest = metres(s, LONGEST_STEP);
  int count = (int)fmin(ceil(whole / longest), MOST_STEPS);
  body moving = *self;
  lurk_vec3 *at = &moving.def.position;
  for (int i = 0; i < count; i++) {
    spot step = along((spot){0, 0}, unit(offset), fmin(whole / count, longest));
    step = round_bodies(s, &moving, step);
    *at = find_footing(s, hero->navmesh, *at, at) ? step_on_navmesh(s, hero->navmesh, *at, step)
                                                  : step_by_feel(s, &moving, step);
  }
  return *at;
}
