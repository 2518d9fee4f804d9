// The ways in which a map says what is a wall, and which of them holds for each thing in it.
//
// An object's word counts before its layer's, a layer's before its group's, and all of those before
// the tileset's. For any one thing, a property counts before a name, a class or drawn shapes.
#ifndef LURK_SCENE_TILED_MARKINGS_H
#define LURK_SCENE_TILED_MARKINGS_H

#include "objects.h"
#include "text/nodes.h"

enum { LKS_MAX_MARKINGS = 64 };

typedef enum lks_marking_sort {
  LKS_BY_LAYER = 1,
  LKS_BY_CLASS = 2,
  LKS_BY_PROPERTY = 4,
  LKS_BY_SHAPES = 8
} lks_marking_sort;

typedef struct lks_marking {
  const char *text; // As it was written. The scene keeps all three.
  const char *name;
  const char *value; // That a property must have, or null if it must be true.
  unsigned sorts;
} lks_marking;

typedef struct lks_markings {
  lks_marking items[LKS_MAX_MARKINGS];
  int count;
  bool are_chosen; // They are not the usual ones.
  // The last layer judged at each depth, so that its properties are not read for all that it holds.
  struct {
    const json_t *json;
    int verdict;
  } layers[LKS_DEEPEST_GROUP + 1];
} lks_markings;

// A verdict is one of these, or else the index of the marking that makes a thing a wall.
enum { LKS_UNMARKED = -1, LKS_NO_WALL = -2 };

static inline int lks_verdict_or(int verdict, int otherwise) {
  return verdict == LKS_UNMARKED ? otherwise : verdict;
}

// The host's markings, else those in the scene's "walls", else the usual ones.
bool lks_read_markings(lks_loader *loader, const lks_node *walls, lks_markings *markings);

// With its groups.
int lks_judge_layer(lks_markings *markings, const lks_layer *layer);

// An object or a tile, by its own class and properties.
int lks_judge(const lks_markings *markings, const json_t *json);

// The verdict on a tile that has collision shapes and nothing else to mark it.
int lks_judge_shapes(const lks_markings *markings);

#endif
