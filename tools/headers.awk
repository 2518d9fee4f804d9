# Reads the public headers, as clang-format lays them out, for the script that is given after it:
#
#   on_header(name, comment)  At each header's opening comment.
#   on_note(comment)          At any other comment that a blank line follows.
#   on_run(comment)           At the start of each run of declarations. The comment may be empty.
#   on_declaration(sort, name, text)
#
# A sort is macro, enum, struct, alias, function or inline. An enum's name may be empty.

function complain(message) {
  printf "%s:%d: %s\n", FILENAME, FNR, message >"/dev/stderr"
  failed = 1
}

# On one line, with no comments and no body.
function bare(text) {
  gsub(/\/\/[^\n]*/, "", text)
  if (text ~ /^static inline/) sub(/ \{.*/, ";", text)
  gsub(/[ \n]+/, " ", text)
  sub(/ $/, "", text)
  return text
}

function word_before(text, pattern) {
  if (!match(text, "[A-Za-z0-9_]+" pattern)) return ""
  text = substr(text, RSTART)
  sub(/[^A-Za-z0-9_].*/, "", text)
  return text
}

function declare(sort, name, text) {
  if (!is_in_run) on_run(pending)
  is_in_run = 1
  pending = ""
  on_declaration(sort, name, text)
}

function classify(text,    line) {
  line = bare(text)
  if (line ~ /^(typedef )?enum .*\{/) declare("enum", word_before(line, ";$"), text)
  else if (line ~ /^typedef struct .*\{/) declare("struct", word_before(line, ";$"), text)
  else if (line ~ /^typedef /) declare("alias", word_before(line, "[(;]"), text)
  else if (line ~ /^LURK_API /) declare("function", word_before(line, "[(]"), text)
  else if (line ~ /^static inline /) declare("inline", word_before(line, "[(]"), text)
  else complain("cannot read this declaration: " line)
}

function is_whole(text) {
  gsub(/ *\/\/[^\n]*/, "", text)
  return gsub(/\{/, "{", text) == gsub(/\}/, "}", text) && text ~ /[;}]$/
}

FNR == 1 { is_opening = 1; pending = ""; is_in_run = 0 }

unfinished == "" && /^\/\// {
  pending = pending substr($0, 4) "\n"
  is_in_run = 0
  next
}

is_opening {
  if (pending == "") complain("the header has no opening comment")
  header = FILENAME
  sub(/.*\//, "", header)
  on_header(header, pending)
  is_opening = 0
  pending = ""
}

unfinished == "" && /^$/ {
  if (pending != "") on_note(pending)
  pending = ""
  is_in_run = 0
  next
}

/^#define / && $0 !~ /^#define LURK_[A-Z_]+_H$/ { declare("macro", word_before($2, ""), $0) }
/^#/ { next }

{
  unfinished = unfinished (unfinished == "" ? "" : "\n") $0
  if (!is_whole(unfinished)) next
  classify(unfinished)
  unfinished = ""
}
