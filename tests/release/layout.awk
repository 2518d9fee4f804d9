# Writes a C program that prints the manifest's lines for the headers. It comes after
# tools/headers.awk. The program needs no library, and fails if a struct has hidden padding.

BEGIN {
  print "#include <stdio.h>"
  # Only the library makes these, and games get a pointer to one.
  split("field moment gather_batch occlude_batch classify_batch", lent, " ")
  for (i in lent) is_lent["lurk_" lent[i]] = 1
}

function say(line) { body = body "  puts(\"" line "\");\n" }
function show(format, values) { body = body "  printf(\"" format "\\n\", " values ");\n" }

function on_note(comment) {}
function on_run(comment) {}
function on_header(name, comment) {
  print "#include \"lurk/" name "\""
  say("header lurk/" name)
}

# The names of parameters are not part of the API.
function signature(text) {
  sub(/^(LURK_API|static inline|typedef) /, "", text)
  sub(/\(void\)/, "(void void)", text)
  gsub(/ ?[a-z0-9_]+,/, ",", text)
  sub(/ ?[a-z0-9_]+\);$/, ")", text)
  sub(/;$/, "", text)
  return text
}

function inside(text) {
  sub(/^[^{]*\{ */, "", text)
  sub(/[,;]? *\}.*/, "", text)
  return text
}

function list_enum(name, text,    items, count, i) {
  count = split(inside(text), items, ", ")
  for (i = 1; i <= count; i++) {
    sub(/ .*/, "", items[i])
    show("constant " items[i] " = %d" (name == "" ? "" : " in " name), "(int)" items[i])
  }
}

# Returns the member's size, as C.
function list_member(owner, type, declarator,    name) {
  name = word_before(declarator, "")
  sub(name, "", declarator)
  show("member " owner "." name " " type (declarator == "" ? "" : " " declarator) " at %zu",
       "offsetof(" owner ", " name ")")
  return "sizeof ((" owner " *)0)->" name
}

function list_struct(name, text,    rows, count, i, declarators, width, k, type, sum) {
  structs[name] = 1
  may_grow[name] += name in is_lent || text ~ /\{ lurk_stamp stamp;/
  count = split(inside(text), rows, "; ")
  for (i = 1; i <= count; i++) {
    width = split(rows[i], declarators, ", ")
    match(declarators[1], / \**[a-z0-9_]+(\[.*)?$/)
    type = substr(declarators[1], 1, RSTART - 1)
    declarators[1] = substr(declarators[1], RSTART + 1)
    for (k = 1; k <= width; k++) sum = sum " + " list_member(name, type, declarators[k])
  }
  if (name in is_lent) return
  print "_Static_assert(sizeof(void *) != 8 || sizeof(" name ") == 0" sum ","
  print "  \"" name " has hidden padding\");"
}

# A struct may grow if a function that writes it is told its size.
function note_outputs(text,    parameters, count, i) {
  count = split(text, parameters, /[(]|, /)
  for (i = 2; i <= count; i++)
    if (sub(/ \*[a-z_]+$/, "", parameters[i])) may_grow[parameters[i]] = 1
}

function on_declaration(sort, name, text) {
  text = bare(text)
  if (name ~ /^LURK_(API|VISIBLE|VERSION.*)$/) say("macro " name)
  else if (sort == "macro") show("macro " name " = %.17g %s", "(double)(" name "), TYPE(" name ")")
  else if (sort == "enum") list_enum(name, text)
  else if (sort == "struct") list_struct(name, text)
  else say((sort == "alias" ? "type" : sort) " " name " : " signature(text))
  if (name ~ /_sized$/) note_outputs(text)
}

END {
  for (name in structs) if (!may_grow[name]) show("size " name " = %zu", "sizeof(" name ")")
  print "#define TYPE(x) _Generic((x), int: \"int\", unsigned: \"unsigned\", float: \"float\", \\"
  print "  double: \"double\", uint64_t: \"uint64_t\")"
  printf "int main(void) {\n%s}\n", body
  exit failed
}
