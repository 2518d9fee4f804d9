#include "fingerprints.h"

#include <string.h>

// One round of SplitMix64.
uint64_t lks_mix(uint64_t print, uint64_t value) {
  uint64_t x = (print ^ value) + 0x9E3779B97F4A7C15U;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
  x = (x ^ x >> 27) * 0x94D049BB133111EBU;
  return x ^ x >> 31;
}

uint64_t lks_mix_text(uint64_t print, const char *text) {
  for (; *text; text++) print = lks_mix(print, (unsigned char)*text);
  return lks_mix(print, 0);
}

uint64_t lks_mix_words(uint64_t print, const void *words, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint32_t word;
    memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
    print = lks_mix(print, word);
  }
  return print;
}

// Neither the layout of the text nor the order of an object's keys counts. What is missing or empty
// gives 0.
// NOLINTNEXTLINE(misc-no-recursion): a sound scene nests only a few deep.
static uint64_t fingerprint_json(json_t *json) {
  uint64_t print = 0;
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
    print += lks_mix_text(fingerprint_json(json_object_iter_value(at)), json_object_iter_key(at));
  for (size_t i = 0; i < json_array_size(json); i++)
    print = lks_mix(print, fingerprint_json(json_array_get(json, i)));
  if (json_is_string(json)) return lks_mix_text(1, json_string_value(json));
  if (json_is_boolean(json)) return lks_mix(2, json_is_true(json));
  if (!json_is_number(json)) return print;
  double number = json_number_value(json);
  memcpy(&print, &number, sizeof print);
  return lks_mix(3, print);
}

static uint64_t fingerprint_key(const json_t *object, const char *key) {
  return fingerprint_json(json_object_get(object, key));
}

void lks_fingerprint_file(lurk_scene *scene, json_t *root) {
  uint64_t *prints = scene->file_prints;
  const json_t *solids = json_object_get(root, "solids");
  prints[LKS_GROUND] = lks_mix(fingerprint_key(root, "level"), fingerprint_key(root, "solids"));
  prints[LKS_GROUND] += fingerprint_key(root, "walls");
  prints[LKS_SCRIPT] = fingerprint_key(root, "script");
  prints[LKS_ATTITUDES] = fingerprint_key(root, "attitudes");
  prints[LKS_BLOCKING] = fingerprint_key(root, "blocking_layers");
  prints[LKS_AMBIENT] = lks_mix_words(0, &scene->ambient, 1);
  prints[LKS_SEED] = scene->info.seed;
  for (size_t i = 0; i < json_array_size(solids); i++)
    if (json_is_string(json_object_get(json_array_get(solids, i), "actor")))
      prints[LKS_CARRIED] += fingerprint_json(json_array_get(solids, i));
  for (uint32_t i = 0; i < scene->info.link_count; i++)
    prints[LKS_WAITS] +=
        fingerprint_key(json_array_get(json_object_get(root, "links"), i), "seconds");
}
