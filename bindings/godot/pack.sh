#!/usr/bin/env bash
# Usage: pack.sh BUILD ZIP [LIBRARY...]
# Zips the add-on staged in that build, with further platforms' libraries. The zip holds
# addons/lurk/, so it is unpacked beside a project.godot.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
addon=$scratch/addons/lurk

mkdir "$scratch/addons"
cp -R "$1/godot/addons/lurk" "$addon"
[ $# -lt 3 ] || cp "${@:3}" "$addon/bin"
# What the staged project's import wrote belongs to that project.
find "$addon" -name '*.import' -delete
cp -R "$(dirname "$0")/addon/." "$addon"
(cd "$scratch" && cmake -E tar cf lurk.zip --format=zip addons)
mv "$scratch/lurk.zip" "$2"
