/* From the words of one line of a weapon.dat to a row, column by column. */
#include "runtime/data/weapon_table.h"

word_offset weapon_keep_word(weapon_table *table, word it) {
  size_t offset = table->words.size;
  buffer_add(&table->words, it.text, it.size);
  buffer_char(&table->words, 0);
  return table->words.failed ? 0 : (word_offset)offset;
}

/* Reports the row's fault, and keeps the message for a lookup of that weapon to repeat. */
PRINTF(3) static bool leave_out(weapon_reader *reader, const char *rule, const char *format, ...) {
  weapon *row = &reader->row;
  const char *name = weapon_key(row);
  char message[500];
  size_t size = (size_t)snprintf(message, sizeof message, "%.40s: ", *name ? name : "no name");
  va_list values;
  va_start(values, format);
  vsnprintf(message + size, sizeof message - size, format, values);
  va_end(values);
  REPORT(&reader->in, MISREAD, rule, "%s", message);
  name_map *broken = &reader->table->broken;
  const name_entry *known = name_map_find(broken, name);
  uint32_t skills = weapon_skills(row) | (known ? known->value : 0);
  if (row->format != &aim_format && !name_map_set(broken, name, skills, reader->in.error))
    text_out_of_memory(&reader->in);
  row->broken_rule = rule;
  row->fault = weapon_keep_word(reader->table, word_of(message));
  return false;
}

/* ---- The first column ---- */

static void check_name(weapon_reader *reader) {
  text_reader *in = &reader->in;
  const char *const *types = reader->rules->types, *name = weapon_key(&reader->row);
  bool is_sa = reader->table->edition == DODO_SA;
  if (name_index(types, name) >= 0) {
    if (!is_sa)
      text_check_case(in, reader->words[0], name, MISREAD,
                      "the game silently stores the row over Unarmed");
  } else if (name_map_find(&reader->models->added, name)) {
    REPORT(in, WARNING, "needs-limit-adjuster",
           "%.40s needs a limit adjuster: the unmodified game stores this row over UNARMED", name);
  } else {
    dodo_error hint = {0};
    suggestion nearest = {name};
    bool is_listed = in->how.found && in->findings[true] < MAX_FINDINGS;
    for (int i = 0; is_listed && types[i]; i++) suggestion_offer(&nearest, types[i]);
    suggestion_append(&nearest, &hint);
    REPORT(in, MISREAD, "unknown-weapon",
           "%s has no weapon '%.40s', and silently stores this row over %s; %s%s",
           edition_title(reader->table->edition), name, types[0],
           is_sa ? "it needs a limit adjuster, and a line in gtasa_weapon_config.dat"
                 : "rename or remove the row",
           hint.message);
  }
}

/* Settles which record the row is for. That is known even if its other columns are broken. */
static void identify(weapon_reader *reader) {
  weapon *row = &reader->row;
  bool is_aim = row->format == &aim_format;
  const char *const *names = is_aim ? reader->rules->animations : reader->rules->types;
  word name = reader->count ? reader->words[0] : word_of("");
  int type = row->type = word_index(name, names);
  row->cells[0].word = weapon_keep_word(reader->table, type < 0 ? name : word_of(names[type]));
  row->skill = 1;
  if (is_aim || reader->table->edition != DODO_SA) return;
  row->has_skills = type < 0 || (type >= FIRST_SKILLED_TYPE && type <= LAST_SKILLED_TYPE);
  adjuster_find(reader->models, weapon_key(row), &row->type, &row->has_skills);
  int column = weapon_column_of(row, FIELD_SKILL);
  int32_t skill;
  if (!row->has_skills || column < 0) return;
  bool is_level = (size_t)column < reader->count && word_integer(reader->words[column], &skill) &&
                  skill >= 0 && skill < SKILLS;
  row->skill = (int8_t)(is_level ? skill : ANY_SKILL);
}

/* ---- Words ---- */

