#include "placing.h"

#include "forms/forms.h"
#include "forms/settings.h"
#include "pieces.h"
#include "text/spelling.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define POINT_GOAL_METRES 0.4
#define POINT_SMOKE_METRES 2.0
enum { ENEMY_TEAM = 1, PLAYER_TEAM = 2, DEEPEST_KIND = 33 };

// A piece on its way to being an item of the scene.
typedef struct draft {
  lks_loader *loader;
  const lks_pieces *pieces;
  const lks_piece *piece;
  lks_holder holder;
  double metre;
  json_t *keys;
} draft;

static lks_id_text address_of(const lks_object *object) {
  lks_id_text address;
  snprintf(address.text, sizeof address.text, "%p", (const void *)object->json);
  return address;
}

bool lks_is_placed(const lks_loader *loader, const lks_object *object) {
  return json_object_get(loader->placed, address_of(object).text) != NULL;
}

static bool mark_placed(lks_loader *loader, const lks_piece *piece) {
  return lks_put_key(loader, loader->placed, address_of(&piece->object).text, json_true());
}

static json_t *point_json(lks_point p) {
  lurk_vec3 rounded = lks_rounded(p);
  return json_pack("[ff]", (double)rounded.x, (double)rounded.y);
}

static lks_point widened(lurk_vec3 p) { return (lks_point){p.x, p.y}; }

static json_t *pair_json(lks_point a, lks_point b) {
  return json_pack("[oo]", point_json(a), point_json(b));
}

// Takes over `value`, and drops it if a property has set the key.
static bool put_default(const draft *d, const char *key, json_t *value) {
  if (!json_object_get(d->keys, key)) return lks_put_key(d->loader, d->keys, key, value);
  json_decref(value);
  return true;
}

static bool kind_gives(const draft *d, const char *key) {
  const json_t *kind = json_object_get(d->pieces->kinds, d->piece->word);
  for (int depth = 0; kind && depth < DEEPEST_KIND; depth++) {
    if (json_object_get(kind, key)) return true;
    kind = json_object_get(d->pieces->kinds, lks_text_at(kind, "kind"));
  }
  return false;
}

// From the object's rotation and flip, or from a property that is in degrees.
static bool put_direction(const draft *d, const char *key) {
  const json_t *given = json_object_get(d->keys, key);
  double degrees = lks_number_at(d->piece->object.json, "rotation");
  if (d->piece->object.tile.flags & LKS_FLIPPED_X) degrees += 180;
  if (json_is_number(given))
    degrees = json_number_value(given);
  else if (given || degrees == 0)
    return true;
  return lks_put_key(d->loader, d->keys, key, point_json(lks_turn(degrees).across));
}

// An open line is walked there and back, as it is drawn. A figure with no points is a post.
static bool put_patrol(const draft *d, const lks_piece *route) {
  const lks_figure *line = &route->object.figure;
  size_t count = json_array_size(line->points);
  bool is_open = line->sort == LKS_POLYLINE && count > 2;
  if (is_open &&
      json_equal(json_array_get(line->points, 0), json_array_get(line->points, count - 1))) {
    is_open = false;
    count--;
  }
  if (count > LURK_MAX_PATROL_POINTS) {
    lurk_message cause;
    lks_say(&cause, "the line has %zu points, and the limit is %d", count, LURK_MAX_PATROL_POINTS);
    return lks_refuse_property(&d->holder, "patrol", cause.text);
  }
  if (!lks_put_key(d->loader, d->keys, "patrol", json_array())) return false;
  for (size_t i = 0; i < (count ? count : 1); i++)
    if (json_array_append_new(
            json_object_get(d->keys, "patrol"),
            point_json(count ? lks_figure_point(line, i) : lks_figure_centre(line))) != 0)
      return lks_out_of_memory(d->loader);
  return mark_placed(d->loader, route) && (!is_open || kind_gives(d, "back_and_forth") ||
                                           put_default(d, "back_and_forth", json_true()));
}

