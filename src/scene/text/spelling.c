#include "spelling.h"
#include "spans.h"

#include <string.h>

enum { LONGEST = 48 }; // Letters past this many are not compared.

static unsigned least(unsigned a, unsigned b) { return a < b ? a : b; }

static unsigned compared_length(const char *word) {
  size_t length = strlen(word);
  return length < LONGEST ? (unsigned)length : LONGEST;
}

// How many letters must be added, dropped, changed or swapped with a neighbour, ignoring case.
static unsigned edit_distance(const char *a, const char *b) {
  unsigned m = compared_length(a), n = compared_length(b);
  unsigned cost[LONGEST + 1][LONGEST + 1] = {{0}};
  for (unsigned i = 0; i <= m; i++) cost[i][0] = i;
  for (unsigned j = 0; j <= n; j++) cost[0][j] = j;
  for (unsigned i = 1; i <= m; i++) {
    for (unsigned j = 1; j <= n; j++) {
      unsigned change = cost[i - 1][j - 1] + (lks_lower(a[i - 1]) != lks_lower(b[j - 1]));
      cost[i][j] = least(change, least(cost[i - 1][j], cost[i][j - 1]) + 1);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[m][n];
}

void lks_offer(lks_guess *guess, const char *word) {
  unsigned distance = edit_distance(guess->written, word);
  // "view_range" is many edits from "range", yet means it.
  if (strlen(word) > 2 && strstr(guess->written, word)) distance = least(distance, 3);
  if (guess->nearest && distance >= guess->distance) return;
  guess->nearest = word;
  guess->distance = distance;
}

void lks_offer_keys(lks_guess *guess, json_t *object) {
  for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
    lks_offer(guess, json_object_iter_key(at));
}
