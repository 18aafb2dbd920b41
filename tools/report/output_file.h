/* The one rule for every file that a command writes: without --force, nothing that a person wrote
 * or edited is lost.
 *
 * So a file is replaced only if it is empty, holds the result already, or is an earlier result of
 * the same kind that nobody has edited. To tell, dodo ends a text with a seal where its format has
 * comments. The seal is a comment with a checksum of the text before it. */
#ifndef DODO_REPORT_OUTPUT_FILE_H
#define DODO_REPORT_OUTPUT_FILE_H

#include "runtime/base/base.h"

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
