// Text files as people save them.
#ifndef LURK_SCENE_FILES_H
#define LURK_SCENE_FILES_H

#include "loader.h"
#include "paths.h"
#include "spans.h"

#define LKS_MAX_SCENE_MEGABYTES 64
#define LKS_MAX_LEVEL_MEGABYTES 256

typedef struct lks_text {
  const char *path;
  char *memory;  // For the caller to free, even after a failure.
  lks_span rest; // What has not been read yet. It starts after any byte-order mark.
  size_t line;   // The number of the line last read.
} lks_text;

// Reads a whole file of text, and gives it as UTF-8. It may be UTF-16 with a byte-order mark.
bool lks_read_text(lks_loader *loader, const char *path, size_t megabytes, lks_text *text);

// Takes UTF-8 from memory, as if it were the file at `path`.
bool lks_copy_text(lks_loader *loader, const char *path, size_t megabytes, lks_span given,
                   lks_text *text);

// Reads a whole file of any bytes. The caller frees them, even after a failure.
bool lks_read_bytes(lks_loader *loader, const char *path, size_t megabytes, lks_list *bytes);

// Gives bytes that have been read as lks_read_text would. It may replace them.
bool lks_decode_text(lks_loader *loader, const char *path, lks_list *bytes, lks_span *text);

bool lks_can_open(const char *path);

// The cause, just after fopen has failed.
lurk_message lks_why_not_opened(const char *path);

// Takes the next line without its LF, CRLF or CR. False at the end.
bool lks_next_line(lks_text *text, lks_span *line);

#endif
