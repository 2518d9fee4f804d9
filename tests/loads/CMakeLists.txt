# Budgets, limits and loads. The runner and its support are tests/core's, and the awkward worlds are
# the benchmark's.
add_library(loads_worlds STATIC
  ${PROJECT_SOURCE_DIR}/bench/loads.c ${PROJECT_SOURCE_DIR}/bench/support.c)
lurk_options(loads_worlds)
target_compile_definitions(loads_worlds PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(loads_worlds PUBLIC lurk::lurk)
# The linter takes these files from the benchmark, and misjudges one that it is given twice.
set_target_properties(loads_worlds PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(loads_test_support STATIC inside.c)
lurk_options(loads_test_support)
target_include_directories(loads_test_support PUBLIC ${PROJECT_SOURCE_DIR}
  PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(loads_test_support PUBLIC loads_worlds core_test_support)

foreach(topic awkward churn memory_limit odd_steps ray_budget)
  lurk_test(test_${topic} loads_test_support)
endforeach()
