# What `cmake --install` installs. The target lurk_installed builds all of it, and nothing else.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(libraries.cmake)

add_custom_target(lurk_installed)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lurk)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/lurk TYPE INCLUDE COMPONENT core
  PATTERN recast.h EXCLUDE PATTERN scene.h EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC COMPONENT core)
get_target_property(system_libraries lurk LURK_SYSTEM_LIBRARIES)
lurk_install_library(lurk COMPONENT core DESCRIPTION "Senses, navigation and brains for game enemies"
  IMPORT ${system_libraries} FLAGS ${system_libraries})

# Without Recast this library only says that it is missing, but the scene library still needs it.
if(TARGET lurk_recast)
  get_target_property(bakes lurk_recast LURK_BAKES)
  set(recast "")
  if(bakes)
    get_target_property(runtime lurk_recast LURK_CXX_RUNTIME)
    list(TRANSFORM runtime PREPEND -l)
    set(recast LINK ${RECAST_LIBRARY} ${runtime} IMPORT lurk::recast_dependency ${runtime}
      FLAGS -lRecast ${runtime})
  endif()
  lurk_install_library(lurk_recast COMPONENT recast DESCRIPTION "Baking of 3D navmeshes for Lurk"
    USES lurk ${recast})
endif()

set(scene_modules "")
if(TARGET lurk_scene)
  get_target_property(libraries lurk_scene LINK_LIBRARIES)
  list(FILTER libraries INCLUDE REGEX "^PkgConfig::")
  foreach(target IN LISTS libraries)
    string(REPLACE "PkgConfig::" "" prefix ${target})
    list(APPEND scene_modules ${${prefix}_MODULE_NAME})
  endforeach()
  set(iconv "")
  if(Iconv_LIBRARY)
    set(iconv -liconv)
    list(APPEND libraries ${Iconv_LIBRARY})
  endif()
  lurk_install_library(lurk_scene COMPONENT scene DESCRIPTION "Scene and level files for Lurk"
    USES lurk lurk_recast LINK ${libraries} IMPORT PkgConfig::lurk_scene_dependencies ${iconv}
    MODULES ${scene_modules} FLAGS ${iconv})
endif()

configure_file(lurk-config.cmake.in lurk-config.cmake @ONLY)
write_basic_package_version_file(lurk-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lurk-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/lurk-config-version.cmake DESTINATION ${package_folder} COMPONENT core)

if(TARGET lurk_cli)
  add_dependencies(lurk_installed lurk_cli)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET lurk_cli APPEND PROPERTY INSTALL_RPATH ${origin}/${to_libraries})
  endif()
  install(TARGETS lurk_cli COMPONENT program)
  configure_file(${PROJECT_SOURCE_DIR}/cli/lurk.1.in lurk.1 @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lurk.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1
    COMPONENT program)
  install(FILES ${PROJECT_SOURCE_DIR}/docs/scene.schema.json
    DESTINATION ${CMAKE_INSTALL_DATADIR}/lurk COMPONENT program)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/lurk
    COMPONENT program)
endif()
