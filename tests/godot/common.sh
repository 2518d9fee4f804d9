# shellcheck shell=bash
# Sourced with a build folder. Gives a folder, $scratch, and `godot`, which runs that build's Godot
# headless, for a limited time. Its user:// and settings are in $scratch, so runs can overlap.
godot_program=$(sed -n 's/^LURK_GODOT_PROGRAM:[A-Z]*=//p' "$1/CMakeCache.txt")
if [ -z "$godot_program" ] || [ ! -f "$1/godot/project.godot" ]; then
  echo "$1 has no staged Godot project: build the target lurk_godot" >&2
  exit 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
LURK_RELEASES=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../release")
export LURK_RELEASES XDG_{CONFIG,DATA,CACHE}_HOME="$scratch/home"

godot() {
  local command=("$godot_program" --headless "$@") status=0
  if command -v timeout >/dev/null; then
    command=(timeout --foreground --kill-after=5 "${LURK_SECONDS:-300}" "${command[@]}")
  fi
  "${command[@]}" </dev/null || status=$?
  case $status in
  0) ;;
  124) echo "ERROR: FAILED: Godot ran out of time" ;;
  *) echo "ERROR: FAILED: Godot ended with status $status" ;;
  esac
  return $status
}
