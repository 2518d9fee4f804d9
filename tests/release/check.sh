#!/usr/bin/env bash
# Usage: check.sh BUILD manifest|files|coverage
# Holds the build to the record of every release. `coverage` checks that a new record would be whole.
# shellcheck source=tests/release/support.sh
source "$(dirname "$0")/support.sh"

case $2 in
manifest)
  write_manifest "$scratch/manifest"
  for record in "$root"/release/*/manifest.txt; do kept "$scratch/manifest" "$record"; done
  ;;
files)
  for held in "$root"/release/*/scenes/*.held; do
    opens "$held" || fail "${held%.held} no longer opens whole."
  done
  ;;
coverage)
  write_scenes "$scratch/scenes"
  covers_all "$scratch/scenes"
  ;;
*) fail "There is no check named $2." ;;
esac
