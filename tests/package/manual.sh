#!/usr/bin/env bash
# Usage: manual.sh PROGRAM PAGE
# Checks that the man page has the program's commands, the options of each, and the words of --help.
set -euo pipefail
program=$1
page=$(sed 's/\\f[BIR]//g; s/\\-/-/g' "$2")

# entries SECTION: each one's heading and first sentence, on one line.
entries() {
  sed -n "/^\.SH $1/,/^\.SH/p" <<<"$page" | sed -n '/^\.TP/{n;N;s/\n/ /;s/\.$//;p;}'
}

# options_in_page COMMAND: its own, and those that the page gives to every command with a file.
options_in_page() {
  {
    sed -n '/^\.SH COMMANDS/,/^\.SH/p' <<<"$page" |
      sed -En "/^$1( FILE.*)?\$/,/^\.(TP|SH)/s/^Options://p"
    if grep -q "^$1 FILE" <<<"$page"; then grep '^Every command with a FILE' <<<"$page"; fi
    echo --help
  } | grep -o -e '--[a-z-]*' | sort
}

diff -u <("$program" --help | sed -n 's/^  //p' | tr -s ' ') <(entries COMMANDS && entries OPTIONS)
for command in $(entries COMMANDS | cut -d ' ' -f 1); do
  diff -u <("$program" "$command" --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p' | sort) \
    <(options_in_page "$command") --label "lurk $command --help" --label "$2"
done
