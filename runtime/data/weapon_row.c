/* From the words of one line of a weapon.dat to a row, column by column. */
#include "runtime/data/weapon_table.h"

#include "runtime/base/edition.h"
#include "runtime/base/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

word_offset weapon_keep_word(weapon_table *table, word it) {
  size_t offset = table->words.size;
  buffer_add(&table->words, it.text, it.size);
  buffer_char(&table->words, 0);
  return table->words.failed ? 0 : (word_offset)offset;
}

/* Reports the row's fault, and keeps the message for a lookup of that weapon to repeat. */
PRINTF(4)
static bool leave_out(weapon_reader *reader, const weapon *row, const char *rule,
                      const char *format, ...) {
  weapon_table *table = reader->table;
  char cause[400], message[500];
  va_list values;
  va_start(values, format);
  vsnprintf(cause, sizeof cause, format, values);
  va_end(values);
  snprintf(message, sizeof message, "%.40s: %s", *weapon_key(row) ? weapon_key(row) : "no name",
           cause);
  REPORT(&reader->in, MISREAD, rule, "%s", message);
  if (row->format == &aim_format) return false;
  const char *name = weapon_key(row);
  const name_entry *known = name_map_find(&table->omitted, name);
  bool has_skill = row->has_skills && row->skill != ANY_SKILL;
  uint32_t skills = (known ? known->value : 0) | (has_skill ? 1U << row->skill : UINT32_MAX);
  if (!name_map_set(&table->omitted, name, skills, reader->in.error) ||
      !ARRAY_GROW(table->omissions, table->omission_capacity, table->omission_count))
    return text_out_of_memory(&reader->in);
  table->omissions[table->omission_count++] =
      (omission){row->cells[0].word, weapon_keep_word(table, word_of(message)), rule,
                 row->type,          row->has_skills ? row->skill : ANY_SKILL,  row->line};
  return false;
}

/* ---- The first column ---- */

static void report_unknown_name(weapon_reader *reader, const weapon *row) {
  dodo_edition edition = reader->table->edition;
  dodo_error hint = {0};
  suggestion nearest = {weapon_key(row)};
  bool is_listed = reader->in.how.found && reader->in.findings[true] < MAX_FINDINGS;
  for (const char *const *name = reader->rules->types; is_listed && *name; name++)
    suggestion_offer(&nearest, *name);
  suggestion_append(&nearest, &hint);
  REPORT(&reader->in, MISREAD, "unknown-weapon",
         "%s has no weapon '%.40s', and silently stores this row over %s; %s%s",
         edition_title(edition), nearest.typo, reader->rules->types[0],
         edition == DODO_SA ? "it needs a limit adjuster, and a line in gtasa_weapon_config.dat"
                            : "rename or remove the row",
         hint.message);
}

static void check_name(weapon_reader *reader, const weapon *row, word name) {
  int type = word_index(name, reader->rules->types);
  added_weapon added;
  if (type >= 0 && reader->table->edition != DODO_SA)
    text_check_case(&reader->in, name, reader->rules->types[type], MISREAD,
                    "the game silently stores the row over Unarmed");
  else if (type < 0 && adjuster_find(reader->added, weapon_key(row), &added))
    REPORT(&reader->in, WARNING, "needs-limit-adjuster",
           "%.40s needs a limit adjuster: the unmodified game stores this row over UNARMED",
           weapon_key(row));
  else if (type < 0)
    report_unknown_name(reader, row);
}

/* Settles which record the row is for. That is known even if its other columns are broken. */
static void identify(weapon_reader *reader, const word *words, size_t count, weapon *row) {
  bool is_aim = row->format == &aim_format;
  const char *const *names = is_aim ? reader->rules->animations : reader->rules->types;
  word name = count ? words[0] : word_of("");
  row->type = word_index(name, names);
  row->cells[0].word =
      weapon_keep_word(reader->table, row->type < 0 ? name : word_of(names[row->type]));
  row->skill = 1;
  if (is_aim || reader->table->edition != DODO_SA) return;
  added_weapon added = {row->type, row->type == NO_TYPE || (row->type >= FIRST_SKILLED_TYPE &&
                                                            row->type <= LAST_SKILLED_TYPE)};
  if (row->type == NO_TYPE) adjuster_find(reader->added, weapon_key(row), &added);
  row->type = added.type;
  row->has_skills = added.has_skills;
  int column = weapon_column_of(row, FIELD_SKILL);
  int32_t skill;
  if (!row->has_skills || column < 0) return;
  bool is_level =
      (size_t)column < count && word_integer(words[column], &skill) && skill >= 0 && skill < SKILLS;
  row->skill = (int8_t)(is_level ? skill : ANY_SKILL);
}

