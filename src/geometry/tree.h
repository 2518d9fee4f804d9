// A tree of boxes with up to eight children to a node, laid out for the kernels.
//
// It can be built whole, or changed an item at a time. No answer depends on its shape.
#ifndef LK_TREE_H
#define LK_TREE_H

#include "base/array.h"
#include "geometry/space.h"

enum {
  LK_WIDE = 8,
  // A tree built whole is under 30 deep. It then deepens only when its root splits, and each such
  // split takes at least twice the insertions of the one before.
  LK_DEEPEST_TREE = 96,
};

// Set in a child that is an item, not a node.
#define LK_ITEM 0x80000000u

typedef struct lk_node {
  float sides[6][LK_WIDE]; // The min and max of x, of y, then of z. Unused lanes hold an empty box.
  uint32_t children[LK_WIDE];
  uint32_t count;
  uint32_t parent; // LK_NO for the root. In a free node, the next free one.
  uint32_t padding[6];
} lk_node;

// The root is node 0. A tree with no nodes is empty.
typedef struct lk_tree {
  LK_ARRAY(lk_node) nodes;
  lk_indices homes;   // The node that holds each item. Only for a tree that changes.
  uint32_t free_node; // 0 if there is none.
  uint32_t item_count;
  bool is_3d;
} lk_tree;

static inline lk_box lk_node_box(const lk_node *node, uint32_t lane) {
  lk_box box;
  for (size_t i = 0; i < 3; i++) {
    box.min[i] = node->sides[2 * i][lane];
    box.max[i] = node->sides[2 * i + 1][lane];
  }
  return box;
}

static inline void lk_node_set_box(lk_node *node, uint32_t lane, lk_box box) {
  for (size_t i = 0; i < 3; i++) {
    node->sides[2 * i][lane] = box.min[i];
    node->sides[2 * i + 1][lane] = box.max[i];
  }
}

void lk_node_clear(lk_node *node, uint32_t parent);
lk_box lk_node_bounds(const lk_node *node);

static inline lk_box lk_tree_bounds(const lk_tree *tree) {
  return tree->nodes.count ? lk_node_bounds(tree->nodes.at) : lk_empty_box();
}

void lk_tree_release(lk_context *context, lk_tree *tree);

// Building whole.

typedef struct lk_boxed {
  lk_box box;
  uint32_t item;
} lk_boxed;

// Builds into an empty tree, reordering the entries into groups of up to eight that lie together.
// The tree's items are the groups: group g is the entries from starts[g] up to starts[g + 1].
// Every node comes before its children.
bool lk_tree_build_groups(lk_context *context, lk_tree *tree, lk_boxed *entries, uint32_t count,
                          lk_indices *starts);

// Builds an empty tree into one that can change, whose items, all below `item_limit`, are the
// entries' own.
bool lk_tree_build(lk_context *context, lk_tree *tree, lk_boxed *entries, uint32_t count,
                   uint32_t item_limit);

// Changing.

// Makes room for one insertion of an item below `item_limit`.
bool lk_tree_reserve_one(lk_context *context, lk_tree *tree, uint32_t item_limit);

// Makes room for `extra` insertions and, from then on, any number of moves.
bool lk_tree_reserve_moving(lk_context *context, lk_tree *tree, uint32_t item_limit,
                            uint32_t extra);

void lk_tree_insert(lk_tree *tree, uint32_t item, lk_box box);
void lk_tree_remove(lk_tree *tree, uint32_t item);
void lk_tree_move(lk_tree *tree, uint32_t item, lk_box box);

// Calls `visit` for each item whose box meets `box`.
typedef void lk_item_fn(void *data, uint32_t item);
void lk_tree_query(const lk_tree *tree, lk_box box, lk_item_fn *visit, void *data);

#endif
