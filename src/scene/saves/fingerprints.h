// Fingerprints, or prints: hashes by which a save tells whether a part of the file is as it was.
// Saves hold them, so they are the same on every platform and must not change.
#ifndef LURK_SCENE_FINGERPRINTS_H
#define LURK_SCENE_FINGERPRINTS_H

#include "state.h"

uint64_t lks_mix(uint64_t print, uint64_t value);
uint64_t lks_mix_text(uint64_t print, const char *text);

// Of floats or 32-bit integers.
uint64_t lks_mix_words(uint64_t print, const void *words, size_t count);

// Fills the scene's `file_prints`, once the file has proved sound.
void lks_fingerprint_file(lurk_scene *scene, json_t *root);

#endif
