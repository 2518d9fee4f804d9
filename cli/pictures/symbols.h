// A picture's colours, and the symbols that its key explains.
#ifndef LURK_CLI_SYMBOLS_H
#define LURK_CLI_SYMBOLS_H

#include "canvas.h"

#define PAPER 0x0D1118FFU
#define INK 0xE6EBF2FFU
#define FAINT_INK 0x93A0B4FFU

typedef enum symbol {
  SYMBOL_CONE,
  SYMBOL_ALERT_CONE,
  SYMBOL_VIEW,
  SYMBOL_DEAD,
  SYMBOL_SEEN,
  SYMBOL_LOST,
  SYMBOL_SENSED,
  SYMBOL_REMEMBERED,
  SYMBOL_TRAIL,
  SYMBOL_PATH,
  SYMBOL_COMPLETE,
  SYMBOL_PARTIAL,
  SYMBOL_BLOCKED,
  SYMBOL_NO_GROUND,
  SYMBOL_LINK,
  SYMBOL_NAVMESH,
  SYMBOL_COSTLY,
  SYMBOL_DOOR,
  SYMBOL_SEE_THROUGH,
  SYMBOL_COVER,
  SYMBOL_LAMP,
  SYMBOL_LAMP_OUT,
  SYMBOL_SMOKE,
  SYMBOL_FOLIAGE,
  SYMBOL_AWARENESS,
  SYMBOL_NOISE,
  SYMBOL_SHOUT,
  SYMBOL_NEWS,
  SYMBOL_EVIDENCE,
  SYMBOL_FOUND,
  SYMBOL_SEARCH,
  SYMBOL_TURN,
  SYMBOL_WAITING,
  SYMBOL_COUNT
} symbol;

const char *symbol_meaning(symbol which);
uint32_t symbol_colour(symbol which);

void trace_crossed_ring(cairo_t *cr, spot at, double radius);
void trace_diamond(cairo_t *cr, spot at, double radius);

// Draws a symbol as it appears in the key.
void draw_symbol(canvas *c, symbol which, spot at);

#endif
