#include "geometry/solids.h"

#include "geometry/recipe.h"

static lk_tree *tree_of(lk_solids *solids, const lk_solid *solid) {
  return &solids->trees[solid->moving ? LK_MOVING : LK_FIXED];
}

static lk_box piece_box(const lk_solids *solids, uint32_t index) {
  lk_piece piece = solids->pieces.at[index];
  return lk_part_box(&solids->all.at[piece.solid].shape, piece.part);
}

static void measure_bounds(const lk_solids *solids, lk_solid *solid) {
  solid->bounds = solid->first_piece == LK_NO ? lk_box_at(solid->position) : lk_empty_box();
  for (uint32_t i = solid->first_piece; i != LK_NO; i = solids->pieces.at[i].next)
    lk_box_join(&solid->bounds, piece_box(solids, i));
}

static lk_frame frame_of(const lk_solids *solids, const lk_solid *solid) {
  lk_space space = solids->space;
  lk_frame frame = lk_frame_of(lk_in_space(space, solid->position), solid->rotation);
  if (!solid->follows) return frame;
  lk_angle heading = lk_body_heading(solids->bodies, solid->actor);
  lk_vec origin = lk_widen(lk_body_position(solids->bodies, solid->actor));
  return (lk_frame){lk_turn(space, heading, frame.x), lk_turn(space, heading, frame.y),
                    lk_turn(space, heading, frame.z),
                    lk_add(lk_turn(space, heading, frame.origin), origin)};
}

static lurk_status check_rotation(const lk_solids *solids, const char *what, lurk_quat q) {
  if (solids->space.is_3d || (q.x == 0 && q.y == 0)) return LURK_OK;
  return lk_refuse(solids->context, "%s is (%s, %s, %s, %s), but a 2D world turns only about z",
                   what, lk_number(q.x).text, lk_number(q.y).text, lk_number(q.z).text,
                   lk_number(q.w).text);
}

void lk_solids_refilter(lk_solids *solids, uint32_t index) {
  const lk_solid *solid = &solids->all.at[index];
  lk_set_bit(&solids->altered, index, true);
  if (solids->space.is_3d) return;
  bool blocks_sight = solid->enabled && solid->blocks & LURK_BLOCKS_SIGHT;
  for (uint32_t i = solid->first_piece; i != LK_NO; i = solids->pieces.at[i].next) {
    lk_slab slab = lk_part_slab(&solid->shape, solids->pieces.at[i].part);
    slab.sight_layers = blocks_sight ? solid->layers : 0;
    // Whether an actor's solid blocks a look depends on who looks at whom.
    if (solid->actor != LK_NO) slab.margin = -fabsf(slab.margin);
    solids->slabs.at[i] = slab;
  }
}

static bool reserve_pieces(lk_solids *solids, uint64_t count) {
  uint64_t total = solids->pieces.count + count - LK_MIN(count, solids->free_piece_count);
  return lk_reserve(solids->context, solids->pieces, total) &&
         lk_reserve(solids->context, solids->slabs, solids->space.is_3d ? 0 : total);
}

static void make_pieces(lk_solids *solids, uint32_t index, uint32_t count) {
  lk_solid *solid = &solids->all.at[index];
  for (uint32_t part = count; part-- > 0;) {
    uint32_t piece = solids->free_piece;
    if (solids->free_piece_count) {
      solids->free_piece = solids->pieces.at[piece].next;
      solids->free_piece_count--;
    } else {
      piece = solids->pieces.count++;
    }
    solids->pieces.at[piece] = (lk_piece){index, part, solid->first_piece};
    solid->first_piece = piece;
  }
}

// They must be out of their tree.
static void free_pieces(lk_solids *solids, lk_solid *solid) {
  while (solid->first_piece != LK_NO) {
    uint32_t piece = solid->first_piece;
    solid->first_piece = solids->pieces.at[piece].next;
    solids->pieces.at[piece] = (lk_piece){LK_NO, 0, solids->free_piece};
    solids->free_piece = piece;
    solids->free_piece_count++;
  }
}

