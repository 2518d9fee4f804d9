cmake_minimum_required(VERSION 3.21...3.25)

file(STRINGS include/lurk/base.h version REGEX "^#define LURK_VERSION \"")
string(REGEX MATCH "([0-9]+)[.][0-9]+[.][0-9]+" LURK_VERSION "${version}")
set(LURK_VERSION_MAJOR ${CMAKE_MATCH_1})

# Inside another project there is only the core, and nothing is cached. Even a version would become
# that project's own, if it had none.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(lurk LANGUAGES C)
  include(cmake/options.cmake)
  add_subdirectory(src)
  return()
endif()

project(lurk VERSION ${LURK_VERSION} LANGUAGES C)

option(LURK_EXTRAS "Build the other libraries, the program, examples, tests and benchmarks" ON)
option(LURK_GODOT "Build the Godot add-on" ${LURK_EXTRAS})
option(LURK_INSTALL "Build what cmake --install needs" ON)
option(LURK_WERROR "Treat warnings as errors" OFF)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
endif()

include(cmake/options.cmake)
add_subdirectory(src)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
  add_subdirectory(bindings/js/wasm)
  return()
endif()
if(LURK_GODOT)
  add_subdirectory(bindings/godot)
endif()

if(LURK_EXTRAS)
  enable_testing()
  find_package(PkgConfig)
  # Recast needs C++, and so does the link of each program that uses it.
  include(CheckLanguage)
  check_language(CXX)
  if(CMAKE_CXX_COMPILER)
    enable_language(CXX)
  else()
    unset(CMAKE_CXX_COMPILER CACHE) # So that the next run looks again.
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  foreach(part src/recast src/scene cli examples tests bench tools)
    add_subdirectory(${part})
  endforeach()
endif()

if(LURK_INSTALL)
  add_subdirectory(packaging)
endif()
