/* Addresses in the loaded code: what is there, and where labels lead. */
#include "runtime/vm/state.h"

typedef struct {
  const dodo_script *file; /* NULL if nothing is loaded here */
  uint32_t start, end;     /* in the file */
} code_area;

const dodo_script *dodo_main_script(const dodo_game *game) {
  return game && game->state.main_script ? game->scripts.items[game->state.main_script - 1] : NULL;
}

static code_area area_of(const dodo_game *game, uint32_t address) {
  uint32_t number = address >> AREA_SHIFT;
  code_part mission = game->state.mission;
  if (number == AREA_MISSION)
    return (code_area){mission.end ? dodo_main_script(game) : NULL, mission.start, mission.end};
  const dodo_script *file =
      number == AREA_MAIN ? dodo_main_script(game) : cleo_file_at(game, number - AREA_MISSION - 1);
  return (code_area){file, 0, file ? file->area_end : 0};
}

static uint32_t file_offset(code_area area, uint32_t address) {
  return area.start + (address & ((1U << AREA_SHIFT) - 1));
}

bool program_fetch(const dodo_game *game, uint32_t address, instruction *out, dodo_error *error) {
  code_area area = area_of(game, address);
  uint32_t at = file_offset(area, address);
  if (area.file && at < area.end) {
    if (!decode(&game->opcodes, area.file->layout.bytes + at, area.end - at, out, error))
      return false;
    for (operand *it = out->operands; it < out->operands + out->count; it++)
      if (it->tag == TAG_STRING || it->tag == TAG_TEXT) it->value.u = address + it->at;
    return true;
  }
  out->op = NULL;
  return FAULT(error, "past-the-end",
               "the thread has run past the end of its code: the file is cut off, or the thread "
               "lacks an instruction that ends it");
}

bool program_string(const dodo_game *game, uint32_t address, char text[MAX_STRING + 1],
                    dodo_error *error) {
  bool is_area = address >> AREA_SHIFT <= AREA_MISSION + cleo_file_count(game);
  code_area area = is_area ? area_of(game, address) : (code_area){0};
  uint32_t at = file_offset(area, address);
  const uint8_t *bytes = area.file && at + 1 < area.end ? area.file->layout.bytes + at : NULL;
  size_t start = bytes && *bytes == TAG_STRING ? 2 : 0, size = start ? bytes[1] : TEXT_SIZE;
  if (!bytes || at + start + size > area.end || (!start && !is_printable(*bytes)))
    return FAULT(error, "bad-address",
                 "0x%X is not the address of a string in a script, and dodo has none of the "
                 "game's other memory",
                 (unsigned)address);
  memcpy(text, bytes + start, size);
  text[size] = 0;
  return true;
}

bool program_ends_at(const dodo_game *game, uint32_t address) {
  code_area area = area_of(game, address);
  return area.file && area.file->is_sasm && file_offset(area, address) == area.end;
}

static bool in_header(const script *layout, uint32_t offset) {
  bool is_jump = offset == 0 || offset == layout->models_at || offset == layout->missions_at;
  return offset < layout->code_at && !is_jump;
}

bool program_resolve(const dodo_game *game, uint32_t from, const opcode *op, int32_t label,
                     uint32_t *address, dodo_error *error) {
  if (label < 0 && op->flags & OP_MAIN_LABEL)
    return FAULT(
        error, "bad-jump",
        "wild jump: the label %d is negative, but this opcode takes only labels in the main "
        "script",
        (int)label);
  uint32_t own = from >> AREA_SHIFT;
  uint32_t number = label >= 0 ? AREA_MAIN : own > AREA_MISSION ? own : AREA_MISSION;
  uint32_t offset = label < 0 ? 0 - (uint32_t)label : (uint32_t)label;
  code_area area = area_of(game, number << AREA_SHIFT);
  static const char *const names[] = {"main script", "mission", "CLEO script"};
  const char *name = names[number > AREA_MISSION ? AREA_MISSION + 1 : number];
  if (!area.file)
    return FAULT(error, "bad-jump", "wild jump: the label %d lies in a %s, but none is loaded",
                 (int)label, name);
  uint32_t size = area.end - area.start;
  if (offset >= size + area.file->is_sasm)
    return FAULT(error, "bad-jump", "wild jump to offset 0x%X of the %s, which ends at 0x%X",
                 (unsigned)offset, name, (unsigned)size);
  if (number == AREA_MAIN && in_header(&area.file->layout, offset))
    return FAULT(error, "bad-jump", "wild jump to offset 0x%X, in the header; code starts at 0x%X",
                 (unsigned)offset, (unsigned)area.file->layout.code_at);
  *address = number << AREA_SHIFT | offset;
  return true;
}

dodo_place program_place(const dodo_game *game, uint32_t address) {
  code_area area = area_of(game, address);
  const dodo_script *file = area.file;
  if (!file) return (dodo_place){0};
  uint32_t offset = file_offset(area, address);
  dodo_origin origin = dodo_script_origin(file, offset);
  return (dodo_place){file, origin.line ? origin.file : file->name, offset, origin.line,
                      file->layout.cleo ? 0 : game->state.mission.start};
}

dodo_place dodo_call_place(const dodo_opcode_call *call) {
  return call && call->instruction ? program_place(call->game, call->game->address)
                                   : (dodo_place){0};
}

dodo_name program_where(const dodo_game *game, uint32_t address) {
  dodo_place at = program_place(game, address), now = program_place(game, game->address);
  dodo_name where;
  if (!at.line)
    snprintf(where.text, sizeof where.text, "at +0x%X", (unsigned)at.offset);
  else if (at.file == now.file)
    snprintf(where.text, sizeof where.text, "on line %d", at.line);
  else
    snprintf(where.text, sizeof where.text, "at %.48s:%d", file_base_name(at.file), at.line);
  return where;
}
