// Warnings about set-ups that would fail in silence.
#include "world/check.h"

#include "base/sort.h"
#include "perception/gates.h"

#include <inttypes.h>

// A piece larger than this is a backdrop, such as all that lies outside a map.
#define BACKDROP (LURK_MAX_COORDINATE / 10)

// A range is a slip if it is this many times the level's size, or if it is shorter than the usual
// wall is thick, or this many times shorter than it is long, in a level this many times its size.
#define TOO_LONG 100
#define LONG_WALL 8
#define TOO_SHORT 10

typedef struct checker {
  lurk_world *world;
  lk_warnings list;

  bool has_walls;
  uint32_t wall_layers;
  uint32_t on_layer[32]; // How many perceivable actors each layer has.
  uint32_t perceivable_count;
  lk_indices teams;  // Of the perceivable actors, sorted.
  double level_size; // Across the solids and actors. 0 if there are no solids.
  double wall_size;  // The median of the parts' sizes.
} checker;

void lk_warn(lk_warnings *list, lurk_warning_type type, lurk_id subject, const char *format, ...) {
  if (list->count++ >= list->capacity) return;
  lurk_warning warning = {.subject = subject, .type = type};
  va_list arguments;
  va_start(arguments, format);
  lk_format_list(warning.text, format, arguments);
  va_end(arguments);
  lk_copy_result((char *)list->items + (list->count - 1) * list->size, list->size, &warning,
                 sizeof warning);
}

static double longest_side(lk_box box) {
  return LK_MAX(LK_MAX(box.max[0] - box.min[0], box.max[1] - box.min[1]), box.max[2] - box.min[2]);
}

// How large a part is, as a length that a sound range should pass: a wall's thickness, or a share
// of its length if that is more. Negative for a mesh, which may be a whole level.
static double size_of(const lk_solids *solids, uint32_t piece, const lk_shape *shape, lk_box box) {
  double thickness = 2.0 * shape->radius;
  if (shape->form == LK_FORM_MESH) return -1;
  if (shape->form == LK_FORM_TILES) return shape->tiles->cell_width;
  if (shape->form == LK_FORM_QUAD)
    thickness = 2.0 * LK_MIN(solids->slabs.at[piece].length, solids->slabs.at[piece].width);
  if (shape->form == LK_FORM_HULL)
    thickness =
        LK_MIN(LK_MIN(box.max[0] - box.min[0], box.max[1] - box.min[1]), box.max[2] - box.min[2]);
  return LK_MAX(thickness, longest_side(box) / LONG_WALL);
}

static bool survey_solids(checker *c, lk_box level) {
  const lk_solids *solids = &c->world->solids;
  double *sizes = lk_allocate(solids->context, solids->pieces.count + 1, sizeof *sizes);
  if (!sizes) return false;
  uint32_t count = 0;
  for (uint32_t i = 0; i < solids->pieces.count; i++) {
    lk_piece piece = solids->pieces.at[i];
    if (piece.solid == LK_NO) continue;
    const lk_solid *solid = &solids->all.at[piece.solid];
    if (!(solid->blocks & LURK_BLOCKS_SIGHT)) continue;
    c->wall_layers |= solid->layers;
    c->has_walls = true;
    lk_box box = lk_part_box(&solid->shape, piece.part);
    if (longest_side(box) > BACKDROP) continue;
    lk_box_join(&level, box);
    c->level_size = longest_side(level);
    sizes[count] = size_of(solids, i, &solid->shape, box);
    count += sizes[count] >= 0;
  }
  lk_sort_doubles(sizes, count);
  c->wall_size = count ? sizes[(count - 1) / 2] : 0;
  lk_release(solids->context, sizes);
  return true;
}

static bool survey(checker *c) {
  lurk_world *world = c->world;
  lk_box level = lk_empty_box();
  if (!lk_reserve(&world->context, c->teams, lk_body_count(&world->bodies))) return false;
  for (uint32_t i = 0; i < lk_body_count(&world->bodies); i++) {
    if (!lk_ids_live(&world->bodies.ids, i)) continue;
    lk_box_join(&level, lk_box_at(lk_body_position(&world->bodies, i)));
    const lk_actor *actor = &world->perception.actors.at[i];
    if (!actor->perceivable) continue;
    c->perceivable_count++;
    lk_push(c->teams, actor->team);
    for (uint32_t bits = actor->layers; bits; bits &= bits - 1) c->on_layer[lk_lowest_bit(bits)]++;
  }
  lk_sort_indices(c->teams.at, c->teams.count);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < c->teams.count; i++)
    if (kept == 0 || c->teams.at[i] != c->teams.at[kept - 1]) c->teams.at[kept++] = c->teams.at[i];
  c->teams.count = kept;
  return survey_solids(c, level);
}

