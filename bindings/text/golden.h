/* Golden files: comparing a mission's trace with one, and writing it. */
#ifndef DODO_TEXT_GOLDEN_H
#define DODO_TEXT_GOLDEN_H

#include "bindings/text/golden_trace.h"

typedef enum {
  GOLDEN_REFUSED, /* the file is not one that --update may replace, or cannot be written */
  GOLDEN_DIFFERENT,
  GOLDEN_SAME,
  GOLDEN_SAME_BUT_OLD, /* the file is of an earlier version, which sees less */
  GOLDEN_WRITTEN
} golden_outcome;

/* Each adds the reason for a failure, or a note on an old file, to `out`. `update` replaces only a
 * file that is blank, or a golden trace of a known version. A file is compared with the lines of
 * its own version. */
golden_outcome golden_compare(const golden_trace *trace, const char *name, const char *text,
                              buffer *out);
golden_outcome golden_check(const golden_trace *trace, const char *path, bool update, buffer *out);

#endif
