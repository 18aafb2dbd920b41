/* A jump into the middle of an instruction makes a thread run operands as opcodes. The fault that
 * follows is then the jump's, and not that of whatever those bytes happen to spell. This is worked
 * out only after a fault, so that running costs nothing. */
#include "runtime/scm/code_map.h"
#include "runtime/vm/state.h"

/* Whether bytes that are no proper instructions lead straight from one offset to another. */
static bool strays_to(const dodo_script *file, int64_t at, uint32_t to) {
  instruction in;
  dodo_error ignored;
  while (at >= 0 && at < to && (file->marks[at] & MARK_INSIDE) &&
         script_fetch(file, (uint32_t)at, &in, &ignored) && !(in.op->flags & OP_ENDS))
    at += in.size;
  return at == to;
}

void blame_stray_jump(dodo_game *game, const script_thread *thread, dodo_error *error) {
  dodo_place place = program_place(game, thread->pc);
  const dodo_script *file = place.script;
  if (error->status != DODO_FAULT || !file || place.offset >= file->layout.code_end) return;
  const uint8_t *marks = script_marks(file, error);
  const dodo_code *code =
      marks && (marks[place.offset] & MARK_INSIDE) ? dodo_script_code(file, error) : NULL;
  if (!code) return;
  int own = script_part_at(&file->layout, place.offset).mission;
  for (const dodo_instruction *it = code->first; it < code->end; it++) {
    if (!it->is_reached || !it->bad_label) continue;
    uint32_t start = script_part(&file->layout, it->mission).start;
    bool is_loaded = it->mission == own || start == game->state.mission.start;
    if (!is_loaded || !strays_to(file, it->arguments->target, place.offset)) continue;
    uint32_t jump = it->mission == own
                        ? thread->pc + it->offset - place.offset
                        : (uint32_t)AREA_MISSION << AREA_SHIFT | (it->offset - start);
    (void)FAULT(error, "bad-jump",
                "it goes to the middle of an instruction, so the game runs operands as opcodes, "
                "as far as offset 0x%X; aim it at the start of one",
                (unsigned)place.offset);
    interpret_blame(game, thread, jump, error);
    return;
  }
}