/* ---- Words ---- */

static bool read_fire_type(weapon_reader *reader, const weapon *row, word *it) {
  const char *effect = "the game silently uses INSTANT_HIT";
  bool is_wiki_spelling = word_is(*it, "AFFECT_AREA");
  int number = word_index(is_wiki_spelling ? word_of("AREA_EFFECT") : *it, fire_types);
  if (number < 0 || number >= reader->rules->fire_type_count) {
    char choices[80] = "";
    for (int i = 0; i < reader->rules->fire_type_count; i++)
      snprintf(choices + strlen(choices), sizeof choices - strlen(choices), " %s", fire_types[i]);
    return leave_out(reader, row, "unknown-fire-type",
                     "unknown fire type '%.*s', so %s; write one of%s", SHOW(*it), effect, choices);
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

static bool read_word(weapon_reader *reader, weapon *row, size_t column, word it) {
  weapon_field field = (weapon_field)row->format->columns[column].field;
  if (field == FIELD_FIRE_TYPE) {
    if (!read_fire_type(reader, row, &it)) return false;
  } else if (word_is_number(it)) {
    return leave_out(reader, row, "shifted-columns",
                     "%s (column %zu) is the number %.*s, not a name, so the game reads the wrong "
                     "values; look for a missing or extra column before it",
                     weapon_field_names[field], column + 1, SHOW(it));
  } else {
    it = respell(reader, field, it);
  }
  row->cells[column].word = weapon_keep_word(reader->table, it);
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

static bool refuse_number(weapon_reader *reader, const weapon *row, size_t column, word it) {
  const weapon_column *spec = &row->format->columns[column];
  if (spec->type == 'i' && word_is_number(it) && word_integer_part(it).size < it.size)
    return leave_out(reader, row, "fraction",
                     "%s (column %zu) is %.*s, but must be a whole number; the game shifts or "
                     "drops the later columns; round it",
                     weapon_field_names[spec->field], column + 1, SHOW(it));
  return leave_out(reader, row, "bad-number",
                   "%s (column %zu) is '%.*s', not a 32-bit %snumber; the game stops reading the "
                   "row there and silently uses zeros or another row's values; correct it",
                   weapon_field_names[spec->field], column + 1, SHOW(it),
                   spec->type == 'x' ? "hexadecimal " : "");
}

/* GTA III's flags are decimal. Only 0x makes it certain that hexadecimal was meant. */
static bool read_hex_flags(weapon_reader *reader, const weapon *row, word it, int32_t flags) {
  char decimal[12];
  int32_t read = 0;
  snprintf(decimal, sizeof decimal, "%" PRId32, flags);
  word_integer(word_integer_part(it), &read);
  if (!has_hex_prefix(it))
    return leave_out(reader, row, "hex-flags",
                     "flags are decimal in GTA III, so the game reads '%.*s' as %" PRId32
                     "; if it is hexadecimal, write %s",
                     SHOW(it), read, decimal);
  REPORT(&reader->in, MISREAD, "hex-flags",
         "flags are decimal in GTA III, so the game reads the hexadecimal %.*s as 0; write %s",
         SHOW(it), decimal);
  text_mend(&reader->in, it, decimal);
  return true;
}

static bool read_integer(weapon_reader *reader, weapon *row, size_t column, word it) {
  weapon_field field = (weapon_field)row->format->columns[column].field;
  weapon_cell *out = &row->cells[column];
  size_t size = word_integer_part(it).size;
  if (size < it.size && field == FIELD_FLAGS && parse_hex(it, &out->bits))
    return read_hex_flags(reader, row, it, out->integer);
  int32_t whole;
  if (!word_integer(it, &out->integer) || !word_integer((word){it.text, size}, &whole) ||
      whole != out->integer)
    return refuse_number(reader, row, column, it);
  if (size == it.size) return true;
  REPORT(&reader->in, MISREAD, "fraction",
         "%s is %.*s, but the game wants a whole number, and shifts or drops the later columns; "
         "write %" PRId32,
         weapon_field_names[field], SHOW(it), whole);
  text_mend(&reader->in, (word){it.text + size, it.size - size}, "");
  return true;
}

static bool read_cell(weapon_reader *reader, weapon *row, size_t column, word it) {
  double number;
  switch (row->format->columns[column].type) {
  case 's': return read_word(reader, row, column, it);
  case 'i': return read_integer(reader, row, column, it);
  case 'x':
    return parse_hex(it, &row->cells[column].bits) || refuse_number(reader, row, column, it);
  default:
    if (!word_number(it, &number)) return refuse_number(reader, row, column, it);
    row->cells[column].real = (float)number;
    return true;
  }
}

/* ---- The row ---- */

/* Whether the line's doubtful comma stands where a fraction can. */
static bool may_be_decimal(const text_line *line, const row_format *format, const word *words,
                           size_t count) {
  for (size_t i = 0; i < count && i < format->count; i++)
    if (words[i].text == line->doubtful.text) return format->columns[i].type == 'f';
  return false;
}

/* The wiki lists two reload times after the models, which moves the first name two places on.
 * So do decimal commas in both ranges. */
static size_t drop_wiki_columns(weapon_reader *reader, const weapon *row, word *words,
                                size_t count) {
  enum { AT = 6 }; /* the column after the models */
  if (row->format != &gun_format && row->format != &melee_format) return count;
  if (count < row->format->required + 2 || word_is_number(words[AT + 3])) return count;
  if (may_be_decimal(&reader->in.line, row->format, words, AT)) return count;
  for (size_t i = AT; i < AT + 3; i++)
    if (!word_is_number(words[i])) return count;
  REPORT(&reader->in, MISREAD, "wiki-reload-columns",
         "the two reload columns after the models are the wiki's mistake: the game has none, takes "
         "%.*s for the slot and misreads the rest of the row; remove them",
         SHOW(words[AT]));
  text_mend(&reader->in, (word){words[AT].text, (size_t)(words[AT + 2].text - words[AT].text)}, "");
  memmove(words + AT, words + AT + 2, (count - AT - 2) * sizeof *words);
  return count - 2;
}

static bool refuse_short_row(weapon_reader *reader, const weapon *row, size_t count) {
  const row_format *format = row->format;
  const char *last = weapon_field_names[format->columns[format->required - 1].field];
  char effect[120] = "zeros or an earlier row's values";
  if (format == &gun_format && count + 1 == format->required && reader->last_flags_line)
    snprintf(effect, sizeof effect,
             "wrong flags (most likely 0x%" PRIX32 ", left over from line %d)", reader->last_flags,
             reader->last_flags_line);
  bool may_crash = reader->table->edition == DODO_GTA3;
  return leave_out(
      reader, row, "short-row",
      "the %s has %zu of %zu columns (%s%s%s missing); the game loads it silently "
      "with %s%s; complete the row",
      format->title, count, format->required, weapon_field_names[format->columns[count].field],
      count + 1 < format->required ? " to " : "", count + 1 < format->required ? last : "", effect,
      may_crash ? ", or crashes" : "");
}

/* In a line that has decimal points, a comma normally separates two values. But it may be a decimal
 * comma typed by mistake if it makes the row too long, or if it is the only one and stands in a
 * column that can have a fraction. */
static bool has_ambiguous_comma(const text_line *line, const row_format *format, const word *words,
                                size_t count) {
  if (!line->doubtful.size) return false;
  bool is_in_float = may_be_decimal(line, format, words, count);
  if (is_in_float && line->commas == 1) return true;
  return count > format->required && word_is_number(words[format->required]) &&
         ((is_in_float && line->has_point) || count != format->count);
}

/* The first number such as 1.000 in a whole-number column, unless a spreadsheet has padded that
 * column, or all those of the row, with zeros. */
static word find_grouped_integer(text_reader *in, const row_format *format, const word *words,
                                 size_t count) {
  enum { FULL_ROW = 20 }; /* words; San Andreas's shorter melee rows start as its gun rows do */
  word found = {0};
  bool has_plain = false;
  for (size_t i = 1; i < count; i++) {
    if (format->columns[i].type != 'i') continue;
    has_plain |= word_integer_part(words[i]).size == words[i].size;
    if (!found.size && word_has_grouping_point(words[i]) && !text_is_padded(in, words[i], FULL_ROW))
      found = words[i];
  }
  return has_plain ? found : (word){0};
}

/* Whether the words after `at` would suit their columns if each moved one place to the left. A name
 * among them makes it false, since the rule shifted-columns reports that. */
static bool fits_if_shifted(const row_format *format, const word *words, size_t count, size_t at) {
  for (size_t i = at + 1; i < count && i <= format->count; i++) {
    char type = format->columns[i - 1].type;
    if (type == 's' || (type != 'f' && memchr(words[i].text, '.', words[i].size))) return false;
  }
  return true;
}

/* Where spaces also separate the values, "1 800" is taken for one number only if the row has a
 * number to spare, the column can hold thousands, and the later columns then fit. */
static word find_split_number(const row_format *format, const word *words, size_t count) {
  if (count <= format->required || !word_is_number(words[format->required])) return (word){0};
  if (count > format->count && !word_is_number(words[format->count])) return (word){0};
  for (size_t i = 1; i + 1 < count && i < format->count; i++) {
    weapon_field field = (weapon_field)format->columns[i].field;
    bool may_be_large = field <= FIELD_SPREAD || field == FIELD_TARGET_RANGE ||
                        (field >= FIELD_REQUIRED_SKILL && field < FIELD_NAME);
    word joined = words_spaced_thousands(words[i], words[i + 1]);
    if (may_be_large && joined.size && fits_if_shifted(format, words, count, i + 1)) return joined;
  }
  return (word){0};
}

/* A row of the right length may have doubled tabs merely to line its columns up, and two of its
 * values may look like one. In a row of any other length, these are the likely cause. */
static bool check_length(weapon_reader *reader, const weapon *row, const word *words,
                         size_t count) {
  const row_format *format = row->format;
  if (count == format->required || count == format->count) return true;
  size_t first, empty = words_empty_cells(words, count, &first);
  if (empty && count + empty >= format->required && count + empty <= format->count)
    return leave_out(reader, row, "empty-cell",
                     "the cell for %s (column %zu) is empty, so the game takes the next value for "
                     "it and shifts the rest; fill it in",
                     weapon_field_names[format->columns[first].field], first + 1);
  word spaced = line_spaced_thousands(&reader->in.line);
  if (!spaced.size) spaced = find_split_number(format, words, count);
  if (spaced.size) return leave_out(reader, row, "thousands-space", SPACED_THOUSANDS, SHOW(spaced));
  if (format == &melee_format && count == 10 && word_is_number(words[7]))
    return leave_out(
        reader, row, "short-row",
        "these ten columns are the wiki's mistake, and the game misreads them; a melee row has 11: name, fire_type, target_range, range, model, model2, slot, base_combo, num_combos, flags, anim_group");
  return count > format->required || refuse_short_row(reader, row, count);
}

/* How many words are columns: the optional ones end at the first that is no number. */
static size_t count_columns(const row_format *format, const word *words, size_t count) {
  size_t used = format->required;
  while (used < count && used < format->count && word_is_number(words[used])) used++;
  return used;
}

static void check_words(weapon_reader *reader, const weapon *row, const word *words, size_t used,
                        size_t count) {
  for (size_t i = 0; i < used; i++)
    if (words[i].size > GAME_WORD_SIZE && row->format->columns[i].type == 's')
      REPORT(&reader->in, MISREAD, "word-too-long",
             "'%.*s' has %zu bytes, which overruns the game's buffer and corrupts memory; shorten "
             "it to %d",
             SHOW(words[i]), words[i].size, GAME_WORD_SIZE);
  if (used < count && used < row->format->count)
    REPORT(&reader->in, WARNING, "word-in-optional-column",
           "'%.*s' is not a number, so it is not taken for %s, and the columns after it are 0; "
           "correct it, or put # before it",
           SHOW(words[used]), weapon_field_names[row->format->columns[used].field]);
  else if (used < count)
    REPORT(&reader->in, WARNING, "extra-columns",
           "'%.*s' and all after it is ignored, as the %s has %zu columns; remove it, or put # "
           "before it",
           SHOW(words[used]), row->format->title, used);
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
static bool check_record(weapon_reader *reader, weapon *row, word name) {
  if (row->format == &aim_format && (row->type < 0 || row->type >= AIM_GROUPS))
    return leave_out(reader, row, "unknown-aim-group",
                     "only %d groups have an aim row, so the game writes this one to the wrong "
                     "place; rename or remove it",
                     AIM_GROUPS);
  if (reader->table->edition == DODO_SA && word_is(name, "ARMOUR"))
    return leave_out(reader, row, "armour-row",
                     "it has no record of its own, so the game writes this row over "
                     "PISTOL_SILENCED at skill 0; remove the row");
  if (row->skill == ANY_SKILL && row->type != NO_TYPE)
    return leave_out(reader, row, "bad-skill",
                     "skill %d is outside 0 to 3, so the game writes the row to the wrong place; "
                     "use 0 (poor), 1 (standard), 2 (pro) or 3 (cop)",
                     (int)weapon_number(row, FIELD_SKILL));
  if (row->skill == ANY_SKILL) row->skill = 1;
  return true;
}

static bool read_columns(weapon_reader *reader, const word *words, size_t count, weapon *row) {
  const row_format *format = row->format;
  text_reader *in = &reader->in;
  identify(reader, words, count, row);
  if (reader->table->words.failed) return text_out_of_memory(in);
  if (!check_length(reader, row, words, count)) return false;
  word grouped = text_doubtful_thousands(in, INFINITY);
  if (grouped.size)
    return leave_out(reader, row, "ambiguous-comma", DOUBTFUL_THOUSANDS, SHOW(grouped));
  size_t used = count_columns(format, words, count);
  grouped = text_doubtful_point(in, INFINITY);
  if (!grouped.size) grouped = find_grouped_integer(in, format, words, used);
  if (grouped.size) return leave_out(reader, row, "thousands-point", DOUBTFUL_POINT, SHOW(grouped));
  if (has_ambiguous_comma(&in->line, format, words, count))
    return leave_out(reader, row, "ambiguous-comma", DOUBTFUL_COMMA, SHOW(in->line.doubtful));
  for (size_t i = 1; i < used; i++)
    if (!read_cell(reader, row, i, words[i])) return false;
  if (reader->table->words.failed) return text_out_of_memory(in);
  if (!check_record(reader, row, words[0])) return false;
  text_check_separators(in, in->line.count - (count - used), reader->table->edition == DODO_SA);
  if (format == &melee_format) check_last_name(in, words[used - 1]);
  check_words(reader, row, words, used, count);
  if (format == &aim_format)
    respell(reader, FIELD_ANIM_GROUP, words[0]);
  else
    check_name(reader, row, words[0]);
  return true;
}

static void keep_words(weapon_reader *reader, const word *words, size_t count, const weapon *row,
                       bool was_read) {
  weapon_table *table = reader->table;
  if (!ARRAY_GROW(table->written, table->written_capacity, table->written_count)) {
    text_out_of_memory(&reader->in);
    return;
  }
  if (was_read) count = count_columns(row->format, words, count);
  written_row *kept = &table->written[table->written_count++];
  *kept = (written_row){*row, reader->in.line.whole, .is_broken = !was_read};
  kept->count = count < MAX_COLUMNS ? count : MAX_COLUMNS;
  memcpy(kept->words, words, kept->count * sizeof *words);
}

bool weapon_read_row(weapon_reader *reader, const word *given, size_t given_count, weapon *row) {
  word words[MAX_WORDS];
  memcpy(words, given, given_count * sizeof *words);
  size_t count = drop_wiki_columns(reader, row, words, given_count);
  bool was_read = read_columns(reader, words, count, row);
  if (reader->in.how.keeps_words) keep_words(reader, words, count, row, was_read);
  return was_read;
}
