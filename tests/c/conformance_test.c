/* Every compiled program in tests/conformance leaves the globals that its .expect file records. */
#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "tests/c/script_fixture.h"

#include <stdlib.h>

static void check_program(const char *expect_path, bool slowly) {
  buffer expect = {0}, scm = {0};
  ASSERT_OK(file_read(expect_path, &expect, &error), error);
  buffer_printf(&scm, "%.*s.scm", (int)(strlen(expect_path) - strlen(".expect")), expect_path);
  char *at = expect.bytes;
  dodo_options options = dodo_defaults();
  options.frame_ms = (int)strtol(at + strlen("frame_ms"), &at, 10);
  long frames = strtol(at + strlen("\nframes"), &at, 10);
  dodo_game *game = game_with(options, NULL);
  ASSERT_OK(dodo_load(game, scm.bytes, -1, &error), error);
  ck_assert_int_eq(game_options(game)->game, strstr(expect_path, ".vc.") ? DODO_VC : DODO_GTA3);
  if (slowly) go_slowly(game);
  step_ok(game, frames);
  int checked = 0;
  for (; at && at[1]; at = strchr(at, '\n'), checked++) {
    unsigned offset = (unsigned)strtoul(at, &at, 10), wanted = (unsigned)strtoul(at, &at, 16);
    dodo_value value;
    ASSERT_OK(dodo_global(game, offset, &value, &error), error);
    ck_assert_msg((unsigned)value.i == wanted, "%s: global %u is %08X, not %08X", expect_path,
                  offset, (unsigned)value.i, wanted);
  }
  ck_assert_int_gt(checked, 0);
  dodo_close(game);
  buffer_free(&expect);
  buffer_free(&scm);
}

static int check_folder(const char *folder, bool slowly) {
  folder_list list = {0};
  ASSERT_OK(platform_list(folder, &list, &error), error);
  int programs = 0;
  for (size_t i = 0; i < list.count; i++) {
    if (!name_ends_with(list.names[i], ".expect")) continue;
    buffer path = {0};
    file_join(&path, folder, list.names[i]);
    check_program(path.bytes, slowly);
    buffer_free(&path);
    programs++;
  }
  folder_list_free(&list);
  return programs;
}

START_TEST(language_in_the_fast_interpreter) {
  ck_assert_int_ge(check_folder("tests/conformance/vm", false), 34);
}

START_TEST(language_in_the_plain_interpreter) {
  ck_assert_int_ge(check_folder("tests/conformance/vm", true), 34);
}

START_TEST(flight_scripts) {
  ck_assert_int_ge(check_folder("tests/conformance/flight-scripts", false), 2);
  ck_assert_int_ge(check_folder("tests/conformance/flight-scripts", true), 2);
}

SUITE(language_in_the_fast_interpreter, language_in_the_plain_interpreter, flight_scripts)
