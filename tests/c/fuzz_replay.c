/* Stands in for libFuzzer: runs a fuzz target on each file named on a line of standard input. */
#define _POSIX_C_SOURCE 200809L

#include "runtime/base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static bool run(const char *path) {
  buffer file = {0};
  dodo_error error;
  if (!file_read(path, &file, &error)) return false;
  /* With no spare byte after it, so that a sanitizer sees a read past the end. */
  uint8_t *bytes = malloc(file.size ? file.size : 1);
  if (bytes) LLVMFuzzerTestOneInput(memcpy(bytes, buffer_string(&file), file.size), file.size);
  bool ran = bytes != NULL;
  free(bytes);
  buffer_free(&file);
  return ran;
}

/* In a process of its own, so that a crash has a name and the other files still run. */
static bool survives(const char *path) {
  pid_t child = fork();
  if (child == 0) exit(!run(path));
  int status;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv) {
  (void)argc;
  /* A child's exit would flush whatever these had buffered. */
  setvbuf(stdin, NULL, _IONBF, 0);
  setvbuf(stdout, NULL, _IONBF, 0);
  int passed = 0, failed = 0;
  for (char path[1024]; fgets(path, sizeof path, stdin);) {
    path[strcspn(path, "\n")] = 0;
    if (survives(path)) {
      passed++;
    } else {
      printf("%s fails on %s\n", argv[0], path);
      failed++;
    }
  }
  printf("%s: %d passed, %d failed\n", argv[0], passed, failed);
  return failed != 0;
}
