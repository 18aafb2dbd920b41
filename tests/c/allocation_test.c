/* Fails each allocation in turn. The linker's --wrap sends the library's calls here. */
#define _POSIX_C_SOURCE 200809L

#include "tests/c/scenarios.h"
#include "tests/c/suite.h"
#ifndef WITHOUT_TOOLS
#include "tools/explore/explore.h"
#endif

#include <limits.h>
#include <unistd.h>

static struct {
  long made, live;
  long first_failure, last_failure;
} heap;

static bool must_fail(void) {
  heap.made++;
  return heap.made >= heap.first_failure && heap.made <= heap.last_failure;
}

static void *counted(void *block) {
  heap.live += block != NULL;
  return block;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
void __real_free(void *block), __wrap_free(void *block);

void *__wrap_malloc(size_t size) {
  return must_fail() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
  return must_fail() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
  if (!block) return __wrap_malloc(size);
  return must_fail() ? NULL : __real_realloc(block, size);
}

void __wrap_free(void *block) {
  heap.live -= block != NULL;
  __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier)

typedef struct {
  bool ok;
  uint64_t digest; /* of what it found */
  long made, leaked;
  dodo_error error;
} outcome;

/* Check allocates too, so nothing is asserted while allocations fail. */
static outcome play_failing(const scenario *which, long first, long last) {
  outcome result = {0};
  buffer out = {0};
  heap.made = heap.live = 0;
  heap.first_failure = first;
  heap.last_failure = last;
  result.ok = play_scenario(which, &out, &result.error);
  for (size_t i = 0; i < out.size; i++) result.digest = result.digest * 31 + (uint8_t)out.bytes[i];
  buffer_free(&out);
  heap.last_failure = 0;
  result.made = heap.made;
  result.leaked = heap.live;
  return result;
}

static void fail_each(const scenario *which, int number, bool for_good) {
  outcome whole = play_failing(which, 0, 0);
  ck_assert_msg(whole.ok, "scenario %d: %s", number, whole.error.message);
  ck_assert_msg(whole.made && !whole.leaked, "scenario %d leaks %ld", number, whole.leaked);
  for (long n = 1; n <= whole.made; n++) {
    outcome cut = play_failing(which, n, for_good ? LONG_MAX : n);
    /* A failed allocation may go unreported only if the result is exactly the same without it. */
    bool right = cut.ok ? cut.digest == whole.digest : cut.error.status == DODO_NO_MEMORY;
    ck_assert_msg(right && !cut.leaked, "scenario %d, allocation %ld: %ld leaked; status %d, %s",
                  number, n, cut.leaked, cut.error.status, cut.ok ? "no error" : cut.error.message);
  }
}

START_TEST(one_allocation_fails) {
  for (int i = 0; i < (int)COUNT(scenarios); i++) fail_each(&scenarios[i], i, false);
}

START_TEST(memory_runs_out_for_good) {
  for (int i = 0; i < (int)COUNT(scenarios); i++) fail_each(&scenarios[i], i, true);
}

static bool write_subject(const stage *on) {
  return file_write(on->subject, "x", 1, on->error);
}

/* Not among the shared scenarios, since it needs a folder of its own. */
START_TEST(a_failed_write_leaves_no_temporary) {
  char folder[] = "/tmp/dodo-XXXXXX";
  ck_assert(mkdtemp(folder) && chdir(folder) == 0 && symlink("target", "link") == 0);
  fail_each(&(scenario){write_subject, DODO_AUTO, "link"}, -1, false);
  ck_assert(remove("link") == 0 && remove("target") == 0 && rmdir(folder) == 0);
}

static bool check_script(const stage *on) {
  return dodo_check(NULL, &on->subject, 1, NULL, &(dodo_reporter){list_rule, on->out}, NULL,
                    on->error);
}

#ifndef WITHOUT_TOOLS
static bool explore_script(const stage *on) {
  buffer text = {0};
  explore_report report = {0};
  bool ok = file_read(on->subject, &text, on->error);
  dodo_file file = {"case.sasm", text.bytes, text.size};
  dodo_script *read = ok ? dodo_read_script(NULL, &file, 0, on->error) : NULL;
  explore_plan plan = {file.name, read, default_settings(), 30000, "tests"};
  plan.chosen.options.frame_ms = EXPLORE_FRAME_MS;
  dodo_game *game = read ? settings_new_game(&plan.chosen, on->error) : NULL;
  ok = game && explore_load(&plan, game, 0, on->error) &&
       explore_mission(&plan, game, &report, on->error) &&
       (report.results.count ||
        FAIL(on->error, DODO_MISUSE, "the budget is too small to find anything"));
  for (size_t i = 0; i < report.results.count; i++)
    buffer_text(on->out, buffer_string(&report.results.items[i].tests));
  explore_report_free(&report);
  dodo_free_script(read);
  dodo_close(game);
  buffer_free(&text);
  return ok;
}
#endif

START_TEST(checking_and_exploring_a_script) {
  static const scenario scripts[] = {
      {check_script, DODO_AUTO, "tests/conformance/scripts/int-float/case.sasm"},
      {check_script, DODO_AUTO, "tests/conformance/scripts/van-never-asked/case.sasm"},
      {check_script, DODO_AUTO, "tests/conformance/source/errors/unknown_label.sc"},
#ifndef WITHOUT_TOOLS
      {explore_script, DODO_AUTO, "tests/conformance/explore/marker/case.sasm"},
#endif
  };
  for (int i = 0; i < 2 * (int)COUNT(scripts); i++) fail_each(&scripts[i / 2], -2 - i / 2, i % 2);
}

SUITE(checking_and_exploring_a_script, one_allocation_fails, memory_runs_out_for_good,
      a_failed_write_leaves_no_temporary)
