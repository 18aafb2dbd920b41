/* Globals, locals and the flag: reading, writing, and telling what has changed. */
#include "tools/debugger/debugger.h"

#include <ctype.h>

#define EXPRESSION_SIGNS " .:()[]+*/#"

enum { MAX_CHANGES_SHOWN = 20, FIRST_GLOBAL = 8, TIMERS_FROM = DODO_LOCALS - 2 };

/* ---- Finding and reading ---- */

/* The place from which a thread sees the names of variables. */
static dodo_place scope_of(const debugger *self, dodo_thread_id id) {
  dodo_place place = thread_of(self, id).place;
  return place.script ? place : (dodo_place){.script = dodo_main_script(self->game)};
}

bool read_variable(const debugger *self, variable *it) {
  if (it->kind == VARIABLE_GLOBAL) return dodo_global(self->game, it->index, &it->value, NULL);
  dodo_thread thread = thread_of(self, it->thread);
  if (thread.id) it->value.i = it->kind == VARIABLE_FLAG ? thread.flag : thread.locals[it->index].i;
  return thread.id;
}

static bool need_thread(debugger *self, variable *it) {
  return read_variable(self, it) ||
         REFUSE(self, "no thread is running, and only a thread has a flag and locals");
}

bool parse_variable(debugger *self, const char *typed, variable *out) {
  *out = (variable){VARIABLE_LOCAL, 0, self->thread};
  size_t digits = strspn(typed, "0123456789");
  dodo_place scope = scope_of(self, self->thread);
  const dodo_variable *named = dodo_find_variable(scope.script, scope.offset, typed);
  if (named && named->is_local) {
    out->index = named->number;
  } else if (name_equal(typed, "flag") && !(named && is_compiled(scope))) {
    out->kind = VARIABLE_FLAG;
  } else if (digits && strcmp(typed + digits, "@") == 0) {
    if (!parse_digits(typed, digits, 10, &out->index) || out->index >= DODO_LOCALS)
      return REFUSE(self, "the locals are 0@ to %d@", DODO_LOCALS - 1);
  } else if (!*typed || strpbrk(typed, EXPRESSION_SIGNS)) {
    return REFUSE(self,
                  "expected a variable, such as name, $2, &8, 0@ or flag; lua takes expressions");
  } else {
    out->kind = VARIABLE_GLOBAL;
    SET_TEXT(out->name.text, typed);
    return dodo_find_global(self->game, typed, false, &out->index, &self->error) &&
           dodo_global(self->game, out->index, &out->value, &self->error);
  }
  return need_thread(self, out);
}

static size_t slot_of(const variable *it) {
  if (it->kind == VARIABLE_LOCAL) return DODO_FIRST_LOCAL + it->index;
  size_t cell = it->index / sizeof(int32_t);
  return it->index < SCRIPT_BYTES ? cell : DODO_VARIABLES + cell % LUA_SLOTS;
}

/* Reads the script's globals in turn, and then those that Lua has made. `it` and `names`, which
 * counts the named globals that have been passed, start as zero. */
static bool next_global(const debugger *self, variable *it, size_t *names) {
  it->index += it->index ? sizeof(int32_t) : FIRST_GLOBAL;
  if (it->index < SCRIPT_BYTES && read_variable(self, it)) return true;
  while (dodo_global_at(self->game, (*names)++, &it->index))
    if (it->index >= SCRIPT_BYTES && read_variable(self, it)) return true;
  return false;
}

/* ---- Showing ---- */

phrase variable_name(const debugger *self, const variable *it) {
  if (it->kind == VARIABLE_FLAG) return phrase_of("flag");
  dodo_place scope = scope_of(self, it->thread);
  bool is_local = it->kind == VARIABLE_LOCAL;
  /* A global that the script does not name may have been named by Lua. */
  const char *given = is_local ? NULL : dodo_global_name(self->game, it->index);
  if (given && !dodo_script_variable(scope.script, scope.offset, false, it->index))
    return phrase_of("$%.100s", given);
  return phrase_of("%s", dodo_variable_name(scope.script, scope.offset, is_local, it->index).text);
}

void note_types(debugger *self, const dodo_opcode_call *call) {
  for (int i = 0; i < call->count; i++) {
    dodo_argument used = dodo_call_argument(call, i);
    if (used.variable < 0 || used.operand->type == DODO_OPERAND_REST) continue;
    type_hint use = {call->values[i].i, used.operand->type, true, call->op->id, (uint16_t)i};
    type_hint *hint = &self->hints[used.variable];
    /* A handle or a model that is only copied or compared is still one. */
    if (use.type != DODO_OPERAND_INT || hint->type < DODO_OPERAND_MODEL || hint->bits != use.bits)
      *hint = use;
  }
}

/* GTA3script declares which variables are floats. A local's hint may be another thread's, unless
 * the bits agree. */
