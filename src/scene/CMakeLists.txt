if(PKG_CONFIG_FOUND)
  pkg_check_modules(JANSSON IMPORTED_TARGET GLOBAL jansson)
  pkg_check_modules(ASSIMP IMPORTED_TARGET GLOBAL assimp)
endif()
if(NOT JANSSON_FOUND)
  message(STATUS "Lurk: the scene library and the lurk program need Jansson (libjansson-dev)")
  return()
endif()

add_library(lurk_scene STATIC
  actors.c blueprint.c bounds.c directions.c doubts.c files.c kinds.c level.c links.c load.c
  loader.c machines.c moving_ai.c navmesh_files.c navmeshes.c nodes.c play.c scene.c script.c
  settings.c solids.c spawns.c spelling.c takeover.c walkers.c
  foresight.c mismatches.c prints.c record.c refit.c restore.c roles.c saves.c
  prop_saves.c props.c sorts.c stealth.c)
target_sources(lurk_scene PRIVATE c_locale.c json_text.c)
add_library(lurk::scene ALIAS lurk_scene)
lurk_options(lurk_scene)
set_target_properties(lurk_scene PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(lurk_scene PUBLIC lurk::lurk PRIVATE lurk::recast PkgConfig::JANSSON
  $<$<NOT:$<BOOL:${MSVC}>>:m>)

option(LURK_ASSIMP "Read OBJ and glTF levels, if Assimp is installed" ON)
if(LURK_ASSIMP AND ASSIMP_FOUND)
  target_sources(lurk_scene PRIVATE gltf.c mesh.c obj_text.c)
  target_link_libraries(lurk_scene PRIVATE PkgConfig::ASSIMP)
  set_target_properties(lurk_scene PROPERTIES LURK_READS_MESHES ON)
else()
  message(STATUS "Lurk: OBJ and glTF levels need Assimp (libassimp-dev)")
  target_sources(lurk_scene PRIVATE mesh_missing.c)
endif()
