/* Values in a weapon.dat that are read correctly, but do harm or nothing in the game. */
#include "runtime/data/weapon_table.h"

#include "runtime/base/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void check_loop(weapon_reader *reader, const weapon *row, weapon_field first) {
  if (weapon_column_of(row, first) < 0) return;
  float start = (float)weapon_number(row, first), end = (float)weapon_number(row, first + 1),
        fire = (float)weapon_number(row, first + 2);
  if (end < start)
    REPORT(&reader->in, WARNING, "backward-loop",
           "%.40s: the loop ends at frame %s, before its start at %s, so the weapon may fire once "
           "or never%s; correct %s",
           weapon_key(row), number_shortest(end).text, number_shortest(start).text,
           reader->table->edition == DODO_VC ? ", and its rate is negative" : "",
           weapon_field_names[first + 1]);
  else if (fire < start || fire > end)
    REPORT(&reader->in, WARNING, "fire-outside-loop",
           "%.40s: fire frame %s is outside the loop %s..%s, so the weapon may fire once or never; "
           "move %s into the loop",
           weapon_key(row), number_shortest(fire).text, number_shortest(start).text,
           number_shortest(end).text, weapon_field_names[first + 2]);
}

static void check_flags(weapon_reader *reader, const weapon *row) {
  uint32_t flags = weapon_flags(row);
  for (int bit = 0; bit < reader->rules->flag_count; bit++)
    if (reader->rules->flags[bit].name) flags &= ~(UINT32_C(1) << bit);
  if (flags)
    REPORT(&reader->in, WARNING, "unknown-flags",
           "%.40s: the flag bits 0x%" PRIX32 " mean nothing, and the game ignores them; clear them "
           "(flags are %s in this game)",
           weapon_key(row), flags, reader->table->edition == DODO_GTA3 ? "decimal" : "hexadecimal");
}

static bool is_fire_type(const weapon *row, const char *name) {
  return !strcmp(weapon_word(row, FIELD_FIRE_TYPE), name);
}

static bool has_flag(const weapon_reader *reader, const weapon *row, const char *name) {
  for (int bit = 0; bit < reader->rules->flag_count; bit++)
    if (weapon_flags(row) >> bit & 1 && !strcmp(reader->rules->flags[bit].name, name)) return true;
  return false;
}

/* Vice City's flags that need something else of their row. */
static void check_flag_needs(weapon_reader *reader, const weapon *row) {
  bool is_melee = is_fire_type(row, "MELEE");
  const struct {
    const char *flag;
    bool is_met;
    const char *fault;
  } needs[] = {
      {"USE_2ND", is_melee, "looks odd on a weapon that is not melee"},
      {"PARTIALATTACK", is_melee, "looks odd on a weapon that is not melee"},
      {"FIGHTMODE", is_melee, "is for melee only, and can crash if the group has no such stance"},
      {"FINISH_3RD", has_flag(reader, row, "USE_2ND"), "needs USE_2ND, which is not set"},
      {"CROUCHFIRE", weapon_number(row, FIELD_ANIM2_LOOP_END) > 0,
       "has no crouching loop (anim2_loop_end is 0), so the shooter may stand up to fire"},
      {"COP3_RD", !strcmp(weapon_word(row, FIELD_ANIM_GROUP), "colt45"),
       "can crash if the group has no third animation, and only colt45 is known to suit it"}};
  for (size_t i = 0; i < COUNT(needs); i++)
    if (!needs[i].is_met && has_flag(reader, row, needs[i].flag))
      REPORT(&reader->in, WARNING, "flag-catch", "%.40s: the flag %s %s", weapon_key(row),
             needs[i].flag, needs[i].fault);
}

/* Melee weapons and San Andreas's goggles use no ammunition. */
static void check_clip(weapon_reader *reader, const weapon *row) {
  int clip = (int)weapon_number(row, FIELD_CLIP);
  if (clip > 0 || weapon_column_of(row, FIELD_CLIP) < 0) return;
  if (is_fire_type(row, "MELEE") || is_fire_type(row, "USE")) return;
  REPORT(&reader->in, WARNING, "clip-zero",
         "%.40s: with a clip of %d the weapon never reloads, and so has nothing to fire; give it 1 "
         "or more",
         weapon_key(row), clip);
}

