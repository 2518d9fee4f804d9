# Prints the C files that are its arguments as one, in which each still has its names to itself. An
# argument that begins with "#" is a directive to print between them.
#
# - A file's types, enumerators and static functions and data get its path for a prefix: `walk` in
#   src/search/ground.c becomes `search_ground__walk`. Its macros end with it.
# - What the files share, lk_*, becomes static.
# - A header is printed once, before all the files. But the lanes and kernels, which are included
#   under conditions, and any header that has macros with no LK_ prefix, are a part
#   of each file that includes it.

# Fills source[PATH, 1..lines[PATH]].
function load(path,    line, status) {
  if (path in lines) return
  lines[path] = 0
  while ((status = (getline line <path)) > 0) source[path, ++lines[path]] = line
  if (status < 0) fail("cannot read " path)
  close(path)
}

# The path of the core's header that a line includes, or "".
function included(line,    part) {
  if (line !~ /^#include "/ || line ~ /^#include "lurk\//) return ""
  split(line, part, "\"")
  return "src/" part[2]
}

function has_plain_macros(path,    i) {
  load(path)
  for (i = 1; i <= lines[path]; i++)
    if (source[path, i] ~ /^#define / && source[path, i] !~ /^#define (LK|lk)_/) return 1
  return 0
}

function has_guard(path,    i) {
  for (i = 1; i < lines[path] && source[path, i] !~ /^#/; i++) continue
  return path ~ /\.h$/ && source[path, i] ~ /^#ifndef LK_.*_H$/
}

# Prints the shared headers that a file needs, and marks the rest as parts.
function print_headers(path, is_conditional,    i, depth, header) {
  load(path)
  depth = -has_guard(path)
  for (i = 1; i <= lines[path]; i++) {
    depth += (source[path, i] ~ /^#if/) - (source[path, i] ~ /^#endif/)
    header = included(source[path, i])
    if (header == "" || (header in is_shared) || (header in is_part)) continue
    if (((is_conditional || depth > 0) && header ~ /\/(lanes_|kernels\/)/) ||
        has_plain_macros(header)) {
      is_part[header]
      print_headers(header, is_conditional || depth > 0)
    } else {
      is_shared[header]
      print_headers(header, 0)
      print_file(header)
    }
  }
}

function add_file(path,    i, header) {
  for (i = 1; i <= lines[path]; i++) {
    header = included(source[path, i])
    if ((header in is_part) && !((file, header) in has_part)) {
      has_part[file, header]
      add_file(header)
    } else if (source[path, i] !~ /^#include "/) {
      add_line(source[path, i])
    }
  }
}

function keeps_name(name,    prefix) {
  for (prefix in pasted_prefix) if (index(name, prefix) == 1) return 1
  return name ~ /^lurk_/ || (name in is_common) || (name in pinned)
}

function rename_tokens(    prefix, name, renamed, i) {
  prefix = substr(file, 5, length(file) - 6)
  gsub(/\//, "_", prefix)
  for (name in own) {
    if (!keeps_name(name)) renamed[name]
    else if (name in pinned) claim(name)
  }
  for (i = 1; i <= tokens; i++)
    if ((token[i] in renamed) && !(i in alien)) token[i] = prefix "__" token[i]
}

function claim(name) {
  if (name in owner)
    fail(file " and " owner[name] " both declare \"" name "\". Rename one of them: the generator" \
      " cannot, as a macro quotes or pastes the name")
  owner[name] = file
}

function note_common_names(    i) {
  for (i = 1; i <= tokens; i++) if (token[i] ~ /^(lk|LK)_/) is_common[token[i]]
}

function make_static(    i) {
  for (i = 1; i <= tokens; i++) {
    if (token[i] == "extern") token[i] = "static"
    else if (i in external) token[i] = "static " token[i]
  }
}

# In the order of their definitions, as awks differ in the order of an array.
function end_macros(    i) {
  for (i = 3; i <= tokens; i++) {
    if (token[i - 2] != "#" || token[i - 1] != "define" || !(token[i] in own_macro)) continue
    print "#undef " token[i]
    delete own_macro[token[i]]
    delete is_macro[token[i]]
    delete macro_start[token[i]]
  }
}

function print_file(path) {
  file = path
  clear_tokens()
  add_file(path)
  read_names()
  if (path ~ /\.c$/) rename_tokens()
  else note_common_names()
  make_static()
  print "\n// ======== " path "\n"
  print_tokens()
  if (path ~ /\.c$/) end_macros()
}

BEGIN {
  for (argument = 1; argument < ARGC; argument++)
    if (ARGV[argument] !~ /^#/) print_headers(ARGV[argument], 0)
  for (argument = 1; argument < ARGC; argument++) {
    if (ARGV[argument] ~ /^#/) print ARGV[argument]
    else print_file(ARGV[argument])
  }
}
