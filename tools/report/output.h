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

/* ---- output_file.c ----
 * The one rule for every file that a command writes: without --force, nothing that a person wrote
 * or edited is lost.
 *
 * So a file is replaced only if it is empty, holds the result already, or is an earlier result of
 * the same kind that nobody has edited. To tell, dodo ends a text with a seal where its format has
 * comments. The seal is a comment with a checksum of the text before it. */

typedef enum {
  OUTPUT_NONE,
  OUTPUT_DATA,     /* a game's data file, which cannot be told from one that a person wrote */
  OUTPUT_PATH,     /* the same, but made from a file of another kind, which it must not replace */
  OUTPUT_BYTECODE, /* replaces other bytecode, which is compiled and not written by hand */
  OUTPUT_COVERAGE, /* replaces another file in lcov's format, for the same reason */
  OUTPUT_SASM,     /* this and those below are sealed */
  OUTPUT_LUA,
  OUTPUT_HTML,
  OUTPUT_SVG
} output_kind;

typedef struct {
  const char *path; /* NULL or "-" for stdout */
  output_kind kind;
  bool force;
  const char *owner; /* if set, such as to a script's name, the seal holds only for this owner */
} output_file;

/* Refuses, even with --force, a name that must be a slip: that of the input, which may be NULL, or
 * one with the ending of another kind of file. `flag` is the one that gave the name. */
bool output_check_name(const output_file *to, const char *flag, const char *input,
                       dodo_error *error);

/* Whether the file is missing or may be replaced; the error says why not. `result` is what would
 * replace it, or NULL if that is not known yet. */
bool output_may_replace(const output_file *to, const dodo_file *result, dodo_error *error);

/* Writes the result under that rule, whole or not at all, and makes any folders on the way. */
bool output_save(const output_file *to, const dodo_file *result, dodo_error *error);

/* The same, but it reports any failure, and returns the exit status. */
int output_write(const output_file *to, const dodo_file *result);
int output_write_buffer(const output_file *to, buffer *result); /* frees the buffer */
int write_result(buffer *result);                               /* the same, to stdout */

#endif
