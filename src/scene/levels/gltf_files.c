// Assimp is handed a glTF file and its buffers from memory. Left to open them itself, it would not
// unescape a buffer's URI, and would miss whatever files.c allows for.
#include "gltf_files.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>

// -1 if it is not one.
static int hex_digit(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  c = (char)(c | 0x20);
  return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

// A "%" that begins no escape stands for itself.
static void unescape(char *text) {
  char *to = text;
  for (const char *from = text; *from; from++) {
    int high = *from == '%' ? hex_digit(from[1]) : -1, low = high < 0 ? -1 : hex_digit(from[2]);
    bool is_escape = low >= 0 && high + low > 0;
    *to++ = (char)(is_escape ? high * 16 + low : *from);
    if (is_escape) from += 2;
  }
  *to = '\0';
}

const char *lks_find_gltf_buffer(lks_loader *loader, const char *path, const char *uri) {
  char *name = lks_keep_text(loader, uri);
  if (!name) return NULL;
  unescape(name);
  const char *meant = lks_beside(loader, path, name);
  if (!meant || strcmp(name, uri) == 0 || lks_can_open(meant)) return meant;
  // Some exporters escape nothing.
  const char *written = lks_beside(loader, path, uri);
  return !written || lks_can_open(written) ? written : meant;
}

typedef struct source {
  lks_loader *loader;
  const char *path, *alias; // Assimp knows it by a name with no folder, so it asks for bare URIs.
  lks_span bytes;
} source;

typedef struct stream {
  struct aiFile file; // First, so that one leads to the other.
  lks_list own;       // A buffer's bytes.
  lks_span bytes;
  size_t at;
} stream;

static size_t read_items(struct aiFile *file, char *items, size_t size, size_t count) {
  stream *s = (stream *)file;
  size_t most = size ? (s->bytes.length - s->at) / size : 0;
  if (count > most) count = most;
  memcpy(items, s->bytes.start + s->at, size * count);
  s->at += size * count;
  return count;
}

static size_t tell(struct aiFile *file) { return ((stream *)file)->at; }

static size_t measure(struct aiFile *file) { return ((stream *)file)->bytes.length; }

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
  stream *s = (stream *)file;
  size_t at = offset + (origin == aiOrigin_SET   ? 0
                        : origin == aiOrigin_CUR ? s->at
                                                 : s->bytes.length);
  if (at > s->bytes.length) return aiReturn_FAILURE;
  s->at = at;
  return aiReturn_SUCCESS;
}

static void close_stream(struct aiFileIO *files, struct aiFile *file) {
  (void)files;
  stream *s = (stream *)file;
  free(s->own.items);
  free(s);
}

static struct aiFile *open_stream(struct aiFileIO *files, const char *name, const char *mode) {
  (void)mode;
  const source *from = (const source *)(void *)files->UserData;
  stream *s = lks_allocate(from->loader, 1, sizeof *s);
  if (!s) return NULL;
  s->file = (struct aiFile){
      .ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek};
  s->bytes = from->bytes;
  if (strcmp(name, from->alias) == 0) return &s->file;
  const char *path = lks_find_gltf_buffer(from->loader, from->path, name);
  if (!path || !lks_read_bytes(from->loader, path, LKS_MAX_LEVEL_MEGABYTES, &s->own)) {
    close_stream(files, &s->file);
    return NULL;
  }
  s->bytes = (lks_span){s->own.items, s->own.count};
  return &s->file;
}

const struct aiScene *lks_import_gltf(lks_loader *loader, const char *path, lks_span bytes,
                                      unsigned steps) {
  source from = {loader, path, lks_has_extension(path, ".glb") ? "the file.glb" : "the file.gltf",
                 bytes};
  struct aiFileIO files = {open_stream, close_stream, (char *)&from};
  return aiImportFileEx(from.alias, steps, &files);
}
