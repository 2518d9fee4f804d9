// The words on a picture: labels that keep out of each other's way, the title and the key.
#ifndef LURK_CLI_CAPTIONS_H
#define LURK_CLI_CAPTIONS_H

#include "tracing.h"

enum { HEADER_HEIGHT = 52, FOOTER_HEIGHT = 48, KEY_ROW = 20, MOST_TAKEN = 600 };

#define PAPER 0x0D1118FFU
#define INK 0xE6EBF2FFU
#define FAINT_INK 0x93A0B4FFU

// What a picture can show, and its key explains.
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

typedef struct patch {
  spot corner, opposite;
} patch;

// All zero is empty.
typedef struct captions {
  patch taken[MOST_TAKEN];
  size_t taken_count;
  bool in_key[SYMBOL_COUNT];
} captions;

uint32_t symbol_colour(symbol which);

void trace_crossed_ring(cairo_t *cr, spot at, double radius);
void trace_diamond(cairo_t *cr, spot at, double radius);

// Draws a symbol as it appears in the key.
void draw_symbol(canvas *c, symbol which, spot at);

// Keeps labels off a disc.
void keep_clear(captions *words, spot centre, double radius);

// Writes beside a disc, on the first side that is free. With none, the label is left out.
void draw_label(canvas *c, const view *v, captions *words, spot centre, double radius,
                const char *text, lettering style);

void draw_header(canvas *c, const view *v, const char *title, double time);
void draw_footer(canvas *c, const view *v, const captions *words, double units_per_metre);

#endif
