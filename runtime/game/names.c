/* Entities by the names of their variables. */
#include "runtime/vm/state.h"

typedef struct {
  const dodo_script *script; /* whose code uses it; or NULL */
  dodo_variable variable;
  int32_t handle;
} found_variable;

/* A local hides a global, and the newest thread's comes first. */
static bool find_variable(dodo_game *game, const char *name, found_variable *found,
                          dodo_error *error) {
  for (const script_thread *it = NULL; (it = thread_next(game, it));) {
    for (int depth = it->depth; depth >= 0 && !it->hosted; depth--) {
      uint32_t address = depth == it->depth ? thread_address(game, it) : it->stack[depth];
      dodo_place at = program_place(game, address);
      const dodo_variable *local = dodo_find_variable(at.script, at.offset, name);
      if (!local || !local->is_local) continue;
      *found = (found_variable){at.script, *local, thread_locals(game, it)[local->number].i};
      return true;
    }
  }
  *found = (found_variable){dodo_main_script(game), {.end = UINT32_MAX}};
  if (!dodo_find_global(game, name, false, &found->variable.number, error)) return false;
  found->handle = cell_load(globals_find(game, found->variable.number)).i;
  return true;
}

/* A bit for each kind of entity that the code takes this variable for; all if it never does. */
static unsigned kinds_of(const found_variable *it) {
  const dodo_code *code = it->script ? dodo_script_code(it->script, NULL) : NULL;
  const dodo_variable *variable = &it->variable;
  dodo_form form = variable->is_local ? DODO_FORM_LOCAL : DODO_FORM_GLOBAL;
  unsigned kinds = 0;
  for (const dodo_instruction *in = code ? code->first : NULL; in && in < code->end; in++) {
    if (variable->is_local && (in->offset < variable->start || in->offset >= variable->end))
      continue;
    for (const dodo_argument *use = in->arguments; use < in->arguments + in->count; use++)
      if (use->form == form && (uint32_t)use->value.i == variable->number &&
          use->operand->type >= DODO_OPERAND_CHAR)
        kinds |= 1U << (use->operand->type - DODO_OPERAND_CHAR);
  }
  return kinds ? kinds : ~0U;
}

static bool is_called(const game_stage *stage, uint32_t index, const char *name) {
  const char *own = stage_variable(stage, index);
  return own && name_equal(own + (*own == '$'), name + (*name == '$'));
}

/* A car and a char can have the same handle. The one that is called after the variable is meant,
 * and otherwise the kind that the code takes the variable for. */
dodo_entity_id dodo_find_named_entity(dodo_game *game, const char *name, dodo_error *error) {
  CHECK_GAME(game, error, name);
  found_variable found;
  game_stage *stage = find_variable(game, name, &found, error) ? stage_of(game, error) : NULL;
  if (!stage) return 0;
  if (!found.handle && is_called(stage, stage_player(stage)->variable, name))
    return stage_player(stage)->id;
  unsigned living = 0, gone = 0;
  for (entity_kind kind = ENTITY_CHAR; kind <= ENTITY_BLIP; kind++) {
    const entity *it = stage_find(stage, kind, found.handle);
    if (it && is_called(stage, it->variable, name)) return it->id;
    const removal *record = it ? NULL : stage_removal(stage, kind, found.handle);
    if (record && is_called(stage, record->variable, name))
      return dodo_find_entity(game, (dodo_entity_kind)kind, found.handle, error);
    living |= (unsigned)(it != NULL) << kind;
    gone |= (unsigned)(record != NULL) << kind;
  }
  unsigned kinds = living | gone ? kinds_of(&found) : 0;
  kinds &= kinds & living ? living : gone;
  for (entity_kind kind = ENTITY_CHAR; kind <= ENTITY_BLIP; kind++)
    if (kinds == 1U << kind)
      return dodo_find_entity(game, (dodo_entity_kind)kind, found.handle, error);
  return FAIL(error, DODO_ABSENT, "%.80s holds %d, which is the handle of %s", name,
              (int)found.handle, kinds ? "entities of several kinds" : "no entity");
}
