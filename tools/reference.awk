# Prints docs/reference.md. It comes after headers.awk, and fails if a declaration has no contract.

function on_header(name, comment) {
  headers[++header_count] = name
  openings[name] = comment
  anchors[name] = "#" slug(name)
}

function on_note(comment) {
  on_run(comment)
  parts[run_count] = "Functions"
}

function on_run(comment) {
  homes[++run_count] = header
  contracts[run_count] = comment
}

function on_declaration(sort, name, text) {
  if (name ~ /^lurk_default_/) {
    makers["lurk_" substr(name, 14) "_def"] = name (text ~ /\(void\)/ ? "()" : "(world)")
    return
  }
  if (name ~ /_sized$/) {
    twins[substr(name, 1, length(name) - 6)] = 1
    return
  }
  if (sort == "enum" && name == "") name = common_start(bare(text)) "*"
  if (contracts[run_count] == "") complain(name " has no contract: put a comment right above it")
  if (name in runs) return
  runs[name] = run_count
  parts[run_count] = sort == "macro" || name ~ /\*$/ ? "Constants" : \
                     sort == "function" || sort == "inline" ? "Functions" : "Types"
  titles[run_count] = titles[run_count] (titles[run_count] == "" ? "" : ", ") name
  if (name ~ /^LURK_(API|VISIBLE)$/) return
  if (parts[run_count] == "Functions") text = prototype(text)
  codes[run_count] = codes[run_count] text "\n"
}

# The first two words of a nameless enum's constants.
function common_start(text) {
  match(text, /LURK_[A-Z]+_/)
  return substr(text, RSTART, RLENGTH)
}

function prototype(text,    pieces, count, i, line, indent, result) {
  text = bare(text)
  sub(/^(LURK_API|static inline) /, "", text)
  indent = sprintf("%" index(text, "(") "s", "")
  count = split(text, pieces, ", ")
  line = pieces[1]
  for (i = 2; i <= count; i++) {
    if (length(line ", " pieces[i]) < 100) {
      line = line ", " pieces[i]
      continue
    }
    result = result line ",\n"
    line = indent pieces[i]
  }
  return result line
}

function slug(title) {
  gsub(/[,.*]/, "", title)
  gsub(/ /, "-", title)
  return tolower(title)
}

function mark_up(word, own,    target) {
  if (word ~ /^docs\//) return "[" substr(word, 6) "](" substr(word, 6) ")"
  if (word ~ /^[*<>]$/) return "\\" word
  target = word in runs ? "#" slug(titles[runs[word]]) : word in anchors ? anchors[word] : ""
  if (word !~ /^`/) word = "`" word "`"
  return target == "" || target == own ? word : "[" word "](" target ")"
}

function prose(comment, own,    lines, count, i, line, result, words) {
  words = "`[^`]*`|(lurk|LURK)(_|::)[A-Za-z0-9_]*[*]?|docs/[a-z/-]+[.]md|[a-z]+[.]h|[*][a-z]+|[*<>]"
  count = split(comment, lines, "\n")
  for (i = 1; i < count; i++) {
    line = lines[i]
    if (line ~ /^  /) line = "  " line
    else
      while (match(line, words)) {
        result = result substr(line, 1, RSTART - 1)
        comment = substr(line, RSTART, RLENGTH)
        line = substr(line, RSTART + RLENGTH)
        result = result mark_up(comment, own)
      }
    result = result line "\n"
  }
  return result
}

function print_run(run,    title) {
  title = titles[run]
  if (title != "") printf "\n#### %s\n", title ~ /\*/ ? "`" title "`" : title
  printf "\n%s", prose(contracts[run], "#" slug(title))
  if (codes[run] != "") printf "\n```c\n%s```\n", codes[run]
  if (title in makers)
    printf "\nStart from `%s`. [Ranges and defaults](settings.md#%s).\n", makers[title], title
}

function print_header(name,    order, i, run, is_begun) {
  printf "\n## %s\n\n%s", name, prose(openings[name], anchors[name])
  split("Constants Types Functions", order, " ")
  for (i = 1; i <= 3; i++) {
    is_begun = 0
    for (run = 1; run <= run_count; run++) {
      if (homes[run] != name || parts[run] != order[i]) continue
      if (!is_begun++) printf "\n### %s\n", order[i]
      print_run(run)
    }
  }
}

function print_contents(    i, summary) {
  print "# The C API\n"
  print "Every public declaration, with its contract. `make docs` writes this page from the headers in"
  print "`include/lurk/`, so edit those and not the page. [`base.h`](#baseh) has the conventions, and"
  print "[Releases](releases.md) says what is kept from one version to the next.\n"
  print "| Header | Holds |\n|---|---|"
  for (i = 1; i <= header_count; i++) {
    summary = openings[headers[i]]
    gsub(/\n/, " ", summary)
    sub(/\. .*/, "", summary)
    printf "| [`%s`](%s) | %s |\n", headers[i], anchors[headers[i]], summary
  }
}

END {
  for (name in twins) if (!(name in runs)) complain(name "_sized has no inline wrapper")
  if (failed) exit 1
  print_contents()
  for (number = 1; number <= header_count; number++) print_header(headers[number])
}
