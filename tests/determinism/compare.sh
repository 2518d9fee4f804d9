#!/usr/bin/env bash
# Usage: compare.sh FOLDER REFERENCE 'KERNELS:THREADS...' COMMAND...
# Checks that COMMAND, which runs some build of `games`, prints what the program REFERENCE does, in
# each of the ways given. Then each restores the other's snapshots. The files go in FOLDER.
set -euo pipefail

if [ $# -lt 4 ]; then
  echo "Usage: $0 FOLDER REFERENCE 'KERNELS:THREADS...' COMMAND..." >&2
  exit 2
fi
folder=$1 reference=$2 ways=$3
shift 3
name=$(basename "$folder")
work=$folder/hashes

fail() {
  echo "$name: $*" >&2
  exit 1
}

# run COMMAND...: the limit ends a deadlock, and Windows ends its lines with a carriage return.
run() {
  timeout 300 "$@" </dev/null | tr -d '\r' >"$work/printed"
}

# expect FILE WHAT
expect() {
  diff "$work/$1" "$work/printed" >&2 || fail "$2 gives other hashes than the reference"
}

rm -rf "$work"
mkdir -p "$work"
"$reference" play best 1 "$work/reference-" >"$work/whole"
grep ' ends ' "$work/whole" >"$work/endings"

played=()
for way in $ways; do
  status=0
  run "$@" play "${way%:*}" "${way#*:}" "$work/own-" || status=$?
  # Every processor has the other kernels of its family.
  if [ $status = 77 ] && [ "${way%:*}" = avx2 ]; then
    echo "$name: skipped $way, which this processor cannot run"
    continue
  fi
  [ $status = 0 ] || fail "$way ended with status $status"
  expect whole "$way"
  played+=("$way")
done
[ ${#played[@]} -gt 0 ] || fail "nothing was played"

run "$@" resume best 2 "$work/reference-" || fail "it cannot restore the reference's snapshots"
expect endings "going on from the reference's snapshots"
run "$reference" resume best 1 "$work/own-" || fail "the reference cannot restore its snapshots"
expect endings "going on from its snapshots"
echo "$name: the same hashes with ${played[*]}, and snapshots restore both ways"
