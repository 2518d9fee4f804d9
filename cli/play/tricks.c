#include "tricks.h"

#include "pictures/lighting.h"

// In metres and seconds. docs/play.md lists them.
#define LAMP_REACH 1.2
#define SMOKE_RADIUS 3
#define SMOKE_DEPTH 1.2
#define SMOKE_TIME 8
#define SWELLING_TIME 0.3
#define THINNING_TIME 2

static void age_smoke(const session *s, lurk_smoke_def *smoke, double age) {
  double size = clamp(age / SWELLING_TIME, 0.1, 1);
  double density = clamp((SMOKE_TIME - age) / THINNING_TIME, 0.1, 1);
  smoke->radius = (float)metres(s, SMOKE_RADIUS * sqrt(size));
  smoke->depth = (float)metres(s, SMOKE_DEPTH / (density * density));
}

bool drop_bomb(bombs *pouch, const session *s, const body *self) {
  if (pouch->dropped == BOMB_COUNT) return true;
  lurk_smoke_def smoke = lurk_default_smoke(s->world);
  smoke.a = smoke.b = middle_of(s, &self->def);
  age_smoke(s, &smoke, 0);
  pouch->times[pouch->dropped] = session_time(s);
  return succeeded(s, lurk_add_smoke(s->world, &smoke, &pouch->smokes[pouch->dropped++]));
}

bool tend_smoke(bombs *pouch, const session *s) {
  for (uint32_t i = 0; i < pouch->dropped; i++) {
    lurk_id id = pouch->smokes[i];
    if (!id) continue;
    double age = session_time(s) - pouch->times[i];
    lurk_smoke_def smoke;
    if (!succeeded(s, lurk_get_smoke(s->world, id, &smoke))) return false;
    age_smoke(s, &smoke, age);
    if (age >= SMOKE_TIME) pouch->smokes[i] = LURK_NONE;
    if (!succeeded(s, pouch->smokes[i] ? lurk_set_smoke(s->world, id, &smoke)
                                       : lurk_remove_smoke(s->world, id)))
      return false;
  }
  return true;
}

// In 3D it can reach as far over its head as to the side.
near_lamp lamp_in_reach(const session *s, const body *self) {
  near_lamp nearest = {.gap = metres(s, LAMP_REACH)};
  view axes = axes_of(s);
  lurk_vec3 feet = self->def.position;
  lurk_scene_prop prop;
  lurk_lamp_def lamp;
  for (uint32_t i = 0; next_standing_lamp(s, &i, &prop, &lamp);) {
    double rise = height_of(&axes, lamp.position) - height_of(&axes, feet);
    double gap = length_of(minus(on_plane(s, lamp.position), on_plane(s, feet))) - self->def.radius;
    bool is_level = !s->is_3d || (rise >= 0 && rise <= self->def.height + metres(s, LAMP_REACH));
    lurk_line line = {middle_of(s, &self->def), lamp.position};
    if (gap <= nearest.gap && is_level &&
        !first_obstacle(s, line, LURK_BLOCKS_MOVEMENT, self->id, LURK_NONE).solid)
      nearest = (near_lamp){prop.id, prop.name, lamp, gap};
  }
  return nearest;
}
