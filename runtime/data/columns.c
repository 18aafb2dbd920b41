/* Paths and waypoints that come from a spreadsheet, read cell by cell. */
#include "runtime/data/path.h"

typedef struct {
  char separator; /* a space stands for any run of blanks */
  size_t count;   /* of the heading's cells; 0 until there is a heading */
  size_t axes[3]; /* the columns of X, Y and Z */
} heading;

static bool is_padding(char c) {
  return c == ' ' || c == '\t' || c == '"';
}

/* Returns the number of cells. A separator inside quotes parts none. */
static size_t split_cells(word line, char separator, word cells[MAX_WORDS]) {
  size_t count = 0, start = 0;
  bool in_quotes = false;
  for (size_t i = 0; i <= line.size && count < MAX_WORDS; i++) {
    in_quotes ^= i < line.size && line.text[i] == '"';
    if (i < line.size && (in_quotes || line.text[i] != separator)) continue;
    word cell = {line.text + start, i - start};
    while (cell.size && is_padding(cell.text[0])) cell = (word){cell.text + 1, cell.size - 1};
    while (cell.size && is_padding(cell.text[cell.size - 1])) cell.size--;
    if (cell.size || separator != ' ') cells[count++] = cell;
    start = i + 1;
  }
  return count;
}

/* Each language has its own: #NV, #WERT!, #N/D. So any word in capitals after a # will do. */
static bool may_be_cell_error(word it) {
  if (it.size < 3 || *it.text != '#' || word_is_number((word){it.text + 1, it.size - 1}))
    return false;
  for (size_t i = 0; i < it.size; i++)
    if (is_padding(it.text[i]) || (it.text[i] >= 'a' && it.text[i] <= 'z')) return false;
  return true;
}

bool columns_lack_first(word line, char mark, size_t columns, word *first) {
  word cells[MAX_WORDS];
  while (line.size && *line.text == '\t') line = (word){line.text + 1, line.size - 1};
  size_t count = split_cells(line, mark, cells), numbers = 0, errors = 0;
  if (count < columns || (count > columns && word_is_number(cells[columns]))) return false;
  for (size_t i = 0; i < columns; i++) {
    if (i && word_is_number(cells[i]))
      numbers++;
    else if (may_be_cell_error(cells[i]))
      errors++;
    else if (cells[i].size)
      return false;
  }
  *first = cells[0];
  return numbers || errors == columns;
}

static heading read_heading(word line) {
  static const char *const axes[] = {"x", "y", "z", NULL};
  for (const char *separator = "\t;, "; *separator; separator++) {
    word cells[MAX_WORDS];
    heading it = {*separator, split_cells(line, *separator, cells)};
    unsigned named = 0;
    for (size_t i = it.count; i-- > 0;) {
      int axis = word_index(cells[i], axes);
      if (axis < 0) continue;
      it.axes[axis] = i;
      named |= 1U << axis;
    }
    /* A title such as "My X Y Z list" is no heading, so blanks part only a leading number. */
    bool is_numbered = it.count == 4 && it.axes[0] == 1;
    if (named == 7 && it.count > 3 && (*separator != ' ' || is_numbered)) return it;
  }
  return (heading){0};
}

/* A line with no number in the three columns is a title or a comment, and is left blank. */
static void pick_axes(text_reader *in, const heading *columns, buffer *out) {
  word cells[MAX_WORDS];
  size_t count = split_cells(in->line.whole, columns->separator, cells);
  if (in->line.comment.size && !in->line.count && count != columns->count) return;
  if (!line_numbers(&in->line) && count != columns->count) return;
  for (int axis = 0; axis < 3; axis++) {
    word cell = columns->axes[axis] < count ? cells[columns->axes[axis]] : (word){"", 0};
    buffer_printf(out, "%.*s%s", (int)cell.size, cell.text, axis < 2 ? "\t" : "");
  }
  if (count > columns->count || (count < columns->count && columns->separator == ' '))
    REPORT(in, REFUSAL, "extra-columns", "this line has %zu cells, but the heading has %zu", count,
           columns->count);
}

bool columns_pick_axes(const dodo_file *file, buffer *out, dodo_error *error) {
  text_reader in;
  heading columns = {0};
  text_open(&in, file, &(reading){0}, error);
  while (!in.refused && text_next(&in)) {
    if (columns.count)
      pick_axes(&in, &columns, out);
    else if (line_numbers(&in.line) >= 3)
      break; /* The waypoints have begun, so there is no heading. */
    else
      columns = read_heading(in.line.whole);
    buffer_char(out, '\n');
  }
  bool ok = text_close(&in) && buffer_ok(out, error);
  if (!columns.count) buffer_free(out);
  return ok;
}
