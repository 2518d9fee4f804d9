#!/usr/bin/env bash
# Usage: schema.sh LURK SOURCE_FOLDER
# Puts the schema of scenes before a real validator.
set -euo pipefail
lurk=$1 root=$2

for python in /usr/bin/python3 python3 ''; do
  [ -n "$python" ] || { echo "Skipped: this needs python3-jsonschema"; exit 77; }
  if "$python" -c 'import jsonschema' 2>/dev/null; then break; fi
done
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$lurk" schema >schema.json

# It checks the schema itself first, and prints a verdict that names each file.
validate() {
  local file arguments=()
  for file in "$@"; do arguments+=(-i "$file"); done
  "$python" -W ignore -m jsonschema --output pretty "${arguments[@]}" schema.json
}

# The manual's examples: a whole scene, or some keys of the top level.
awk '/^```/ && file { if (part) print "}" >file; file = "" }
     file { print >file }
     /^```json$/ {
       getline
       part = /^"/
       if (part || /^\{$/) { file = "example" (++count) ".json"; print (part ? "{" : "") $0 >file }
     }' "$root/docs/scenes.md" "$root"/docs/scenes/*.md
validate "$root"/scenes/*.json "$root"/tests/fuzz/seeds/*.json example*.json

count=0
while read -r scene; do
  count=$((count + 1))
  echo "$scene" >"bad$count.json"
done <<'SCENES'
{"soilds": []}
{"rate": "60"}
{"rate": 0}
{"seed": 1.5}
{"space": "4d"}
{"solids": [{"name": "no shape"}]}
{"solids": [{"box": [[0, 0], [1, 1]], "segment": [[0, 0], [1, 1]]}]}
{"solids": [{"box": [[0, 0], [1, 1]], "blocks": ["smell"]}]}
{"actors": [{"at": [1, 5, 2, 5]}]}
{"actors": [{"layers": [32]}]}
{"actors": [{"sight": {"fov": 361}}]}
{"actors": [{"sight": [{"rnage": 3}]}]}
{"actors": [{"count": 2}]}
{"kinds": {"dog": {"name": "rex"}}}
{"kinds": {"dog": {"kind": "guard", "states": {"flee": "fly"}}}}
{"kinds": {"dog": {"kind": "guard", "rules": [{"from": "any", "to": "idle"}]}}}
{"links": [{"from": [0, 0]}]}
{"script": [{"note": "no time"}]}
{"script": [{"time": 1, "go_to": [0, 0]}]}
{"script": [{"time": 1, "spawn": {"count": 0}}]}
SCENES
validate bad*.json >verdicts.txt 2>&1 || true
for file in bad*.json; do
  status=0
  "$lurk" info "$file" >/dev/null 2>&1 || status=$?
  if [ "$status" != 1 ] || ! grep -qF "[ValidationError]===($file)" verdicts.txt; then
    echo "The loader and the schema should both refuse $(cat "$file")"
    exit 1
  fi
done
