/* Looks up rows and their fields. */
#include "runtime/data/weapon_table.h"

int weapon_column_of(const weapon *row, weapon_field field) {
  for (size_t i = 0; i < row->format->count; i++)
    if (row->format->columns[i].field == field) return (int)i;
  return -1;
}

double weapon_number(const weapon *row, weapon_field field) {
  int column = weapon_column_of(row, field);
  if (column < 0) return 0;
  switch (row->format->columns[column].type) {
  case 'f': return row->cells[column].real;
  case 'x': return row->cells[column].bits;
  default: return row->cells[column].integer;
  }
}

const weapon_table *weapon_table_of(const weapon *row) {
  return row->table;
}

uint32_t weapon_flags(const weapon *row) {
  return (uint32_t)(int64_t)weapon_number(row, FIELD_FLAGS);
}

const char *weapon_word(const weapon *row, weapon_field field) {
  int column = weapon_column_of(row, field);
  return column < 0 ? "" : weapon_text(row->table, row->cells[column].word);
}

const char *weapon_key(const weapon *row) {
  return weapon_text(row->table, row->cells[0].word);
}

unsigned weapon_skills(const weapon *row) {
  return row->has_skills && row->skill != ANY_SKILL ? 1U << row->skill : (1U << SKILLS) - 1;
}

/* ---- What the games work out from a row ---- */

static int32_t whole_ms(float ms) {
  return fabsf(ms) < 2e9F ? (int32_t)ms : 0;
}

static float seconds(const weapon *row, weapon_field frames) {
  return (float)weapon_number(row, frames) / 30;
}

/* Each step is rounded to a float, as in the game: frames 12 to 14 give 59, not 60. */
static double effective_firing_rate(const weapon *row) {
  static const char *const keep_their_rate[] = {"Shotgun", "Spas12Shotgun", "StubbyShotgun",
                                                "FlameThrower", NULL};
  if (weapon_number(row, FIELD_ANIM_LOOP_END) >= NO_LOOP ||
      name_index(keep_their_rate, weapon_key(row)) >= 0)
    return weapon_number(row, FIELD_FIRING_RATE);
  float loop = seconds(row, FIELD_ANIM_LOOP_END) - seconds(row, FIELD_ANIM_LOOP_START);
  return whole_ms(loop * 900);
}

static int longest_reload_sound(const weapon *gun) {
  int group = name_index(weapon_rules_of(DODO_SA)->animations, weapon_word(gun, FIELD_ANIM_GROUP));
  if (group < 0 || group >= AIM_GROUPS) group = 0;
  int longest = 0;
  const weapon *aim;
  for (size_t i = gun->table->weapon_count; (aim = dodo_row_at(gun->table, i)); i++)
    for (int field = FIELD_RELOAD_A; aim->type == group && field <= FIELD_CROUCH_RELOAD_B;
         field++) {
      int ms = (uint16_t)(int32_t)weapon_number(aim, (weapon_field)field);
      if (ms > longest) longest = ms;
    }
  return longest;
}

bool weapon_timing(const weapon *row, int *shot_delay_ms, int *reload_ms) {
  enum { TWIN_PISTOL = 0x800, RELOAD = 0x1000, LONG_RELOAD = 0x8000 };
  if (row->format != &gun_format) return false;
  float loop = seconds(row, FIELD_ANIM_LOOP_END) - seconds(row, FIELD_ANIM_LOOP_START);
  *shot_delay_ms = whole_ms((floorf(loop * 50 + 0.1F) / 50 - 0.006F) * 900);
  uint32_t flags = weapon_flags(row);
  int sound = longest_reload_sound(row);
  *reload_ms = sound < 300 ? 400 : sound + 100;
  if (flags & (RELOAD | LONG_RELOAD)) *reload_ms = 1000;
  if (flags & RELOAD && flags & TWIN_PISTOL) *reload_ms = 2000;
  return true;
}

/* ---- Fields ---- */

static bool give_integer(dodo_field *value, double number) {
  value->number = number;
  return value->is_number = value->is_integer = true;
}

static bool give_word(dodo_field *value, const char *text) {
  value->text = text;
  return text && *text;
}

static const char *slot_name(const weapon *row) {
  const char *const *slots = weapon_rules_of(row->table->edition)->slots;
  if (weapon_column_of(row, FIELD_SLOT) < 0) return NULL;
  double slot = weapon_number(row, FIELD_SLOT);
  for (int i = 0; slots[i]; i++)
    if (i == slot) return slots[i];
  return NULL;
}

bool weapon_get(const weapon *row, weapon_field field, dodo_field *value) {
  *value = (dodo_field){weapon_field_names[field]};
  switch (field) {
  case FIELD_TYPE:
    return row->type != NO_TYPE && row->format != &aim_format && give_integer(value, row->type);
  case FIELD_EFFECTIVE_FIRING_RATE:
    return row->table->edition == DODO_VC && give_integer(value, effective_firing_rate(row));
  case FIELD_SKILL: return row->format == &gun_format && give_integer(value, row->skill);
  case FIELD_MODEL_NAME: return give_word(value, weapon_text(row->table, row->model_name));
  case FIELD_SLOT_NAME: return give_word(value, slot_name(row));
  default: break;
  }
  int column = weapon_column_of(row, field);
  if (column < 0) return false;
  weapon_cell stored = row->cells[column];
  switch (row->format->columns[column].type) {
  case 'f':
    value->is_number = true;
    if (stored.real != 0) value->number = number_widen(stored.real); /* -0.0 is plain 0 */
    return true;
  case 's':
    if (field == FIELD_FIRE_TYPE)
      give_integer(value, name_index(fire_types, weapon_text(row->table, stored.word)));
    value->text = weapon_text(row->table, stored.word);
    return true;
  default: return give_integer(value, weapon_number(row, field));
  }
}

