// Changing a tree an item at a time, in the manner of an R-tree: an item goes where it enlarges the
// boxes least, a full node splits in two, and a node left with one child hands it to a sibling.
#include "geometry/tree.h"

void lk_node_clear(lk_node *node, uint32_t parent) {
  *node = (lk_node){.parent = parent};
  for (uint32_t lane = 0; lane < LK_WIDE; lane++) lk_node_set_box(node, lane, lk_empty_box());
}

lk_box lk_node_bounds(const lk_node *node) {
  lk_box box = lk_empty_box();
  for (uint32_t lane = 0; lane < node->count; lane++) lk_box_join(&box, lk_node_box(node, lane));
  return box;
}

void lk_tree_release(lk_context *context, lk_tree *tree) {
  lk_release_array(context, tree->nodes);
  lk_release_array(context, tree->homes);
  tree->free_node = tree->item_count = 0;
}

// Every node but the root has two children or more, so there are never more nodes than items.
bool lk_tree_reserve_moving(lk_context *context, lk_tree *tree, uint32_t item_limit,
                            uint32_t extra) {
  return lk_reserve(context, tree->homes, item_limit) &&
         lk_reserve(context, tree->nodes, (uint64_t)tree->item_count + extra + 1);
}

// An insertion splits at most each node on its way.
bool lk_tree_reserve_one(lk_context *context, lk_tree *tree, uint32_t item_limit) {
  uint32_t nodes = LK_MIN(tree->nodes.count + LK_DEEPEST_TREE, tree->item_count + 2);
  return lk_reserve(context, tree->homes, item_limit) && lk_reserve(context, tree->nodes, nodes);
}

static uint32_t new_node(lk_tree *tree, uint32_t parent) {
  uint32_t index = tree->free_node;
  if (index)
    tree->free_node = tree->nodes.at[index].parent;
  else
    index = tree->nodes.count++;
  lk_node_clear(&tree->nodes.at[index], parent);
  return index;
}

static void free_node(lk_tree *tree, uint32_t index) {
  tree->nodes.at[index].parent = tree->free_node;
  tree->free_node = index;
}

static uint32_t lane_of(const lk_node *node, uint32_t child) {
  uint32_t lane = 0;
  while (node->children[lane] != child) lane++;
  return lane;
}

static void put(lk_tree *tree, uint32_t index, uint32_t lane, lk_boxed child) {
  lk_node *node = &tree->nodes.at[index];
  node->children[lane] = child.item;
  lk_node_set_box(node, lane, child.box);
  if (child.item & LK_ITEM)
    tree->homes.at[child.item & ~LK_ITEM] = index;
  else
    tree->nodes.at[child.item].parent = index;
}

static lk_boxed child_at(const lk_node *node, uint32_t lane) {
  return (lk_boxed){lk_node_box(node, lane), node->children[lane]};
}

static lk_boxed as_child(const lk_tree *tree, uint32_t index) {
  return (lk_boxed){lk_node_bounds(&tree->nodes.at[index]), index};
}

static void append(lk_tree *tree, uint32_t index, lk_boxed child) {
  put(tree, index, tree->nodes.at[index].count++, child);
}

// Brings the boxes above a node up to date.
static void refit(lk_tree *tree, uint32_t index) {
  while (index != 0) {
    uint32_t parent = tree->nodes.at[index].parent;
    lk_node *above = &tree->nodes.at[parent];
    uint32_t lane = lane_of(above, index);
    lk_box box = lk_node_bounds(&tree->nodes.at[index]), old = lk_node_box(above, lane);
    if (lk_box_holds(old, box) && lk_box_holds(box, old)) return;
    lk_node_set_box(above, lane, box);
    index = parent;
  }
}

enum { OVERFULL = LK_WIDE + 1, LEAST_HALF = 3 };

static void sort_along(lk_boxed *children, int axis) {
  for (int i = 1; i < OVERFULL; i++) {
    lk_boxed child = children[i];
    float key = child.box.min[axis] + child.box.max[axis];
    int at = i;
    for (; at > 0 && key < children[at - 1].box.min[axis] + children[at - 1].box.max[axis]; at--)
      children[at] = children[at - 1];
    children[at] = child;
  }
}

// Orders nine children, and returns how many of them go to the first of two nodes.
static int choose_split(lk_boxed *children, bool is_3d) {
  float best_cost = FLT_MAX;
  int best_axis = 0, best_cut = LEAST_HALF;
  for (int axis = 0; axis < (is_3d ? 3 : 2); axis++) {
    sort_along(children, axis);
    for (int cut = LEAST_HALF; cut <= OVERFULL - LEAST_HALF; cut++) {
      lk_box halves[2] = {lk_empty_box(), lk_empty_box()};
      for (int i = 0; i < OVERFULL; i++) lk_box_join(&halves[i >= cut], children[i].box);
      float cost = lk_box_exposure(halves[0], is_3d) + lk_box_exposure(halves[1], is_3d);
      if (cost >= best_cost) continue;
      best_cost = cost;
      best_axis = axis;
      best_cut = cut;
    }
  }
  sort_along(children, best_axis);
  return best_cut;
}

