# What every build of the scene library has, with or without a file system.
set(scene_sources
  check.c load.c loader.c scene.c step.c warnings.c
  cast/actors.c cast/blueprint.c cast/equipping.c cast/kinds.c cast/machines.c cast/packing.c
  forms/cast.c forms/entries.c forms/forms.c forms/settings.c forms/world.c
  levels/extensions.c levels/solids.c
  props/props.c props/sorts.c
  saves/fingerprints.c saves/mismatches.c saves/props.c saves/record.c saves/refit.c
  saves/restore.c saves/roles.c saves/saves.c
  script/brains.c script/play.c script/script.c script/spawns.c script/stealth.c script/takeover.c
  script/verbs.c
  text/c_locale.c text/files.c text/json_text.c text/nodes.c text/paths.c text/spans.c
  text/spelling.c
  walking/bounds.c walking/links.c walking/navmesh_files.c walking/navmeshes.c walking/walkers.c)
list(TRANSFORM scene_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
