#include "bindings/text/operands.h"

call_operand operand_of(const dodo_opcode_call *call, int index) {
  call_operand it = {declared_operand(call->op, index), DODO_FORM_INT, {call->values[index].i}};
  dodo_operand_type type = it.declared->type;
  bool is_open = type == DODO_OPERAND_STRING || type == DODO_OPERAND_REST;
  if (type == DODO_OPERAND_TEXT || is_open) it.text = dodo_call_text(call, index, &it.text_size);
  if (it.text)
    it.form = DODO_FORM_TEXT;
  else if (type == DODO_OPERAND_FLOAT ||
           (type == DODO_OPERAND_REST && dodo_call_argument(call, index).form == DODO_FORM_FLOAT))
    it.form = DODO_FORM_FLOAT;
  return it;
}

unsigned id_of_call(const dodo_opcode_call *call) {
  return dodo_opcode_id(dodo_game_opcodes(call->game), call->op) |
         (call->negated ? NOT_BIT_OF_ID : 0);
}
