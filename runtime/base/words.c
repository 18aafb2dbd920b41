#include "runtime/base/words.h"

#include "runtime/base/names.h"
#include "runtime/base/number.h"

#include <float.h>
#include <string.h>

bool word_is(word it, const char *name) {
  for (size_t i = 0; i < it.size; i++)
    if (it.text[i] != name[i] && name_lower(it.text[i]) != name_lower(name[i])) return false;
  return !name[it.size];
}

bool word_is_exactly(word it, const char *name) {
  return !strncmp(it.text, name, it.size) && !name[it.size];
}

int word_index(word it, const char *const *names) {
  for (int i = 0; names[i]; i++)
    if (word_is(it, names[i])) return i;
  return -1;
}

word word_of(const char *text) {
  return (word){text, strlen(text)};
}

bool word_number(word it, double *value) {
  char copy[64];
  size_t taken = number_parse(it.text, it.size, value);
  if (taken < it.size && it.text[taken] == ',' && it.size <= sizeof copy) {
    memcpy(copy, it.text, it.size);
    copy[taken] = '.';
    taken = number_parse(copy, it.size, value);
  }
  return taken && taken == it.size && *value >= -FLT_MAX && *value <= FLT_MAX;
}

bool word_integer(word it, int32_t *value) {
  double number;
  if (!word_number(it, &number) || number < INT32_MIN || number > INT32_MAX) return false;
  *value = (int32_t)number;
  return *value == number;
}

bool word_is_number(word it) {
  double number;
  return word_number(it, &number);
}

word word_integer_part(word it) {
  size_t size = *it.text == '-' || *it.text == '+';
  while (size < it.size && is_digit(it.text[size])) size++;
  return (word){it.text, size};
}

static bool is_blank(char c) {
  return (unsigned char)c <= ' ';
}

/* How a line uses semicolons. They part its values if one comes before the third word. Any
 * other starts a comment, as does " ;" in a line that otherwise has no blank before them. */
typedef enum { NO_SEMICOLONS, TIGHT_SEMICOLONS, SPACED_SEMICOLONS } semicolon_use;

static bool starts_comment(const text_line *line, const char *at, semicolon_use *use) {
  const char *end = line->whole.text + line->whole.size;
  if (*at == '#' || (*at == '/' && at + 1 < end && at[1] == '/')) return true;
  if (*at != ';') return false;
  if (line->count == 0) return true;
  bool spaced = is_blank(at[-1]);
  if (*use == NO_SEMICOLONS && line->count <= 2)
    *use = spaced ? SPACED_SEMICOLONS : TIGHT_SEMICOLONS;
  return *use == NO_SEMICOLONS || (*use == TIGHT_SEMICOLONS && spaced);
}

/* Text pasted from a web page has these: C2 A0 in UTF-8, and A0 alone in Windows-1252. */
static bool is_no_break_space(const char *at, const char *end) {
  return *at == '\xC2' && at + 1 < end && at[1] == '\xA0';
}

static const char *word_end(text_line *line, const char *at, const char *end) {
  bool is_utf8 = false;
  for (; at < end; at++) {
    if (is_digit(*at)) continue;
    if (is_blank(*at) || *at == ',' || *at == ';' || *at == '#') break;
    if (*at == '/' && at + 1 < end && at[1] == '/') break;
    if (is_no_break_space(at, end) || (*at == '\xA0' && !is_utf8)) break;
    is_utf8 |= (unsigned char)*at >= 0xC2;
    if (*at == '.' && at + 1 < end && is_digit(at[1])) line->has_point = true;
  }
  return at;
}

/* Whether only a comma between digits parts word `index` from the one before. */
static bool follows_digit_comma(const text_line *line, size_t index) {
  const char *start = line->words[index].text;
  return index > 0 && start[-1] == ',' && is_digit(start[-2]) && is_digit(start[0]);
}

/* A comma between digits is a decimal comma only where the line has other separators and no
 * decimal point. Two in a row, as in 1,2,3, can only be a list. */
static void join_decimal_commas(text_line *line) {
  size_t others = 0, kept = 0;
  word first = {0};
  bool is_list = false;
  for (size_t i = 1; i < line->count; i++) {
    word before = line->words[i - 1], after = line->words[i];
    bool is_comma = before.text[before.size] == ',' && before.text + before.size + 1 == after.text;
    line->commas += is_comma;
    others += !is_comma;
    if (!follows_digit_comma(line, i)) continue;
    is_list |= follows_digit_comma(line, i - 1);
    if (!first.size && !memchr(before.text, '.', before.size))
      first = (word){before.text, before.size + 1 + after.size};
  }
  line->decimal_commas = first.size && others && !is_list && !line->has_point;
  bool is_plain_csv = line->has_point && line->commas > 2 * others;
  if (!line->decimal_commas) {
    if (!is_plain_csv) line->doubtful = first;
    return;
  }
  for (size_t i = 0; i < line->count; i++) {
    if (follows_digit_comma(line, i))
      line->words[kept - 1].size += 1 + line->words[i].size;
    else
      line->words[kept++] = line->words[i];
  }
  line->count = kept;
}

void line_split(text_line *line, word whole) {
  const char *at = whole.text, *end = at + whole.size;
  semicolon_use use = NO_SEMICOLONS;
  bool has_comma = false;
  line->whole = whole;
  line->count = line->commas = 0;
  line->doubtful = (word){0};
  line->decimal_commas = line->has_point = false;
  while (at < end && !starts_comment(line, at, &use)) {
    const char *stop = word_end(line, at, end);
    has_comma |= *at == ',';
    if (stop > at && line->count < MAX_WORDS)
      line->words[line->count++] = (word){at, (size_t)(stop - at)};
    at = stop > at ? stop : at + 1 + is_no_break_space(at, end);
  }
  line->comment = (word){at, (size_t)(end - at)};
  if (has_comma) join_decimal_commas(line);
}

size_t line_numbers(const text_line *line) {
  size_t numbers = 0;
  for (size_t i = 0; i < line->count; i++) numbers += word_is_number(line->words[i]);
  return numbers;
}

bool line_is_foreign_comment(const text_line *line) {
  for (size_t i = 0; !line->count && i < line->whole.size; i++)
    if (!is_blank(line->whole.text[i])) return line->whole.text[i] != '#';
  return false;
}