// The solid that holds the eye, or LK_NO. An eye on a surface can still see one way or the other.
static uint32_t solid_round_eye(const lurk_world *world, uint32_t sensor) {
  lk_filter filter = lk_sight_filter(&world->perception, sensor, LK_NO);
  lurk_vec3 eye = lk_eye_of(&world->perception, sensor);
  lk_hit hit = {.solid = LK_NO};
  for (int i = 0; i < 2; i++) {
    float way = i ? FLT_MAX : -FLT_MAX;
    lurk_vec3 beside = {nextafterf(eye.x, way), nextafterf(eye.y, way), nextafterf(eye.z, way)};
    hit = lk_cast(&world->solids, &filter,
                  (lurk_line){eye, lk_in_space(world->solids.space, beside)});
    if (hit.solid == LK_NO) break;
  }
  return hit.solid;
}

static void check_walls(checker *c, uint32_t sensor, lurk_id id, const char *name) {
  const lurk_world *world = c->world;
  const lurk_sight_def *def = &world->perception.sights.at[sensor].def;
  uint32_t solid = solid_round_eye(world, sensor);
  if (solid != LK_NO)
    lk_warn(&c->list, LURK_WARNING_EYE_IN_SOLID, id,
            "%s's eye at %s is inside %s, so it is blind: move it, or make that solid belong to it",
            name, lk_place(lk_eye_of(&world->perception, sensor), world->solids.space.is_3d).text,
            lk_solid_name(&world->solids, solid).text);
  if (def->blocking_layers != LURK_WORLD_LAYERS && c->has_walls &&
      !((uint32_t)def->blocking_layers & c->wall_layers))
    lk_warn(&c->list, LURK_WARNING_NO_WALL_MATCHES, id,
            "%s sees through every wall: its blocking_layers are 0x%" PRIX32
            ", and the walls are on 0x%" PRIX32,
            name, (uint32_t)def->blocking_layers, c->wall_layers);
}

static void check_targets(checker *c, uint32_t sensor, lurk_id id, const char *name) {
  const lk_perception *p = &c->world->perception;
  const lk_sight *sight = &p->sights.at[sensor];
  const lk_actor *owner = &p->actors.at[p->sensors.at[sensor].owner];
  const lk_actor *mount = &p->actors.at[sight->mount];
  uint32_t own = owner->perceivable, carried = mount != owner && mount->perceivable, layers = 0;
  for (uint32_t bit = 0; bit < 32; bit++)
    if (c->on_layer[bit] > (own & owner->layers >> bit) + (carried & mount->layers >> bit))
      layers |= 1u << bit;

  lurk_id named = sight->def.target;
  if (c->perceivable_count == own + carried)
    lk_warn(&c->list, LURK_WARNING_NOTHING_PERCEIVABLE, id,
            "%s has nothing to see: no other actor is perceivable", name);
  else if (named && !lk_ids_has(&p->bodies->ids, named))
    lk_warn(&c->list, LURK_WARNING_NO_TARGET_MATCHES, id,
            "%s watches only an actor that was removed", name);
  else if (named && lk_watch_verdict(p, sensor, lk_id_index(named)) != LURK_VERDICT_SEEN &&
           !p->actors.at[lk_id_index(named)].hidden)
    lk_warn(
        &c->list, LURK_WARNING_NO_TARGET_MATCHES, id,
        "%s watches only %s, which it can never see: check its layers and that it is perceivable",
        name, lk_body_name(p->bodies, lk_id_index(named)).text);
  else if (!(layers & sight->def.target_layers))
    lk_warn(&c->list, LURK_WARNING_NO_TARGET_MATCHES, id,
            "%s can see nobody: its target_layers are 0x%" PRIX32
            ", and the others are on 0x%" PRIX32,
            name, sight->def.target_layers, layers);
  else if (sight->def.attitudes == 0)
    lk_warn(&c->list, LURK_WARNING_NO_TARGET_MATCHES, id,
            "%s can see nobody: it watches no attitude", name);
}

static void check_range(checker *c, uint32_t sensor, lurk_id id, const char *name) {
  const lk_sight *sight = &c->world->perception.sights.at[sensor];
  float range = LK_MAX(sight->def.range, sight->def.aggro_radius);
  float radius = c->world->bodies.details.at[sight->mount].radius;
  const char *hint = "are they in the same units? (see units_per_metre)";
  if (c->level_size > 0 && range > TOO_LONG * c->level_size)
    lk_warn(&c->list, LURK_WARNING_RANGE_OUT_OF_SCALE, id,
            "%s's range is %s, but the level is only %s across: %s", name, lk_number(range).text,
            lk_rounded(c->level_size).text, hint);
  else if (range <= radius)
    lk_warn(&c->list, LURK_WARNING_RANGE_OUT_OF_SCALE, id,
            "%s's range is %s, within its own radius of %s: %s", name, lk_number(range).text,
            lk_number(radius).text, hint);
  else if (range < c->wall_size && range * TOO_SHORT < c->level_size)
    lk_warn(&c->list, LURK_WARNING_RANGE_OUT_OF_SCALE, id,
            "%s's range is %s, which is tiny beside the walls of a level %s across: %s", name,
            lk_number(range).text, lk_rounded(c->level_size).text, hint);
}

static bool has_hostile(const checker *c, uint32_t team) {
  const lk_perception *p = &c->world->perception;
  for (uint32_t i = 0; i < c->teams.count; i++)
    if (lk_teams_get(&p->teams, team, c->teams.at[i]) == LURK_HOSTILE) return true;
  return p->classifiers.count > 0;
}

