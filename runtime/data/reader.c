/* Walks a data file line by line, and keeps its findings and its mended copy. */
#include "runtime/data/reader.h"

static const char *text_end(const text_reader *in) {
  return (const char *)in->text.bytes + in->text.size;
}

/* A row is known by its name, which in some files follows a sign or a number. */
static void name_row(const text_line *row, dodo_diagnostic *finding) {
  for (size_t i = 0; i < row->count && i < 2 && !*finding->subject; i++) {
    char first = row->words[i].size ? name_lower(*row->words[i].text) : 0;
    if (first >= 'a' && first <= 'z')
      snprintf(finding->subject, sizeof finding->subject, "%.*s", SHOW(row->words[i]));
  }
}

void text_report(text_reader *in, int line, severity level, const char *rule, const char *format,
                 ...) {
  bool is_error = level != WARNING;
  size_t count = ++in->findings[is_error];
  bool is_first_refusal = level == REFUSAL && !in->refused;
  if (is_first_refusal || (in->how.found && count <= MAX_FINDINGS)) {
    dodo_diagnostic finding;
    va_list values;
    va_start(values, format);
    finding_set(&finding, in->text.name, line, is_error, rule, format, values);
    va_end(values);
    if (in->subject)
      SET_TEXT(finding.subject, in->subject);
    else if (line && line == in->number)
      name_row(&in->line, &finding);
    if (in->how.found) diagnostics_add(in->how.found, &finding);
    if (is_first_refusal)
      in->refused = !diagnostics_clean(&(diagnostics){&finding, 1}, 0, in->error);
  } else if (in->how.found && count == MAX_FINDINGS + 1) {
    diagnose(in->how.found, in->text.name, line, is_error, "too-many-findings",
             "more than %d %s; the rest are not listed", MAX_FINDINGS,
             is_error ? "errors" : "warnings");
  }
}

bool text_out_of_memory(text_reader *in) {
  in->refused = true;
  return FAIL_MEMORY(in->error);
}

bool strict_allows(const dodo_options *options, const diagnostics *found, dodo_error *error) {
  if (found->failed) return FAIL_MEMORY(error);
  if (!options->strict || diagnostics_clean(found, 0, error)) return true;
  error_append(error, " (refused, as strict is set)");
  return false;
}

bool text_open(text_reader *in, const dodo_file *file, const reading *how, dodo_error *error) {
  *in = (text_reader){.how = *how, .too_large = INFINITY, .error = error};
  bool ok = text_unwrap(file, &in->text, &in->saved, &in->storage, error);
  in->next = in->copied = in->text.bytes;
  for (const char *at = in->next; (at = memchr(at, ',', (size_t)(text_end(in) - at))); at++)
    in->has_digit_comma |= at + 1 < text_end(in) && is_digit(at[1]);
  in->refused = !ok && error->status != DODO_BAD_DATA;
  if (in->refused) return false;
  if (!ok)
    text_report(in, 0, REFUSAL, "not-text", "not a text file: it holds zero bytes");
  else if (in->saved == SAVED_AS_UTF16)
    text_report(in, 1, MISREAD, "utf-16",
                "the file is saved as UTF-16, which the game cannot read; save it as ANSI "
                "(Windows-1252)");
  else if (how->mended) /* A byte-order mark stays, unless text_check_bom finds it harmful. */
    buffer_add(how->mended, file->bytes, file->size - in->text.size);
  return ok;
}

/* To the game a CR alone is a blank, not a line end. */
static void check_line_end(text_reader *in, const char *stop) {
  if (in->next - stop != 1 || *stop != '\r') return;
  if (!in->saw_cr && in->next == text_end(in)) return;
  if (!in->saw_cr)
    REPORT(in, MISREAD, "cr-line-ends",
           "the line ends with CR alone, so the game joins it to the next; save the file with "
           "CRLF or LF line ends");
  in->saw_cr = true;
  text_mend(in, (word){stop, 1}, "\n");
}

bool text_next(text_reader *in) {
  const char *start = in->next;
  if (start == text_end(in)) return false;
  const char *stop = text_line_end(start, text_end(in), &in->next);
  in->number++;
  in->bom = (word){start, stop - start >= 3 && !memcmp(start, "\xEF\xBB\xBF", 3) ? 3 : 0};
  start += in->bom.size;
  line_split(&in->line, (word){start, (size_t)(stop - start)});
  check_line_end(in, stop);
  return true;
}

bool text_close(text_reader *in) {
  text_mend_insert(in, text_end(in), "");
  buffer_free(&in->storage);
  if ((in->how.found && in->how.found->failed) || (in->how.mended && in->how.mended->failed))
    text_out_of_memory(in);
  return !in->refused;
}

text_reader text_ahead(const text_reader *in) {
  text_reader ahead = *in;
  ahead.how.found = NULL;
  ahead.how.mended = NULL;
  return ahead;
}

text_reader text_from_start(const text_reader *in) {
  text_reader all = text_ahead(in);
  all.next = all.text.bytes;
  return all;
}

