/* What --help prints. */
#ifndef DODO_CLI_HELP_H
#define DODO_CLI_HELP_H

#include "tools/cli/command.h"

#include <stdio.h>

void help_overview(FILE *to, const command *const *commands, size_t count);
void help_command(FILE *to, const command *subject);

#endif
