// Stands in for peer_paths.cpp in a build without Detour.
#include "peer_paths.h"

bool has_path_peer(void) { return false; }

path_peer *make_path_peer(const polygon_mesh *mesh) {
  (void)mesh;
  fail("this build has no Detour");
}

void free_path_peer(path_peer *self) { (void)self; }

uint32_t count_peer_tiles(const path_peer *self) {
  (void)self;
  return 0;
}

peer_path find_peer_path(path_peer *self, lurk_vec3 from, lurk_vec3 to) {
  (void)self, (void)from, (void)to;
  return (peer_path){0};
}
