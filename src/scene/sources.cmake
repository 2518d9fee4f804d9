# What every build of the scene library has, with or without a file system.
set(scene_sources
  actors.c blueprint.c bounds.c c_locale.c directions.c doubts.c files.c foresight.c forms.c
  forms/cast.c forms/entries.c forms/world.c json_text.c kinds.c level_names.c links.c load.c
  loader.c machines.c mismatches.c navmesh_files.c navmeshes.c nodes.c play.c prints.c prop_saves.c
  props.c record.c refit.c restore.c roles.c saves.c scene.c script.c settings.c solids.c sorts.c
  spawns.c spelling.c stealth.c takeover.c walkers.c)
list(TRANSFORM scene_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
