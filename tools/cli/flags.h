/* All the flags of a command, for the parser and the help: its own, then the game's options. */
#ifndef DODO_CLI_FLAGS_H
#define DODO_CLI_FLAGS_H

#include "tools/cli/command.h"

enum { FLAG_SIZE = 32 };

typedef struct {
  char text[FLAG_SIZE]; /* "--frame-ms" */
} flag_spelling;

typedef struct {
  command_flag flag;
  flag_spelling spelling;
  const game_option *option; /* NULL for the command's own */
} known_flag;

/* Counts from 0; false past the last. */
bool flags_at(const command *subject, size_t index, known_flag *known);

#endif
