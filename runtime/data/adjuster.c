/* Reads the list of the weapons that a limit adjuster adds. */
#include "runtime/data/weapon_table.h"

enum { MAX_ADDED_TYPE = 1000000, MAX_NAME_SIZE = 255 };

/* `taken` leads from a type, in decimal, to its entry in `added`. That holds twice the number that
 * follows the type, plus 1 if the weapon has skill levels. */
static bool read_row(text_reader *in, name_map *added, name_map *taken) {
  const char *const *built_in = weapon_rules_of(DODO_SA)->types;
  const word *words = in->line.words;
  int32_t type, stat;
  if (in->line.count < 3 || !word_integer(words[0], &type) || !word_integer(words[2], &stat) ||
      type < NO_TYPE || type > MAX_ADDED_TYPE || words[1].size > MAX_NAME_SIZE) {
    REPORT(in, WARNING, "bad-adjuster-row",
           "this line adds no weapon; a row starts with a type from -1 to %d, a name and a stat "
           "index, and a comment with #",
           MAX_ADDED_TYPE);
    return true;
  }
  text_check_separators(in, 3, true);
  if (word_index(words[1], built_in) >= 0) return true;
  char name[MAX_NAME_SIZE + 1];
  snprintf(name, sizeof name, "%.*s", (int)words[1].size, words[1].text);
  phrase number = phrase_of("%" PRId32, type);
  const name_entry *earlier = name_map_find(taken, number.text);
  const char *owner = earlier ? added->entries[earlier->value].name : NULL;
  if (type != NO_TYPE && type < SA_TYPES) owner = built_in[type];
  if (owner && !name_equal(owner, name)) {
    REPORT(in, MISREAD, "type-taken",
           "type %s belongs to %.40s, so %.40s would overwrite it; use a free number, or -1",
           number.text, owner, name);
    type = NO_TYPE;
  }
  if (!name_map_set(added, name, (uint32_t)(type + 1) * 2 + (stat != -1), in->error)) return false;
  size_t entry = (size_t)(name_map_find(added, name) - added->entries);
  return type == NO_TYPE || name_map_set(taken, number.text, (uint32_t)entry, in->error);
}

bool adjuster_read(const dodo_file *file, const reading *how, model_list *models,
                   dodo_error *error) {
  text_reader in;
  name_map taken = {0};
  models->has_adjuster = true;
  text_open(&in, file, how, error);
  while (!in.refused && text_next(&in)) {
    if (!in.line.count || *in.line.words[0].text == '!') continue;
    if (models->added.count == MAX_WEAPON_ROWS)
      REPORT(&in, REFUSAL, "too-many-rows", "more than %d rows, which is dodo's limit",
             MAX_WEAPON_ROWS);
    else if (!read_row(&in, &models->added, &taken))
      text_out_of_memory(&in);
  }
  name_map_free(&taken);
  return text_close(&in);
}

void adjuster_find(const model_list *models, const char *name, int32_t *type, bool *has_skills) {
  const name_entry *entry = name_map_find(&models->added, name);
  if (!entry) return;
  *type = (int32_t)(entry->value / 2) - 1;
  *has_skills = entry->value % 2;
}
