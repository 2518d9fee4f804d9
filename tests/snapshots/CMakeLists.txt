add_library(snapshot_test_support STATIC brawl.c directory.c saving.c)
lurk_options(snapshot_test_support)
target_link_libraries(snapshot_test_support PUBLIC core_test_support)
target_include_directories(snapshot_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

foreach(topic damaged_snapshots edited_worlds failed_calls forged_snapshots members
              other_releases restoring sharing short_of_memory)
  lurk_test(test_${topic} snapshot_test_support)
endforeach()
