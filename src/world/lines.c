// Testing lines and casting rays, in batches that threads share.
#include "world/world.h"

#include <inttypes.h>

enum { LEAST_LINES_PER_JOB = 256 };

typedef struct line_batch {
  const lurk_world *world;
  lk_filter filter;
  const lurk_line *lines;
  uint32_t count, job_count;
  void *results;
  size_t result_size;
} line_batch;

static lurk_status read_filter(lurk_world *world, const lurk_filter_def *given, lk_filter *filter) {
  *filter = (lk_filter){world->def.blocking_layers, LURK_BLOCKS_SIGHT, LK_NO, LK_NO, LK_NO};
  if (!given) return LURK_OK;
  lurk_filter_def def;
  LK_TRY(lk_read(world, LURK_DEF_FILTER, given, &def));
  filter->blocks = def.blocks;
  if (def.layers != LURK_WORLD_LAYERS || def.blocks != LURK_BLOCKS_SIGHT)
    filter->layers = (uint32_t)def.layers;
  LK_TRY(lk_find_optional_actor(world, def.looker, "filter.looker", &filter->looker));
  return lk_find_optional_actor(world, def.target, "filter.target", &filter->target);
}

static lurk_status check_lines(lurk_world *world, const lurk_line *lines, uint32_t count) {
  LK_TRY(lk_need(world, lines));
  if (count <= INT32_MAX &&
      world->solids.kernels->are_plain((const lurk_vec3 *)lines, 2 * count, 0, NULL))
    return LURK_OK;
  for (uint32_t i = 0; i < count; i++) {
    bool starts_well = lk_in_bounds(lines[i].from);
    if (starts_well && lk_in_bounds(lines[i].to)) continue;
    char what[LURK_TEXT_SIZE];
    lk_format(what, "lines[%" PRIu32 "].%s", i, starts_well ? "to" : "from");
    return lk_check_vector(&world->context, what, starts_well ? lines[i].to : lines[i].from);
  }
  return LURK_OK;
}

static lurk_line line_at(const line_batch *batch, uint32_t i) {
  lk_space space = batch->world->solids.space;
  return (lurk_line){lk_in_space(space, batch->lines[i].from),
                     lk_in_space(space, batch->lines[i].to)};
}

static void test_lines(void *data, uint32_t job) {
  const line_batch *batch = data;
  bool *clear = batch->results;
  const lk_solids *solids = &batch->world->solids;
  uint32_t start = lk_job_start(batch->count, job, batch->job_count);
  uint32_t end = lk_job_start(batch->count, job + 1, batch->job_count);
  if (solids->space.is_3d)
    solids->kernels->test_lines(solids, &batch->filter, 0, batch->lines + start, end - start,
                                clear + start);
  else
    for (uint32_t i = start; i < end; i++)
      clear[i] = !lk_is_blocked(solids, &batch->filter, line_at(batch, i));
}

static lurk_hit public_hit(const lurk_world *world, lurk_line line, lk_hit hit) {
  lurk_hit result = {
      .point = lk_hit_point(line, hit),
      .normal = lk_round(hit.crossing.normal),
      .fraction = (float)hit.crossing.fraction,
      .distance = (float)(hit.crossing.fraction * lk_length(lk_between(line.from, line.to)))};
  if (hit.solid == LK_NO) return result;
  const lk_solid *solid = &world->solids.all.at[hit.solid];
  result.solid = lk_ids_at(&world->solids.ids, hit.solid);
  result.solid_user = solid->user;
  result.actor = lk_ids_at(&world->bodies.ids, solid->actor);
  result.actor_user = lk_body_user(&world->bodies, solid->actor);
  return result;
}

static void cast_rays(void *data, uint32_t job) {
  const line_batch *batch = data;
  uint32_t end = lk_job_start(batch->count, job + 1, batch->job_count);
  for (uint32_t i = lk_job_start(batch->count, job, batch->job_count); i < end; i++) {
    lurk_line line = line_at(batch, i);
    lurk_hit hit =
        public_hit(batch->world, line, lk_cast(&batch->world->solids, &batch->filter, line));
    lk_copy_result((char *)batch->results + i * batch->result_size, batch->result_size, &hit,
                   sizeof hit);
  }
}

static lurk_status run(lurk_world *world, const lurk_filter_def *filter, lurk_job_fn *job,
                       line_batch batch) {
  LK_TRY(read_filter(world, filter, &batch.filter));
  if (batch.count == 0) return LURK_OK;
  LK_TRY(check_lines(world, batch.lines, batch.count));
  batch.world = world;
  batch.job_count = lk_jobs_for(&world->jobs, batch.count, LEAST_LINES_PER_JOB);
  lk_run_jobs(&world->jobs, job, &batch, batch.job_count);
  return LURK_OK;
}

lurk_status lurk_test_lines(lurk_world *world, const lurk_line *lines, uint32_t count,
                            const lurk_filter_def *filter, bool *clear) {
  LK_NEED_WORLD(world);
  if (count > 0) LK_TRY(lk_need(world, clear));
  return run(world, filter, test_lines,
             (line_batch){.lines = lines, .count = count, .results = clear});
}

lurk_status lurk_test_line(lurk_world *world, lurk_vec3 from, lurk_vec3 to,
                           const lurk_filter_def *filter, bool *clear) {
  LK_NEED_WORLD(world);
  LK_TRY(lk_check_vector(&world->context, "from", from));
  LK_TRY(lk_check_vector(&world->context, "to", to));
  return lurk_test_lines(world, &(lurk_line){from, to}, 1, filter, clear);
}

lurk_status lurk_cast_rays_sized(lurk_world *world, const lurk_line *lines, uint32_t count,
                                 const lurk_filter_def *filter, lurk_hit *hits, size_t size) {
  LK_NEED_WORLD(world);
  if (count > 0) LK_TRY(lk_need(world, hits));
  return run(world, filter, cast_rays,
             (line_batch){.lines = lines, .count = count, .results = hits, .result_size = size});
}
