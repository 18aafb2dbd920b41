/* Single instructions for those who look into a script, and opcodes for those who extend a game. */
#include "runtime/scm/sasm_spell.h"
#include "runtime/vm/state.h"

/* ---- A game's opcodes ---- */

const dodo_opcode_set *dodo_game_opcodes(const dodo_game *game) {
  return game ? &game->opcodes : NULL;
}

bool dodo_declare(dodo_game *game, const char *signature, dodo_error *error) {
  CHECK_GAME(game, error, signature);
  if (!game_has_opcodes(game, error)) return false;
  if (game->scripts.count)
    return FAIL(error, DODO_MISUSE, "an opcode has to be declared before any script is loaded");
  const dodo_opcode_table *table = dodo_opcodes_with(game->opcodes.table, signature, error);
  if (table) game->opcodes.table = table;
  return table;
}

const char *dodo_call_text(const dodo_opcode_call *call, int index, size_t *size) {
  if (!call || !size || index < 0 || index >= call->count) return NULL;
  if (call->instruction) return operand_text(call->instruction, index, size);
  const char *text = call->strings ? call->strings[index] : NULL;
  if (index < call->op->operand_count && call->op->kinds[index] == KIND_TEXT)
    text = call->values[index].text;
  if (text) *size = strlen(text);
  return text;
}

dodo_argument dodo_call_argument(const dodo_opcode_call *call, int index) {
  dodo_argument out = {.variable = -1, .target = -1};
  if (!call || index < 0 || index >= call->count) return out;
  if (call->instruction) {
    dodo_place place = dodo_call_place(call);
    code_part from = {place.base, .relative = place.base || place.script->layout.cleo};
    return argument_of(&place.script->layout, from, call->instruction, index);
  }
  const opcode *op = call->op;
  size_t size = 0;
  out.operand = &op->operands[index < op->operand_count ? index : op->operand_count - 1];
  out.value.i = call->values[index].i;
  out.text = dodo_call_text(call, index, &size);
  out.text_size = (uint16_t)size;
  bool is_float = out.operand->type == DODO_OPERAND_FLOAT || call->floats >> index & 1;
  out.form = out.text ? DODO_FORM_TEXT : is_float ? DODO_FORM_FLOAT : DODO_FORM_INT;
  return out;
}

/* ---- Spelling ---- */

/* A script's own name for a global comes first. A label with no name goes by its offset. */
static bool spell_name(const spelling *how, buffer *out, const operand *it) {
  const dodo_game *game = how->user; /* or NULL */
  const dodo_script *file = how->file;
  if (it->tag == TAG_GLOBAL) {
    const char *name = name_map_name(&file->names.globals, it->value.u);
    if (!name && game) name = dodo_global_name(game, it->value.u);
    if (name) buffer_printf(out, "$%s", name);
    return name;
  }
  int64_t offset = script_label(&file->layout, how->part, it->value.i);
  if (offset < 0 && it->value.i < 0) return false;
  const char *name = offset < 0 ? NULL : dodo_script_label(file, (uint32_t)offset);
  if (name)
    buffer_printf(out, "@%s", name);
  else
    buffer_printf(out, "@at_%X", (unsigned)(offset < 0 ? it->value.i : offset));
  return true;
}

bool dodo_spell(const dodo_script *file, uint32_t offset, int index, const dodo_game *game,
                char *text, size_t size, dodo_error *error) {
  CHECK_GIVEN(error, file && text && size);
  *text = 0;
  instruction in;
  if (!script_fetch(file, offset, &in, error)) return false;
  if (index >= in.count)
    return FAIL(error, DODO_MISUSE, "%s has no operand %d here", in.op->name, index);
  buffer whole = {text, 0, size, .is_fixed = true};
  const dodo_script *main = game ? dodo_main_script(game) : file;
  spelling how = {spell_name, game, file, script_part_at(&file->layout, offset),
                  main ? &main->layout : NULL};
  if (index >= 0) {
    spell_operand(&whole, &how, &in, index);
  } else {
    buffer_printf(&whole, "%s%s", in.negated ? "NOT " : "", in.op->name);
    spell_operands(&whole, &how, &in);
  }
  return true;
}
