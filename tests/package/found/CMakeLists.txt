# A game that finds an installed Lurk. run.sh copies it, with its sources, out of the checkout.
cmake_minimum_required(VERSION 3.15)
project(game C)

find_package(lurk 1.0 REQUIRED COMPONENTS ${COMPONENTS})
add_executable(guard guard.c)
target_link_libraries(guard PRIVATE lurk::lurk)

if(scene IN_LIST COMPONENTS)
  add_executable(baking baking.c)
  target_link_libraries(baking PRIVATE lurk::scene)
endif()
