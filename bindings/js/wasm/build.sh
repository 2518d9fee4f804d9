#!/usr/bin/env bash
# Usage: build.sh FOLDER
# Builds FOLDER/lurk.wasm, and beside it the notices of the libraries that it holds.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../../..")
jansson=$("$root/tools/get-jansson")

mkdir -p "$1"
cmake -S "$root" -B "$1" --toolchain "$root/bindings/js/wasm/toolchain.cmake" \
  -DCMAKE_BUILD_TYPE=None -DLURK_EXTRAS=OFF -DLURK_WERROR="${WERROR:-OFF}" \
  -DJANSSON_SOURCE="$jansson" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_RULE_MESSAGES=OFF \
  -DCMAKE_TARGET_MESSAGES=OFF >"$1/configure.log"
cmake --build "$1" --parallel "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" --target lurk_wasm
