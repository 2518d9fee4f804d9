// The objects of a map, with what each stands for in a scene and what it is called there.
#ifndef LURK_SCENE_TILED_PIECES_H
#define LURK_SCENE_TILED_PIECES_H

#include "keys.h"
#include "objects.h"

typedef enum lks_piece_sort {
  LKS_SCENERY, // The game's own, a wall, or the line of a patrol.
  LKS_ACTOR_PIECE,
  LKS_DOOR_PIECE,
  LKS_GOAL_PIECE,
  LKS_LAMP_PIECE,
  LKS_SMOKE_PIECE,
  LKS_PIECE_SORTS
} lks_piece_sort;

typedef struct lks_piece {
  lks_object object; // Without its layer.
  lks_piece_sort sort;
  const char *word; // Its class as a scene spells it: a kind, "door" and so on.
  const char *name; // Null for scenery.
  double id;        // Where the map gives none, its `place`.
  size_t place;     // Among the objects of the file, from 1.
} lks_piece;

typedef struct lks_pieces {
  lks_loader *loader;
  json_t *kinds;       // The scene's, or null.
  lks_list list;       // Of lks_piece, in the order of their ids.
  json_t *by_id;       // To a place in the list.
  json_t *lines;       // The same from a polyline's or polygon's name, or null if several have it.
  json_t *actor_names; // By id.
  json_t *folded;      // From a kind's name in lower case to its own.
  json_t *names[LKS_PIECE_SORTS]; // Those that are taken, each to itself.
} lks_pieces;

// Start with `loader` and `kinds` alone. Free them even after a failure.
bool lks_list_pieces(lks_pieces *pieces);
void lks_free_pieces(lks_pieces *pieces);

// Such as: object "Ada" (id 7).
lurk_message lks_label_of(const lks_piece *piece);

#endif
