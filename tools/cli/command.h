/* One subcommand: its help, its flags, and what it is given when it runs. */
#ifndef DODO_CLI_COMMAND_H
#define DODO_CLI_COMMAND_H

#include "runtime/game/option_table.h"
#include "tools/report/output.h"
#include "tools/runner/session.h"

typedef struct {
  const char *name;  /* "format", for --format */
  char letter;       /* 'o', for -o; or 0 */
  const char *value; /* what help calls its value; NULL if it takes none */
  const char *help;
  const char *const *choices; /* if set, the only values allowed; the last is NULL */
  output_kind writes;         /* if it names a file to write; the command then takes --force too */
} command_flag;

typedef struct invocation invocation;

typedef struct {
  const char *name;
  /* What follows the name, which the parser enforces: "BASE MOD... -o OUT", "FILE [-- ARG...]". */
  const char *usage;
  const char *summary;       /* one line */
  const char *details;       /* a paragraph */
  const char *example;       /* whole command lines */
  const command_flag *flags; /* the last has no name; or NULL */
  const char *game_flags;    /* game options it takes, by Lua name: "game data"; "*" for all */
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

struct invocation {
  const command *command;
  settings chosen;                /* what the flags made of the options */
  dodo_options options;           /* `chosen.options`, for short */
  dodo_opcode_set opcodes;        /* with those that the flags declare */
  const char **arguments, **rest; /* `rest` is the usage's [-- ARG...] */
  int argument_count, rest_count;
  const char **flag_names, **flag_values; /* in the order given */
  int flag_count;
};

/* Fills in a call whose `command` is set, from the words that follow the command's name, which end
 * with NULL. Free it whether or not this succeeds. */
bool invocation_parse(invocation *call, int count, char **words, dodo_error *error);
void invocation_free(invocation *call);

/* The flag's last value, "1" if it takes none, or NULL if it was not given. */
const char *flag_value(const invocation *call, const char *name);
bool flag_is(const invocation *call, const char *name, const char *value);
/* This leaves the result alone if the flag was not given. */
bool flag_integer(const invocation *call, const char *name, int64_t least, int64_t most,
                  int64_t *value, dodo_error *error);

/* The file that the flag names, or stdout if it was not given. */
output_file flag_output(const invocation *call, const char *name);

/* ---- What dodo test shares with dodo run ---- */

/* Rows for a command's flag table. A session obeys those that its command has. */
// clang-format off
#define TRACE_FLAGS \
  {"trace", 0, NULL, "print each opcode and each world event"}, \
  {"trace-format", 0, "NAME", "trace as text (default), or json for JSON Lines", text_or_json}, \
  {"trace-filter", 0, "LIST", "trace only these events, aircraft, threads and opcodes, such as " \
                              "hit,033C; part of an opcode's name will do"}
// clang-format on

extern const char *const text_or_json[];

/* Fills in the session that the flags ask for, and opens it. */
bool session_from_flags(session *run, const invocation *call, session_observer *observer,
                        dodo_error *error);

#endif
