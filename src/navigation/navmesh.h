// A navmesh: fixed plots of ground, each carved by the solids that stand on it into convex cells.
//
// The plots are squares in a 2D bake, and otherwise the polygons that were given. When a solid
// changes, only its plots are carved again. A plot's cells, and their order, depend on nothing but
// what is there now, so no answer depends on how the world came to be as it is.
//
// Places are lk_vecs in navigation's axes (see lk_level) and the world's units. Pegs and lk_xys are
// in steps of the navmesh's grid.
#ifndef LK_NAVMESH_H
#define LK_NAVMESH_H

#include "base/lists.h"
#include "geometry/rays.h"
#include "lurk/navmesh.h"
#include "navigation/carver.h"
#include "navigation/rings.h"

enum {
  // A point this many steps from a cell is on it. That takes in a solid's own corner.
  LK_ON_MESH = 20,
  LK_MOST_CHANGES = 16,
};

typedef struct lk_corner {
  lk_peg at;
  float height;
  uint32_t across; // The plot beyond the edge that leaves this corner, or LK_NO.
} lk_corner;

// A step from one patch to another. A patch is cells of one plot that anyone can walk between, and
// is named by the first of them.
typedef struct lk_join {
  uint32_t from, to;
  bool is_link;
} lk_join;

// The box round a cell.
typedef struct lk_extent {
  lk_peg low, high;
} lk_extent;

typedef struct lk_plot {
  uint32_t first_corner, corner_count; // Anticlockwise.
  lk_box box;
  lk_list cells;
  lk_list extents; // Of those cells, side by side so that a search of the plot reads little.
  lk_list joins;   // Each of its patches to itself, and to every other that it leads to.
  float cost;
  float slope[2]; // Its rise for each length along x and along y.
  bool is_stale, has_stale_joins;
} lk_plot;

// How a portal may be crossed: out of the cell that lists it, or into that cell.
enum { LK_OUTWARD = 1, LK_INWARD = 2 };

// An opening in a cell's side, as seen from inside. For a link, `left` is its end in this cell and
// `right` its far end.
typedef struct lk_portal {
  lk_peg left, right;
  uint32_t to;
  uint32_t id; // Shared with the same portal as seen from the other side.
  uint32_t link;
  uint32_t ways;
} lk_portal;

// In two cache lines, of which a search reads only the second.
typedef struct lk_cell {
  lk_peg corners[LK_MOST_CORNERS]; // Spare places repeat the first.
  uint64_t made;                   // The navmesh's version when it was carved. 0 for a free slot.
  uint32_t island;                 // Of a patch's first cell.
  uint32_t plot;

  lk_list portals;
  float cost;
  uint32_t locks; // The layers of the shut doors on it.
  uint8_t corner_count;
  uint8_t rim;    // A bit for each edge that has no cell of the same plot beyond it.
  bool is_barred; // Some actor's barrier runs over it.
  uint32_t door;  // One of those doors, or LK_NO.
  uint32_t patch;
  uint32_t visited, came_from; // By which straight walk, and from which cell.
  // Where each edge leads if the whole of it is one portal, or LK_NO...
  uint32_t across[LK_MOST_CORNERS];
  uint32_t part_count; // ...and how many portals, links aside, are not like that.
} lk_cell;

// Cells that anyone can walk between. A cell that only some may enter is an island by itself.
typedef struct lk_island {
  lk_box box;

  uint32_t first_exit; // Or LK_NO.
  bool is_locked, is_reached;
} lk_island;

typedef struct lk_exit {
  uint32_t to;   // A patch.
  uint32_t next; // From the same island.
  bool is_link;
} lk_exit;

// Where ground has come or gone.
typedef struct lk_mesh_change {
  lk_box box;
  bool frees; // It may have opened a way.
} lk_mesh_change;

// Where a link meets one navmesh.
typedef struct lk_landing {
  lk_peg at[2];
  uint32_t cells[2];
  bool is_settled; // It has been looked for since the ground there last changed.
  bool is_attached;
} lk_landing;

typedef struct lk_barrier {
  lk_vec ends[2];
  uint32_t actor;
} lk_barrier;

