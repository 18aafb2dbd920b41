#include "runtime/data/adjuster.h"

#include "runtime/data/weapon_format.h"

#include <inttypes.h>
#include <stdio.h>

enum { MAX_ADDED_TYPE = 1000000, MAX_NAME_SIZE = 255 };

/* A name map holds one number for each name, so the two fields are packed into it. */
static uint32_t pack(added_weapon it) {
  return (uint32_t)(it.type + 1) * 2 + it.has_skills;
}

static added_weapon unpack(uint32_t value) {
  return (added_weapon){(int32_t)(value / 2) - 1, value % 2};
}

/* The name of the weapon that has this type already, or NULL. */
static const char *owner_of(const adjuster *added, const name_map *taken, const char *number,
                            int32_t type) {
  const char *const *built_in = weapon_rules_of(DODO_SA)->types;
  for (int32_t i = 0; built_in[i]; i++)
    if (i == type) return built_in[i];
  const name_entry *entry = type == NO_TYPE ? NULL : name_map_find(taken, number);
  return entry ? added->weapons.entries[entry->value].name : NULL;
}

/* `taken` leads from a type, in decimal, to its entry in `added`. */
static bool read_row(text_reader *in, adjuster *added, name_map *taken) {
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
  if (word_index(words[1], weapon_rules_of(DODO_SA)->types) >= 0) return true;
  char name[MAX_NAME_SIZE + 1], number[12];
  snprintf(name, sizeof name, "%.*s", (int)words[1].size, words[1].text);
  snprintf(number, sizeof number, "%" PRId32, type);
  const char *owner = owner_of(added, taken, number, type);
  if (owner && !name_equal(owner, name)) {
    REPORT(in, MISREAD, "type-taken",
           "type %s belongs to %.40s, so %.40s would overwrite it; use a free number, or -1",
           number, owner, name);
    type = NO_TYPE;
  }
  if (!name_map_set(&added->weapons, name, pack((added_weapon){type, stat != -1}), in->error))
    return false;
  size_t entry = (size_t)(name_map_find(&added->weapons, name) - added->weapons.entries);
  return type == NO_TYPE || name_map_set(taken, number, (uint32_t)entry, in->error);
}

bool adjuster_read(const dodo_file *file, const reading *how, adjuster *added, dodo_error *error) {
  text_reader in;
  name_map taken = {0};
  added->is_present = true;
  text_open(&in, file, how, error);
  while (!in.refused && text_next(&in)) {
    if (!in.line.count || *in.line.words[0].text == '!') continue;
    if (added->weapons.count == MAX_WEAPON_ROWS)
      REPORT(&in, REFUSAL, "too-many-rows", "more than %d rows, which is dodo's limit",
             MAX_WEAPON_ROWS);
    else if (!read_row(&in, added, &taken))
      text_out_of_memory(&in);
  }
  name_map_free(&taken);
  return text_close(&in);
}

bool adjuster_find(const adjuster *added, const char *name, added_weapon *found) {
  const name_entry *entry = name_map_find(&added->weapons, name);
  if (entry) *found = unpack(entry->value);
  return entry != NULL;
}

void adjuster_free(adjuster *added) {
  name_map_free(&added->weapons);
}
