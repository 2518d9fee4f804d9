// Ids: a slot's index (24 bits), its generation (25 bits) and the kind of thing (4 bits).
#ifndef LK_IDS_H
#define LK_IDS_H

#include "base/array.h"

typedef enum lk_kind {
  LK_ACTOR = 1,
  LK_SOLID,
  LK_SENSOR,
  LK_HOOK,
  LK_NAVMESH,
  LK_LINK,
  LK_BARRIER,
  LK_KIND,
  LK_VIEW,
  LK_LAMP,
  LK_SMOKE,
  LK_EVIDENCE
} lk_kind;

enum { LK_INDEX_BITS = 24, LK_KIND_SHIFT = 49 };

// The last index is never issued, so that it can stand for an unknown actor.
#define LK_UNKNOWN ((1u << LK_INDEX_BITS) - 1)
#define LK_RETIRED ((lurk_id)1 << 63)

typedef struct lk_ids {
  LK_ARRAY(lurk_id) slots; // Each slot's latest id, with LK_RETIRED once it is stale.
  lk_indices free;
  lk_kind kind;
  uint32_t untouched; // No slot below this has ever been retired, so its id is its first.
} lk_ids;

static inline uint32_t lk_id_index(lurk_id id) { return (uint32_t)id & LK_UNKNOWN; }
static inline lurk_id lk_id_kind(lurk_id id) { return id >> LK_KIND_SHIFT; }

static inline lurk_id lk_first_id(lk_kind kind, uint32_t index) {
  return (lurk_id)kind << LK_KIND_SHIFT | index;
}

static inline bool lk_ids_has(const lk_ids *ids, lurk_id id) {
  return lk_id_index(id) < ids->slots.count && ids->slots.at[lk_id_index(id)] == id &&
         !(id & LK_RETIRED);
}

static inline bool lk_ids_live(const lk_ids *ids, uint32_t index) {
  return !(ids->slots.at[index] & LK_RETIRED);
}

// The id that a slot has, or last had. None for an index that names nothing.
static inline lurk_id lk_ids_at(const lk_ids *ids, uint32_t index) {
  return index < LK_UNKNOWN ? ids->slots.at[index] & ~LK_RETIRED : LURK_NONE;
}

// The index of a live id. Otherwise an error that calls the argument `what`.
lurk_status lk_ids_find(lk_context *context, const lk_ids *ids, lurk_id id, const char *what,
                        uint32_t *index);

// Likewise, but none is fine and gives LK_NO.
lurk_status lk_ids_find_optional(lk_context *context, const lk_ids *ids, lurk_id id,
                                 const char *what, uint32_t *index);

// Whether this id was issued and has since been retired.
bool lk_ids_is_stale(const lk_ids *ids, lurk_id id);

// Makes sure that lk_ids_issue cannot fail, and says which slot it will take.
lurk_status lk_ids_prepare(lk_context *context, lk_ids *ids, uint32_t *index);
lurk_id lk_ids_issue(lk_ids *ids);

// Adds a slot that holds this id. There must be room.
void lk_ids_append(lk_ids *ids, lurk_id id);

void lk_ids_remove(lk_ids *ids, uint32_t index);

// The two halves of that: the id goes stale, and then, perhaps later, its slot can be used again.
void lk_ids_retire(lk_ids *ids, uint32_t index);
void lk_ids_recycle(lk_ids *ids, uint32_t index);

void lk_ids_release(lk_context *context, lk_ids *ids);

#endif
