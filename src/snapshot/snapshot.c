// The public calls, and the order in which the parts are saved, loaded and swapped in.
#include "snapshot/snapshot.h"

typedef struct world_row {
  uint32_t space, up, blocking_layers, seed, closed_count;
  float ambient;
  double time;
  lk_prints prints;
} world_row;

static const lurk_member world_members[] = {LK_MEMBER(world_row, space, INT32),
                                            LK_MEMBER(world_row, up, INT32),
                                            LK_MEMBER(world_row, blocking_layers, INT32),
                                            LK_MEMBER(world_row, seed, INT32),
                                            LK_MEMBER(world_row, closed_count, INT32),
                                            LK_MEMBER(world_row, time, DOUBLE),
                                            LK_MEMBER(world_row, prints.solids, INT64),
                                            LK_MEMBER(world_row, prints.links, INT64),
                                            LK_MEMBER(world_row, prints.navmeshes, INT64),
                                            LK_MEMBER(world_row, ambient, FLOAT)};

static const lk_layout worlds = LK_ROWS("world", world_members);
static const lk_layout notes = LK_ROWS("note", lk_one_byte);

// The longest step is lost in rounding long before this, so no world's time can pass it.
#define LATEST_TIME 0x1p80

lurk_status lurk_seal_level(lurk_world *world) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_idle(world, "lurk_seal_level"));
  lk_seal_level(&world->solids);
  world->link_print = lk_print_links(&world->navigation.terrain);
  return LURK_OK;
}

static lurk_status describe_world(lurk_world *world, const char *call, world_row *row) {
  LK_TRY(lk_check_idle(world, call));
  if (!lk_key_level(&world->solids)) return lk_out_of_memory(&world->context);
  uint64_t links =
      world->solids.is_in_play ? world->link_print : lk_print_links(&world->navigation.terrain);
  *row = (world_row){world->def.space,
                     world->def.space == LURK_3D ? world->def.up : 0,
                     world->def.blocking_layers,
                     world->def.seed,
                     world->closed_count,
                     world->def.ambient,
                     world->perception.time,
                     {world->solids.level_print, links, lk_print_navmeshes(&world->navigation)}};
  return LURK_OK;
}

static lurk_status save_parts(lurk_world *world, const char *call, lk_saver *saver) {
  world_row row;
  LK_TRY(describe_world(world, call, &row));
  if (!lk_resume(&world->navigation)) return lk_out_of_memory(&world->context);
  lk_begin_table(saver, &worlds);
  lk_put_row(saver, &row);
  lk_save_kinds(saver, world);
  lk_save_actors(saver, world);
  lk_save_senses(saver, world);
  uint64_t senses_with_origins = lk_save_percepts(saver, world);
  lk_save_stealth(saver, world);
  lk_save_queues(saver, world);
  lk_save_news(saver, world, senses_with_origins);
  lk_save_brains(saver, world);
  lk_save_solids(saver, world);
  lk_save_terrain(saver, world);
  lk_save_movers(saver, world);
  lk_save_searches(saver, world);
  lk_save_planner(saver, world);
  lk_save_turns(saver, world);
  lk_save_responses(saver, world);
  lk_save_evidence(saver, world);
  return LURK_OK;
}

lurk_status lurk_save_snapshot(lurk_world *world, const void *note, uint32_t note_size, void *bytes,
                               uint32_t capacity, uint32_t *count) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_list(world, bytes, capacity, count));
  if (note_size > 0) LK_TRY(lk_need(world, note));
  lk_saver saver;
  uint64_t size;
  lk_begin_snapshot(&saver, bytes, capacity);
  LK_TRY(save_parts(world, "lurk_save_snapshot", &saver));
  lk_begin_table(&saver, &notes);
  lk_put_blob(&saver, note, note_size);
  lk_end_snapshot(&saver, &size);
  if (size > UINT32_MAX)
    return lk_fail(&world->context, LURK_ERROR_LIMIT, "the snapshot would take over 4 GiB");
  lk_begin_play(world);
  *count = (uint32_t)size;
  return LURK_OK;
}

lurk_status lurk_get_hash(lurk_world *world, uint64_t *hash) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_need(world, hash));
  lk_saver saver;
  uint64_t size;
  lk_begin_snapshot(&saver, NULL, 0);
  LK_TRY(save_parts(world, "lurk_get_hash", &saver));
  *hash = lk_end_snapshot(&saver, &size);
  return LURK_OK;
}