/* The wiki names the columns of GTA III and Vice City by letter, from A. */
static int field_of_letter(const dodo_row *row, const char *name) {
  size_t column = (size_t)(*name - 'A');
  bool is_letter = *name >= 'A' && !name[1] && column < row->format->count;
  return is_letter && row->table->edition != DODO_SA ? (int)row->format->columns[column].field : -1;
}

bool dodo_row_field(const dodo_row *row, const char *name, dodo_field *field) {
  if (!row || !name || !field) return false;
  int which = field_of_letter(row, name);
  if (which < 0) which = name_find(weapon_field_names, name);
  return which >= 0 && weapon_get(row, (weapon_field)which, field);
}

bool dodo_row_field_at(const dodo_row *row, size_t index, dodo_field *field) {
  static const weapon_field derived[] = {FIELD_EFFECTIVE_FIRING_RATE, FIELD_MODEL_NAME,
                                         FIELD_SLOT_NAME};
  if (!row || !field) return false;
  if (weapon_get(row, FIELD_TYPE, field) && index-- == 0) return true;
  if (index < row->format->count)
    return weapon_get(row, (weapon_field)row->format->columns[index].field, field);
  index -= row->format->count;
  for (size_t i = 0; i < COUNT(derived); i++)
    if (weapon_get(row, derived[i], field) && index-- == 0) return true;
  return false;
}

bool dodo_row_has_skills(const dodo_row *row) {
  return row && row->has_skills;
}

/* ---- Rows ---- */

dodo_edition dodo_weapons_game(const dodo_weapons *weapons) {
  return weapons ? weapons->edition : DODO_AUTO;
}

const dodo_row *dodo_row_at(const dodo_weapons *weapons, size_t index) {
  return weapons && index < weapons->listed_count ? weapons->listed[index] : NULL;
}

/* For a weapon that has no row at all. */
static void explain_absence(const weapon_table *table, const char *name, int type,
                            dodo_error *error) {
  const char *const *types = weapon_rules_of(table->edition)->types;
  const char *file = weapon_text(table, table->file), *known = NULL;
  for (int i = 0; types[i]; i++)
    if (name ? name_equal(types[i], name) : i == type) known = types[i];
  if (known) {
    error_set(error, DODO_ABSENT, "no such weapon: %s has no row in %s", known, file);
  } else if (name) {
    suggestion nearest = {name};
    for (size_t i = 0; i < table->weapon_count; i++)
      suggestion_offer(&nearest, weapon_key(table->listed[i]));
    error_set(error, DODO_ABSENT, "no such weapon: '%.80s' is not in %s", name, file);
    suggestion_append(&nearest, error);
  } else {
    error_set(error, DODO_ABSENT, "no such weapon: type %d is not in %s", type, file);
  }
}

/* Finds a weapon by its name, or if that is NULL by its type. The last row wins, and a weapon
 * without skill levels has the same row at every skill from 0 to 3. */
static const weapon *find(const weapon_table *table, const char *name, int type, int skill,
                          dodo_error *error) {
  const weapon *broken = NULL, *other = NULL;
  for (size_t i = table->rows.count; i-- > 0;) {
    const weapon *row = &table->rows.items[i];
    bool is_wanted =
        name ? name_equal(weapon_key(row), name) : row->type == type && type != NO_TYPE;
    if (!is_wanted || row->format == &aim_format) continue;
    bool fits = (unsigned)skill < SKILLS && weapon_skills(row) >> skill & 1;
    if (!row->broken_rule && fits) return row;
    if (!row->broken_rule) other = row;
    if (row->broken_rule && fits && !broken) broken = row;
  }
  const char *file = weapon_text(table, table->file);
  if (broken)
    (void)FAIL_AT(error, file, broken->line, DODO_ABSENT, "%s", weapon_text(table, broken->fault));
  else if (other)
    error_set(error, DODO_ABSENT, "%s has no row for skill %d in %s", weapon_key(other), skill,
              file);
  else
    explain_absence(table, name, type, error);
  error_set_rule(error, broken ? broken->broken_rule : "no-such-weapon");
  return NULL;
}

const dodo_row *dodo_row_by_name(const dodo_weapons *weapons, const char *name, int skill,
                                 dodo_error *error) {
  CHECK_GIVEN(error, weapons && name);
  return find(weapons, name, NO_TYPE, skill, error);
}

const dodo_row *dodo_row_by_type(const dodo_weapons *weapons, int type, int skill,
                                 dodo_error *error) {
  CHECK_GIVEN(error, weapons);
  return find(weapons, NULL, type, skill, error);
}

bool dodo_weapons_are_sample(const dodo_weapons *weapons) {
  return weapons && weapons->is_sample;
}

bool dodo_row_is_left_out(const dodo_weapons *weapons, const char *name, int skill) {
  const name_entry *entry = weapons && name ? name_map_find(&weapons->broken, name) : NULL;
  return entry && skill >= 0 && skill < SKILLS && entry->value >> skill & 1;
}

/* A row that is replaced keeps its claim. */
int weapons_type_for_model(const weapon_table *table, int model) {
  for (size_t i = table->rows.count; model >= 0 && i-- > 0;)
    if (table->rows.items[i].claim == model && table->rows.items[i].type != NO_TYPE)
      return table->rows.items[i].type;
  return NO_TYPE;
}

void dodo_free_weapons(weapon_table *table) {
  if (!table) return;
  for (size_t i = 0; i < table->rows.count; i++) free(table->rows.items[i].written);
  free(table->rows.items);
  free((void *)table->listed);
  name_map_free(&table->broken);
  buffer_free(&table->words);
  free(table);
}
