#!/usr/bin/env bash
# Usage: reference.sh [HEADER...]
# Prints docs/reference.md, from the public headers.
set -euo pipefail
export LC_ALL=C
tools=$(dirname "$0")

[ $# -gt 0 ] || set -- "$tools"/../include/lurk/*.h
awk -f "$tools/headers.awk" -f "$tools/reference.awk" "$@"
