# Prints a public header, with each of its siblings in the place where it is first included.

function expand(path,    line, status, part) {
  if (path in seen) return
  seen[path]
  while ((status = (getline line <path)) > 0) {
    if (line !~ /^#include "/) {
      print line
      continue
    }
    split(line, part, "\"")
    expand(folder part[2])
  }
  close(path)
  print ""
  if (status < 0) {
    print "amalgamate: cannot read " path | "cat >&2"
    exit 1
  }
}

BEGIN {
  folder = ARGV[1]
  sub(/[^\/]*$/, "", folder)
  expand(ARGV[1])
}
