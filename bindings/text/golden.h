/* Golden files: comparing a mission's trace with one, and writing it. */
#ifndef DODO_TEXT_GOLDEN_H
#define DODO_TEXT_GOLDEN_H

#include "bindings/text/golden_trace.h"

/* Set the first two fields; the rest starts as zero. */
typedef struct {
  const char *path;
  bool updates; /* the file is to be written if it differs, or is of an earlier version */
  buffer text;  /* of the file */
  golden_trace trace;
  bool is_written;
} golden_file;

/* Each of these adds the reason for a failure to `out`. */

/* Reads the file before the mission, and chooses the version of the trace that is to be compared
 * with it. Refuses all but a golden trace of a known version and a blank or missing file, since
 * nothing else may be replaced. The second function is that choice alone, once `text` is set. */
bool golden_read(golden_file *file, buffer *out);
bool golden_choose_version(golden_file *file, buffer *out);
/* After the mission. If a file of an earlier version agrees, this adds a note on that. */
bool golden_check(golden_file *file, buffer *out);
void golden_free(golden_file *file);

#endif
