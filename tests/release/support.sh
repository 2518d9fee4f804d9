# shellcheck shell=bash
# What the scripts of this folder share. Each takes a build folder first.
set -euo pipefail
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
build=$(cd "$1" && pwd)
tool=$build/tests/release/release-tool
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "$*" >&2
  exit 1
}

# kept NOW RECORD
kept() {
  awk -f "$here/kept.awk" "$@"
}

# header_lines INCLUDE_FOLDER
header_lines() {
  awk -f "$root/tools/headers.awk" -f "$here/layout.awk" "$1"/lurk/*.h >"$scratch/layout.c" &&
    "${CC:-cc}" -std=c17 -I"$1" "$scratch/layout.c" -o "$scratch/layout" && "$scratch/layout"
}

export_lines() {
  local library
  for library in lurk lurk_recast lurk_scene; do
    nm --dynamic --defined-only "$build/packaging/lib$library.so" |
      sed -n "s/.* T \([^@]*\).*/export \1 from lib$library/p"
  done
}

command_lines() {
  local command
  "$build/lurk" --help | sed -n 's/^  \([a-z]\)/command \1/p' | sed 's/  .*//' | tee "$scratch/commands"
  while read -r _ command _; do
    "$build/lurk" "$command" --help | sed -n "s/^  --/option $command --/p" | sed 's/  .*//'
  done <"$scratch/commands"
}

# all_exported MANIFEST
all_exported() {
  diff <(awk '$1 == "function" { print $2 }' "$1") <(awk '$1 == "export" { print $2 }' "$1") ||
    fail "The functions that the headers declare (<) are not those that the libraries export (>)."
}

# write_manifest FILE
write_manifest() {
  {
    header_lines "$root/include"
    export_lines
    command_lines
    "$tool" surface
  } | sort -u >"$1"
  all_exported "$1"
}

# write_scenes FOLDER: the scenes, a navmesh, the saves, and a .held file for each scene and save.
write_scenes() {
  local scene
  cp -R "$here/scenes" "$1"
  "$build/lurk" bake "$1/hall.obj" "$1/hall.navmesh" --radius 0.4 >/dev/null
  for scene in "$1"/*.json "$1"/*.tmx; do "$tool" open "$scene" >"$scene.held"; done
  for scene in "$1"/{yard,hall}.json; do
    "$tool" save "$scene" "${scene%.json}.save" >"${scene%.json}.save.held"
  done
}

# covers_all FOLDER: its scenes use every key, and its saves have rows in every table.
covers_all() {
  local save
  "$tool" unused "$1"/*.json || fail "Use these keys in tests/release/scenes/."
  for save in "$1"/*.save; do "$tool" tables "$save"; done >"$scratch/tables"
  if grep -vxFf <(sed -n 's/^filled /empty /p' "$scratch/tables") "$scratch/tables" | sort -u |
    grep ^empty; then
    fail "No save has these tables. Fill them in tests/release/stir.c, or in the scenes."
  fi
}

# opens HELD: the scene or save beside that file loads, holds what it says, and steps.
opens() {
  local file=${1%.held} arguments
  arguments=("$file")
  if [[ $file = *.save ]]; then arguments=("${file%.save}.json" "$file"); fi
  "$tool" open "${arguments[@]}" >"$scratch/held" && kept "$scratch/held" "$1"
}
