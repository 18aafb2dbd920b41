/* What --help prints. */
#ifndef DODO_CLI_HELP_H
#define DODO_CLI_HELP_H

#include "bindings/cli/command.h"

#include <stdio.h>

void help_overview(FILE *to, const command *const *commands, size_t count);
void help_command(FILE *to, const command *subject);

void print_heading(FILE *to, const char *title);
void print_indented(FILE *to, const char *lines);
/* Continues a line that is `column` wide, and keeps the text right of `margin`. */
void print_wrapped(FILE *to, const char *text, int column, int margin);

#endif
