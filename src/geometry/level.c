// Which solids are the level, and the keys by which a snapshot finds them in an edited one.
//
// A key is a hash of the solid's name, or with none of its shape and first place, and of how many
// with that same hash were added before it.
#include "base/random.h"
#include "base/sort.h"
#include "base/stream.h"
#include "geometry/solids.h"

static bool comes_first(lk_keyed a, lk_keyed b) {
  return a.key != b.key ? a.key < b.key : a.placed_at < b.placed_at;
}

LK_DEFINE_SORT(sort_keyed, lk_keyed, comes_first)

static uint64_t print_in_place(const lk_solid *solid) {
  const lk_placement *origin = &solid->origin;
  const float numbers[] = {origin->position.x, origin->position.y, origin->position.z,
                           origin->rotation.x, origin->rotation.y, origin->rotation.z,
                           origin->rotation.w, solid->cost,        solid->transmission};
  uint32_t words[LK_COUNT(numbers)];
  memcpy(words, numbers, sizeof words);
  uint64_t print = solid->print;
  for (size_t i = 0; i < LK_COUNT(words); i++) print = lk_mix(print, words[i]);
  return print;
}

static uint64_t print_of(const lk_solids *solids, uint32_t index) {
  const lk_solid *solid = &solids->all.at[index];
  const lk_placement *origin = &solid->origin;
  uint64_t flags = origin->enabled | origin->has_moved << 1 | solid->movable << 2 |
                   solid->door << 3 | (uint32_t)origin->blocks << 4 |
                   (uint64_t)origin->layers << 32;
  return lk_mix(lk_mix(lk_mix(print_in_place(solid), flags), solid->key),
                lk_ids_at(&solids->ids, index));
}

bool lk_key_level(lk_solids *solids) {
  if (solids->is_keyed) return true;
  if (!lk_reserve(solids->context, solids->keyed, solids->ids.slots.count)) return false;
  lk_keyed *keyed = solids->keyed.at;
  uint32_t count = 0;
  for (uint32_t i = 0; i < solids->ids.slots.count; i++) {
    const lk_solid *solid = &solids->all.at[i];
    if (!lk_bit(&solids->in_level, i)) continue;
    uint64_t base =
        solid->name ? lk_hash_bytes(solid->name, strlen(solid->name)) : print_in_place(solid);
    keyed[count++] = (lk_keyed){base, solid->placed_at, i};
  }
  sort_keyed(keyed, count);
  solids->level_print = 0;
  for (uint32_t i = 0, twins = 0; i < count; i++) {
    twins = i > 0 && keyed[i].key == keyed[i - 1].key ? twins + 1 : 0;
    solids->all.at[keyed[i].solid].key = lk_mix(keyed[i].key, twins);
    solids->level_print += print_of(solids, keyed[i].solid);
  }
  for (uint32_t i = 0; i < count; i++) keyed[i].key = solids->all.at[keyed[i].solid].key;
  sort_keyed(keyed, count);
  solids->keyed.count = count;
  return solids->is_keyed = true;
}

uint32_t lk_find_level_solid(const lk_solids *solids, uint64_t key) {
  const lk_keyed *keyed = solids->keyed.at;
  uint32_t at = 0, count = solids->keyed.count;
  if (count == 0) return LK_NO;
  for (; count > 1; count -= count / 2) at += keyed[at + count / 2].key <= key ? count / 2 : 0;
  return keyed[at].key == key ? keyed[at].solid : LK_NO;
}

void lk_seal_level(lk_solids *solids) {
  for (uint32_t i = 0; i < solids->ids.slots.count; i++) {
    lk_solid *solid = &solids->all.at[i];
    bool is_live = lk_ids_live(&solids->ids, i);
    if (!is_live && lk_bit(&solids->in_level, i)) {
      lk_solid_release(solids->context, solid);
      lk_ids_recycle(&solids->ids, i);
    }
    lk_set_bit(&solids->in_level, i, is_live && solid->actor == LK_NO);
    lk_set_bit(&solids->altered, i, false);
    if (!lk_bit(&solids->in_level, i)) continue;
    lk_release(solids->context, solid->recipe);
    solid->recipe = NULL;
    solid->origin = lk_placement_of(solid);
  }
  solids->is_keyed = false;
  solids->is_in_play = true;
}
