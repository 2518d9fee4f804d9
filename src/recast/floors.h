// Deciding where on Recast's floors a body can stand. This header is C++.
#ifndef LKR_FLOORS_H
#define LKR_FLOORS_H

#include "voxels.h"

#include <Recast.h>

// The area of a floor that is too steep, until it is known whether it can be stepped over.
const unsigned char LKR_STEEP_AREA = 1;

// Leaves every floor either walkable or null. False if memory ran out.
bool lkr_trim_floors(const lkr_rules &rules, rcCompactHeightfield &field);

#endif
