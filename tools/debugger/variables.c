/* Globals, locals and the flag: reading, writing, and telling what has changed. */
#include "runtime/base/number.h"
#include "tools/debugger/state.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define EXPRESSION_SIGNS " .:()[]+*/#"

enum { MAX_CHANGES_SHOWN = 20, FIRST_GLOBAL = 8, TIMERS_FROM = DODO_LOCALS - 2 };

/* The place from which a thread sees the names of variables. */
static dodo_place scope_of(const debugger *self, dodo_thread_id id) {
  dodo_thread thread;
  if (find_thread(self, id, &thread) && !thread.is_host) return thread.place;
  return (dodo_place){.script = dodo_main_script(self->game)};
}

bool parse_variable(const debugger *self, const char *typed, variable *out, dodo_error *error) {
  *out = (variable){VARIABLE_GLOBAL, 0, self->thread};
  size_t digits = strspn(typed, "0123456789");
  dodo_place scope = scope_of(self, self->thread);
  const dodo_variable *named = dodo_find_variable(scope.script, scope.offset, typed);
  if (named && named->is_local) {
    *out = (variable){VARIABLE_LOCAL, named->number, self->thread};
  } else if (name_equal(typed, "flag") && !(named && is_compiled(scope))) {
    out->kind = VARIABLE_FLAG;
  } else if (digits && strcmp(typed + digits, "@") == 0) {
    out->kind = VARIABLE_LOCAL;
    if (!parse_digits(typed, digits, 10, &out->index) || out->index >= DODO_LOCALS)
      return FAIL(error, DODO_MISUSE, "the locals are 0@ to %d@", DODO_LOCALS - 1);
  } else if (!*typed || strpbrk(typed, EXPRESSION_SIGNS)) {
    return FAIL(error, DODO_MISUSE,
                "expected a variable, such as name, $2, &8, 0@ or flag; lua takes expressions");
  } else {
    SET_TEXT(out->name.text, typed);
    return dodo_find_global(self->game, typed, false, &out->index, error);
  }
  dodo_thread thread;
  return chosen_thread(self, &thread, error);
}

bool read_variable(const debugger *self, const variable *it, bits *value) {
  if (it->kind == VARIABLE_GLOBAL) {
    dodo_value global;
    if (!dodo_global(self->game, it->index, &global, NULL)) return false;
    value->i = global.i;
    return true;
  }
  dodo_thread thread;
  if (!find_thread(self, it->thread, &thread)) return false;
  value->i = it->kind == VARIABLE_FLAG ? thread.flag : thread.locals[it->index].i;
  return true;
}

static size_t slot_of(const variable *it) {
  if (it->kind == VARIABLE_LOCAL) return DODO_FIRST_LOCAL + it->index;
  size_t cell = it->index / sizeof(bits);
  return it->index < SCRIPT_BYTES ? cell : DODO_VARIABLES + cell % LUA_SLOTS;
}

/* A walk over the script's globals, and then those that Lua has made. All zero is its start. */
typedef struct {
  size_t cells, names;
  variable it;
  bits value;
} global_walk;

static bool next_global(const debugger *self, global_walk *walk) {
  walk->it.index = (uint32_t)(FIRST_GLOBAL + walk->cells++ * sizeof(bits));
  if (walk->it.index < SCRIPT_BYTES && read_variable(self, &walk->it, &walk->value)) return true;
  walk->cells = SCRIPT_BYTES;
  while (dodo_global_at(self->game, walk->names++, &walk->it.index))
    if (walk->it.index >= SCRIPT_BYTES && read_variable(self, &walk->it, &walk->value)) return true;
  return false;
}

dodo_name variable_name(const debugger *self, const variable *it) {
  dodo_name name = {"flag"};
  if (it->kind == VARIABLE_FLAG) return name;
  dodo_place scope = scope_of(self, it->thread);
  bool is_local = it->kind == VARIABLE_LOCAL;
  /* A global that the script does not name may have been named by Lua. */
  const char *given = is_local ? NULL : dodo_global_name(self->game, it->index);
  if (!given || dodo_script_variable(scope.script, scope.offset, false, it->index))
    return dodo_variable_name(scope.script, scope.offset, is_local, it->index);
  snprintf(name.text, sizeof name.text, "$%s", given);
  return name;
}

