# The core library. It needs only the C library.
add_library(lurk
  base/array.c
  base/bytes.c
  base/context.c
  base/cpu.c
  base/fields.c
  base/ids.c
  base/lists.c
  base/maths.c
  base/names.c
  base/sort.c
  base/stream.c
  base/text.c

  base/tables/brains.c
  base/tables/evidence.c
  base/tables/index.c
  base/tables/navigation.c
  base/tables/search.c
  base/tables/senses.c
  base/tables/world.c

  enemies/alarm.c
  enemies/angel.c
  enemies/angel_detour.c
  enemies/angel_stride.c
  enemies/attention.c
  enemies/calm.c
  enemies/combat.c
  enemies/hunting.c
  enemies/injury.c
  enemies/mind.c
  enemies/queueing.c
  enemies/search.c
  enemies/stock.c
  enemies/ways.c

  geometry/bodies.c
  geometry/crossing_flat.c
  geometry/crossing_round.c
  geometry/exact.c
  geometry/fans.c
  geometry/glimpse.c
  geometry/hull.c
  geometry/level.c
  geometry/mesh.c
  geometry/muffle.c
  geometry/points.c
  geometry/rays.c
  geometry/recipe.c
  geometry/screens.c
  geometry/shape.c
  geometry/shape_create.c
  geometry/solids.c
  geometry/surface.c
  geometry/tiles.c
  geometry/tree.c
  geometry/tree_build.c

  geometry/kernels/avx2.c
  geometry/kernels/choose.c
  geometry/kernels/neon.c
  geometry/kernels/scalar.c
  geometry/kernels/sse2.c
  geometry/kernels/wasm.c

  machine/chart.c
  machine/controls.c
  machine/grammar.c
  machine/machine.c
  machine/rules.c

  navigation/beeline.c
  navigation/cells.c
  navigation/course.c
  navigation/cruise.c
  navigation/cutters.c
  navigation/facets.c
  navigation/follow.c
  navigation/gestures.c
  navigation/glide.c
  navigation/islands.c
  navigation/move.c
  navigation/movers.c
  navigation/navigation.c
  navigation/nearest.c
  navigation/outline.c
  navigation/planner.c
  navigation/plots.c
  navigation/polygons.c
  navigation/prints.c
  navigation/resume.c
  navigation/rings.c
  navigation/ripple.c
  navigation/route.c
  navigation/saved.c
  navigation/scatter.c
  navigation/search.c
  navigation/sidestep.c
  navigation/snap.c
  navigation/steering.c
  navigation/straight.c
  navigation/triangles.c
  navigation/turn.c
  navigation/upkeep.c
  navigation/weld.c

  perception/actors.c
  perception/awareness.c
  perception/budget.c
  perception/clerks.c
  perception/commit.c
  perception/doubts.c
  perception/gates.c
  perception/gauges.c
  perception/glances.c
  perception/hearing.c
  perception/hearsay.c
  perception/hooks.c
  perception/lamps.c
  perception/light.c
  perception/look.c
  perception/news.c
  perception/noises.c
  perception/outline.c
  perception/overlaps.c
  perception/plan.c
  perception/report.c
  perception/revise.c
  perception/routine.c
  perception/sensors.c
  perception/share.c
  perception/smoke.c
  perception/stages.c
  perception/step.c
  perception/stimuli.c
  perception/survey.c
  perception/teams.c
  perception/views.c
  perception/watch.c
  perception/why.c
  perception/wording.c

  search/claim.c
  search/clear.c
  search/ground.c
  search/searches.c
  search/spread.c

  snapshot/actors.c
  snapshot/brains.c
  snapshot/common.c
  snapshot/evidence.c
  snapshot/histories.c
  snapshot/kinds.c
  snapshot/movers.c
  snapshot/news.c
  snapshot/percepts.c
  snapshot/planner.c
  snapshot/queues.c
  snapshot/responses.c
  snapshot/rows.c
  snapshot/searches.c
  snapshot/senses.c
  snapshot/snapshot.c
  snapshot/solids.c
  snapshot/stealth.c
  snapshot/tables.c
  snapshot/terrain.c
  snapshot/turns.c

  world/actors.c
  world/awareness.c
  world/brains.c
  world/bulk.c
  world/check.c
  world/check_paths.c
  world/crowd.c
  world/draw.c
  world/draw_paths.c
  world/draw_solids.c
  world/draw_sound.c
  world/draw_stealth.c
  world/equipment.c
  world/events.c
  world/evidence.c
  world/finding.c
  world/gestures.c
  world/health.c
  world/kinds.c
  world/light.c
  world/lines.c
  world/movement.c
  world/navmeshes.c
  world/outlook.c
  world/paths.c
  world/patrols.c
  world/pen.c
  world/percepts.c
  world/prefetch.c
  world/prey.c
  world/responses.c
  world/searches.c
  world/senses.c
  world/show_evidence.c
  world/show_searches.c
  world/show_turns.c
  world/sight.c
  world/solids.c
  world/sound.c
  world/spawn.c
  world/stages.c
  world/step.c
  world/traffic.c
  world/turns.c
  world/views.c
  world/world.c
)
add_library(lurk::lurk ALIAS lurk)
lurk_options(lurk)
lurk_forbid_fusing(lurk)
# A unity build would mix the files' static names.
set_target_properties(lurk PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
  UNITY_BUILD OFF DEFINE_SYMBOL LURK_BUILD_SHARED)
target_include_directories(lurk PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
if(BUILD_SHARED_LIBS)
  set_target_properties(lurk PROPERTIES VERSION ${LURK_VERSION} SOVERSION ${LURK_VERSION_MAJOR})
endif()

# Threads are asked for by flag, as finding them would write in the cache of a game's project.
set(system_libraries "")
if(NOT WIN32)
  list(APPEND system_libraries -lm)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32" OR EMSCRIPTEN)
  target_sources(lurk PRIVATE base/pool_missing.c)
  set_target_properties(lurk PROPERTIES POSITION_INDEPENDENT_CODE OFF)
else()
  target_sources(lurk PRIVATE base/pool.c)
  if(UNIX AND NOT APPLE)
    list(APPEND system_libraries -pthread)
  endif()
endif()
target_link_libraries(lurk PUBLIC ${system_libraries})
set_target_properties(lurk PROPERTIES LURK_SYSTEM_LIBRARIES "${system_libraries}")
