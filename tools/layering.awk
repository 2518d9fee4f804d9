# The rules behind layering.sh. Paths begin with "./".

BEGIN {
  # Each layer of the core, and those that it may include beside itself and the public headers.
  below["base"] = ""
  below["geometry"] = "base"
  below["perception"] = below["navigation"] = below["machine"] = "base geometry"
  below["search"] = "base geometry perception navigation"
  below["world"] = "base geometry perception navigation machine search"
  below["snapshot"] = below["world"] " world"
  below["enemies"] = "base"

  # Libraries of their own, which are built on the public headers.
  add_ons = "recast scene"

  freestanding = "stdbool.h stddef.h stdint.h"
  libc = freestanding " assert.h ctype.h errno.h fenv.h float.h inttypes.h limits.h math.h" \
    " stdalign.h stdarg.h stdatomic.h stdio.h stdlib.h stdnoreturn.h string.h"
  input_output = "^(v?[fd]?w?(printf|scanf)|f?(put|get)w?(s|c|char)|ungetc|perror|std(in|out|err)" \
    "|FILE|f(open|reopen|dopen|close|read|write|flush|seek|tell)|tmpfile|tmpnam)$"
}

function listed(word, list) { return index(" " list " ", " " word " ") > 0 }

function is_add_on(header) {
  gsub(/^lurk\/|\.h$/, "", header)
  return listed(header, add_ons)
}

function refuse(reason) {
  print path ":" FNR ": " reason
  failed = 1
}

function check_public(header) {
  if (quoted ? header ~ /\// : !listed(header, freestanding))
    refuse("a public header may not include " header)
}

function check_core(header) {
  if (quoted && folder == "lurk" && !is_add_on(header)) return
  if (quoted && (folder == layer || (folder != "" && listed(folder, below[layer])))) return
  if (!quoted && listed(header, libc)) return
  # One set of tables describes every def, that of scenes included.
  if (path ~ /^src\/base\/tables\// && header == "lurk/scene.h") return
  if (path == "src/base/pool.c" && listed(header, "pthread.h windows.h")) return
  refuse(layer " may not include " header)
}

function check_client(header) {
  if (folder in below || (listed(folder, add_ons) && layer != folder))
    refuse("outside the core, only public headers may be included, not " header)
}

function check_include(header) {
  folder = header ~ /\// ? substr(header, 1, index(header, "/") - 1) : ""
  if (header ~ /(^|\/)\.\.\//)
    refuse("an include may not climb: " header)
  else if (header ~ /(intrin|^arm_neon|^arm_acle|^cpuid|^wasm_simd128)\.h$/) {
    if (path !~ /^src\/base\/(lanes_[^\/]*\.h|cpu\.c)$/)
      refuse("intrinsics belong in src/base/lanes_*.h and src/base/cpu.c")
  } else if (path ~ /^include\//)
    check_public(header)
  else if (in_core)
    check_core(header)
  else
    check_client(header)
}

function check_words(code,    words, count, i) {
  gsub(/"([^"\\]|\\.)*"|'([^'\\]|\\.)'/, "", code)
  sub(/\/\/.*/, "", code)
  gsub(/format\(printf,/, "", code)
  count = split(code, words, /[^A-Za-z0-9_]+/)
  for (i = 1; i <= count; i++)
    if (words[i] ~ input_output) refuse("the core may not use " words[i])
}

FNR == 1 {
  path = substr(FILENAME, 3)
  split(path, parts, "/")
  layer = parts[1] == "src" ? parts[2] : ""
  in_core = layer in below
  if (layer != "" && !in_core && !listed(layer, add_ons)) refuse("no rule covers src/" layer)
  if (in_core && path ~ /pp$/) refuse("the core may not hold C++")
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
  match($0, /["<][^">]*[">]/)
  quoted = substr($0, RSTART, 1) == "\""
  check_include(substr($0, RSTART + 1, RLENGTH - 2))
  next
}

in_core || path ~ /^include\// { check_words($0) }

END { exit failed }
