#include "canvas.h"

#include "print.h"

#include <cairo-svg.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#ifdef LURK_FONTCONFIG
#include <fontconfig/fontconfig.h>
#endif

#define FONT "DejaVu Sans"

static void append(canvas *c, bytes *to, const void *data, size_t size) {
  if (to->size + size >= to->capacity) {
    size_t capacity = 2 * (to->size + size) + 1;
    char *grown = realloc(to->data, capacity);
    c->out_of_memory |= !grown;
    if (!grown) return;
    to->data = grown;
    to->capacity = capacity;
  }
  memcpy(to->data + to->size, data, size);
  to->size += size;
  to->data[to->size] = '\0';
}

static cairo_status_t collect(void *context, const unsigned char *data, unsigned size) {
  canvas *c = context;
  append(c, &c->file, data, size);
  return c->out_of_memory ? CAIRO_STATUS_NO_MEMORY : CAIRO_STATUS_SUCCESS;
}

void open_canvas(canvas *c, bool is_svg, int width, int height) {
  *c = (canvas){.width = width, .height = height, .is_svg = is_svg};
  cairo_surface_t *surface = is_svg ? cairo_svg_surface_create_for_stream(collect, c, width, height)
                                    : cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  if (is_svg) cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
  c->cr = cairo_create(surface);
  cairo_surface_destroy(surface);
  cairo_set_line_join(c->cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(c->cr, CAIRO_LINE_CAP_ROUND);
}

void use_colour(cairo_t *cr, uint32_t colour) {
  cairo_set_source_rgba(cr, (colour >> 24) / 255.0, (colour >> 16 & 255) / 255.0,
                        (colour >> 8 & 255) / 255.0, (colour & 255) / 255.0);
}

void stroke(cairo_t *cr, uint32_t colour, double width, double dash) {
  const double dashes[] = {dash, dash + width};
  use_colour(cr, colour);
  cairo_set_line_width(cr, width);
  cairo_set_dash(cr, dashes, dash > 0 ? 2 : 0, 0);
  cairo_stroke(cr);
}

typedef struct clean_text {
  char text[LURK_TEXT_SIZE];
} clean_text;

// Cairo and XML both refuse control characters, U+FFFE, U+FFFF and bytes that are not UTF-8.
static clean_text cleaned(const char *text) {
  clean_text clean = {""};
  for (size_t size = 0; *text && size + 4 < sizeof clean.text;) {
    size_t length = character_length(text);
    bool refused = length == 0 || (unsigned char)*text < ' ' ||
                   (length == 3 && memcmp(text, "\xEF\xBF", 2) == 0 && (text[2] & 0x3E) == 0x3E);
    memcpy(clean.text + size, refused ? "?" : text, refused ? 1 : length);
    size += refused ? 1 : length;
    text += length ? length : 1;
  }
  return clean;
}

static void use_font(cairo_t *cr, lettering style) {
  cairo_select_font_face(cr, FONT, CAIRO_FONT_SLANT_NORMAL,
                         style.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(cr, style.size);
  cairo_font_options_t *settings = cairo_font_options_create();
  cairo_font_options_set_antialias(settings, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_metrics(settings, CAIRO_HINT_METRICS_OFF);
  cairo_set_font_options(cr, settings);
  cairo_font_options_destroy(settings);
}

double text_width(canvas *c, const char *text, lettering style) {
  clean_text clean = cleaned(text);
  cairo_text_extents_t extents;
  use_font(c->cr, style);
  cairo_text_extents(c->cr, clean.text, &extents);
  return extents.x_advance;
}

static void add_text_element(canvas *c, spot at, const char *text, lettering style) {
  char tag[200];
  int length = snprintf(tag, sizeof tag,
                        "<text x=\"%.1f\" y=\"%.1f\" font-family=\"" FONT ", Verdana, sans-serif\" "
                        "font-size=\"%g\" font-weight=\"%s\" fill=\"#%06x\">",
                        at.x, at.y, style.size, style.bold ? "bold" : "normal", style.colour >> 8);
  append(c, &c->texts, tag, (size_t)length);
  for (; *text; text++) {
    const char *entity = *text == '<'   ? "&lt;"
                         : *text == '>' ? "&gt;"
                         : *text == '&' ? "&amp;"
                                        : NULL;
    append(c, &c->texts, entity ? entity : text, entity ? strlen(entity) : 1);
  }
  append(c, &c->texts, "</text>\n", strlen("</text>\n"));
}

void draw_text(canvas *c, spot at, const char *text, lettering style) {
  clean_text clean = cleaned(text);
  if (c->is_svg) {
    add_text_element(c, at, clean.text, style);
    return;
  }
  use_font(c->cr, style);
  use_colour(c->cr, style.colour);
  cairo_move_to(c->cr, at.x, at.y);
  cairo_show_text(c->cr, clean.text);
  cairo_new_path(c->cr);
}

// The text goes in last, so that it lies on top.
static void insert_texts(canvas *c) {
  static const char closing[] = "</svg>\n";
  const char *end = c->file.data ? strstr(c->file.data, "</svg>") : NULL;
  if (!end || !c->texts.data) return;
  c->file.size = (size_t)(end - c->file.data);
  append(c, &c->file, c->texts.data, c->texts.size);
  append(c, &c->file, closing, strlen(closing));
}

static cairo_status_t finish(canvas *c) {
  cairo_surface_t *surface = cairo_get_target(c->cr);
  cairo_status_t status = cairo_status(c->cr);
  if (status != CAIRO_STATUS_SUCCESS) return status;
  if (!c->is_svg) return cairo_surface_write_to_png_stream(surface, collect, c);
  cairo_surface_finish(surface);
  insert_texts(c);
  return cairo_surface_status(surface);
}

static bool write_file(const bytes *content, const char *path) {
  FILE *file = fopen(path, "wb");
  bool ok = file && fwrite(content->data, 1, content->size, file) == content->size;
  if (file && fclose(file) != 0) ok = false;
  if (!ok) complain("%s: cannot write the picture: %s", path, strerror(errno));
  return ok;
}

bool save_canvas(canvas *c, const char *path) {
  if (!c->is_svg) c->file.size = 0;
  cairo_status_t status = finish(c);
  if (c->out_of_memory) status = CAIRO_STATUS_NO_MEMORY;
  if (status != CAIRO_STATUS_SUCCESS)
    complain("%s: cannot draw the picture: %s", path, cairo_status_to_string(status));
  return status == CAIRO_STATUS_SUCCESS && write_file(&c->file, path);
}

void close_canvas(canvas *c) {
  cairo_destroy(c->cr);
  free(c->file.data);
  free(c->texts.data);
  *c = (canvas){0};
}

void release_fonts(void) {
  cairo_debug_reset_static_data();
#ifdef LURK_FONTCONFIG
  FcFini();
#endif
}