void lk_solid_release(lk_context *context, lk_solid *solid) {
  lk_shape_release(context, &solid->shape);
  lk_release(context, solid->name);
  lk_release(context, solid->recipe);
  solid->name = NULL;
  solid->recipe = NULL;
}

static bool rebuild_fixed_tree(lk_solids *solids, uint32_t count) {
  lk_boxed *entries = lk_allocate(solids->context, count, sizeof *entries);
  if (!entries) return false;
  uint32_t filled = 0;
  for (uint32_t i = 0; i < solids->pieces.count; i++) {
    uint32_t solid = solids->pieces.at[i].solid;
    if (solid != LK_NO && !solids->all.at[solid].moving)
      entries[filled++] = (lk_boxed){piece_box(solids, i), i};
  }
  lk_tree tree = {.is_3d = solids->space.is_3d};
  bool built = lk_tree_build(solids->context, &tree, entries, filled, solids->pieces.count);
  lk_release(solids->context, entries);
  lk_tree_release(solids->context, built ? &solids->trees[LK_FIXED] : &tree);
  if (!built) return false;
  solids->trees[LK_FIXED] = tree;
  solids->built_count = filled;
  return true;
}

// Takes the solid's pieces out of their tree, up to but not including `end`.
static void unindex(lk_solids *solids, const lk_solid *solid, uint32_t end) {
  for (uint32_t i = solid->first_piece; i != end; i = solids->pieces.at[i].next)
    lk_tree_remove(tree_of(solids, solid), i);
}

static bool index_pieces(lk_solids *solids, const lk_solid *solid, uint32_t count) {
  lk_tree *tree = tree_of(solids, solid);
  uint32_t limit = solids->pieces.count, total = tree->item_count + count;
  // A tree built whole is tighter. Building it anew each time it grows by a quarter keeps it so, at
  // a constant share of the time spent adding.
  if (!solid->moving && total > solids->built_count + solids->built_count / 4 + 32)
    return rebuild_fixed_tree(solids, total);
  if (solid->moving && !lk_tree_reserve_moving(solids->context, tree, limit, count)) return false;
  for (uint32_t i = solid->first_piece; i != LK_NO; i = solids->pieces.at[i].next) {
    if (!solid->moving && !lk_tree_reserve_one(solids->context, tree, limit)) {
      unindex(solids, solid, i);
      return false;
    }
    lk_tree_insert(tree, i, piece_box(solids, i));
  }
  return true;
}

static lk_solid solid_of(const lurk_solid_def *def, uint32_t actor) {
  bool follows = def->follows && actor != LK_NO;
  return (lk_solid){.layers = def->layers,
                    .actor = actor,
                    .blocks = (uint8_t)def->blocks,
                    .given_shape = (uint8_t)def->shape,
                    .enabled = def->enabled,
                    .follows = follows,
                    .movable = def->movable,
                    .door = def->door,
                    .cost = def->cost,
                    .transmission = def->transmission,
                    .moving = follows,
                    .first_piece = LK_NO,
                    .position = def->position,
                    .rotation = def->rotation,
                    .user = def->user};
}

static bool note_recipe(lk_context *context, lk_solid *solid, const lurk_solid_def *def,
                        bool keeps_it) {
  lk_stream stream;
  lk_open_stream(&stream, NULL, 0);
  lk_write_recipe(&stream, def);
  solid->recipe_size = (uint32_t)lk_stream_size(&stream);
  solid->print = lk_close_stream(&stream);
  if (!keeps_it) return true;
  if (!(solid->recipe = lk_allocate(context, solid->recipe_size, 1))) return false;
  lk_open_stream(&stream, solid->recipe, solid->recipe_size);
  lk_write_recipe(&stream, def);
  lk_close_stream(&stream);
  return true;
}

