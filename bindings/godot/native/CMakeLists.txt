# The GDExtension: one class, LurkCore, on which the add-on's scripts are built.
add_library(lurk_godot_native MODULE
  arguments.c call.c cells.c constants.c defs.c engine.c hooks.c kinds.c library.c machines.c
  navigation.c results.c senses.c solids.c stealth.c tracking.c wall_watch.c world.c
)
lurk_options(lurk_godot_native)
set_target_properties(lurk_godot_native PROPERTIES C_VISIBILITY_PRESET hidden)
target_include_directories(lurk_godot_native SYSTEM PRIVATE ${LURK_GODOT_HEADER_DIR})
target_link_libraries(lurk_godot_native PRIVATE lurk::lurk)

# Only the entry is exported, so that a game can hold another copy of Lurk.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(lurk_godot_native PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
endif()
