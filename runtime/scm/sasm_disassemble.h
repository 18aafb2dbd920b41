/* The old way to an instruction's text. Use dodo_tools.h instead: this goes once nothing includes
 * it. */
#ifndef DODO_SCM_SASM_DISASSEMBLE_H
#define DODO_SCM_SASM_DISASSEMBLE_H

#include "runtime/dodo_tools.h"
#include "runtime/vm/thread.h"

void instruction_text(buffer *out, const dodo_game *game, const script_thread *thread,
                      const instruction *in);

typedef dodo_byte_run instruction_part;
enum { MAX_PARTS = DODO_MAX_BYTE_RUNS };
size_t instruction_parts(const instruction *in, instruction_part parts[MAX_PARTS]);

#endif
