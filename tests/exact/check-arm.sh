#!/bin/sh
# Compares the NEON kernels with the exact oracle, under emulation.
#
#   tests/exact/check-arm.sh BUILD_FOLDER
#
# The oracle needs GMP, so the native exact_survey records its answers, and an Arm build of the same
# scenes and comparisons replays them. LURK_RAYS and LURK_SEED choose the run.
set -eu

fail() {
  echo "check-arm: $*" >&2
  exit 1
}

if [ $# -ne 1 ] || [ ! -f "$1/CMakeCache.txt" ]; then
  fail "give the native build folder as the argument"
fi
command -v aarch64-linux-gnu-gcc >/dev/null || fail "needs gcc-aarch64-linux-gnu"
command -v qemu-aarch64 >/dev/null || fail "needs qemu-user"

here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
native=$(cd "$1" && pwd)
arm=$native/arm
export LURK_RAYS="${LURK_RAYS:-15000}"

quietly() {
  "$@" >"$arm/log" 2>&1 || {
    cat "$arm/log" >&2
    fail "this failed: $*"
  }
}

build_replay() {
  quietly cmake -S "$root" -B "$arm" -DLURK_EXTRAS=OFF -DLURK_WERROR=ON -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_ARCHIVE_OUTPUT_DIRECTORY="$arm"
  quietly cmake --build "$arm" --parallel 2
  cd "$here"
  quietly aarch64-linux-gnu-gcc -std=c17 -O1 -ffp-contract=off -static -I"$root/include" \
    aim.c changes.c crowd.c exact_replay.c gates.c hits.c people.c pieces.c recipes.c routes.c \
    shapes.c support.c survey.c tape.c trial.c "$arm/liblurk.a" -lm -pthread -o "$arm/exact_replay"
}

mkdir -p "$arm"
trap 'rm -f "$arm/answers.tape"' EXIT
quietly cmake --build "$native" --target exact_survey
# Faults in the native kernels (status 1) are for the native tests to report, and leave the tape good.
"$native/tests/exact/exact_survey" "$arm/answers.tape" >/dev/null || [ $? -eq 1 ]
build_replay
quietly qemu-aarch64 "$arm/exact_replay" "$arm/answers.tape"
cat "$arm/log"

# A kernel has a row only if its worlds said that they were running it.
for route in lurk_test_lines lurk_cast_rays lurk_step; do
  grep -q "^neon  *$route " "$arm/log" || fail "NEON was not used for $route"
done
echo "check-arm: NEON agrees with the oracle"