// A "patrol" that is neither a name nor a reference is left for the scene to read.
static bool follow_patrol(const draft *d) {
  const json_t *given = json_object_get(d->keys, "patrol");
  const char *name = json_string_value(given);
  double id = lks_referred_id(given);
  if (!name && id < 0) return true;
  const json_t *index = name ? json_object_get(d->pieces->lines, name)
                             : json_object_get(d->pieces->by_id, lks_spell_id(id).text);
  if (json_is_integer(index))
    return put_patrol(d, (const lks_piece *)d->pieces->list.items + json_integer_value(index));
  lurk_message cause;
  lks_guess guess = {.written = name};
  if (name) lks_offer_keys(&guess, d->pieces->lines);
  if (!name)
    lks_say(&cause, "no object has the id %s", lks_spell_id(id).text);
  else if (index || !guess.nearest)
    lks_say(&cause, "%s polyline or polygon is named \"%.60s\"", index ? "more than one" : "no",
            name);
  else
    lks_say(&cause, "no polyline or polygon is named \"%.60s\"; did you mean \"%.60s\"?", name,
            guess.nearest);
  return lks_refuse_property(&d->holder, "patrol", cause.text);
}

static bool stand_on_line(const draft *d) {
  const lks_figure *line = &d->piece->object.figure;
  lks_point first = lks_figure_point(line, 0), next = lks_figure_point(line, 1);
  return put_default(d, "at", point_json(first)) &&
         put_default(d, "facing", point_json((lks_point){next.x - first.x, next.y - first.y})) &&
         (json_object_get(d->keys, "patrol") || put_patrol(d, d->piece));
}

static bool fill_actor(const draft *d) {
  const lks_figure *figure = &d->piece->object.figure;
  bool is_player = strcmp(d->piece->word, "player") == 0;
  bool walks_itself = figure->points && !is_player;
  return put_default(d, "kind", json_string_nocheck(d->piece->word)) && follow_patrol(d) &&
         (walks_itself ? stand_on_line(d)
                       : put_default(d, "at", point_json(lks_figure_centre(figure)))) &&
         put_direction(d, "facing") &&
         (kind_gives(d, "team") ||
          put_default(d, "team", json_real(is_player ? PLAYER_TEAM : ENEMY_TEAM)));
}

// One that is carried is placed by its owner.
static bool fill_lamp(const draft *d) {
  return put_direction(d, "direction") &&
         (json_object_get(d->keys, "owner") ||
          put_default(d, "at", point_json(lks_figure_centre(&d->piece->object.figure))));
}

static bool put_circle(const draft *d, lks_point centre, double radius) {
  return put_default(d, "circle", point_json(centre)) &&
         put_default(d, "radius", json_real(radius));
}

static bool put_capsule(const draft *d, lks_point a, lks_point b, double radius) {
  return put_default(d, "capsule", pair_json(a, b)) && put_default(d, "radius", json_real(radius));
}

static bool put_shape(const draft *d, const lurk_solid_def *def) {
  lks_point a = widened(def->a), b = widened(def->b);
  if (def->shape == LURK_SHAPE_CIRCLE) return put_circle(d, a, def->radius);
  if (def->shape == LURK_SHAPE_CAPSULE) return put_capsule(d, a, b, def->radius);
  if (def->shape == LURK_SHAPE_BOX) return put_default(d, "box", pair_json(a, b));
  if (def->shape == LURK_SHAPE_SEGMENT) return put_default(d, "segment", pair_json(a, b));
  const char *key = def->shape == LURK_SHAPE_POLYGON ? "polygon" : "polyline";
  if (!lks_put_key(d->loader, d->keys, key, json_array())) return false;
  for (uint32_t i = 0; i < def->point_count; i++)
    if (json_array_append_new(json_object_get(d->keys, key), point_json(widened(def->points[i]))))
      return lks_out_of_memory(d->loader);
  return true;
}

// The capsule that is as long and as wide as a figure.
static bool put_likest_capsule(const draft *d) {
  const lks_figure *figure = &d->piece->object.figure;
  lks_point u = lks_along(figure->frame, (lks_point){figure->size.x / 2, 0});
  lks_point v = lks_along(figure->frame, (lks_point){0, figure->size.y / 2});
  double across = sqrt(u.x * u.x + u.y * u.y), down = sqrt(v.x * v.x + v.y * v.y);
  double radius = fmin(across, down), share = radius > 0 ? 1 - radius / fmax(across, down) : 0;
  lks_point way = across > down ? u : v, centre = lks_figure_centre(figure);
  return put_capsule(d, lks_plus(centre, (lks_point){-share * way.x, -share * way.y}),
                     lks_plus(centre, (lks_point){share * way.x, share * way.y}), radius);
}

