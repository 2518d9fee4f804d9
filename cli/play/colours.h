// What the window's colours mean.
#ifndef LURK_CLI_PLAY_COLOURS_H
#define LURK_CLI_PLAY_COLOURS_H

#include <stdint.h>

#define PLAYER_COLOUR 0x5CC8FFFFU
#define PRIZE_COLOUR 0x7DF0C0FFU
#define NOISE_COLOUR 0xC9A2FFFFU
#define CALM_COLOUR 0xF5D76EFFU
#define WARY_COLOUR 0xFF9F43FFU
#define DANGER_COLOUR 0xFF5C5CFFU

// A state of the scene's own gets a colour from its name.
uint32_t state_colour(const char *state);

#endif
