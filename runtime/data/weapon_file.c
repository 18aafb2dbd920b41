/* From the lines of a weapon.dat to a table. */
#include "runtime/data/weapon_table.h"

#define END_WORD "ENDWEAPONDATA"

/* ---- Kinds of line ---- */

typedef struct {
  const char *bytes;
  const row_format *format;
  bool is_mangled; /* the byte A3 as an editor saves it in UTF-8 */
} row_marker;

static const row_marker markers[] = {
    {"$", &gun_format},
    {"%", &aim_format},
    {"\xA3", &melee_format},
    {"\xC2\xA3", &melee_format, true},
    {"\xC3\x82\xC2\xA3", &melee_format, true}, /* converted twice */
    {"\xC5\x81", &melee_format, true},         /* by way of the Central European code page */
    {"\xD0\x88", &melee_format, true},         /* by way of the Cyrillic one */
    {"\xEF\xBF\xBD", &melee_format, true},     /* replaced, as it is not valid UTF-8 */
};

static bool has_fire_type(const text_line *line) {
  return line->count > 1 &&
         (word_index(line->words[1], fire_types) >= 0 || word_is(line->words[1], "AFFECT_AREA"));
}

/* Tells a row that is broken from a title or a note. */
static bool looks_like_row(const text_line *line) {
  return (line->count > 4 && has_fire_type(line)) || line_numbers(line) >= 5;
}

/* A marker is a word of its own, or else joined to the name in what is plainly a row. */
static const row_marker *find_marker(const text_line *line) {
  for (size_t i = 0; line->count && i < COUNT(markers); i++) {
    size_t size = strlen(markers[i].bytes);
    word first = line->words[0];
    if (first.size >= size && !memcmp(first.text, markers[i].bytes, size))
      return first.size == size || looks_like_row(line) ? &markers[i] : NULL;
  }
  return NULL;
}

static word end_word(const text_line *line) {
  word start = {line->count ? line->words[0].text : "", sizeof END_WORD - 1};
  if (!line->count || line->words[0].size < start.size || !word_is(start, END_WORD)) start.size = 0;
  return start;
}

/* The game that a whole row belongs to. GTA III has 22 columns with a word in the 16th, and Vice
 * City 26 with a number there. */
static dodo_edition edition_of_row(const text_line *line) {
  if (!looks_like_row(line)) return DODO_AUTO;
  if (find_marker(line)) return DODO_SA;
  if (line->count < 20 || word_is_number(line->words[14])) return DODO_AUTO;
  if (!word_is_number(line->words[15])) return DODO_GTA3;
  return line->count >= 24 ? DODO_VC : DODO_AUTO;
}

/* The game that a line suggests if it is no whole row. It may be a title, so whole rows win. */
static dodo_edition edition_hinted(const text_line *line) {
  if (find_marker(line)) return DODO_SA;
  if (!has_fire_type(line)) return DODO_AUTO;
  const char *const *names = weapon_rules_of(DODO_VC)->types;
  int type = word_index(line->words[0], names);
  bool is_vc_only = type >= 0 && word_is_exactly(line->words[0], names[type]) &&
                    name_index(weapon_rules_of(DODO_GTA3)->types, names[type]) < 0;
  return is_vc_only ? DODO_VC : DODO_AUTO;
}

bool weapons_detect(const dodo_file *file, dodo_edition *edition, dodo_error *error) {
  size_t votes[DODO_SA + 1] = {0};
  text_reader in;
  bool is_text = text_open(&in, file, &(reading){0}, error);
  *edition = DODO_AUTO;
  while (is_text && !votes[DODO_SA] && text_next(&in) && !end_word(&in.line).size) {
    dodo_edition choice = edition_of_row(&in.line);
    votes[choice]++;
    if (choice == DODO_AUTO && *edition == DODO_AUTO) *edition = edition_hinted(&in.line);
  }
  if (votes[DODO_GTA3]) *edition = DODO_GTA3;
  if (votes[DODO_VC] > votes[DODO_GTA3]) *edition = DODO_VC;
  if (votes[DODO_SA]) *edition = DODO_SA;
  return text_close(&in) || error->status != DODO_NO_MEMORY;
}

