/* Prints a game's events as they happen: all that --trace asks for, or what the player sees. */
#ifndef DODO_REPORT_TRACER_H
#define DODO_REPORT_TRACER_H

#include "bindings/cli/command.h"

#include <stdio.h>

extern const char *const trace_formats[];

// clang-format off
#define TRACE_FLAGS \
  {"trace", 0, NULL, "print each opcode and each world event"}, \
  {"trace-format", 0, "NAME", "trace as text (default), or json for JSON Lines", trace_formats}, \
  {"trace-filter", 0, "LIST", "trace only these events, aircraft, threads and opcodes, such as " \
                              "hit,033C; part of an opcode's name will do"}
// clang-format on

typedef struct tracer tracer;

/* `shows_screen` asks for texts and packages when there is no trace. */
tracer *tracer_new(const invocation *call, bool shows_screen, dodo_error *error);
/* Warns if the filter let nothing through. */
void tracer_free(tracer *printer);

/* `mission` may be NULL. */
bool tracer_begin(tracer *printer, dodo_game *game, const char *mission, dodo_error *error);
void tracer_end(tracer *printer, const dodo_game *game);

#endif
