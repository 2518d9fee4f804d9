# Cuts lines of C into tokens, and prints them back.
#
# token[1..tokens] are those of the file at hand. Spaces and comments are not tokens: gap[i] holds
# those before token i. A directive begins with the token "#", and ends with a token END_LINE.

BEGIN { END_LINE = "end of line" }

function fail(message) {
  print "amalgamate: " message | "cat >&2"
  exit 1
}

function is_name(text) { return text ~ /^[A-Za-z_][A-Za-z0-9_]*$/ }

function clear_tokens() {
  split("", token)
  split("", gap)
  tokens = 0
  pending = ""
}

function add_token(text) {
  token[++tokens] = text
  gap[tokens] = pending
  pending = ""
}

function token_length(text) {
  if (match(text, /^[A-Za-z_][A-Za-z0-9_]*/) || match(text, /^\.?[0-9][A-Za-z0-9_.]*/) ||
      match(text, /^(->|##|\.\.\.)/) || match(text, /^"([^"\\]|\\.)*"/) ||
      match(text, /^'([^'\\]|\\.)*'/))
    return RLENGTH
  return 1
}

# How much of the text's start is space or comment.
function gap_length(text,    end) {
  if (in_comment) {
    end = index(text, "*/")
    in_comment = !end
    return end ? end + 1 : length(text)
  }
  if (match(text, /^[ \t]+/) || match(text, /^(\/\/.*|\\$)/)) return RLENGTH
  in_comment = text ~ /^\/\*/
  return in_comment ? 2 : 0
}

function add_line(line,    rest, size) {
  if (line ~ /^[ \t]*#/ && !in_comment) in_directive = 1
  for (rest = line; rest != ""; rest = substr(rest, size + 1)) {
    if ((size = gap_length(rest)) > 0) {
      pending = pending substr(rest, 1, size)
    } else {
      size = token_length(rest)
      add_token(substr(rest, 1, size))
    }
  }
  if (in_directive && line !~ /\\$/) {
    add_token(END_LINE)
    in_directive = 0
  }
  pending = pending "\n"
}

function end_of_directive(at) {
  while (token[at] != END_LINE) at++
  return at
}

# The bracket that closes the one at `at`.
function closer(at,    depth) {
  for (; at <= tokens; at++) {
    if (token[at] == "(" || token[at] == "[" || token[at] == "{") depth++
    if ((token[at] == ")" || token[at] == "]" || token[at] == "}") && --depth == 0) return at
  }
  fail(file " has a bracket that is never closed")
}

function print_tokens(    i) {
  for (i = 1; i <= tokens; i++) printf "%s%s", gap[i], (token[i] == END_LINE ? "" : token[i])
  printf "%s", pending
}
