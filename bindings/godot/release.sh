#!/usr/bin/env bash
# Usage: release.sh BUILD
# Cross-compiles the Windows library, and packs it with that build's add-on as BUILD/lurk-godot.zip.
set -euo pipefail
here=$(dirname "$0")
windows=$1/godot-windows

mkdir -p "$windows"
cmake -S "$here/../.." -B "$windows" -DCMAKE_BUILD_TYPE=Release -DLURK_EXTRAS=OFF -DLURK_GODOT=ON \
  -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 -DLURK_WERROR="${WERROR:-OFF}" \
  -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_MODULE_LINKER_FLAGS=-static \
  -DCMAKE_RULE_MESSAGES=OFF >"$windows/configure.log"
cmake --build "$windows" --parallel "${JOBS:-1}" --target lurk_godot_native
"$here/pack.sh" "$1" "$1/lurk-godot.zip" "$windows"/bindings/godot/bin/*.dll
echo "Wrote $1/lurk-godot.zip. Unzip it in the folder that holds your project.godot."