static void check_slot(weapon_reader *reader, const weapon *row) {
  dodo_field name;
  if (weapon_column_of(row, FIELD_SLOT) < 0 || weapon_get(row, FIELD_SLOT_NAME, &name)) return;
  int last = 0;
  while (reader->rules->slots[last + 1]) last++;
  REPORT(&reader->in, MISREAD, "bad-slot",
         "%.40s: there is no slot %d, so the game corrupts memory when the weapon is given; use 0 "
         "to %d",
         weapon_key(row), (int)weapon_number(row, FIELD_SLOT), last);
}

static void check_width(weapon_reader *reader, const weapon *row, size_t column) {
  const weapon_column *spec = &row->format->columns[column];
  uint32_t most = (UINT32_C(1) << spec->bits) - 1;
  if (row->cells[column].bits <= most) return;
  REPORT(&reader->in, WARNING, "value-wraps",
         "%.40s: %s is kept in %d bits, so the game wraps %" PRId32 " around; use 0 to %" PRIu32,
         weapon_key(row), weapon_field_names[spec->field], spec->bits, row->cells[column].integer,
         most);
}

static void check_animation(weapon_reader *reader, const weapon *row, weapon_field field) {
  static const char *const effects[] = {
      [DODO_GTA3] = "the game crashes while loading unless it is a standard pedestrian animation",
      [DODO_VC] = "unless it is a walking or vehicle group, the game silently uses unarmed",
      [DODO_SA] = "what the game does is unknown, unless it is one of its other groups"};
  dodo_edition edition = reader->table->edition;
  const char *name = weapon_word(row, field);
  bool is_null = !strcmp(name, "null");
  if (!*name || name_index(reader->rules->animations, name) >= 0) return;
  if (is_null && field == FIELD_ANIM)
    REPORT(&reader->in, MISREAD, "no-animation",
           "%.40s: only anim2 may be null, and the game crashes while loading; name an animation",
           weapon_key(row));
  else if (!is_null || edition == DODO_VC)
    REPORT(&reader->in, WARNING, edition == DODO_GTA3 ? "unknown-animation" : "unknown-group",
           "%.40s: %s '%.40s' is not one that weapons use; %s; check its spelling", weapon_key(row),
           weapon_field_names[field], name, effects[edition]);
}

static void check_combo(weapon_reader *reader, const weapon *row) {
  const char *combo = weapon_word(row, FIELD_BASE_COMBO);
  if (*combo && name_index(base_combos, combo) < 0)
    REPORT(&reader->in, WARNING, "unknown-combo",
           "%.40s: unknown base_combo '%.40s', so the game uses UNARMED; write UNARMED, BBALLBAT, "
           "KNIFE, GOLFCLUB, SWORD, CHAINSAW, DILDO or FLOWERS",
           weapon_key(row), combo);
}

static void check_ignored_skill(weapon_reader *reader, const weapon *row) {
  int skill = (int)weapon_number(row, FIELD_SKILL);
  added_weapon added;
  if (row->format == &gun_format && skill != 1 &&
      adjuster_find(reader->added, weapon_key(row), &added) && !added.has_skills)
    REPORT(&reader->in, WARNING, "skill-ignored",
           "gtasa_weapon_config.dat gives %.40s no skill levels, so skill %d counts as 1 and its "
           "rows overwrite one another; keep one row, or give it a stat index",
           weapon_key(row), skill);
}

static void check_missing_model(weapon_reader *reader, const weapon *row, int32_t id,
                                const char *effect) {
  const model_list *models = reader->models;
  const weapon_rules *rules = reader->rules;
  bool is_stock = id >= rules->first_stock_model && id <= rules->last_stock_model;
  if (!models->saw_default && (!models->saw_others || is_stock)) return;
  if (models->saw_default && models->saw_others)
    REPORT(&reader->in, reader->table->edition == DODO_GTA3 ? WARNING : MISREAD, "model-missing",
           "%.40s: model %" PRId32 " is in no .ide file, so %s; define it, or correct the id",
           weapon_key(row), id, effect);
  else
    REPORT(&reader->in, WARNING, "model-missing",
           "%.40s: model %" PRId32 " is not in %s, so %s unless another .ide file defines it; "
           "define it, or correct the id",
           weapon_key(row), id, models->saw_default ? "default.ide" : "the .ide files seen",
           effect);
}

