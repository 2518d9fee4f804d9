# The 3D bake, and the calls through which it reads a level.
include_directories(../core)
lurk_test(test_surfaces core_test_support)
lurk_test(test_bake_missing core_test_support)
target_sources(test_bake_missing PRIVATE ${PROJECT_SOURCE_DIR}/src/recast/missing.c)

get_target_property(bakes lurk_recast LURK_BAKES)
if(NOT bakes)
  return()
endif()

add_library(bake_test_support STATIC baking.c)
lurk_options(bake_test_support)
target_link_libraries(bake_test_support PUBLIC core_test_support lurk::recast)

foreach(topic ground walls solids errors cover)
  lurk_test(test_bake_${topic} bake_test_support)
endforeach()
target_include_directories(test_bake_cover PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(TARGET lurk_scene)
  get_target_property(meshes lurk_scene LURK_READS_MESHES)
endif()
if(meshes)
  lurk_test(test_bake_levels bake_test_support lurk::scene)
endif()
