#!/usr/bin/env bash
# Usage: record.sh BUILD [--replace]
# Writes release/MAJOR.MINOR/ for the version in base.h. --replace is for a version that is not out yet.
# BINDINGS=no leaves the files of Godot and JavaScript as they are.
# shellcheck source=tests/release/support.sh
source "$(dirname "$0")/support.sh"

version=$(sed -n 's/^#define LURK_VERSION "\([0-9]*[.][0-9]*\).*/\1/p' "$root/include/lurk/base.h")
record=$root/release/$version
if [ -e "$record/manifest.txt" ] && [ "${2:-}" != --replace ]; then
  fail "release/$version is recorded already. If it has not been released, add --replace."
fi
cmake --build "$build" --parallel "${JOBS:-2}" --target lurk_installed lurk_release_tool >&2

# Nothing is replaced until all of it has been made.
new=$scratch/record
mkdir -p "$new/examples" "$record"
write_manifest "$new/manifest.txt"
cp -R "$root/include" "$new"
cp "$root"/examples/*.{c,story} "$new/examples"
write_scenes "$new/scenes"
covers_all "$new/scenes"
for held in "$new"/scenes/*.held; do opens "$held"; done

for part in "$new"/*; do
  rm -rf "${record:?}/$(basename "$part")"
  mv "$part" "$record"
done
echo "Wrote the C part of release/$version."
[ "${BINDINGS:-yes}" != no ] || exit 0

cd "$root"
cmake --build "$build" --parallel "${JOBS:-2}" --target lurk_godot
tests/godot/run.sh "$build" res://tests/release/record.gd
tools/js.sh "$build" build record
echo "Wrote the Godot and JavaScript parts."
