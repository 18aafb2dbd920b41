/* .sasm text to bytecode. */
#ifndef DODO_SCM_SASM_ASSEMBLE_H
#define DODO_SCM_SASM_ASSEMBLE_H

#include "runtime/base/names.h"
#include "runtime/dodo_tools.h"
#include "runtime/scm/opcode.h"

typedef dodo_line source_line;

/* A float literal that GTA III cannot store as it was written. */
typedef struct {
  source_line place; /* of its instruction */
  float written, stored;
} rounded_float;

/* All zero is empty. */
typedef struct {
  buffer bytes; /* a whole .scm file, or a .cs file */
  bool cleo;
  dodo_edition edition; /* as the text declares it, else as asked for, else GTA III */
  name_map globals;     /* without the $, to byte offsets */
  name_map labels;      /* without the colon, to file offsets */
  source_line *lines;   /* of each instruction, in order of offset */
  size_t line_count, line_capacity;
  rounded_float *rounded;
  size_t rounded_count, rounded_capacity;
} assembly;

/* Fills an empty assembly; setting its `cleo` first is like starting the text with .cleo.
 * `set->edition` may be DODO_AUTO. Messages start with "name:line:column: ". */
bool assemble(const opcode_set *set, const dodo_file *source, assembly *out, dodo_error *error);
void assembly_free(assembly *code);

#endif
