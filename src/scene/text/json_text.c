// Jansson does the parsing. Comments and trailing commas are first turned into spaces, one for each
// character, so that its lines and columns are those of the file.
#include "json_text.h"

#include "c_locale.h"

#include <stdio.h>
#include <string.h>

// Copies a text over itself. `to` never passes `from`.
typedef struct copier {
  const char *from, *end;
  char *to;
  size_t line;
} copier;

static bool comes(const copier *c, const char *pair) {
  return c->end - c->from >= 2 && c->from[0] == pair[0] && c->from[1] == pair[1];
}

static bool ends_line(char c) { return c == '\n' || c == '\r'; }

// Jansson counts only LF as the end of a line, so a lone CR becomes one.
static void blank_byte(copier *c) {
  bool breaks = ends_line(*c->from) && !comes(c, "\r\n");
  bool goes_on = ((unsigned char)*c->from & 0xC0) == 0x80;
  c->from++;
  c->line += breaks;
  if (!goes_on) *c->to++ = breaks ? '\n' : ' ';
}

static void copy_string(copier *c) {
  *c->to++ = *c->from++;
  while (c->from < c->end && !ends_line(*c->from)) {
    if (comes(c, "\\\\") || comes(c, "\\\""))
      *c->to++ = *c->from++;
    else if (*c->from == '"')
      break;
    *c->to++ = *c->from++;
  }
  if (c->from < c->end && *c->from == '"') *c->to++ = *c->from++;
}

// False if it never ends.
static bool blank_block_comment(copier *c) {
  blank_byte(c);
  blank_byte(c);
  while (c->from < c->end && !comes(c, "*/")) blank_byte(c);
  if (c->from == c->end) return false;
  blank_byte(c);
  blank_byte(c);
  return true;
}

static bool make_strict(lks_loader *loader, lks_text *text) {
  char *start = text->memory + (text->rest.start - text->memory);
  copier c = {start, start + text->rest.length, start, 1};
  char *comma = NULL; // The last token, if it is a comma that follows a value.
  char last = ',';
  while (c.from < c.end) {
    char next = *c.from;
    size_t line = c.line;
    if (next == ' ' || next == '\t' || ends_line(next)) {
      blank_byte(&c);
    } else if (comes(&c, "//")) {
      while (c.from < c.end && !ends_line(*c.from)) blank_byte(&c);
    } else if (comes(&c, "/*")) {
      if (!blank_block_comment(&c))
        return LKS_FAIL_IN(loader, text->path, line, "the comment that starts here has no \"*/\"");
    } else {
      if (comma && (next == ']' || next == '}')) *comma = ' ';
      comma = next == ',' && !strchr(",:[{", last) ? c.to : NULL;
      last = next;
      if (next == '"')
        copy_string(&c);
      else
        *c.to++ = *c.from++;
    }
  }
  text->rest.length = (size_t)(c.to - start);
  return true;
}

static bool ends_with(lks_span text, const char *end) {
  size_t length = strlen(end);
  return text.length >= length && memcmp(text.start + text.length - length, end, length) == 0;
}

static bool ends_in_decimal_comma(lks_span read) {
  size_t at = read.length;
  while (at > 0 && lks_is_digit(read.start[at - 1])) at--;
  return at < read.length && at >= 2 && read.start[at - 1] == ',' &&
         lks_is_digit(read.start[at - 2]);
}

// A curly quote that should close a string is noticed only later on its line.
static bool line_has_curly_quote(lks_span read) {
  for (; read.length > 0 && !ends_with(read, "\n"); read.length--)
    if (ends_with(read, "\xE2\x80\x9C") || ends_with(read, "\xE2\x80\x9D")) return true;
  return false;
}

#define STRAIGHT_QUOTES "; text goes in straight double quotes (\")"
#define PLAIN_MINUS "; that is a typographic dash or minus: type a plain -"
#define PLAIN_SPACE "; that is a no-break or invisible space: delete it"

// `read` is the text up to the end of the token at fault.
static const char *advice_on(lks_span read, const json_error_t *error) {
  static const char *const slips[][2] = {{"'", STRAIGHT_QUOTES},
                                         {"\xE2\x80\x98", STRAIGHT_QUOTES},
                                         {"\xE2\x80\x99", STRAIGHT_QUOTES},
                                         {"\xE2\x80\x9E", STRAIGHT_QUOTES},
                                         {"\xE2\x88\x92", PLAIN_MINUS},
                                         {"\xE2\x80\x93", PLAIN_MINUS},
                                         {"\xE2\x80\x94", PLAIN_MINUS},
                                         {"\xC2\xA0", PLAIN_SPACE},
                                         {"\xE2\x80\xAF", PLAIN_SPACE},
                                         {"\xE2\x80\x8B", PLAIN_SPACE},
                                         {"\xE3\x80\x80", PLAIN_SPACE},
                                         {"\xEF\xBB\xBF", PLAIN_SPACE},
                                         {"#", "; a comment starts with //"}};
  if (json_error_code(error) == json_error_invalid_utf8) return "; save the file as UTF-8";
  if (json_error_code(error) != json_error_invalid_syntax) return "";
  if (strstr(error->text, "invalid escape"))
    return "; write a backslash as \\\\, or in a path as /";
  for (size_t i = 0; i < LKS_COUNT(slips); i++)
    if (ends_with(read, slips[i][0])) return slips[i][1];
  if (ends_in_decimal_comma(read)) return "; write decimals with a point, as in 1.5";
  return line_has_curly_quote(read) ? STRAIGHT_QUOTES : "";
}

typedef struct parsing {
  lks_span text;
  size_t flags;
  json_error_t *error;
  json_t *root;
} parsing;

static void parse(void *context) {
  parsing *p = context;
  p->root = json_loadb(p->text.start, p->text.length, p->flags, p->error);
}

json_t *lks_load_json(lks_span text, size_t flags, json_error_t *error) {
  parsing p = {text, flags, error, NULL};
  lks_in_c_locale(parse, &p);
  return p.root;
}

bool lks_parse_json(lks_loader *loader, lks_text *text, json_t **root) {
  *root = NULL;
  if (!make_strict(loader, text)) return false;
  json_error_t error;
  *root = lks_load_json(text->rest,
                        JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, &error);
  if (*root) return true;
  if (json_error_code(&error) == json_error_stack_overflow)
    snprintf(error.text, sizeof error.text, "nested past the limit, a depth of %d",
             JSON_PARSER_MAX_DEPTH);
  lks_span read = text->rest;
  if ((size_t)error.position < read.length) read.length = (size_t)error.position;
  return LKS_FAIL_IN(loader, text->path, error.line > 0 ? (size_t)error.line : 0,
                     "bad JSON at column %d: %s%s", error.column, error.text,
                     advice_on(read, &error));
}
