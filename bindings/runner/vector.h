/* Runs a .vec file: a scenario, with the positions and flags that it must give. */
#ifndef DODO_RUNNER_VECTOR_H
#define DODO_RUNNER_VECTOR_H

#include "runtime/base/error.h"

/* The file's name places its data folder. DODO_FAULT is a failed expectation, as "file:line: "
 * with the expected and the actual; any other status is a file that cannot be run. */
bool vector_run(const dodo_file *file, dodo_error *error);

#endif