static bool put_figure(const draft *d) {
  const lks_figure *figure = &d->piece->object.figure;
  bool is_smoke = d->piece->sort == LKS_SMOKE_PIECE;
  if (figure->sort == LKS_SPOT)
    return put_circle(d, lks_figure_centre(figure),
                      d->metre * (is_smoke ? POINT_SMOKE_METRES : POINT_GOAL_METRES));
  lks_list points = {0};
  lurk_solid_def def = {0};
  bool ok =
      lks_shape_figure(d->loader, figure, &points, &def) &&
      (is_smoke && def.shape == LURK_SHAPE_POLYGON ? put_likest_capsule(d) : put_shape(d, &def));
  free(points.items);
  return ok;
}

static bool fill_door(const draft *d) {
  return put_figure(d) && put_default(d, "door", json_true());
}

static bool fill_goal(const draft *d) {
  return put_figure(d) && put_default(d, "trigger", json_true());
}

static void allow_actor_keys(lks_keys *keys) { lks_allow_form(keys, &lks_actor_form); }

static void allow_door_keys(lks_keys *keys) {
  lks_allow_settings(keys, LURK_DEF_SOLID);
  lks_allow(keys, (const char *const[]){"kept_shut", NULL});
}

static void allow_goal_keys(lks_keys *keys) {
  lks_allow(keys, (const char *const[]){"enabled", "radius", NULL});
}

static void allow_lamp_keys(lks_keys *keys) { lks_allow_settings(keys, LURK_DEF_LAMP); }

static void allow_smoke_keys(lks_keys *keys) {
  lks_allow_settings(keys, LURK_DEF_SMOKE);
  lks_allow(keys, (const char *const[]){"radius", NULL});
}

static const struct {
  const char *list; // The scene's key.
  void (*allow)(lks_keys *keys);
  bool (*fill)(const draft *d);
} forms[LKS_PIECE_SORTS] = {[LKS_ACTOR_PIECE] = {"actors", allow_actor_keys, fill_actor},
                            [LKS_DOOR_PIECE] = {"solids", allow_door_keys, fill_door},
                            [LKS_GOAL_PIECE] = {"solids", allow_goal_keys, fill_goal},
                            [LKS_LAMP_PIECE] = {"lamps", allow_lamp_keys, fill_lamp},
                            [LKS_SMOKE_PIECE] = {"smoke", allow_smoke_keys, put_figure}};

// Games use these classes for their own ends too, so a figure that does not suit is no error.
static const char *objection_to(const lks_piece *piece) {
  const lks_figure *figure = &piece->object.figure;
  if (piece->sort == LKS_DOOR_PIECE && figure->sort == LKS_SPOT)
    return "a door needs a shape, and this is a point";
  bool has_area = !figure->points && figure->size.x != 0 && figure->size.y != 0;
  if (piece->sort == LKS_SMOKE_PIECE && figure->sort != LKS_SPOT && !has_area)
    return "smoke must be a point, a rectangle, an ellipse or a capsule";
  return NULL;
}

// The scene's member of this key, which `make` gives if there is none.
static json_t *member_of(lks_loader *loader, json_t *root, const char *key, json_t *(*make)(void)) {
  if (!json_object_get(root, key)) lks_put_key(loader, root, key, make());
  return json_object_get(root, key);
}

// A list that is no list is left for the scene to refuse, as are such "kinds" below.
static bool place_piece(const lks_pieces *pieces, const lks_piece *piece, json_t *root) {
  lks_loader *loader = pieces->loader;
  lurk_message label = lks_label_of(piece), path;
  if (objection_to(piece))
    return lks_warn(loader, loader->scene->info.level, "%s is ignored: %s", label.text,
                    objection_to(piece));
  json_t *list = member_of(loader, root, forms[piece->sort].list, json_array);
  if (!json_is_array(list)) return list != NULL;
  lks_say(&path, "%s[%zu]", forms[piece->sort].list, json_array_size(list));
  const json_t *metre = json_object_get(root, "units_per_metre");
  lks_keys allowed = {0};
  forms[piece->sort].allow(&allowed);
  draft d = {loader,
             pieces,
             piece,
             {loader, label.text, &allowed, pieces->actor_names},
             metre ? fmin(fabs(json_number_value(metre)), 1e9) : loader->settings.units_per_metre,
             json_object()};
  if (json_array_append_new(list, d.keys) != 0) return lks_out_of_memory(loader);
  const lks_object *object = &piece->object;
  return lks_put_key(loader, loader->origins, path.text, json_string_nocheck(label.text)) &&
         mark_placed(loader, piece) && put_default(&d, "name", json_string_nocheck(piece->name)) &&
         lks_take_properties(&d.holder, json_object_get(object->tile.json, "properties"), d.keys) &&
         lks_take_properties(&d.holder, json_object_get(object->json, "properties"), d.keys) &&
         forms[piece->sort].fill(&d);
}

