/* Addresses in the loaded code: what is there, and where labels lead. */
#include "runtime/vm/state.h"

static const code_area *area_of(const dodo_game *game, uint32_t address) {
  return &game->program.areas[address >> AREA_SHIFT];
}

static uint32_t file_offset(const dodo_game *game, uint32_t address) {
  return area_of(game, address)->start + (address & ((1U << AREA_SHIFT) - 1));
}

bool program_fetch(const dodo_game *game, uint32_t address, instruction *out, dodo_error *error) {
  const code_area *area = area_of(game, address);
  uint32_t at = file_offset(game, address);
  if (at < area->end)
    return decode(&game->opcodes, area->file->layout.bytes + at, area->end - at, out, error);
  out->op = NULL;
  return FAIL(error, DODO_FAULT,
              "the thread has run past the end of its code: the file is cut off, or the thread "
              "lacks an instruction that ends it");
}

bool program_ends_at(const dodo_game *game, uint32_t address) {
  const code_area *area = area_of(game, address);
  return area->file->from_source && file_offset(game, address) == area->end;
}

static bool in_header(const script *layout, uint32_t offset) {
  bool is_jump = offset == 0 || offset == layout->models_at || offset == layout->missions_at;
  return offset < layout->code_at && !is_jump;
}

bool program_resolve(const dodo_game *game, uint32_t from, int32_t label, bool may_be_negative,
                     uint32_t *address, dodo_error *error) {
  if (label < 0 && !may_be_negative)
    return FAIL(
        error, DODO_FAULT,
        "wild jump: the label %d is negative, but this opcode takes only labels in the main "
        "script",
        (int)label);
  uint32_t own = from >> AREA_SHIFT;
  uint32_t number = label >= 0 ? AREA_MAIN : own >= AREA_CLEO ? own : AREA_MISSION;
  uint32_t offset = label < 0 ? 0 - (uint32_t)label : (uint32_t)label;
  const code_area *area = &game->program.areas[number];
  static const char *const names[] = {"main script", "mission", "CLEO script"};
  const char *name = names[number < AREA_CLEO ? number : AREA_CLEO];
  if (!area->file)
    return FAIL(error, DODO_FAULT, "wild jump: the label %d lies in a %s, but none is loaded",
                (int)label, name);
  uint32_t size = area->end - area->start;
  if (offset >= size + area->file->from_source)
    return FAIL(error, DODO_FAULT, "wild jump to offset 0x%X of the %s, which ends at 0x%X",
                (unsigned)offset, name, (unsigned)size);
  if (number == AREA_MAIN && in_header(&area->file->layout, offset))
    return FAIL(error, DODO_FAULT, "wild jump to offset 0x%X, in the header; code starts at 0x%X",
                (unsigned)offset, (unsigned)area->file->layout.code_at);
  *address = number << AREA_SHIFT | offset;
  return true;
}

static int line_at(const assembly *code, uint32_t offset) {
  for (size_t low = 0, high = code->line_count; low < high;) {
    size_t middle = (low + high) / 2;
    if (code->lines[middle].offset == offset) return code->lines[middle].line;
    if (code->lines[middle].offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return 0;
}

code_place program_place(const dodo_game *game, uint32_t address) {
  const script_file *file = area_of(game, address)->file;
  uint32_t offset = file_offset(game, address);
  uint32_t base = file->layout.cleo ? 0 : game->program.areas[AREA_MISSION].start;
  return (code_place){
      file->name, offset,     line_at(&file->code, offset), &file->layout, &file->code.labels,
      base,       &file->code};
}

static uint32_t standing_at(const dodo_game *game, const script_thread *thread) {
  return thread == game->current ? game->address : thread->pc.address;
}

code_place game_place(const dodo_game *game, const script_thread *thread) {
  return thread->resume ? (code_place){0} : program_place(game, standing_at(game, thread));
}

bool game_peek(const dodo_game *game, const script_thread *thread, instruction *out) {
  dodo_error ignored;
  return !thread->resume && program_fetch(game, standing_at(game, thread), out, &ignored);
}

const script *game_main_script(const dodo_game *game) {
  const script_file *file = game->program.areas[AREA_MAIN].file;
  return file ? &file->layout : NULL;
}
