/* The header that the assembler gives a .scm file. The disassembler builds it too, to find where
 * a file differs. */
#ifndef DODO_SCM_SASM_HEADER_H
#define DODO_SCM_SASM_HEADER_H

#include "runtime/scm/script.h"

typedef struct {
  dodo_edition edition;
  uint32_t globals_size;
  const void *models; /* MODEL_NAME_SIZE bytes each, from entry 0 */
  uint32_t model_count;
  const uint32_t *missions; /* where each starts, counted from the end of the header */
  uint32_t mission_count;
  uint32_t code_size;
} header;

uint32_t header_size(const header *plan);
void header_write(buffer *out, const header *plan);

/* The low `size` bytes of the value, low byte first. */
void write_little(buffer *out, uint32_t value, int size);

#endif
