#include "runtime/data/path.h"

#include <float.h>

/* What the lines after the current one hold. */
typedef struct {
  size_t nodes;
  int first_line, last_line;
  bool has_holes; /* something that may be a broken node is among them */
} lookahead;

/* How the file writes its nodes, by which an odd line is judged. */
typedef struct {
  bool is_known;
  size_t fewest, most; /* numbers in a node, if "1 250" is one */
  size_t nodes;
} node_layout;

typedef struct {
  text_reader in;
  flight_path *path;
  word count_word; /* empty if the file has no count */
  int count_line;
  size_t last_numbers; /* how many the node before had */
  size_t wanted, seen; /* node lines, broken ones included */
  lookahead rest;      /* of the nodes still wanted, at the first line to need it */
  bool has_looked;
  node_layout layout;
  char game_line[GAME_LINE_SIZE + 1]; /* the game's line buffer, which it never clears */
} path_reader;

/* The game ignores what follows Z, as in "50.0f". But "5O" and "5l.25" are mistyped numbers. */
static word z_part(word third) {
  if (third.size && is_digit(third.text[third.size - 1])) return third;
  double number;
  size_t size = number_parse(third.text, third.size, &number);
  for (size_t i = size; i < third.size; i++)
    if (strchr("0123456789Oo", third.text[i])) return third;
  return size ? (word){third.text, size} : third;
}

static bool parse_node(const text_line *line, dodo_point *at) {
  return line->count >= 3 && word_number(line->words[0], &at->x) &&
         word_number(line->words[1], &at->y) && word_number(z_part(line->words[2]), &at->z);
}

/* Also true for a node whose X is broken, as in "n/a 20 50". */
static bool may_be_node(const text_line *line) {
  return line->count >= 3 && word_is_number(line->words[1]) && word_is_number(line->words[2]);
}

static bool is_heading(const text_line *line) {
  return line->count == 3 && word_is(line->words[0], "x") && word_is(line->words[1], "y") &&
         word_is(line->words[2], "z");
}

/* To pass over a heading such as "X Z Y" would lose what it says. */
static bool refuse_column_order(text_reader *in) {
  static const char *const axes[] = {"x", "y", "z", NULL};
  const text_line *line = &in->line;
  unsigned named = 0;
  for (size_t i = 0; line->count == 3 && i < 3 && line->words[i].size == 1; i++)
    named |= 1U << (word_index(line->words[i], axes) + 1);
  if (named != 0xE || is_heading(line)) return false;
  REPORT(in, REFUSAL, "column-order",
         "the heading gives the columns as %c %c %c, but the game takes them for X Y Z; "
         "reorder them",
         *line->words[0].text, *line->words[1].text, *line->words[2].text);
  return true;
}

/* How many numbers the line starts with, if each such as "1 250" is one. `first` gets the first of
 * those. With two digits before the space, the number would be off any map. */
static size_t joined_numbers(const text_line *line, word *first) {
  size_t numbers = 0;
  for (size_t i = 0; i < line->count && word_is_number(line->words[i]); i++, numbers++) {
    int32_t group;
    if (i + 1 == line->count || !word_integer(line->words[i], &group) || group < -9 || group > 9)
      continue;
    word joined = words_spaced_thousands(line->words[i], line->words[i + 1]);
    if (!first->size) *first = joined;
    i += joined.size > 0;
  }
  return numbers;
}

/* Reads the whole file, but only once, and only if some line is odd. */
static const node_layout *layout_of(path_reader *reader) {
  node_layout *layout = &reader->layout;
  if (layout->is_known) return layout;
  *layout = (node_layout){true, .fewest = MAX_WORDS, .most = 3};
  text_reader all = text_from_start(&reader->in);
  for (dodo_point at; text_next(&all);) {
    if (!parse_node(&all.line, &at)) continue;
    size_t numbers = joined_numbers(&all.line, &(word){0});
    if (numbers < layout->fewest && *all.line.whole.text != ',')
      layout->fewest = numbers < 3 ? 3 : numbers;
    if (numbers > layout->most) layout->most = numbers;
    layout->nodes++;
  }
  return layout;
}

/* A node whose X cell is empty, or holds a spreadsheet's error, looks like a comment. Where only
 * spaces part the values, it takes a count that needs the line to tell the two apart. */
