/* Bytecode to .sasm text. */
#ifndef DODO_SCM_SASM_DISASSEMBLE_H
#define DODO_SCM_SASM_DISASSEMBLE_H

#include "runtime/vm/thread.h"

/* A whole .scm or .cs file, as text that assembles to the same bytes; or, if `mission` is not
 * negative, only that mission's part of the text. `set->edition` may be DODO_AUTO. */
bool disassemble(const opcode_set *set, const dodo_file *file, int mission, buffer *out,
                 dodo_error *error);

/* Adds the instruction at which a thread stands, without its number or a newline:
 * "NOT IS_INT_VAR_EQUAL_TO_NUMBER $stage 2". */
void instruction_text(buffer *out, const dodo_game *game, const script_thread *thread,
                      const instruction *in);

/* A run of an instruction's bytes that means one thing. */
typedef struct {
  uint8_t at, size;
  char meaning[120]; /* "opcode 033A, low byte first", "tag 4: a 1-byte integer", "time = 0" */
} instruction_part;

enum { MAX_PARTS = 2 * MAX_OPERANDS + 2 };

/* Labels every byte, in order, and returns the number of parts. */
size_t instruction_parts(const instruction *in, instruction_part parts[MAX_PARTS]);

#endif
