#include "opcodes/families.h"

const dodo_opcode_table *dodo_opcodes(void) {
  static const opcode_family *const families[] = {
      &flight_family,  &weapons_family, &inventory_family, &screen_family, &flow_family,
      &threads_family, &maths_family,   &compare_family,   &random_family, NULL};
  static const dodo_opcode_table table = {families, &catalogue, {0x035A, 0x03A6}};
  return &table;
}
