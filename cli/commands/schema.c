// lurk schema
#include "commands.h"
#include "print.h"

#include <stdlib.h>

exit_status schema_command(session *s, const options *o) {
  (void)s, (void)o;
  uint32_t size;
  char *text = lurk_write_scene_schema(NULL, 0, &size) == LURK_OK ? malloc(size) : NULL;
  bool ok = text && lurk_write_scene_schema(text, size, &size) == LURK_OK;
  if (ok)
    printf("%.*s\n", (int)size, text);
  else
    complain("out of memory");
  free(text);
  return ok ? DONE : BAD_INPUT;
}
