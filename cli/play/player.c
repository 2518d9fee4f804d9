// Choosing the player, and fitting it out.
#include "player.h"

#include "footing.h"
#include "guests.h"
#include "roster.h"

#include <stdio.h>
#include <string.h>

static bool accepted(const session *s, lurk_status status, lurk_message *error) {
  if (status != LURK_OK)
    snprintf(error->text, sizeof error->text, "%.200s: %.300s", s->path, lurk_get_error(s->world));
  return status == LURK_OK;
}

// An actor with a view is surely the player, and one with no brain and no eyes is there to be seen.
static lurk_id likeliest_player(const session *s) {
  lurk_id named = LURK_NONE, eyeless = LURK_NONE;
  if (lurk_find_scene_actor(s->scene, "player", &named) == LURK_OK) return named;
  body b;
  for (uint32_t i = 0; next_body(s, &i, &b);)
    if (strcmp(actor_of(s, i).kind, "player") == 0) return b.id;
  for (uint32_t i = 0; next_body(s, &i, &b);) {
    uint32_t views = 0, sensors = 0;
    lurk_get_views(s->world, b.id, NULL, 0, &views);
    lurk_get_sensors(s->world, b.id, NULL, 0, &sensors);
    if (views) return b.id;
    if (!eyeless && !sensors && !lurk_get_kind(s->world, b.id)) eyeless = b.id;
  }
  return eyeless;
}

static lurk_status give_view(const session *s, const player *hero) {
  lurk_id own = LURK_NONE;
  uint32_t count = 0;
  lurk_view_def def = lurk_default_view(s->world);
  lurk_get_views(s->world, hero->id, &own, 1, &count);
  if (own) lurk_get_view(s->world, own, &def);
  def.owner = hero->id;
  def.follows = true;
  if (own) return lurk_set_view(s->world, own, &def);
  def.far_distance = (float)metres(s, VIEW_METRES);
  return lurk_add_view(s->world, &def, NULL);
}

static lurk_status equip(const session *s, const player *hero, const body *self) {
  lurk_health_def health = lurk_default_health(s->world);
  lurk_status status = lurk_set_brain(s->world, hero->id, LURK_NONE);
  if (status == LURK_OK && self->vitals.full_health == 0)
    status = lurk_set_health(s->world, hero->id, &health);
  return status == LURK_OK ? give_view(s, hero) : status;
}

bool cast_player(session *s, const char *name, player *hero, lurk_message *error) {
  *hero = (player){.id = name ? LURK_NONE : likeliest_player(s)};
  if (name && !scene_accepted(s, lurk_find_scene_actor(s->scene, name, &hero->id), error))
    return false;
  if (!name && !hero->id && !accepted(s, add_guests(s, &hero->id), error)) return false;
  body self;
  if (!get_body(s, hero->id, &self)) {
    snprintf(error->text, sizeof error->text, "%.200s: the player must be there from the start",
             s->path);
    return false;
  }
  hero->start = hero->position = self.def.position;
  hero->navmesh = navmesh_for(s, &self.def);
  return scene_accepted(s, lurk_take_over_scene_actor(s->scene, hero->id), error) &&
         accepted(s, equip(s, hero, &self), error);
}

void place_player(const session *s, player *hero, lurk_vec3 position) {
  lurk_vec3 ground;
  if (find_footing(s, hero->navmesh, position, &ground) &&
      lurk_set_pose(s->world, hero->id, ground, lurk_xy(0, 0)) == LURK_OK)
    hero->position = ground;
}
