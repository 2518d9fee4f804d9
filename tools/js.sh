#!/usr/bin/env bash
# Usage: js.sh BUILD SCRIPT...
# Builds the WebAssembly module in BUILD/wasm, then runs these scripts of the npm package.
set -euo pipefail
mkdir -p "$1"
build=$(realpath "$1")
shift
cd "$(dirname "$0")/../bindings/js"

wasm/build.sh "$build/wasm"
if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
  npm ci --no-audit --no-fund
fi
export LURK_WASM=$build/wasm/lurk.wasm LURK_PROGRAM=$build/lurk LURK_SITE=$build/playground
for script in "$@"; do npm run --silent "$script"; done
