#include "geometry/bodies.h"

#include "base/fields.h"

#include <inttypes.h>
#include <string.h>

bool lk_bodies_reserve(lk_context *context, lk_bodies *bodies, uint32_t count) {
  for (int i = 0; i < LK_POSE_PARTS; i++)
    if (!lk_reserve(context, bodies->spares[i], count + LK_NEAR_BLOCK)) return false;
  return lk_reserve(context, bodies->positions, count + LK_NEAR_BLOCK) &&
         lk_reserve(context, bodies->facings, count + LK_NEAR_BLOCK) &&
         lk_reserve(context, bodies->velocities, count + LK_NEAR_BLOCK) &&
         lk_reserve(context, bodies->details, count + LK_NEAR_BLOCK);
}

void lk_bodies_release(lk_context *context, lk_bodies *bodies) {
  for (uint32_t i = 0; i < lk_body_count(bodies); i++)
    lk_release(context, bodies->details.at[i].name);
  lk_ids_release(context, &bodies->ids);
  lk_release_array(context, bodies->positions);
  lk_release_array(context, bodies->facings);
  lk_release_array(context, bodies->velocities);
  for (int i = 0; i < LK_POSE_PARTS; i++) lk_release_array(context, bodies->spares[i]);
  lk_release_array(context, bodies->details);
}

lk_angle lk_body_heading(const lk_bodies *bodies, uint32_t index) {
  lk_vec unit = lk_unit(lk_body_facing(bodies, index, true));
  return (lk_angle){unit.x, bodies->space.side == 1 ? unit.y : unit.z};
}

lurk_vec3 lk_body_point_from(const lk_bodies *bodies, uint32_t index, lurk_vec3 position,
                             lk_vec offset) {
  lk_vec level = lk_on_ground(bodies->space, offset);
  if (lk_dot(level, level) > 0)
    offset = lk_turn(bodies->space, lk_body_heading(bodies, index), offset);
  return lk_in_space(bodies->space, lk_round(lk_add(lk_widen(position), offset)));
}

lurk_vec3 lk_body_point(const lk_bodies *bodies, uint32_t index, lk_vec offset) {
  return lk_body_point_from(bodies, index, bodies->positions.at[index], offset);
}

void lk_body_face(lk_bodies *bodies, uint32_t index, lurk_vec3 facing) {
  lurk_vec3 *current = &bodies->facings.at[index];
  if (lk_is_upright(bodies->space, facing)) {
    if (!bodies->space.is_3d || lk_part(facing, bodies->space.up) == 0) return;
    if (!lk_is_upright(bodies->space, *current)) bodies->details.at[index].level_facing = *current;
  }
  *current = facing;
}

// The game's structs may be packed, so elements are copied out and never read in place.
static lurk_id id_at(const lurk_poses_def *poses, uint32_t i) {
  lurk_id id;
  memcpy(&id, (const char *)poses->actors + (size_t)i * poses->actor_stride, sizeof id);
  return id;
}

static lurk_vec3 vector_at(const lurk_vec3 *array, uint32_t stride, uint32_t i) {
  lurk_vec3 v;
  memcpy(&v, (const char *)array + (size_t)i * stride, sizeof v);
  return v;
}

uint32_t lk_posed_actor(const lurk_poses_def *poses, uint32_t i) {
  return lk_id_index(id_at(poses, i));
}

// One of the three arrays of a batch, and where it goes.
typedef struct column {
  const char *name;
  const lurk_vec3 *from;
  uint32_t stride;
  lk_vectors *to;
} column;

// Whether the batch names live actors in the order of their slots, with no gaps.
static bool is_run_of_slots(const lk_ids *ids, const lk_kernels *kernels,
                            const lurk_poses_def *poses) {
  uint32_t first = lk_posed_actor(poses, 0), count = poses->count;
  if (poses->actor_stride != sizeof(lurk_id) || (uint64_t)first + count > ids->slots.count ||
      id_at(poses, 0) & LK_RETIRED)
    return false;
  // The ids of untouched slots can be worked out, which is quicker than fetching them.
  uint32_t known = first < ids->untouched ? LK_MIN(count, ids->untouched - first) : 0;
  known -= known % LK_NEAR_BLOCK;
  return kernels->count_up(poses->actors, known, lk_first_id(ids->kind, first)) &&
         memcmp((const char *)poses->actors + known * sizeof(lurk_id),
                ids->slots.at + first + known, (count - known) * sizeof(lurk_id)) == 0;
}

