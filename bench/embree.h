// Embree 3 or 4, set up as every peer uses it: one thread, robust mode, the best trees.
#ifndef BENCH_EMBREE_H
#define BENCH_EMBREE_H

#include "support.h"

#if BENCH_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#define EMBREE_NAME "Embree " RTC_VERSION_STRING

// The two versions take the same things in a different order.
#if RTC_VERSION_MAJOR >= 4
typedef struct RTCOccludedArguments ray_query;
#define OCCLUDE_ONE(scene, query, ray) rtcOccluded1(scene, ray, query)
#define OCCLUDE_PACKET(size, valid, scene, query, rays) rtcOccluded##size(valid, scene, rays, query)
#else
typedef struct RTCIntersectContext ray_query;
#define OCCLUDE_ONE(scene, query, ray) rtcOccluded1(scene, query, ray)
#define OCCLUDE_PACKET(size, valid, scene, query, rays) rtcOccluded##size(valid, scene, query, rays)
#endif

// `coherent` tells Embree that a packet's rays keep together, and changes how it walks its tree.
ray_query make_ray_query(bool coherent);

// Any later error of the device ends the benchmark.
RTCDevice open_embree(void);

// With `moving`, committing the scene again works only on the geometry that has changed.
RTCScene make_scene(RTCDevice device, bool moving);

// Adds faces of 3 or 4 corners. The scene owns the result. Commit the scene afterwards.
RTCGeometry add_faces(RTCDevice device, RTCScene scene, const lurk_vec3 *points,
                      uint32_t point_count, const uint32_t *indices, uint32_t face_count,
                      uint32_t corners);

#endif
