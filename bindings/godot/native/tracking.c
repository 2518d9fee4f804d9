// Actors that follow nodes. This loop runs over every one of them in every tick.
#include "call.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Metres a second. A slower move is the physics settling, and turns nobody.
#define SLOWEST_WALK 0.05f

typedef struct tracked {
  lurk_id actor;
  GDObjectInstanceID node;
  GDExtensionObjectPtr object; // Found afresh for each reading.
  lurk_vec3 offset, forward;   // In the node's own frame.
  lurk_vec3 last; // Where the actor was at the latest reading that took time, if `has_last`.
  uint8_t facing;
  bool has_last;
  bool is_astray; // Its place is out of range, and that has been reported.
} tracked;

// The nodes in order of actor, and room for a packed batch of their poses.
typedef struct tracker {
  uint32_t count, capacity;
  tracked *nodes;
  lurk_id *actors;
  lurk_vec3 *positions, *facings, *velocities;
} tracker;

void release_tracker(core *self) {
  free(self->tracker);
  self->tracker = NULL;
}

static bool make_room_for_one(core *self) {
  const tracker *old = self->tracker;
  if (old && old->count < old->capacity) return true;
  uint32_t capacity = old ? 2 * old->capacity : 16;
  size_t each = sizeof(tracked) + sizeof(lurk_id) + 3 * sizeof(lurk_vec3);
  tracker *t = malloc(sizeof *t + capacity * each);
  if (!t) return false;
  *t = (tracker){.count = old ? old->count : 0, .capacity = capacity, .nodes = (tracked *)(t + 1)};
  t->actors = (lurk_id *)(t->nodes + capacity);
  t->positions = (lurk_vec3 *)(t->actors + capacity);
  t->facings = t->positions + capacity;
  t->velocities = t->facings + capacity;
  if (old) memcpy(t->nodes, old->nodes, old->count * sizeof(tracked));
  release_tracker(self);
  self->tracker = t;
  return true;
}

