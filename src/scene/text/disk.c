// The part of files.h that opens files.
#include "files.h"

#include "letter_case.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 16 };

#define NOT_TEXT "is binary, or UTF-16 with no byte-order mark; save it as UTF-8"

static bool is_utf16(const lks_list *bytes) {
  return bytes->count >= 2 &&
         (memcmp(bytes->items, "\xFF\xFE", 2) == 0 || memcmp(bytes->items, "\xFE\xFF", 2) == 0);
}

// Reads in chunks, since a pipe cannot tell its size.
static bool read_chunks(lks_loader *loader, const char *path, FILE *file, size_t megabytes,
                        bool is_text, lks_list *bytes) {
  for (size_t got = CHUNK; got == CHUNK;) {
    char *chunk = lks_append(loader, bytes, CHUNK, 1);
    if (!chunk) return false;
    got = fread(chunk, 1, CHUNK, file);
    bytes->count -= CHUNK - got;
    if (ferror(file)) return LKS_FAIL_IN(loader, path, 0, "cannot read it: %s", strerror(errno));
    if (is_text && !is_utf16(bytes) && memchr(chunk, 0, got))
      return LKS_FAIL_IN(loader, path, 0, NOT_TEXT);
    if (bytes->count > megabytes << 20)
      return LKS_FAIL_IN(loader, path, 0, "is larger than the limit of %zu MiB", megabytes);
  }
  return true;
}

lurk_message lks_why_not_opened(const char *path) {
  int error = errno;
  lurk_message why, spelt;
  lks_say(&spelt, "%s", path);
  if (error == ENOENT && strcmp(spelt.text, path) == 0 && lks_respell_path(spelt.text))
    lks_say(&why, "the case of its letters differs from the file's, which is %s", spelt.text);
  else
    lks_say(&why, "%s", strerror(error));
  return why;
}

bool lks_can_open(const char *path) {
  FILE *file = fopen(path, "rb");
  if (file) fclose(file);
  return file != NULL;
}

static bool read_file(lks_loader *loader, const char *path, size_t megabytes, bool is_text,
                      lks_list *bytes) {
  FILE *file = fopen(path, "rb");
  if (!file)
    return LKS_FAIL_IN(loader, path, 0, "cannot open it: %s", lks_why_not_opened(path).text);
  bool ok = read_chunks(loader, path, file, megabytes, is_text, bytes);
  fclose(file);
  return ok;
}

bool lks_read_bytes(lks_loader *loader, const char *path, size_t megabytes, lks_list *bytes) {
  return read_file(loader, path, megabytes, false, bytes);
}

static bool decode_utf16(lks_loader *loader, const char *path, lks_list *bytes) {
  size_t left = bytes->count, size = left / 2 * 3, room = size;
  char *from = bytes->items, *text = lks_allocate(loader, size, 1), *to = text;
  if (!text) return false;
  iconv_t decoder = iconv_open("UTF-8", *from == '\xFF' ? "UTF-16LE" : "UTF-16BE");
  bool can_decode = (intptr_t)decoder != -1;
  bool ok = can_decode && iconv(decoder, &from, &left, &to, &room) != (size_t)-1;
  if (can_decode) iconv_close(decoder);
  free(bytes->items);
  *bytes = (lks_list){.items = text, .count = size - room, .capacity = size};
  return (ok && !memchr(text, 0, bytes->count)) ||
         LKS_FAIL_IN(loader, path, 0,
                     "cannot be read as the UTF-16 that it is marked as; save it as UTF-8");
}

bool lks_decode_text(lks_loader *loader, const char *path, lks_list *bytes, lks_span *text) {
  if (is_utf16(bytes) && !decode_utf16(loader, path, bytes)) return false;
  *text = lks_skip_mark((lks_span){bytes->items, bytes->count});
  return true;
}

bool lks_read_text(lks_loader *loader, const char *path, size_t megabytes, lks_text *text) {
  *text = (lks_text){.path = path};
  lks_list bytes = {0};
  bool ok = read_file(loader, path, megabytes, true, &bytes) &&
            lks_decode_text(loader, path, &bytes, &text->rest);
  text->memory = bytes.items;
  if (!ok) return false;
  return lks_trim(text->rest).length > 0 || LKS_FAIL_IN(loader, path, 0, "is empty");
}