static bool read_fire_type(weapon_reader *reader, word *it) {
  const char *effect = "the game silently uses INSTANT_HIT";
  bool is_wiki_spelling = word_is(*it, "AFFECT_AREA");
  int number = word_index(is_wiki_spelling ? word_of("AREA_EFFECT") : *it, fire_types);
  if (number < 0 || number >= reader->rules->fire_type_count) {
    char choices[80] = "";
    for (int i = 0; i < reader->rules->fire_type_count; i++)
      snprintf(choices + strlen(choices), sizeof choices - strlen(choices), " %s", fire_types[i]);
    return leave_out(reader, "unknown-fire-type", "unknown fire type '%.*s', so %s; write one of%s",
                     SHOW(*it), effect, choices);
  }
  if (is_wiki_spelling) {
    REPORT(&reader->in, MISREAD, "wiki-fire-type",
           "AFFECT_AREA is the wiki's mistake for AREA_EFFECT, so %s; write AREA_EFFECT", effect);
    text_mend(&reader->in, *it, fire_types[number]);
  } else {
    text_check_case(&reader->in, *it, fire_types[number], MISREAD, effect);
  }
  *it = word_of(fire_types[number]);
  return true;
}

/* Gives the spelling by which the game knows an animation, a group or a combo, and reports a word
 * that differs from it in letter case. */
static word respell(weapon_reader *reader, weapon_field field, word it) {
  const char *const *names = field == FIELD_BASE_COMBO ? base_combos : reader->rules->animations;
  bool is_gta3 = reader->table->edition == DODO_GTA3;
  int index = word_index(it, names);
  if (index < 0 && !word_is(it, "null")) return it;
  const char *right = index < 0 ? "null" : names[index];
  if (!is_gta3)
    text_check_case(&reader->in, it, right, WARNING, "the game may silently use its default");
  else if (index < 0)
    text_check_case(&reader->in, it, right, MISREAD, "the game crashes while loading");
  return word_of(right);
}

static bool read_word(weapon_reader *reader, weapon_field field, size_t column) {
  word it = reader->words[column];
  if (field == FIELD_FIRE_TYPE && !read_fire_type(reader, &it)) return false;
  if (word_is_number(it))
    return leave_out(reader, "shifted-columns",
                     "%s (column %zu) is the number %.*s, not a name, so the game reads the wrong "
                     "values; look for a missing or extra column before it",
                     weapon_field_names[field], column + 1, SHOW(it));
  if (field != FIELD_FIRE_TYPE) it = respell(reader, field, it);
  reader->row.cells[column].word = weapon_keep_word(reader->table, it);
  return true;
}

/* ---- Numbers ---- */

static bool has_hex_prefix(word it) {
  return it.size > 2 && it.text[0] == '0' && name_lower(it.text[1]) == 'x';
}

static bool parse_hex(word it, uint32_t *value) {
  size_t prefix = has_hex_prefix(it) ? 2 : 0;
  return parse_digits(it.text + prefix, it.size - prefix, 16, value);
}

/* GTA III's flags are decimal. Only 0x makes it certain that hexadecimal was meant. */
static bool read_hex_flags(weapon_reader *reader, word it, int32_t flags) {
  phrase decimal = phrase_of("%" PRId32, flags);
  int32_t read = 0;
  word_integer(word_integer_part(it), &read);
  if (!has_hex_prefix(it))
    return leave_out(reader, "hex-flags",
                     "flags are decimal in GTA III, so the game reads '%.*s' as %" PRId32
                     "; if it is hexadecimal, write %s",
                     SHOW(it), read, decimal.text);
  REPORT(&reader->in, MISREAD, "hex-flags",
         "flags are decimal in GTA III, so the game reads the hexadecimal %.*s as 0; write %s",
         SHOW(it), decimal.text);
  text_mend(&reader->in, it, decimal.text);
  return true;
}