static lurk_status check_ids(lk_context *context, const lk_bodies *bodies,
                             const lurk_poses_def *poses) {
  for (uint32_t i = 0; i < poses->count; i++) {
    if (lk_ids_has(&bodies->ids, id_at(poses, i))) continue;
    char what[LURK_TEXT_SIZE];
    uint32_t index;
    lk_format(what, "poses.actors[%" PRIu32 "]", i);
    return lk_ids_find(context, &bodies->ids, id_at(poses, i), what, &index);
  }
  return LURK_OK;
}

static lurk_status check_column(lk_context *context, column part, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    lurk_vec3 value = vector_at(part.from, part.stride, i);
    if (!lk_in_bounds(value)) return lk_check_element(context, part.name, i, value);
  }
  return LURK_OK;
}

static void write_column(lk_bodies *bodies, const lurk_poses_def *poses, column part) {
  bool is_facing = part.to == &bodies->facings;
  for (uint32_t i = 0; i < poses->count; i++) {
    lurk_vec3 value = vector_at(part.from, part.stride, i);
    if (is_facing && lk_is_upright(bodies->space, value))
      lk_body_face(bodies, lk_posed_actor(poses, i), value);
    else
      part.to->at[lk_posed_actor(poses, i)] = value;
  }
}

// Puts the spare, which holds the batch's slots, in the place of the array.
static void trade(lk_vectors *array, lk_vectors *spare, uint32_t first, uint32_t end,
                  uint32_t total) {
  const lk_vectors old = *array;
  memcpy(spare->at, old.at, first * sizeof *old.at);
  memcpy(spare->at + end, old.at + end, (total - end) * sizeof *old.at);
  *array = *spare;
  *spare = old;
}

lurk_status lk_bodies_set_poses(lk_context *context, lk_bodies *bodies, const lk_kernels *kernels,
                                const lurk_poses_def *poses) {
  if (poses->count == 0) return LURK_OK;
  LK_TRY(lk_check_given(context, "poses.actors", poses->actors));
  const column columns[LK_POSE_PARTS] = {
      {"poses.positions", poses->positions, poses->position_stride, &bodies->positions},
      {"poses.facings", poses->facings, poses->facing_stride, &bodies->facings},
      {"poses.velocities", poses->velocities, poses->velocity_stride, &bodies->velocities},
  };
  uint32_t first = lk_posed_actor(poses, 0), total = lk_body_count(bodies);
  bool is_run = is_run_of_slots(&bodies->ids, kernels, poses), plain[LK_POSE_PARTS] = {false};
  bool is_most = is_run && poses->count > total / 2;
  if (!is_run) LK_TRY(check_ids(context, bodies, poses));
  // Positions go last, since the step reads all of them and should find them in the cache.
  for (int i = LK_POSE_PARTS; i-- > 0;) {
    if (!columns[i].from) continue;
    plain[i] =
        columns[i].stride == sizeof(lurk_vec3) &&
        kernels->are_plain(columns[i].from, poses->count, i == LK_FACINGS ? bodies->space.side : 0,
                           is_most ? bodies->spares[i].at + first : NULL);
    if (!plain[i]) LK_TRY(check_column(context, columns[i], poses->count));
  }
  for (int i = 0; i < LK_POSE_PARTS; i++) {
    if (is_most && plain[i])
      trade(columns[i].to, &bodies->spares[i], first, first + poses->count, total);
    else if (is_run && plain[i])
      memcpy(columns[i].to->at + first, columns[i].from, poses->count * sizeof(lurk_vec3));
    else if (columns[i].from)
      write_column(bodies, poses, columns[i]);
  }
  return LURK_OK;
}
