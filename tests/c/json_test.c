#include "bindings/text/json.h"
#include "tests/c/suite.h"

#include <math.h>

static void expect(buffer *out, const char *wanted) {
  ck_assert_str_eq(buffer_string(out), wanted);
  buffer_free(out);
}

START_TEST(values_of_each_kind) {
  buffer out = {0};
  json_writer json = {&out};
  json_object(&json, NULL);
  json_text(&json, "a\"", "<\n");
  json_text(&json, "b", NULL);
  json_integer(&json, "c", INT64_MIN);
  json_bool(&json, "d", true);
  json_float(&json, "e", 0.67F);
  json_float(&json, "f", INFINITY);
  json_point(&json, "g", (dodo_point){0.1, -INFINITY, 3});
  json_end(&json);
  expect(&out, "{\"a\\\"\":\"\\u003c\\n\",\"b\":null,\"c\":-9223372036854775808,\"d\":true,"
               "\"e\":0.67,\"f\":\"inf\",\"g\":[0.1,\"-inf\",3]}");
}

START_TEST(lines_are_indented_and_an_empty_list_is_short) {
  buffer out = {0};
  json_writer json = {&out, .spaced = true};
  json_lines(&json, NULL);
  json_object(&json, NULL);
  json_lines(&json, "none");
  json_end(&json);
  json_lines(&json, "some");
  json_integer(&json, NULL, 1);
  json_integer(&json, NULL, 2);
  for (int i = 0; i < 3; i++) json_end(&json);
  expect(&out, "[\n  {\"none\": [], \"some\": [\n    1,\n    2\n  ]}\n]");
}

START_TEST(nesting_too_deep_fails_the_buffer) {
  buffer out = {0};
  json_writer json = {&out};
  for (int i = 0; i <= JSON_MAX_DEPTH; i++) json_array(&json, NULL);
  for (int i = 0; i <= JSON_MAX_DEPTH; i++) json_end(&json);
  ck_assert(out.failed);
  buffer_free(&out);
}

SUITE(values_of_each_kind, lines_are_indented_and_an_empty_list_is_short,
      nesting_too_deep_fails_the_buffer)
