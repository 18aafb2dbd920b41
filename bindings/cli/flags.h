/* All the flags of a command, for the parser and the help: its own, then the game's options. */
#ifndef DODO_CLI_FLAGS_H
#define DODO_CLI_FLAGS_H

#include "bindings/cli/command.h"
#include "bindings/lua/option_table.h"

enum { FLAG_SIZE = 32 };

typedef struct {
  command_flag flag;
  char spelling[FLAG_SIZE];  /* "--frame-ms" */
  const game_option *option; /* NULL for the command's own */
} known_flag;

/* Counts from 0; false past the last. */
bool flags_at(const command *subject, size_t index, known_flag *known);

/* Sets a game option from a flag's value. `options->data` must have room for one more. */
bool flags_set_option(dodo_options *options, const known_flag *known, const char *text,
                      dodo_error *error);

#endif
