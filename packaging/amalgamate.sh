#!/bin/sh
# Usage: amalgamate.sh FOLDER [ROOT]
# Writes the core as FOLDER/lurk.h and FOLDER/lurk.c. It needs only a POSIX shell and awk.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
folder=$(cd "$1" && pwd)
cd "${2:-$here/..}"
export LC_ALL=C

notice() {
  echo "// Lurk $("$here/version.sh"), as two files: compile lurk.c, and include lurk.h."
  echo "// They are generated from Lurk's source, so make any change there."
  echo "//"
  sed 's|^|// |; s| $||' "$here/../LICENSE"
  echo
}

write_header() {
  notice
  awk -f "$here/amalgamate/header.awk" include/lurk/lurk.h
}

# The pool comes last, to keep the macros of windows.h from all other code.
write_source() {
  notice
  cat "$here/amalgamate/preamble.inc"
  # The core has the field table of the scene library's def.
  grep -v '^#include "' include/lurk/scene.h
  # shellcheck disable=SC2046 # The core's paths have no spaces.
  awk -f "$here/amalgamate/tokens.awk" -f "$here/amalgamate/names.awk" \
    -f "$here/amalgamate/source.awk" \
    $(find src -name '*.c' | grep -v -e ^src/scene/ -e ^src/recast/ -e ^src/base/pool | sort) \
    '#if defined(__wasm__)' src/base/pool_missing.c '#else' src/base/pool.c '#endif'
}

trap 'rm -f "$folder/lurk.h.part" "$folder/lurk.c.part"' EXIT
write_header >"$folder/lurk.h.part"
write_source >"$folder/lurk.c.part"
mv "$folder/lurk.h.part" "$folder/lurk.h"
mv "$folder/lurk.c.part" "$folder/lurk.c"