// One that follows is shaped at the origin, since its actor may not be there yet.
lurk_status lk_solid_create(lk_solids *solids, const lurk_solid_def *def, uint32_t actor,
                            bool keeps_recipe, lk_solid *solid) {
  lk_context *context = solids->context;
  LK_TRY(check_rotation(solids, "solid.rotation", def->rotation));
  *solid = solid_of(def, actor);
  solid->origin = lk_placement_of(solid);
  lk_frame frame = lk_frame_of(lk_in_space(solids->space, def->position), def->rotation);
  LK_TRY(lk_shape_create(context, solids->space, def, &frame, &solid->shape));
  solid->has_depth = !solids->space.is_3d && lk_shape_has_depth(def);
  if (lk_copy_name(context, def->name, &solid->name) &&
      note_recipe(context, solid, def, keeps_recipe))
    return LURK_OK;
  lk_solid_release(context, solid);
  return lk_out_of_memory(context);
}

static bool reserve_slots(lk_solids *solids, uint32_t slots, uint32_t actors) {
  lk_context *context = solids->context;
  return lk_reserve(context, solids->all, slots) &&
         lk_reserve(context, solids->in_level, lk_words_for(slots)) &&
         lk_reserve(context, solids->altered, lk_words_for(slots)) &&
         lk_reserve(context, solids->first_of_actor, actors);
}

bool lk_solids_reserve(lk_solids *solids, uint32_t slots, uint32_t actors, uint64_t parts) {
  return reserve_slots(solids, slots, actors) && reserve_pieces(solids, parts) &&
         (parts == 0 || lk_tree_reserve_moving(solids->context, &solids->trees[LK_MOVING],
                                               solids->pieces.capacity, (uint32_t)parts));
}

// An actor's solids are chained from the highest slot down, whatever order they came in.
static uint32_t *link_to(lk_solids *solids, uint32_t index) {
  uint32_t *link = &solids->first_of_actor.at[solids->all.at[index].actor];
  while (*link > index + 1) link = &solids->all.at[*link - 1].next_of_actor;
  return link;
}

static void join_actor(lk_solids *solids, uint32_t index) {
  lk_solid *solid = &solids->all.at[index];
  solids->follower_count += solid->follows;
  if (solid->actor == LK_NO) return;
  uint32_t *link = link_to(solids, index);
  solid->next_of_actor = *link;
  *link = index + 1;
}

lurk_status lk_solids_add(lk_solids *solids, const lurk_solid_def *def, uint32_t actor,
                          lurk_id *id) {
  lk_context *context = solids->context;
  uint32_t index;
  LK_TRY(lk_ids_prepare(context, &solids->ids, &index));
  if (!reserve_slots(solids, index + 1, actor == LK_NO ? 0 : actor + 1))
    return lk_out_of_memory(context);
  lk_solid *solid = &solids->all.at[index];
  bool is_level = !solids->is_in_play && actor == LK_NO;
  LK_TRY(lk_solid_create(solids, def, actor, !is_level, solid));
  if (solid->follows) {
    lk_frame frame = frame_of(solids, solid);
    lk_shape_place(&solid->shape, &frame);
  }
  uint32_t count = lk_part_count(&solid->shape);
  bool fits = reserve_pieces(solids, count);
  if (fits) make_pieces(solids, index, count);
  if (!fits || !index_pieces(solids, solid, count)) {
    free_pieces(solids, solid);
    lk_solid_release(context, solid);
    return lk_out_of_memory(context);
  }
  measure_bounds(solids, solid);
  lk_solids_refilter(solids, index);
  join_actor(solids, index);
  lk_set_bit(&solids->in_level, index, is_level);
  lk_set_bit(&solids->altered, index, false);
  solids->is_keyed &= !is_level;
  solid->placed_at = ++solids->placings;
  *id = lk_ids_issue(&solids->ids);
  return LURK_OK;
}

void lk_solids_detach(lk_solids *solids, uint32_t index) {
  lk_solid *solid = &solids->all.at[index];
  if (solid->actor != LK_NO) *link_to(solids, index) = solid->next_of_actor;
  solids->follower_count -= solid->follows;
  unindex(solids, solid, LK_NO);
  free_pieces(solids, solid);
  lk_set_bit(&solids->altered, index, true);
}

