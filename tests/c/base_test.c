/* Numbers, names and buffers. */
#include "runtime/base/buffer.h"
#include "runtime/base/names.h"
#include "runtime/base/number.h"
#include "tests/c/suite.h"

#include <math.h>
#include <stdlib.h>

START_TEST(numbers_read_as_strtod_reads_them) {
  const char *texts[] = {"0",
                         "-12.5x",
                         "+.5",
                         "5.",
                         "1e3",
                         "1e",
                         "1E-2",
                         "1e+",
                         "0.0075",
                         "1e99999999999",
                         "-1e-400",
                         "0e999",
                         "3.14159265358979323846264338327950288419716939937510",
                         "123456789012345678901234567890123456789012345678901234567890"};
  for (size_t i = 0; i < COUNT(texts); i++) {
    char *end;
    double value = NAN, wanted = strtod(texts[i], &end);
    ck_assert_uint_eq(number_parse(texts[i], strlen(texts[i]), &value), (size_t)(end - texts[i]));
    ck_assert_msg(value == wanted, "%s", texts[i]);
  }
  const char *not_numbers[] = {"", "-", ".", "e5", "nan", "inf", " 1"};
  for (size_t i = 0; i < COUNT(not_numbers); i++)
    ck_assert_uint_eq(number_parse(not_numbers[i], strlen(not_numbers[i]), &(double){0}), 0);
}

#define ASSERT_TEXT(number, wanted) \
  do { \
    number_text got = number; \
    ck_assert_str_eq(got.text, wanted); \
  } while (0)

START_TEST(numbers_print_short_and_read_back) {
  ASSERT_TEXT(number_shortest(0.075F), "0.075");
  ASSERT_TEXT(number_shortest(3000), "3000");
  ASSERT_TEXT(number_shortest(1e20F), "1e+20");
  ASSERT_TEXT(number_shortest(-INFINITY), "-inf");
  ASSERT_TEXT(number_fixed(-0.001, 2), "0.00");
  ASSERT_TEXT(number_fixed(-1e300, 1), "-1.0e+300");
  ASSERT_TEXT(number_fixed(NAN, 1), "nan");
  ck_assert_double_eq(number_widen(0.075F), 0.075);
  for (uint32_t bits = 1; bits < 0x7F800000; bits += 999983) {
    float value;
    memcpy(&value, &bits, sizeof value);
    number_text text = number_shortest(value);
    ck_assert_msg(strtof(text.text, NULL) == value, "%s", text.text);
  }
}

static const char *nearest_to(const char *typo) {
  const char *names[] = {"x", "frame_ms", "files", "game", "ground", "seed"};
  suggestion nearest = {typo};
  for (size_t i = 0; i < COUNT(names); i++) suggestion_offer(&nearest, names[i]);
  return nearest.best ? nearest.best : "none";
}

START_TEST(a_typo_finds_the_nearest_name) {
  ck_assert_str_eq(nearest_to("FrameMs"), "frame_ms");
  ck_assert_str_eq(nearest_to("gmae"), "game");
  ck_assert_str_eq(nearest_to("gro"), "ground");
  ck_assert_str_eq(nearest_to("weather"), "none");
  ck_assert_str_eq(nearest_to("q"), "none"); /* it shares no letter with "x" */
}

START_TEST(a_name_map_ignores_letter_case) {
  name_map map = {0};
  dodo_error error;
  char name[16];
  for (unsigned i = 0; i < 2000; i++) {
    snprintf(name, sizeof name, i < 1000 ? "name%u" : "NAME%u", i % 1000);
    ASSERT_OK(name_map_set(&map, name, i, &error), error);
  }
  ck_assert_uint_eq(map.count, 1000);
  ck_assert_uint_eq(name_map_find(&map, "Name7")->value, 1007);
  ck_assert_str_eq(name_map_name(&map, 1999), "name999");
  ck_assert_ptr_null(name_map_find(&map, "name1000"));
  name_map_free(&map);
}

START_TEST(a_buffer_takes_long_formats) {
  buffer out = {0};
  buffer_printf(&out, "%01000d|", 7);
  ck_assert_uint_eq(out.size, 1001);
  ck_assert_str_eq(out.bytes + 998, "07|");
  buffer_clear(&out);
  ck_assert_str_eq(buffer_string(&out), "");
  buffer_free(&out);
  char fixed[4] = "";
  buffer_printf(BUFFER_OVER(fixed), "%-1000d", 12345);
  ck_assert_str_eq(fixed, "123");
}

SUITE(numbers_read_as_strtod_reads_them, numbers_print_short_and_read_back,
      a_typo_finds_the_nearest_name, a_name_map_ignores_letter_case, a_buffer_takes_long_formats)
