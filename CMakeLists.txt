cmake_minimum_required(VERSION 3.21)
project(lurk VERSION 0.1.0 LANGUAGES C)

option(LURK_EXTRAS "Build the program, examples, tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(LURK_WERROR "Treat warnings as errors" OFF)

include(cmake/options.cmake)
add_subdirectory(src)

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
    if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
      add_subdirectory(${part})
    endif()
  endforeach()
endif()
