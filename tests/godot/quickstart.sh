#!/usr/bin/env bash
# Usage: quickstart.sh BUILD [ZIP]
# Unpacks the zip into an empty project, and follows docs/godot/quickstart.md there. The scene, the
# scripts and what they must print all come from the page. With no zip, it packs that build's add-on.
# $LURK_KEEP names a folder to copy the finished project to.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/godot/common.sh
. "$here/common.sh" "$1"
project=$scratch/project

if [ $# -gt 1 ]; then
  cp "$2" "$scratch/lurk-godot.zip"
else
  "$here/../../bindings/godot/pack.sh" "$1" "$scratch/lurk-godot.zip"
fi
mkdir "$project"
cd "$project"
cmake -E tar xf ../lurk-godot.zip

# Runs Godot into ../log, which must hold no complaint.
cleanly() {
  echo "== godot $*"
  godot "$@" >../log 2>&1 || true
  if grep -E 'ERROR|WARNING' ../log >/dev/null; then
    cat ../log
    exit 1
  fi
}

# said LINE...: the log has these lines, in this order.
said() {
  diff <(printf '%s\n' "$@") <(grep -Fx -f <(printf '%s\n' "$@") ../log | awk '!seen[$0]++') &&
    return
  cat ../log
  exit 1
}

echo 'config_version=5' >project.godot
# Godot 4.6 crashes if it quits at once on first finding any extension, as --import would have it do.
cleanly --editor --frame-delay 20 --quit-after 200
printf '[editor_plugins]\nenabled=PackedStringArray("res://addons/lurk/plugin.cfg")\n' >>project.godot

awk -v folder=. -f "$here/quickstart/page.awk" "$here/../../docs/godot/quickstart.md"
cp "$here"/quickstart/*.gd .
cleanly --script make_scene.gd
cleanly --editor --quit-after 60 brain.tscn

printf '[autoload]\nReader="res://reader.gd"\n' >>project.godot
cleanly --fixed-fps 60 sensor.tscn
said "$(cat why.txt)" 'The reader walks down.' "$(cat seen.txt)" 'The enemy is far off.'
cleanly --fixed-fps 60 brain.tscn
said 'The reader walks down.' "$(cat chase.txt)" 'The enemy is near.'
[ -z "${LURK_KEEP:-}" ] || cp -R "$project" "$LURK_KEEP"