// What every navmesh of a world is shaped by, and the scratch that they share.
typedef struct lk_terrain {
  lk_context *context;
  const lk_solids *solids;
  lk_space space;
  double metre;
  lk_ids link_ids, barrier_ids;
  LK_ARRAY(lurk_link_def) links;
  LK_ARRAY(lk_barrier) barriers;
  struct lk_workshop *workshop;
} lk_terrain;

// Who is walking.
typedef struct lk_pass {
  uint32_t opens;
  uint32_t actor; // Whose barriers count, or LK_NO.
} lk_pass;

#define LK_ANYONE ((lk_pass){0, LK_NO})

typedef struct lk_build {
  float radius, height, max_step;
  uint32_t layers;
} lk_build;

typedef struct lk_navmesh {
  lk_terrain *terrain;
  lk_build build;
  double step, per_unit; // The grid's step, which is a power of two, and its inverse.
  uint64_t allows_for;   // Fixed solids up to this placing do not cut it.
  uint32_t dropped_count;

  LK_ARRAY(lk_corner) corners;
  LK_ARRAY(lk_plot) plots;
  lk_tree tree; // Over the plots.

  LK_ARRAY(lk_cell) cells;
  lk_indices free_cells, free_portals;
  uint32_t portal_limit; // Every portal's id is below it.
  lk_lists lists;
  LK_ARRAY(lk_landing) landings; // By link slot.
  uint64_t version;              // Grows with every change.
  uint64_t print;                // A hash of its plots, or 0 until that is needed.
  uint32_t walk_count;

  lk_indices stale; // Plots to carve again.
  bool has_stale_links, has_stale_islands;
  bool is_disturbed; // It has changed since a snapshot was last restored.
  bool is_torn;      // Memory ran out part of the way through a refresh.
  LK_ARRAY(lk_island) islands;
  LK_ARRAY(lk_exit) exits;
  lk_indices reached; // The islands that the latest lk_reach marked.

  // Since those who follow paths last looked.
  lk_mesh_change changes[LK_MOST_CHANGES];
  uint32_t change_count;
} lk_navmesh;

typedef struct lk_walker {
  lk_navmesh *mesh;
  lk_pass pass;
} lk_walker;

// A place, and the cell that it is in.
typedef struct lk_spot {
  lk_vec at;
  uint32_t cell; // LK_NO for nowhere.
} lk_spot;

static inline lk_xy lk_to_grid(const lk_navmesh *mesh, lk_vec place) {
  return (lk_xy){place.x * mesh->per_unit, place.y * mesh->per_unit};
}

static inline lk_vec lk_corner_place(const lk_navmesh *mesh, lk_corner corner) {
  return (lk_vec){corner.at.x * mesh->step, corner.at.y * mesh->step, corner.height};
}

// How far above or below a floor a place may be, and count as on it. A body with no height still
// needs room for rounding, and for the steps that its floors smooth over.
static inline double lk_floor_reach(const lk_navmesh *mesh) {
  return LK_MAX(LK_MAX(mesh->build.height, mesh->build.max_step), LK_ON_MESH * mesh->step);
}

static inline lk_portal *lk_portals_of(const lk_navmesh *mesh, const lk_cell *cell) {
  return lk_list_items(&mesh->lists, cell->portals);
}

// Whether the rest of a step is likely to push it out of the processor's nearer caches.
static inline bool lk_outgrows_cache(const lk_navmesh *mesh) { return mesh->cells.count > 4096; }

// For a search that will soon leave this cell: its portals, and the cells beyond it. The lists
// round its own are mostly those of cells close by, so they are fetched too.
static inline void lk_prefetch_exits(const lk_navmesh *mesh, const lk_cell *cell) {
  enum { UNITS_A_LINE = LK_CACHE_LINE / sizeof(lk_list_unit), BEFORE = 2, LINES = 6 };
  uint32_t first = cell->portals.start - LK_MIN(cell->portals.start, BEFORE * UNITS_A_LINE);
  LK_UNROLL
  for (uint32_t i = 0; i < LINES; i++)
    lk_prefetch(&mesh->lists.units.at[LK_MIN(first + i * UNITS_A_LINE, mesh->lists.units.count)]);
  LK_UNROLL
  for (uint32_t i = 0; i < LK_MOST_CORNERS; i++)
    lk_prefetch(&mesh->cells.at[cell->across[i] == LK_NO ? 0 : cell->across[i]].portals);
}

