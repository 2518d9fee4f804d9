// Most of a blueprint is zero. Packed, it is a bit for each word, and then the words that are not.
#include "blueprint.h"

#include <string.h>

enum { WORDS = sizeof(lks_blueprint) / sizeof(uint32_t), MASK_WORDS = (WORDS + 31) / 32 };

const uint32_t *lks_pack_blueprint(lks_loader *loader, const lks_blueprint *plan) {
  uint32_t words[WORDS], packed[MASK_WORDS + WORDS] = {0}, count = MASK_WORDS;
  memcpy(words, plan, sizeof words);
  for (uint32_t i = 0; i < WORDS; i++) {
    if (!words[i]) continue;
    packed[i / 32] |= 1U << i % 32;
    packed[count++] = words[i];
  }
  uint32_t *kept = lks_keep(loader, count, sizeof *kept);
  return kept ? memcpy(kept, packed, count * sizeof *kept) : NULL;
}

void lks_recall_blueprint(const lurk_scene *scene, uint32_t index, lks_blueprint *plan) {
  const lks_role *role = &scene->roles[index];
  if (role->plan) {
    *plan = *role->plan;
    return;
  }
  uint32_t words[WORDS];
  for (uint32_t i = 0, next = MASK_WORDS; i < WORDS; i++)
    words[i] = role->packed[i / 32] >> i % 32 & 1 ? role->packed[next++] : 0;
  memcpy(plan, words, sizeof words);
}
