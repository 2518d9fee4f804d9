// Finding the word that a misspelt one was meant to be.
#ifndef LURK_SCENE_SPELLING_H
#define LURK_SCENE_SPELLING_H

#include <jansson.h>

// Start with only `written` set, and offer each known word. The first of the nearest wins.
typedef struct lks_guess {
  const char *written;
  const char *nearest; // Null until a word is offered.
  unsigned distance;
} lks_guess;

void lks_offer(lks_guess *guess, const char *word);

// Offers every key of an object, which may be null.
void lks_offer_keys(lks_guess *guess, json_t *object);

#endif
