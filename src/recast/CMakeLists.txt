add_library(lurk_recast STATIC)
add_library(lurk::recast ALIAS lurk_recast)
lurk_options(lurk_recast)
lurk_forbid_fusing(lurk_recast)
set_target_properties(lurk_recast PROPERTIES POSITION_INDEPENDENT_CODE ON
  C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
target_link_libraries(lurk_recast PUBLIC lurk::lurk)

# Debian's package has no CMake or pkg-config file.
option(LURK_RECAST "Bake 3D navmeshes, if Recast is installed" ON)
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
find_library(RECAST_LIBRARY Recast)
if(NOT LURK_RECAST OR NOT CMAKE_CXX_COMPILER_LOADED OR NOT RECAST_INCLUDE_DIR OR NOT RECAST_LIBRARY)
  message(STATUS "Lurk: 3D navmeshes need Recast and a C++ compiler (librecast-dev, g++)")
  target_sources(lurk_recast PRIVATE missing.c)
  return()
endif()

target_sources(lurk_recast PRIVATE
  bake.c cover.c floors.cpp geometry.c grid.c level.c polygons.c raster.c settle.c stretch.c
  support.c voxels.cpp)
target_include_directories(lurk_recast SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
# A game whose own project is only C would otherwise link without the C++ library.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(std)?c[+][+]$")
target_link_libraries(lurk_recast PRIVATE ${RECAST_LIBRARY} ${runtime})
set_target_properties(lurk_recast PROPERTIES LURK_CXX_RUNTIME "${runtime}")

# g++ complains of the warnings that mean something only in C.
get_target_property(options lurk_recast COMPILE_OPTIONS)
list(TRANSFORM options REPLACE "^-W.*-prototypes$" "$<$<COMPILE_LANGUAGE:C>:\\0>")
set_target_properties(lurk_recast PROPERTIES COMPILE_OPTIONS "${options}"
  CXX_STANDARD 11 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF LURK_BAKES ON)
