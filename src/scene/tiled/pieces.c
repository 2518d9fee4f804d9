#include "pieces.h"

#include "text/spans.h"

#include <stdlib.h>
#include <string.h>

static const struct {
  const char *word;
  lks_piece_sort sort;
} classes[] = {{"player", LKS_ACTOR_PIECE}, {"door", LKS_DOOR_PIECE}, {"prize", LKS_GOAL_PIECE},
               {"exit", LKS_GOAL_PIECE},    {"lamp", LKS_LAMP_PIECE}, {"smoke", LKS_SMOKE_PIECE}};

static void fold(const char *word, char folded[LURK_MAX_NAME + 2]) {
  size_t i = 0;
  for (; word[i] && i <= LURK_MAX_NAME; i++) folded[i] = lks_lower(word[i]);
  folded[i] = '\0';
}

static bool offer_kind(lks_pieces *pieces, const char *kind) {
  char folded[LURK_MAX_NAME + 2];
  fold(kind, folded);
  return !*kind || json_object_get(pieces->folded, folded) ||
         lks_put_key(pieces->loader, pieces->folded, folded, json_string_nocheck(kind));
}

// Many games have a class "enemy". The stock kind of that name is blank, and could do nothing.
static bool offer_kinds(lks_pieces *pieces) {
  json_t *kinds = pieces->kinds;
  for (void *at = json_object_iter(kinds); at; at = json_object_iter_next(kinds, at))
    if (!offer_kind(pieces, json_object_iter_key(at))) return false;
  const char *stock;
  for (uint32_t i = 0; (stock = lurk_get_stock_kind_name(i)) != NULL; i++)
    if (strcmp(stock, "enemy") != 0 && !offer_kind(pieces, stock)) return false;
  return true;
}

static void classify(const lks_pieces *pieces, lks_piece *piece) {
  const char *written = piece->object.class_name;
  char folded[LURK_MAX_NAME + 2];
  fold(written, folded);
  piece->word = *written && json_object_get(pieces->kinds, written)
                    ? written
                    : json_string_value(json_object_get(pieces->folded, folded));
  if (piece->word) piece->sort = LKS_ACTOR_PIECE;
  for (size_t i = 0; !piece->word && i < LKS_COUNT(classes); i++) {
    if (strcmp(folded, classes[i].word) != 0) continue;
    piece->word = classes[i].word;
    piece->sort = classes[i].sort;
  }
}

static bool add_piece(void *context, const lks_object *object) {
  lks_pieces *pieces = context;
  lks_piece *piece = lks_append(pieces->loader, &pieces->list, 1, sizeof *piece);
  if (!piece) return false;
  piece->object = *object;
  piece->object.layer = NULL;
  piece->id = lks_number_at(object->json, "id");
  if (piece->id < 1) piece->id = (double)pieces->list.count;
  piece->place = pieces->list.count;
  classify(pieces, piece);
  return true;
}

static int compare_ids(const void *first, const void *second) {
  const lks_piece *a = first, *b = second;
  if (a->id != b->id) return a->id < b->id ? -1 : 1;
  return (a->place > b->place) - (a->place < b->place);
}

// The oldest of a name keeps it, so that copying an object in Tiled renames nothing. `lurk play`
// knows a goal by its class's name, which they all share.
static bool name_piece(lks_pieces *pieces, lks_piece *piece) {
  json_t *taken = pieces->names[piece->sort];
  const char *stem = lks_text_at(piece->object.json, "name");
  piece->name = piece->word;
  if (piece->sort == LKS_GOAL_PIECE) return true;
  bool is_plain = *stem || strcmp(piece->word, "player") == 0;
  if (!*stem) stem = piece->word;
  lurk_message name;
  lks_say(&name, "%s", stem);
  if (!is_plain || json_object_get(taken, name.text))
    lks_say(&name, "%.300s#%s", stem, lks_spell_id(piece->id).text);
  for (size_t i = piece->place; json_object_get(taken, name.text); i++)
    lks_say(&name, "%.300s#%s.%zu", stem, lks_spell_id(piece->id).text, i);
  if (!lks_put_key(pieces->loader, taken, name.text, json_string_nocheck(name.text))) return false;
  piece->name = json_string_value(json_object_get(taken, name.text));
  return piece->sort != LKS_ACTOR_PIECE ||
         lks_put_key(pieces->loader, pieces->actor_names, lks_spell_id(piece->id).text,
                     json_string_nocheck(piece->name));
}

static bool index_piece(lks_pieces *pieces, size_t index) {
  lks_piece *piece = (lks_piece *)pieces->list.items + index;
  const char *name = lks_text_at(piece->object.json, "name");
  if (*name && piece->object.figure.points &&
      !lks_number_name(pieces->loader, pieces->lines, name, index))
    return false;
  return lks_put_key(pieces->loader, pieces->by_id, lks_spell_id(piece->id).text,
                     json_integer((json_int_t)index)) &&
         (piece->sort == LKS_SCENERY || name_piece(pieces, piece));
}

bool lks_list_pieces(lks_pieces *pieces) {
  pieces->by_id = json_object();
  pieces->lines = json_object();
  pieces->actor_names = json_object();
  pieces->folded = json_object();
  bool ok = pieces->by_id && pieces->lines && pieces->actor_names && pieces->folded;
  for (int i = 0; i < LKS_PIECE_SORTS; i++) {
    pieces->names[i] = json_object();
    ok = ok && pieces->names[i];
  }
  if (!ok) return lks_out_of_memory(pieces->loader);
  if (!offer_kinds(pieces) || !lks_walk_objects(pieces->loader->tiled, add_piece, pieces))
    return false;
  if (pieces->list.count)
    qsort(pieces->list.items, pieces->list.count, sizeof(lks_piece), compare_ids);
  for (size_t i = 0; i < pieces->list.count; i++)
    if (!index_piece(pieces, i)) return false;
  return true;
}

void lks_free_pieces(lks_pieces *pieces) {
  free(pieces->list.items);
  json_decref(pieces->by_id);
  json_decref(pieces->lines);
  json_decref(pieces->actor_names);
  json_decref(pieces->folded);
  for (int i = 0; i < LKS_PIECE_SORTS; i++) json_decref(pieces->names[i]);
}

lurk_message lks_label_of(const lks_piece *piece) {
  const char *name = lks_text_at(piece->object.json, "name");
  lurk_message label;
  if (*name)
    lks_say(&label, "object \"%.60s\" (id %s)", name, lks_spell_id(piece->id).text);
  else
    lks_say(&label, "unnamed object (id %s)", lks_spell_id(piece->id).text);
  return label;
}
