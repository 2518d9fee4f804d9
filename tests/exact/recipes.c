// Each name is that of a test. A level of one or two solids leaves most lines to be decided by the
// feature they were aimed at; a large one exercises the spatial index.
#include "crowd.h"
#include "trial.h"

const recipe recipes[] = {
    {"segments_block_exactly", 2, SHAPE(SEGMENT), 4, false, 4},
    {"polylines_block_exactly", 2, SHAPE(POLYLINE), 2, false, 4},
    {"polygons_block_exactly", 2, SHAPE(POLYGON), 2, false, 4},
    {"boxes_block_exactly_in_2d", 2, SHAPE(BOX), 3, false, 4},
    {"tiles_block_exactly", 2, SHAPE(TILES), 2, false, 4},
    {"boxes_block_exactly_in_3d", 3, SHAPE(BOX), 3, false, 4},
    {"hulls_block_exactly", 3, SHAPE(HULL), 2, false, 4},
    {"height_fields_block_exactly", 3, SHAPE(HEIGHT_FIELD), 1, false, 4},
    {"meshes_block_exactly", 3, SHAPE(MESH), 2, false, 4},
    {"changes_layers_and_owners_hold_at_once_in_2d", 2, FLAT_2D, 12, true, 3},
    {"changes_layers_and_owners_hold_at_once_in_3d", 3, FLAT_3D, 12, true, 3},
    {"thousands_of_changing_solids_block_exactly_in_2d", 2, FLAT_2D, 3000, true, 1},
    {"thousands_of_changing_solids_block_exactly_in_3d", 3, FLAT_3D, 3000, true, 1},
    {"round_solids_block_within_tolerance_in_2d", 2, ROUND_2D, 2, false, 4},
    {"round_solids_block_within_tolerance_in_3d", 3, ROUND_3D, 2, false, 4},
    {"round_and_flat_solids_mix_in_2d", 2, FLAT_2D | ROUND_2D, 60, true, 3},
    {"round_and_flat_solids_mix_in_3d", 3, FLAT_3D | ROUND_3D, 60, true, 3},
};

const int recipe_count = COUNT_OF(recipes);

const crowd_recipe crowd_recipes[] = {
    {"small_groups_pass_the_same_gates_as_brute_force_in_2d", 2, 2, 24, SPACING_EVEN, 0, 150},
    {"small_groups_pass_the_same_gates_as_brute_force_in_3d", 3, 2, 24, SPACING_EVEN, 0, 150},
    {"crowds_pass_the_same_gates_as_brute_force_in_2d", 2, 40, 450, SPACING_EVEN, 0, 10},
    {"crowds_pass_the_same_gates_as_brute_force_in_3d", 3, 40, 450, SPACING_EVEN, 0, 10},
    {"far_outliers_change_nothing_in_2d", 2, 200, 450, SPACING_OUTLIERS, 0, 10},
    {"far_outliers_change_nothing_in_3d", 3, 200, 450, SPACING_OUTLIERS, 0, 10},
    {"a_crowd_on_one_spot_passes_the_gates_in_2d", 2, 20, 400, SPACING_ONE_SPOT, 0, 10},
    {"a_crowd_on_one_spot_passes_the_gates_in_3d", 3, 20, 400, SPACING_ONE_SPOT, 0, 10},
    {"each_sight_point_passes_all_three_gates_in_2d", 2, 10, 450, SPACING_EVEN, 40, 10},
    {"each_sight_point_passes_all_three_gates_in_3d", 3, 10, 450, SPACING_EVEN, 40, 10},
};

const int crowd_recipe_count = COUNT_OF(crowd_recipes);
