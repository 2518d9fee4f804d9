#include "disk.h"

#include "print.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_DRAFTS = 10000, LONGEST_PATH = 4096 };

#ifdef _WIN32
#include <io.h>
#include <windows.h>

static bool flush_to_disk(FILE *file) { return _commit(_fileno(file)) == 0; }

static char *follow_links(const char *path) { return _fullpath(NULL, path, 0); }

static bool put_in_place(const char *draft, const char *path) {
  errno = EACCES;
  return MoveFileExA(draft, path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

bool is_same_file(const char *one, const char *other) {
  char *first = follow_links(one), *second = follow_links(other);
  bool is_same = first && second && _stricmp(first, second) == 0;
  free(first);
  free(second);
  return is_same;
}
#else
#include <fcntl.h>
#include <libgen.h>
#include <unistd.h>

static bool flush_to_disk(FILE *file) { return fsync(fileno(file)) == 0; }

static char *follow_links(const char *path) { return realpath(path, NULL); }

// Not every file system keeps permissions or can flush a folder, and the file is whole without.
static bool put_in_place(char *draft, const char *path) {
  struct stat old;
  if (stat(path, &old) == 0) chmod(draft, old.st_mode & 0777);
  if (rename(draft, path) != 0) return false;
  int folder = open(dirname(draft), O_RDONLY);
  if (folder < 0) return true;
  fsync(folder);
  close(folder);
  return true;
}

bool is_same_file(const char *one, const char *other) {
  struct stat a, b;
  return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
#endif

// Null for a plain file.
static const char *oddity_of(const struct stat *about) {
  if ((about->st_mode & S_IFMT) == S_IFREG) return NULL;
  return (about->st_mode & S_IFMT) == S_IFDIR ? "it is a folder" : "it is not a plain file";
}

// These two return the cause of a failure, or null.

static const char *read_content(const char *path, size_t size, void **content) {
  FILE *file = fopen(path, "rb");
  if (!file) return strerror(errno);
  *content = malloc(size);
  const char *cause = *content ? NULL : "out of memory";
  if (*content && fread(*content, 1, size, file) != size)
    cause = ferror(file) ? strerror(errno) : "it shrank while it was being read";
  fclose(file);
  return cause;
}

// Creates a file beside `path` that nobody else is writing, and puts its name in `name`.
static const char *create_draft(const char *path, char name[LONGEST_PATH], FILE **file) {
  struct stat about;
  if (stat(path, &about) == 0 && oddity_of(&about)) return oddity_of(&about);
  for (int i = 0; i < MOST_DRAFTS; i++) {
    if (snprintf(name, LONGEST_PATH, "%s.%d.tmp", path, i) >= LONGEST_PATH)
      return strerror(ENAMETOOLONG);
    *file = fopen(name, "wbx");
    if (*file) return NULL;
    if (errno != EEXIST) break;
  }
  return strerror(errno);
}

void *read_whole_file(const char *path, const char *noun, size_t most, size_t *size) {
  struct stat about;
  void *content = NULL;
  const char *cause = stat(path, &about) == 0 ? oddity_of(&about) : strerror(errno);
  if (!cause && (unsigned long long)about.st_size > most) {
    complain("%s: cannot read the %s: it is larger than the limit of %zu MiB", path, noun,
             most >> 20);
    return NULL;
  }
  *size = cause ? 0 : (size_t)about.st_size;
  if (!cause) cause = *size ? read_content(path, *size, &content) : "it is empty";
  if (!cause) return content;
  complain("%s: cannot read the %s: %s", path, noun, cause);
  free(content);
  return NULL;
}

// With no content it only tries making the draft.
static const char *write_through_draft(const char *path, const void *content, size_t size) {
  char draft[LONGEST_PATH];
  FILE *file = NULL;
  const char *cause = create_draft(path, draft, &file);
  if (!file) return cause;
  if (content &&
      (fwrite(content, 1, size, file) != size || fflush(file) != 0 || !flush_to_disk(file)))
    cause = strerror(errno);
  if (fclose(file) != 0 && !cause) cause = strerror(errno);
  if (content && !cause && !put_in_place(draft, path)) cause = strerror(errno);
  if (cause || !content) remove(draft);
  return cause;
}

bool replace_file(const char *path, const char *noun, const void *content, size_t size) {
  char *real = follow_links(path);
  const char *cause = write_through_draft(real ? real : path, content, size);
  if (cause) complain("%s: cannot write the %s: %s", path, noun, cause);
  free(real);
  return !cause;
}

bool can_replace_file(const char *path, const char *noun) {
  return replace_file(path, noun, NULL, 0);
}
