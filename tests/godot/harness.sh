#!/usr/bin/env bash
# Usage: harness.sh BUILD
# Shows that run.sh passes a sound test, and fails each kind of faulty one for the right reason.
set -euo pipefail
build=$1
run=$(dirname "$0")/run.sh
faults=res://tests/faulty/faults.gd

# fails FILE PART PATTERN...
fails() {
  local log pattern
  if log=$("$run" "$build" "$1" "$2"); then
    printf '%s\n%s passed\n' "$log" "$2"
    exit 1
  fi
  for pattern in "${@:3}"; do
    grep "^FAIL $pattern" <<<"$log" && continue
    printf '%s\nNo failure matches: %s\n' "$log" "$pattern"
    exit 1
  done
}

"$run" "$build" $faults sound
fails $faults bad 'test_bad_check: .*FAILED: one is two' 'test_bad_equal: .*got 1 (String)' \
  'test_bad_near: .*got nan' 'test_bad_script: SCRIPT ERROR' \
  'test_bad_unexpected: unexpected WARNING: twice' 'test_bad_missing: no error said: never said'
fails $faults bad_leak 'exit: .*leaked'
fails $faults empty 'exit: .*checks nothing'
fails $faults waiting 'test_waiting: .*has not ended'
LURK_SECONDS=2 fails $faults spinning '.*ran out of time'
fails no_such_file '' 'loading: the file did not run'
