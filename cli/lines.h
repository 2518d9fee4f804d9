// Lines from a file or a pipe, in UTF-8 or in UTF-16 with a byte-order mark, with any line endings.
// It takes only what has arrived, so another program can converse with this one.
#ifndef LURK_CLI_LINES_H
#define LURK_CLI_LINES_H

#include <stdbool.h>

typedef struct line_reader line_reader;

// "-" is standard input. Null once it has said why.
line_reader *open_lines(const char *path);
void close_lines(line_reader *r);

typedef enum line_state {
  LINE_READY,
  LINE_AWAITED, // No whole line is at hand. The next call will wait for more.
  LINE_END,
  LINE_BAD,
} line_state;

// Gives the next line as UTF-8, without its ending or a byte-order mark. The caller may overwrite
// it, and it lasts until the next call. With LINE_BAD it gives the cause instead.
line_state next_line(line_reader *r, char **line);

// Of the line last given or refused, counted from 1.
unsigned long long line_number(const line_reader *r);

#endif
