// lurk bake: saves a navmesh.
#include "commands.h"
#include "disk.h"
#include "pictures/picture.h"
#include "print.h"
#include "walker.h"
#include "words.h"

#include <stdlib.h>

static bool save(const session *s, lurk_id navmesh, const char *path) {
  uint32_t size = 0;
  if (!succeeded(s, lurk_save_navmesh(s->world, navmesh, NULL, 0, &size))) return false;
  void *content = allocate(size, 1);
  bool ok = content && succeeded(s, lurk_save_navmesh(s->world, navmesh, content, size, &size)) &&
            replace_file(path, "navmesh", content, size);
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
