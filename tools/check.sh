#!/usr/bin/env bash
# Usage: check.sh [CHECK...]
# Runs the named checks, or all of them, and ends with a list of those that failed.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

checks=(format shell layering headers gcc docs gdscript bench bare tidy address thread determinism
  arm windows package addon js playground)
folder=${BUILD:-build}/check
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# configure NAME COMPILER BUILD_TYPE [CMAKE_OPTION...]
configure() {
  mkdir -p "$folder/$1"
  cmake -S . -B "$folder/$1" -DCMAKE_C_COMPILER="$2" -DCMAKE_CXX_COMPILER="${2/gcc/g}++" \
    -DCMAKE_BUILD_TYPE="$3" -DLURK_WERROR=ON -DCMAKE_RULE_MESSAGES=OFF \
    -DCMAKE_TARGET_MESSAGES=OFF "${@:4}" >"$folder/$1/configure.log"
}

# build NAME TARGET...
build() {
  cmake --build "$folder/$1" --parallel "$jobs" --target "${@:2}"
}

# build_core NAME COMPILER OPTIMISATION [CMAKE_OPTION...]
build_core() {
  configure "$1" "$2" None -DCMAKE_C_FLAGS="$3" -DLURK_EXTRAS=OFF --no-warn-unused-cli "${@:4}"
  build "$1" lurk
}

build_arm() {
  build_core arm aarch64-linux-gnu-gcc -O3 -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_SYSTEM_PROCESSOR=aarch64
}

# Every package is installed by now, so CMake must have left nothing out.
configure_gcc() {
  GODOT=$(tools/get-godot)
  export GODOT
  configure gcc gcc Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  if grep 'Lurk: .* need' "$folder/gcc/configure.log"; then return 1; fi
}

configure_bare() {
  configure bare gcc Debug -DCMAKE_CXX_COMPILER=NOTFOUND -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
    -DLURK_GODOT=OFF -DCMAKE_FIND_ROOT_PATH="$PWD/no-such-root" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY
}

# sanitize NAME COMPILER FLAGS [TESTS]
# Given a pattern, it builds only the tests that match. Each must be named after its target.
# Godot is left out, as it cannot load a library that needs a sanitizer's runtime.
sanitize() {
  configure "$1" "$2" None -DCMAKE_{C,CXX}_FLAGS="-O1 -g1 -fno-omit-frame-pointer $3" \
    -DCMAKE_DISABLE_FIND_PACKAGE_embree=ON -DLURK_GODOT=OFF -DLURK_INSTALL=OFF
  local targets=(all)
  if [ $# -gt 3 ]; then
    mapfile -t targets < <(ctest --test-dir "$folder/$1" --show-only --tests-regex "$4" |
      sed -n 's/^ *Test *#[0-9]*: //p')
  fi
  build "$1" "${targets[@]}"
  # These runtimes can fail to start under the wide address randomisation of newer kernels.
  local launcher=(env)
  if setarch -R true 2>/dev/null; then launcher=(setarch -R); fi
  "${launcher[@]}" ctest --test-dir "$folder/$1" --parallel "$jobs" --output-on-failure \
    --no-tests=error --tests-regex "${4:-.}"
}

# compare NAME COMPILER WAYS LIBRARY [LAUNCHER]
# Links the determinism games to that build's core, and compares them with the gcc check's.
compare() {
  local program=$folder/$1/games.exe link=(-lm -pthread)
  case $1 in arm) link+=(-static) ;; windows) link=() ;; esac
  "$2" -std=c17 -ffp-contract=off -Iinclude tests/determinism/*.c "$folder/$1/src/$4" "${link[@]}" \
    -o "$program"
  tests/determinism/compare.sh "$folder/$1" "$folder/gcc/tests/determinism/games" "$3" "${@:5}" \
    "$program"
}

declared_functions() {
  gcc -E -P include/lurk/lurk.h | tr '\n;' ' \n' |
    sed -n 's/.*visibility("default")))[^(]*\b\(lurk_[a-z0-9_]*\)(.*/\1/p'
}

# symbols NM_ARGUMENT...
symbols() {
  nm --format=just-symbols --without-symbol-versions "$@" | sort -u
}

dll_exports() {
  x86_64-w64-mingw32-objdump -p "$1" |
    sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/^\t\[.*\] //p' | sort
}

# The games cannot try every argument. Even fmin and fmax may return either of +0 and -0.
refuse_inexact_maths() {
  local exact='(sqrt|floor|ceil|trunc|fabs|copysign|fmod|frexp|ldexp|ilogb|nextafter)f?' used
  used=$(comm -12 <(symbols --undefined-only "$1") \
    <(symbols --dynamic --defined-only "$(gcc -print-file-name=libm.so.6)"))
  if grep -Evx "$exact" <<<"$used"; then
    echo "The core calls these, whose results differ between C libraries. See base/maths.h."
    return 1
  fi
}

check_format() {
  tools/sources.sh c h | xargs clang-format --dry-run --Werror
}

