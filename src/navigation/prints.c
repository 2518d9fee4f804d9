// Hashes of links and navmeshes, by which a snapshot tells whether they are as it knew them.
#include "base/random.h"
#include "base/stream.h"
#include "navigation/navigation.h"

static void print_link(lk_stream *stream, const lurk_link_def *link) {
  const float numbers[] = {link->from.x, link->from.y, link->from.z, link->to.x,
                           link->to.y,   link->to.z,   link->cost,   link->max_radius};
  lk_put_words(stream, numbers, LK_COUNT(numbers));
  lk_put_u32(stream, link->two_way | link->waits << 1);
}

uint64_t lk_print_links(const lk_terrain *terrain) {
  lk_stream stream;
  lk_open_stream(&stream, NULL, 0);
  for (uint32_t i = 0; i < terrain->link_ids.slots.count; i++) {
    if (!lk_ids_live(&terrain->link_ids, i)) continue;
    lk_put_u64(&stream, lk_ids_at(&terrain->link_ids, i));
    print_link(&stream, &terrain->links.at[i]);
  }
  return lk_close_stream(&stream);
}

// A navmesh's plots never change.
static uint64_t print_of(lk_navmesh *mesh) {
  if (mesh->print) return mesh->print;
  lk_stream stream;
  lk_open_stream(&stream, NULL, 0);
  lk_put_words(&stream, &mesh->build, sizeof mesh->build / 4);
  lk_put_words(&stream, &(float){(float)mesh->step}, 1);
  lk_put_words(&stream, mesh->corners.at, mesh->corners.count * sizeof *mesh->corners.at / 4);
  for (uint32_t i = 0; i < mesh->plots.count; i++) {
    lk_put_u32(&stream, mesh->plots.at[i].corner_count);
    lk_put_words(&stream, &mesh->plots.at[i].cost, 1);
  }
  return mesh->print = lk_close_stream(&stream);
}

uint64_t lk_print_navmeshes(const lk_navigation *nav) {
  uint64_t print = 0;
  for (uint32_t i = 0; i < nav->meshes.count; i++)
    if (nav->meshes.at[i])
      print = lk_mix(lk_mix(print, lk_ids_at(&nav->mesh_ids, i)), print_of(nav->meshes.at[i]));
  return print;
}
