// seeds: scripts/data/*/weapon.dat tests/conformance/checks/*/*weapon*.dat
#include "tests/fuzz/mending.h"

/* Every row can be read, and found again by its name. */
static void read_rows(const weapon_table *table) {
  const weapon *row;
  for (size_t i = 0; (row = dodo_row_at(table, i)); i++) {
    dodo_field value, name, skill;
    dodo_error error;
    int delay, reload;
    for (weapon_field field = 0; field < FIELD_COUNT; field++) weapon_get(row, field, &value);
    weapon_timing(row, &delay, &reload);
    if (!weapon_get(row, FIELD_NAME, &name)) continue; /* an aim row */
    if (!weapon_get(row, FIELD_SKILL, &skill)) skill.number = 1;
    if (dodo_row_by_name(table, name.text, (int)skill.number, &error) != row) abort();
  }
}

/* The same bytes serve as the weapon.dat and as the two files beside it. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  dodo_file files[] = {
      {WEAPON_DAT, bytes, size}, {ADJUSTER_DAT, bytes, size}, {"a.ide", bytes, size}};
  dodo_options options = dodo_defaults();
  check_and_mend(files[0], options);
  check_and_mend(files[1], options);
  options.files = files;
  options.file_count = COUNT(files);
  dodo_error error;
  weapon_table *table = weapons_load(NULL, &options, &(reading){0}, &error);
  if (table) read_rows(table);
  dodo_free_weapons(table);
  return 0;
}