/* ---- Reading ---- */

static int32_t model_claimed(const weapon *row) {
  const char *name = weapon_key(row);
  if (row->table->edition == DODO_GTA3 || name_equal(name, "Detonator")) return -1;
  int32_t model = (int32_t)weapon_number(row, FIELD_MODEL);
  if (row->table->edition == DODO_SA) return row->skill == 1 && model > 0 ? model : -1;
  if (name_equal(name, "DetonateGrenade")) return 291;
  return name_equal(name, "HeliCannon") ? -1 : model;
}

/* The line starts with a marker of `skipped` bytes, which may be joined to the name. */
static void add_row(weapon_reader *reader, const row_format *format, size_t skipped) {
  weapon_table *table = reader->table;
  weapon *row = &reader->row;
  *row = (weapon){table, format, .claim = -1, .line = reader->in.number};
  reader->count = 0;
  for (size_t i = 0; i < reader->in.line.count; i++, skipped = 0) {
    word it = reader->in.line.words[i];
    if (it.size > skipped)
      reader->words[reader->count++] = (word){it.text + skipped, it.size - skipped};
  }
  if (weapon_read_row(reader) && format != &aim_format) {
    const ide_model *model = models_find(reader->models, (int32_t)weapon_number(row, FIELD_MODEL));
    if (model)
      row->model_name = weapon_keep_word(table, word_of(models_name(reader->models, model)));
    row->claim = model_claimed(row);
    reader->last_flags = weapon_flags(row);
    reader->last_flags_line = row->line;
  }
  if (!row->broken_rule) weapon_lint_row(reader);
  size_t size = reader->count * sizeof(word);
  bool keeps_words = reader->in.how.keeps_words;
  written_row *text = row->written = keeps_words ? malloc(sizeof *text + size) : NULL;
  if (text) {
    *text = (written_row){reader->in.line.whole, reader->count};
    memcpy(text->words, reader->words, size);
  }
  if (table->words.failed || (keeps_words && !text) || !APPEND(table->rows, *row)) {
    free(text);
    text_out_of_memory(&reader->in);
  }
}

static void read_marked_line(weapon_reader *reader) {
  text_reader *in = &reader->in;
  const row_marker *marker = find_marker(&in->line);
  if (!marker) {
    if (in->line.count)
      REPORT(in, WARNING, "no-marker",
             "the game ignores this line, as it has no row marker; start a gun row with $, a melee "
             "row with the byte A3, an aim row with %%, or a comment with #");
    return;
  }
  word mark = {in->line.words[0].text, strlen(marker->bytes)};
  text_check_bom(in, "the game silently skips this row");
  if (marker->is_mangled) {
    if (in->saved != SAVED_AS_UTF16)
      REPORT(in, MISREAD, "utf8-pound",
             "the row starts with a UTF-8 pound sign, not the single byte A3, so the game silently "
             "skips it; save the file as Windows-1252 (ANSI)");
    text_mend(in, mark, "\xA3");
  }
  if (in->line.words[0].size > mark.size) {
    REPORT(in, MISREAD, "joined-marker",
           "there is no space after the row marker, so the game swallows the name and shifts all "
           "columns; add a space");
    text_mend_insert(in, mark.text + mark.size, " ");
  }
  add_row(reader, marker->format, mark.size);
}

static bool starts_with_weapon(const weapon_reader *reader, const text_line *line) {
  return line->count && word_index(line->words[0], reader->rules->types) >= 0;
}

/* At the start of a line, GTA III and Vice City take bytes from 0x80 up for blanks. Where that
 * leaves no weapon and no comment, they are more likely a part of the name. */
static void skip_high_bytes(weapon_reader *reader) {
  word rest = reader->in.line.whole;
  bool has_any = false;
  for (; rest.size; rest.text++, rest.size--) {
    unsigned char byte = (unsigned char)*rest.text;
    if (byte > ' ' && byte < 0x80) break;
    has_any |= byte >= 0x80;
  }
  if (!has_any) return;
  text_line bare;
  line_split(&bare, rest);
  if (!bare.count || starts_with_weapon(reader, &bare)) reader->in.line = bare;
}