static void check_model(weapon_reader *reader, const weapon *row, weapon_field field) {
  int32_t id = (int32_t)weapon_number(row, field);
  if (weapon_column_of(row, field) < 0 || id == -1) return;
  bool is_gta3 = reader->table->edition == DODO_GTA3;
  const char *effect = "the game crashes when the weapon is used";
  if (is_gta3) effect = "the weapon has no valid model to show";
  if (weapon_claim(row) == id) effect = "the game crashes while loading";
  const ide_model *found = models_find(reader->models, id);
  if (id < 0 || (id >= reader->rules->model_limit && !reader->added->is_present))
    REPORT(&reader->in, is_gta3 ? WARNING : MISREAD, "model-out-of-range",
           "%.40s: model %" PRId32 " is outside 0 to %d, so %s; use an id in that range, or -1 for "
           "none",
           weapon_key(row), id, reader->rules->model_limit - 1, effect);
  else if (!found)
    check_missing_model(reader, row, id, effect);
  else if (!found->is_weapon)
    REPORT(&reader->in, is_gta3 ? WARNING : MISREAD, "model-wrong-section",
           "%.40s: model %" PRId32
           " (%.40s) is not in %s section, so %s; move it there, or correct "
           "the id",
           weapon_key(row), id, models_name(reader->models, found), is_gta3 ? "an objs" : "a weap",
           is_gta3 ? effect : "the game writes into the wrong kind of object");
}

void weapon_lint_row(weapon_reader *reader, const weapon *row) {
  for (size_t i = 0; i < row->format->count; i++)
    if (row->format->columns[i].bits) check_width(reader, row, i);
  if (row->format == &aim_format) return;
  check_model(reader, row, FIELD_MODEL);
  check_model(reader, row, FIELD_MODEL2);
  check_slot(reader, row);
  check_animation(reader, row, FIELD_ANIM);
  check_animation(reader, row, FIELD_ANIM2);
  check_animation(reader, row, FIELD_ANIM_GROUP);
  check_combo(reader, row);
  check_ignored_skill(reader, row);
  check_loop(reader, row, FIELD_ANIM_LOOP_START);
  check_loop(reader, row, FIELD_ANIM2_LOOP_START);
  check_flags(reader, row);
  check_clip(reader, row);
  if (reader->in.how.thorough && reader->table->edition == DODO_VC) check_flag_needs(reader, row);
}

/* A bit for each skill at which the file has a row of this type, good or broken. */
static unsigned skills_given(const weapon_table *table, int type) {
  unsigned skills = 0;
  for (size_t i = 0; i < table->weapon_count; i++)
    if (table->rows[i].type == type)
      skills |= table->rows[i].has_skills ? 1U << table->rows[i].skill : ~0U;
  for (size_t i = 0; i < table->omission_count; i++) {
    const omission *left = &table->omissions[i];
    if (left->type == type) skills |= left->skill == ANY_SKILL ? ~0U : 1U << left->skill;
  }
  return skills;
}

/* Each gets a finding of its own, so that a baseline notices a further one. */
static void report_missing(weapon_reader *reader, const char *name, const char *rule) {
  diagnostics *found = reader->in.how.found;
  size_t at = found ? found->count : 0;
  text_report(&reader->in, 0, WARNING, rule,
              "no row for %s, so the game uses its defaults: no range, no damage%s; add the row",
              name, reader->table->edition == DODO_SA ? ", slot -1" : "");
  if (found && at < found->count) SET_TEXT(found->items[at].subject, name);
}

void weapon_lint_table(weapon_reader *reader) {
  for (int type = 0; reader->rules->types[type]; type++) {
    const char *name = reader->rules->types[type];
    unsigned skills = skills_given(reader->table, type);
    /* GTA III's own file has no row for it. */
    if (reader->table->edition == DODO_GTA3 && !strcmp(name, "HeliCannon")) continue;
    if (!skills) report_missing(reader, name, "missing-weapon");
    for (int skill = 0; skills && skill <= 2; skill++) {
      char level[64];
      snprintf(level, sizeof level, "%s at skill %d", name, skill);
      if (!(skills >> skill & 1)) report_missing(reader, level, "missing-skill");
    }
  }
}