static inline uint32_t *lk_cells_of(const lk_navmesh *mesh, const lk_plot *plot) {
  return lk_list_items(&mesh->lists, plot->cells);
}

static inline lk_extent *lk_extents_of(const lk_navmesh *mesh, const lk_plot *plot) {
  return lk_list_items(&mesh->lists, plot->extents);
}

// No point of the cell is nearer than this, in grid steps, on one axis or the other.
static inline double lk_gap_to_extent(lk_extent extent, lk_xy point) {
  double x = LK_MAX(extent.low.x - point.x, point.x - extent.high.x);
  double y = LK_MAX(extent.low.y - point.y, point.y - extent.high.y);
  return LK_MAX(LK_MAX(x, y), 0);
}

static inline uint32_t lk_island_of(const lk_navmesh *mesh, uint32_t cell) {
  return mesh->cells.at[mesh->cells.at[cell].patch].island;
}

static inline bool lk_is_open_to_all(const lk_cell *cell) {
  return !cell->locks && !cell->is_barred;
}

bool lk_is_barred_to(const lk_navmesh *mesh, const lk_cell *cell, uint32_t actor);

static inline bool lk_may_enter(const lk_navmesh *mesh, lk_pass pass, const lk_cell *cell) {
  return !(cell->locks & ~pass.opens) &&
         !(cell->is_barred && pass.actor != LK_NO && lk_is_barred_to(mesh, cell, pass.actor));
}

static inline uint32_t lk_cell_ring(const lk_cell *cell, lk_xy ring[LK_MOST_CORNERS]) {
  for (uint32_t i = 0; i < cell->corner_count; i++) ring[i] = lk_xy_of(cell->corners[i]);
  return cell->corner_count;
}

// Plots: plots.c.

// Chooses the grid for places that lie within `farthest` of the origin on both axes.
void lk_choose_grid(lk_navmesh *mesh, double farthest);

// Of any length, and upwards.
lk_vec lk_plot_normal(const lk_navmesh *mesh, const lk_corner *corners, uint32_t count);

// Makes a plot of the corners that have been pushed since the last one.
bool lk_close_plot(lk_navmesh *mesh, float cost);

// Covers a box, less the radius, with square plots.
bool lk_lay_squares(lk_navmesh *mesh, lk_box box, double size);

// Once all the plots are there: indexes them, and leaves them all stale.
bool lk_index_plots(lk_navmesh *mesh);

double lk_height_at(const lk_navmesh *mesh, uint32_t plot, lk_xy point);

static inline lk_spot lk_spot_in(const lk_navmesh *mesh, uint32_t cell, lk_xy point) {
  double height =
      mesh->terrain->space.is_3d ? lk_height_at(mesh, mesh->cells.at[cell].plot, point) : 0;
  return (lk_spot){{point.x * mesh->step, point.y * mesh->step, height}, cell};
}

// Changes: upkeep.c.

// Marks the plots that something in this box, in navigation's axes, could cut, and returns a box
// round all that it could change. None of these three can fail.
lk_box lk_make_stale(lk_navmesh *mesh, lk_box box);
void lk_note_change(lk_navmesh *mesh, lk_box box, bool frees);
void lk_detach_link(lk_navmesh *mesh, uint32_t link);

static inline bool lk_is_stale(const lk_navmesh *mesh) {
  return mesh->stale.count > 0 || mesh->has_stale_links;
}

// Carves what is stale. If memory runs out the navmesh is torn, and must not be walked on.
bool lk_refresh(lk_navmesh *mesh);

void lk_navmesh_release(lk_navmesh *mesh);

// Cells and portals: cells.c.

// Replaces a plot's cells with the carved facets. If memory runs out, it is left with none.
bool lk_furnish_plot(lk_navmesh *mesh, uint32_t plot);

// Gives `cell` the portal, and the cell beyond it the same from the other side.
bool lk_open_portal(lk_navmesh *mesh, uint32_t cell, lk_portal portal);
void lk_close_portal(lk_navmesh *mesh, uint32_t cell, uint32_t index);

// Islands: islands.c.

bool lk_find_islands(lk_navmesh *mesh);

