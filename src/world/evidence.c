// Keeping the pieces of evidence, and who has found which.
#include "base/sort.h"
#include "world/world.h"

#include <string.h>

bool lk_reserve_vigils(lk_context *context, lk_evidence *evidence, uint32_t count) {
  return lk_reserve(context, evidence->discoveries, count) &&
         lk_reserve(context, evidence->vigils, count);
}

void lk_set_vigil(lk_evidence *evidence, uint32_t actor, const lurk_vigilance_def *def) {
  evidence->vigil_count -= lk_vigil_of(evidence, actor).finds != 0;
  if (def && def->finds) {
    evidence->vigils.at[actor] = (lk_vigil){def->finds, def->interval, def->memory};
    evidence->vigil_count++;
  } else if (actor < evidence->vigils.capacity) {
    evidence->vigils.at[actor] = (lk_vigil){0};
  }
}

void lk_release_evidence(lk_context *context, lk_evidence *evidence) {
  lk_ids_release(context, &evidence->ids);
  lk_grid_release(context, &evidence->grid);
  void *const arrays[] = {evidence->exhibits.at,    evidence->known.at,  evidence->vigils.at,
                          evidence->discoveries.at, evidence->dead.at,   evidence->lures.at,
                          evidence->points.at,      evidence->glances.at};
  for (size_t i = 0; i < LK_COUNT(arrays); i++) lk_release(context, arrays[i]);
}

static uint64_t first_key(uint32_t piece) { return (uint64_t)piece << LK_SIDE_BITS; }

static uint64_t key_of(const lurk_world *world, uint32_t actor, uint32_t piece) {
  uint32_t team = world->perception.actors.at[actor].team;
  return first_key(piece) | (team == LURK_NO_TEAM ? LK_LONE_SIDE | actor : team);
}

static uint32_t place_of(const lk_evidence *evidence, uint64_t key) {
  return lk_count_keys_below(evidence->known.at, evidence->known.count, key);
}

bool lk_has_found(const lurk_world *world, uint32_t actor, uint32_t piece) {
  uint64_t key = key_of(world, actor, piece);
  uint32_t place = place_of(&world->evidence, key);
  return place < world->evidence.known.count && world->evidence.known.at[place] == key;
}

bool lk_is_found(const lk_evidence *evidence, uint32_t piece) {
  return place_of(evidence, first_key(piece)) != place_of(evidence, first_key(piece + 1));
}

void lk_mark_found(lurk_world *world, uint32_t actor, uint32_t piece) {
  if (lk_has_found(world, actor, piece)) return;
  lk_evidence *evidence = &world->evidence;
  uint64_t key = key_of(world, actor, piece);
  uint32_t place = place_of(evidence, key);
  uint64_t *at = evidence->known.at + place;
  memmove(at + 1, at, (evidence->known.count++ - place) * sizeof *at);
  *at = key;
}

static void make_new(lk_evidence *evidence, uint32_t piece) {
  uint32_t first = place_of(evidence, first_key(piece));
  uint32_t end = place_of(evidence, first_key(piece + 1));
  if (first == end) return;
  uint64_t *known = evidence->known.at;
  memmove(known + first, known + end, (evidence->known.count - end) * sizeof *known);
  evidence->known.count -= end - first;
}

void lk_clear_finds(lurk_world *world, uint32_t actor) {
  lk_evidence *evidence = &world->evidence;
  make_new(evidence, LK_BODY_PIECE + actor);
  if (actor < evidence->discoveries.capacity) evidence->discoveries.at[actor] = (lk_discovery){0};
  uint32_t kept = 0;
  for (uint32_t i = 0; i < evidence->known.count; i++)
    if (evidence->known.at[i] % first_key(1) != (LK_LONE_SIDE | actor))
      evidence->known.at[kept++] = evidence->known.at[i];
  evidence->known.count = kept;
}

void lk_note_shutting(lurk_world *world, lurk_id door) {
  lk_evidence *evidence = &world->evidence;
  for (uint32_t i = 0; i < evidence->ids.slots.count; i++) {
    lk_exhibit *exhibit = &evidence->exhibits.at[i];
    if (exhibit->def.door != door) continue;
    *exhibit = (lk_exhibit){.def = exhibit->def};
    make_new(evidence, i);
  }
}

