/* The names of constants, both ways. */
#include "runtime/dodo_tools.h"
#include "tests/c/suite.h"

static dodo_error error;

static int32_t value_of(dodo_edition game, const char *opcode, int index, const char *name) {
  dodo_opcode_set set = {dodo_opcodes(), game};
  const dodo_opcode *op = opcode ? dodo_opcode_by_name(&set, opcode, &error) : NULL;
  const dodo_constant *it = dodo_constant_by_name(&set, op, index, name, &error);
  return it ? it->value : -999;
}

START_TEST(a_name_is_taken_in_any_case_and_without_its_prefix) {
  ck_assert_int_eq(value_of(DODO_GTA3, "REQUEST_MODEL", 0, "CAR_PONY"), 103);
  ck_assert_int_eq(value_of(DODO_GTA3, "REQUEST_MODEL", 0, "pony"), 103);
  ck_assert_int_eq(value_of(DODO_VC, "REQUEST_MODEL", 0, "car_pony"), 143);
  ck_assert_int_eq(value_of(DODO_GTA3, "GIVE_WEAPON_TO_PLAYER", 1, "uzi"), 3);
  ck_assert_int_eq(value_of(DODO_VC, "GIVE_WEAPON_TO_PLAYER", 1, "WeaponType_Uzi"), 23);
  ck_assert_int_eq(value_of(DODO_VC, "GIVE_WEAPON_TO_PLAYER", 1, "shotgun"), 19);
  ck_assert_int_eq(value_of(DODO_GTA3, "WAIT", 0, "true"), 1);
  ck_assert_int_eq(value_of(DODO_GTA3, NULL, 0, "pony"), 103);
}

START_TEST(a_name_of_another_group_is_refused_with_the_nearest) {
  ck_assert_int_eq(value_of(DODO_GTA3, "GIVE_WEAPON_TO_PLAYER", 1, "pony"), -999);
  ck_assert_int_eq(value_of(DODO_GTA3, "GIVE_WEAPON_TO_PLAYER", 1, "pistl"), -999);
  ASSERT_HAS(error.message, "did you mean 'PISTOL'?");
  ck_assert_int_eq(value_of(DODO_SA, NULL, 0, "pony"), -999);
}

START_TEST(a_value_has_the_name_of_its_operands_group) {
  dodo_opcode_set set = {dodo_opcodes(), DODO_GTA3};
  const dodo_opcode *op = dodo_opcode_by_name(&set, "CREATE_CAR", &error);
  ck_assert_str_eq(dodo_constant_name(&set, op, 0, 103), "PONY");
  ck_assert(!dodo_constant_name(&set, op, 0, -1) && !dodo_constant_name(&set, op, 1, 103));
}

START_TEST(every_constant_is_found_by_its_name) {
  for (dodo_opcode_set set = {dodo_opcodes(), DODO_GTA3}; set.edition <= DODO_VC; set.edition++) {
    size_t count = 0;
    for (const dodo_constant *it; (it = dodo_constant_at(&set, count)); count++)
      ck_assert_str_eq(dodo_constant_by_name(&set, NULL, 0, it->name, &error)->name, it->name);
    ck_assert_uint_gt(count, 1000);
  }
}

SUITE(a_name_is_taken_in_any_case_and_without_its_prefix,
      a_name_of_another_group_is_refused_with_the_nearest,
      a_value_has_the_name_of_its_operands_group, every_constant_is_found_by_its_name)
