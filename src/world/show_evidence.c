// Evidence in explanations and in drawings.
#include "world/pen.h"

#define UNFOUND 0xF25FC8FFu
#define FOUND 0xB48AA890u
#define DIAMOND_METRES 0.6

static void word_subject(const lurk_world *world, const lurk_finding *find, char *text) {
  uint32_t slot = lk_id_index(find->subject);
  if (find->clue == LURK_CLUE_BODY && lk_ids_has(&world->bodies.ids, find->subject))
    lk_format(text, "the body of %s", lk_body_name(&world->bodies, slot).text);
  else if (find->clue == LURK_CLUE_DOOR && lk_ids_has(&world->solids.ids, find->subject))
    lk_format(text, "%s open", lk_solid_name(&world->solids, slot).text);
  else
    lk_format(text, "%s", (const char *const[]){"a body", "a door open", "a trace"}[find->clue]);
}

// Its latest find is told while it remembers the place, and whenever that is the body asked about.
void lk_word_evidence(const lurk_world *world, uint32_t actor, uint32_t target, char *text) {
  lk_vigil vigil = lk_vigil_of(&world->evidence, actor);
  if (!vigil.finds) return;
  const lk_discovery *latest = &world->evidence.discoveries.at[actor];
  double age = LK_MAX(world->perception.time - latest->time, 0);
  bool is_known = lk_has_found(world, actor, LK_BODY_PIECE + target);
  bool is_own = is_known && latest->find.subject == lk_ids_at(&world->bodies.ids, target);
  char subject[LURK_TEXT_SIZE];
  if (is_known && !is_own) {
    lk_append(text, "; the body has been found already");
  } else if (is_own || (latest->find.subject && age <= vigil.memory)) {
    word_subject(world, &latest->find, subject);
    lk_append(text, "; it found %s at %s, %s s ago", subject,
              lk_place(latest->find.position, world->bodies.space.is_3d).text,
              lk_rounded(age).text);
  }
}

static void draw_piece(lk_pen *pen, uint32_t actor, uint32_t piece) {
  const lurk_world *world = pen->world;
  lk_lure lure;
  if (!lk_lure_of(world, piece, &lure)) return;
  bool is_found =
      actor == LK_NO ? lk_is_found(&world->evidence, piece) : lk_has_found(world, actor, piece);
  pen->style = (lurk_mark){.subject = lure.subject,
                           .part = LURK_DRAW_EVIDENCE,
                           .detail = is_found,
                           .colour = is_found ? FOUND : UNFOUND};
  double size = DIAMOND_METRES * world->def.units_per_metre;
  static const int corners[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
  for (size_t i = 0; i < LK_COUNT(corners); i++) {
    lk_vec arm = lk_compose(world->bodies.space, size * corners[i][0], size * corners[i][1], 0);
    lk_pen_point(pen, lk_round(lk_add(lk_widen(lure.place), arm)));
  }
  lk_pen_finish(pen, LURK_MARK_LINE);
}

// With nobody to find them, the dead are no evidence.
void lk_draw_evidence(lk_pen *pen, uint32_t actor) {
  const lurk_world *world = pen->world;
  for (uint32_t i = 0; world->evidence.vigil_count > 0 && i < lk_body_count(&world->bodies); i++)
    draw_piece(pen, actor, LK_BODY_PIECE + i);
  for (uint32_t i = 0; i < world->evidence.ids.slots.count; i++) draw_piece(pen, actor, i);
}
