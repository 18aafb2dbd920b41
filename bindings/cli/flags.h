/* All the flags of a command, for the parser and the help: its own, then the game's options. */
#ifndef DODO_CLI_FLAGS_H
#define DODO_CLI_FLAGS_H

#include "bindings/cli/command.h"
#include "bindings/common/options.h"

enum { MAX_FLAGS = 32, FLAG_SIZE = 32 };

typedef struct {
  command_flag flag;
  char spelling[FLAG_SIZE];  /* "--frame-ms" */
  const game_option *option; /* NULL for the command's own */
} known_flag;

/* Returns how many there are. */
size_t flags_list(const command *subject, known_flag list[MAX_FLAGS]);

/* Sets a game option from a flag's value. `options->data` must have room for one more. */
bool flags_set_option(dodo_options *options, const known_flag *known, const char *text,
                      dodo_error *error);

#endif