static dodo_operand_type type_of(const debugger *self, const variable *it) {
  if (it->kind == VARIABLE_FLAG) return DODO_OPERAND_INT;
  bool is_local = it->kind == VARIABLE_LOCAL;
  const type_hint *hint = &self->hints[slot_of(it)];
  dodo_place scope = scope_of(self, it->thread);
  const dodo_variable *declared =
      is_compiled(scope) ? dodo_script_variable(scope.script, scope.offset, is_local, it->index)
                         : NULL;
  if (declared && declared->is_float) return DODO_OPERAND_FLOAT;
  if (hint->has_type && (!is_local || hint->bits == it->value.i)) return hint->type;
  bool looks_float = !declared && fabsf(it->value.f) > 1e-4F && fabsf(it->value.f) < 1e7F;
  return looks_float ? DODO_OPERAND_FLOAT : DODO_OPERAND_INT;
}

/* A float is spelt as in .sasm, with a point even if it is whole. */
static phrase value_name(const debugger *self, const variable *it) {
  if (it->kind == VARIABLE_FLAG) return phrase_of(it->value.i ? "true" : "false");
  if (type_of(self, it) != DODO_OPERAND_FLOAT) return phrase_of("%d", it->value.i);
  number_text real = number_shortest(it->value.f);
  return phrase_of(strpbrk(real.text, ".en") ? "%s" : "%s.0", real.text);
}

phrase change_phrase(const debugger *self, const variable *it, int32_t old) {
  variable before = {it->kind, it->index, it->thread, {old}};
  return phrase_of("%s: %s -> %s", variable_name(self, it).text, value_name(self, &before).text,
                   value_name(self, it).text);
}

static void show_variable(const debugger *self, const variable *it, const char *note) {
  SAY("%s = %s%s", variable_name(self, it).text, value_name(self, it).text, note);
}

/* Adds a value's bits, and what it stands for to the operand that last took it, such as PONY. */
static void add_meaning(buffer *out, const debugger *self, const variable *it) {
  buffer_printf(out, " (0x%08X)", (unsigned)it->value.i);
  const type_hint *hint = &self->hints[slot_of(it)];
  const dodo_opcode_set *set = dodo_game_opcodes(self->game);
  const dodo_opcode *op = dodo_opcode_by_id(set, hint->opcode, NULL);
  const char *constant = op ? dodo_constant_name(set, op, hint->operand, it->value.i) : NULL;
  if (constant && hint->bits == it->value.i) buffer_printf(out, ": %s", constant);
  add_handle(out, self, type_of(self, it), it->value.i);
}

/* Words that name none of the game's variables are tried as Lua if they are an expression, or if
 * the script has stopped in Lua. */
static bool may_be_lua(const debugger *self, const char *typed) {
  if (strpbrk(typed, "$&@") || name_equal(typed, "flag")) return false;
  return strpbrk(typed, EXPRESSION_SIGNS) || !is_in_bytecode(self);
}

static const dodo_constant *find_constant(const debugger *self, const char *name) {
  return dodo_constant_by_name(dodo_game_opcodes(self->game), NULL, 0, name, NULL);
}

bool do_print(debugger *self) {
  variable it;
  if (!parse_variable(self, self->words, &it)) {
    const dodo_constant *constant = is_in_bytecode(self) ? find_constant(self, self->words) : NULL;
    if (constant) printf("%s = %d\n", constant->name, (int)constant->value);
    return constant || (may_be_lua(self, self->words) && do_lua(self));
  }
  buffer note = {0};
  if (it.kind != VARIABLE_FLAG) add_meaning(&note, self, &it);
  show_variable(self, &it, buffer_string(&note));
  buffer_free(&note);
  return true;
}

/* ---- Setting and comparing ---- */

/* Replaces the value in `it`, and says which type it was read as. */
static bool parse_value(debugger *self, const char *typed, variable *it, dodo_operand_type *type) {
  static const char *const truths[] = {"false", "true", NULL};
  *type = DODO_OPERAND_INT;
  if (it->kind == VARIABLE_FLAG)
    return name_choose(truths, typed, "value", &it->value.i, &self->error);
  double number;
  bool wants_float = strpbrk(typed, ".eE") || type_of(self, it) == DODO_OPERAND_FLOAT;
  if (*typed && wants_float && number_parse(typed, strlen(typed), &number) == strlen(typed)) {
    *type = DODO_OPERAND_FLOAT;
    it->value.f = (float)number;
    return isfinite(it->value.f) || REFUSE(self, "%.40s is too large", typed);
  }
  const dodo_constant *constant = isalpha((uint8_t)*typed) ? find_constant(self, typed) : NULL;
  int64_t whole = constant ? constant->value : 0;
  int64_t most = strpbrk(typed, "xX") ? UINT32_MAX : INT32_MAX;
  bool ok = constant || parse_whole(self, typed, INT32_MIN, most, &whole);
  it->value.i = (int32_t)(uint32_t)whole;
  return ok;
}

static double number_in(const variable *it, dodo_operand_type type) {
  return type == DODO_OPERAND_FLOAT ? (double)it->value.f : (double)it->value.i;
}

