# Makes the static and the shared form of a library from the objects that the build already has.

set(origin $ORIGIN)
if(APPLE)
  set(origin @loader_path)
endif()

# A DLL's objects name its exports, so on Windows the other form needs objects of its own.
function(lurk_add_form form type library)
  get_target_property(built_type ${library} TYPE)
  if(NOT WIN32 OR built_type STREQUAL "${type}_LIBRARY")
    add_library(${form} ${type} $<TARGET_OBJECTS:${library}>)
    add_dependencies(${form} ${library})
    return()
  endif()
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(sources ${library} SOURCES)
  list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/:]+(/|[.]|$)")
  add_library(${form} ${type} ${sources})
  lurk_options(${form})
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    set_property(TARGET ${form} PROPERTY ${property} $<TARGET_PROPERTY:${library},${property}>)
  endforeach()
  set_target_properties(${form} PROPERTIES DEFINE_SYMBOL LURK_BUILD_SHARED)
endfunction()

# The objects are joined into one, in which the names that they share can be local. That takes ELF
# and objcopy. It would also join in a sanitizer's runtime, and cannot see into objects made for LTO.
function(lurk_add_static_form form library)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  set(flags "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}")
  if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" OR NOT CMAKE_OBJCOPY
     OR CMAKE_INTERPROCEDURAL_OPTIMIZATION OR flags MATCHES "-flto|-fsanitize|-coverage|-fprofile")
    lurk_add_form(${form} STATIC ${library})
    return()
  endif()
  separate_arguments(flags NATIVE_COMMAND "${flags}")
  if(CMAKE_C_COMPILER_TARGET)
    list(APPEND flags ${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET})
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/joined-$<CONFIG>)
  set(object ${folder}/${library}.o)
  add_custom_command(OUTPUT ${object}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${CMAKE_C_COMPILER} ${flags} -r -nostdlib -o ${object} $<TARGET_OBJECTS:${library}>
    COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-symbol=lk*_* --localize-symbol=_Z*lkr_* ${object}
    DEPENDS ${library} COMMENT "Joining the objects of ${library}" COMMAND_EXPAND_LISTS VERBATIM)
  add_library(${form} STATIC ${object})
endfunction()

function(lurk_add_shared_form form library)
  lurk_add_form(${form} SHARED ${library})
  set_target_properties(${form} PROPERTIES VERSION ${LURK_VERSION} SOVERSION ${LURK_VERSION_MAJOR})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(${form} PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)
    set_target_properties(${form} PROPERTIES LINK_DEPENDS ${exports})
  endif()
endfunction()

# The file finds the prefix from its own place, so that it can be moved. But pkg-config leaves out
# the system's own folders only when they are spelt plainly.
function(lurk_install_pkg_config library)
  set(prefix /usr)
  if(NOT CMAKE_INSTALL_PREFIX STREQUAL "/usr")
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
      BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE prefix)
    set(prefix "\${pcfiledir}/${prefix}")
  endif()
  cmake_path(APPEND libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
  cmake_path(APPEND includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
  string(REPLACE _ - name ${library})
  string(REPLACE _ - private "${the_USES}")
  list(POP_FRONT private public)
  list(APPEND private ${the_MODULES})
  list(JOIN private " " private)
  list(JOIN the_FLAGS " " flags)
  configure_file(lurk.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
    COMPONENT ${the_COMPONENT})
endfunction()

# Installs both forms, with their CMake and pkg-config files.
#   USES     Lurk's libraries that it links, the core first
#   LINK     Other libraries that the shared form links
#   IMPORT   What the static form's users link for those, which lurk-config.cmake finds
#   MODULES  The same for pkg-config, as its modules
#   FLAGS    And as flags, for libraries that have no module
function(lurk_install_library library)
  cmake_parse_arguments(PARSE_ARGV 1 the "" "COMPONENT;DESCRIPTION" "USES;LINK;IMPORT;MODULES;FLAGS")
  lurk_add_static_form(${library}_static ${library})
  lurk_add_shared_form(${library}_shared ${library})
  target_link_libraries(${library}_shared PRIVATE ${the_LINK} ${system_libraries})
  foreach(import IN LISTS the_IMPORT)
    target_link_libraries(${library}_static INTERFACE $<INSTALL_INTERFACE:$<LINK_ONLY:${import}>>)
  endforeach()
  if(the_USES)
    set_property(TARGET ${library}_shared APPEND PROPERTY INSTALL_RPATH ${origin})
    install(FILES ${PROJECT_SOURCE_DIR}/include/lurk/${the_COMPONENT}.h
      DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lurk COMPONENT ${the_COMPONENT})
  endif()

  string(REPLACE lurk_ "" exported ${library})
  foreach(form static shared)
    set(target ${library}_${form})
    list(TRANSFORM the_USES APPEND _${form} OUTPUT_VARIABLE used)
    target_link_libraries(${target} PUBLIC ${used})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${library} EXPORT_NAME ${exported}
      LINKER_LANGUAGE C RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_dependencies(lurk_installed ${target})
    install(TARGETS ${target} EXPORT ${target} COMPONENT ${the_COMPONENT}
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target} NAMESPACE lurk:: FILE lurk-${form}-${the_COMPONENT}.cmake
      DESTINATION ${package_folder} COMPONENT ${the_COMPONENT})
  endforeach()
  if(MSVC) # The DLL's import library has the plain name.
    set_target_properties(${library}_static PROPERTIES OUTPUT_NAME ${library}_static)
  endif()
  lurk_install_pkg_config(${library})
endfunction()