// A player is of the kind "player", which is empty unless the scene has one.
static bool add_player_kind(lks_loader *loader, json_t *root) {
  json_t *kinds = member_of(loader, root, "kinds", json_object);
  return kinds && (!json_is_object(kinds) || member_of(loader, kinds, "player", json_object));
}

// About how many values a copy has. Text that starts as JSON does is read as JSON.
// NOLINTNEXTLINE(misc-no-recursion): the reader limits how deep values nest.
static size_t weight_of(json_t *value) {
  const char *text = json_string_value(value);
  size_t weight = 1 + json_string_length(value) / (text && (*text == '[' || *text == '{') ? 3 : 64);
  for (size_t i = 0; i < json_array_size(value); i++) weight += weight_of(json_array_get(value, i));
  for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
    weight += strlen(json_object_iter_key(at)) / 64 + weight_of(json_object_iter_value(at));
  return weight;
}

// Each object gets its own copy of its tile's and its template's properties.
static bool check_weight(const lks_pieces *pieces) {
  enum { MOST_VALUES = 1000000 };
  size_t weight = 0;
  for (size_t i = 0; i < pieces->list.count && weight <= MOST_VALUES; i++) {
    const lks_piece *piece = (const lks_piece *)pieces->list.items + i;
    if (piece->sort == LKS_SCENERY) continue;
    weight += weight_of(json_object_get(piece->object.tile.json, "properties")) +
              weight_of(json_object_get(piece->object.json, "properties"));
  }
  if (weight <= MOST_VALUES) return true;
  pieces->loader->status = LURK_ERROR_LIMIT;
  return LKS_FAIL_IN(pieces->loader, pieces->loader->scene->info.level, 0,
                     "the properties of placed objects pass the limit of %d values, counting a "
                     "tile's or a template's at each use",
                     MOST_VALUES);
}

static bool place_pieces(const lks_pieces *pieces, json_t *root) {
  for (size_t i = 0; i < pieces->list.count; i++) {
    const lks_piece *piece = (const lks_piece *)pieces->list.items + i;
    if (piece->sort == LKS_SCENERY) continue;
    if (!place_piece(pieces, piece, root)) return false;
    if (strcmp(piece->word, "player") == 0 && !add_player_kind(pieces->loader, root)) return false;
  }
  return true;
}

// Copies those of the map's keys that the scene lacks.
static bool lay_under(lks_loader *loader, json_t *scene, json_t *map, const char *stem) {
  for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at)) {
    const char *key = json_object_iter_key(at);
    if (!json_is_object(scene) || json_object_get(scene, key)) continue;
    lurk_message path;
    lks_say(&path, "%s%.60s", stem, key);
    if (!lks_put_key(loader, scene, key, json_incref(json_object_iter_value(at))) ||
        !lks_put_key(loader, loader->origins, path.text, json_string("")))
      return false;
  }
  return true;
}

static bool take_map_properties(lks_loader *loader, json_t *root) {
  lks_keys allowed = {0};
  lks_allow(&allowed, (const char *const[]){"ambient", "units_per_metre", "blocking_layers", "rate",
                                            "seconds", "seed", "path_budget", "ray_budget", "bake",
                                            "attitudes", "kinds", NULL});
  lks_holder map = {loader, "", &allowed, NULL};
  json_t *keys = json_object();
  bool ok =
      (keys || lks_out_of_memory(loader)) &&
      lks_take_properties(&map, json_object_get(loader->tiled->map.root, "properties"), keys) &&
      lay_under(loader, json_object_get(root, "kinds"), json_object_get(keys, "kinds"), "kinds.") &&
      lay_under(loader, root, keys, "");
  json_decref(keys);
  return ok;
}

bool lks_place_objects(lks_loader *loader, json_t *root) {
  if (!loader->tiled) return true;
  loader->origins = json_object();
  loader->placed = json_object();
  if (!loader->origins || !loader->placed) return lks_out_of_memory(loader);
  if (!take_map_properties(loader, root)) return false;
  lks_pieces pieces = {.loader = loader, .kinds = json_object_get(root, "kinds")};
  bool ok = lks_list_pieces(&pieces) && check_weight(&pieces) && place_pieces(&pieces, root);
  lks_free_pieces(&pieces);
  return ok;
}
