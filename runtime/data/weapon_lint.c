/* Values in a weapon.dat that are read correctly, but do harm or nothing in the game. */
#include "runtime/data/weapon_table.h"

/* A finding about the row in hand, which starts with its weapon's name. */
#define LINT(reader, level, rule, format, ...) \
  REPORT(&(reader)->in, level, rule, "%.40s: " format, weapon_key(&(reader)->row), __VA_ARGS__)

static void check_loop(weapon_reader *reader, weapon_field first) {
  const weapon *row = &reader->row;
  float start = (float)weapon_number(row, first), end = (float)weapon_number(row, first + 1),
        fire = (float)weapon_number(row, first + 2);
  if (end < start)
    LINT(reader, WARNING, "backward-loop",
         "the loop ends at frame %s, before its start at %s, so the weapon may fire once or "
         "never%s; correct %s",
         number_shortest(end).text, number_shortest(start).text,
         reader->table->edition == DODO_VC ? ", and its rate is negative" : "",
         weapon_field_names[first + 1]);
  else if (fire < start || fire > end)
    LINT(reader, WARNING, "fire-outside-loop",
         "fire frame %s is outside the loop %s..%s, so the weapon may fire once or never; move %s "
         "into the loop",
         number_shortest(fire).text, number_shortest(start).text, number_shortest(end).text,
         weapon_field_names[first + 2]);
}

static bool has_word(const weapon_reader *reader, weapon_field field, const char *name) {
  return !strcmp(weapon_word(&reader->row, field), name);
}

/* `name` must be one of Vice City's flags. */
static bool has_flag(const weapon_reader *reader, const char *name) {
  int bit = 0;
  while (!name_equal(reader->rules->flags[bit].name, name)) bit++;
  return weapon_flags(&reader->row) >> bit & 1;
}

/* Vice City's flags that need something else of their row. */
static void check_flag_needs(weapon_reader *reader) {
  bool is_melee = has_word(reader, FIELD_FIRE_TYPE, "MELEE");
  const struct {
    const char *flag;
    bool is_met;
    const char *fault;
  } needs[] = {
      {"USE_2ND", is_melee, "looks odd on a weapon that is not melee"},
      {"PARTIALATTACK", is_melee, "looks odd on a weapon that is not melee"},
      {"FIGHTMODE", is_melee, "is for melee only, and can crash if the group has no such stance"},
      {"FINISH_3RD", has_flag(reader, "USE_2ND"), "needs USE_2ND, which is not set"},
      {"CROUCHFIRE", weapon_number(&reader->row, FIELD_ANIM2_LOOP_END) > 0,
       "has no crouching loop (anim2_loop_end is 0), so the shooter may stand up to fire"},
      {"COP3_RD", has_word(reader, FIELD_ANIM_GROUP, "colt45"),
       "can crash if the group has no third animation, and only colt45 is known to suit it"}};
  for (size_t i = 0; i < COUNT(needs); i++)
    if (!needs[i].is_met && has_flag(reader, needs[i].flag))
      LINT(reader, WARNING, "flag-catch", "the flag %s %s", needs[i].flag, needs[i].fault);
}

static void check_flags(weapon_reader *reader, uint32_t flags) {
  for (int bit = 0; bit < reader->rules->flag_count; bit++)
    if (reader->rules->flags[bit].name) flags &= ~(UINT32_C(1) << bit);
  if (flags)
    LINT(reader, WARNING, "unknown-flags",
         "the flag bits 0x%" PRIX32 " mean nothing, and the game ignores them; clear them (flags "
         "are %s in this game)",
         flags, reader->table->edition == DODO_GTA3 ? "decimal" : "hexadecimal");
  if (reader->in.how.thorough && reader->table->edition == DODO_VC) check_flag_needs(reader);
}

/* Melee weapons and San Andreas's goggles use no ammunition. */
static void check_clip(weapon_reader *reader, int clip) {
  if (clip <= 0 && !has_word(reader, FIELD_FIRE_TYPE, "MELEE") &&
      !has_word(reader, FIELD_FIRE_TYPE, "USE"))
    LINT(
        reader, WARNING, "clip-zero",
        "with a clip of %d the weapon never reloads, and so has nothing to fire; give it 1 or more",
        clip);
}

static void check_slot(weapon_reader *reader, int slot) {
  int last = 0;
  while (reader->rules->slots[last + 1]) last++;
  if (slot < 0 || slot > last)
    LINT(reader, MISREAD, "bad-slot",
         "there is no slot %d, so the game corrupts memory when the weapon is given; use 0 to %d",
         slot, last);
}

static void check_animation(weapon_reader *reader, weapon_field field) {
  static const char *const effects[] = {
      [DODO_GTA3] = "the game crashes while loading unless it is a standard pedestrian animation",
      [DODO_VC] = "unless it is a walking or vehicle group, the game silently uses unarmed",
      [DODO_SA] = "what the game does is unknown, unless it is one of its other groups"};
  dodo_edition edition = reader->table->edition;
  const char *name = weapon_word(&reader->row, field);
  bool is_null = !strcmp(name, "null");
  if (name_index(reader->rules->animations, name) >= 0) return;
  if (is_null && field == FIELD_ANIM)
    LINT(reader, MISREAD, "no-animation",
         "only anim2 may be %s, and the game crashes while loading; name an animation", name);
  else if (!is_null || edition == DODO_VC)
    LINT(reader, WARNING, edition == DODO_GTA3 ? "unknown-animation" : "unknown-group",
         "%s '%.40s' is not one that weapons use; %s; check its spelling",
         weapon_field_names[field], name, effects[edition]);
}

