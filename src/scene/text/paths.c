#include "paths.h"
#include "spans.h"

#include <string.h>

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
