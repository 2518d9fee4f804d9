#!/usr/bin/env bash
# Usage: editor.sh BUILD
# Runs editor/edit.gd inside Godot's editor, on a copy of the staged project.
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=tests/godot/common.sh
. "$here/common.sh" "$1"

cp -Rp "$1/godot" "$scratch/project"
printf '\n[editor_plugins]\nenabled=PackedStringArray("%s", "%s")\n' \
  res://addons/lurk/plugin.cfg res://tests/editor/plugin.cfg >>"$scratch/project/project.godot"
printf '[plugin]\nname="Tests"\ndescription=""\nauthor=""\nversion=""\nscript="edit.gd"\n' \
  >"$scratch/project/tests/editor/plugin.cfg"
godot --editor --path "$scratch/project" 2>&1 | awk -f "$here/judge.awk"
