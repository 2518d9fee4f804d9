#include "embree.h"

#include <string.h>

ray_query make_ray_query(bool coherent) {
  ray_query query;
#if RTC_VERSION_MAJOR >= 4
  rtcInitOccludedArguments(&query);
  if (coherent) query.flags = RTC_RAY_QUERY_FLAG_COHERENT;
#else
  rtcInitIntersectContext(&query);
  if (coherent) query.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
#endif
  return query;
}

static void on_error(void *context, enum RTCError code, const char *message) {
  (void)context;
  fail("Embree error %d: %s", (int)code, message);
}

RTCDevice open_embree(void) {
  // Left to itself, Embree avoids wide vectors on some processors.
  RTCDevice device = rtcNewDevice("threads=1,frequency_level=simd256");
  if (!device) fail("Embree cannot start: error %d", (int)rtcGetDeviceError(NULL));
  rtcSetDeviceErrorFunction(device, on_error, NULL);
  return device;
}

RTCScene make_scene(RTCDevice device, bool moving) {
  RTCScene scene = rtcNewScene(device);
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST | (moving ? RTC_SCENE_FLAG_DYNAMIC : 0));
  rtcSetSceneBuildQuality(scene, moving ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_HIGH);
  return scene;
}

RTCGeometry add_faces(RTCDevice device, RTCScene scene, const lurk_vec3 *points,
                      uint32_t point_count, const uint32_t *indices, uint32_t face_count,
                      uint32_t corners) {
  bool quads = corners == 4;
  size_t face_size = corners * sizeof *indices;
  RTCGeometry faces =
      rtcNewGeometry(device, quads ? RTC_GEOMETRY_TYPE_QUAD : RTC_GEOMETRY_TYPE_TRIANGLE);
  memcpy(rtcSetNewGeometryBuffer(faces, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                 sizeof *points, point_count),
         points, point_count * sizeof *points);
  memcpy(rtcSetNewGeometryBuffer(faces, RTC_BUFFER_TYPE_INDEX, 0,
                                 quads ? RTC_FORMAT_UINT4 : RTC_FORMAT_UINT3, face_size,
                                 face_count),
         indices, face_count * face_size);
  rtcCommitGeometry(faces);
  rtcAttachGeometry(scene, faces);
  rtcReleaseGeometry(faces);
  return faces;
}
