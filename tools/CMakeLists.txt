add_executable(lurk_settings_page settings_page.c)
lurk_options(lurk_settings_page)
set_target_properties(lurk_settings_page PROPERTIES
  OUTPUT_NAME settings-page RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(lurk_settings_page PRIVATE lurk::lurk)
