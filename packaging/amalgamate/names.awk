# Finds the names that a file declares, and the tokens that only look like uses of them.
#
#   own[NAME]       The file declares it outside any function
#   own_macro[NAME] The file defines this macro
#   alien[I]        Token I is a member, or a macro's parameter, whatever its spelling
#   pinned[NAME]    A macro needs both its spelling and its meaning, so it cannot be renamed
#   external[I]     Token I begins a declaration that other files could link to
#
# These are kept from file to file. M is a macro, and N the position of its argument:
#
#   is_common[NAME] It is an lk_ name that files share
#   spells[M, N]    It quotes or pastes the argument, or takes it for a member
#   means[M, N]     It uses the argument as it stands
#   declares[M, N]  It declares something of that name

# Notes in argument_of[I] the macro, and the position, of the argument that token I stands in.
function mark_arguments(macro, open,    last, at, position) {
  last = closer(open)
  for (at = open + 1; at < last; at++) {
    if (token[at] == ",") position++
    else if (token[at] ~ /^[[({]$/) at = closer(at)
    else argument_of[at] = macro SUBSEP (position + 1)
  }
}

function note_parameter(key, at, depth,    inner) {
  inner = argument_of[at]
  if (token[at - 1] ~ /^(#|##|\.|->)$/) {
    spells[key]
  } else if (token[at + 1] == "##") {
    # A name made by adding to the end of another is renamed with it.
    if (token[at + 2] !~ /^_/) spells[key]
  } else if ((inner in spells) || (inner in means)) {
    if (inner in spells) spells[key]
    if (inner in means) means[key]
    if (inner in declares) declares[key]
  } else {
    means[key]
    if (depth == 0 && token[at + 1] ~ /^[[(]$/ && is_name(token[at - 1])) declares[key]
  }
}

# `at` is the macro's name. Returns where its definition ends.
function read_macro(at,    name, last, count, position, depth) {
  name = token[at]
  last = end_of_directive(at)
  own_macro[name]
  is_macro[name]
  alien[at++]
  if (token[at] == "(" && gap[at] == "") {
    for (; token[at] != ")"; at++) {
      if (!is_name(token[at])) continue
      position[token[at]] = ++count
      alien[at]
      delete spells[name, count]
      delete means[name, count]
      delete declares[name, count]
    }
    at++
  }
  macro_start[name] = token[at]
  for (; at < last; at++) {
    if (token[at] ~ /^[({]$/) depth++
    if (token[at] ~ /^[)}]$/) depth--
    if (token[at] in position) {
      note_parameter(name SUBSEP position[token[at]], at, depth)
      alien[at]
    } else {
      if (token[at + 1] == "##") pasted_prefix[token[at]]
      note_use(at)
    }
  }
  return last
}

function note_use(at,    name, key) {
  name = token[at]
  if (token[at - 1] == "." || token[at - 1] == "->") alien[at]
  if ((name in is_macro) && token[at + 1] == "(") mark_arguments(name, at + 1)
  key = argument_of[at]
  if (key in spells) {
    if (key in means) pinned[name]
    alien[at]
  }
}

function read_uses(    at) {
  for (at = 1; at <= tokens; at++) {
    if (token[at] != "#") note_use(at)
    else if (token[at + 1] == "define") at = read_macro(at + 2)
    else for (; token[at] != END_LINE; at++) alien[at]
  }
}

function is_tag_word(text) { return text == "struct" || text == "union" || text == "enum" }

function opens_type(at) {
  return token[at] == "{" && (is_tag_word(token[at - 1]) || is_tag_word(token[at - 2]))
}

function is_function_pointer(at) {
  return token[at - 2] == "(" && token[at - 1] == "*" && token[at + 1] ~ /^[[)]$/
}

# Reads the body of a struct, union or enum. Returns where it ends.
function read_type(open, is_outermost,    last, at, is_enum) {
  last = closer(open)
  is_enum = token[open - 1] == "enum" || token[open - 2] == "enum"
  if (is_outermost && !is_tag_word(token[open - 1])) own[token[open - 1]]
  for (at = open + 1; at < last; at++) {
    if (token[at] == "{") {
      at = read_type(at, is_outermost)
    } else if (token[at] == "(" || token[at] == "[") {
      if (!is_enum && is_function_pointer(at + 2)) alien[at + 2]
      at = closer(at)
    } else if (is_enum) {
      if (is_outermost && token[at - 1] ~ /^[{,]$/) own[token[at]]
    } else if (token[at + 1] ~ /^[[;,:]$/) {
      alien[at]
    }
  }
  return last
}

# Reads a function's body, or an initialiser's, for the members of its types.
function read_block(open,    last, at) {
  last = closer(open)
  for (at = open + 1; at < last; at++) if (opens_type(at)) at = read_type(at, 0)
  return last
}

# Reads one declaration, function or use of a macro that stands for either. Returns where it ends.
function read_declaration(first,    at, has_value, word) {
  word = token[first]
  while ((word in macro_start) && macro_start[word] != word) word = macro_start[word]
  for (at = first; at <= tokens && token[at] != ";"; at++) {
    if (token[at] == "=" || token[at] == ",") {
      has_value = token[at] == "="
    } else if (opens_type(at)) {
      at = read_type(at, 1)
    } else if (token[at] == "{") {
      at = read_block(at)
      if (!has_value) break
    } else if (token[at] == "(" || token[at] == "[") {
      if (!has_value && is_function_pointer(at + 2)) own[token[at + 2]]
      if (argument_of[at + 1] in declares) own[token[at + 1]]
      at = closer(at)
      if (is_whole_macro_use(first, at)) break
    } else if (!has_value && is_declarator(at)) {
      own[token[at]]
      if (word ~ /^(static|typedef)$/ || token[at] !~ /^lk_/) continue
      external[first]
      is_common[token[at]]
    }
  }
  if (word == "const" && word != token[first]) external[first]
  return at
}

# A macro that stands for functions is followed by no semicolon, and nothing else on its line.
function is_whole_macro_use(first, at) {
  return (token[first] in is_macro) && token[first + 1] == "(" && closer(first + 1) == at &&
    (at == tokens || gap[at + 1] ~ /\n/)
}

function is_declarator(at) {
  return is_name(token[at]) && token[at + 1] ~ /^[[(=,;]$/ && !(token[at] in is_macro) &&
    token[at] !~ /^_/ && !is_tag_word(token[at - 1]) && !is_function_pointer(at + 3)
}

function read_names(    at) {
  split("", own)
  split("", own_macro)
  split("", alien)
  split("", pinned)
  split("", external)
  split("", argument_of)
  split("", pasted_prefix)
  is_macro["offsetof"]
  spells["offsetof", 2]
  read_uses()
  for (at = 1; at <= tokens; at++)
    at = token[at] == "#" ? end_of_directive(at) : read_declaration(at)
}
