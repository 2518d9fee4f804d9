if(PKG_CONFIG_FOUND)
  pkg_check_modules(JANSSON IMPORTED_TARGET GLOBAL jansson)
  pkg_check_modules(ASSIMP IMPORTED_TARGET GLOBAL assimp)
endif()
if(NOT JANSSON_FOUND)
  message(STATUS "Lurk: the scene library and the lurk program need Jansson (libjansson-dev)")
  return()
endif()
find_package(Iconv QUIET)
if(NOT Iconv_FOUND)
  message(STATUS "Lurk: the scene library and the lurk program need iconv")
  return()
endif()

add_library(lurk_scene STATIC
  actors.c blueprint.c bounds.c directions.c doubts.c files.c kinds.c level.c links.c load.c
  loader.c machines.c moving_ai.c navmesh_files.c navmeshes.c nodes.c play.c scene.c script.c
  settings.c solids.c spawns.c spelling.c takeover.c walkers.c
  foresight.c mismatches.c prints.c record.c refit.c restore.c roles.c saves.c
  prop_saves.c props.c sorts.c stealth.c)
target_sources(lurk_scene PRIVATE c_locale.c json_text.c letter_case.c
  forms.c forms/cast.c forms/entries.c forms/world.c schema.c)
add_library(lurk::scene ALIAS lurk_scene)
lurk_options(lurk_scene)
target_include_directories(lurk_scene PRIVATE .)
set_target_properties(lurk_scene PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(lurk_scene PUBLIC lurk::lurk PRIVATE lurk::recast PkgConfig::JANSSON Iconv::Iconv
  $<$<NOT:$<BOOL:${MSVC}>>:m>)

option(LURK_ASSIMP "Read OBJ and glTF levels, if Assimp is installed" ON)
if(LURK_ASSIMP AND ASSIMP_FOUND)
  target_sources(lurk_scene PRIVATE gltf.c gltf_files.c mesh.c obj_text.c)
  target_link_libraries(lurk_scene PRIVATE PkgConfig::ASSIMP)
  set_target_properties(lurk_scene PROPERTIES LURK_READS_MESHES ON)
else()
  message(STATUS "Lurk: OBJ and glTF levels need Assimp (libassimp-dev)")
  target_sources(lurk_scene PRIVATE mesh_missing.c)
endif()

# Reading Tiled maps. Each of these libraries adds a format, and none is needed for the others.
target_sources(lurk_scene PRIVATE
  tiled/cells.c tiled/compression.c tiled/documents.c tiled/layers.c tiled/map.c tiled/properties.c
  tiled/reader.c tiled/templates.c tiled/tilesets.c tiled/values.c)
target_sources(lurk_scene PRIVATE
  tiled/blocks.c tiled/cell_walls.c tiled/extent.c tiled/figures.c tiled/layout.c tiled/markings.c
  tiled/masonry.c tiled/objects.c tiled/plane.c tiled/tiles.c tiled/walls.c)
target_sources(lurk_scene PRIVATE tiled/keys.c tiled/pieces.c tiled/placing.c)
pkg_check_modules(EXPAT IMPORTED_TARGET GLOBAL expat)
pkg_check_modules(ZLIB IMPORTED_TARGET GLOBAL zlib)
pkg_check_modules(ZSTD IMPORTED_TARGET GLOBAL libzstd)
if(EXPAT_FOUND)
  target_sources(lurk_scene PRIVATE tiled/xml.c)
  target_link_libraries(lurk_scene PRIVATE PkgConfig::EXPAT)
else()
  message(STATUS "Lurk: Tiled's XML files need Expat (libexpat1-dev)")
  target_sources(lurk_scene PRIVATE tiled/xml_missing.c)
endif()
if(ZLIB_FOUND)
  target_compile_definitions(lurk_scene PRIVATE LKS_HAS_ZLIB)
  target_link_libraries(lurk_scene PRIVATE PkgConfig::ZLIB)
else()
  message(STATUS "Lurk: Tiled layers packed with zlib or gzip need zlib (zlib1g-dev)")
endif()
if(ZSTD_FOUND)
  target_compile_definitions(lurk_scene PRIVATE LKS_HAS_ZSTD)
  target_link_libraries(lurk_scene PRIVATE PkgConfig::ZSTD)
else()
  message(STATUS "Lurk: Tiled layers packed with Zstandard need zstd (libzstd-dev)")
endif()
if(EXPAT_FOUND AND ZLIB_FOUND AND ZSTD_FOUND)
  set_target_properties(lurk_scene PROPERTIES LURK_READS_ALL_TILED ON)
endif()
