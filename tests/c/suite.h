/* Each NAME_test.c is a program of its own, which ends with SUITE(its tests). */
#ifndef DODO_TESTS_SUITE_H
#define DODO_TESTS_SUITE_H

#include "runtime/base/error.h"

#include <check.h>
#include <stdio.h>
#include <string.h>

#define ASSERT_OK(call, error) ck_assert_msg(call, "%s: %s", #call, (error).message)
#define ASSERT_HAS(text, part) ck_assert_msg(strstr(text, part), "no \"%s\" in: %s", part, text)

static inline int run_suite(const char *name, const TTest *const *tests, size_t count) {
  Suite *suite = suite_create(name);
  TCase *cases = tcase_create("all");
  tcase_set_timeout(cases, 300); /* against a hang, not a measure of speed */
  for (size_t i = 0; i < count; i++) tcase_add_test(cases, tests[i]);
  suite_add_tcase(suite, cases);
  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_SILENT);
  int failed = srunner_ntests_failed(runner);
  if (failed) srunner_print(runner, CK_NORMAL);
  printf("%s: %d passed, %d failed\n", name, srunner_ntests_run(runner) - failed, failed);
  srunner_free(runner);
  return failed != 0;
}

#define SUITE(...) \
  int main(void) { \
    const TTest *tests[] = {__VA_ARGS__}; \
    return run_suite(__FILE__, tests, COUNT(tests)); \
  }

#endif