static bool has_depth(const lurk_world *world, uint32_t actor) {
  const lk_perception *p = &world->perception;
  bool found = world->bodies.positions.at[actor].z != 0 || world->bodies.facings.at[actor].z != 0 ||
               world->bodies.velocities.at[actor].z != 0;
  for (uint32_t i = 0; i < p->actors.at[actor].point_count; i++)
    found |= p->traits.at[actor].sight_points[i].z != 0;
  for (uint32_t i = lk_first_sensor(p, actor); i != LK_NO; i = lk_next_sensor(p, i))
    found |= p->sights.at[i].def.eye_offset.z != 0;
  return found;
}

static void warn_of_depth(checker *c, lurk_id id, const char *name) {
  lk_warn(&c->list, LURK_WARNING_3D_IN_2D, id,
          "%s has a z, which a 2D world ignores: use x and y, or a 3D world", name);
}

static void check_actor(checker *c, uint32_t actor) {
  const lurk_world *world = c->world;
  const lk_perception *p = &world->perception;
  lk_phrase name = lk_body_name(&world->bodies, actor);
  bool wants_hostile = world->brains.at[actor] != NULL;
  for (uint32_t i = lk_first_sensor(p, actor); i != LK_NO; i = lk_next_sensor(p, i)) {
    const lurk_sight_def *def = &p->sights.at[i].def;
    if (!def->enabled) continue;
    lurk_id sensor = lk_ids_at(&p->sensor_ids, i);
    if (def->line_of_sight) check_walls(c, i, sensor, name.text);
    check_targets(c, i, sensor, name.text);
    check_range(c, i, sensor, name.text);
    wants_hostile |= def->attitudes == LURK_WATCH_HOSTILE;
  }
  lurk_id id = lk_ids_at(&world->bodies.ids, actor);
  uint32_t team = p->actors.at[actor].team;
  if (wants_hostile && !has_hostile(c, team))
    lk_warn(&c->list, LURK_WARNING_NO_HOSTILE, id, "nobody is hostile to %s: %s", name.text,
            team == LURK_NO_TEAM ? "give it a team" : "put the player on another team");
  if (!world->bodies.space.is_3d && has_depth(world, actor)) warn_of_depth(c, id, name.text);
}

static void check_angels(checker *c) {
  const lurk_world *world = c->world;
  for (uint32_t i = 0; i < world->view_ids.slots.count; i++)
    if (lk_ids_live(&world->view_ids, i)) return;
  for (uint32_t i = 0; i < lk_body_count(&world->bodies); i++) {
    const lurk_machine *brain = world->brains.at[i];
    if (!brain || !lurk_has_settings(world, brain->moment.kind, LURK_DEF_ANGEL)) continue;
    lk_warn(&c->list, LURK_WARNING_NO_VIEW, brain->moment.actor,
            "nothing can watch %s, so it never freezes: give the player a view",
            lk_body_name(&world->bodies, i).text);
    return;
  }
}

static void check_world(checker *c) {
  lurk_world *world = c->world;
  const lk_solids *solids = &world->solids;
  if (c->has_walls && !(world->def.blocking_layers & c->wall_layers))
    lk_warn(&c->list, LURK_WARNING_NO_WALL_MATCHES, LURK_NONE,
            "no wall blocks sight: the world's blocking_layers are 0x%" PRIX32
            ", and the walls are on 0x%" PRIX32,
            world->def.blocking_layers, c->wall_layers);
  for (uint32_t i = 0; i < lk_body_count(&world->bodies); i++)
    if (lk_ids_live(&world->bodies.ids, i)) check_actor(c, i);
  for (uint32_t i = 0; i < solids->ids.slots.count && !solids->space.is_3d; i++)
    if (lk_ids_live(&solids->ids, i) &&
        (solids->all.at[i].has_depth || solids->all.at[i].position.z != 0))
      warn_of_depth(c, lk_ids_at(&solids->ids, i), lk_solid_name(solids, i).text);
  for (uint32_t i = 0; i < world->perception.occluders.count; i++)
    if (!lk_occluder_is_ready(&world->perception, i))
      lk_warn(&c->list, LURK_WARNING_NO_PHYSICS, world->perception.occluders.at[i].id,
              "an occluder hook has no physics to ask, so it blocks every line");
}

lurk_status lurk_check_sized(lurk_world *world, lurk_warning *warnings, uint32_t capacity,
                             uint32_t *count, size_t size) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_list(world, warnings, capacity, count));
  LK_TRY(lk_check_not_in_hook(world, "lurk_check"));
  checker c = {.world = world, .list = {warnings, capacity, 0, size}};
  bool surveyed = survey(&c) && lk_survey_paths(world);
  if (surveyed) {
    check_world(&c);
    check_angels(&c);
    lk_check_paths(world, &c.list);
    lk_check_sound(world, &c.list);
  }
  lk_release_array(&world->context, c.teams);
  if (!surveyed) return lk_out_of_memory(&world->context);
  *count = c.list.count;
  return LURK_OK;
}
