# State machines with no world. The assertions and the counting allocator are tests/core's.
add_library(machine_test_support STATIC charts.c)
lurk_options(machine_test_support)
target_link_libraries(machine_test_support PUBLIC core_test_support)

foreach(topic chart_calls random_charts rules timers transitions)
  lurk_test(test_${topic} machine_test_support)
endforeach()
