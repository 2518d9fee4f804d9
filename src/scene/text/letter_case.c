#define _POSIX_C_SOURCE 200809L

#include "letter_case.h"

#ifdef _WIN32
bool lks_respell_path(char *path) {
  (void)path;
  return false;
}
#else
#include "spans.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

// `name` is the last part of `path`. Of several spellings it takes the first in order of bytes.
static bool respell_name(char *path, char *name) {
  char first = *name;
  *name = '\0';
  DIR *folder = opendir(name == path ? "." : path);
  *name = first;
  if (!folder) return false;
  bool found = false;
  for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
    if (!lks_same_words(entry->d_name, name) || (found && strcmp(entry->d_name, name) > 0))
      continue;
    memcpy(name, entry->d_name, strlen(name) + 1);
    found = true;
  }
  closedir(folder);
  return found;
}

bool lks_respell_path(char *path) {
  bool changed = false;
  for (char *name = path + strspn(path, "/"); *name; name += strspn(name, "/")) {
    char *end = name + strcspn(name, "/"), after = *end;
    *end = '\0';
    bool is_there = access(path, F_OK) == 0, ok = is_there || respell_name(path, name);
    *end = after;
    if (!ok) return false;
    changed |= !is_there;
    name = end;
  }
  return changed && access(path, F_OK) == 0;
}
#endif
