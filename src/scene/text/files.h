// Text files as people save them, and paths as they type them.
#ifndef LURK_SCENE_FILES_H
#define LURK_SCENE_FILES_H

#include "loader.h"

#define LKS_MAX_SCENE_MEGABYTES 64
#define LKS_MAX_LEVEL_MEGABYTES 256

// A stretch of text, with no terminator.
typedef struct lks_span {
  const char *start;
  size_t length;
} lks_span;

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

// Takes the next word off the front of a line. It is empty at the end.
lks_span lks_next_word(lks_span *line);

// Drops UTF-8's byte-order mark.
lks_span lks_skip_mark(lks_span span);

// Drops the blanks at both ends.
lks_span lks_trim(lks_span span);

// Compares with a lower-case word, ignoring case.
bool lks_is_word(lks_span span, const char *word);

// The precision for "%.*s" that quotes a span in a message.
int lks_shown(lks_span span);

// `extension` is lower case, with its dot. The path's may be in any case.
bool lks_has_extension(const char *path, const char *extension);

const char *lks_file_name(const char *path);

#define LKS_LONE_BACKSLASH "has a lone backslash, which JSON reads as an escape; write / or \\\\"
bool lks_has_lone_backslash(const char *name);

// Where `name` is, from the folder of `file`. Backslashes count as slashes. The scene keeps it.
char *lks_beside(lks_loader *loader, const char *file, const char *name);

// The same into the caller's memory, which has room for both texts and a terminator.
void lks_write_beside(char *path, const char *file, const char *name);

#endif
