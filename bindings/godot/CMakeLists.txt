# The Godot add-on. `lurk_godot_native` is its library, and `lurk_godot` stages a Godot project in
# godot/ of the build folder, with the add-on, the demo and the tests.
include(cmake/find_godot.cmake)
lurk_find_godot()
if(NOT LURK_GODOT_PROGRAM)
  message(STATUS "Lurk: the Godot add-on and its tests need Godot 4.4 or later (set GODOT)")
  return()
endif()

set(LURK_GODOT_HEADER_DIR ${CMAKE_CURRENT_BINARY_DIR}/include)
lurk_dump_godot_header(${LURK_GODOT_HEADER_DIR})

add_subdirectory(native)
include(cmake/name_library.cmake)
lurk_name_godot_library(lurk_godot_native ${CMAKE_CURRENT_BINARY_DIR}/bin)

# Staging runs the generator and loads the library, so both must be for this machine.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_custom_target(lurk_godot ALL
  COMMAND ${CMAKE_COMMAND} -DGODOT=${LURK_GODOT_PROGRAM} -DSOURCE=${PROJECT_SOURCE_DIR}
    -DLIBRARY=$<TARGET_FILE:lurk_godot_native>
    -DSETTINGS=${CMAKE_CURRENT_BINARY_DIR}/generator/settings
    -DWORK=${CMAKE_CURRENT_BINARY_DIR} -DPROJECT=${PROJECT_BINARY_DIR}/godot
    -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/stage.cmake
  COMMENT "Staging the Godot project" VERBATIM)
add_subdirectory(generator)
add_dependencies(lurk_godot lurk_godot_settings)
