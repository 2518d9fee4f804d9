# Each target is a test, fuzz_NAME. With LURK_FUZZ it is also a libFuzzer program, libfuzzer_NAME.
option(LURK_FUZZ "Link the fuzz targets with libFuzzer too, as tests/fuzz/run.sh does" OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(fuzz_support STATIC mutate.c tour.c)
lurk_options(fuzz_support)
target_link_libraries(fuzz_support PUBLIC lurk::lurk)

function(lurk_fuzz_target name)
  cmake_parse_arguments(PARSE_ARGV 1 the "" "" "SOURCES;LIBRARIES")
  add_library(${name}_target OBJECT ${name}.c ${the_SOURCES})
  lurk_options(${name}_target)
  target_link_libraries(${name}_target PUBLIC fuzz_support ${the_LIBRARIES})
  target_compile_definitions(${name}_target PRIVATE ROOT="${PROJECT_SOURCE_DIR}")

  add_executable(fuzz_${name} replay.c)
  lurk_options(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE ${name}_target)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name})
  set_tests_properties(fuzz_${name} PROPERTIES TIMEOUT 600)

  if(LURK_FUZZ)
    add_executable(libfuzzer_${name} libfuzzer.c)
    lurk_options(libfuzzer_${name})
    target_link_libraries(libfuzzer_${name} PRIVATE ${name}_target)
    target_link_options(libfuzzer_${name} PRIVATE -fsanitize=fuzzer)
  endif()
endfunction()

lurk_fuzz_target(snapshots LIBRARIES snapshot_test_support)
lurk_fuzz_target(calls SOURCES arguments.c calls_actors.c calls_level.c calls_machines.c
  calls_queries.c calls_senses.c calls_stealth.c)

if(TARGET lurk_scene AND UNIX)
  get_target_property(reads_meshes lurk_scene LURK_READS_MESHES)
  add_compile_definitions($<$<BOOL:${reads_meshes}>:READS_MESHES>)
  lurk_fuzz_target(scenes SOURCES files.c LIBRARIES lurk::scene)
  lurk_fuzz_target(levels SOURCES files.c LIBRARIES lurk::scene)
  get_target_property(reads_all_tiled lurk_scene LURK_READS_ALL_TILED)
  if(reads_all_tiled)
    lurk_fuzz_target(tiled SOURCES files.c ../cli/packing.c
      LIBRARIES lurk::scene PkgConfig::ZLIB PkgConfig::ZSTD)
  endif()
endif()
