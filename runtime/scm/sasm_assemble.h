/* .sasm text to bytecode. */
#ifndef DODO_SCM_SASM_ASSEMBLE_H
#define DODO_SCM_SASM_ASSEMBLE_H

#include "runtime/scm/opcode.h"
#include "runtime/scm/symbols.h"

/* A float literal that GTA III cannot store as it was written. */
typedef struct {
  uint32_t offset; /* of its instruction */
  float written, stored;
} rounded_float;

/* All zero is empty. */
typedef struct {
  buffer bytes; /* a whole .scm file, or a .cs file */
  bool cleo;
  dodo_edition edition; /* as the text declares it, else as asked for, else GTA III */
  symbols names;
  rounded_float *rounded;
  size_t rounded_count, rounded_capacity;
} assembly;

/* Fills an empty assembly; setting its `cleo` first is like starting the text with .cleo.
 * `set->edition` may be DODO_AUTO. Messages start with "name:line:column: ". */
bool assemble(const opcode_set *set, const dodo_file *source, assembly *out, dodo_error *error);
void assembly_free(assembly *code);

#endif
