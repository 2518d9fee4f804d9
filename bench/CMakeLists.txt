find_package(embree CONFIG QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(BENCH_FILES QUIET IMPORTED_TARGET assimp jansson)
endif()
if(NOT embree_FOUND OR NOT BENCH_FILES_FOUND)
  message(STATUS "Lurk: the benchmark needs Embree, Assimp and Jansson"
    " (libembree-dev, libassimp-dev, libjansson-dev)")
  return()
endif()

set(peers peer.c peer_level.c peer_rays.c)
add_executable(lurk_bench ${peers} bake.c child.c costs.c crowd.c door.c dungeon.c embree.c graze.c
  grid_maps.c level.c main.c mending.c ours.c paths.c polygons.c rays.c report.c sight.c support.c
  agreement.c awkward.c garrison.c godot.c loads.c node.c samples.c sleuths.c snapshots.c
  timing.c walking.c watching.c)
lurk_options(lurk_bench)
set_target_properties(lurk_bench PROPERTIES OUTPUT_NAME lurk-bench)
target_compile_definitions(lurk_bench PRIVATE
  _POSIX_C_SOURCE=200809L BENCH_EMBREE_MAJOR=${embree_VERSION_MAJOR}
  BENCH_JSON="${PROJECT_BINARY_DIR}/bench.json")
target_link_libraries(lurk_bench PRIVATE lurk::lurk embree PkgConfig::BENCH_FILES m)

# The `godot` workload runs in the staged Godot project.
set(godot "")
if(TARGET lurk_godot)
  set(godot ${LURK_GODOT_PROGRAM})
  add_dependencies(lurk_bench lurk_godot)
endif()
set_source_files_properties(godot.c PROPERTIES COMPILE_DEFINITIONS
  "BENCH_GODOT=\"${godot}\";BENCH_GODOT_PROJECT=\"${PROJECT_BINARY_DIR}/godot\"")

set_source_files_properties(node.c PROPERTIES COMPILE_DEFINITIONS
  "BENCH_PACKAGE=\"${PROJECT_SOURCE_DIR}/bindings/js\"")

# The peers get all that this processor offers, where Lurk gets only what it ships with.
include(CheckCCompilerFlag)
check_c_compiler_flag(-march=native LURK_HAS_MARCH_NATIVE)
set_source_files_properties(${peers} PROPERTIES COMPILE_OPTIONS
  "-O3;-fopenmp-simd;-ffp-contract=fast;$<$<BOOL:${LURK_HAS_MARCH_NATIVE}>:-march=native>")

find_path(DETOUR_INCLUDE_DIR DetourNavMeshQuery.h PATH_SUFFIXES recastnavigation)
find_library(DETOUR_LIBRARY Detour)
if(NOT CMAKE_CXX_COMPILER_LOADED OR NOT DETOUR_INCLUDE_DIR OR NOT DETOUR_LIBRARY)
  message(STATUS "Lurk: the benchmark's race of paths needs Detour and a C++ compiler"
    " (librecast-dev, g++)")
  target_sources(lurk_bench PRIVATE peer_paths_missing.c)
  return()
endif()

add_library(lurk_bench_detour OBJECT peer_paths.cpp)
target_compile_features(lurk_bench_detour PRIVATE cxx_std_11)
target_compile_options(lurk_bench_detour PRIVATE
  -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${LURK_WERROR}>:-Werror>)
target_include_directories(lurk_bench_detour SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
target_link_libraries(lurk_bench_detour PRIVATE lurk::lurk ${DETOUR_LIBRARY})
target_link_libraries(lurk_bench PRIVATE lurk_bench_detour)
