// lurk bake: saves a navmesh.
#include "commands.h"
#include "picture.h"
#include "print.h"
#include "walker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DRAFTS = 100, LONGEST_PATH = 4096 };

// Creates a file beside `path` that nobody else is writing, and puts its name in `name`.
static FILE *create_draft(const char *path, char name[LONGEST_PATH]) {
  for (int i = 0; i < MOST_DRAFTS; i++) {
    if (snprintf(name, LONGEST_PATH, "%s.%d.tmp", path, i) >= LONGEST_PATH) {
      errno = ENAMETOOLONG;
      return NULL;
    }
    FILE *file = fopen(name, "wbx");
    if (file || errno != EEXIST) return file;
  }
  return NULL;
}

static bool put_in_place(const char *draft, const char *path) {
#ifdef _WIN32
  remove(path); // There, rename does not replace a file.
#endif
  return rename(draft, path) == 0;
}

// The file is either as it was or whole, wherever the program stops.
static bool replace_file(const char *path, const void *content, size_t size) {
  char draft[LONGEST_PATH];
  FILE *file = create_draft(path, draft);
  bool created = file != NULL, ok = created && fwrite(content, 1, size, file) == size;
  if (created && fclose(file) != 0) ok = false;
  if (ok && put_in_place(draft, path)) return true;
  complain("%s: cannot write the navmesh: %s", path, strerror(errno));
  if (created) remove(draft);
  return false;
}

static bool save(const session *s, lurk_id navmesh, const char *path) {
  uint32_t size = 0;
  if (!succeeded(s, lurk_save_navmesh(s->world, navmesh, NULL, 0, &size))) return false;
  void *content = malloc((size_t)size + 1);
  if (!content) complain("out of memory");
  bool ok = content && succeeded(s, lurk_save_navmesh(s->world, navmesh, content, size, &size)) &&
            replace_file(path, content, size);
  free(content);
  return ok;
}

exit_status bake_command(session *s, const options *o) {
  const char *path = o->operands[1];
  if (!has_extension(path, ".navmesh")) {
    complain("OUTPUT must be a file name that ends in .navmesh, not \"%s\"", path);
    return BAD_USAGE;
  }
  walker body;
  if (!find_walker(s, o, &body)) return BAD_INPUT;
  mention_load_warnings(s);
  bool ok = save(s, body.navmesh, path) && print_navmesh(s, body.navmesh) &&
            (!o->picture || draw_routes(s, body.navmesh, NULL, 0, o->picture));
  return ok ? DONE : BAD_INPUT;
}
