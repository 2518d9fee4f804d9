#!/usr/bin/env bash
# Usage: coverage.sh [run] [table] [bare] [errors]
#   run     builds with gcc's counters in $BUILD/coverage, and runs the tests. $TESTS is a regular
#           expression that picks some, whose counts are then added to those of earlier runs.
#   table   prints the share of the core's lines that ran, by folder.
#   bare    lists the lines that never ran.
#   errors  lists the lines that raise an error and never ran whole.
set -euo pipefail
cd "$(dirname "$0")/.."
build=${BUILD:-build}/coverage
jobs=${JOBS:-2}

run() {
  mkdir -p "$build"
  cmake -S . -B "$build" -DCMAKE_BUILD_TYPE=Coverage -DCMAKE_C_COMPILER=gcc \
    -DCMAKE_C_FLAGS_COVERAGE="-O1 -DNDEBUG --coverage" -DCMAKE_CXX_FLAGS_COVERAGE=-O1 \
    -DCMAKE_EXE_LINKER_FLAGS=--coverage -DLURK_GODOT=OFF -DLURK_INSTALL=OFF >"$build/configure.log"
  cmake --build "$build" --parallel "$jobs"
  [ -n "${TESTS:-}" ] || find "$build" -name '*.gcda' -delete
  ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error -R "${TESTS:-.}"
}

report() {
  find "$build/src/CMakeFiles/lurk.dir" -name '*.gcno' | sort |
    xargs gcov --stdout --relative-only --source-prefix "$PWD" 2>"$build/gcov.log" |
    awk -v report="$1" -f tools/coverage.awk
}

[ $# -gt 0 ] || set -- run table
for step; do
  case $step in
    run) run ;;
    table | bare | errors) report "$step" ;;
    *) echo "Usage: $0 [run] [table] [bare] [errors]" >&2 && exit 2 ;;
  esac
done
