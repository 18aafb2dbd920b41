/* What dodo check and dodo explore share so that they can be a gate in CI: the baseline, SARIF, and
 * the exit status. docs/reference/ci.md describes them. */
#ifndef DODO_CLI_GATE_H
#define DODO_CLI_GATE_H

#include "tools/cli/command.h"

extern const char *const gate_formats[];

/* Rows for a command's flag table. */
// clang-format off
#define GATE_FLAGS \
  {"format", 0, "NAME", "text (default), json with every finding in full, or sarif", gate_formats}, \
  {"baseline", 0, "FILE", "fail only for a finding that this file lacks, or an ending that is lost"}, \
  {"update", 0, NULL, "write the baseline from this run"}
// clang-format on

/* What a run has found. Set `call`; the rest starts as zero. */
typedef struct {
  const invocation *call;
  const char *only_mission; /* if set, the run says nothing of the other missions in the baseline */
  diagnostics found;
  buffer baseline;     /* the file's lines, each with a zero after it */
  name_map known, now; /* how often the baseline has each line, and how often this run gives it */
} gate;

/* Reads the baseline, so that a wrong one is reported before a long run. */
bool gate_open(gate *self, dodo_error *error);
/* `mission` is the one that was being played, or NULL. */
void gate_add(gate *self, const dodo_diagnostic *finding, const char *mission);
void gate_add_ending(gate *self, const char *mission,
                     const char *ending); /* "passed" or "failed" */
/* Prints the SARIF or what the baseline lacks, or updates the baseline, and returns the exit
 * status. A run that is not complete updates nothing, and loses no ending. */
int gate_judge(gate *self, bool is_complete);
void gate_free(gate *self);

#endif
