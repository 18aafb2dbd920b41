#define _POSIX_C_SOURCE 200809L

#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "tests/c/suite.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char scratch[32];
static dodo_error error;

/* Each test is a process of its own, so it may change its folder, its limits and its user. */
static void enter_scratch(void) {
  snprintf(scratch, sizeof scratch, "/tmp/dodo-XXXXXX");
  ck_assert(mkdtemp(scratch) && chdir(scratch) == 0);
}

/* Checks what is left, so that every test notices a stray temporary, and removes it. */
static void leave_scratch(const char *expected) {
  name_map list = {0};
  buffer names = {0};
  ASSERT_OK(platform_list(".", &list, &error), error);
  for (size_t i = 0; i < list.count; i++) {
    buffer_printf(&names, "%s%s", i ? " " : "", list.entries[i].name);
    remove(list.entries[i].name);
  }
  rmdir(scratch);
  ck_assert_str_eq(buffer_string(&names), expected);
  buffer_free(&names);
  name_map_free(&list);
}

static bool put(const char *path, const char *text) {
  return file_write(path, text, strlen(text), &error);
}

static void assert_holds(const char *path, const char *text) {
  buffer content = {0};
  ASSERT_OK(file_read(path, &content, &error), error);
  ck_assert_str_eq(buffer_string(&content), text);
  buffer_free(&content);
}

static void assert_refused(bool ok, dodo_status status, const char *message) {
  ck_assert_msg(!ok, "no error, where \"%s\" was expected", message);
  ck_assert_int_eq(error.status, status);
  ASSERT_HAS(error.message, message);
}

static int destructive_failures;

/* Stands in for libc's, to fail as Windows' ReplaceFile does with error 1176. */
int rename(const char *old, const char *new) {
  if (!destructive_failures) return renameat(AT_FDCWD, old, AT_FDCWD, new);
  destructive_failures--;
  remove(new);
  errno = EACCES;
  return -1;
}

START_TEST(a_replacement_that_loses_the_original_keeps_the_new_file) {
  enter_scratch();
  ASSERT_OK(put("a", "old"), error);
  destructive_failures = 1;
  ASSERT_OK(put("a", "new"), error);
  assert_holds("a", "new");
  destructive_failures = 2;
  assert_refused(put("a", "newer"), DODO_NO_FILE, "the new one is kept as .dodo-1.tmp");
  assert_holds(".dodo-1.tmp", "newer");
  leave_scratch(".dodo-1.tmp");
}

START_TEST(a_missing_path_with_backslashes_says_so) {
  buffer content = {0};
  assert_refused(file_read("data\\weapon.dat", &content, &error), DODO_NO_FILE,
                 "a backslash parts");
  ck_assert(!file_read("data/no such.dat", &content, &error));
  ck_assert(!strstr(error.message, "backslash"));
}

START_TEST(reads_back_any_size) {
  enter_scratch();
  const size_t sizes[] = {0, 1, 16383, 16384, 16385, MAX_FILE_SIZE};
  char *bytes = malloc(MAX_FILE_SIZE + 1);
  ck_assert(bytes);
  for (size_t i = 0; i <= MAX_FILE_SIZE; i++) bytes[i] = (char)(i % 251);
  buffer content = {0};
  for (size_t i = 0; i < COUNT(sizes); i++) {
    ASSERT_OK(file_write("é x", bytes, sizes[i], &error), error);
    ASSERT_OK(file_read("é x", &content, &error), error);
    ck_assert(content.size == sizes[i] && !memcmp(buffer_string(&content), bytes, sizes[i]));
    ck_assert_uint_le(content.capacity, 2 * sizes[i] + 256);
    buffer_free(&content);
  }
  ASSERT_OK(file_write("é x", bytes, MAX_FILE_SIZE + 1, &error), error);
  assert_refused(file_read("é x", &content, &error), DODO_BAD_DATA, "under 16 MiB");
  ck_assert_ptr_null(content.bytes);
  free(bytes);
  leave_scratch("é x");
}

START_TEST(refuses_what_is_no_file) {
  enter_scratch();
  buffer content = {0};
  name_map list = {0};
  assert_refused(file_read("a", &content, &error), DODO_NO_FILE, "a: cannot read: No such file");
  assert_refused(file_read(".", &content, &error), DODO_NO_FILE, "folder");
  assert_refused(file_read("/dev/zero", &content, &error), DODO_BAD_DATA, "too large");
  assert_refused(put(".", "x"), DODO_NO_FILE, "folder");
  assert_refused(put("a/b", "x"), DODO_NO_FILE, "a/b: cannot write: No such file");
  assert_refused(put("", "x"), DODO_NO_FILE, "cannot write");
  assert_refused(platform_list("a", &list, &error), DODO_NO_FILE, "a: cannot list");
  leave_scratch("");
}

