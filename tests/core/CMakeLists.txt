# The behaviour of the core through its public API, one program for each topic.
add_library(core_test_support STATIC crowd.c lighting.c model.c runner.c support.c walking.c)
lurk_options(core_test_support)
target_link_libraries(core_test_support PUBLIC lurk::lurk PkgConfig::CMOCKA)
target_include_directories(core_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
if(UNIX)
  target_link_libraries(core_test_support PUBLIC m)
endif()

foreach(topic allocation arguments cases check defs draw model movement outline patroller percepts
              poses readback refused_allocation senses sight solids stages thread_limit threads
              upheaval why)
  lurk_test(test_${topic} core_test_support)
endforeach()
