/* Results go to stdout, and errors and warnings to stderr. main reports a failed write. */
#ifndef DODO_REPORT_OUTPUT_H
#define DODO_REPORT_OUTPUT_H

#include "runtime/base/base.h"

enum { EXIT_FINE, EXIT_FAILED, EXIT_USAGE };

/* Prints the error as "place: error: cause", and returns the exit status that suits it:
 * EXIT_FAILED for a script fault, else EXIT_USAGE. */
int report_error(const dodo_error *error);
/* The same for an error of a game, whose advice can then be more exact. */
int report_game_error(const dodo_error *error, const dodo_game *game);
/* The same for a message that has no place. */
int report_message(dodo_status status, const char *message);
/* Prints text of any length as an error. Its first `place_size` bytes are its place and ": ". */
void report_placed(const char *text, size_t place_size);
void report_warning(const char *place, const char *message);
/* Says that a result rests on these invented files, if there are any: see dodo_samples_read. */
void report_sample(FILE *to, unsigned samples);

/* Prints users' text, with control characters other than line ends and tabs spelled out. */
void print_text(FILE *to, const char *text, size_t size);
PRINTF(2) void print_line(FILE *to, const char *format, ...); /* the same, and ends the line */

/* Prints findings as "file:line: error: message [rule]", errors first, many like ones folded. */
void report_diagnostics(FILE *to, const dodo_diagnostic *items, size_t count);

bool is_stdout(const char *path); /* "-"; false for NULL */

/* Keeps the real stdout for a format that programs read: from now on, whatever else is written
 * there goes to stderr. That includes the output of a second caller. */
FILE *reserve_stdout(dodo_error *error);

/* Returns `status` if all the output has arrived; otherwise says so, and returns EXIT_USAGE. */
int finish_output(int status);

typedef enum { ANSI_OFF, ANSI_BOLD, ANSI_DIM, ANSI_RED, ANSI_GREEN, ANSI_YELLOW } ansi_style;
/* The escape sequence on a terminal without NO_COLOR, else "". */
const char *ansi(FILE *to, ansi_style style);

void print_heading(FILE *to, const char *title);
void print_indented(FILE *to, const char *lines);
/* Continues a line that is `column` wide, and keeps the text right of `margin`. */
void print_wrapped(FILE *to, const char *text, int column, int margin);

#endif
