# Views, the watched test and the angel, through the public API.
add_library(angel_test_support STATIC oracle.c stage.c)
lurk_options(angel_test_support)
target_link_libraries(angel_test_support PUBLIC core_test_support)

foreach(topic views watched generated_views angel overstare darkness)
  lurk_test(test_${topic} angel_test_support)
endforeach()