START_TEST(keeps_permissions_and_other_temporaries) {
  enter_scratch();
  ck_assert(put("a", "old") && chmod("a", 0604) == 0 && symlink("b", ".dodo-1.tmp") == 0);
  ASSERT_OK(put("a", "new"), error);
  struct stat status;
  ck_assert(stat("a", &status) == 0 && (status.st_mode & 0777) == 0604);
  assert_holds("a", "new");
  leave_scratch(".dodo-1.tmp a");
}

START_TEST(leaves_a_read_only_file) {
  /* Root may write anything. */
  ck_assert(geteuid() != 0 || setuid(65534) == 0);
  enter_scratch();
  ck_assert(put("a", "old") && chmod("a", 0444) == 0);
  assert_refused(put("a", "new"), DODO_NO_FILE, "a: cannot write: Permission denied");
  assert_holds("a", "old");
  leave_scratch("a");
}

START_TEST(writes_through_links) {
  enter_scratch();
  ASSERT_OK(platform_make_folder("in", &error), error);
  ck_assert(symlink("in/link", "first") == 0 && symlink("../target", "in/link") == 0);
  ASSERT_OK(put("first", "made"), error);
  ASSERT_OK(put("first", "replaced"), error);
  assert_holds("target", "replaced");
  ck_assert(remove("in/link") == 0 && symlink("../first", "in/link") == 0);
  assert_refused(put("first", "x"), DODO_NO_FILE, "loop");
  remove("in/link");
  leave_scratch("first in target");
}

START_TEST(a_full_disk_leaves_the_old_file) {
  enter_scratch();
  ASSERT_OK(put("a", "old"), error);
  static char bytes[100000];
  struct rlimit old;
  ck_assert(getrlimit(RLIMIT_FSIZE, &old) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
  /* A small write fails when the stream is closed, and a large one before. */
  const size_t sizes[] = {200, sizeof bytes};
  for (size_t i = 0; i < COUNT(sizes); i++) {
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, old.rlim_max});
    bool ok = file_write("a", bytes, sizes[i], &error) || file_write("b", bytes, sizes[i], &error);
    setrlimit(RLIMIT_FSIZE, &old);
    assert_refused(ok, DODO_NO_FILE, "b: cannot write: File too large");
  }
  assert_holds("a", "old");
  leave_scratch("a");
}

START_TEST(writes_streams_in_place) {
  enter_scratch();
  ck_assert(freopen("out", "a", stdout) && freopen("err", "w", stderr));
  ck_assert_int_eq(platform_kind("/dev/stdout"), ENTRY_DEVICE);
  ck_assert(!platform_is_terminal(stdout));
  ck_assert(put("/dev/stdout", "1") && put("/dev/stdout", "2"));
  printf("3");
  FILE *kept = platform_divert_stdout();
  ck_assert(kept && printf("aside") && fputs("4", kept) >= 0 && !fclose(kept) && !fflush(stdout));
  assert_holds("out", "1234");
  assert_holds("err", "aside");
  leave_scratch("err out");
}

START_TEST(tells_kinds_and_lists_in_byte_order) {
  enter_scratch();
  ck_assert(put("b", "") && put("C", "") && mkfifo("pipe", 0600) == 0);
  ck_assert(platform_make_folder("a", &error) && platform_make_folder("a", &error));
  assert_refused(platform_make_folder("b", &error), DODO_NO_FILE, "b: cannot make");
  ck_assert(platform_kind("a") == ENTRY_FOLDER && platform_kind("b") == ENTRY_FILE);
  ck_assert(platform_kind("c") == ENTRY_MISSING && platform_kind("pipe") == ENTRY_DEVICE);
  leave_scratch("C a b pipe");
}

START_TEST(joins_names) {
  static const struct {
    const char *path, *name, *joined, *beside, *base;
  } cases[] = {{"a/b", "c", "a/b/c", "a/c", "b"}, {"a/", "c", "a/c", "a/c", ""},
               {"", "c", "c", "c", ""},           {"/", "c", "/c", "/c", ""},
               {"a/b", "/c", "/c", "/c", "b"},    {"a\\b", "C:", "a\\b/C:", "C:", "a\\b"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    disk_path joined = path_in(cases[i].path, cases[i].name);
    disk_path beside = path_beside(cases[i].path, cases[i].name);
    ck_assert_str_eq(joined.text, cases[i].joined);
    ck_assert_str_eq(beside.text, cases[i].beside);
    ck_assert_str_eq(file_base_name(cases[i].path), cases[i].base);
  }
}

SUITE(a_replacement_that_loses_the_original_keeps_the_new_file,
      a_missing_path_with_backslashes_says_so, reads_back_any_size, refuses_what_is_no_file,
      keeps_permissions_and_other_temporaries, leaves_a_read_only_file, writes_through_links,
      a_full_disk_leaves_the_old_file, writes_streams_in_place, tells_kinds_and_lists_in_byte_order,
      joins_names)