void note_types(debugger *self, const dodo_opcode_call *call) {
  for (int i = 0; i < call->count; i++) {
    dodo_argument used = dodo_call_argument(call, i);
    if (used.variable < 0 || used.operand->type == DODO_OPERAND_REST) continue;
    typed_value use = {{call->values[i].i}, used.operand->type, true, call->op->id, (uint16_t)i};
    typed_value *hint = &self->hints[used.variable];
    /* A handle or a model that is only copied or compared is still one. */
    if (use.type != DODO_OPERAND_INT || hint->type < DODO_OPERAND_MODEL ||
        hint->value.u != use.value.u)
      *hint = use;
  }
}

/* GTA3script declares which variables are floats. A local's hint may be another thread's, unless
 * the bits agree. */
static dodo_operand_type type_of(const debugger *self, const variable *it, bits value) {
  bool is_local = it->kind == VARIABLE_LOCAL;
  const typed_value *hint = &self->hints[slot_of(it)];
  dodo_place scope = scope_of(self, it->thread);
  const dodo_variable *declared =
      is_compiled(scope) ? dodo_script_variable(scope.script, scope.offset, is_local, it->index)
                         : NULL;
  if (declared && declared->is_float) return DODO_OPERAND_FLOAT;
  if (hint->has_type && (!is_local || hint->value.u == value.u)) return hint->type;
  bool looks_float = !declared && fabsf(value.f) > 1e-4F && fabsf(value.f) < 1e7F;
  return looks_float ? DODO_OPERAND_FLOAT : DODO_OPERAND_INT;
}

/* What the value is called by the operand that last took it, such as "PONY"; or NULL. */
static const char *constant_in(const debugger *self, const variable *it, bits value) {
  const typed_value *hint = &self->hints[slot_of(it)];
  const dodo_opcode_set *set = dodo_game_opcodes(self->game);
  const dodo_opcode *op = hint->has_type && hint->value.u == value.u
                              ? dodo_opcode_by_id(set, hint->opcode, NULL)
                              : NULL;
  return op ? dodo_constant_name(set, op, hint->operand, value.i) : NULL;
}

static bool is_float(const debugger *self, const variable *it, bits value) {
  return type_of(self, it, value) == DODO_OPERAND_FLOAT;
}

/* A float is spelt as in .sasm, with a point even if it is whole. */
static dodo_name value_name(const debugger *self, const variable *it, bits value) {
  dodo_name name;
  number_text real = number_shortest(value.f);
  if (it->kind == VARIABLE_FLAG)
    SET_TEXT(name.text, value.i ? "true" : "false");
  else if (is_float(self, it, value))
    snprintf(name.text, sizeof name.text, strpbrk(real.text, ".en") ? "%s" : "%s.0", real.text);
  else
    snprintf(name.text, sizeof name.text, "%d", value.i);
  return name;
}

phrase change_phrase(const debugger *self, const variable *it, bits old, bits now) {
  phrase change;
  snprintf(change.text, sizeof change.text, "%s: %s -> %s", variable_name(self, it).text,
           value_name(self, it, old).text, value_name(self, it, now).text);
  return change;
}

static void show_variable(const debugger *self, const variable *it, const char *note) {
  bits value = {0};
  read_variable(self, it, &value);
  SAY("%s = %s%s", variable_name(self, it).text, value_name(self, it, value).text, note);
}

