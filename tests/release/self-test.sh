#!/usr/bin/env bash
# Usage: self-test.sh BUILD
# Breaks each promise once, and expects the checks to say so.
# shellcheck source=tests/release/support.sh
source "$(dirname "$0")/support.sh"
cd "$scratch"

# refused WORDS COMMAND...
refused() {
  if ("${@:2}") >said 2>&1; then fail "This should have failed with \"$1\": ${*:2}"; fi
  grep -qF -e "$1" said || fail "Expected \"$1\", but ${*:2} said: $(cat said)"
}

edit_headers() {
  rm -rf include
  cp -R "$root/include" .
  sed -i "$1" include/lurk/*.h
}

headers_kept() {
  edit_headers "$1"
  header_lines include >now && kept now headers
}

header_lines "$root/include" >headers
headers_kept 's/^} lurk_turn;/  uint64_t added;\n&/; s/lurk_id barrier)/lurk_id renamed)/'
refused 'lurk_turn has hidden padding' headers_kept 's/^} lurk_turn;/  float added;\n&/'
refused 'was: function lurk_heal' headers_kept 's/actor, float amount/actor, double amount/
  s/^  float x, y, z, w;/  float w, x, y, z;/; s/^  float wait; /  int32_t wait; /
  s/LURK_3D = 1/LURK_3D = 2/; s/MAX_NAME 255/MAX_NAME 256/; s/^} lurk_line;/  float added;\n&/
  s/void lurk_log_fn/int lurk_log_fn/; /lurk_end_turn/d'
for line in 'member lurk_quat.w' 'member lurk_patrol_point.wait' 'constant LURK_3D' 'size lurk_line' \
  'macro LURK_MAX_NAME' 'type lurk_log_fn' 'function lurk_end_turn'; do
  grep -q "was: $line " said || fail "A change to \"$line\" went unnoticed."
done
refused 'not those that the libraries export' all_exported headers

edit_headers '/^\/\/ Removes a barrier/d'
refused 'lurk_remove_barrier has no contract' "$root/tools/reference.sh" include/lurk/paths.h

echo 'range a.b from 1 to 1e+09' >record
kept <(echo 'range a.b from 0.5 to 2e+09') record
refused 'now: range a.b' kept <(echo 'range a.b from 2 to 1e+09') record
refused 'now: range a.b' kept <(echo 'range a.b from 1 to 9e+08') record
refused 'is empty' kept record /dev/null

write_scenes scenes
sed -i '0,/health [0-9]*/s//health 12345/' scenes/hall.save.held
refused 'health 12345' opens scenes/hall.save.held
sed -i 's/"rise_time": [0-9.]*/"rise_time": 7/' scenes/yard.json
refused 'strict restore' opens scenes/yard.save.held
printf '\2' | dd of=scenes/yard.save bs=1 seek=8 conv=notrunc status=none
refused 'has format 2' opens scenes/yard.save.held
rm scenes/yard.save
refused 'No save has these tables' covers_all scenes
echo '{"version": 2}' >scenes/yard.json
refused 'version' opens scenes/yard.json.held
refused 'Use these keys' covers_all scenes
