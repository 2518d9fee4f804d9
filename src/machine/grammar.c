// Reading the text of a rule: its list of states, and its condition.
#include "base/fields.h"
#include "machine/chart.h"

#include <string.h>

#define SPACES " \t\r\n"
#define SIGNS "<>=!"

// With no more than this many digits, a number is exact before its one division.
enum { MOST_DIGITS = 15 };

// A comma, a run of signs, or a name. At the end of the text it is empty.
static lk_word next_word(const char **text) {
  const char *start = *text + strspn(*text, SPACES);
  size_t length = *start == ',' ? 1 : strspn(start, SIGNS);
  if (length == 0) length = strcspn(start, SPACES SIGNS ",");
  *text = start + length;
  return (lk_word){start, length};
}

// Moves past the next word if it is this one.
static bool take(const char **text, const char *wanted) {
  const char *rest = *text;
  if (!lk_word_is(next_word(&rest), wanted)) return false;
  *text = rest;
  return true;
}

static lurk_status check_length(lurk_chart *chart, const char *what, const char *text,
                                size_t most) {
  LK_TRY(lk_check_given(chart->context, what, text));
  if (strlen(text) <= most) return LURK_OK;
  return lk_refuse(chart->context, "%s is longer than %zu bytes", what, most);
}

lurk_status lk_check_word(lurk_chart *chart, const char *noun, const char *name) {
  static const char *const reserved[] = {"", "any", "but", "and", "not"};
  LK_TRY(check_length(chart, "name", name, LURK_MAX_NAME));
  for (size_t i = 0; i < LK_COUNT(reserved); i++)
    if (strcmp(name, reserved[i]) == 0)
      return lk_refuse(chart->context, "\"%s\" cannot be the name of a %s", name, noun);
  if (!strpbrk(name, SPACES SIGNS ",")) return LURK_OK;
  return lk_refuse(chart->context,
                   "a %s cannot be called \"%s\": a name has no space and none of , < > = !", noun,
                   name);
}

static lurk_status refuse_at(lurk_chart *chart, const char *whole, const char *rest,
                             const char *expected) {
  rest += strspn(rest, SPACES);
  if (!*rest) return lk_refuse(chart->context, "\"%.200s\" needs %s at its end", whole, expected);
  return lk_refuse(chart->context, "\"%.200s\" needs %s in place of \"%.60s\"", whole, expected,
                   rest);
}

lurk_status lk_read_states(lurk_chart *chart, const char *text, lk_state_set *set) {
  LK_TRY(lk_check_given(chart->context, "from", text));
  const char *rest = text;
  *set = (lk_state_set){.is_any = take(&rest, "any")};
  bool has_more = !set->is_any || take(&rest, "but");
  for (; has_more; has_more = take(&rest, ",")) {
    uint32_t state;
    lk_word name = next_word(&rest);
    if (name.length == 0) return refuse_at(chart, text, rest, "a state");
    LK_TRY(lk_find_state(chart, name, &state));
    if (!set->is_any && lk_is_terminal(chart, state))
      return lk_refuse(chart->context, "nothing leaves \"%s\", which is terminal",
                       chart->states.at[state].name);
    set->words[state / 32] |= 1u << state % 32;
  }
  for (size_t i = 0; set->is_any && i < LK_COUNT(set->words); i++) set->words[i] = ~set->words[i];
  return take(&rest, "") ? LURK_OK : refuse_at(chart, text, rest, "a comma");
}

// The C library's readers follow the locale.
static bool read_number(lk_word word, double *number) {
  bool is_negative = word.length > 0 && word.text[0] == '-', is_past_point = false;
  double whole = 0, divisor = 1;
  uint32_t digits = 0;
  for (size_t i = is_negative; i < word.length; i++) {
    char c = word.text[i];
    if (c == '.' && !is_past_point) {
      is_past_point = true;
      continue;
    }
    if (c < '0' || c > '9' || ++digits > MOST_DIGITS) return false;
    whole = 10 * whole + (c - '0');
    if (is_past_point) divisor *= 10;
  }
  *number = (is_negative ? -whole : whole) / divisor;
  return digits > 0;
}

// What the next word accepts, or 0 if it is no comparison.
static uint8_t take_comparison(const char **text) {
  // Indexed by the LK_BELOW, LK_EQUAL and LK_ABOVE flags.
  static const char *const signs[] = {NULL, "<", "==", "<=", ">", "!=", ">="};
  for (size_t accepts = 1; accepts < LK_COUNT(signs); accepts++)
    if (take(text, signs[accepts])) return (uint8_t)accepts;
  return 0;
}

static lurk_status read_term(lurk_chart *chart, const char *whole, const char **rest,
                             lk_term *term) {
  bool is_denied = take(rest, "not");
  uint32_t fact;
  lk_word name = next_word(rest);
  if (name.length == 0) return refuse_at(chart, whole, *rest, "a fact");
  LK_TRY(lk_find_fact(chart, name, &fact));
  *term = (lk_term){.fact = (uint8_t)fact, .accepts = is_denied ? 0 : take_comparison(rest)};
  const char *number = *rest;
  if (term->accepts == 0)
    term->accepts = is_denied ? LK_EQUAL : LK_BELOW | LK_ABOVE;
  else if (!read_number(next_word(rest), &term->number))
    return refuse_at(chart, whole, number, "a number such as 0.25");
  return LURK_OK;
}

lurk_status lk_read_condition(lurk_chart *chart, const char *text, lk_rule *rule) {
  LK_TRY(check_length(chart, "when", text, LURK_MAX_TERMS * LURK_MAX_NAME));
  const char *rest = text;
  do {
    if (rule->term_count == LURK_MAX_TERMS)
      return lk_fail(chart->context, LURK_ERROR_LIMIT, "\"%.200s\" has more than %d terms", text,
                     LURK_MAX_TERMS);
    lk_term *term = &rule->terms[rule->term_count++];
    LK_TRY(read_term(chart, text, &rest, term));
    rule->asks_done |= term->fact == LK_FACT_DONE;
  } while (take(&rest, "and"));
  if (take(&rest, "")) return LURK_OK;
  return refuse_at(chart, text, rest, "\"and\", or one of < <= > >= == != after a plain fact,");
}
