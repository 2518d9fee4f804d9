if(NOT TARGET lurk_scene)
  return()
endif()

find_package(Iconv REQUIRED)
add_executable(lurk_cli
  disk.c json.c lines.c main.c options.c print.c roster.c session.c words.c
  commands/bake.c commands/check.c commands/info.c commands/kinds.c commands/minds.c
  commands/path.c commands/queries.c commands/run.c commands/saves.c commands/schema.c
  commands/sight.c commands/walker.c commands/why.c
  narration/json_lines.c narration/narrator.c narration/story.c
  pictures/history.c
  exposure/cast.c exposure/cycle.c exposure/exposure.c exposure/ground.c exposure/progress.c
  exposure/report.c exposure/sampling.c exposure/timing.c exposure/walks.c exposure/ways.c)
set_source_files_properties(disk.c main.c exposure/progress.c
  PROPERTIES COMPILE_DEFINITIONS _XOPEN_SOURCE=700)
lurk_options(lurk_cli)
set_target_properties(lurk_cli PROPERTIES OUTPUT_NAME lurk)
set(scene lurk::scene)
if(BUILD_SHARED_LIBS AND LURK_INSTALL AND NOT WIN32)
  set(scene lurk_scene_shared)
endif()
target_link_libraries(lurk_cli PRIVATE ${scene} Iconv::Iconv $<$<NOT:$<BOOL:${MSVC}>>:m>)

option(LURK_CAIRO "Draw pictures, if Cairo is installed" ON)
pkg_check_modules(CAIRO IMPORTED_TARGET cairo cairo-png cairo-svg)
if(LURK_CAIRO AND CAIRO_FOUND)
  target_sources(lurk_cli PRIVATE
    pictures/canvas.c pictures/captions.c pictures/figures.c pictures/glows.c pictures/lighting.c
    pictures/painter.c pictures/picture.c pictures/relief.c pictures/signs.c pictures/smoke.c
    pictures/symbols.c pictures/terrain.c pictures/tracing.c pictures/ways.c exposure/heat_map.c)
  target_link_libraries(lurk_cli PRIVATE PkgConfig::CAIRO)
  set_target_properties(lurk_cli PROPERTIES LURK_DRAWS_PICTURES ON)
  # Cairo's fonts come from Fontconfig, whose caches would otherwise be reported as leaks.
  pkg_check_modules(FONTCONFIG IMPORTED_TARGET fontconfig)
  if(FONTCONFIG_FOUND)
    target_link_libraries(lurk_cli PRIVATE PkgConfig::FONTCONFIG)
    target_compile_definitions(lurk_cli PRIVATE LURK_FONTCONFIG)
  endif()
else()
  message(STATUS "Lurk: pictures need Cairo (libcairo2-dev)")
  target_sources(lurk_cli PRIVATE pictures/picture_missing.c exposure/heat_map_missing.c)
endif()

option(LURK_SDL "Build lurk play, if SDL2 and Cairo are installed" ON)
pkg_check_modules(SDL2 IMPORTED_TARGET sdl2)
target_include_directories(lurk_cli PRIVATE .)
if(LURK_SDL AND SDL2_FOUND AND LURK_CAIRO AND CAIRO_FOUND)
  target_sources(lurk_cli PRIVATE
    play/backdrop.c play/bodies.c play/camera.c play/colours.c play/deeds.c play/effects.c
    play/footing.c play/game.c play/goals.c play/input.c play/panels.c play/play.c play/player.c
    play/reload.c play/replay.c play/sliding.c play/stage.c play/window.c play/hints.c
    play/tricks.c play/guests.c play/posts.c)
  target_link_libraries(lurk_cli PRIVATE PkgConfig::SDL2)
  target_compile_definitions(lurk_cli PRIVATE SDL_MAIN_HANDLED)
  set_target_properties(lurk_cli PROPERTIES LURK_PLAYS ON)
else()
  message(STATUS "Lurk: the window and its tests need SDL2 and Cairo (libsdl2-dev, libcairo2-dev)")
  target_sources(lurk_cli PRIVATE play/missing.c)
endif()
