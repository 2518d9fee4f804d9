// Changes to solids, made alike in the model and in every world.
#include "trial.h"

#include <stdlib.h>

uint32_t random_layers(dice *d) {
  static const uint32_t masks[] = {1, 2, 3, 3, 0x80000000u, 0x80000001u, LURK_ALL_LAYERS};
  return one_in(d, 20) ? 0 : PICK(d, masks);
}

static void choose_blocking(dice *d, lurk_solid_def *def) {
  def->layers = random_layers(d);
  def->blocks = (uint32_t)roll(d, LURK_BLOCKS_ALL + 1);
  if (!one_in(d, 4)) def->blocks |= LURK_BLOCKS_SIGHT;
}

static void choose_owner(trial *t, solid *s) {
  if (!one_in(&t->dice, 4)) return;
  s->owner = roll(&t->dice, t->fans + (t->ray_count < OWNING_RAYS ? t->ray_count : OWNING_RAYS));
  s->def.actor = t->actors[s->owner];
}

void add_solid(trial *t, int number) {
  solid *s = &t->level.solids[number];
  free_solid(s);
  *s = make_solid(&t->dice, &t->level, t->recipe->shapes);
  s->def.user = (uint64_t)number;
  if (t->recipe->changing) {
    choose_blocking(&t->dice, &s->def);
    choose_owner(t, s);
    s->def.enabled = !one_in(&t->dice, 10);
  }
  for (int w = 0; w < t->world_count; w++)
    must(t->worlds[w], lurk_add_solid(t->worlds[w], &s->def, &s->id));
}

// A removed solid keeps its pieces, so rays are still aimed at where it stood.
static void remove_solid(trial *t, solid *s) {
  for (int w = 0; w < t->world_count; w++)
    must(t->worlds[w], lurk_remove_solid(t->worlds[w], s->id));
  s->id = LURK_NONE;
}

// Small moves matter too: an index may pad its boxes and leave such a solid where it is filed.
static void move_solid(trial *t, solid *s) {
  const level *lv = &t->level;
  int kind = roll(&t->dice, 4);
  if (kind < 2) {
    pose_solid(&t->dice, lv, s);
  } else {
    vec shift = times(whole_vec(&t->dice, lv->axes, 1), lv->site.step / 4);
    s->def.position = kind == 2 ? narrow(plus(widen(s->def.position), shift))
                                : nudge(&t->dice, lv->axes, s->def.position);
    place_solid(lv, s);
  }
  for (int w = 0; w < t->world_count; w++)
    must(t->worlds[w], lurk_move_solid(t->worlds[w], s->id, s->def.position, s->def.rotation));
}

static void switch_solid(trial *t, solid *s) {
  s->def.enabled = !s->def.enabled || one_in(&t->dice, 2);
  for (int w = 0; w < t->world_count; w++)
    must(t->worlds[w], lurk_enable_solid(t->worlds[w], s->id, s->def.enabled));
}

static void relayer_solid(trial *t, solid *s) {
  choose_blocking(&t->dice, &s->def);
  for (int w = 0; w < t->world_count; w++)
    must(t->worlds[w], lurk_set_solid_blocking(t->worlds[w], s->id, s->def.layers, s->def.blocks));
}

// Now and then nearly everything goes, and comes back over the next rounds.
void change_solids(trial *t) {
  static void (*const changes[])(trial *, solid *) = {move_solid, move_solid, switch_solid,
                                                      relayer_solid, remove_solid};
  dice *d = &t->dice;
  bool clearance = one_in(d, 16);
  int rarity = t->level.count > 100 ? 10 : 2;
  for (int number = 0; number < t->level.count; number++) {
    solid *s = &t->level.solids[number];
    if (!s->id) {
      if (one_in(d, 2)) add_solid(t, number);
    } else if (clearance && !one_in(d, 10)) {
      remove_solid(t, s);
    } else if (one_in(d, rarity)) {
      PICK(d, changes)(t, s);
    }
  }
}
