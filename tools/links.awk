# Checks that each relative link in the Markdown files given leads to a file, and to a heading in it.

function exists(path) { return system("test -e '" path "'") == 0 }

# The anchor that GitHub gives a heading.
function slug(heading) {
  sub(/^#+ +/, "", heading)
  gsub(/\]\([^)]*\)/, "", heading)
  heading = tolower(heading)
  gsub(/[^a-z0-9_ -]/, "", heading)
  gsub(/ /, "-", heading)
  return heading
}

function has_heading(path, anchor,    line, found) {
  while ((getline line < path) > 0) found = found || (line ~ /^#+ / && slug(line) == anchor)
  close(path)
  return found
}

function follow(link,    parts, path) {
  split(link, parts, "#")
  path = FILENAME
  if (parts[1] != "") {
    sub(/[^\/]*$/, "", path)
    path = path parts[1]
  }
  path = "./" path # So that closing it never closes the input.
  if (!(path in present)) present[path] = exists(path)
  if (present[path] && (parts[2] == "" || has_heading(path, parts[2]))) return
  print FILENAME ":" FNR ": " link " leads nowhere"
  failed = 1
}

FNR == 1 { fenced = 0 }
/^```/ { fenced = !fenced }

!fenced {
  for (rest = $0; match(rest, /\]\([^) ]+\)/); rest = after) {
    after = substr(rest, RSTART + RLENGTH)
    link = substr(rest, RSTART + 2, RLENGTH - 3)
    if (link !~ /^[a-z]+:/) follow(link)
  }
}

END { exit failed }
