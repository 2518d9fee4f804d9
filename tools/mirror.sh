#!/usr/bin/env bash
# Prints the address of the machine's own Debian mirror.
set -euo pipefail

# shellcheck disable=SC2016 # The field is apt's.
list=(apt-get indextargets --format '$(REPO_URI)')
# Labels are known only after an `apt-get update`.
{
  "${list[@]}" 'Label: Debian'
  "${list[@]}" --no-release-info 'Component: main' | grep -v security
} | sed -n 1p
