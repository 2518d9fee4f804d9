// A recipe is the shape in a solid's def as portable bytes, from which it can be made again.
#ifndef LK_RECIPE_H
#define LK_RECIPE_H

#include "base/stream.h"
#include "lurk/solids.h"

// The def's shape must be valid.
void lk_write_recipe(lk_stream *stream, const lurk_solid_def *def);

// Sets the def's shape, with its arrays in *block, which the caller releases. The def is not
// checked.
lurk_status lk_read_recipe(lk_context *context, const uint8_t *bytes, uint32_t count,
                           lurk_solid_def *def, void **block);

#endif