// Whether a walker can get from one cell to another through a few patches. This needs no islands,
// so a short path after a change costs nothing in the rest of the level. It may say no in error.
bool lk_is_close_by(lk_navmesh *mesh, lk_pass pass, uint32_t from, uint32_t to);

// Marks the islands that a walker can get to from a cell. They must have been found.
void lk_reach(lk_navmesh *mesh, lk_pass pass, uint32_t cell);

static inline bool lk_is_reached(const lk_navmesh *mesh, uint32_t cell) {
  return mesh->islands.at[lk_island_of(mesh, cell)].is_reached;
}

// How many parts of the navmesh no walk joins, for someone who opens no door.
uint32_t lk_count_parts(lk_navmesh *mesh);

bool lk_plot_is_reached(const lk_navmesh *mesh, const lk_plot *plot);

// Finding ground: nearest.c.

lk_xy lk_nearest_in_cell(const lk_cell *cell, lk_xy point);

// The ground that a place is on, if any. The spot may be up to LK_ON_MESH from the place.
lk_spot lk_find_ground(const lk_navmesh *mesh, lk_pass pass, lk_vec place);

// That, or else the nearest within twice the radius that no solid hides.
lk_spot lk_find_footing(const lk_navmesh *mesh, lk_pass pass, lk_vec place);

// The nearest at any distance. With `reached`, only on the islands that lk_reach marked.
lk_spot lk_find_nearest_ground(const lk_navmesh *mesh, lk_pass pass, lk_vec place, bool reached);

// What a body would first meet on the line between two places, of the solids that shape the mesh.
lk_hit lk_cast_level(const lk_navmesh *mesh, lk_vec from, lk_vec to);

// From the end of a partial path to its goal, or infinity if a solid or a floor is between them.
double lk_gap_to_goal(const lk_navmesh *mesh, lk_vec end, lk_vec goal);

// Whether a body is as good as at a goal that it has this gap to. It allows for a room's corner.
static inline bool lk_covers(const lk_navmesh *mesh, double gap) {
  return gap <= 1.5 * mesh->build.radius + LK_ON_MESH * mesh->step;
}

static inline bool lk_is_near(const lk_navmesh *mesh, lk_vec ground, lk_vec place) {
  lk_vec gap = lk_scale(lk_sub(ground, place), mesh->per_unit);
  return gap.x * gap.x + gap.y * gap.y <= LK_ON_MESH * LK_ON_MESH &&
         fabs(ground.z - place.z) <= lk_floor_reach(mesh);
}

static inline bool lk_is_on(const lk_navmesh *mesh, lk_spot spot, lk_vec place) {
  return spot.cell != LK_NO && lk_is_near(mesh, spot.at, place);
}

// Chooses among the islands that lk_reach marked: scatter.c. If none of them is in range, `chosen`
// is left as it is. False if memory ran out.
bool lk_scatter(const lk_navmesh *mesh, lk_vec from, double range, uint64_t seed, lk_spot *chosen);

// Straight walks: straight.c.

typedef struct lk_walk {
  lk_spot end;
  bool is_clear;
  float dearest; // The highest cost on the way.
  lk_xy wall;    // The direction of the edge that stopped it.
  uint32_t door; // The door that stopped it, or LK_NO.
} lk_walk;

// Follows the ground towards a place's x and y, and gives up after `most_cells`.
lk_walk lk_walk_straight(lk_navmesh *mesh, lk_pass pass, lk_spot from, lk_vec to,
                         uint32_t most_cells);

// Whether it was clear, and came out on the same floor as the spot.
static inline bool lk_gets_to(const lk_navmesh *mesh, lk_walk walk, lk_vec place) {
  return walk.is_clear &&
         fabs(walk.end.at.z - place.z) <= 1.01 * mesh->build.max_step + LK_SKIN * mesh->step;
}

// Where a straight walk ends, if it gets there over ground that no detour could beat. Otherwise
// nowhere.
lk_spot lk_walk_plainly(lk_navmesh *mesh, lk_pass pass, lk_spot from, lk_vec to,
                        uint32_t most_cells);

static inline bool lk_is_plain(lk_navmesh *mesh, lk_pass pass, lk_spot from, lk_vec to,
                               uint32_t most_cells) {
  return lk_walk_plainly(mesh, pass, from, to, most_cells).cell != LK_NO;
}

#endif