void text_mend(text_reader *in, word old, const char *replacement) {
  if (!in->how.mended || old.text < in->copied) return;
  buffer_add(in->how.mended, in->copied, (size_t)(old.text - in->copied));
  buffer_text(in->how.mended, replacement);
  in->copied = old.text + old.size;
}

void text_mend_insert(text_reader *in, const char *at, const char *addition) {
  text_mend(in, (word){at, 0}, addition);
}

const char *text_newline(const dodo_file *text) {
  const char *first = memchr(text->bytes, '\n', text->size);
  return first && first != text->bytes && first[-1] == '\r' ? "\r\n" : "\n";
}

/* ---- Faults that files of several kinds can have ---- */

void text_check_bom(text_reader *in, const char *effect) {
  if (in->bom.size) {
    REPORT(in, MISREAD, "byte-order-mark",
           "the line starts with an invisible byte-order mark (BOM), so %s; remove it", effect);
    text_mend(in, in->bom, "");
  }
  if (in->saved != SAVED_WITH_BOM || in->number != 1) return;
  REPORT(in, MISREAD, "byte-order-mark",
         "the file starts with a UTF-8 byte-order mark (BOM), so %s; save it as ANSI "
         "(Windows-1252)",
         effect);
  if (in->how.mended && in->copied == in->text.bytes) buffer_clear(in->how.mended);
}

void text_check_file_size(text_reader *in) {
  const char *bytes = in->text.bytes;
  size_t size = in->text.size;
  if (size < GAME_FILE_SIZE) return;
  for (size_t i = 1; i < in->text.size; i++) size -= bytes[i] == '\n' && bytes[i - 1] == '\r';
  if (size >= GAME_FILE_SIZE)
    text_report(in, 0, MISREAD, "file-too-large",
                "the file has %zu bytes, which overruns the game's buffer and corrupts memory; "
                "keep it under %d",
                size, GAME_FILE_SIZE);
}

void text_check_line_size(text_reader *in) {
  size_t size = in->line.whole.size;
  if (in->how.edition != DODO_SA && size > GAME_LINE_SIZE)
    REPORT(in, MISREAD, "line-too-long",
           "the line has %zu bytes, which overruns the game's buffer and corrupts memory; "
           "shorten it to %d",
           size, GAME_LINE_SIZE);
  else if (size > SA_LINE_SIZE)
    REPORT(in, WARNING, "line-too-long",
           "the line has %zu bytes; the game splits it after %d and reads the rest as a new line; "
           "shorten it",
           size, SA_LINE_SIZE);
}

/* Mends the text before a word, and names a separator in it that the game does not take. */
static const char *mend_gap(text_reader *in, const char *from, const char *to,
                            bool game_takes_commas) {
  size_t size = (size_t)(to - from);
  bool parted = from == in->line.whole.text || memchr(from, ' ', size) || memchr(from, '\t', size);
  bool only_quotes = true;
  for (size_t i = 0; i < size; i++) only_quotes &= from[i] == '"';
  const char *wrong = NULL;
  for (; from < to; from++) {
    if (*from == '"') text_mend(in, (word){from, 1}, !parted && only_quotes ? " " : "");
    bool is_space = (unsigned char)*from >= 0x80;
    if (!is_space && *from != ';' && (*from != ',' || game_takes_commas)) continue;
    wrong = *from == ';' ? "semicolon" : "comma";
    if (is_space) wrong = "no-break space";
    text_mend(in, (word){from, 1}, parted ? "" : " ");
    parted = true;
  }
  return wrong;
}

void text_check_separators(text_reader *in, size_t count, bool game_takes_commas) {
  const text_line *line = &in->line;
  const char *from = line->whole.text;
  const word *decimal = NULL;
  const char *wrong = NULL;
  /* With only some of its decimal commas mended the line would be ambiguous, so they wait for a
   * pass in which no other mend has gone past them. They also stay while they are what puts a
   * number such as 1.250 in doubt. */
  buffer *mended = in->how.mended;
  if (line->decimal_commas && (in->copied > from || in->habits.grouping_points))
    in->how.mended = NULL;
  for (const word *it = line->words; it < line->words + line->count; it++) {
    /* A comma left between the last value and a spare number would look like a decimal comma. */
    if (it >= line->words + count && !(wrong && word_is_number(*it))) break;
    bool is_plain = it->text == from || (it->text == from + 1 && *from == ' ');
    const char *separator = is_plain ? NULL : mend_gap(in, from, it->text, game_takes_commas);
    if (separator) wrong = separator;
    const char *comma = line->decimal_commas ? memchr(it->text, ',', it->size) : NULL;
    if (comma && word_is_number(*it)) {
      text_mend(in, (word){comma, 1}, ".");
      if (!decimal) decimal = it;
    }
    from = it->text + it->size;
  }
  bool has_closing_quote = from < line->comment.text && *from == '"';
  if (has_closing_quote)
    text_mend(in, (word){from, 1},
              from + 1 == line->comment.text || strchr(" \t,;", from[1]) ? "" : " ");
  in->how.mended = mended;
  if (has_closing_quote ||
      (line->has_quotes && memchr(line->whole.text, '"', (size_t)(from - line->whole.text))))
    REPORT(in, MISREAD, "quoted-cells",
           "the line has quotes round its values, as a spreadsheet writes them, and the game "
           "cannot read those; remove the quotes");
  if (wrong)
    REPORT(in, MISREAD, "separator",
           "the game does not take a %s as a separator, and misreads the values after it; "
           "use spaces",
           wrong);
  if (decimal)
    REPORT(in, MISREAD, "decimal-comma",
           "'%.*s' has a decimal comma; the game loses the fraction and shifts or drops the "
           "values after it; use a decimal point",
           SHOW(*decimal));
}

