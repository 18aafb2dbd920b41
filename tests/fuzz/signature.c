/* Any text is declared or refused. What is declared is found, and code with it comes back. */
// seeds: tests/fuzz/seeds/signature
#include "tests/c/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  char *signature = copy_bytes(bytes, size);
  opcode_set set = {signature ? dodo_opcodes_with(dodo_opcodes(), signature, NULL) : NULL, DODO_VC};
  free(signature);
  if (!set.table) return 0;
  const opcode *op = set.table->rows;
  if (dodo_opcode_by_id(&set, op->id, NULL) != op ||
      dodo_opcode_by_name(&set, op->name, NULL) != op)
    abort();
  buffer code = {0};
  write_little(&code, op->id, 2);
  for (int i = 0; i < op->operand_count; i++) buffer_add(&code, "\2\10\0", 3);
  buffer_add(&code, bytes, size);
  require_round_trip(&set, &(dodo_file){"fuzz.cs", code.bytes, code.size});
  buffer_free(&code);
  dodo_free_opcodes(set.table);
  return 0;
}
