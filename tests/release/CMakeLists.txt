# The checks of what each release recorded. docs/releases.md describes them.

# A release's examples are built with its own headers, and run against today's library.
set(library lurk::lurk)
if(LURK_INSTALL AND NOT WIN32)
  set(library lurk_shared)
endif()
file(GLOB stories CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/release/*/examples/*.story)
foreach(story IN LISTS stories)
  string(REGEX MATCH "^(.*/([^/]+))/examples/(.+)[.]story$" _ ${story})
  set(record ${CMAKE_MATCH_1})
  set(example ${CMAKE_MATCH_3})
  set(name release_${CMAKE_MATCH_2}_${example})
  if(NOT TARGET example_${example} AND example STREQUAL chipmunk)
    continue()
  endif()
  add_executable(${name} ${record}/examples/${example}.c)
  lurk_options(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(${name} BEFORE PRIVATE ${record}/include)
  target_link_libraries(${name} PRIVATE ${library} $<$<BOOL:${UNIX}>:m>)
  if(example STREQUAL chipmunk)
    target_include_directories(${name} SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
    target_link_libraries(${name} PRIVATE ${CHIPMUNK_LIBRARY})
  endif()
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}> -DSTORY=${story}
    -P ${PROJECT_SOURCE_DIR}/examples/story.cmake)
  set_tests_properties(${name} PROPERTIES TIMEOUT 60)
endforeach()

# The scenes need every optional package. Whichever is missing has been named already.
if(NOT TARGET lurk_cli OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()
get_target_property(bakes lurk_recast LURK_BAKES)
get_target_property(reads_meshes lurk_scene LURK_READS_MESHES)
get_target_property(reads_tiled lurk_scene LURK_READS_ALL_TILED)
if(NOT bakes OR NOT reads_meshes OR NOT reads_tiled)
  return()
endif()

add_executable(lurk_release_tool describe.c directory.c keys.c main.c stir.c surface.c)
lurk_options(lurk_release_tool)
set_target_properties(lurk_release_tool PROPERTIES
  OUTPUT_NAME release-tool RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(lurk_release_tool PRIVATE lurk::scene PkgConfig::JANSSON)

function(lurk_release_test name script)
  add_test(NAME release_${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(release_${name} PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER} TIMEOUT 300)
endfunction()

lurk_release_test(files check.sh files)
# The manifest reads the shared libraries, and has the offsets for 64-bit pointers.
if(LURK_INSTALL AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  lurk_release_test(manifest check.sh manifest)
  lurk_release_test(coverage check.sh coverage)
  lurk_release_test(self_test self-test.sh)
endif()
