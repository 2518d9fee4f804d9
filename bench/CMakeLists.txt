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
add_executable(lurk_bench ${peers} costs.c crowd.c door.c dungeon.c embree.c graze.c level.c main.c
  ours.c rays.c report.c sight.c support.c timing.c)
lurk_options(lurk_bench)
set_target_properties(lurk_bench PROPERTIES OUTPUT_NAME lurk-bench)
target_compile_definitions(lurk_bench PRIVATE
  _POSIX_C_SOURCE=200809L BENCH_EMBREE_MAJOR=${embree_VERSION_MAJOR}
  BENCH_JSON="${PROJECT_BINARY_DIR}/bench.json")
target_link_libraries(lurk_bench PRIVATE lurk::lurk embree PkgConfig::BENCH_FILES m)

# The peers get all that this processor offers, where Lurk gets only what it ships with.
include(CheckCCompilerFlag)
check_c_compiler_flag(-march=native LURK_HAS_MARCH_NATIVE)
set_source_files_properties(${peers} PROPERTIES COMPILE_OPTIONS
  "-O3;-fopenmp-simd;-ffp-contract=fast;$<$<BOOL:${LURK_HAS_MARCH_NATIVE}>:-march=native>")