check_shell() {
  tools/sources.sh sh | xargs shellcheck .ci/run tools/get-godot tools/get-jansson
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
  build gcc all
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
  if ! tools/reference.sh | diff docs/reference.md -; then
    echo "docs/reference.md is out of date: run make docs"
    return 1
  fi
  build gcc lurk_cli
  if ! "$folder/gcc/lurk" schema | diff docs/scene.schema.json -; then
    echo "docs/scene.schema.json is out of date: run make docs"
    return 1
  fi
  awk -f tools/excerpts.awk README.md docs/*.md docs/kinds/*.md
  awk -f tools/links.awk README.md bindings/js/README.md docs/*.md docs/*/*.md
}

check_gdscript() {
  configure_gcc
  build gcc lurk_godot
  tests/godot/lint.sh "$folder/gcc"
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
  configure_bare
  build bare all
  ctest --test-dir "$folder/bare" --output-on-failure --no-tests=error
}

# Clang's own warnings come with it, for the benchmark too, which the sanitizers leave out. One
# file to a process: given several, the analyser misjudges va_list in all but the first. It
# follows each function for a quarter of its usual steps, or it alone would take half of CI's time.
check_tidy() {
  configure_gcc
  tools/sources.sh c | xargs -P "$jobs" -n 1 clang-tidy --quiet -p "$folder/gcc" \
    --extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=56000} 2>&1 |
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
  configure_gcc
  build gcc exact_survey games
  build_arm
  tests/exact/check-arm.sh "$folder/gcc/tests/exact/exact_survey" "$folder/arm/src/liblurk.a"
  compare arm aarch64-linux-gnu-gcc 'scalar:1 neon:7' liblurk.a qemu-aarch64
}

# The release build plays on each kernel with each number of threads. The rest, which cost more,
# take each kernel and each number once.
check_determinism() {
  local games=$folder/gcc/tests/determinism/games
  configure_gcc
  build gcc games
  tests/determinism/compare.sh "$folder/gcc" "$games" "$(echo {scalar,sse2,avx2}:{1,2,7})" "$games"
  configure_bare
  build bare lurk
  refuse_inexact_maths "$folder/bare/src/liblurk.a"
  compare bare gcc 'scalar:2 sse2:7 avx2:1' liblurk.a
  build_core gcc-O2 gcc '-O2 -march=native'
  compare gcc-O2 gcc 'scalar:1 sse2:2 avx2:7' liblurk.a
  build_core clang-O0 clang -O0
  compare clang-O0 clang 'scalar:7 sse2:1 avx2:2' liblurk.a
  build_core clang-O2 clang -O2
  compare clang-O2 clang 'scalar:1 sse2:2 avx2:7' liblurk.a
}

# The DLL must export the functions of the core's headers, and nothing else.
check_windows() {
  local mingw=x86_64-w64-mingw32
  configure_gcc
  build gcc games
  build_core windows $mingw-gcc -O2 -DCMAKE_SYSTEM_NAME=Windows -DBUILD_SHARED_LIBS=ON \
    -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$(realpath -m "$folder/windows")"
  diff <(declared_functions | sort) <(dll_exports "$folder/windows/liblurk.dll")
  compare windows $mingw-gcc 'scalar:1 sse2:2 avx2:7' liblurk.dll.a tests/determinism/wine.sh
}

check_package() {
  configure_gcc
  build gcc lurk_installed games
  JOBS=$jobs tests/package/run.sh "$folder/gcc"
}

# The libraries in the Godot add-on's zip export only their entry, and need only the system's own.
check_addon() {
  local bin=$folder/addon/addons/lurk/bin zip
  configure_gcc
  build gcc lurk_godot
  WERROR=ON JOBS=$jobs bindings/godot/release.sh "$folder/gcc"
  zip=$(realpath "$folder/gcc/lurk-godot.zip")
  rm -rf "$folder/addon"
  mkdir "$folder/addon"
  cmake -E chdir "$folder/addon" cmake -E tar xf "$zip"
  local linux=$bin/liblurk.linux.x86_64.so windows=$bin/lurk.windows.x86_64.dll
  diff <(echo lurk_godot_init) <(symbols --dynamic --defined-only "$linux")
  diff <(echo lurk_godot_init) <(dll_exports "$windows")
  diff <(printf '%s\n' libc.so.6 libm.so.6) <(objdump -p "$linux" | sed -n 's/^ *NEEDED *//p' | sort)
  diff <(printf '%s\n' KERNEL32.dll msvcrt.dll) \
    <(x86_64-w64-mingw32-objdump -p "$windows" | sed -n 's/^\tDLL Name: //p' | sort)
  tests/godot/quickstart.sh "$folder/gcc" "$zip"
}

# run_js SCRIPT...: with the gcc check's program, to compare with.
run_js() {
  configure_gcc
  build gcc lurk_cli
  WERROR=ON JOBS=$jobs tools/js.sh "$folder/gcc" "$@"
}

check_js() {
  local wasm
  wasm=$(realpath -m "$folder/gcc/wasm")
  run_js build lint typecheck test
  build gcc games
  build gcc/wasm games
  tests/determinism/compare.sh "$wasm" "$folder/gcc/tests/determinism/games" 'scalar:1 wasm:1' \
    node --no-warnings bindings/js/wasm/wasi.js "$wasm/games.wasm"
}

check_playground() {
  run_js build build:playground test:playground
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