#define OVER_UNARMED "silently stores it over Unarmed, or crashes"

/* GTA III and Vice City take every line for a row, unless it is blank or starts with #. */
static void read_plain_line(weapon_reader *reader, bool may_be_title) {
  text_reader *in = &reader->in;
  const text_line *line = &in->line;
  skip_high_bytes(reader);
  text_check_comment(in, "a weapon, and " OVER_UNARMED);
  if (!line->count) return;
  bool is_known = starts_with_weapon(reader, line);
  /* A title can start with a weapon's name: "Uzi mod, take 2". */
  bool is_prose = line->count > 1 && !has_fire_type(line) && line_numbers(line) < 2;
  if ((is_known && !(may_be_title && is_prose)) || looks_like_row(line)) {
    add_row(reader, reader->rules->row, 0);
    return;
  }
  REPORT(in, MISREAD, "stray-text",
         "the line that starts with '%.*s' is no weapon row, but the game takes it for one, and "
         "%s; start it with #, or remove it",
         SHOW(line->words[0]), is_known ? "silently stores it, or crashes" : OVER_UNARMED);
  /* Further down, a line with numbers may be the rest of a row that an editor wrapped. */
  if (may_be_title || (!line_numbers(line) && !has_fire_type(line))) text_comment_out(in);
}

static void read_ending(text_reader *in) {
  bool is_sa = in->how.edition == DODO_SA;
  if (in->line.has_quotes) text_check_separators(in, 1, true);
  text_check_case(in, end_word(&in->line), END_WORD, is_sa ? WARNING : MISREAD,
                  is_sa ? "the game reads on" : "the game takes it for a weapon");
  int line = in->number;
  while (text_next(in))
    if (looks_like_row(&in->line))
      REPORT(in, WARNING, "row-after-end",
             "the game ignores this row, as it comes after " END_WORD " on line %d; move it up",
             line);
}

/* Returns whether they end with the end word. */
static bool read_lines(weapon_reader *reader, bool has_rows) {
  text_reader *in = &reader->in;
  const weapon_table *table = reader->table;
  if (table->edition != DODO_SA) text_check_file_size(in);
  while (!in->refused && text_next(in)) {
    text_check_line_size(in);
    if (end_word(&in->line).size) {
      read_ending(in);
      return true;
    }
    if (in->line.count && ++reader->rows_seen > MAX_WEAPON_ROWS)
      REPORT(in, REFUSAL, "too-many-rows", "more than %d rows, which is dodo's limit",
             MAX_WEAPON_ROWS);
    else if (table->edition == DODO_SA)
      read_marked_line(reader);
    else
      read_plain_line(reader, has_rows && !table->rows.count);
  }
  return false;
}

/* ---- The list of the rows that count ---- */

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_weapons(const weapon *a, const weapon *b) {
  int order = COMPARE(a->format == &aim_format, b->format == &aim_format);
  if (!order) order = COMPARE((uint32_t)a->type, (uint32_t)b->type);
  if (order || a->type != NO_TYPE) return order;
  return name_compare(weapon_key(a), weapon_key(b));
}

static int compare_rows(const void *left, const void *right) {
  const weapon *a = *(weapon *const *)left, *b = *(weapon *const *)right;
  int order = compare_weapons(a, b);
  if (!order) order = COMPARE(a->skill, b->skill);
  return order ? order : COMPARE(a->line, b->line);
}

/* Of two rows for one weapon the game keeps the later. But where that has "null" for its animation,
 * the earlier row's stays, except in Vice City. */
static void replace_row(weapon_reader *reader, const weapon *earlier, weapon *later) {
  reader->in.subject = weapon_key(later);
  text_report(&reader->in, later->line, WARNING, "duplicate-row",
              "%.40s already has this %s on line %d, and the later one silently wins; remove one",
              weapon_key(later), later->format->title, earlier->line);
  weapon_field field = reader->table->edition == DODO_GTA3 ? FIELD_ANIM2 : FIELD_ANIM_GROUP;
  if (reader->table->edition != DODO_VC && !strcmp(weapon_word(later, field), "null"))
    later->cells[weapon_column_of(later, field)] = earlier->cells[weapon_column_of(earlier, field)];
}

