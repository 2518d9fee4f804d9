#!/usr/bin/env bash
# Usage: check.sh [CHECK...]
# Runs the named checks, or all of them, and ends with a list of those that failed.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

checks=(format shell layering headers gcc docs bench bare tidy address thread arm)
folder=${BUILD:-build}/check
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# configure NAME gcc|clang BUILD_TYPE [CMAKE_OPTION...]
configure() {
  mkdir -p "$folder/$1"
  cmake -S . -B "$folder/$1" -DCMAKE_C_COMPILER="$2" -DCMAKE_CXX_COMPILER="${2/gcc/g}++" \
    -DCMAKE_BUILD_TYPE="$3" -DLURK_WERROR=ON -DCMAKE_RULE_MESSAGES=OFF \
    -DCMAKE_TARGET_MESSAGES=OFF "${@:4}" >"$folder/$1/configure.log"
}

# build NAME [TARGET]
build() {
  cmake --build "$folder/$1" --parallel "$jobs" --target "${2:-all}"
}

# Every package is installed by now, so CMake must have left nothing out.
configure_gcc() {
  configure gcc gcc Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  if grep 'Lurk: .* need' "$folder/gcc/configure.log"; then return 1; fi
}

# sanitize NAME COMPILER FLAGS [TESTS]
sanitize() {
  configure "$1" "$2" None -DCMAKE_{C,CXX}_FLAGS="-O1 -g1 -fno-omit-frame-pointer $3" \
    -DCMAKE_DISABLE_FIND_PACKAGE_embree=ON
  build "$1"
  # These runtimes can fail to start under the wide address randomisation of newer kernels.
  local launcher=(env)
  if setarch -R true 2>/dev/null; then launcher=(setarch -R); fi
  "${launcher[@]}" ctest --test-dir "$folder/$1" --parallel "$jobs" --output-on-failure \
    --no-tests=error --tests-regex "${4:-.}"
}

check_format() {
  tools/sources.sh c h | xargs clang-format --dry-run --Werror
}

check_shell() {
  tools/sources.sh sh | xargs shellcheck .ci/run
}

check_layering() {
  tools/test-layering.sh
  tools/layering.sh
}

check_headers() {
  local header compiler
  for header in include/lurk/*.h; do
    for compiler in {gcc,clang}' -x c -std=c99' {g++,clang++}' -x c++ -std=c++11'; do
      echo "#include <${header#include/}>" |
        $compiler -Iinclude -Wall -Wextra -Wpedantic -Wshadow -Werror -fsyntax-only -
    done
  done
}

check_gcc() {
  configure_gcc
  build gcc
}

check_docs() {
  configure_gcc
  build gcc lurk_pages
  local page
  for page in docs/settings.md docs/kinds/rules.md; do
    if ! "$folder/gcc/tools/$(basename "$page" .md)-page" | diff "$page" -; then
      echo "$page is out of date: run make docs"
      return 1
    fi
  done
  awk -f tools/excerpts.awk README.md docs/*.md docs/kinds/*.md
}

# For the agreement of the two sides. The times decide nothing.
check_bench() {
  configure_gcc
  build gcc lurk_bench
  "$folder/gcc/lurk-bench" --runs 1 crowd one-player
}

# With C++ and every optional package hidden from CMake, the core and what needs only the core still
# work.
check_bare() {
  configure bare gcc Debug -DCMAKE_CXX_COMPILER=NOTFOUND -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
    -DCMAKE_FIND_ROOT_PATH="$PWD/no-such-root" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY
  build bare
  ctest --test-dir "$folder/bare" --output-on-failure --no-tests=error
}

# Clang's own warnings come with it, for the benchmark too, which the sanitizers leave out. One
# file to a process: given several, the analyser misjudges va_list in all but the first.
check_tidy() {
  configure_gcc
  tools/sources.sh c | xargs -P "$jobs" -n 1 clang-tidy --quiet -p "$folder/gcc" 2>&1 |
    sed '/^[0-9]* warnings* generated\.$/d'
}

check_address() {
  sanitize address clang '-fsanitize=address,undefined -fno-sanitize-recover=all'
}

# Only the tests of the pool, of jobs that run out of room, and of the program's --threads.
check_thread() {
  sanitize thread gcc -fsanitize=thread 'threads|allocation|cli_run'
}

check_arm() {
  check_gcc
  tests/exact/check-arm.sh "$folder/gcc"
}

[ $# -gt 0 ] || set -- "${checks[@]}"
failed=()
for check in "$@"; do
  if ! declare -F "check_$check" >/dev/null; then
    echo "There is no check named $check. The checks are: ${checks[*]}" >&2
    exit 2
  fi
  echo "== $check"
  start=$SECONDS
  # Bash ignores `set -e` inside a condition, so the status is read afterwards.
  (set -e; "check_$check")
  status=$?
  [ $status = 0 ] || failed+=("$check")
  echo "== $check took $((SECONDS - start)) s"
done

[ ${#failed[@]} = 0 ] || echo "Failed: ${failed[*]}"
echo "checks: $(($# - ${#failed[@]})) passed, ${#failed[@]} failed"
[ ${#failed[@]} = 0 ]
