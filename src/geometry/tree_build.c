// Building a tree whole, from the top down, by the surface area heuristic over binned centres.
#include "geometry/tree.h"

enum {
  BINS = 16,
  // Below this depth ranges are simply halved, which bounds the depth on any input.
  DEEPEST_HEURISTIC = 16,
};

typedef struct range {
  uint32_t begin, end;
  lk_box box;
} range;

typedef struct builder {
  lk_context *context;
  lk_tree *tree;
  lk_boxed *entries;
  lk_indices *starts; // Null when each group is to be a node of items.
} builder;

// Sorts centres into bins along one axis.
typedef struct binning {
  int axis;
  float low, scale;
} binning;

static float centre(const lk_boxed *entry, int axis) {
  return entry->box.min[axis] + entry->box.max[axis];
}

static int bin_of(binning bins, const lk_boxed *entry) {
  int bin = (int)((centre(entry, bins.axis) - bins.low) * bins.scale);
  return LK_MIN(bin, BINS - 1);
}

static range range_of(const builder *build, uint32_t begin, uint32_t end) {
  range result = {begin, end, lk_empty_box()};
  for (uint32_t i = begin; i < end; i++) lk_box_join(&result.box, build->entries[i].box);
  return result;
}

// A group costs the same to test however full it is.
static float cost_of(const builder *build, lk_box box, uint32_t count) {
  uint32_t groups = (count + LK_WIDE - 1) / LK_WIDE;
  return count ? lk_box_exposure(box, build->tree->is_3d) * (float)groups : INFINITY;
}

// Lowers *best_cost if some cut along this axis beats it, and returns that cut. Otherwise 0.
static int best_cut(const builder *build, range whole, binning bins, float *best_cost) {
  lk_box boxes[BINS];
  uint32_t counts[BINS] = {0};
  for (int i = 0; i < BINS; i++) boxes[i] = lk_empty_box();
  for (uint32_t i = whole.begin; i < whole.end; i++) {
    int bin = bin_of(bins, &build->entries[i]);
    lk_box_join(&boxes[bin], build->entries[i].box);
    counts[bin]++;
  }
  float costs_above[BINS];
  lk_box box = lk_empty_box();
  uint32_t count = 0;
  for (int i = BINS - 1; i > 0; i--) {
    lk_box_join(&box, boxes[i]);
    costs_above[i] = cost_of(build, box, count += counts[i]);
  }
  int best = 0;
  box = lk_empty_box();
  count = 0;
  for (int cut = 1; cut < BINS; cut++) {
    lk_box_join(&box, boxes[cut - 1]);
    float cost = cost_of(build, box, count += counts[cut - 1]) + costs_above[cut];
    if (cost >= *best_cost) continue;
    *best_cost = cost;
    best = cut;
  }
  return best;
}

static binning bins_along(const builder *build, range whole, int axis) {
  float low = FLT_MAX, high = -FLT_MAX;
  for (uint32_t i = whole.begin; i < whole.end; i++) {
    float at = centre(&build->entries[i], axis);
    low = LK_MIN(low, at);
    high = LK_MAX(high, at);
  }
  return (binning){axis, low, high - low > 1e-30f ? BINS / (high - low) : 0};
}

// Reorders the range, and returns where its second part begins.
static uint32_t split(const builder *build, range whole, uint32_t depth) {
  float cost = FLT_MAX;
  binning chosen = {0};
  int cut = 0;
  for (int axis = 0; axis < (build->tree->is_3d ? 3 : 2) && depth < DEEPEST_HEURISTIC; axis++) {
    binning bins = bins_along(build, whole, axis);
    int better = best_cut(build, whole, bins, &cost);
    if (!better) continue;
    chosen = bins;
    cut = better;
  }
  if (!cut) return whole.begin + (whole.end - whole.begin) / 2;

  uint32_t middle = whole.begin;
  for (uint32_t i = whole.begin; i < whole.end; i++) {
    lk_boxed entry = build->entries[i];
    if (bin_of(chosen, &entry) >= cut) continue;
    build->entries[i] = build->entries[middle];
    build->entries[middle++] = entry;
  }
  return middle;
}

// Cuts a range into as many as eight, in order, always cutting the most exposed part.
static uint32_t divide(const builder *build, range parts[LK_WIDE], uint32_t depth) {
  uint32_t count = 1;
  for (; count < LK_WIDE; count++) {
    uint32_t widest = LK_NO;
    float most = -1;
    for (uint32_t i = 0; i < count; i++) {
      float exposure = lk_box_exposure(parts[i].box, build->tree->is_3d);
      if (parts[i].end - parts[i].begin <= LK_WIDE || exposure <= most) continue;
      most = exposure;
      widest = i;
    }
    if (widest == LK_NO) break;
    range whole = parts[widest];
    uint32_t middle = split(build, whole, depth);
    for (uint32_t i = count; i > widest + 1; i--) parts[i] = parts[i - 1];
    parts[widest] = range_of(build, whole.begin, middle);
    parts[widest + 1] = range_of(build, middle, whole.end);
  }
  return count;
}

static void link(const builder *build, uint32_t index, lk_box box, uint32_t child) {
  lk_node *node = &build->tree->nodes.at[index];
  lk_node_set_box(node, node->count, box);
  node->children[node->count++] = child;
}

static void link_entry(const builder *build, uint32_t index, lk_boxed entry) {
  link(build, index, entry.box, entry.item | LK_ITEM);
  build->tree->homes.at[entry.item] = index;
}

static bool build_node(const builder *build, range whole, uint32_t parent, uint32_t depth) {
  lk_tree *tree = build->tree;
  if (!lk_reserve_more(build->context, tree->nodes, 1)) return false;
  uint32_t index = tree->nodes.count++;
  lk_node_clear(&tree->nodes.at[index], parent);
  if (!build->starts && whole.end - whole.begin <= LK_WIDE) {
    for (uint32_t i = whole.begin; i < whole.end; i++) link_entry(build, index, build->entries[i]);
    return true;
  }

  range parts[LK_WIDE] = {whole};
  uint32_t count = divide(build, parts, depth);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t size = parts[i].end - parts[i].begin;
    if (build->starts && size <= LK_WIDE) {
      if (!lk_reserve_more(build->context, *build->starts, 2)) return false;
      link(build, index, parts[i].box, build->starts->count | LK_ITEM);
      lk_push(*build->starts, parts[i].begin);
    } else if (size == 1) {
      link_entry(build, index, build->entries[parts[i].begin]);
    } else {
      link(build, index, parts[i].box, tree->nodes.count);
      if (!build_node(build, parts[i], index, depth + 1)) return false;
    }
  }
  return true;
}

bool lk_tree_build_groups(lk_context *context, lk_tree *tree, lk_boxed *entries, uint32_t count,
                          lk_indices *starts) {
  builder build = {context, tree, entries, starts};
  if (!build_node(&build, range_of(&build, 0, count), LK_NO, 0)) return false;
  tree->item_count = starts->count;
  starts->at[starts->count] = count;
  return true;
}

bool lk_tree_build(lk_context *context, lk_tree *tree, lk_boxed *entries, uint32_t count,
                   uint32_t item_limit) {
  builder build = {context, tree, entries, NULL};
  tree->item_count = count;
  return lk_reserve(context, tree->homes, item_limit) &&
         build_node(&build, range_of(&build, 0, count), LK_NO, 0);
}
