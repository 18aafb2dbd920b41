/* What dodo test shares with dodo run: the flags for tracing, and the session that flags ask for.
 */
#ifndef DODO_CLI_SESSION_FLAGS_H
#define DODO_CLI_SESSION_FLAGS_H

#include "tools/cli/command.h"
#include "tools/runner/session.h"

/* Rows for a command's flag table. A session obeys those that its command has. */
// clang-format off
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

#endif
