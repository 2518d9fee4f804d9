# Budgets, limits and loads. The runner and its support are tests/core's, and the awkward worlds are
# the benchmark's.
add_library(loads_test_support STATIC inside.c
  ${PROJECT_SOURCE_DIR}/bench/loads.c ${PROJECT_SOURCE_DIR}/bench/support.c)
# The linter takes these files from the benchmark, and misjudges one that it is given twice.
set_target_properties(loads_test_support PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
lurk_options(loads_test_support)
target_compile_definitions(loads_test_support PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(loads_test_support PUBLIC ${PROJECT_SOURCE_DIR}
  PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(loads_test_support PUBLIC core_test_support)

foreach(topic awkward churn memory_limit ray_budget)
  lurk_test(test_${topic} loads_test_support)
endforeach()
