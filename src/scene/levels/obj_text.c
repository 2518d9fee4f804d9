// Assimp reads OBJ files, but not their numbers as written: it rounds a number's whole part and its
// fraction to float apart, and then their sum, which is often one float off. It also reads the
// index "01" as two corners, and its errors give no line.
//
// So the numbers are respelt first. Each vertex is rounded as a scene's are, and written out in
// full. Both parts of a float are floats themselves, so Assimp's sum is then exact. It reads 15
// decimal places, which leaves only numbers nearer to zero than 1e-7 inexact, by less than 1e-15.
#include "level.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Cutting a face into triangles takes time in the square of its corners, or worse.
enum { MOST_CORNERS = 4096 };

typedef struct tally {
  double vertices;
  double highest_index; // A face may name a vertex that comes later, so this is checked last.
  size_t highest_line, triangles;
} tally;

static bool put(lks_loader *loader, lks_list *bytes, const char *start, size_t length) {
  char *end = lks_append(loader, bytes, length, 1);
  if (end) memcpy(end, start, length);
  return end != NULL;
}

static bool put_in_full(lks_loader *loader, lks_list *bytes, float value) {
  double size = fabs((double)value), whole = floor(size);
  char text[48];
  int length = snprintf(text, sizeof text, " %s%.0f.%015.0f", value < 0 ? "-" : "", whole,
                        (size - whole) * 1e15);
  return put(loader, bytes, text, (size_t)length);
}

// The next word, passing over the backslashes that join lines.
static lks_span next_value(lks_span *rest) {
  lks_span word = lks_next_word(rest);
  while (lks_is_word(word, "\\")) word = lks_next_word(rest);
  return word;
}

// Whatever follows x, y and z is a weight or a colour, and is left out.
static bool respell_vertex(lks_loader *loader, const lks_text *text, lks_span rest,
                           lks_list *bytes) {
  if (!put(loader, bytes, "v", 1)) return false;
  for (int i = 0; i < 3; i++) {
    lks_span word = next_value(&rest);
    double value;
    if (word.length == 0)
      return LKS_FAIL_IN(loader, text->path, text->line, "a vertex needs 3 numbers, not %d", i);
    if (!lks_parse_decimal(word, &value) || fabs(value) > LURK_MAX_COORDINATE)
      return LKS_FAIL_IN(loader, text->path, text->line,
                         "expected a number such as -1.25, from -1e9 to 1e9, not \"%.*s\"",
                         lks_shown(word), word.start);
    if (!put_in_full(loader, bytes, (float)value)) return false;
  }
  return put(loader, bytes, "\n", 1);
}

static lks_span without_comment(lks_span line) {
  const char *mark = memchr(line.start, '#', line.length);
  if (mark) line.length = (size_t)(mark - line.start);
  return lks_trim(line);
}

// Takes the next statement: a line, with those that backslashes join to it.
static bool next_statement(lks_text *text, lks_span *statement) {
  if (!lks_next_line(text, statement)) return false;
  *statement = without_comment(*statement);
  lks_span line = *statement;
  while (line.length && line.start[line.length - 1] == '\\' && lks_next_line(text, &line)) {
    line = without_comment(line);
    statement->length = (size_t)(line.start - statement->start) + line.length;
  }
  return true;
}

// Only the vertex counts, of "vertex/texture/normal".
static bool respell_corner(lks_loader *loader, const lks_text *text, lks_span word, tally *seen,
                           lks_list *bytes) {
  const char *slash = memchr(word.start, '/', word.length);
  lks_span number = {word.start, slash ? (size_t)(slash - word.start) : word.length};
  double index;
  if (!lks_parse_decimal(number, &index) || index != floor(index) || index == 0 ||
      index < -seen->vertices || index > INT32_MAX)
    return LKS_FAIL_IN(loader, text->path, text->line, "\"%.*s\" is not the number of a vertex",
                       lks_shown(word), word.start);
  if (index > seen->highest_index) {
    seen->highest_index = index;
    seen->highest_line = text->line;
  }
  char plain[16];
  return put(loader, bytes, plain, (size_t)snprintf(plain, sizeof plain, " %ld", (long)index));
}

static bool respell_face(lks_loader *loader, const lks_text *text, lks_span rest, tally *seen,
                         lks_list *bytes) {
  if (!put(loader, bytes, "f", 1)) return false;
  size_t corners = 0;
  for (lks_span word = next_value(&rest); word.length; word = next_value(&rest), corners++)
    if (!respell_corner(loader, text, word, seen, bytes)) return false;
  if (corners < 3 || corners > MOST_CORNERS)
    return LKS_FAIL_IN(loader, text->path, text->line, "a face needs 3 to %d corners, not %zu",
                       MOST_CORNERS, corners);
  seen->triangles += corners - 2;
  return put(loader, bytes, "\n", 1);
}

// A vertex passed over as an unknown statement would shift every later face onto other corners.
static bool is_ascii(lks_span word) {
  for (size_t i = 0; i < word.length; i++)
    if ((unsigned char)word.start[i] > 127) return false;
  return true;
}

// Materials, groups and the rest do not change what blocks sight, and are left out.
bool lks_respell_obj(lks_loader *loader, lks_text *text, lks_list *bytes, size_t *triangles) {
  tally seen = {0};
  for (lks_span line; next_statement(text, &line);) {
    lks_span keyword = lks_next_word(&line);
    if (!is_ascii(keyword))
      return LKS_FAIL_IN(loader, text->path, text->line,
                         "its first word is not ASCII; look for a no-break space");
    bool is_vertex = lks_is_word(keyword, "v");
    seen.vertices += is_vertex;
    if (is_vertex && !respell_vertex(loader, text, line, bytes)) return false;
    if (lks_is_word(keyword, "f") && !respell_face(loader, text, line, &seen, bytes)) return false;
  }
  *triangles = seen.triangles;
  if (seen.highest_index > seen.vertices)
    return LKS_FAIL_IN(loader, text->path, seen.highest_line,
                       "a face names vertex %.0f, but the file has %.0f", seen.highest_index,
                       seen.vertices);
  return seen.triangles > 0 || LKS_FAIL_IN(loader, text->path, 0, "has no faces, so no triangles");
}