static bool read_fraction(weapon_reader *reader, size_t column, word it, word digits) {
  const char *name = weapon_field_names[reader->row.format->columns[column].field];
  int32_t *value = &reader->row.cells[column].integer, whole;
  if (!word_integer(it, value) || !word_integer(digits, &whole) || whole != *value)
    return leave_out(reader, "fraction",
                     "%s (column %zu) is %.*s, but must be a whole number; the game shifts or "
                     "drops the later columns; round it",
                     name, column + 1, SHOW(it));
  REPORT(&reader->in, MISREAD, "fraction",
         "%s is %.*s, but the game wants a whole number, and shifts or drops the later columns; "
         "write %" PRId32,
         name, SHOW(it), whole);
  text_mend(&reader->in, (word){it.text + digits.size, it.size - digits.size}, "");
  return true;
}

static bool read_cell(weapon_reader *reader, size_t column) {
  weapon_column spec = reader->row.format->columns[column];
  weapon_cell *cell = &reader->row.cells[column];
  word it = reader->words[column];
  double number;
  if (spec.type == 's') return read_word(reader, (weapon_field)spec.field, column);
  if (spec.type == 'x' && parse_hex(it, &cell->bits)) return true;
  if (spec.type == 'f' && word_number(it, &number)) {
    cell->real = (float)number;
    return true;
  }
  if (spec.type == 'i') {
    word digits = word_integer_part(it);
    if (digits.size == it.size && word_integer(it, &cell->integer)) return true;
    if (digits.size < it.size && spec.field == FIELD_FLAGS && parse_hex(it, &cell->bits))
      return read_hex_flags(reader, it, cell->integer);
    if (digits.size < it.size && word_is_number(it))
      return read_fraction(reader, column, it, digits);
  }
  return leave_out(reader, "bad-number",
                   "%s (column %zu) is '%.*s', not a 32-bit %snumber; the game stops reading the "
                   "row there and silently uses zeros or another row's values; correct it",
                   weapon_field_names[spec.field], column + 1, SHOW(it),
                   spec.type == 'x' ? "hexadecimal " : "");
}

/* ---- The row ---- */

static bool has_number_at(const weapon_reader *reader, size_t column) {
  return column < reader->count && word_is_number(reader->words[column]);
}

/* Whether the line's doubtful comma is in one of the first columns, and a fraction can be there. */
static bool may_be_decimal(const weapon_reader *reader, size_t columns) {
  for (size_t i = 0; i < columns && i < reader->count; i++)
    if (reader->words[i].text == reader->in.line.doubtful.text)
      return reader->row.format->columns[i].type == 'f';
  return false;
}

/* The wiki lists two reload times after the models, which moves the first name two places on.
 * So do decimal commas in both ranges. */
static void drop_wiki_columns(weapon_reader *reader) {
  enum { AT = 6 }; /* the column after the models */
  const row_format *format = reader->row.format;
  if (format != &gun_format && format != &melee_format) return;
  if (reader->count < format->required + 2 || may_be_decimal(reader, AT)) return;
  for (size_t i = AT; i <= AT + 3; i++)
    if (has_number_at(reader, i) != (i < AT + 3)) return;
  word *times = &reader->words[AT];
  REPORT(&reader->in, MISREAD, "wiki-reload-columns",
         "the two reload columns after the models are the wiki's mistake: the game has none, takes "
         "%.*s for the slot and misreads the rest of the row; remove them",
         SHOW(*times));
  text_mend(&reader->in, (word){times->text, (size_t)(times[2].text - times->text)}, "");
  reader->count -= 2;
  memmove(times, times + 2, (reader->count - AT) * sizeof *times);
}

