#include "runtime/base/words.h"

#include <float.h>

bool word_is(word it, const char *name) {
  for (size_t i = 0; i < it.size; i++)
    if (it.text[i] != name[i] && name_lower(it.text[i]) != name_lower(name[i])) return false;
  return !name[it.size];
}

bool word_is_exactly(word it, const char *name) {
  return !strncmp(it.text, name, it.size) && !name[it.size];
}

bool words_equal(word a, word b) {
  for (size_t i = 0; i < a.size && i < b.size; i++)
    if (name_lower(a.text[i]) != name_lower(b.text[i])) return false;
  return a.size == b.size;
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

/* The size of the "#N/A" or the like that a spreadsheet has left here in place of a value; or 0. */
static size_t cell_error_size(const char *at, const char *end) {
  static const char *const errors[] = {"#N/A",   "#REF!", "#VALUE!", "#DIV/0!",
                                       "#NAME?", "#NUM!", "#NULL!"};
  for (size_t i = 0; *at == '#' && i < COUNT(errors); i++) {
    size_t size = strlen(errors[i]);
    if ((size_t)(end - at) >= size && !memcmp(at, errors[i], size)) return size;
  }
  return 0;
}

static bool starts_comment(text_line *line, const char *at) {
  const char *end = line->whole.text + line->whole.size;
  if (*at == '#') return !cell_error_size(at, end);
  if (*at == '/' && at + 1 < end && at[1] == '/') return true;
  if (*at != ';') return false;
  if (line->count == 0) return true;
  bool spaced = is_blank(at[-1]);
  if (line->semicolons == NO_SEMICOLONS && line->count <= 2)
    line->semicolons = spaced ? SPACED_SEMICOLONS : TIGHT_SEMICOLONS;
  return line->semicolons == NO_SEMICOLONS || (line->semicolons == TIGHT_SEMICOLONS && spaced);
}

/* Text pasted from a web page has these: C2 A0 in UTF-8, and A0 alone in Windows-1252. */
static bool is_no_break_space(const char *at, const char *end) {
  return *at == '\xC2' && at + 1 < end && at[1] == '\xA0';
}

/* A quote is no part of a word, unless it is in the middle. */
static const char *word_end(text_line *line, const char *start, const char *end) {
  const char *at = *start == '#' ? start + cell_error_size(start, end) : start;
  bool is_utf8 = false;
  for (; at < end; at++) {
    if (is_digit(*at) || *at == '-') continue;
    if (*at == '.') {
      line->has_point |= at + 1 < end && is_digit(at[1]);
      continue;
    }
    if (is_blank(*at) || *at == ',' || *at == ';' || *at == '#') break;
    if (*at == '"' && (at == start || at + 1 == end || strchr("\",;#/", at[1]) || is_blank(at[1])))
      break;
    if (*at == '/' && at + 1 < end && at[1] == '/') break;
    if (is_no_break_space(at, end) || (*at == '\xA0' && !is_utf8)) break;
    is_utf8 |= (unsigned char)*at >= 0xC2;
  }
  return at;
}

/* Whether a quote stands beside a comma, which then parts cells. */
static bool is_quoted_csv(const text_line *line) {
  for (const char *at = line->whole.text; line->has_quotes && at + 1 < line->comment.text; at++)
    if (!memcmp(at, "\",", 2) || !memcmp(at, ",\"", 2)) return true;
  return false;
}

/* Whether only a comma between digits parts word `index` from the one before. Where commas part
 * quoted cells, it must be inside one. */
static bool follows_digit_comma(const text_line *line, size_t index, bool in_quotes) {
  word it = line->words[index];
  if (index == 0 || it.text[-1] != ',' || !is_digit(it.text[-2]) || !is_digit(it.text[0]))
    return false;
  return !in_quotes || (it.text + it.size < line->comment.text && it.text[it.size] == '"');
}

/* The length of the sign and of the digits that can stand before a thousands mark; else 0. */
static size_t first_group(word it) {
  size_t sign = *it.text == '-' || *it.text == '+', size = word_integer_part(it).size;
  return size > sign && size <= sign + 3 && it.text[sign] != '0' ? size : 0;
}

static bool starts_with_three_digits(const char *at, const char *end) {
  return at < end && is_digit(*at) && word_integer_part((word){at, (size_t)(end - at)}).size == 3;
}

bool word_is_grouped_by(word it, char mark) {
  size_t size = first_group(it);
  return size && it.size == size + 4 && it.text[size] == mark &&
         starts_with_three_digits(it.text + size + 1, it.text + it.size);
}

mark_use line_use_of_mark(const text_line *line, char mark, double too_large) {
  mark_use use = {0};
  if (!(mark == ',' ? line->decimal_commas : line->has_point)) return use;
  for (const word *it = line->words; it < line->words + line->count; it++) {
    double value;
    if (!memchr(it->text, mark, it->size) || !word_number(*it, &value)) continue;
    if (!word_is_grouped_by(*it, mark) || fabs(value) * 1000 >= too_large)
      return (mark_use){.is_decimal = true};
    if (!use.count++) use.grouped = *it;
  }
  return use;
}

word words_spaced_thousands(word a, word b) {
  const char *gap = a.text + a.size, *end = b.text + b.size;
  bool is_space = (*gap == ' ' || *gap == '\xA0') && b.text == gap + 1;
  is_space |= *gap == '\xC2' && b.text == gap + 2;
  if (!is_space || first_group(a) != a.size || !starts_with_three_digits(b.text, end))
    return (word){0};
  return (word){a.text, (size_t)(end - a.text)};
}

/* A comma between digits is a decimal comma only where the line has other separators and no
 * decimal point. Two in a row, as in 1,2,3, can only be a list. */
static void join_decimal_commas(text_line *line) {
  size_t others = 0, kept = 0;
  word first = {0};
  bool is_list = false, in_quotes = is_quoted_csv(line);
  for (size_t i = 1; i < line->count; i++) {
    word before = line->words[i - 1], after = line->words[i];
    const char *gap = before.text + before.size;
    bool is_comma = gap + strspn(gap, ",") == after.text;
    line->commas += is_comma;
    others += !is_comma;
    if (!follows_digit_comma(line, i, in_quotes)) continue;
    is_list |= follows_digit_comma(line, i - 1, in_quotes);
    if (!first.size && (!memchr(before.text, '.', before.size) || word_is_grouped_by(before, '.')))
      first = (word){before.text, before.size + 1 + after.size};
  }
  line->decimal_commas = first.size && others && !is_list && !line->has_point;
  bool is_plain_csv = line->has_point && line->commas > 2 * others && !in_quotes;
  if (!line->decimal_commas) {
    if (!is_plain_csv) line->doubtful = first;
    return;
  }
  for (size_t i = 0; i < line->count; i++) {
    if (follows_digit_comma(line, i, in_quotes))
      line->words[kept - 1].size += 1 + line->words[i].size;
    else
      line->words[kept++] = line->words[i];
  }
  line->count = kept;
}

void line_split(text_line *line, word whole) {
  const char *at = whole.text, *end = at + whole.size;
  bool has_comma = false;
  line->whole = whole;
  line->count = line->commas = 0;
  line->doubtful = (word){0};
  line->semicolons = NO_SEMICOLONS;
  line->decimal_commas = line->has_point = line->has_quotes = false;
  while (at < end && !starts_comment(line, at)) {
    if (is_blank(*at)) {
      at++;
      continue;
    }
    const char *stop = word_end(line, at, end);
    has_comma |= *at == ',';
    line->has_quotes |= *at == '"';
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

/* The start of the number whose first group ends at `at`, or NULL. The text begins at `start`. */
static const char *group_before(const char *start, const char *at) {
  const char *digits = at;
  while (digits > start && is_digit(digits[-1])) digits--;
  if (digits == at || (digits > start && strchr(".,", digits[-1]))) return NULL;
  if (digits > start && digits[-1] == '-') digits--;
  return first_group((word){digits, (size_t)(at - digits)}) ? digits : NULL;
}

/* Empty unless each such space groups thousands, and something else parts the values. */
static word grouped_by_space(word text, const char *space) {
  const char *end = text.text + text.size;
  size_t size = strlen(space);
  word first = {0};
  bool is_parted = false;
  for (const char *at = text.text; at < end; at++) {
    if ((size_t)(end - at) < size || memcmp(at, space, size) != 0) {
      is_parted |= is_blank(*at) || *at == ';' || *at == '"';
      continue;
    }
    const char *start = group_before(text.text, at);
    if (!start || !starts_with_three_digits(at + size, end)) return (word){0};
    if (!first.size) first = (word){start, (size_t)(at - start) + size + 3};
    at += size - 1;
  }
  return is_parted ? first : (word){0};
}

word line_spaced_thousands(const text_line *line) {
  /* No-break spaces in UTF-8 and Windows-1252, the narrow one, the thin one, and the plain one. */
  static const char *const spaces[] = {"\xC2\xA0", "\xA0", "\xE2\x80\xAF", "\xE2\x80\x89", " "};
  if (!line->count) return (word){0};
  /* It goes on past a semicolon that was taken for the start of a comment. */
  word text = line->words[0], found = {0};
  const char *end = line->whole.text + line->whole.size;
  while (text.text + text.size < end && text.text[text.size] != '#') text.size++;
  while (is_blank(text.text[text.size - 1])) text.size--;
  for (size_t i = 0; i < COUNT(spaces) && !found.size; i++)
    found = grouped_by_space(text, spaces[i]);
  return found;
}

static size_t count_before(const word *it, char mark) {
  size_t count = 0;
  for (const char *at = it[-1].text + it[-1].size; at < it->text; at++) count += *at == mark;
  return count;
}

size_t words_empty_cells(const word *words, size_t count, size_t *first) {
  const char *mark = ";,\t";
  if (count > 1 && words[1].text == words[0].text + words[0].size + 1 && words[1].text[-1] == ' ')
    return 0; /* most lines have a single space there, and so no cells */
  while (count > 1 && mark[1] && !count_before(&words[1], *mark)) mark++;
  size_t empty = 0;
  for (size_t i = 1; i < count; i++) {
    size_t marks = count_before(&words[i], *mark);
    if (!marks) return 0;
    if (marks > 1 && !empty) *first = i;
    empty += marks - 1;
  }
  return empty;
}
