// The two ways in which Godot calls a method, and the registering of tables.
#include "call.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { HINT_ARRAY_TYPE = 31, USAGE_DEFAULT = 6, USAGE_NIL_IS_VARIANT = 1 << 17 };

// The head of a borrowed block, aligned for any def or result.
typedef union block {
  union block *next;
  double number;
} block;

void complain(call *c, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(c->message.text, sizeof c->message.text, format, arguments);
  va_end(arguments);
  c->has_message = true;
}

void *borrow(call *c, size_t count, size_t size) {
  if (size && count > (SIZE_MAX - sizeof(block)) / size) return NULL;
  block *head = malloc(sizeof(block) + count * size);
  if (!head) return NULL;
  head->next = c->blocks;
  c->blocks = head;
  return head + 1;
}

void report(core *self, const char *method_name, const char *message) {
  snprintf(self->error.text, sizeof self->error.text, "%s", message);
  if (self->is_quiet) return;
  char text[LURK_TEXT_SIZE + 64];
  snprintf(text, sizeof text, "Lurk: %s: %s", method_name, self->error.text);
  gd.print_error(text, method_name, "LurkCore", 0, false);
}

// NIL is any Variant. An object is one too, since only a Variant can tell that it has been freed.
static gd_type type_taken(parameter_kind kind) {
  switch (kind) {
  case TAKES_BOOL: return GD(BOOL);
  case TAKES_ID:
  case TAKES_COUNT:
  case TAKES_INT:
  case TAKES_CHART:
  case TAKES_MACHINE: return GD(INT);
  case TAKES_FLOAT:
  case TAKES_DOUBLE: return GD(FLOAT);
  case TAKES_TEXT: return GD(STRING);
  case TAKES_BYTES: return GD(PACKED_BYTE_ARRAY);
  case TAKES_IDS: return GD(PACKED_INT64_ARRAY);
  case TAKES_DEF:
  case TAKES_DICTIONARY: return GD(DICTIONARY);
  case TAKES_CALLABLE: return GD(CALLABLE);
  default: return GD(NIL);
  }
}

static const gd_type type_given[] = {
    [GIVES_SUCCESS] = GD(BOOL),
    [GIVES_BOOL] = GD(BOOL),
    [GIVES_ID] = GD(INT),
    [GIVES_COUNT] = GD(INT),
    [GIVES_FLOAT] = GD(FLOAT),
    [GIVES_DOUBLE] = GD(FLOAT),
    [GIVES_TEXT] = GD(STRING),
    [GIVES_ANY] = GD(NIL),
    [GIVES_DICTIONARY] = GD(DICTIONARY),
    [GIVES_DICTIONARIES] = GD(ARRAY),
    [GIVES_BYTES] = GD(PACKED_BYTE_ARRAY),
    [GIVES_IDS] = GD(PACKED_INT64_ARRAY),
};

static int count_parameters(const method *row) {
  int count = 0;
  while (count < MOST_PARAMETERS && row->parameters[count].kind != TAKES_NOTHING) count++;
  return count;
}

static int count_required(const method *row) {
  int count = count_parameters(row);
  while (count > 0 && (row->parameters[count - 1].kind == TAKES_OPTIONAL_DEF ||
                       row->parameters[count - 1].kind == TAKES_OPTIONAL_TEXT))
    count--;
  return count;
}

static lurk_status attempt(call *c, const method *row, const gd_variant *const *arguments) {
  if (row->needs_world && !c->world) return refuse(c, "there is no world: call create_world first");
  for (int i = 0, count = count_parameters(row); i < count; i++)
    TRY(read_argument(c, &row->parameters[i], arguments[i], &c->in[i]));
  return row->run(c);
}

static gd_variant succeed(const call *c, const method *row) {
  switch (row->gives) {
  case GIVES_SUCCESS: return gd_bool(true);
  case GIVES_BOOL: return gd_bool(c->out.flag);
  case GIVES_ID: return gd_int((int64_t)c->out.id);
  case GIVES_COUNT: return gd_int(c->out.count);
  case GIVES_FLOAT: return gd_float(c->out.real);
  case GIVES_DOUBLE: return gd_float(c->out.number);
  case GIVES_TEXT: return gd_string(c->out.text);
  default: return c->result;
  }
}

static gd_variant fail(call *c, const method *row) {
  const char *message = c->has_message ? c->message.text
                        : c->world     ? lurk_get_error(c->world)
                                       : lurk_get_chart_error(c->core->chart);
  report(c->core, row->name, message);
  gd_drop(&c->result);
  return row->gives == GIVES_DICTIONARIES ? gd_dictionaries() : gd_default(type_given[row->gives]);
}

