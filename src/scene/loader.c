#include "loader.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH_SHOWN = 200 };

lks_loader lks_resume(lurk_scene *scene) {
  lks_loader loader = {.scene = scene, .world = scene->world};
  lurk_get_world(scene->world, &loader.settings);
  return loader;
}

lurk_status lks_finish(const lks_loader *loader) {
  if (loader->status != LURK_OK) loader->scene->error = loader->error;
  return loader->status;
}

void lks_say(lurk_message *message, const char *format, ...) {
  if (!message) return;
  va_list arguments;
  va_start(arguments, format);
  lks_format(message, format, arguments);
  va_end(arguments);
}

bool lks_copy_out(void *to, size_t room, const void *from, size_t size) {
  if (!to) return false;
  memset(to, 0, room);
  memcpy(to, from, size < room ? size : room);
  return true;
}

lurk_status lks_refuse_null(lurk_scene *scene, const char *function) {
  if (scene) lks_say(&scene->error, "%s: an argument is null", function);
  return LURK_ERROR_ARGUMENT;
}

// A very long path loses its start, so that the cause still fits.
static void compose(lurk_message *message, const char *file, size_t line, const char *format,
                    va_list arguments) {
  size_t length = strlen(file);
  size_t cut = length > LONGEST_PATH_SHOWN ? length - LONGEST_PATH_SHOWN : 0;
  lurk_message cause;
  lks_format(&cause, format, arguments);
  if (line)
    lks_say(message, "%s%s:%zu: %s", cut ? "..." : "", file + cut, line, cause.text);
  else
    lks_say(message, "%s%s: %s", cut ? "..." : "", file + cut, cause.text);
}

void lks_set_error(lks_loader *loader, const char *file, size_t line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  compose(&loader->error, file, line, format, arguments);
  va_end(arguments);
  if (loader->status == LURK_OK) loader->status = LURK_ERROR_ARGUMENT;
}

bool lks_accepted_in(lks_loader *loader, const char *file, lurk_status status) {
  if (status == LURK_OK) return true;
  loader->status = status;
  return LKS_FAIL_IN(loader, file, 0, "%s", lurk_get_error(loader->world));
}

bool lks_out_of_memory(lks_loader *loader) {
  loader->status = LURK_ERROR_MEMORY;
  return LKS_FAIL_IN(loader, loader->scene->path, 0, "out of memory");
}

bool lks_warn(lks_loader *loader, const char *file, const char *format, ...) {
  lurk_message message;
  va_list arguments;
  va_start(arguments, format);
  compose(&message, file, 0, format, arguments);
  va_end(arguments);
  const char *text = lks_keep_text(loader, message.text);
  const char **slot = text ? lks_append(loader, &loader->scene->warnings, 1, sizeof text) : NULL;
  if (slot) *slot = text;
  return slot != NULL;
}

void *lks_allocate(lks_loader *loader, size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory) lks_out_of_memory(loader);
  return memory;
}

void *lks_keep(lks_loader *loader, size_t count, size_t size) {
  void **slot = lks_append(loader, &loader->scene->blocks, 1, sizeof(void *));
  if (!slot) return NULL;
  *slot = lks_allocate(loader, count, size);
  return *slot;
}

char *lks_keep_text(lks_loader *loader, const char *text) {
  size_t size = strlen(text) + 1;
  char *copy = lks_keep(loader, size, 1);
  if (copy) memcpy(copy, text, size);
  return copy;
}

void *lks_append(lks_loader *loader, lks_list *list, size_t count, size_t size) {
  size_t needed = list->count + count;
  if (needed > list->capacity || !list->items) {
    size_t capacity = needed + needed / 2 + 16;
    void *items = capacity <= SIZE_MAX / size ? realloc(list->items, capacity * size) : NULL;
    if (!items) {
      lks_out_of_memory(loader);
      return NULL;
    }
    list->items = items;
    list->capacity = capacity;
  }
  char *first = (char *)list->items + list->count * size;
  list->count = needed;
  return memset(first, 0, count * size);
}
