#!/usr/bin/env bash
# Usage: lint.sh BUILD
# Checks the layout of the scripts staged in that build, and has Godot analyse them with its
# warnings as errors. Tests may leave types out.
set -euo pipefail
# shellcheck source=tests/godot/common.sh
. "$(dirname "$0")/common.sh" "$1"
cp -R "$1/godot" "$scratch/project"
cd "$scratch/project"

# A tab is four columns. Only the first byte of a UTF-8 character takes one.
check_layout() {
  find . -name '*.gd' -exec env LC_ALL=C awk '
    function refuse(reason) { print FILENAME ":" FNR ": " reason; failed = 1 }
    /[ \t\r]$/ { refuse("trailing space") }
    /^\t* / { refuse("indented with spaces") }
    { gsub(/\t/, "    "); gsub(/[\200-\277]/, "") }
    length > 100 { refuse("over 100 columns") }
    END { exit failed }' {} +
}

# analyse strict|lenient PATH...
analyse() {
  local log scripts=() path
  while read -r path; do scripts+=("res://$path"); done < <(find "${@:2}" -name '*.gd' | sort)
  rm -f override.cfg
  godot --script res://tests/lint.gd -- "$1" >/dev/null
  log=$(godot --script res://tests/lint.gd -- "${scripts[@]}" 2>&1) || true
  # Each fault is shown once with its place, and not again for each script that depends on it.
  awk '/^SCRIPT ERROR: Parse/ { what = substr($0, 28); getline; print $NF, what }' <<<"$log" |
    sort -u | grep . && return 1
  grep -E -A 1 '^(SCRIPT ERROR|ERROR|WARNING)' <<<"$log" && return 1
  grep -qx DONE <<<"$log"
}

failed=0
check_layout || failed=1
analyse strict addons demo || failed=1
analyse lenient tests || failed=1

printf 'extends Node\nvar untyped = 1 \n' >addons/lurk/sample.gd
if ! grep -q 'sample.gd:2: trailing space' <<<"$(check_layout)" ||
  ! grep -q 'no static type' <<<"$(analyse strict addons/lurk/sample.gd)"; then
  echo "The lint passed a faulty sample."
  failed=1
fi
exit $failed
