/* The data files through the public headers alone. */
#include "runtime/dodo_tools.h"
#include "tests/c/suite.h"

static dodo_error error;

#define MISUSED(call) ck_assert((error.status = DODO_OK, !(call) && error.status == DODO_MISUSE))

static dodo_options with_file(const dodo_file *file) {
  dodo_options options = dodo_defaults();
  options.files = file;
  options.file_count = 1;
  return options;
}

static void count_finding(void *count, const dodo_diagnostic *finding) {
  ck_assert(*finding->rule && finding->offset == -1);
  ++*(int *)count;
}

START_TEST(a_game_gives_its_own_rows) {
  dodo_options options = dodo_defaults();
  options.game = DODO_SA;
  dodo_game *game = dodo_new(NULL, &options, &error);
  const dodo_weapons *weapons = dodo_game_weapons(game, &error);
  ASSERT_OK(weapons != NULL, error);
  const dodo_row *row = dodo_row_by_name(weapons, "ak47", 2, &error);
  ck_assert(row && row == dodo_row_by_type(weapons, 30, 2, &error) && dodo_row_has_skills(row));
  dodo_field field;
  ck_assert(dodo_row_field(row, "fire_type", &field) && field.is_number && field.number == 1);
  ck_assert_str_eq(field.text, "INSTANT_HIT");
  ck_assert(!dodo_row_field(row, "base_combo", &field) && !dodo_row_field(row, "no such", &field));
  ck_assert(!dodo_row_by_name(weapons, "pistle", 1, &error) && error.status == DODO_ABSENT);
  ck_assert_str_eq(error.rule, "no-such-weapon");
  ck_assert_str_eq(error.file, "");
  dodo_close(game);
}

START_TEST(a_game_gives_its_own_routes) {
  const char *text = "2\n0 0 50\n4096 0 90\n";
  dodo_options options = with_file(&(dodo_file){"flight3.dat", text, strlen(text)});
  dodo_game *game = dodo_new(NULL, &options, &error);
  const dodo_route *route = dodo_game_route(game, DODO_DRUG_RUN, &error);
  ASSERT_OK(route != NULL, error);
  ck_assert(route->count == 2 && route->fleet == dodo_fleet_of(DODO_AUTO, DODO_DRUG_RUN));
  dodo_point half = dodo_route_point(route, dodo_route_distance(route, route->fleet->period / 2));
  ck_assert(half.x == 2048 && half.z == 70);
  ck_assert(!dodo_game_route(game, DODO_MAVERICK, &error) && error.status == DODO_ABSENT);
  dodo_close(game);
}

START_TEST(a_refused_file_has_its_place_and_rule_as_fields) {
  const char *text = "2\n0 0 50\n900 far 90\n";
  dodo_options options = with_file(&(dodo_file){"a: b.dat", text, strlen(text)});
  ck_assert(!dodo_read_path("a: b.dat", &options, NULL, &error));
  ck_assert_str_eq(error.file, "a: b.dat");
  ck_assert_str_eq(error.rule, "bad-node");
  ck_assert_int_eq(error.line, 3);
}

START_TEST(a_file_in_memory_is_checked_and_mended) {
  const char *name = "flight3.dat", *text = "2\n0 0 50\n\n900 0 50\n";
  dodo_options options = with_file(&(dodo_file){name, text, strlen(text)});
  int found = 0, left = 0;
  size_t checked;
  bool changed;
  dodo_reporter before = {count_finding, &found}, after = {count_finding, &left};
  ASSERT_OK(dodo_check(NULL, &name, 1, &options, &before, &checked, &error), error);
  ck_assert(checked == 1 && found == 1);
  dodo_file *copy = dodo_fix(name, &options, &before, &after, &changed, &error);
  ck_assert(copy && changed && found == 2 && left == 0);
  ck_assert_str_eq(copy->bytes, "2\n0 0 50\n900 0 50\n");
  dodo_free_file(copy);
  options.strict = true;
  ck_assert(!dodo_read_path(name, &options, NULL, &error));
  ck_assert_str_eq(error.rule, "blank-line");
}

START_TEST(null_is_misuse_and_no_crash) {
  const char *none = NULL;
  dodo_field field;
  MISUSED(dodo_game_weapons(NULL, &error));
  MISUSED(dodo_game_route(NULL, DODO_DODO, &error));
  MISUSED(dodo_row_by_name(NULL, "Uzi", 1, &error));
  MISUSED(dodo_row_by_type(NULL, 1, 1, &error));
  MISUSED(dodo_read_weapons(NULL, &(dodo_options){.data_count = 1}, NULL, &error));
  MISUSED(dodo_read_weapons(NULL, &(dodo_options){.game = (dodo_edition)9}, NULL, &error));
  MISUSED(dodo_read_path(NULL, NULL, NULL, &error));
  MISUSED(dodo_smooth_path("a", NULL, NULL, &error));
  MISUSED(dodo_path_route(NULL, NULL, NULL, NULL, &error));
  MISUSED(dodo_check(NULL, &none, 1, NULL, NULL, NULL, &error));
  MISUSED(dodo_fix(NULL, NULL, NULL, NULL, NULL, &error));
  MISUSED(dodo_merge(NULL, 2, NULL, NULL, &error));
  ck_assert(!dodo_read_path(NULL, NULL, NULL, NULL));
  ck_assert(!dodo_row_at(NULL, 0) && !dodo_row_field(NULL, "clip", &field));
  ck_assert(!dodo_row_field_at(NULL, 0, &field) && !dodo_row_balance_at(NULL, 0, &field));
  ck_assert(!dodo_weapon_flag(DODO_GTA3, 11) && !dodo_weapon_flag((dodo_edition)9, 0));
  ck_assert(!dodo_field_name(-1) && !dodo_data_name(-1) && dodo_route_distance(NULL, 1) == 0);
  dodo_free_path(NULL);
  dodo_free_weapons(NULL);
}

SUITE(a_game_gives_its_own_rows, a_game_gives_its_own_routes,
      a_refused_file_has_its_place_and_rule_as_fields, a_file_in_memory_is_checked_and_mended,
      null_is_misuse_and_no_crash)
