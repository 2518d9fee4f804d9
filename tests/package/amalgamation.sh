# shellcheck shell=bash
# The parts of run.sh that test lurk.h and lurk.c.
: "${root:?}" "${build:?}"

warnings=(-Wall -Wextra -Wpedantic -Wshadow -Werror)

# compile COMPILER FLAG...: leaves lurk/lurk.h and lurk.o.
compile() {
  "$root/packaging/amalgamate.sh" lurk
  "$@" "${warnings[@]}" -c lurk/lurk.c ||
    fail "lurk.c does not compile. If it has two of an lk_ name, rename one of them."
  diff <(declared lurk.h) <(globals lurk.o | grep -v '^\.refptr\.')
}

# plays_alike WAYS: lurk.o must give the ordinary build's bits.
plays_alike() {
  cp "$root/examples/guard.c" .
  cc -I. guard.c lurk.o -lm -pthread -o guard
  tells_story guard
  cc -std=c17 -ffp-contract=off -I. "$root"/tests/determinism/*.c lurk.o -lm -pthread -o games
  "$root/tests/determinism/compare.sh" "$PWD" "$build/tests/determinism/games" "$1" ./games
}

# gcc fuses a multiply and an add only when it optimises, but clang always does.
part_amalgamation_gcc() {
  compile gcc -O2 -march=native
  plays_alike 'scalar:1 sse2:2 avx2:7'
}

part_amalgamation_clang() {
  compile clang -march=native
  plays_alike 'sse2:2'
}

part_amalgamation_cross() {
  NM=x86_64-w64-mingw32-nm compile x86_64-w64-mingw32-gcc
  NM=aarch64-linux-gnu-nm compile aarch64-linux-gnu-gcc -fPIC -fvisibility=hidden -DLURK_VISIBLE=
  aarch64-linux-gnu-nm lurk.o | grep lk_neon_kernels
  aarch64-linux-gnu-gcc -shared lurk.o -o plugin.so
  diff /dev/null <(NM=aarch64-linux-gnu-nm globals --dynamic plugin.so)
}

strings_in() {
  cc -E -P -I"$root/include" -I"$root/src" "$@" | grep -v '^#pragma' |
    grep -oE '"([^"\\]|\\.)*"' | sort -u
}

part_generator() {
  # A renamed name that a macro quotes would compile, and change a message or a saved key.
  "$root/packaging/amalgamate.sh" real
  local sources
  mapfile -t sources < <(sed -n "s|^// ======== \(.*\.c\)|$root/\1|p" real/lurk.c | grep -v missing)
  diff <(strings_in "${sources[@]}") <(strings_in real/lurk.c)

  mkdir -p tree/include/lurk tree/src/base
  touch tree/include/lurk/lurk.h tree/src/base/pool{,_missing}.c
  echo >tree/include/lurk/scene.h
  local file
  for file in a b; do
    printf '%s\n' '#define ROW(name) {#name, &name}' 'static const int twin = 1;' \
      'static const row rows[] = {ROW(twin)};' >tree/src/base/$file.c
  done
  if "$root/packaging/amalgamate.sh" clash tree 2>errors; then fail "A clash was let through."; fi
  grep 'src/base/b.c and src/base/a.c both declare "twin"' errors
  [ ! -e clash/lurk.c ]
}
