#include "goals.h"
#include "roster.h"

#include <string.h>

static bool is_trigger_named(const lurk_solid_info *solid, const char *name) {
  return solid->blocks == LURK_BLOCKS_NOTHING && strcmp(solid->name, name) == 0;
}

bool is_prize(const lurk_solid_info *solid) { return is_trigger_named(solid, "prize"); }
bool is_exit(const lurk_solid_info *solid) { return is_trigger_named(solid, "exit"); }

// Returns whether the player is at an exit.
static bool visit_triggers(goals *aims, const session *s, const body *self, effects *shown) {
  bool at_exit = false;
  aims->prizes_left = 0;
  lurk_id id;
  lurk_solid_info solid;
  for (uint32_t i = first_prop(s); next_solid(s, &i, &id, &solid);) {
    if (!is_prize(&solid) && !is_exit(&solid)) continue;
    bool touches = solid.enabled && gap_to_solid(s, self, &solid) <= 0;
    aims->has_exit |= is_exit(&solid);
    at_exit |= is_exit(&solid) && touches;
    if (!is_prize(&solid)) continue;
    if (!touches || lurk_remove_solid(s->world, id) != LURK_OK) {
      aims->prizes_left++;
      continue;
    }
    aims->prizes_taken++;
    add_effect(shown, s,
               (effect){.type = BURST,
                        .from = self->def.position,
                        .size = metres(s, 1.5),
                        .colour = PRIZE_COLOUR});
  }
  return at_exit;
}

static void count_foes(goals *aims, const session *s, const body *self) {
  aims->foes_dead = aims->foes_left = 0;
  for (uint32_t user = 1; user <= s->info.actor_count; user++)
    aims->foes_left += actor_of(s, user).has_brain && !actor_of(s, user).id;
  body b;
  for (uint32_t i = 0; next_body(s, &i, &b);)
    if (b.id != self->id && b.vitals.full_health > 0 && is_hostile_to(s, &b, self))
      ++*(b.vitals.dead ? &aims->foes_dead : &aims->foes_left);
}

void update_goals(goals *aims, const session *s, lurk_id hero, effects *shown) {
  if (aims->outcome != UNDECIDED) return;
  body self;
  aims->ended_at = session_time(s);
  if (!get_body(s, hero, &self) || self.vitals.dead) {
    aims->outcome = LOST;
    return;
  }
  bool at_exit = visit_triggers(aims, s, &self, shown);
  count_foes(aims, s, &self);
  bool done = aims->has_exit       ? at_exit
              : aims->prizes_taken ? true
                                   : aims->foes_dead > 0 && aims->foes_left == 0;
  if (done && aims->prizes_left == 0) aims->outcome = WON;
}
