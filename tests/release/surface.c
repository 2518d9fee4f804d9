// The manifest's lines for what the core tells of itself.
#include "tool.h"

enum { LARGEST_DEF = 1024 };

// From the def's bytes, so that it is what a game gets.
static void print_value(const lurk_field *field, const void *def) {
  union {
    float parts[4];
    uint32_t narrow;
    long long wide;
  } value = {{0}};
  memcpy(&value, (const char *)def + field->offset, field->size);
  if (field->type == LURK_FIELD_FLOAT || field->type == LURK_FIELD_VEC3 ||
      field->type == LURK_FIELD_QUAT)
    for (uint32_t i = 0; i < field->size / sizeof(float); i++) printf(" %.7g", value.parts[i]);
  else
    printf(" %lld", field->size == sizeof value.wide ? value.wide : value.narrow);
}

static void print_def(lurk_def_type type) {
  const char *name = lurk_def_name(type);
  uint64_t def[LARGEST_DEF / sizeof(uint64_t)];
  lurk_stamp stamp;
  lurk_init_def(NULL, type, def, sizeof def);
  memcpy(&stamp, def, sizeof stamp);
  printf("def %s number %d cookie %#x\n", name, (int)type, (unsigned)stamp.cookie);
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(type, i)); i++) {
    printf("default %s.%s =", name, field->name);
    print_value(field, def);
    printf("%s%s%s, field %u of type %u\n", *field->unit ? " " : "", field->unit,
           field->scaled ? " scaled" : "", (unsigned)i, (unsigned)field->type);
    if (field->min < field->max)
      printf("range %s.%s from %.16g to %.16g\n", name, field->name, field->min, field->max);
    for (int k = 0; field->names && field->names[k]; k++)
      printf("choice %s.%s.%d %s\n", name, field->name, k, field->names[k]);
  }
}

static uint32_t size_of(lurk_def_type type) {
  uint32_t size = 0;
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(type, i)); i++)
    if (field->offset + field->size > size) size = field->offset + field->size;
  return size;
}

static void print_settings(const char *name, lurk_id kind, lurk_def_type type) {
  uint64_t def[LARGEST_DEF / sizeof(uint64_t)];
  lurk_init_def(world, type, def, size_of(type));
  must(lurk_get_settings(world, kind, def));
  const lurk_field *field;
  for (uint32_t i = 0; (field = lurk_get_field(type, i)); i++) {
    if (field->type == LURK_FIELD_POINTER || field->type == LURK_FIELD_NAME) continue;
    printf("kind %s.%s.%s =", name, lurk_def_name(type), field->name);
    print_value(field, def);
    putchar('\n');
  }
}

// Saves hold a state's data under these names.
static void print_members(const char *name, const lurk_state_def *def) {
  for (uint32_t i = 0; i < def->member_count; i++)
    printf("data %s.%s type %u count %u\n", name, def->members[i].name,
           (unsigned)def->members[i].type, (unsigned)def->members[i].count);
}

static void print_kind(const char *name) {
  lurk_id kind;
  must(lurk_add_stock_kind(world, name, name, &kind));
  printf("kind %s.holds", name);
  for (lurk_def_type type = 0; lurk_def_name(type); type++)
    if (lurk_has_settings(world, kind, type)) printf(" %s", lurk_def_name(type));
  putchar('\n');
  for (lurk_def_type type = 0; lurk_def_name(type); type++)
    if (lurk_has_settings(world, kind, type)) print_settings(name, kind, type);
  lurk_chart *chart = lurk_get_chart(world, kind);
  const char *word;
  for (uint32_t i = 0; (word = lurk_get_state_name(chart, i)); i++)
    printf("state %s.%s\n", name, word);
  for (uint32_t i = 0; (word = lurk_get_fact_name(chart, i)); i++)
    printf("fact %s.%s\n", name, word);
  lurk_rule rule;
  for (uint32_t i = 0; lurk_get_rule(chart, i, &rule); i++)
    printf("rule %s.%s priority %d: %s, when %s\n", name, rule.to, (int)rule.priority, rule.from,
           rule.when);
  lurk_state_def root = lurk_default_state();
  must(lurk_find_state(chart, NULL, &root));
  print_members("root", &root);
}

// A run of one name, such as "host", is given by its first value.
static void print_names(const char *sort, const char *(*name_of)(uint32_t)) {
  const char *previous = "";
  for (uint32_t value = 0; value <= UINT8_MAX; value++) {
    const char *name = name_of(value);
    if (!name || strcmp(name, previous) == 0) continue;
    printf("name %s.%u %s\n", sort, (unsigned)value, name);
    previous = name;
  }
}

void print_surface(void) {
  const char *name;
  for (lurk_def_type type = 0; lurk_def_name(type); type++) print_def(type);
  for (uint32_t i = 0; (name = lurk_get_stock_kind_name(i)); i++) print_kind(name);
  for (uint32_t i = 0; (name = lurk_get_stock_state_name(i)); i++) {
    lurk_state_def def = lurk_default_state();
    lurk_find_stock_state(name, &def);
    printf("state %s\n", name);
    print_members(name, &def);
  }
  print_names("alertness", lurk_alertness_name);
  print_names("attitude", lurk_attitude_name);
  print_names("awareness_level", lurk_awareness_level_name);
  print_names("event", lurk_event_name);
  print_names("outcome", lurk_outcome_name);
  print_names("sense", lurk_sense_name);
  print_names("verdict", lurk_verdict_name);
}
