/* What a script's author called things, and which line each instruction came from. The assembler,
 * the compiler and Sanny Builder's trailers fill this in, and dodo_tools.h reads it. It has no say
 * in how the script runs. */
#ifndef DODO_SCM_SYMBOLS_H
#define DODO_SCM_SYMBOLS_H

#include "runtime/base/base.h"

/* All zero is empty. Offsets count from the start of the file. */
typedef struct {
  LIST(dodo_source) sources;
  LIST(dodo_line) lines;         /* one for each instruction, in order of offset */
  LIST(dodo_variable) variables; /* in order of declaration */
  name_map labels;               /* without the colon, to offsets; fill it with name_map_set */
  name_map globals;              /* without the $, to byte offsets; symbols_add_variable fills it */
  name_map local_names;          /* only owns the names that `variables` points to */
  bool bare_globals; /* the source writes a global with no $ before it, as GTA3script does */
} symbols;

/* Copies a text file's name and its lines. Files are numbered from 0. */
bool symbols_add_source(symbols *names, const dodo_file *file, dodo_error *error);
/* Copies the name. A global whose name is taken already is left out. */
bool symbols_add_variable(symbols *names, dodo_variable variable, dodo_error *error);

/* Whether both were made from the same text. */
bool symbols_equal(const symbols *a, const symbols *b);

#endif
