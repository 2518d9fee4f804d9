#include "base/ids.h"

#include "base/maths.h"

#include <inttypes.h>

#define GENERATION ((lurk_id)1 << LK_INDEX_BITS)

static const char *const nouns[] = {
    NULL,        "an actor", "a solid", "a sensor", "a hook",  "a navmesh",          "a link",
    "a barrier", "a kind",   "a view",  "a lamp",   "a smoke", "a piece of evidence"};

bool lk_ids_is_stale(const lk_ids *ids, lurk_id id) {
  uint32_t index = lk_id_index(id);
  return lk_id_kind(id) == ids->kind && index < ids->slots.count && id <= lk_ids_at(ids, index) &&
         !lk_ids_has(ids, id);
}

lurk_status lk_ids_find(lk_context *context, const lk_ids *ids, lurk_id id, const char *what,
                        uint32_t *index) {
  *index = lk_id_index(id);
  if (lk_ids_has(ids, id)) return LURK_OK;
  const char *noun = nouns[ids->kind];
  lurk_id kind = lk_id_kind(id);
  if (id == LURK_NONE)
    return lk_fail(context, LURK_ERROR_ID, "%s is none (0), but must be %s", what, noun);
  if (lk_ids_is_stale(ids, id))
    return lk_fail(context, LURK_ERROR_ID, "%s is %" PRIu64 ", the stale id of %s that was removed",
                   what, id, noun);
  if (kind != ids->kind && kind >= LK_ACTOR && kind < LK_COUNT(nouns))
    return lk_fail(context, LURK_ERROR_ID, "%s is %" PRIu64 ", the id of %s, but must be %s", what,
                   id, nouns[kind], noun);
  return lk_fail(context, LURK_ERROR_ID, "%s is %" PRIu64 ", which is not %s of this world", what,
                 id, noun);
}

lurk_status lk_ids_find_optional(lk_context *context, const lk_ids *ids, lurk_id id,
                                 const char *what, uint32_t *index) {
  *index = LK_NO;
  return id == LURK_NONE ? LURK_OK : lk_ids_find(context, ids, id, what, index);
}

lurk_status lk_ids_prepare(lk_context *context, lk_ids *ids, uint32_t *index) {
  *index = ids->free.count ? ids->free.at[ids->free.count - 1] : ids->slots.count;
  if (*index == LK_UNKNOWN)
    return lk_fail(context, LURK_ERROR_LIMIT, "cannot add %s: a world holds at most %u",
                   nouns[ids->kind], LK_UNKNOWN);
  if (!lk_reserve(context, ids->slots, *index + 1) || !lk_reserve(context, ids->free, *index + 1))
    return lk_out_of_memory(context);
  return LURK_OK;
}

lurk_id lk_ids_issue(lk_ids *ids) {
  if (ids->free.count) {
    uint32_t index = ids->free.at[--ids->free.count];
    return ids->slots.at[index] = lk_ids_at(ids, index) + GENERATION;
  }
  lurk_id id = lk_first_id(ids->kind, ids->slots.count);
  lk_ids_append(ids, id);
  return id;
}

void lk_ids_append(lk_ids *ids, lurk_id id) {
  ids->untouched += id == lk_first_id(ids->kind, ids->untouched);
  lk_push(ids->slots, id);
}

void lk_ids_retire(lk_ids *ids, uint32_t index) {
  ids->slots.at[index] |= LK_RETIRED;
  ids->untouched = LK_MIN(ids->untouched, index);
}

void lk_ids_recycle(lk_ids *ids, uint32_t index) {
  // A slot that has used up its generations stays empty, so that no id is ever issued twice.
  if (lk_id_kind(lk_ids_at(ids, index) + GENERATION) == ids->kind) lk_push(ids->free, index);
}

void lk_ids_remove(lk_ids *ids, uint32_t index) {
  lk_ids_retire(ids, index);
  lk_ids_recycle(ids, index);
}

void lk_ids_release(lk_context *context, lk_ids *ids) {
  lk_release_array(context, ids->slots);
  lk_release_array(context, ids->free);
}
