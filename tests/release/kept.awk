# Usage: awk -f kept.awk NOW RECORD
# Fails unless NOW still has each line of RECORD. A range, "... from A to B", may have widened.

function stem(line) {
  sub(/ from [^ ]+ to [^ ]+$/, "", line)
  return line
}

FILENAME == ARGV[1] {
  lines[$0] = 1
  alike[$1, $2] = alike[$1, $2] "\n    now: " $0
  if (stem($0) != $0) {
    lows[stem($0)] = $(NF - 2) + 0
    highs[stem($0)] = $NF + 0
  }
  next
}

{ recorded++ }
$0 in lines { next }
stem($0) != $0 && stem($0) in lows && lows[stem($0)] <= $(NF - 2) + 0 && highs[stem($0)] >= $NF + 0 { next }

{
  printf "%s:%d: changed or gone\n    was: %s%s\n", FILENAME, FNR, $0, alike[$1, $2]
  broken++
}

END {
  if (!recorded) print ARGV[2] " is empty."
  if (broken) print "What a release recorded must stay as it is. See docs/releases.md."
  exit broken || !recorded
}