static bool refuse_short_row(weapon_reader *reader) {
  const row_format *format = reader->row.format;
  size_t count = reader->count;
  if (format == &melee_format && count == 10 && has_number_at(reader, 7))
    return leave_out(reader, "short-row",
                     "these ten columns are the wiki's mistake, and the game misreads them; a "
                     "melee row has 11: name, fire_type, target_range, range, model, model2, slot, "
                     "base_combo, num_combos, flags, anim_group");
  bool lacks_one = count + 1 == format->required;
  const char *last = weapon_field_names[format->columns[format->required - 1].field];
  phrase effect = {"zeros or an earlier row's values"};
  if (format == &gun_format && lacks_one && reader->last_flags_line)
    effect = phrase_of("wrong flags (most likely 0x%" PRIX32 ", left over from line %d)",
                       reader->last_flags, reader->last_flags_line);
  return leave_out(reader, "short-row",
                   "the %s has %zu of %zu columns (%s%s%s missing); the game loads it silently "
                   "with %s%s; complete the row",
                   format->title, count, format->required,
                   weapon_field_names[format->columns[count].field], lacks_one ? "" : " to ",
                   lacks_one ? "" : last, effect.text,
                   reader->table->edition == DODO_GTA3 ? ", or crashes" : "");
}

/* In a line that has decimal points, a comma normally separates two values. But it may be a decimal
 * comma typed by mistake if it makes the row too long, or if it is the only one and stands in a
 * column that can have a fraction. */
static bool has_ambiguous_comma(const weapon_reader *reader) {
  const text_line *line = &reader->in.line;
  const row_format *format = reader->row.format;
  if (!line->doubtful.size) return false;
  bool is_in_float = may_be_decimal(reader, format->count);
  if (is_in_float && line->commas == 1) return true;
  return has_number_at(reader, format->required) &&
         ((is_in_float && line->has_point) || reader->count != format->count);
}

/* The first number such as 1.000 in a whole-number column, unless a spreadsheet has padded that
 * column, or all those of the row, with zeros. */
static word find_grouped_integer(weapon_reader *reader, size_t used) {
  word found = {0};
  bool has_plain = false;
  for (size_t i = 1; i < used; i++) {
    word it = reader->words[i];
    if (reader->row.format->columns[i].type != 'i') continue;
    has_plain |= word_integer_part(it).size == it.size;
    if (!found.size && word_is_grouped_by(it, '.') && !text_is_padded(&reader->in, it)) found = it;
  }
  return has_plain ? found : (word){0};
}

/* Where spaces also separate the values, "1 800" is taken for one number only if the row has a
 * number to spare, the column can hold thousands, and the later words would suit their columns if
 * each moved one place to the left. A name among them is left to the rule shifted-columns. */
static word find_split_number(const weapon_reader *reader) {
  const row_format *format = reader->row.format;
  const word *words = reader->words;
  word found = {0};
  if (!has_number_at(reader, format->required)) return found;
  if (reader->count > format->count && !has_number_at(reader, format->count)) return found;
  for (size_t i = 1; i + 1 < reader->count && i < format->count; i++) {
    weapon_column spec = format->columns[i];
    if (spec.type == 's' || (spec.type != 'f' && memchr(words[i + 1].text, '.', words[i + 1].size)))
      found.size = 0;
    bool may_be_large = spec.field <= FIELD_SPREAD || spec.field == FIELD_TARGET_RANGE ||
                        (spec.field >= FIELD_REQUIRED_SKILL && spec.field < FIELD_NAME);
    if (may_be_large && !found.size) found = words_spaced_thousands(words[i], words[i + 1]);
  }
  return found;
}

static bool check_doubt(weapon_reader *reader, doubt it) {
  return !it.number.size || leave_out(reader, it.rule, "'%.*s' %s", SHOW(it.number), it.why);
}

/* A row of the right length may have doubled tabs merely to line its columns up, and two of its
 * values may look like one. In a row of any other length, these are the likely cause. */
static bool check_length(weapon_reader *reader) {
  const row_format *format = reader->row.format;
  size_t count = reader->count;
  if (count == format->required || count == format->count) return true;
  size_t first, empty = words_empty_cells(reader->words, count, &first);
  if (empty && count + empty >= format->required && count + empty <= format->count)
    return leave_out(reader, "empty-cell",
                     "the cell for %s (column %zu) is empty, so the game takes the next value for "
                     "it and shifts the rest; fill it in",
                     weapon_field_names[format->columns[first].field], first + 1);
  return check_doubt(reader, doubt_of(GROUPING_SPACE, line_spaced_thousands(&reader->in.line))) &&
         check_doubt(reader, doubt_of(GROUPING_SPACE, find_split_number(reader))) &&
         (count > format->required || refuse_short_row(reader));
}