static bool list_rows(weapon_reader *reader) {
  weapon_table *table = reader->table;
  /* This gives back the room that the rows did not use. */
  weapon *fitted = realloc(table->rows.items, table->rows.count * sizeof *fitted);
  if (fitted) table->rows.items = fitted;
  weapon **listed = table->listed = (weapon **)calloc(table->rows.count, sizeof *listed);
  if (!listed) return text_out_of_memory(&reader->in);
  size_t count = 0, kept = 0;
  for (size_t i = 0; i < table->rows.count; i++)
    if (!table->rows.items[i].broken_rule) listed[count++] = &table->rows.items[i];
  qsort((void *)listed, count, sizeof *listed, compare_rows);
  for (size_t i = 0; i < count; i++) {
    weapon *row = listed[i];
    if (kept && !compare_weapons(listed[kept - 1], row) && listed[kept - 1]->skill == row->skill)
      replace_row(reader, listed[--kept], row);
    listed[kept++] = row;
    if (row->format != &aim_format) table->weapon_count = kept;
  }
  table->listed_count = kept;
  /* An unknown weapon has skill levels only if the file gives it several. */
  for (size_t i = 0; i < table->weapon_count; i++)
    if (listed[i]->type == NO_TYPE && (i == 0 || compare_weapons(listed[i - 1], listed[i])) &&
        (i + 1 == kept || compare_weapons(listed[i], listed[i + 1])))
      listed[i]->has_skills = false;
  return true;
}

static void finish(weapon_reader *reader, bool has_end_word) {
  weapon_table *table = reader->table;
  text_reader *in = &reader->in;
  if (table->rows.count && !list_rows(reader)) return;
  in->subject = ""; /* What follows is about the whole file, and not about its last row. */
  if (in->how.thorough && table->listed_count && !has_end_word)
    REPORT(in, WARNING, "no-end-word",
           "there is no %s line; that is harmless, but the games' own files end with one",
           END_WORD);
  const weapon *first = table->rows.items;
  if (table->weapon_count) {
    if (in->how.thorough) weapon_lint_table(reader);
  } else if (table->broken.count) {
    while (first->format == &aim_format) first++;
    text_report(in, 0, REFUSAL, "no-usable-rows",
                "no weapon rows that can be read; mend them, starting at %s:%d: %s", in->text.name,
                first->line, weapon_text(table, first->fault));
  } else {
    text_report(in, 0, REFUSAL, "no-weapon-rows",
                "no weapon rows were found, so the game leaves every weapon with no range and no "
                "damage; is this a game's weapon.dat?");
  }
}

weapon_table *weapons_read(const dodo_file *file, const reading *how, dodo_edition detected,
                           const model_list *models, dodo_error *error) {
  weapon_table *table = calloc(1, sizeof *table);
  if (!table) return AS_NULL(FAIL_MEMORY(error));
  weapon_reader reader = {.table = table, weapon_rules_of(how->edition), models};
  text_reader *in = &reader.in;
  table->edition = how->edition;
  buffer_char(&table->words, 0);
  table->file = weapon_keep_word(table, word_of(file->name));
  if (text_open(in, file, how, error) && detected != DODO_AUTO && detected != how->edition)
    text_report(in, 0, REFUSAL, "wrong-game",
                "this is a weapon.dat of %s, but the game is %s; set the option game to \"%s\"",
                edition_title(detected), edition_title(how->edition), edition_name(detected));
  if (table->words.failed) text_out_of_memory(in);
  bool has_end_word = !in->refused && read_lines(&reader, detected != DODO_AUTO);
  if (!in->refused) finish(&reader, has_end_word);
  if (text_close(in)) return table;
  dodo_free_weapons(table);
  return NULL;
}
