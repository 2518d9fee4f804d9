#include "walls.h"

#include "extent.h"
#include "parts.h"
#include "placing.h"

#include <stdio.h>
#include <string.h>

static bool lay_object(void *context, const lks_object *object) {
  lks_masonry *m = context;
  if (object->figure.sort == LKS_SPOT || lks_is_placed(m->loader, object)) return true;
  const lks_tile_walls *tile =
      lks_walls_of_tile(m, object->tile.json ? (uint32_t)lks_number_at(object->json, "gid") : 0);
  int marking = lks_verdict_or(lks_judge(&m->markings, object->json),
                               lks_judge_layer(&m->markings, object->layer));
  lks_label label = {.name = lks_text_at(object->json, "name"),
                     .marking = lks_verdict_or(marking, tile->verdict)};
  if (label.marking < 0) return true;
  if (!*label.name)
    label = (lks_label){lks_text_at(object->layer->json, "name"),
                        "object",
                        1,
                        {lks_number_at(object->json, "id")},
                        label.marking};
  if (tile->count) return lks_lay_tile_shapes(m, tile, object->figure.frame, &label);
  return lks_lay_figure(m, &object->figure, &label);
}

static bool lay_layer(void *context, const lks_layer *layer) {
  return lks_lay_cells(context, layer);
}

static bool lay_all(lks_masonry *m, bool is_counting) {
  m->is_counting = is_counting;
  return lks_walk_layers(m->level, lay_layer, m) && lks_walk_objects(m->level, lay_object, m) &&
         lks_lay_outside(m);
}

// Short enough to leave room in a message for the advice.
typedef struct layer_names {
  char text[200];
  size_t length, left_out;
} layer_names;

static bool list_layer(void *context, const lks_layer *layer) {
  layer_names *names = context;
  const char *name = lks_text_at(layer->json, "name");
  size_t room = sizeof names->text - names->length;
  if (lks_says(layer->json, "type", "imagelayer")) return true;
  if (strlen(name) + sizeof ", \"\"" > room)
    names->left_out++;
  else
    names->length += (size_t)snprintf(names->text + names->length, room, "%s\"%s\"",
                                      names->length ? ", " : "", name);
  return true;
}

// `marking` is one that was asked for, or null for all the usual ones.
static bool warn_of_no_walls(const lks_masonry *m, const lks_marking *marking) {
  layer_names names = {0};
  lks_walk_layers(m->level, list_layer, &names);
  lurk_message layers;
  if (names.left_out)
    lks_say(&layers, "its layers are %s%s%zu more", names.text, names.length ? " and " : "",
            names.left_out);
  else
    lks_say(&layers, "%s%s", names.length ? "its layers are " : "it has no layers", names.text);
  if (marking)
    return lks_warn(m->loader, m->level->map.path, "\"%.60s\" gives no walls; %s", marking->text,
                    layers.text);
  return lks_warn(m->loader, m->level->map.path,
                  "nothing is marked as a wall; name a layer \"Walls\", or choose a layer, class "
                  "or property with --walls NAME or a scene's \"walls\"; %s",
                  layers.text);
}

static bool report(const lks_masonry *m) {
  lks_list *list = &m->loader->scene->markings;
  for (int i = 0; i < m->markings.count; i++) {
    const lks_marking *marking = &m->markings.items[i];
    if (m->solid_counts[i] == 0) {
      if (m->markings.are_chosen && !warn_of_no_walls(m, marking)) return false;
      continue;
    }
    lurk_scene_marking *slot = lks_append(m->loader, list, 1, sizeof *slot);
    if (!slot) return false;
    *slot = (lurk_scene_marking){.name = marking->text, .solid_count = m->solid_counts[i]};
  }
  return list->count || m->markings.are_chosen || warn_of_no_walls(m, NULL);
}

bool lks_add_tiled_walls(lks_loader *loader, const lks_node *root) {
  lks_node walls = lks_member(root, "walls");
  lks_masonry m;
  bool ok = lks_begin_masonry(&m, loader, &walls) && lks_measure_map(&m) && lay_all(&m, true) &&
            lks_make_room_for_solids(loader, m.solid_count) && lay_all(&m, false) && report(&m);
  lks_end_masonry(&m);
  return ok;
}
