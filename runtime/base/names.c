#include "runtime/base/base.h"

char name_lower(char c) {
  return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

char name_upper(char c) {
  return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

int name_compare(const char *a, const char *b) {
  while (*a && name_lower(*a) == name_lower(*b)) a++, b++;
  return (uint8_t)name_lower(*a) - (uint8_t)name_lower(*b);
}

bool name_equal(const char *a, const char *b) {
  return !name_compare(a, b);
}

bool name_starts_with(const char *name, const char *prefix) {
  for (; *prefix; name++, prefix++)
    if (name_lower(*name) != name_lower(*prefix)) return false;
  return true;
}

bool name_contains(const char *name, const char *part) {
  while (*name && !name_starts_with(name, part)) name++;
  return *name;
}

bool name_ends_with(const char *name, const char *suffix) {
  size_t size = strlen(name), tail = strlen(suffix);
  return size >= tail && name_equal(name + size - tail, suffix);
}

int name_index(const char *const *list, const char *name) {
  for (int i = 0; list[i]; i++)
    if (name_equal(list[i], name)) return i;
  return -1;
}

const char *const skill_names[] = {"poor", "gangster", "hitman", "cop", NULL};

/* Each of dodo's words, and then what the wiki or the games' own files call it. */
// clang-format off
static const char *const synonyms[][5] = {
    {"gta3", "III", "GTA III", "3"}, {"vc", "Vice City", "GTA VC", "GTA Vice City"},
    {"sa", "San Andreas", "GTA SA", "GTA San Andreas"},
    {"airtrain", "flight", "flight.dat"}, {"dodo", "DeadDodo", "flight2", "flight2.dat"},
    {"drug_run", "flight3", "flight3.dat"}, {"drop_off", "flight4", "flight4.dat"},
    {"maverick", "Police Maverick"}, {"flight.dat", "flight", "Airtrain"},
    {"flight2.dat", "flight2"}, {"flight3.dat", "flight3", "drug_run"},
    {"flight4.dat", "flight4", "drop_off"}, {"gangster", "std", "standard"}, {"hitman", "pro"},
    {"name", "Weapon name"}, {"fire_type", "eFireType"}, {"range", "Weapon range"},
    {"reload_ms", "Reload", "Reload time"}, {"slot", "Weapon slot"}, {"anim", "Animation"},
    {"clip", "Amount of Ammunition", "Ammunition", "Ammo", "Ammo clip"},
    {"offset_x", "Fire offset X"}, {"offset_y", "Fire offset Y"}, {"offset_z", "Fire offset Z"},
    {"anim_loop_start", "Animation loop start"}, {"anim_loop_end", "Animation loop end"},
    {"anim_group", "Animation group", "AssocGroupId"}, {"anim_breakout", "Breakout time"},
    {"model", "Model ID", "Model ID 1"}, {"model2", "Model ID 2"}, {"skill", "Skill level"},
    {"required_skill", "Req stat level"}};
// clang-format on

static bool sounds_equal(const char *a, const char *b) {
  for (;; a++, b++) {
    a += strspn(a, " -_");
    b += strspn(b, " -_");
    if (!*a || name_lower(*a) != name_lower(*b)) return !*a && !*b;
  }
}

int name_find(const char *const *list, const char *name) {
  int found = name_index(list, name);
  bool is_prose = strpbrk(name, " ABCDEFGHIJKLMNOPQRSTUVWXYZ"); /* "Firing Rate", "FiringRate" */
  for (int i = 0; is_prose && found < 0 && list[i]; i++)
    if (sounds_equal(list[i], name)) found = i;
  for (size_t i = 0; found < 0 && i < COUNT(synonyms); i++)
    for (size_t j = 1; j < COUNT(*synonyms) && synonyms[i][j]; j++)
      if (sounds_equal(synonyms[i][j], name)) found = name_index(list, synonyms[i][0]);
  return found;
}

bool name_choose(const char *const *list, const char *name, const char *what, int *index,
                 dodo_error *error) {
  int found = name_find(list, name);
  if (found >= 0) {
    *index = found;
    return true;
  }
  suggestion nearest = {name};
  error_set(error, DODO_MISUSE, "unknown %s '%.80s' (expected ", what, name);
  for (int i = 0; list[i]; i++) {
    error_append(error, "%s%s", i == 0 ? "" : list[i + 1] ? ", " : " or ", list[i]);
    suggestion_offer(&nearest, list[i]);
  }
  error_append(error, ")");
  suggestion_append(&nearest, error);
  return false;
}

enum { LONGEST_TYPO = 80 };

static size_t least(size_t a, size_t b) {
  return a < b ? a : b;
}

/* How many letters must be added, dropped, changed or swapped with their neighbour. It gives up
 * with SIZE_MAX once that is sure to be over `most`. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size,
                            size_t most) {
  size_t rows[3][LONGEST_TYPO + 1] = {{0}};
  for (size_t j = 0; j <= b_size; j++) rows[0][j] = j;
  for (size_t i = 1; i <= a_size; i++) {
    size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *twice_above = rows[(i + 1) % 3];
    char letter = name_lower(a[i - 1]);
    size_t lowest = row[0] = i;
    for (size_t j = 1; j <= b_size; j++) {
      row[j] =
          least(least(above[j], row[j - 1]) + 1, above[j - 1] + (letter != name_lower(b[j - 1])));
      if (i > 1 && j > 1 && letter == name_lower(b[j - 2]) &&
          name_lower(a[i - 2]) == name_lower(b[j - 1]))
        row[j] = least(row[j], twice_above[j - 2] + 1);
      lowest = least(lowest, row[j]);
    }
    if (lowest > most) return SIZE_MAX;
  }
  return rows[a_size % 3][b_size];
}

void suggestion_offer(suggestion *nearest, const char *candidate) {
  size_t typed = strlen(nearest->typo), size = strlen(candidate);
  if (typed > LONGEST_TYPO || size > LONGEST_TYPO) return;
  size_t slips = (typed + 2) / 3, left_out = size > typed ? size - typed : 0;
  size_t distance =
      edit_distance(nearest->typo, typed, candidate, size, slips > left_out ? slips : left_out);
  bool part_of_it = typed >= 3 && distance == left_out && distance <= typed * 2;
  bool mistyped = distance <= slips && distance < typed;
  if (!mistyped && !part_of_it) return;
  if (nearest->best && distance >= nearest->distance) return;
  nearest->best = candidate;
  nearest->distance = distance;
}

void suggestion_append(const suggestion *nearest, dodo_error *error) {
  if (nearest->best) error_append(error, "; did you mean '%s'?", nearest->best);
}

/* The slot that holds this name's entry number plus one, or the empty one where it would go. */
static uint32_t *find_slot(const name_map *map, const char *name) {
  uint64_t hash = HASH_START;
  for (const char *at = name; *at; at++) hash = hash_add(hash, (uint8_t)name_lower(*at));
  for (hash ^= hash >> 32;; hash++) {
    uint32_t *slot = &map->slots[hash & (map->slot_count - 1)];
    if (!*slot) return slot;
    const char *held = map->entries[*slot - 1].name;
    if (map->keeps_case ? !strcmp(held, name) : name_equal(held, name)) return slot;
  }
}

name_entry *name_map_find(const name_map *map, const char *name) {
  uint32_t number = map->count ? *find_slot(map, name) : 0;
  return number ? &map->entries[number - 1] : NULL;
}

static bool make_room(name_map *map) {
  if (!ARRAY_GROW(map->entries, map->capacity, map->count)) return false;
  if (map->count * 2 < map->slot_count) return true;
  size_t slot_count = map->slot_count ? map->slot_count * 2 : 16;
  uint32_t *slots = calloc(slot_count, sizeof *slots);
  if (!slots) return false;
  free(map->slots);
  map->slots = slots;
  map->slot_count = slot_count;
  for (size_t i = 0; i < map->count; i++) *find_slot(map, map->entries[i].name) = (uint32_t)i + 1;
  return true;
}

bool name_map_set(name_map *map, const char *name, uint32_t value, dodo_error *error) {
  name_entry *entry = name_map_find(map, name);
  if (entry) {
    entry->value = value;
    return true;
  }
  char *copy = make_room(map) ? copy_text(name) : NULL;
  if (!copy) return FAIL_MEMORY(error);
  uint32_t *slot = find_slot(map, name);
  map->entries[map->count++] = (name_entry){copy, value};
  *slot = (uint32_t)map->count;
  return true;
}

const char *name_map_name(const name_map *map, uint32_t value) {
  for (size_t i = 0; i < map->count; i++)
    if (map->entries[i].value == value) return map->entries[i].name;
  return NULL;
}

static int by_name(const void *a, const void *b) {
  return strcmp(((const name_entry *)a)->name, ((const name_entry *)b)->name);
}

void name_map_sort(name_map *map) {
  if (map->count) qsort(map->entries, map->count, sizeof *map->entries, by_name);
}

void name_map_free(name_map *map) {
  for (size_t i = 0; i < map->count; i++) free(map->entries[i].name);
  free(map->entries);
  free(map->slots);
  *map = (name_map){.keeps_case = map->keeps_case};
}