static lurk_status find_note(lk_context *context, const void *bytes, uint32_t count,
                             const void **note, uint32_t *note_size) {
  lk_contents contents;
  lk_cursor rows;
  LK_TRY(lk_check_given(context, "note", note));
  LK_TRY(lk_check_given(context, "note_size", note_size));
  LK_TRY(lk_open_snapshot(context, bytes, count, &contents));
  lk_open_table(&contents, &notes, &rows);
  *note = rows.at;
  *note_size = rows.left;
  return LURK_OK;
}

lurk_status lurk_find_snapshot_note(const void *bytes, uint32_t count, const void **note,
                                    uint32_t *note_size, lurk_message *error) {
  lk_context context = {0};
  lurk_status status = find_note(&context, bytes, count, note, note_size);
  if (error) *error = context.error;
  return status;
}

static const char *space_name(const world_row *row) {
  if (row->space == LURK_2D) return "2D";
  return row->up == LURK_UP_Y ? "3D with y up" : "3D with z up";
}

static lurk_status compare_levels(lk_loader *loader, lk_prints saved, lk_prints own) {
  const char *const parts[] = {"solids", "links", "navmeshes"};
  const bool differs[] = {saved.solids != own.solids, saved.links != own.links,
                          saved.navmeshes != own.navmeshes};
  loader->has_same_links = !differs[1];
  loader->has_same_ground = !differs[0] && !differs[1] && !differs[2];
  for (size_t i = 0; i < LK_COUNT(parts); i++)
    if (differs[i])
      LK_TRY(lk_report_mismatch(loader, LURK_MISMATCH_LEVEL,
                                "the level's %s are not as they were, so actors plan again",
                                parts[i]));
  return LURK_OK;
}

static lurk_status load_world(lk_loader *loader, const world_row *own) {
  lurk_world *next = &loader->next;
  world_row row = *own; // Its settings are the defaults, but not what play has done.
  row.time = row.closed_count = 0;
  lk_cursor rows;
  lk_open_table(&loader->contents, &worlds, &rows);
  LK_EXPECT(loader, lk_take_row(&rows, &row) && row.time >= 0 && row.time <= LATEST_TIME, "times");
  if (row.space != own->space || row.up != own->up)
    return lk_refuse(loader->context, "the snapshot is %s, but the world is %s", space_name(&row),
                     space_name(own));
  next->def.blocking_layers = next->perception.blocking_layers = row.blocking_layers;
  LK_EXPECT(loader, row.ambient >= 0 && row.ambient <= 1, "lights");
  next->def.ambient = row.ambient;
  next->perception.lighting = lk_make_lighting(next->bodies.space, row.ambient);
  next->def.seed = row.seed;
  next->closed_count = row.closed_count;
  next->perception.time = row.time;
  return compare_levels(loader, row.prints, own->prints);
}

static lurk_status load_parts(lk_loader *loader, const world_row *own) {
  lurk_world *world = loader->world, *next = &loader->next;
  LK_TRY(load_world(loader, own));
  LK_TRY(lk_load_kinds(loader));
  LK_TRY(lk_load_actors(loader));
  LK_TRY(lk_load_senses(loader));
  LK_TRY(lk_load_percepts(loader));
  LK_TRY(lk_load_stealth(loader));
  LK_TRY(lk_load_queues(loader));
  LK_TRY(lk_load_news(loader));
  LK_TRY(lk_load_brains(loader));
  LK_TRY(lk_load_solids(loader));
  LK_TRY(lk_load_terrain(loader));
  LK_TRY(lk_load_searches(loader));
  LK_TRY(lk_load_planner(loader));
  LK_TRY(lk_load_turns(loader));
  LK_TRY(lk_load_responses(loader));
  LK_TRY(lk_load_evidence(loader));
  LK_ROOM(loader, lk_reserve_more(loader->context, next->journal.events, next->brain_count));
  LK_ROOM(loader, next->navigation.movers.count == 0 ||
                      lk_reserve_crowd_of(world, next->bodies.positions.capacity));
  return LURK_OK;
}

// An empty world beside this one, which borrows its memory, its level and its scratch.
static void set_stage(lk_loader *loader, lurk_world *world) {
  lurk_world *next = &loader->next;
  const lk_perception *p = &world->perception;
  loader->world = world;
  loader->context = &world->context;
  loader->solid_ids.kind = LK_SOLID;
  loader->default_actor = loader->sound_actor = lurk_default_actor(world);
  loader->default_sight = lurk_default_sight(world);
  next->def = world->def;
  next->bodies = (lk_bodies){.space = world->bodies.space, .ids.kind = LK_ACTOR};
  next->view_ids.kind = LK_VIEW;
  next->perception = (lk_perception){.context = p->context,
                                     .jobs = p->jobs,
                                     .bodies = &next->bodies,
                                     .solids = p->solids,
                                     .world = world,
                                     .sensor_ids.kind = LK_SENSOR,
                                     .work = p->work};
  lk_navigation_start(&next->navigation, loader->context, &next->bodies, &world->solids,
                      world->def.units_per_metre);
}

