# compare.sh builds this again for every build of the core, and compares what they print.
add_executable(games cast.c digest.c game.c level.c main.c stealth.c)
lurk_options(games)
set_target_properties(games PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(games PRIVATE lurk::lurk)