// Where the actor is, or would go.
static uint32_t place_of(const tracker *t, lurk_id actor) {
  uint32_t low = 0, high = t->count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (t->nodes[middle].actor < actor)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static tracked *find_tracked(const tracker *t, lurk_id actor) {
  if (!t) return NULL;
  uint32_t place = place_of(t, actor);
  return place < t->count && t->nodes[place].actor == actor ? &t->nodes[place] : NULL;
}

void untrack_actor(core *self, lurk_id actor) {
  tracker *t = self->tracker;
  tracked *entry = find_tracked(t, actor);
  if (!entry) return;
  t->count--;
  memmove(entry, entry + 1, (size_t)(t->nodes + t->count - entry) * sizeof *entry);
}

// False for what is not a number, too.
static inline bool is_in_range(lurk_vec3 v) {
  return fabsf(v.x) <= LURK_MAX_COORDINATE && fabsf(v.y) <= LURK_MAX_COORDINATE &&
         fabsf(v.z) <= LURK_MAX_COORDINATE;
}

static lurk_status track(call *c) {
  core *self = c->core;
  lurk_id actor = c->in[0].id;
  lurk_actor_def def;
  TRY(lurk_get_actor(c->world, actor, &def));
  if (!gd.object_cast_to(gd.object_get_instance_from_id(c->in[1].id),
                         self->is_3d ? gd.node_3d : gd.canvas_item))
    return refuse(c, "node must be a %s in this world", self->is_3d ? "Node3D" : "CanvasItem");
  if (c->in[2].count > FACE_GIVEN)
    return refuse(c, "facing is %u, and must be one of the FACE_ constants", c->in[2].count);
  if (!is_in_range(c->in[3].vector) || !is_in_range(c->in[4].vector))
    return refuse(c, "offset or forward is too large, or not a number");
  tracked *entry = find_tracked(self->tracker, actor);
  if (!entry) {
    if (!make_room_for_one(self)) return out_of_memory(c);
    tracker *t = self->tracker;
    uint32_t place = place_of(t, actor);
    entry = &t->nodes[place];
    memmove(entry + 1, entry, (t->count++ - place) * sizeof *entry);
    *entry = (tracked){.actor = actor};
  }
  // A body that crouches has not moved.
  lurk_vec3 offset = c->in[3].vector;
  if (entry->node != c->in[1].id || offset.x != entry->offset.x || offset.y != entry->offset.y ||
      offset.z != entry->offset.z)
    entry->has_last = false;
  entry->node = c->in[1].id;
  entry->facing = (uint8_t)c->in[2].count;
  entry->offset = offset;
  entry->forward = c->in[4].vector;
  return LURK_OK;
}

static lurk_status set_facing(call *c) {
  lurk_actor_def def;
  TRY(lurk_get_actor(c->world, c->in[0].id, &def));
  return lurk_set_pose(c->world, c->in[0].id, def.position, c->in[1].vector);
}

// A Transform2D is its x axis, y axis and origin. A Transform3D is three rows and its origin.
static inline lurk_vec3 turn(const float m[12], bool is_3d, lurk_vec3 v) {
  if (!is_3d) return lurk_xy(m[0] * v.x + m[2] * v.y, m[1] * v.x + m[3] * v.y);
  return lurk_xyz(m[0] * v.x + m[1] * v.y + m[2] * v.z, m[3] * v.x + m[4] * v.y + m[5] * v.z,
                  m[6] * v.x + m[7] * v.y + m[8] * v.z);
}

static inline bool read_node(const tracked *entry, bool is_3d, lurk_vec3 *position,
                             lurk_vec3 *forward) {
  GDExtensionObjectPtr node = entry->object;
  GDExtensionBool is_inside = false;
  if (node) gd_call(gd.is_inside_tree, node, NULL, &is_inside);
  if (!is_inside) return false;
  float m[12];
  gd_call(is_3d ? gd.global_transform_3d : gd.global_transform_2d, node, NULL, m);
  lurk_vec3 arm = turn(m, is_3d, entry->offset);
  *position = is_3d ? lurk_xyz(m[9] + arm.x, m[10] + arm.y, m[11] + arm.z)
                    : lurk_xy(m[4] + arm.x, m[5] + arm.y);
  *forward = turn(m, is_3d, entry->forward);
  return true;
}

static inline lurk_vec3 measure_velocity(tracked *entry, lurk_vec3 origin, double rate) {
  lurk_vec3 last = entry->has_last ? entry->last : origin;
  lurk_vec3 velocity = {(float)((origin.x - last.x) * rate), (float)((origin.y - last.y) * rate),
                        (float)((origin.z - last.z) * rate)};
  entry->last = origin;
  entry->has_last = true;
  return is_in_range(velocity) ? velocity : (lurk_vec3){0};
}

// Zero at a standstill. A body that jumps or falls goes on looking level.
static lurk_vec3 heading_of(const core *self, lurk_vec3 velocity) {
  lurk_vec3 way = {velocity.x, self->is_3d ? 0 : velocity.y, velocity.z};
  float least = SLOWEST_WALK * self->units_per_metre;
  return way.x * way.x + way.y * way.y + way.z * way.z >= least * least ? way : (lurk_vec3){0};
}

static void report_astray(core *self, lurk_id actor) {
  lurk_actor_def def;
  char text[LURK_TEXT_SIZE];
  bool has_name = lurk_get_actor(self->world, actor, &def) == LURK_OK && def.name[0];
  snprintf(text, sizeof text,
           "%s is too far away, or its place is not a number, so it stays where it was",
           has_name ? def.name : "a node");
  report(self, "read_poses", text);
}

static void find_objects(tracked *entry, const tracked *end) {
  for (; entry < end; entry++) entry->object = gd.object_get_instance_from_id(entry->node);
}

// Poses the actors of `count` entries. With a rate of 0, their velocities stay as they are.
static lurk_status pose_actors(call *c, tracked *entries, uint32_t count, double rate) {
  const tracker *t = c->core->tracker;
  bool is_3d = c->core->is_3d;
  uint32_t posed = 0;
  find_objects(entries, entries + count);
  for (tracked *entry = entries; entry < entries + count; entry++) {
    if (entries + count - entry > GD_LEAD) gd_prefetch(entry[GD_LEAD].object);
    lurk_vec3 position = {0}, facing = {0};
    bool is_there = read_node(entry, is_3d, &position, &facing);
    bool is_astray = !is_in_range(position) || !is_in_range(facing);
    if (is_astray && !entry->is_astray) {
      report_astray(c->core, entry->actor);
      find_objects(entry + 1, entries + count); // A game's logger may have freed some.
    }
    entry->is_astray = is_astray;
    if (!is_there || is_astray) {
      entry->has_last = false;
      continue;
    }
    lurk_vec3 velocity = rate > 0 ? measure_velocity(entry, position, rate) : (lurk_vec3){0};
    // A facing of zero keeps the last.
    if (entry->facing == FACE_GIVEN) facing = (lurk_vec3){0};
    if (entry->facing == FACE_VELOCITY) facing = heading_of(c->core, velocity);
    t->actors[posed] = entry->actor;
    t->positions[posed] = position;
    t->facings[posed] = facing;
    t->velocities[posed++] = velocity;
  }
  lurk_poses_def poses = lurk_default_poses(c->world);
  poses.actors = t->actors;
  poses.positions = t->positions;
  poses.facings = t->facings;
  poses.velocities = rate > 0 ? t->velocities : NULL;
  poses.count = posed;
  return lurk_set_poses(c->world, &poses);
}

static lurk_status read_poses(call *c) {
  double seconds = c->in[0].number;
  if (!isfinite(seconds) || seconds < 0)
    return refuse(c, "seconds is %g, and must be 0 or more", seconds);
  tracker *t = c->core->tracker;
  return t ? pose_actors(c, t->nodes, t->count, seconds > 0 ? 1 / seconds : 0) : LURK_OK;
}

static lurk_status read_pose(call *c) {
  tracked *entry = find_tracked(c->core->tracker, c->in[0].id);
  return entry ? pose_actors(c, entry, 1, 0) : refuse(c, "the actor is not tracked");
}

const method tracking_methods[] = {
    METHOD(track, SUCCESS, ARG(ID, actor), ARG(OBJECT, node), ARG(COUNT, facing),
           ARG(VECTOR, offset), ARG(VECTOR, forward)),
    METHOD(set_facing, SUCCESS, ARG(ID, actor), ARG(VECTOR, facing)),
    METHOD(read_poses, SUCCESS, ARG(DOUBLE, seconds)),
    METHOD(read_pose, SUCCESS, ARG(ID, actor)),
    {0},
};
