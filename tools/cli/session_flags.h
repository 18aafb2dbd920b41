/* The flags of the commands that run files, and the session that they ask for. */
#ifndef DODO_CLI_SESSION_FLAGS_H
#define DODO_CLI_SESSION_FLAGS_H

#include "tools/cli/command.h"
#include "tools/runner/session.h"

/* Rows for a command's flag table. A session obeys those that its command has. */
// clang-format off
#define BYTECODE_FLAGS \
  {"for", 0, "TIME", "bytecode: stop after this much game time, such as 90s " \
                     "(default " TEXT_OF(DEFAULT_RUN_HOURS) "h)"}, \
  {"mission", 0, "NAME", "bytecode: run only this mission (or number), until it ends"}, \
  {"boot", 0, NULL, "bytecode: first run the main script's set-up, for --mission"}, \
  {"main", 0, "FILE", "bytecode: the main script beside which a CLEO script runs"}, \
  {"with", 0, "FILE", "bytecode: a Lua file that returns a function, to be given the game first"}

#define TRACE_FLAGS \
  {"trace", 0, NULL, "print each opcode and each world event"}, \
  {"trace-format", 0, "NAME", "trace as text (default), or json for JSON Lines", text_or_json}, \
  {"trace-filter", 0, "LIST", "trace only these events, aircraft, threads and opcodes, such as " \
                              "hit,033C; part of an opcode's name will do"}
// clang-format on

extern const char *const text_or_json[];

/* Fills in the session and opens it. */
bool session_from_flags(session *run, const invocation *call, session_observer *observer,
                        dodo_error *error);

/* A whole session, for the command's first argument. Returns the exit status. */
int session_main(const invocation *call, session_observer *observer);

#endif
