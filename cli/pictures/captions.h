// The words on a picture: labels that keep out of each other's way, the title and the key.
#ifndef LURK_CLI_CAPTIONS_H
#define LURK_CLI_CAPTIONS_H

#include "symbols.h"
#include "tracing.h"

enum { HEADER_HEIGHT = 52, FOOTER_HEIGHT = 48, KEY_ROW = 20, MOST_TAKEN = 600 };

typedef struct patch {
  spot corner, opposite;
} patch;

// All zero is empty.
typedef struct captions {
  patch taken[MOST_TAKEN];
  size_t taken_count;
  bool in_key[SYMBOL_COUNT];
} captions;

// Keeps labels off a disc.
void keep_clear(captions *words, spot centre, double radius);

// Writes beside a disc, on the first side that is free. With none, the label is left out.
void draw_label(canvas *c, const view *v, captions *words, spot centre, double radius,
                const char *text, lettering style);

void draw_header(canvas *c, const view *v, const char *title, double time);
void draw_footer(canvas *c, const view *v, const captions *words, double units_per_metre);

#endif
