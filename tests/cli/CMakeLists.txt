if(NOT TARGET lurk_cli OR WIN32)
  return()
endif()

get_target_property(meshes lurk_scene LURK_READS_MESHES)
get_target_property(pictures lurk_cli LURK_DRAWS_PICTURES)
cmake_path(SET default_levels NORMALIZE ${PROJECT_SOURCE_DIR}/../shared/levels)

add_library(cli_harness STATIC harness.c)
lurk_options(cli_harness)
target_link_libraries(cli_harness PUBLIC PkgConfig::CMOCKA PkgConfig::JANSSON m)
target_compile_definitions(cli_harness PUBLIC _XOPEN_SOURCE=700
  LURK_PROGRAM="$<TARGET_FILE:lurk_cli>" LURK_SCENES="${PROJECT_SOURCE_DIR}/scenes"
  LURK_DEFAULT_LEVELS="${default_levels}")
add_dependencies(cli_harness lurk_cli)

foreach(name cli_usage cli_run cli_scenes cli_bad_files cli_sight cli_explain cli_grid_levels
    cli_path cli_walking cli_grid_paths cli_paths_3d cli_enemies cli_machines cli_waves)
  lurk_test(${name} cli_harness)
endforeach()
lurk_test(scene_library cli_harness lurk::scene)
if(meshes)
  lurk_test(cli_meshes cli_harness)
  lurk_test(cli_mesh_levels cli_harness PkgConfig::ASSIMP)
  lurk_test(cli_mesh_paths cli_harness)
endif()
if(pictures)
  pkg_check_modules(CAIRO IMPORTED_TARGET cairo)
  lurk_test(cli_pictures cli_harness PkgConfig::CAIRO)
endif()
