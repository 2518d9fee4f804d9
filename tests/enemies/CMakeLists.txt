# Kinds, brains, health and the stock enemies. The runner and the generated levels are borrowed.
add_library(enemy_test_support STATIC arena.c)
lurk_options(enemy_test_support)
target_link_libraries(enemy_test_support PUBLIC navigation_test_support)
target_include_directories(enemy_test_support PUBLIC ../navigation)

foreach(topic brains fighters generated_fights guard health kinds shortages)
  lurk_test(test_${topic} enemy_test_support)
endforeach()