static void check_combo(weapon_reader *reader, const char *combo) {
  if (name_index(base_combos, combo) < 0)
    LINT(reader, WARNING, "unknown-combo",
         "unknown base_combo '%.40s', so the game uses UNARMED; write UNARMED, BBALLBAT, KNIFE, "
         "GOLFCLUB, SWORD, CHAINSAW, DILDO or FLOWERS",
         combo);
}

static void check_skill(weapon_reader *reader, int skill) {
  const char *name = weapon_key(&reader->row);
  if (skill != 1 && !reader->row.has_skills && name_map_find(&reader->models->added, name))
    REPORT(&reader->in, WARNING, "skill-ignored",
           "gtasa_weapon_config.dat gives %.40s no skill levels, so skill %d counts as 1 and its "
           "rows overwrite one another; keep one row, or give it a stat index",
           name, skill);
}

/* GTA III loads the file whatever its models are. */
static void check_model(weapon_reader *reader, int id) {
  const model_list *models = reader->models;
  const weapon_rules *rules = reader->rules;
  if (id == -1) return;
  bool is_gta3 = reader->table->edition == DODO_GTA3;
  bool is_stock = id >= rules->first_stock_model && id <= rules->last_stock_model;
  severity level = is_gta3 ? WARNING : MISREAD;
  const char *effect = "the game crashes when the weapon is used";
  if (is_gta3) effect = "the weapon has no valid model to show";
  if (reader->row.claim == id) effect = "the game crashes while loading";
  const ide_model *found = models_find(models, id);
  if (id < 0 || (id >= rules->model_limit && !models->has_adjuster))
    LINT(reader, level, "model-out-of-range",
         "model %d is outside 0 to %d, so %s; use an id in that range, or -1 for none", id,
         rules->model_limit - 1, effect);
  else if (found && !found->is_weapon)
    LINT(reader, level, "model-wrong-section",
         "model %d (%.40s) is not in %s section, so %s; move it there, or correct the id", id,
         models_name(models, found), is_gta3 ? "an objs" : "a weap",
         is_gta3 ? effect : "the game writes into the wrong kind of object");
  else if (!found && models->saw_default && models->saw_others)
    LINT(reader, level, "model-missing",
         "model %d is in no .ide file, so %s; define it, or correct the id", id, effect);
  else if (!found && (models->saw_default || (models->saw_others && !is_stock)))
    LINT(reader, WARNING, "model-missing",
         "model %d is not in %s, so %s unless another .ide file defines it; define it, or correct "
         "the id",
         id, models->saw_default ? "default.ide" : "the .ide files seen", effect);
}

void weapon_lint_row(weapon_reader *reader) {
  for (size_t i = 1; i < reader->row.format->count; i++) {
    weapon_column spec = reader->row.format->columns[i];
    weapon_field field = (weapon_field)spec.field;
    weapon_cell cell = reader->row.cells[i];
    if (spec.bits && cell.bits >> spec.bits)
      LINT(reader, WARNING, "value-wraps",
           "%s is kept in %d bits, so the game wraps %" PRId32 " around; use 0 to %d",
           weapon_field_names[field], spec.bits, cell.integer, (1 << spec.bits) - 1);
    switch (field) {
    case FIELD_MODEL:
    case FIELD_MODEL2: check_model(reader, cell.integer); break;
    case FIELD_ANIM:
    case FIELD_ANIM2:
    case FIELD_ANIM_GROUP: check_animation(reader, field); break;
    case FIELD_ANIM_LOOP_START:
    case FIELD_ANIM2_LOOP_START: check_loop(reader, field); break;
    case FIELD_BASE_COMBO: check_combo(reader, weapon_word(&reader->row, field)); break;
    case FIELD_SLOT: check_slot(reader, cell.integer); break;
    case FIELD_SKILL: check_skill(reader, cell.integer); break;
    case FIELD_FLAGS: check_flags(reader, cell.bits); break;
    case FIELD_CLIP: check_clip(reader, cell.integer); break;
    default: break;
    }
  }
}

/* Each gets a finding of its own, so that a baseline notices a further one. */
static void report_missing(weapon_reader *reader, const char *name, const char *rule) {
  reader->in.subject = name;
  text_report(&reader->in, 0, WARNING, rule,
              "no row for %s, so the game uses its defaults: no range, no damage%s; add the row",
              name, reader->table->edition == DODO_SA ? ", slot -1" : "");
  reader->in.subject = NULL;
}

void weapon_lint_table(weapon_reader *reader) {
  for (int type = 0; reader->rules->types[type]; type++) {
    const char *name = reader->rules->types[type];
    unsigned skills = 0; /* those at which the file has a row, good or broken */
    for (size_t i = 0; i < reader->table->rows.count; i++) {
      const weapon *row = &reader->table->rows.items[i];
      if (row->type == type && row->format != &aim_format) skills |= weapon_skills(row);
    }
    /* GTA III's own file has no row for it. */
    if (reader->table->edition == DODO_GTA3 && !strcmp(name, "HeliCannon")) continue;
    if (!skills) report_missing(reader, name, "missing-weapon");
    for (int skill = 0; skills && skill <= 2; skill++)
      if (!(skills >> skill & 1))
        report_missing(reader, phrase_of("%s at skill %d", name, skill).text, "missing-skill");
  }
}
