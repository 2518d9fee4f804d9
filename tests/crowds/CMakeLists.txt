# Steering round others, through the public API. The runner and its support are tests/core's.
add_library(crowds_test_support STATIC throng.c)
lurk_options(crowds_test_support)
target_link_libraries(crowds_test_support PUBLIC core_test_support)

foreach(topic encounters shortcuts throngs)
  lurk_test(test_${topic} crowds_test_support)
endforeach()