static void swap_in(lk_loader *loader) {
  lurk_world *world = loader->world, *next = &loader->next;
  lk_fill_brains(loader);
  world->def = next->def;
  LK_SWAP(world->bodies, next->bodies);
  LK_SWAP(world->brains, next->brains);
  LK_SWAP(world->brain_count, next->brain_count);
  LK_SWAP(world->alarms, next->alarms);
  LK_SWAP(world->searches, next->searches);
  LK_SWAP(world->lives, next->lives);
  LK_SWAP(world->blows, next->blows);
  LK_SWAP(world->turns, next->turns);
  LK_SWAP(world->responses, next->responses);
  LK_SWAP(world->evidence, next->evidence);
  LK_SWAP(world->leavers, next->leavers);
  LK_SWAP(world->view_ids, next->view_ids);
  LK_SWAP(world->lenses, next->lenses);
  LK_SWAP(world->journal.events, next->journal.events);
  world->closed_count = next->closed_count;
  world->journal.told = world->journal.reason_count = 0;
  // Any brain may be winding up, and any actor may have been reset.
  world->journal.windups = world->brain_count;
  world->has_resets = true;
  world->has_roster = false;
  lk_swap_senses(world, next);
  lk_change_solids(loader);
  lk_swap_terrain(loader);
  lk_recall_changes(loader);
  lk_take_movers(&world->navigation, &next->navigation);
}

// Frees what was not swapped in, or what was swapped out.
static void clear_stage(lk_loader *loader) {
  lk_context *context = loader->context;
  lurk_world *next = &loader->next;
  lk_release_spare_brains(loader);
  lk_disown_names(loader);
  lk_disown_patrols(loader);
  for (uint32_t i = 0; i < loader->solid_changes.count; i++)
    if (loader->solid_changes.at[i].is_new)
      lk_solid_release(context, &loader->solid_changes.at[i].made);
  next->perception.work = NULL;
  lk_perception_release(&next->perception);
  lk_release_searches(context, &next->searches);
  lk_navigation_release(&next->navigation);
  lk_bodies_release(context, &next->bodies);
  lk_ids_release(context, &next->view_ids);
  lk_ids_release(context, &loader->solid_ids);
  lk_release(context, next->turns.at);
  lk_release(context, next->responses.at);
  lk_release_evidence(context, &next->evidence);
  void *const arrays[] = {next->brains.at,          next->alarms.at,        next->lives.at,
                          next->blows.at,           next->leavers.at,       next->lenses.at,
                          next->journal.events.at,  loader->kinds.at,       loader->states.at,
                          loader->slots.at,         loader->facts.at,       loader->kinds_of.at,
                          loader->solid_changes.at, loader->kept_solids.at, loader->keepers.at};
  for (size_t i = 0; i < LK_COUNT(arrays); i++) lk_release(context, arrays[i]);
}

static lurk_status refuse_mismatch(lurk_world *world) {
  unsigned others = world->mismatches.count - 1;
  char more[LURK_TEXT_SIZE] = "";
  if (others > 0) lk_format(more, " (and %u more)", others);
  return lk_refuse(&world->context, "a strict restore needs all to match, but %s%s",
                   world->mismatches.at[0].text, more);
}

lurk_status lurk_restore_snapshot(lurk_world *world, const void *bytes, uint32_t count,
                                  bool strict) {
  LK_NEED_WORLD(world);
  world_row own;
  lk_loader loader = {0};
  LK_TRY(describe_world(world, "lurk_restore_snapshot", &own));
  world->mismatches.count = 0;
  LK_TRY(lk_open_snapshot(&world->context, bytes, count, &loader.contents));
  set_stage(&loader, world);
  lurk_status status = load_parts(&loader, &own);
  if (status == LURK_OK && strict && world->mismatches.count > 0) status = refuse_mismatch(world);
  if (status == LURK_OK) {
    lk_begin_play(world);
    swap_in(&loader);
  }
  clear_stage(&loader);
  // If memory runs out for this, the next step or save does it.
  if (status == LURK_OK) lk_resume(&world->navigation);
  return status;
}

lurk_status lurk_get_mismatches_sized(lurk_world *world, lurk_mismatch *mismatches,
                                      uint32_t capacity, uint32_t *count, size_t size) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_list(world, mismatches, capacity, count));
  *count = world->mismatches.count;
  for (uint32_t i = 0; i < LK_MIN(*count, capacity); i++)
    lk_copy_result((char *)mismatches + i * size, size, &world->mismatches.at[i],
                   sizeof *mismatches);
  return LURK_OK;
}
