#!/bin/sh
# Compares the NEON kernels with the exact oracle, under emulation.
#
#   tests/exact/check-arm.sh NATIVE_EXACT_SURVEY ARM_LIBLURK_A
#
# The oracle needs GMP, so the native exact_survey records its answers, and an Arm build of the same
# scenes and comparisons replays them. LURK_RAYS and LURK_SEED choose the run.
set -eu

fail() {
  echo "check-arm: $*" >&2
  exit 1
}

if [ $# -ne 2 ] || [ ! -x "$1" ] || [ ! -f "$2" ]; then
  fail "give the native exact_survey and the Arm liblurk.a as the arguments"
fi
command -v aarch64-linux-gnu-gcc >/dev/null || fail "needs gcc-aarch64-linux-gnu"
command -v qemu-aarch64 >/dev/null || fail "needs qemu-user"

library=$(realpath "$2")
arm=$(dirname "$library")
export LURK_RAYS="${LURK_RAYS:-15000}"

quietly() {
  "$@" >"$arm/log" 2>&1 || {
    cat "$arm/log" >&2
    fail "this failed: $*"
  }
}

trap 'rm -f "$arm/answers.tape"' EXIT
# Faults in the native kernels (status 1) are for the native tests to report, and leave the tape good.
"$1" "$arm/answers.tape" >/dev/null || [ $? -eq 1 ]
cd "$(dirname "$0")"
quietly aarch64-linux-gnu-gcc -std=c17 -O1 -ffp-contract=off -static -I../../include \
  aim.c changes.c crowd.c exact_replay.c gates.c hits.c people.c pieces.c recipes.c routes.c \
  shapes.c support.c survey.c tape.c trial.c "$library" -lm -pthread -o "$arm/exact_replay"
quietly qemu-aarch64 "$arm/exact_replay" "$arm/answers.tape"
cat "$arm/log"

# A kernel has a row only if its worlds said that they were running it.
for route in lurk_test_lines lurk_cast_rays lurk_step; do
  grep -q "^neon  *$route " "$arm/log" || fail "NEON was not used for $route"
done
echo "check-arm: NEON agrees with the oracle"
