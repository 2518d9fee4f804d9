# Checks that a block of code under a line "<!-- from FILE -->" is in that file, indentation aside.
# The examples are built and run, so code that a page quotes from them is known to work.

function trimmed(line) {
  sub(/^ +/, "", line)
  return line "\n"
}

/^<!-- from .* -->$/ {
  file = $3
  source = excerpt = ""
  fences = 0
  while ((getline line < file) > 0) {
    if (file ~ /\.story$/) gsub(/\\/, "", line) # A story escapes what a pattern would misread.
    source = source trimmed(line)
  }
  close(file)
  next
}

file != "" && /^```/ {
  if (++fences < 2) next
  if (excerpt == "" || index(source, excerpt) == 0) {
    print FILENAME ":" FNR ": this code is not in " file
    failed = 1
  }
  file = ""
}

file != "" && fences == 1 { excerpt = excerpt trimmed($0) }

END { exit failed }