void lk_solids_remove(lk_solids *solids, uint32_t index) {
  lk_solids_detach(solids, index);
  lk_ids_retire(&solids->ids, index);
  if (lk_bit(&solids->in_level, index)) {
    if (solids->is_in_play) return;
    solids->is_keyed = false;
    lk_set_bit(&solids->in_level, index, false);
  }
  lk_solid_release(solids->context, &solids->all.at[index]);
  lk_ids_recycle(&solids->ids, index);
}

// The solid must be in the moving tree, unless `arriving` puts it there.
static void place(lk_solids *solids, uint32_t index, bool arriving) {
  lk_solid *solid = &solids->all.at[index];
  lk_frame frame = frame_of(solids, solid);
  lk_shape_place(&solid->shape, &frame);
  measure_bounds(solids, solid);
  bool is_one_piece = lk_part_count(&solid->shape) == 1;
  for (uint32_t i = solid->first_piece; i != LK_NO; i = solids->pieces.at[i].next)
    (arriving ? lk_tree_insert : lk_tree_move)(&solids->trees[LK_MOVING], i,
                                               is_one_piece ? solid->bounds : piece_box(solids, i));
  lk_solids_refilter(solids, index);
}

void lk_solids_attach(lk_solids *solids, uint32_t index) {
  lk_solid *solid = &solids->all.at[index];
  solid->moving = true;
  make_pieces(solids, index, lk_part_count(&solid->shape));
  join_actor(solids, index);
  place(solids, index, true);
}

lurk_status lk_solids_prepare_move(lk_solids *solids, uint32_t index, lurk_quat rotation) {
  LK_TRY(check_rotation(solids, "rotation", rotation));
  const lk_solid *solid = &solids->all.at[index];
  if (!solid->moving && !lk_tree_reserve_moving(solids->context, &solids->trees[LK_MOVING],
                                                solids->pieces.count, lk_part_count(&solid->shape)))
    return lk_out_of_memory(solids->context);
  return LURK_OK;
}

void lk_solids_move(lk_solids *solids, uint32_t index, lurk_vec3 position, lurk_quat rotation) {
  lk_solid *solid = &solids->all.at[index];
  bool arriving = !solid->moving;
  if (arriving) {
    unindex(solids, solid, LK_NO);
    solid->moving = true;
  }
  solid->position = position;
  solid->rotation = rotation;
  solid->has_moved = true;
  place(solids, index, arriving);
}

static uint32_t first_of(const lk_solids *solids, uint32_t actor) {
  return actor < solids->first_of_actor.capacity ? solids->first_of_actor.at[actor] : 0;
}

void lk_solids_follow(lk_solids *solids, uint32_t actor) {
  for (uint32_t i = first_of(solids, actor); i; i = solids->all.at[i - 1].next_of_actor)
    if (solids->all.at[i - 1].follows) place(solids, i - 1, false);
}

void lk_solids_remove_of_actor(lk_solids *solids, uint32_t actor) {
  for (uint32_t first; (first = first_of(solids, actor)) != 0;) lk_solids_remove(solids, first - 1);
}

void lk_solids_release(lk_solids *solids) {
  lk_context *context = solids->context;
  for (uint32_t i = 0; i < solids->ids.slots.count; i++)
    lk_solid_release(context, &solids->all.at[i]);
  for (int i = 0; i < LK_TREES; i++) lk_tree_release(context, &solids->trees[i]);
  lk_ids_release(context, &solids->ids);
  lk_release_array(context, solids->all);
  lk_release_array(context, solids->pieces);
  lk_release_array(context, solids->slabs);
  lk_release_array(context, solids->first_of_actor);
  lk_release_array(context, solids->in_level);
  lk_release_array(context, solids->altered);
  lk_release_array(context, solids->keyed);
}
