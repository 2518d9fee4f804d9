#include "files.h"

#include "spelling.h"

#include <string.h>

enum { LONGEST_QUOTE = 40 };

static lks_span take(lks_span *span, size_t length) {
  lks_span taken = {span->start, length};
  span->start += length;
  span->length -= length;
  return taken;
}

lks_span lks_skip_mark(lks_span span) {
  if (span.length >= 3 && memcmp(span.start, "\xEF\xBB\xBF", 3) == 0) take(&span, 3);
  return span;
}

bool lks_copy_text(lks_loader *loader, const char *path, size_t megabytes, lks_span given,
                   lks_text *text) {
  *text = (lks_text){.path = path};
  if (given.length > megabytes << 20)
    return LKS_FAIL_IN(loader, path, 0, "is larger than the limit of %zu MiB", megabytes);
  given = lks_skip_mark(given);
  if (lks_trim(given).length == 0) return LKS_FAIL_IN(loader, path, 0, "is empty");
  if (memchr(given.start, 0, given.length))
    return LKS_FAIL_IN(loader, path, 0, "holds a zero byte, so it is not UTF-8 text");
  text->memory = lks_allocate(loader, given.length, 1);
  if (!text->memory) return false;
  text->rest = (lks_span){memcpy(text->memory, given.start, given.length), given.length};
  return true;
}

bool lks_next_line(lks_text *text, lks_span *line) {
  lks_span *rest = &text->rest;
  if (rest->length == 0) return false;
  size_t length = 0;
  while (length < rest->length && rest->start[length] != '\n' && rest->start[length] != '\r')
    length++;
  *line = take(rest, length);
  if (rest->length && rest->start[0] == '\r') take(rest, 1);
  if (rest->length && rest->start[0] == '\n') take(rest, 1);
  text->line++;
  return true;
}

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

lks_span lks_trim(lks_span span) {
  while (span.length && is_blank(span.start[0])) take(&span, 1);
  while (span.length && is_blank(span.start[span.length - 1])) span.length--;
  return span;
}

lks_span lks_next_word(lks_span *line) {
  *line = lks_trim(*line);
  size_t length = 0;
  while (length < line->length && !is_blank(line->start[length])) length++;
  return take(line, length);
}

bool lks_is_word(lks_span span, const char *word) {
  if (span.length != strlen(word)) return false;
  for (size_t i = 0; i < span.length; i++)
    if (lks_lower(span.start[i]) != word[i]) return false;
  return true;
}

int lks_shown(lks_span span) {
  return span.length < LONGEST_QUOTE ? (int)span.length : LONGEST_QUOTE;
}

bool lks_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && lks_is_word((lks_span){dot, strlen(dot)}, extension);
}

const char *lks_file_name(const char *path) {
  const char *name = path;
  for (const char *c = path; *c; c++)
    if (*c == '/' || *c == '\\') name = c + 1;
  return name;
}

// In JSON, the backslash of "maps\new.tmx" makes a line break.
bool lks_has_lone_backslash(const char *name) { return strpbrk(name, "\b\f\n\r\t") != NULL; }

void lks_write_beside(char *path, const char *file, const char *name) {
  bool absolute = name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
  size_t folder = absolute ? 0 : (size_t)(lks_file_name(file) - file), length = strlen(name);
  memcpy(path, file, folder);
  for (size_t i = 0; i <= length; i++) path[folder + i] = (char)(name[i] == '\\' ? '/' : name[i]);
}

char *lks_beside(lks_loader *loader, const char *file, const char *name) {
  if (lks_has_lone_backslash(name)) {
    lks_set_error(loader, file, 0, "the path \"%.200s\" " LKS_LONE_BACKSLASH, name);
    return NULL;
  }
  char *path = lks_keep(loader, strlen(file) + strlen(name) + 1, 1);
  if (path) lks_write_beside(path, file, name);
  return path;
}
