add_executable(lurk_godot_generator main.c properties.c)
lurk_options(lurk_godot_generator)
set_target_properties(lurk_godot_generator PROPERTIES
  OUTPUT_NAME godot-settings RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(lurk_godot_generator PRIVATE lurk::lurk)

add_custom_command(OUTPUT settings/kind.gd
  COMMAND ${CMAKE_COMMAND} -E rm -rf settings
  COMMAND ${CMAKE_COMMAND} -E make_directory settings
  COMMAND lurk_godot_generator settings
  DEPENDS lurk_godot_generator COMMENT "Writing the Godot add-on's settings" VERBATIM)
add_custom_target(lurk_godot_settings DEPENDS settings/kind.gd)
