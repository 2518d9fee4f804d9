# The programs that print the generated pages of the manual.
add_custom_target(lurk_pages)
foreach(page settings rules)
  add_executable(lurk_${page}_page ${page}_page.c)
  lurk_options(lurk_${page}_page)
  set_target_properties(lurk_${page}_page PROPERTIES
    OUTPUT_NAME ${page}-page RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(lurk_${page}_page PRIVATE lurk::lurk)
  add_dependencies(lurk_pages lurk_${page}_page)
endforeach()
