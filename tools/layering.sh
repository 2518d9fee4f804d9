#!/usr/bin/env bash
# Usage: layering.sh [ROOT]
# Checks that includes point downwards, and that the core keeps to libc and does no input or output.
set -euo pipefail
rules=$(cd "$(dirname "$0")" && pwd)/layering.awk
cd "${1:-$(dirname "$0")/..}"

find . -name node_modules -prune -o \
  \( -name '*.[ch]' -o -name '*.[ch]pp' \) \( -path './include/*' -o -path './src/*' \
  -o -path './cli/*' -o -path './bindings/*' -o -path './examples/*' -o -path './bench/*' \
  -o -path './tools/*' \) -exec awk -f "$rules" {} +
