#!/usr/bin/env bash
# Usage: sources.sh EXTENSION...
# Lists the project's own files with these extensions, from its root. C++ is listed with C: `c`
# also finds .cpp files.
set -euo pipefail
cd "$(dirname "$0")/.."

for extension in "$@"; do
  find include src cli bindings examples tests bench tools packaging -name node_modules -prune -o \
    \( -name "*.$extension" -o -name "*.${extension}pp" \) -print
done | sort
