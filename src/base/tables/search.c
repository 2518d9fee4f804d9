// The field tables of searches.
#include "base/tables/rows.h"

// NOLINTBEGIN(bugprone-sizeof-expression, bugprone-integer-division)

#define DEF lurk_search_def
static const lurk_field search[] = {
    LENGTH(cell_size, 1.5, "The side of a cell of the search map"),
    COUNT(max_cells, 512, 1, LURK_MAX_SEARCH_CELLS, "The map spreads no farther than this many"),
    LENGTH(spacing, 8, "Searchers prefer places this far from each other's"),
    RESERVED,
};
TABLE(search);
#undef DEF

#define DEF lurk_trail_def
static const lurk_field trail[] = {
    PLAIN(target, ID, "Whom to search for; none for a lead of unknown source"),
    POINT(position, "Where it was last known to be"),
    VECTOR(velocity, 0, "length/s", "As last known; places that way are likelier"),
    TIME(age, 0, "How long ago it was there"),
    SCALED(speed, 3, "length/s", "How fast it can go"),
    LENGTH(height, 1.8, "In 3D, searchers look for a point at half of this above the ground"),
    RESERVED,
};
TABLE(trail);
#undef DEF

// NOLINTEND(bugprone-sizeof-expression, bugprone-integer-division)