void lk_note_opening(lurk_world *world, lurk_id door, uint32_t opener) {
  lk_evidence *evidence = &world->evidence;
  for (uint32_t i = 0; i < evidence->ids.slots.count; i++) {
    lk_exhibit *exhibit = &evidence->exhibits.at[i];
    if (exhibit->def.door != door || exhibit->opener) continue;
    exhibit->opener = lk_ids_at(&world->bodies.ids, opener);
    exhibit->opener_team = world->perception.actors.at[opener].team;
  }
}

lurk_status lurk_set_vigilance(lurk_world *world, lurk_id actor, const lurk_vigilance_def *def) {
  LK_NEED_WORLD(world);
  lurk_vigilance_def whole;
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  if (def) LK_TRY(lk_read(world, LURK_DEF_VIGILANCE, def, &whole));
  if (def && !lk_reserve_vigils(&world->context, &world->evidence, index + 1))
    return lk_out_of_memory(&world->context);
  lk_set_vigil(&world->evidence, index, def ? &whole : NULL);
  return LURK_OK;
}

lurk_status lurk_add_evidence(lurk_world *world, const lurk_evidence_def *def, lurk_id *id) {
  if (id) *id = LURK_NONE;
  LK_NEED_WORLD(world);
  lk_evidence *evidence = &world->evidence;
  lk_exhibit exhibit = {0};
  uint32_t door, slot;
  LK_TRY(lk_read(world, LURK_DEF_EVIDENCE, def, &exhibit.def));
  LK_TRY(lk_ids_find_optional(&world->context, &world->solids.ids, exhibit.def.door,
                              "evidence.door", &door));
  LK_TRY(lk_ids_prepare(&world->context, &evidence->ids, &slot));
  if (!lk_reserve(&world->context, evidence->exhibits, slot + 1))
    return lk_out_of_memory(&world->context);
  evidence->exhibits.at[slot] = exhibit;
  lurk_id made = lk_ids_issue(&evidence->ids);
  if (id) *id = made;
  return LURK_OK;
}

lurk_status lurk_remove_evidence(lurk_world *world, lurk_id evidence) {
  LK_NEED_WORLD(world);
  uint32_t slot;
  LK_TRY(lk_ids_find(&world->context, &world->evidence.ids, evidence, "evidence", &slot));
  make_new(&world->evidence, slot);
  world->evidence.exhibits.at[slot] = (lk_exhibit){0};
  lk_ids_remove(&world->evidence.ids, slot);
  return LURK_OK;
}

static lurk_status find_piece(lurk_world *world, lurk_id id, uint32_t *piece) {
  if (lk_id_kind(id) != LK_ACTOR)
    return lk_ids_find(&world->context, &world->evidence.ids, id, "evidence", piece);
  LK_TRY(lk_find_actor(world, id, "evidence", piece));
  if (!lk_is_dead(&world->bodies, *piece))
    return lk_refuse(&world->context, "%s is alive, so it is no evidence",
                     lk_body_name(&world->bodies, *piece).text);
  *piece += LK_BODY_PIECE;
  return LURK_OK;
}

lurk_status lurk_dismiss_evidence(lurk_world *world, lurk_id actor, lurk_id evidence) {
  LK_NEED_WORLD(world);
  uint32_t index, piece;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(find_piece(world, evidence, &piece));
  if (!lk_reserve_more(&world->context, world->evidence.known, 1))
    return lk_out_of_memory(&world->context);
  lk_mark_found(world, index, piece);
  return LURK_OK;
}

lurk_status lurk_get_finding_sized(lurk_world *world, lurk_id actor, lurk_finding *finding,
                                   size_t size) {
  LK_NEED_WORLD(world);
  uint32_t index;
  LK_TRY(lk_find_actor(world, actor, "actor", &index));
  LK_TRY(lk_need(world, finding));
  lk_discovery latest = {0};
  if (index < world->evidence.discoveries.capacity) latest = world->evidence.discoveries.at[index];
  if (latest.find.subject) latest.find.age = (float)LK_MAX(world->perception.time - latest.time, 0);
  lk_copy_result(finding, size, &latest.find, sizeof latest.find);
  return LURK_OK;
}
