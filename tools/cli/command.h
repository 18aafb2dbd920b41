/* One subcommand: its help, its flags, and what it is given when it runs. */
#ifndef DODO_CLI_COMMAND_H
#define DODO_CLI_COMMAND_H

#include "runtime/game/option_table.h"
#include "tools/report/output.h"
#include "tools/report/output_file.h"

typedef struct {
  const char *name;  /* "format", for --format */
  char letter;       /* 'o', for -o; or 0 */
  const char *value; /* what help calls its value; NULL if it takes none */
  const char *help;
  const char *const *choices; /* if set, the only values allowed; the last is NULL */
} command_flag;

/* The row for every command that writes a file. */
#define FORCE_FLAG \
  { "force", 0, NULL, "replace a file even if it may hold someone's work" }

typedef struct invocation invocation;

typedef struct {
  const char *name;
  const char *usage;         /* what follows the name: "FILE -o OUT" */
  const char *summary;       /* one line */
  const char *details;       /* a paragraph, or NULL */
  const char *example;       /* whole command lines */
  const command_flag *flags; /* the last has no name; or NULL */
  const char *game_flags;    /* game options it takes, by Lua name: "game data"; "*" for all */
  int min_arguments, max_arguments; /* -1 for no most */
  bool takes_rest;                  /* what follows -- is `rest`, not more arguments */
  int (*run)(const invocation *call);
} command;

typedef struct {
  command_flag flag;
  dodo_name spelling;        /* "--frame-ms" */
  const game_option *option; /* NULL for one of the command's own */
} known_flag;

/* Lists a command's own flags and then the game options that it takes. Returns how many. */
enum { MAX_FLAGS = 64 };
size_t list_flags(const command *subject, known_flag known[MAX_FLAGS]);

void help_overview(FILE *to, const command *const *commands, size_t count);
void help_command(FILE *to, const command *subject);

struct invocation {
  const command *command;
  settings chosen;         /* what the flags made of the options */
  dodo_options options;    /* `chosen.options`, for short */
  dodo_opcode_set opcodes; /* with those that the flags declare */
  const char **arguments, **rest;
  int argument_count, rest_count;
  const char **flag_names, **flag_values; /* in the order given */
  int flag_count;
};

/* Fills in a call whose `command` is set, from the words that follow the command's name. Free it
 * whether or not this succeeds. */
bool invocation_parse(invocation *call, int count, char **words, dodo_error *error);
void invocation_free(invocation *call);

/* The flag's last value, "" if it takes none, or NULL if it was not given. */
const char *flag_value(const invocation *call, const char *name);
bool flag_is(const invocation *call, const char *name, const char *value);
/* These leave the result alone if the flag was not given. */
bool flag_integer(const invocation *call, const char *name, int64_t least, int64_t most,
                  int64_t *value, dodo_error *error);
bool flag_duration(const invocation *call, const char *name, int64_t *ms, dodo_error *error);

/* The file that the flag names, or stdout if it was not given. */
output_file flag_output(const invocation *call, const char *name, output_kind kind);
/* Fails if the flag names the file that is the command's first argument, by any of its names. */
bool flag_spares_input(const invocation *call, const char *name, dodo_error *error);

#endif
