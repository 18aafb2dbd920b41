#include "runtime/data/data.h"
#include "tests/c/suite.h"

static weapon_table *read_table(const char *path) {
  dodo_error error;
  weapon_table *table = dodo_read_weapons(path, NULL, NULL, &error);
  ASSERT_OK(table != NULL, error);
  return table;
}

START_TEST(the_helicopter_cannon_claims_no_model) {
  weapon_table *table = read_table("tests/conformance/checks/weapon-for-model/weapon.dat");
  ck_assert_int_eq(weapons_type_for_model(table, 289), 32);
  ck_assert_int_eq(weapons_type_for_model(table, 290), -1);
  ck_assert_int_eq(weapons_type_for_model(table, -1), -1);
  dodo_free_weapons(table);
}

START_TEST(each_game_claims_models_in_its_own_way) {
  static const struct {
    const char *file;
    int model, type;
  } cases[] = {{"scripts/data/gta3/weapon.dat", 173, -1}, /* it has a fixed table instead */
               {"scripts/data/vc/weapon.dat", 270, 12},   /* the remote grenade shares it, */
               {"scripts/data/vc/weapon.dat", 291, 13},   /* but claims the detonator's */
               {"scripts/data/sa/weapon.dat", 345, 21},   /* the last of three */
               {"scripts/data/sa/weapon.dat", 364, -1},   /* the detonator's */
               {"scripts/data/sa/weapon.dat", 339, 8}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    weapon_table *table = read_table(cases[i].file);
    ck_assert_int_eq(weapons_type_for_model(table, cases[i].model), cases[i].type);
    dodo_free_weapons(table);
  }
}

SUITE(the_helicopter_cannon_claims_no_model, each_game_claims_models_in_its_own_way)