void text_check_case(text_reader *in, word found, const char *right, severity level,
                     const char *effect) {
  if (word_is_exactly(found, right)) return;
  REPORT(in, level, "letter-case", "'%.*s' is in the wrong letter case, so %s; write %s",
         SHOW(found), effect, right);
  text_mend(in, found, right);
}

void text_check_word_size(text_reader *in, word it, const char *what, size_t most) {
  if (it.size > most)
    REPORT(in, MISREAD, "word-too-long",
           "%s'%.*s' has %zu bytes, which overruns the game's buffer and corrupts memory; "
           "shorten it to %zu",
           what, SHOW(it), it.size, most);
}

void text_check_comment(text_reader *in, const char *taken_for) {
  const char *at = in->line.whole.text, *end = at + in->line.whole.size;
  while (at < end && (unsigned char)*at <= ' ') at++;
  if (in->line.count || at == end || *at == '#') return;
  REPORT(in, MISREAD, "comment-line",
         "only # starts a comment: the game takes this line for %s; start it with #", taken_for);
  text_comment_out(in);
}

void text_comment_out(text_reader *in) {
  const char *start = in->line.whole.text;
  while (*start == ' ' || *start == '\t') start++;
  text_mend_insert(in, start, "# ");
}

/* ---- Marks that can mean two things ---- */

doubt doubt_of(doubtful_mark mark, word number) {
  static const char *const rules[] = {"thousands-space", "ambiguous-comma", "ambiguous-comma",
                                      "thousands-point"};
  static const char *const whys[] = {
      [GROUPING_SPACE] = "seems to group thousands with a space, so the game takes it for two "
                         "numbers or stops there; remove that space",
      [PARTING_COMMA] = "may be one number or two, and the game loses a fraction after a comma; "
                        "write a decimal point, or a space",
      [GROUPING_COMMA] = "is ambiguous, as its comma may group thousands or start a fraction, and "
                         "the game reads neither; remove the comma, or write a decimal point",
      [GROUPING_POINT] = "is ambiguous, as its point may group thousands or start a fraction; "
                         "remove the point, or give the fraction more or fewer than three digits"};
  return (doubt){number, rules[mark], whys[mark]};
}

/* Reads the whole file, but only once. A title such as "version 1,5" shows nothing, and a few rows
 * may all have thousands in one column. San Andreas's short melee rows start as its gun rows do. */
static const number_habits *habits_of(text_reader *in) {
  enum { LONG_ROW = 20, ENOUGH_ROWS = 5 };
  number_habits *habits = &in->habits;
  if (habits->is_known) return habits;
  *habits = (number_habits){true, .padded = UINT64_MAX};
  size_t rows = 0;
  for (text_reader all = text_from_start(in); text_next(&all);) {
    if (line_numbers(&all.line) < 3) continue;
    mark_use points = line_use_of_mark(&all.line, '.', in->too_large);
    habits->decimal_commas |= line_use_of_mark(&all.line, ',', in->too_large).is_decimal;
    habits->decimal_points |= points.is_decimal;
    habits->grouping_points |= points.count > 0;
    if (all.line.count < LONG_ROW) continue;
    rows++;
    for (size_t i = 0; i < all.line.count; i++)
      if (!memchr(all.line.words[i].text, '.', all.line.words[i].size))
        habits->padded &= ~(UINT64_C(1) << i);
  }
  if (rows < ENOUGH_ROWS) habits->padded = 0;
  return habits;
}

doubt text_doubt(text_reader *in) {
  const text_line *line = &in->line;
  if (!in->has_digit_comma && !line->semicolons) return (doubt){0};
  if (line->decimal_commas && !habits_of(in)->decimal_commas)
    return doubt_of(GROUPING_COMMA, line_use_of_mark(line, ',', in->too_large).grouped);
  mark_use points = line_use_of_mark(line, '.', in->too_large);
  if (!points.count || line->doubtful.size || habits_of(in)->decimal_commas)
    return doubt_of(GROUPING_POINT, points.grouped);
  /* A spreadsheet parts cells with semicolons where the comma is the decimal mark. */
  bool is_in_doubt =
      line->semicolons && !habits_of(in)->decimal_points && points.count < line_numbers(line);
  return doubt_of(GROUPING_POINT, is_in_doubt ? points.grouped : (word){0});
}

bool text_is_padded(text_reader *in, word it) {
  for (size_t i = 0; i < in->line.count; i++)
    if (in->line.words[i].text == it.text) return habits_of(in)->padded >> i & 1;
  return false;
}
