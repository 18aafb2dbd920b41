/* Explores one mission in a game of its own. With a --with file, that game belongs to a Lua state
 * of its own too. */
#ifndef DODO_CLI_EXPLORE_JOB_H
#define DODO_CLI_EXPLORE_JOB_H

#include "runtime/game/option_table.h"
#include "tools/explore/explore.h"
#include "tools/report/coverage.h"

typedef struct {
  const explore_plan *plan;
  const settings *chosen;
  const char *with;  /* or NULL */
  coverage *covered; /* or NULL */
  explore_report *report;
} explore_job;

bool explore_job_run(const explore_job *job, dodo_error *error);

#endif
