/* A golden trace: the world's events and each change of a condition, as text to review. */
#ifndef DODO_REPORT_GOLDEN_H
#define DODO_REPORT_GOLDEN_H

#include "runtime/base/buffer.h"
#include "runtime/base/names.h"

enum { MAX_GOLDEN_SIZE = 4 * 1024 * 1024, GOLDEN_VERSIONS = 2 };

/* All zero is empty. */
typedef struct {
  buffer lines[GOLDEN_VERSIONS]; /* as each version of the format has them, from version 1 */
  name_map answers;              /* the last result of each condition, alone and with its inputs */
  name_map texts;
} golden_trace;

bool golden_record(golden_trace *trace, const dodo_event *happened, dodo_error *error);
void golden_free(golden_trace *trace);

typedef enum { GOLDEN_FAILED, GOLDEN_SAME, GOLDEN_WRITTEN } golden_outcome;

/* Each adds the reason for a failure to `out`. `update` replaces only a file that is blank, or a
 * golden trace of a known version. A file is compared with the events of its own version. */
bool golden_compare(const golden_trace *trace, const dodo_file *golden, buffer *out);
golden_outcome golden_check(const golden_trace *trace, const char *path, bool update, buffer *out);

#endif