bool parse_comparison(debugger *self, char *words, comparison *out) {
  static const char *const relations[] = {"==", "!=", "<=", ">=", "<", ">"};
  char *sign = words + strcspn(words, "=!<>"), *rest = sign;
  for (size_t i = 0; i < COUNT(relations) && !out->relation; i++)
    if (strncmp(sign, relations[i], strlen(relations[i])) == 0) out->relation = relations[i];
  if (out->relation) rest += strlen(out->relation);
  *sign = 0;
  const char *left = take_word(&words), *right = take_word(&rest);
  if (!out->relation || *words || *rest)
    return REFUSE(self, "expected one comparison after if, such as $count >= 3");
  dodo_operand_type type;
  if (!parse_variable(self, left, &out->left) || !parse_value(self, right, &out->left, &type))
    return false;
  out->right = number_in(&out->left, type);
  return true;
}

bool comparison_holds(const debugger *self, const comparison *test) {
  if (!test->relation) return true;
  variable it = test->left;
  it.thread = self->thread; /* whichever has come to the breakpoint */
  if (!read_variable(self, &it)) return false;
  double left = number_in(&it, type_of(self, &it));
  if (test->relation[0] == '!') return left != test->right;
  return strchr(test->relation, left < test->right ? '<' : left > test->right ? '>' : '=');
}

bool do_set(debugger *self) {
  char *words = self->words, *equals = strchr(words, '=');
  if (!skip_word(&words, "var")) skip_word(&words, "variable");
  if (equals) *equals = ' ';
  variable it;
  dodo_operand_type type;
  const char *name = take_word(&words);
  if (!parse_variable(self, name, &it) || !parse_value(self, words, &it, &type)) return false;
  /* None of these can fail, as the variable has just been read. */
  if (it.kind == VARIABLE_GLOBAL) dodo_set_global(self->game, it.index, it.value, NULL);
  if (it.kind == VARIABLE_LOCAL)
    dodo_set_local(self->game, it.thread, (int)it.index, it.value, NULL);
  if (it.kind == VARIABLE_FLAG) dodo_set_flag(self->game, it.thread, it.value.i, NULL);
  if (it.kind != VARIABLE_FLAG) self->hints[slot_of(&it)] = (type_hint){it.value.i, type, true};
  show_variable(self, &it, "");
  return true;
}

/* ---- Many at once ---- */

bool info_flag(debugger *self) {
  variable flag = {VARIABLE_FLAG, 0, self->thread};
  dodo_thread thread = thread_of(self, self->thread);
  if (!need_thread(self, &flag)) return false;
  phrase note = {""};
  if (thread.chain == DODO_CHAIN_STUCK)
    note = phrase_of("; conditions are ignored until the next ANDOR");
  else if (thread.chain != DODO_CHAIN_CLOSED)
    note = phrase_of("; conditions still to be %s into it: %d",
                     thread.chain == DODO_CHAIN_AND ? "ANDed" : "ORed", thread.chain_left);
  show_variable(self, &flag, note.text);
  return true;
}

bool info_locals(debugger *self) {
  if (!is_in_bytecode(self)) return run_lua_task(self, "locals", "");
  bool has_zero = false;
  dodo_thread thread = thread_of(self, self->thread);
  for (uint32_t i = 0; i < DODO_LOCALS; i++) {
    variable it = {VARIABLE_LOCAL, i, thread.id, thread.locals[i]};
    if (it.value.i || dodo_script_variable(thread.place.script, thread.place.offset, true, i))
      show_variable(self, &it, i >= TIMERS_FROM ? " (a timer)" : "");
    else
      has_zero = true;
  }
  if (has_zero) puts("Any other local is 0.");
  return true;
}

bool info_globals(debugger *self) {
  size_t names = 0, shown = 0;
  for (variable it = {0}; next_global(self, &it, &names);) {
    if (!it.value.i && !dodo_global_name(self->game, it.index)) continue;
    show_variable(self, &it, "");
    shown++;
  }
  if (!shown) puts("No global has a name, or a value other than 0.");
  return true;
}

void remember_values(debugger *self) {
  size_t names = 0;
  memset(self->globals_before, 0, sizeof self->globals_before);
  for (variable it = {0}; next_global(self, &it, &names);)
    self->globals_before[slot_of(&it)] = it.value.i;
  self->thread_before = thread_of(self, self->thread);
}

static void show_change(const debugger *self, variable it, int32_t old, size_t *count) {
  if (read_variable(self, &it) && it.value.i != old && ++*count <= MAX_CHANGES_SHOWN)
    SAY("  %s", change_phrase(self, &it, old).text);
}

/* The timers are left out, as they change in every frame. */
void show_changes(const debugger *self) {
  size_t names = 0, count = 0;
  const dodo_thread *thread = &self->thread_before;
  show_change(self, (variable){VARIABLE_FLAG, 0, thread->id}, thread->flag, &count);
  for (uint32_t i = 0; i < TIMERS_FROM; i++)
    show_change(self, (variable){VARIABLE_LOCAL, i, thread->id}, thread->locals[i].i, &count);
  for (variable it = {0}; next_global(self, &it, &names);)
    show_change(self, it, self->globals_before[slot_of(&it)], &count);
  if (count > MAX_CHANGES_SHOWN) printf("  and %zu more changes\n", count - MAX_CHANGES_SHOWN);
}
