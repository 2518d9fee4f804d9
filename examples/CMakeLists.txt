# Builds NAME.c, and tests that it tells the story in NAME.story. Further arguments are libraries.
function(lurk_example name)
  add_executable(example_${name} ${name}.c)
  lurk_options(example_${name})
  set_target_properties(example_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(example_${name} PRIVATE lurk::lurk ${ARGN})
  add_test(NAME example_${name} COMMAND ${CMAKE_COMMAND}
    -DPROGRAM=$<TARGET_FILE:example_${name}> -DSTORY=${CMAKE_CURRENT_SOURCE_DIR}/${name}.story
    -P ${CMAKE_CURRENT_SOURCE_DIR}/story.cmake)
  set_tests_properties(example_${name} PROPERTIES TIMEOUT 60)
endfunction()

lurk_example(bomber)
lurk_example(door)
lurk_example(first)
lurk_example(guard)
lurk_example(machine)
lurk_example(stealth)
lurk_example(tutorial)

find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
find_library(CHIPMUNK_LIBRARY chipmunk)
if(CHIPMUNK_INCLUDE_DIR AND CHIPMUNK_LIBRARY)
  lurk_example(chipmunk ${CHIPMUNK_LIBRARY} $<$<BOOL:${UNIX}>:m>)
  target_include_directories(example_chipmunk SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
else()
  message(STATUS "Lurk: the physics example needs Chipmunk2D (libchipmunk-dev)")
endif()
