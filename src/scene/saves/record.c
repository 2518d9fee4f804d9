#include "record.h"

#include "text/files.h"

#include <stdlib.h>
#include <string.h>

static const char signature[] = "lurk scene";

enum { VERSION = 1, LEAST_ACTOR_SIZE = 2 + 8 * (4 + LKS_PART_COUNT) };

typedef struct writer {
  lks_loader *loader;
  lks_list *bytes;
} writer;

// A failure is left in the loader's status.
static void put_number(writer *out, uint64_t number, size_t size) {
  unsigned char *to = lks_append(out->loader, out->bytes, size, 1);
  for (size_t i = 0; to && i < size; i++) to[i] = (unsigned char)(number >> 8 * i);
}

static void put_text(writer *out, const char *text) {
  size_t size = strlen(text) + 1;
  char *to = lks_append(out->loader, out->bytes, size, 1);
  if (to) memcpy(to, text, size);
}

static void put_actor(writer *out, const lurk_scene *scene, uint32_t index, uint32_t turn) {
  const lurk_scene_actor *actor = &scene->actors[index];
  bool is_dropped = index >= scene->cast_size;
  lks_wait wait = scene->navigation.waits ? scene->navigation.waits[index] : (lks_wait){0};
  put_text(out, actor->name);
  put_number(out, actor->id, 8);
  put_number(out, is_dropped ? LKS_WAS_DROPPED : actor->is_spawned ? LKS_WAS_SPAWNED : 0, 4);
  put_number(out, turn, 4);
  put_number(out, wait.link, 8);
  put_number(out, wait.link ? wait.tick : 0, 8);
  for (int i = 0; i < LKS_PART_COUNT; i++)
    put_number(out, is_dropped ? 0 : scene->role_prints[index].parts[i], 8);
}

static void put_prop(writer *out, const lurk_scene *scene, const lks_prop *prop) {
  uint64_t prints[LKS_MAX_PROP_FIELDS];
  lks_fingerprint_prop(scene, prop, prints);
  put_text(out, prop->listed.name);
  put_number(out, prop->listed.id, 8);
  put_number(out, prop->sort, 4);
  for (uint32_t i = 0; i < LKS_MAX_PROP_FIELDS; i++) put_number(out, prints[i], 8);
}

bool lks_write_record(lks_loader *loader, lks_list *bytes) {
  const lurk_scene *scene = loader->scene;
  writer out = {loader, bytes};
  // Those that the file has dropped matter only until their closing events.
  uint32_t count =
      scene->info.tick == scene->dropped_at ? scene->info.actor_count : scene->cast_size;
  uint32_t *turns = lks_allocate(loader, count, sizeof *turns);
  if (!turns) return false;
  const lks_action *actions = lks_actions(scene);
  for (size_t i = 0; i < scene->overdue.count; i++)
    turns[actions[lks_overdue(scene)[i]].as.spawn.index] = (uint32_t)i + 1;
  uint64_t rate;
  memcpy(&rate, &scene->info.rate, sizeof rate);
  put_text(&out, signature);
  put_number(&out, VERSION, 4);
  put_text(&out, lks_file_name(scene->path));
  put_number(&out, scene->info.tick, 8);
  put_number(&out, rate, 8);
  for (int i = 0; i < LKS_SECTION_COUNT; i++) put_number(&out, scene->file_prints[i], 8);
  put_number(&out, count, 4);
  for (uint32_t i = 0; i < count; i++) put_actor(&out, scene, i, turns[i]);
  put_number(&out, scene->info.prop_count, 4);
  for (uint32_t i = 0; i < scene->info.prop_count; i++) put_prop(&out, scene, &lks_props(scene)[i]);
  free(turns);
  return loader->status == LURK_OK;
}

// Past the end it gives zeros and empty text.
typedef struct reader {
  const unsigned char *at;
  size_t left;
  bool is_short;
} reader;

static const unsigned char *take(reader *in, size_t size) {
  in->is_short |= size > in->left;
  if (in->is_short) return NULL;
  in->left -= size;
  in->at += size;
  return in->at - size;
}

