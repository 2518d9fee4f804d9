#!/usr/bin/env bash
# Shows that layering.sh refuses each kind of violation, and lets its lawful twin pass.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
failed=0

# expect passes|fails FILE LINE: judges a tree that holds only that line in that file.
expect() {
  local tree verdict=passes
  tree=$(mktemp -d "$scratch/XXXXXX")
  mkdir -p "$tree/$(dirname "$2")"
  printf '%s\n' "$3" >"$tree/$2"
  "$(dirname "$0")/layering.sh" "$tree" >"$tree/log" || verdict=crashes
  if [ $verdict = crashes ] && grep -q "^$2:1: " "$tree/log"; then verdict=fails; fi
  if [ $verdict != "$1" ]; then
    echo "The check $verdict on $2 with: $3"
    failed=1
  fi
}

expect passes src/geometry/a.c '#include "base/maths.h"'
expect fails src/base/a.c '#include "geometry/tree.h"'
expect passes src/world/a.c '#include "perception/a.h"'
expect fails src/perception/a.c '#include "world/a.h"'
expect fails src/perception/a.c '#include "navigation/a.h"'
expect passes src/search/a.c '#include "navigation/a.h"'
expect fails src/search/a.c '#include "world/a.h"'
expect fails src/perception/a.c '#include "search/a.h"'
expect fails src/world/a.c '#include "enemies/a.h"'
expect passes src/snapshot/a.c '#include "world/a.h"'
expect fails src/world/a.c '#include "snapshot/a.h"'
expect passes src/enemies/a.c '#include "lurk/lurk.h"'
expect fails src/enemies/a.c '#include "world/a.h"'
expect fails src/enemies/a.c '#include <world/a.h>'
expect fails src/world/a.c '#include "lurk/scene.h"'
expect passes src/base/tables/a.c '#include "lurk/scene.h"'
expect fails src/world/a.c '#include "lurk/recast.h"'
expect fails src/base/a.c '#include "maths.h"'
expect fails src/base/a.c '#include "base/../world/a.h"'
expect fails src/unknown/a.c 'int a;'

expect passes src/base/a.c '#include <math.h>'
expect fails src/base/a.c '#  include <unistd.h>'
expect passes src/base/pool.c '#include <pthread.h>'
expect fails src/base/a.c '#include <pthread.h>'
expect passes src/base/lanes_avx2.h '#include <immintrin.h>'
expect fails src/geometry/a.c '#include <immintrin.h>'
expect fails cli/a.c '#include <arm_neon.h>'

expect passes include/lurk/a.h '#include "base.h"'
expect fails include/lurk/a.h '#include "base/maths.h"'
expect fails include/lurk/a.h '#include <stdio.h>'
expect passes src/scene/a.c '#include <jansson.h>'
expect fails src/scene/a.c '#include "world/a.h"'
expect passes cli/a.c '#include <lurk/scene.h>'
expect fails cli/a.c '#include "scene/loader.h"'
expect fails examples/a.c '#include "base/maths.h"'
expect passes src/scene/a.c '#include <lurk/recast.h>'
expect fails src/scene/a.c '#include "recast/bake.h"'
expect fails src/recast/a.c '#include "base/maths.h"'

expect passes src/recast/a.cpp '#include <Recast.h>'
expect fails src/recast/a.cpp '#include "navigation/a.h"'
expect fails bench/a.cpp '#include "world/a.h"'
expect fails src/world/a.cpp 'int a;'

expect passes src/base/a.c 'vsnprintf(text, size, "puts", list); // Not printf.'
expect passes src/base/a.h '__attribute__((format(printf, 1, 2)))'
expect fails src/base/a.c 'log("//"), printf("a");'
expect fails src/world/a.c 'void *file = fopen(path, "r");'
expect passes src/scene/a.c 'void *file = fopen(path, "r");'
exit $failed