static bool has_lost_x(path_reader *reader, const text_line *line, word *x) {
  if (line->count ? line->whole.text[0] != ',' : !line->comment.size) return false;
  const node_layout *layout = layout_of(reader);
  for (const char *mark = reader->wanted > layout->nodes ? ";,\t " : ";,\t"; *mark; mark++)
    if (columns_lack_first(line->whole, *mark, layout->fewest, x)) return true;
  return false;
}

static lookahead look_ahead(path_reader *reader, size_t most) {
  text_reader ahead = text_ahead(&reader->in);
  lookahead result = {0};
  bool after_text = false;
  dodo_point at;
  while (result.nodes < most && text_next(&ahead)) {
    result.has_holes |= has_lost_x(reader, &ahead.line, &(word){0});
    if (!ahead.line.count || is_heading(&ahead.line)) continue;
    if (parse_node(&ahead.line, &at)) {
      if (!result.nodes++) result.first_line = ahead.number;
      result.last_line = ahead.number;
      result.has_holes |= after_text;
    } else {
      after_text = true;
      result.has_holes |= word_is_number(ahead.line.words[0]);
    }
  }
  return result;
}

/* Looks ahead only once, however many lines are skipped. */
static const lookahead *wanted_nodes(path_reader *reader) {
  if (!reader->has_looked) reader->rest = look_ahead(reader, reader->wanted - reader->seen);
  reader->has_looked = true;
  return &reader->rest;
}

/* Writes the true count, over the old one or on a new line. */
static void mend_count(path_reader *reader, size_t count) {
  if (reader->in.refused && reader->path->nodes.count < reader->seen) return;
  const char *line_end = reader->count_word.size ? "" : text_newline(&reader->in.text);
  text_mend(&reader->in, reader->count_word, phrase_of("%zu%s", count, line_end).text);
}

/* The game ignores what follows the count, as in "12nodes". */
static word count_part(word first) {
  word digits = word_integer_part(first);
  return word_is_number(first) || !word_is_number(digits) ? first : digits;
}

/* The next line that has words, or one with none at the end of the file. */
static text_line line_after(const text_reader *in) {
  text_reader ahead = text_ahead(in);
  while (text_next(&ahead))
    if (ahead.line.count) return ahead.line;
  return (text_line){0};
}

/* Before the count, a title is any other line, but not a broken node among good ones. It may start
 * with a number, as "3 laps" does, if a bare count follows. Right after the count, it is a line
 * with no number that the count leaves no room for. */
static bool is_title(path_reader *reader) {
  const text_reader *in = &reader->in;
  const text_line *line = &in->line;
  if (is_heading(line)) return true;
  if (reader->count_line)
    return !reader->seen && !line_numbers(line) && wanted_nodes(reader)->nodes == reader->wanted;
  text_line next = line_after(in);
  if (!word_is_number(count_part(line->words[0]))) return !may_be_node(line) || !may_be_node(&next);
  return line_numbers(line) < line->count && next.count == 1 && word_is_number(next.words[0]);
}

/* The first line that is no title is the count, unless it is a node. */
static bool read_count(path_reader *reader) {
  text_reader *in = &reader->in;
  word first = count_part(in->line.words[0]);
  int32_t count = 0;
  bool is_count = word_integer(first, &count) && count > 0;
  dodo_point at;
  bool is_node = parse_node(&in->line, &at), is_broken = !is_node && may_be_node(&in->line);
  is_node |= is_broken;
  lookahead rest = is_count && !is_node ? (lookahead){0} : look_ahead(reader, SIZE_MAX);
  bool is_missing = is_node && !(is_count && (size_t)count == rest.nodes);
  reader->count_line = in->number;
  reader->count_word = is_missing ? (word){in->line.whole.text, 0} : first;
  if (is_count && !is_missing) {
    reader->wanted = (size_t)count;
    text_check_separators(in, 1, false);
    return true;
  }
  reader->wanted = rest.nodes + is_missing;
  if (is_missing)
    REPORT(in, REFUSAL, "no-count",
           "the node count is missing, so the game takes this node's X for it; put %zu on a line "
           "of its own before the first node",
           reader->wanted);
  else
    REPORT(in, REFUSAL, "bad-count",
           "the node count '%.*s' is not a whole number above 0, and the game crashes; %zu nodes "
           "follow",
           SHOW(first), rest.nodes);
  if (reader->wanted && !rest.has_holes && !is_broken) mend_count(reader, reader->wanted);
  return !is_missing;
}