static void add_child(lk_tree *tree, uint32_t index, lk_boxed child) {
  while (tree->nodes.at[index].count == LK_WIDE) {
    lk_boxed children[OVERFULL];
    for (uint32_t i = 0; i < LK_WIDE; i++) children[i] = child_at(&tree->nodes.at[index], i);
    children[LK_WIDE] = child;
    int cut = choose_split(children, tree->is_3d);

    uint32_t parent = tree->nodes.at[index].parent;
    lk_node_clear(&tree->nodes.at[index], parent);
    // The root stays where it is, and becomes the parent of both halves.
    bool is_root = index == 0;
    uint32_t first = is_root ? new_node(tree, 0) : index, second = new_node(tree, parent);
    for (int i = 0; i < OVERFULL; i++) append(tree, i < cut ? first : second, children[i]);
    if (is_root)
      append(tree, 0, as_child(tree, first));
    else
      put(tree, parent, lane_of(&tree->nodes.at[parent], first), as_child(tree, first));
    child = as_child(tree, second);
    index = is_root ? 0 : parent;
  }
  append(tree, index, child);
  refit(tree, index);
}

// The child node that `box` enlarges least, with the smaller winning a tie. LK_NO if there is none.
static uint32_t best_branch(const lk_tree *tree, const lk_node *node, lk_box box) {
  uint32_t best = LK_NO;
  float best_cost = FLT_MAX;
  for (uint32_t lane = 0; lane < node->count; lane++) {
    if (node->children[lane] & LK_ITEM) continue;
    lk_box joined = lk_node_box(node, lane);
    float before = lk_box_exposure(joined, tree->is_3d);
    lk_box_join(&joined, box);
    float cost = lk_box_exposure(joined, tree->is_3d) - before * 0.999f;
    if (cost >= best_cost) continue;
    best_cost = cost;
    best = node->children[lane];
  }
  return best;
}

void lk_tree_insert(lk_tree *tree, uint32_t item, lk_box box) {
  if (tree->nodes.count == 0) new_node(tree, LK_NO);
  uint32_t index = 0;
  for (uint32_t next; (next = best_branch(tree, &tree->nodes.at[index], box)) != LK_NO;)
    index = next;
  add_child(tree, index, (lk_boxed){box, item | LK_ITEM});
  tree->item_count++;
}

static void take_out(lk_tree *tree, uint32_t index, uint32_t child) {
  lk_node *node = &tree->nodes.at[index];
  uint32_t lane = lane_of(node, child), last = --node->count;
  put(tree, index, lane, child_at(node, last));
  lk_node_set_box(node, last, lk_empty_box());
}

// A root with one node below it takes that node's children.
static void lower_root(lk_tree *tree) {
  const lk_node *root = tree->nodes.at;
  if (root->count != 1 || root->children[0] & LK_ITEM) return;
  uint32_t only = root->children[0];
  lk_node_clear(tree->nodes.at, LK_NO);
  for (uint32_t lane = 0; lane < tree->nodes.at[only].count; lane++)
    append(tree, 0, child_at(&tree->nodes.at[only], lane));
  free_node(tree, only);
}

// A lone child stays at its level. Were it to move up, a few insertions beside it could split the
// root again and again, and push everything else ever deeper.
void lk_tree_remove(lk_tree *tree, uint32_t item) {
  uint32_t index = tree->homes.at[item];
  take_out(tree, index, item | LK_ITEM);
  tree->item_count--;
  while (index != 0 && tree->nodes.at[index].count == 1) {
    uint32_t parent = tree->nodes.at[index].parent;
    lk_boxed lone = child_at(&tree->nodes.at[index], 0);
    take_out(tree, parent, index);
    free_node(tree, index);
    uint32_t sibling = best_branch(tree, &tree->nodes.at[parent], lone.box);
    add_child(tree, sibling != LK_NO ? sibling : parent, lone);
    index = parent;
  }
  refit(tree, index);
  lower_root(tree);
}

void lk_tree_move(lk_tree *tree, uint32_t item, lk_box box) {
  uint32_t index = tree->homes.at[item];
  lk_node *node = &tree->nodes.at[index];
  if (index != 0) {
    const lk_node *above = &tree->nodes.at[node->parent];
    if (!lk_box_holds(lk_node_box(above, lane_of(above, index)), box)) {
      lk_tree_remove(tree, item);
      lk_tree_insert(tree, item, box);
      return;
    }
  }
  lk_node_set_box(node, lane_of(node, item | LK_ITEM), box);
}

static void query(const lk_tree *tree, uint32_t index, lk_box box, lk_item_fn *visit, void *data) {
  const lk_node *node = &tree->nodes.at[index];
  for (uint32_t lane = 0; lane < node->count; lane++) {
    if (!lk_boxes_meet(lk_node_box(node, lane), box)) continue;
    if (node->children[lane] & LK_ITEM)
      visit(data, node->children[lane] & ~LK_ITEM);
    else
      query(tree, node->children[lane], box, visit, data);
  }
}

void lk_tree_query(const lk_tree *tree, lk_box box, lk_item_fn *visit, void *data) {
  if (tree->nodes.count) query(tree, 0, box, visit, data);
}
