#!/usr/bin/env bash
# Usage: run.sh BUILD NAME [PART]
# Runs cases/test_NAME.gd as last staged in that build, or only the tests with PART in their names.
# NAME may also be a res:// path. Godot is stopped after $LURK_SECONDS, or 300.
set -euo pipefail
if [ $# -lt 2 ]; then
  echo "Usage: $0 BUILD NAME [PART]" >&2
  exit 2
fi
here=$(dirname "$0")
# shellcheck source=tests/godot/common.sh
. "$here/common.sh" "$1"

file=$2
[[ $file == res://* ]] || file=res://tests/cases/test_$file.gd
godot --path "$1/godot" --fixed-fps 60 --script res://tests/run.gd -- "$file" "${@:3}" 2>&1 |
  awk -f "$here/judge.awk"