/* Even code that fails may have changed something, so it is recorded first. */
bool do_lua(debugger *self, char *words, dodo_error *error) {
  buffer command = {0};
  buffer_printf(&command, "lua %s", words);
  bool ok = buffer_ok(&command, error);
  if (ok && self->past.mode == LIVE) add_edit(self, command.bytes);
  buffer_free(&command);
  give_up_checkpoints(&self->past);
  return ok && run_lua_task(self, "run", words, error);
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

bool do_print(debugger *self, char *words, dodo_error *error) {
  variable it;
  bits value = {0};
  if (!parse_variable(self, words, &it, error)) {
    const dodo_constant *constant = find_constant(self, words);
    if (!constant || !is_in_bytecode(self))
      return may_be_lua(self, words) && do_lua(self, words, error);
    printf("%s = %d\n", constant->name, (int)constant->value);
    return true;
  }
  buffer note = {0};
  if (read_variable(self, &it, &value) && it.kind != VARIABLE_FLAG) {
    buffer_printf(&note, " (0x%08X)", value.u);
    const char *constant = constant_in(self, &it, value);
    if (constant) buffer_printf(&note, ": %s", constant);
    add_handle(&note, self, type_of(self, &it, value), value.i);
  }
  show_variable(self, &it, buffer_string(&note));
  buffer_free(&note);
  return true;
}

static bool parse_value(const debugger *self, const char *typed, const variable *it,
                        typed_value *value, dodo_error *error) {
  static const char *const truths[] = {"false", "true", NULL};
  if (it->kind == VARIABLE_FLAG) return name_choose(truths, typed, "value", &value->value.i, error);
  double number;
  bits old = {0};
  read_variable(self, it, &old);
  bool wants_float = strpbrk(typed, ".eE") || is_float(self, it, old);
  if (*typed && wants_float && number_parse(typed, strlen(typed), &number) == strlen(typed)) {
    *value = (typed_value){{.f = (float)number}, DODO_OPERAND_FLOAT, true};
    return isfinite(value->value.f) || FAIL(error, DODO_MISUSE, "%.40s is too large", typed);
  }
  const dodo_constant *constant =
      isalpha((unsigned char)*typed) ? find_constant(self, typed) : NULL;
  int64_t whole = constant ? constant->value : 0;
  if (!constant &&
      !parse_whole(typed, INT32_MIN, strpbrk(typed, "xX") ? UINT32_MAX : INT32_MAX, &whole, error))
    return false;
  *value = (typed_value){{.u = (uint32_t)whole}, DODO_OPERAND_INT, true};
  return true;
}

bool parse_comparison(const debugger *self, char *words, comparison *out, dodo_error *error) {
  static const char *const relations[] = {"==", "!=", "<=", ">=", "<", ">"};
  char *sign = words + strcspn(words, "=!<>"), *rest = sign;
  for (size_t i = 0; i < COUNT(relations) && !out->relation; i++)
    if (strncmp(sign, relations[i], strlen(relations[i])) == 0) out->relation = relations[i];
  if (out->relation) rest += strlen(out->relation);
  *sign = 0;
  const char *left = take_word(&words), *right = take_word(&rest);
  if (!out->relation || *words || *rest)
    return FAIL(error, DODO_MISUSE, "expected one comparison after if, such as $count >= 3");
  return parse_variable(self, left, &out->left, error) &&
         parse_value(self, right, &out->left, &out->right, error);
}

static double number_in(bits value, bool is_float) {
  return is_float ? (double)value.f : (double)value.i;
}

bool comparison_holds(const debugger *self, const comparison *test) {
  if (!test->relation) return true;
  variable it = test->left;
  it.thread = self->thread; /* whichever has come to the breakpoint */
  bits value;
  if (!read_variable(self, &it, &value)) return false;
  double left = number_in(value, it.kind != VARIABLE_FLAG && is_float(self, &it, value));
  double right = number_in(test->right.value, test->right.type == DODO_OPERAND_FLOAT);
  if (test->relation[0] == '!') return left != right;
  return strchr(test->relation, left < right ? '<' : left > right ? '>' : '=');
}

bool do_set(debugger *self, char *words, dodo_error *error) {
  if (!skip_word(&words, "var")) skip_word(&words, "variable");
  char *equals = strchr(words, '=');
  if (equals) *equals = ' ';
  char *name = take_word(&words);
  variable it;
  typed_value value = {0};
  if (!parse_variable(self, name, &it, error) || !parse_value(self, words, &it, &value, error))
    return false;
  dodo_value given = {.i = value.value.i};
  bool ok = it.kind == VARIABLE_GLOBAL ? dodo_set_global(self->game, it.index, given, error)
            : it.kind == VARIABLE_LOCAL
                ? dodo_set_local(self->game, it.thread, (int)it.index, given, error)
                : dodo_set_flag(self->game, it.thread, given.i, error);
  if (!ok) return false;
  if (it.kind != VARIABLE_FLAG) self->hints[slot_of(&it)] = value;
  show_variable(self, &it, "");
  return true;
}

bool info_flag(debugger *self, char *words, dodo_error *error) {
  (void)words;
  dodo_thread thread;
  if (!chosen_thread(self, &thread, error)) return false;
  char note[80] = "";
  if (thread.chain == DODO_CHAIN_STUCK)
    snprintf(note, sizeof note, "; conditions are ignored until the next ANDOR");
  else if (thread.chain != DODO_CHAIN_CLOSED)
    snprintf(note, sizeof note, "; conditions still to be %s into it: %d",
             thread.chain == DODO_CHAIN_AND ? "ANDed" : "ORed", thread.chain_left);
  show_variable(self, &(variable){VARIABLE_FLAG, 0, self->thread}, note);
  return true;
}

bool info_locals(debugger *self, char *words, dodo_error *error) {
  if (!is_in_bytecode(self)) return run_lua_task(self, "locals", words, error);
  bool has_zero = false;
  dodo_place scope = scope_of(self, self->thread);
  for (variable it = {VARIABLE_LOCAL, 0, self->thread}; it.index < DODO_LOCALS; it.index++) {
    bits value = {0};
    read_variable(self, &it, &value);
    if (value.u || dodo_script_variable(scope.script, scope.offset, true, it.index))
      show_variable(self, &it, it.index >= TIMERS_FROM ? " (a timer)" : "");
    else
      has_zero = true;
  }
  if (has_zero) puts("Any other local is 0.");
  return true;
}

bool info_globals(debugger *self, char *words, dodo_error *error) {
  (void)words;
  (void)error;
  bool is_named[SLOTS] = {0};
  variable named = {VARIABLE_GLOBAL};
  for (size_t i = 0; dodo_global_at(self->game, i, &named.index); i++)
    is_named[slot_of(&named)] = true;
  int shown = 0;
  for (global_walk walk = {0}; next_global(self, &walk);) {
    if (!walk.value.u && !is_named[slot_of(&walk.it)]) continue;
    show_variable(self, &walk.it, "");
    shown++;
  }
  if (!shown) puts("No global has a name, or a value other than 0.");
  return true;
}

void remember_values(debugger *self) {
  memset(&self->before, 0, sizeof self->before);
  for (global_walk walk = {0}; next_global(self, &walk);)
    self->before.globals[slot_of(&walk.it)] = walk.value;
  find_thread(self, self->thread, &self->before.thread);
}

static void show_change(const debugger *self, variable it, bits old, int *count) {
  bits now;
  if (!read_variable(self, &it, &now) || now.u == old.u || ++*count > MAX_CHANGES_SHOWN) return;
  SAY("  %s", change_phrase(self, &it, old, now).text);
}

/* The timers are left out, as they change in every frame. */
void show_changes(const debugger *self) {
  int count = 0;
  const dodo_thread *thread = &self->before.thread;
  show_change(self, (variable){VARIABLE_FLAG, 0, thread->id}, (bits){thread->flag}, &count);
  for (uint32_t i = 0; i < TIMERS_FROM; i++)
    show_change(self, (variable){VARIABLE_LOCAL, i, thread->id}, (bits){thread->locals[i].i},
                &count);
  for (global_walk walk = {0}; next_global(self, &walk);)
    show_change(self, walk.it, self->before.globals[slot_of(&walk.it)], &count);
  if (count > MAX_CHANGES_SHOWN) printf("  and %d more changes\n", count - MAX_CHANGES_SHOWN);
}
