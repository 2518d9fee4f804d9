// The true shortest ways through the generated level, found slowly and with no navmesh.
//
// A shortest way is made of arcs round the ends of rails, and of lines that are tangent to them. So
// the graph holds every such line and arc along which the body fits.
#ifndef LURK_TESTS_REFERENCE_H
#define LURK_TESTS_REFERENCE_H

#include "level.h"

enum { MAX_PLACES = 16, MAX_NODES = 1 << 15, MAX_WAYS = 2 * MAX_NODES };

typedef struct reference {
  body walker;
  struct node {
    spot at;
    double angle; // Round its post.
    double distance;
    uint32_t post;
  } nodes[MAX_NODES]; // The places come first.
  struct way {
    uint32_t a, b;
    double length;
  } ways[MAX_WAYS];
  uint32_t node_count, way_count;
} reference;

void build_reference(reference *graph, body walker, const lurk_vec3 *places, uint32_t count);

// Sets each node's distance from the place with that number: infinity if there is no way.
void measure_from(reference *graph, uint32_t start);

// Whether the body can go straight to `p` from a node that the last measuring reached.
bool is_within_reach(const reference *graph, spot p);

#endif
