#include "bodies.h"

#include "roster.h"
#include "words.h"

#include <string.h>

bool get_body(const session *s, lurk_id id, body *b) {
  *b = (body){.id = id, .state = ""};
  return lurk_exists(s->world, id) && lurk_get_actor(s->world, id, &b->def) == LURK_OK &&
         lurk_get_vitals(s->world, id, &b->vitals) == LURK_OK &&
         lurk_get_state(s->world, id, &b->state) == LURK_OK;
}

bool next_body(const session *s, uint32_t *index, body *b) {
  while (*index < count_actors(s))
    if (get_body(s, actor_of(s, ++*index).id, b)) return true;
  return false;
}

bool next_solid(const session *s, uint32_t *index, lurk_id *id, lurk_solid_info *solid) {
  while (*index < s->info.solid_count) {
    *id = solid_of(s, ++*index).id;
    if (lurk_exists(s->world, *id) && lurk_get_solid(s->world, *id, solid) == LURK_OK) return true;
  }
  return false;
}

// A Tiled map has as many as its markings gave. Any other level is one, named after its file.
uint32_t first_prop(const session *s) {
  uint32_t walls = 0;
  lurk_scene_marking marking;
  for (uint32_t i = 0; lurk_get_scene_marking(s->scene, i, &marking); i++)
    walls += marking.solid_count;
  const char *first = solid_of(s, 1).name;
  return walls ? walls : first && strcmp(first, file_name(s->info.level)) == 0;
}

bool knows_prey(const session *s, lurk_id actor) { return enemy_settings_of(s, actor).knows_prey; }

bool is_hostile_to(const session *s, const body *b, const body *other) {
  return lurk_get_attitude(s->world, b->def.team, other->def.team) == LURK_HOSTILE;
}

bool share_a_floor(const session *s, const body *a, const body *b) {
  view axes = axes_of(s);
  double rise = height_of(&axes, b->def.position) - height_of(&axes, a->def.position);
  return !s->is_3d || (rise <= a->def.height && -rise <= b->def.height);
}

double gap_to_solid(const session *s, const body *b, const lurk_solid_info *solid) {
  view axes = axes_of(s);
  double feet = height_of(&axes, b->def.position);
  if (s->is_3d &&
      (height_of(&axes, solid->min) > feet + b->def.height || height_of(&axes, solid->max) < feet))
    return INFINITY;
  lurk_vec3 nearest = nearest_in(solid, b->def.position);
  return length_of(minus(on_plane(s, nearest), on_plane(s, b->def.position))) - b->def.radius;
}

lurk_hit first_obstacle(const session *s, lurk_line line, uint32_t blocks, lurk_id actor,
                        lurk_id other) {
  lurk_filter_def filter = lurk_default_filter(s->world);
  filter.blocks = blocks;
  filter.looker = actor;
  filter.target = other;
  lurk_hit hit = {.point = line.from};
  lurk_cast_ray(s->world, line.from, line.to, &filter, &hit);
  return hit;
}