static gd_variant run(const method *row, core *self, const gd_variant *const *arguments) {
  // A hook may drop the script's last reference to the core, so the call holds one of its own.
  gd_variant reference = gd_wrap(GD(OBJECT), &self->object);
  call c = {.core = self, .world = self->world};
  gd_variant result = attempt(&c, row, arguments) == LURK_OK ? succeed(&c, row) : fail(&c, row);
  while (c.blocks) {
    block *next = c.blocks->next;
    free(c.blocks);
    c.blocks = next;
  }
  gd_drop(&reference);
  return result;
}

static void call_with_variants(void *row, GDExtensionClassInstancePtr self,
                               const GDExtensionConstVariantPtr *given, GDExtensionInt count,
                               GDExtensionVariantPtr result, GDExtensionCallError *error) {
  int least = count_required(row), most = count_parameters(row);
  if (count < least || count > most) {
    error->error = count < least ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                 : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
    error->expected = count < least ? least : most;
    return;
  }
  const gd_variant null = {0}, *arguments[MOST_PARAMETERS];
  for (int i = 0; i < MOST_PARAMETERS; i++) arguments[i] = i < count ? given[i] : &null;
  error->error = GDEXTENSION_CALL_OK;
  gd_unwrap(GD(NIL), run(row, self, arguments), result);
}

static void call_with_bare_values(void *data, GDExtensionClassInstancePtr self,
                                  const GDExtensionConstTypePtr *given, GDExtensionTypePtr result) {
  const method *row = data;
  int count = count_parameters(row);
  gd_variant values[MOST_PARAMETERS] = {0};
  const gd_variant *arguments[MOST_PARAMETERS];
  for (int i = 0; i < MOST_PARAMETERS; i++) arguments[i] = &values[i];
  for (int i = 0; i < count; i++)
    values[i] = gd_wrap(type_taken(row->parameters[i].kind), given[i]);
  gd_variant answer = run(row, self, arguments);
  for (int i = 0; i < count; i++) gd_drop(&values[i]);
  if (result)
    gd_unwrap(type_given[row->gives], answer, result);
  else
    gd_drop(&answer);
}

static GDExtensionPropertyInfo describe(gd_type type, gd_opaque *name, gd_opaque *no_name,
                                        gd_opaque *hint) {
  return (GDExtensionPropertyInfo){.type = type,
                                   .name = name,
                                   .class_name = no_name,
                                   .hint = type == GD(ARRAY) ? HINT_ARRAY_TYPE : 0,
                                   .hint_string = hint,
                                   .usage = USAGE_DEFAULT |
                                            (type == GD(NIL) ? USAGE_NIL_IS_VARIANT : 0)};
}

static void register_method(GDExtensionClassLibraryPtr library, const gd_opaque *class_name,
                            const method *row) {
  int count = count_parameters(row);
  gd_opaque name = gd_bare_name(row->name), no_name = gd_bare_name(""), names[MOST_PARAMETERS];
  gd_opaque no_hint = gd_bare_string("");
  gd_opaque hint = gd_bare_string(row->gives == GIVES_DICTIONARIES ? "Dictionary" : "");
  GDExtensionPropertyInfo result = describe(type_given[row->gives], &no_name, &no_name, &hint);
  GDExtensionPropertyInfo arguments[MOST_PARAMETERS];
  GDExtensionClassMethodArgumentMetadata metadata[MOST_PARAMETERS] = {0};
  gd_variant null = {0};
  GDExtensionVariantPtr defaults[MOST_PARAMETERS];
  for (int i = 0; i < count; i++) {
    names[i] = gd_bare_name(row->parameters[i].name);
    arguments[i] = describe(type_taken(row->parameters[i].kind), &names[i], &no_name, &no_hint);
    defaults[i] = &null;
  }
  GDExtensionClassMethodInfo info = {.name = &name,
                                     .method_userdata = (void *)row,
                                     .call_func = call_with_variants,
                                     .ptrcall_func = call_with_bare_values,
                                     .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                     .has_return_value = true,
                                     .return_value_info = &result,
                                     .argument_count = (uint32_t)count,
                                     .arguments_info = arguments,
                                     .arguments_metadata = metadata,
                                     .default_argument_count =
                                         (uint32_t)(count - count_required(row)),
                                     .default_arguments = defaults};
  gd.classdb_register_extension_class_method(library, class_name, &info);
  for (int i = 0; i < count; i++) gd_release(GD(STRING_NAME), &names[i]);
  gd_release(GD(STRING_NAME), &name);
  gd_release(GD(STRING_NAME), &no_name);
  gd_release(GD(STRING), &hint);
  gd_release(GD(STRING), &no_hint);
}

void register_methods(GDExtensionClassLibraryPtr library, const gd_opaque *class_name,
                      const method *table) {
  for (const method *row = table; row->name; row++) register_method(library, class_name, row);
}
