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

# start RUN COMMAND...: in the background. The limit ends a deadlock, and Windows ends its lines with
# a carriage return.
start() {
  { timeout 300 "${@:2}" </dev/null | tr -d '\r' >"$work/$1"; } &
  runs[$1]=$!
}

# expect RUN HASHES
expect() {
  local status=0
  wait "${runs[$1]}" || status=$?
  # Every processor has the other kernels of its family.
  if [[ $status = 77 && $1 = avx2:* ]]; then
    echo "$name: skipped $1, which this processor cannot run"
    return
  fi
  [ $status = 0 ] || fail "$1 ended with status $status"
  diff "$work/$2" "$work/$1" >&2 || fail "$1 gives other hashes than the reference"
  passed+=("$1")
}

declare -A runs
passed=()
trap wait EXIT
rm -rf "$work"
mkdir -p "$work"
"$reference" play best 1 "$work/reference-" >"$work/whole"
grep ' ends ' "$work/whole" >"$work/endings"

for way in $ways; do start "$way" "$@" play "${way%:*}" "${way#*:}" "$work/${way/:/-}-"; done
threads=1
if [[ $ways = *:[2-9]* ]]; then threads=2; fi
start resumed-here "$@" resume best $threads "$work/reference-"
for way in $ways; do expect "$way" whole; done
[ ${#passed[@]} -gt 0 ] || fail "nothing was played"
start resumed-by-reference "$reference" resume best 1 "$work/${passed[0]/:/-}-"
expect resumed-here endings
expect resumed-by-reference endings
echo "$name: the same hashes from ${passed[*]}"