static void check_words(weapon_reader *reader, size_t used) {
  const row_format *format = reader->row.format;
  const word *words = reader->words;
  for (size_t i = 0; i < used; i++)
    if (format->columns[i].type == 's')
      text_check_word_size(&reader->in, words[i], "", GAME_WORD_SIZE);
  if (used < reader->count && used < format->count)
    REPORT(&reader->in, WARNING, "word-in-optional-column",
           "'%.*s' is not a number, so it is not taken for %s, and the columns after it are 0; "
           "correct it, or put # before it",
           SHOW(words[used]), weapon_field_names[format->columns[used].field]);
  else if (used < reader->count)
    REPORT(&reader->in, WARNING, "extra-columns",
           "'%.*s' and all after it is ignored, as the %s has %zu columns; remove it, or put # "
           "before it",
           SHOW(words[used]), format->title, used);
}

/* To the game a name runs up to the next blank or comma, so "null;;" and "null#x" are not null. */
static void check_last_name(text_reader *in, word name) {
  const char *after = name.text + name.size;
  if (after == in->line.whole.text + in->line.whole.size) return;
  if ((unsigned char)*after <= ' ' || *after == ',' || *after == '"') return;
  REPORT(in, MISREAD, "separator",
         "the game takes what follows '%.*s' for a part of that name; put a space after it",
         SHOW(name));
  text_mend_insert(in, after, " ");
}

/* Leaves out a row that the game would store outside its table. */
static bool check_record(weapon_reader *reader, weapon *row) {
  if (row->format == &aim_format && (row->type < 0 || row->type >= AIM_GROUPS))
    return leave_out(reader, "unknown-aim-group",
                     "only %d groups have an aim row, so the game writes this one to the wrong "
                     "place; rename or remove it",
                     AIM_GROUPS);
  if (reader->table->edition == DODO_SA && word_is(reader->words[0], "ARMOUR"))
    return leave_out(reader, "armour-row",
                     "it has no record of its own, so the game writes this row over "
                     "PISTOL_SILENCED at skill 0; remove the row");
  if (row->skill == ANY_SKILL && row->type != NO_TYPE)
    return leave_out(reader, "bad-skill",
                     "skill %d is outside 0 to 3, so the game writes the row to the wrong place; "
                     "use 0 (poor), 1 (standard), 2 (pro) or 3 (cop)",
                     (int)weapon_number(row, FIELD_SKILL));
  if (row->skill == ANY_SKILL) row->skill = 1;
  return true;
}

bool weapon_read_row(weapon_reader *reader) {
  const row_format *format = reader->row.format;
  text_reader *in = &reader->in;
  drop_wiki_columns(reader);
  identify(reader);
  if (!check_length(reader)) return false;
  size_t used = format->required; /* The optional columns end at the first that is no number. */
  while (used < format->count && has_number_at(reader, used)) used++;
  if (!check_doubt(reader, text_doubt(in)) ||
      !check_doubt(reader, doubt_of(GROUPING_POINT, find_grouped_integer(reader, used))) ||
      (has_ambiguous_comma(reader) &&
       !check_doubt(reader, doubt_of(PARTING_COMMA, in->line.doubtful))))
    return false;
  for (size_t i = 1; i < used; i++)
    if (!read_cell(reader, i)) return false;
  if (!check_record(reader, &reader->row)) return false;
  size_t spare = reader->count - used;
  text_check_separators(in, in->line.count - spare, reader->table->edition == DODO_SA);
  if (format == &melee_format) check_last_name(in, reader->words[used - 1]);
  check_words(reader, used);
  if (format == &aim_format)
    respell(reader, FIELD_ANIM_GROUP, reader->words[0]);
  else
    check_name(reader);
  reader->count = used;
  return true;
}