/* A line before the count, or one among the nodes that holds none. */
static void skip_line(path_reader *reader) {
  text_reader *in = &reader->in;
  const char *kind = in->line.comment.size ? "comment" : "blank";
  if (in->line.count) kind = "title";
  if (!reader->count_line) {
    REPORT(in, MISREAD, "count-not-first",
           "the game takes the node count from line 1, and crashes with a %s line before it; "
           "remove this line",
           kind);
  } else {
    int last_line = wanted_nodes(reader)->last_line;
    if (in->number >= last_line) return;
    REPORT(in, MISREAD, *kind == 'b' ? "blank-line" : "comment-line",
           "the game reads this %s line as a node with undefined coordinates, so the node on line "
           "%d is never read; remove this line",
           kind, last_line);
  }
  text_mend(in, (word){in->line.whole.text, (size_t)(in->next - in->line.whole.text)}, "");
}

/* The original executables copy each line over the last without ending it. */
static void check_leftovers(path_reader *reader, double z) {
  word whole = reader->in.line.whole, last = reader->in.line.words[2];
  if (whole.size > GAME_LINE_SIZE) return;
  memcpy(reader->game_line, whole.text, whole.size);
  const char *start = reader->game_line + (last.text - whole.text);
  double read;
  size_t size = number_parse(start, strlen(start), &read);
  if (size > last.size && fabs(read - z) >= 1)
    REPORT(&reader->in, WARNING, "leftover-digits",
           "the original game leaves the end of an earlier, longer line after Z, and reads %.*s "
           "as %.*s; give Z a few decimals, or put a space after it",
           SHOW(last), SHOW(((word){start, size})));
}

/* `it` is what stands in place of a coordinate, and may be empty. Returns true. */
static bool refuse_value(text_reader *in, size_t axis, word it) {
  double number;
  size_t size = number_parse(it.text, it.size, &number);
  bool is_cut_short = axis == 2 && size && size < it.size;
  const char *pasted = pasted_character(it.text, it.size);
  if (it.size)
    REPORT(in, REFUSAL, "bad-node", "%c is '%.*s', not a finite number, so the game %s; %s%s",
           "XYZ"[axis], SHOW(it),
           is_cut_short ? "reads only its start" : "gets an undefined position",
           pasted ? "it starts with " : "write the node as X Y Z", pasted ? pasted : "");
  else
    REPORT(in, REFUSAL, "empty-cell",
           "the cell for %c is empty, so the game takes the next value for it or leaves it "
           "undefined; fill it in",
           "XYZ"[axis]);
  return true;
}

static bool refuse_lost_x(path_reader *reader) {
  word x;
  if (!has_lost_x(reader, &reader->in.line, &x)) return false;
  reader->seen++;
  return refuse_value(&reader->in, 0, x);
}

static bool refuse_node(text_reader *in) {
  const text_line *line = &in->line;
  for (size_t i = 0; i < line->count && i < 3; i++)
    if (!word_is_number(line->words[i])) return refuse_value(in, i, line->words[i]);
  REPORT(in, REFUSAL, "bad-node",
         "the node has %zu of its 3 numbers, and the game leaves the rest undefined; write it as "
         "X Y Z",
         line->count);
  return true;
}

/* An empty cell shows in a line that is too short, or that is shorter than its neighbours by just
 * the cells that are empty. Tabs may be doubled merely to line the columns up. */
static bool refuse_empty_cell(path_reader *reader) {
  const text_line *line = &reader->in.line;
  size_t first, empty = words_empty_cells(line->words, line->count, &first);
  if (!empty || first >= 3) return false;
  size_t usual = reader->last_numbers;
  if (!usual && line->count >= 3) {
    text_line next = line_after(&reader->in);
    usual = line_numbers(&next);
  }
  return (line->count < 3 || line->count + empty == usual) &&
         refuse_value(&reader->in, first, word_of(""));
}

