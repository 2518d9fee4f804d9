#include "colours.h"

#include "pictures/painter.h"
#include "print.h"

#include <string.h>

uint32_t state_colour(const char *state) {
  static const struct {
    const char *state;
    uint32_t colour;
  } known[] = {{"", CALM_COLOUR},
               {"idle", CALM_COLOUR},
               {"patrol", CALM_COLOUR},
               {"alert", WARY_COLOUR},
               {"investigate", WARY_COLOUR},
               {"search", WARY_COLOUR},
               {"chase", DANGER_COLOUR},
               {"attack", DANGER_COLOUR},
               {"stalking", DANGER_COLOUR},
               {"hurt", INK},
               {"stagger", INK},
               {"retreat", 0x7EE08AFF},
               {"staring", 0xD5DCE8FF},
               {"repositioning", 0xF78FD0FF},
               {"dead", 0x6C778CFF}};
  for (size_t i = 0; i < COUNT(known); i++)
    if (strcmp(state, known[i].state) == 0) return known[i].colour;
  uint32_t sum = 0;
  for (; *state; state++) sum += (unsigned char)*state;
  return team_colour(3 + sum % 4);
}