static uint64_t take_number(reader *in, size_t size) {
  const unsigned char *from = take(in, size);
  uint64_t number = 0;
  for (size_t i = 0; from && i < size; i++) number |= (uint64_t)from[i] << 8 * i;
  return number;
}

static const char *take_text(reader *in) {
  const unsigned char *end = in->left ? memchr(in->at, 0, in->left) : NULL;
  const unsigned char *text = take(in, end ? (size_t)(end - in->at) + 1 : SIZE_MAX);
  return text ? (const char *)text : "";
}

static bool take_actor(reader *in, uint32_t count, lks_saved_actor *actor) {
  actor->name = take_text(in);
  actor->id = take_number(in, 8);
  actor->flags = (uint32_t)take_number(in, 4);
  actor->turn = (uint32_t)take_number(in, 4);
  actor->wait.link = take_number(in, 8);
  actor->wait.tick = take_number(in, 8);
  for (int i = 0; i < LKS_PART_COUNT; i++) actor->print.parts[i] = take_number(in, 8);
  return *actor->name && strlen(actor->name) <= LURK_MAX_NAME && actor->flags <= LKS_WAS_DROPPED &&
         actor->turn <= count && (!actor->turn || !actor->id) && actor->wait.tick < 1ULL << 40;
}

static bool refuse_damage(lks_loader *loader) {
  return LKS_REFUSE(loader, LURK_ERROR_ARGUMENT,
                    "the save is damaged: its record of the scene makes no sense");
}

static bool take_props(lks_loader *loader, reader *in, lks_record *record) {
  record->prop_count = (uint32_t)take_number(in, 4);
  if (record->prop_count > LKS_MAX_PROPS) return refuse_damage(loader);
  record->props = lks_allocate(loader, record->prop_count, sizeof *record->props);
  if (!record->props) return false;
  for (lks_saved_prop *prop = record->props; prop < record->props + record->prop_count; prop++) {
    prop->name = take_text(in);
    prop->id = take_number(in, 8);
    prop->sort = (uint32_t)take_number(in, 4);
    for (uint32_t i = 0; i < LKS_MAX_PROP_FIELDS; i++) prop->prints[i] = take_number(in, 8);
    if (!*prop->name || prop->sort >= LKS_SORT_COUNT) return refuse_damage(loader);
  }
  return true;
}

bool lks_read_record(lks_loader *loader, const void *note, uint32_t size, lks_record *record) {
  reader in = {note, size, false};
  if (strcmp(take_text(&in), signature) != 0)
    return LKS_REFUSE(loader, LURK_ERROR_ARGUMENT, "the snapshot is of a world, not of a scene");
  uint32_t version = (uint32_t)take_number(&in, 4);
  if (version > VERSION)
    return LKS_REFUSE(loader, LURK_ERROR_UNSUPPORTED,
                      "the save has version %u, and this version of Lurk reads version %d", version,
                      VERSION);
  record->file_name = take_text(&in);
  record->tick = take_number(&in, 8);
  uint64_t rate = take_number(&in, 8);
  memcpy(&record->rate, &rate, sizeof rate);
  for (int i = 0; i < LKS_SECTION_COUNT; i++) record->file_prints[i] = take_number(&in, 8);
  record->actor_count = (uint32_t)take_number(&in, 4);
  if (version != VERSION || record->tick >= 1ULL << 40 ||
      !(record->rate >= LKS_SLOWEST_RATE && record->rate <= LKS_FASTEST_RATE) ||
      record->actor_count > in.left / LEAST_ACTOR_SIZE)
    return refuse_damage(loader);
  record->actors = lks_allocate(loader, record->actor_count, sizeof *record->actors);
  if (!record->actors) return false;
  for (uint32_t i = 0; i < record->actor_count; i++)
    if (!take_actor(&in, record->actor_count, &record->actors[i])) return refuse_damage(loader);
  if (!take_props(loader, &in, record)) return false;
  return (!in.is_short && in.left == 0) || refuse_damage(loader);
}