/* A node with more numbers than three, or fewer, may have a mark inside one of them. */
static bool refuse_doubt(path_reader *reader, bool is_node) {
  const text_line *line = &reader->in.line;
  bool is_long = line->count > 3 && word_is_number(line->words[3]);
  doubt it =
      doubt_of(GROUPING_SPACE, !is_node || is_long ? line_spaced_thousands(line) : (word){0});
  if (!it.number.size && is_long && line_numbers(line) > layout_of(reader)->most)
    joined_numbers(line, &it.number);
  if (!it.number.size && is_node && is_long) it = doubt_of(PARTING_COMMA, line->doubtful);
  if (!it.number.size && is_node) it = text_doubt(&reader->in);
  if (it.number.size) REPORT(&reader->in, REFUSAL, it.rule, "'%.*s' %s", SHOW(it.number), it.why);
  return it.number.size;
}

/* False if the rest of the file cannot be read. */
static bool add_node(path_reader *reader, dodo_point at) {
  return (APPEND(reader->path->nodes, at) && APPEND(reader->path->lines, reader->in.number)) ||
         text_out_of_memory(&reader->in);
}

static bool read_node(path_reader *reader) {
  text_reader *in = &reader->in;
  const text_line *line = &in->line;
  dodo_point at;
  reader->seen++;
  bool is_node = parse_node(line, &at);
  if (refuse_doubt(reader, is_node) || refuse_empty_cell(reader)) return true;
  if (!is_node) return refuse_node(in);
  reader->last_numbers = line->count > 3 ? line_numbers(line) : 3;
  text_check_separators(in, 3, false);
  word third = line->words[2], z = z_part(third);
  word extra = {z.text + z.size, third.size - z.size};
  if (!extra.size && line->count > 3) extra = line->words[3];
  if (extra.size)
    REPORT(in, WARNING, "extra-columns",
           "'%.*s' and all after it is ignored, as a node has only X, Y and Z; remove it",
           SHOW(extra));
  if (in->how.thorough) check_leftovers(reader, at.z);
  if (reader->path->nodes.count < MAX_PATH_NODES) return add_node(reader, at);
  REPORT(in, REFUSAL, "too-many-nodes", "more than %d nodes, which is dodo's limit",
         MAX_PATH_NODES);
  return false;
}

/* Called on the line of the last node. */
static void check_ending(path_reader *reader) {
  text_reader *in = &reader->in;
  lookahead rest = look_ahead(reader, SIZE_MAX);
  if (rest.nodes) {
    text_report(in, reader->count_line, WARNING, "count-too-small",
                "the count is %zu but %zu nodes follow, so the game ignores those from line %d on; "
                "write %zu to use them all",
                reader->wanted, reader->wanted + rest.nodes, rest.first_line,
                reader->wanted + rest.nodes);
    if (!rest.has_holes) mend_count(reader, reader->wanted + rest.nodes);
  } else if (in->next[-1] != '\n' && !in->saw_cr && in->how.edition != DODO_VC) {
    REPORT(in, WARNING, "no-final-newline",
           "the last node has no line end, so GTA III reads on into leftover text and may overrun "
           "its buffer; end the line");
    text_mend_insert(in, in->next, in->next[-1] == '\r' ? "\n" : text_newline(&in->text));
  }
}

/* Takes the next line if it is just "X Y Z", as nearly all are. That needs none of the checks
 * above, and so halves the cost of a new game's first flight. A small number may be in doubt,
 * as 1.250 is. */
static bool take_plain_node(path_reader *reader) {
  text_reader *in = &reader->in;
  const char *at = in->next, *end = (const char *)in->text.bytes + in->text.size;
  double xyz[3];
  for (int i = 0; i < 3; i++) {
    size_t size = number_parse(at, (size_t)(end - at), &xyz[i]);
    if (!size || fabs(xyz[i]) * 1000 < in->too_large || fabs(xyz[i]) > FLT_MAX) return false;
    at += size;
    if (i == 2 && at < end && *at == '\r') at++;
    if (at == end || *at++ != "  \n"[i]) return false;
  }
  if (at - in->next > GAME_LINE_SIZE || reader->path->nodes.count == MAX_PATH_NODES) return false;
  in->next = at;
  in->number++;
  reader->seen++;
  reader->last_numbers = 3;
  return add_node(reader, (dodo_point){xyz[0], xyz[1], xyz[2]});
}

