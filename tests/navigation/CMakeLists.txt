# Navmeshes, paths and walking, through the public API. The runner and its support are tests/core's.
add_library(navigation_test_support STATIC level.c plane.c reference.c)
lurk_options(navigation_test_support)
target_link_libraries(navigation_test_support PUBLIC core_test_support)

foreach(topic bad_calls budget doors following generated_changes generated_paths generated_upsets
              generated_walks links polygons queries saving)
  lurk_test(test_${topic} navigation_test_support)
endforeach()
