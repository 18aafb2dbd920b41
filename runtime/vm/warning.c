/* The records of a running script's mistakes: the faults that stop it, and the warnings. */
#include "runtime/vm/state.h"

typedef struct {
  dodo_diagnostic warning; /* its message is written when it is asked for */
  int64_t times;
} skipped_opcode;

static size_t warning_count(const dodo_game *game) {
  return game->blocks[BLOCK_WARNINGS].size / sizeof(dodo_diagnostic);
}

/* A warning with no offset is about a call from the host, and is told apart by its message. */
static bool is_known(const dodo_game *game, const dodo_diagnostic *new) {
  const dodo_diagnostic *all = game->blocks[BLOCK_WARNINGS].bytes;
  for (size_t i = 0; i < warning_count(game); i++)
    if (all[i].offset == new->offset && !strcmp(all[i].rule, new->rule) &&
        !strcmp(all[i].file, new->file) &&
        (new->offset >= 0 || !strcmp(all[i].message, new->message)))
      return true;
  return false;
}

/* The first variable with a name that an instruction reads, or else its model's name; or "". */
static dodo_name subject_of(const dodo_game *game, dodo_place place, const instruction *in) {
  dodo_name subject = {""};
  for (int i = 0; !*subject.text && i < in->count && i < in->op->operand_count; i++) {
    dodo_argument it = argument_of(&place.script->layout, (code_part){0}, in, i);
    if (it.variable < 0 && it.operand->type == DODO_OPERAND_MODEL) {
      const char *model = dodo_constant_name(&game->opcodes, in->op, i, it.value.i);
      if (model) SET_TEXT(subject.text, model);
      break;
    }
    if (it.operand->is_read) subject = argument_name(place.script, place.offset, it);
  }
  return subject;
}

/* Fills in a record's script, source line, opcode and subject. */
static void describe_instruction(const dodo_game *game, const script_thread *thread,
                                 uint32_t address, dodo_error *record) {
  dodo_place place = program_place(game, address);
  dodo_error ignored;
  instruction in;
  SET_TEXT(record->script, thread->name);
  if (place.line) SET_TEXT(record->source, dodo_script_origin(place.script, place.offset).text);
  if (!program_fetch(game, address, &in, &ignored)) return;
  record->opcode = (int)dodo_opcode_id(&game->opcodes, in.op);
  if (!*record->subject) SET_TEXT(record->subject, subject_of(game, place, &in).text);
}

void call_blame(const dodo_game *game, const opcode *op, const char *gap, dodo_error *error) {
  unsigned id = dodo_opcode_id(&game->opcodes, op);
  error_prepend(error, "%04X %s%s", id, op->name, gap);
  error->opcode = (int)id;
}

bool interpret_blame(const dodo_game *game, const script_thread *thread, uint32_t address,
                     dodo_error *error) {
  dodo_error ignored;
  instruction in;
  program_fetch(game, address, &in, &ignored);
  dodo_place place = program_place(game, address);
  /* The end of the code has no line, so in GTA3script the last instruction before it is named. */
  if (!strcmp(error->rule, "past-the-end") && place.script && place.script->names.bare_globals)
    while (place.offset > place.script->layout.code_at &&
           !(place = program_place(game, --address)).line)
      continue;
  if (error->status == DODO_MISUSE || error->status == DODO_ABSENT) error->status = DODO_FAULT;
  error_prepend(error, "in thread '%s', frame %lld: ", thread->name,
                (long long)world_frame(game->world));
  if (in.op) call_blame(game, in.op, " ", error);
  error_at_offset(error, place.file, place.offset, place.line);
  describe_instruction(game, thread, address, error);
  if (thread->overwritten)
    error_append(
        error,
        "\n  Another mission was loaded while this one ran, and took the place of its code.");
  return false;
}

static void warning_start(const dodo_game *game, dodo_diagnostic *warning, const char *rule) {
  error_clear(warning);
  warning->is_error = false;
  SET_TEXT(warning->rule, rule);
  SET_TEXT(warning->file, "dodo");
  if (!game->current || game->current->hosted) return;
  dodo_place place = program_place(game, game->address);
  SET_TEXT(warning->file, place.file);
  warning->offset = (int)place.offset;
  warning->line = place.line;
}

void game_warn(dodo_game *game, const char *rule, const char *format, ...) {
  dodo_diagnostic new;
  warning_start(game, &new, rule);
  if (is_known(game, &new)) return; /* so a loop need not word it each time */
  va_list values;
  va_start(values, format);
  vsnprintf(new.message, sizeof new.message, format, values);
  va_end(values);
  if (warning_count(game) == MAX_WARNINGS || is_known(game, &new)) return;
  if (new.offset >= 0) describe_instruction(game, game->current, game->address, &new);
  dodo_diagnostic *kept = block_add(&game->blocks[BLOCK_WARNINGS], sizeof new, &(dodo_error){0});
  if (kept) *kept = new;
  game->lost_warning |= !kept;
}

bool game_note_skip(dodo_game *game, const opcode *op, dodo_error *error) {
  state_block *block = &game->blocks[BLOCK_SKIPS];
  skipped_opcode *all = block->bytes;
  for (size_t i = 0; i < block->size / sizeof *all; i++) {
    if (all[i].warning.opcode != op->id) continue;
    all[i].times++;
    return true;
  }
  skipped_opcode *first = block_add(block, sizeof *first, error);
  if (!first) return false;
  warning_start(game, &first->warning, "skipped-opcode");
  SET_TEXT(first->warning.subject, op->name);
  SET_TEXT(first->warning.reason, op->flags & OP_NOT_ON_PC ? "not-in-game" : "no-handler");
  first->warning.opcode = op->id;
  first->times = 1;
  return true;
}

/* Those about files come first, then the scripts' mistakes, then the opcodes that did not run. */
const dodo_diagnostic *dodo_diagnostic_at(const dodo_game *game, size_t index) {
  if (!game) return NULL;
  if (index < game->found.count) return &game->found.items[index];
  index -= game->found.count;
  if (index < warning_count(game))
    return (const dodo_diagnostic *)game->blocks[BLOCK_WARNINGS].bytes + index;
  index -= warning_count(game);
  if (index >= game->blocks[BLOCK_SKIPS].size / sizeof(skipped_opcode)) return NULL;
  skipped_opcode *it = (skipped_opcode *)game->blocks[BLOCK_SKIPS].bytes + index;
  *it->warning.message = 0;
  error_append(&it->warning, "%04X %s %s, and was skipped %lld time%s",
               (unsigned)it->warning.opcode, it->warning.subject,
               strcmp(it->warning.reason, "no-handler") ? "is not in the game" : "has no handler",
               (long long)it->times, it->times == 1 ? "" : "s");
  return &it->warning;
}
