# Turns gcov's listings into the `report` that coverage.sh asks for. A header is listed once for each
# file that includes it, and its line counts as run if it ran in any of them.
BEGIN { FS = ":" }

$2 == 0 && $3 == "Source" { file = $4 }

file ~ /^src\// && $1 ~ /^ *([0-9]+\*?|#####)$/ {
  place = file ":" ($2 + 0)
  if (!(place in text)) {
    places[++count] = place
    text[place] = $0
    sub(/^[^:]*:[^:]*: */, "", text[place])
  }
  if ($1 !~ /#/) ran[place] = 1
  if ($1 !~ /[#*]/) ran_whole[place] = 1
}

function print_row(name, some, all) {
  printf "%-12s %6d %6d %6.1f%%\n", name, all, all - some, int(1000 * some / all) / 10
}

function print_table(    i, parts, folder, folders, folder_count, all, some, total) {
  for (i = 1; i <= count; i++) {
    split(places[i], parts, "/")
    folder = parts[2]
    if (!all[folder]++) folders[++folder_count] = folder
    some[folder] += (places[i] in ran)
    total += (places[i] in ran)
  }
  printf "%-12s %6s %6s %7s\n", "Folder", "Lines", "Bare", "Run"
  for (i = 1; i <= folder_count; i++) print_row(folders[i], some[folders[i]], all[folders[i]])
  print_row("Total", total, count)
}

function is_listed(place) {
  if (report == "bare") return !(place in ran)
  return !(place in ran_whole) && text[place] ~ /(lk_refuse|lk_fail|lk_out_of_memory|LK_EXPECT|LK_ROOM)\(/
}

END {
  if (count == 0) {
    print "There are no counts: run `make coverage` first." >"/dev/stderr"
    exit 1
  }
  if (report == "table") print_table()
  else for (i = 1; i <= count; i++) if (is_listed(places[i])) print places[i] ": " text[places[i]]
}