static void read_lines(path_reader *reader) {
  text_reader *in = &reader->in;
  const text_line *line = &in->line;
  if (in->how.edition == DODO_SA) in->how.edition = DODO_AUTO; /* It has no such files. */
  text_check_file_size(in);
  while (!reader->count_line || reader->seen < reader->wanted) {
    if (reader->count_line && !in->how.thorough && take_plain_node(reader)) continue;
    if (!text_next(in)) break;
    text_check_bom(in, reader->count_line ? "the game misreads the node"
                                          : "the game finds no node count and crashes");
    text_check_line_size(in);
    if (refuse_column_order(in)) return;
    if (refuse_lost_x(reader)) {
      if (!reader->count_line) return;
    } else if (!line->count || is_title(reader)) {
      skip_line(reader);
    } else if ((reader->count_line || !read_count(reader)) && !read_node(reader)) {
      return;
    }
  }
  if (!reader->count_line) {
    text_report(in, 1, REFUSAL, "no-nodes",
                "no node count and no nodes, so the game crashes; a path is a line with the "
                "count, then a line of X Y Z for each node");
  } else if (reader->seen < reader->wanted) {
    text_report(in, reader->count_line, REFUSAL, "count-too-large",
                "the count is %zu but only %zu node%s, so the game reads leftover text and may "
                "crash; correct the count or add the missing nodes",
                reader->wanted, reader->seen, reader->seen == 1 ? " follows" : "s follow");
    if (reader->seen) mend_count(reader, reader->seen);
  } else if (reader->wanted) {
    check_ending(reader);
  }
}

static bool read_with(void (*read)(path_reader *), const dodo_file *file, const reading *how,
                      flight_path *path, dodo_error *error) {
  path_reader reader = {.path = path};
  *path = (flight_path){file->name};
  bool is_text = text_open(&reader.in, file, how, error);
  reader.in.too_large = 10000; /* which is off any map */
  if (is_text) read(&reader);
  return text_close(&reader.in);
}

bool path_read(const dodo_file *file, const reading *how, flight_path *path, dodo_error *error) {
  return read_with(read_lines, file, how, path, error);
}

/* How many numbers the word has in it: two for "x=1.5/y=2". */
static size_t numbers_inside(word it) {
  size_t numbers = 0;
  for (size_t at = 0; at < it.size;) {
    double value;
    size_t size = number_parse(it.text + at, it.size - at, &value);
    numbers += size > 0;
    at += size ? size : 1;
  }
  return numbers;
}

/* A line with no digit is a title. Before the first waypoint so is a count, or a line that is not
 * nearly a waypoint, such as "Bay run 2, of 2024-05-01". */
static bool is_waypoint(const path_reader *reader) {
  const text_line *line = &reader->in.line;
  size_t numbers = 0, words = 0;
  for (size_t i = 0; i < line->count; i++) {
    size_t inside = numbers_inside(line->words[i]);
    numbers += inside;
    words += inside > 0;
  }
  if (line->count && *line->words[0].text == '#') return true; /* a spreadsheet's #N/A */
  if (reader->seen) return numbers > 0;
  return may_be_node(line) || words >= 3 || (numbers >= 2 && numbers_inside(line->words[0]));
}

static void read_waypoints(path_reader *reader) {
  text_reader *in = &reader->in;
  reader->wanted = SIZE_MAX;
  while (!in->refused && text_next(in))
    if (!refuse_column_order(in) && !refuse_lost_x(reader) && is_waypoint(reader) &&
        read_node(reader) && in->line.count > 3 && word_is_number(in->line.words[3]))
      REPORT(in, REFUSAL, "extra-columns",
             "a waypoint is X Y Z, but this line has more numbers; remove the others, or name the "
             "columns in a heading such as No,X,Y,Z");
}

bool path_read_waypoints(const dodo_file *file, flight_path *path, dodo_error *error) {
  buffer picked = {0};
  bool ok = columns_pick_axes(file, &picked, error);
  dodo_file axes = {file->name, picked.bytes, picked.size};
  ok = ok && read_with(read_waypoints, picked.size ? &axes : file, &(reading){0}, path, error);
  buffer_free(&picked);
  return ok;
}

void path_free(flight_path *path) {
  free(path->nodes.items);
  free(path->lines.items);
}
