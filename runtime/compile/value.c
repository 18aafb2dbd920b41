/* What a word stands for: a number, a constant, a variable, a label or a level model. */
#include "runtime/compile/compiler.h"

static value integer(int32_t number) {
  return (value){LITERAL, false, {.i = number}};
}

const char *value_description(value it) {
  if (it.kind == GLOBAL) return it.is_float ? "a global float" : "a global integer";
  if (it.kind == LOCAL) return it.is_float ? "a local float" : "a local integer";
  return it.kind == NAMED ? "a constant" : it.is_float ? "a float" : "an integer";
}

/* ---- Numbers ---- */

bool is_number(const token *it) {
  const char *at = it->text + (it->text[0] == '-');
  return it->kind == TOKEN_WORD && (is_digit(*at) || *at == '.');
}

/* float = digit* "." digit* | digit+ "f"
 * All is ignored from an F or a second point on. strtof is given digits and an exponent, since it
 * would take a point only in some locales. */
static value float_value(compiler *c, const token *it, const char *digits) {
  size_t whole = strspn(digits, "0123456789");
  const char *fraction = digits + whole + (digits[whole] == '.');
  size_t decimals = strspn(fraction, "0123456789");
  if (!(whole + decimals) || digits[strspn(digits, "0123456789.fF")]) {
    REFUSE(c, it->at, "'%s' is not a number", it->text);
    return (value){0};
  }
  char text[MAX_TOKEN_SIZE + 8];
  snprintf(text, sizeof text, "%.*s%.*se-%zu", (int)(digits + whole - it->text), it->text,
           (int)decimals, fraction, decimals);
  float number = strtof(text, NULL);
  if (isinf(number)) REFUSE(c, it->at, "this number is too large for a float");
  return (value){isinf(number) ? NO_VALUE : LITERAL, true, {.f = number}};
}

/* integer = ["-"] (digit+ | "0x" hex_digit+) */
value literal_value(compiler *c, const token *it) {
  bool is_negative = it->text[0] == '-';
  const char *digits = it->text + is_negative;
  bool is_hex = digits[0] == '0' && name_lower(digits[1]) == 'x';
  if (!is_hex && (!*digits || digits[strspn(digits, "0123456789")]))
    return float_value(c, it, digits);
  digits += is_hex ? 2 : 0;
  uint32_t number;
  if (parse_digits(digits, strlen(digits), is_hex ? 16 : 10, &number) &&
      (is_hex || number <= (uint32_t)INT32_MAX + is_negative))
    return (value){LITERAL, false, {.u = is_negative ? 0 - number : number}};
  REFUSE(c, it->at, "'%s' is not an integer of 32 bits", it->text);
  return (value){0};
}

/* ---- Names ---- */

/* The second reading meets each declaration again, at the place that the first has noted. */
int declare(compiler *c, name_map *map, const token *name, value it, const char *what) {
  const name_entry *known = name_map_find(map, name->text);
  if (!known) {
    size_t index = c->symbols.count;
    bool ok = KEEP(c, c->symbols, (symbol){it, name->at, c->scope});
    return ok && remember(c, map, name->text, index) ? (int)index : 0;
  }
  location first = c->symbols.items[known->value].at;
  if (memcmp(&first, &name->at, sizeof first) != 0)
    REFUSE(c, name->at, "there is %s%s already, on %s", what, name->text, line_of(c, first).text);
  return (int)known->value;
}

const symbol *find_symbol(const compiler *c, const char *name) {
  static const symbol timers[] = {{{LOCAL, false, {.u = MAX_LOCALS}}},
                                  {{LOCAL, false, {.u = MAX_LOCALS + 1}}}};
  const name_entry *found = name_map_find(&c->scopes.items[c->scope].names, name);
  if (!found) found = name_map_find(&c->scopes.items->names, name);
  if (found) return &c->symbols.items[found->value];
  int timer = name_index((const char *const[]){"TIMERA", "TIMERB", NULL}, name);
  return timer >= 0 && c->scope ? &timers[timer] : NULL;
}

int label_named(compiler *c, const token *name) {
  const name_entry *found = name_map_find(&c->out->names.labels, name->text);
  if (!found && is_news(c, name->text)) {
    suggestion nearest = {name->text};
    offer_names(&nearest, &c->out->names.labels);
    REFUSE(c, name->at, "unknown label '%s'%s", name->text, advice_for(c, &nearest).text);
  }
  if (!found) return 0;
  location at = c->symbols.items[found->value].at;
  int owner = c->files[at.file].owner;
  if (c->files[owner].role == MISSION_FILE && owner != c->files[name->at.file].owner)
    REFUSE(c, name->at, "the label %s is in a mission, on %s, so only that mission can reach it",
           name->text, line_of(c, at).text);
  return (int)found->value;
}

/* A data folder's default models take the place of the stock ones. */
static value find_constant(const compiler *c, const constant_group *group, const char *name) {
  bool takes_models = group == c->constants->models || group == &c->constants->all;
  const name_entry *listed = takes_models ? name_map_find(&c->default_models, name) : NULL;
  if (listed) return integer((int32_t)listed->value);
  const dodo_constant *stock = constants_find(c->constants, group, name);
  bool is_replaced = stock && c->default_models.count && !strcmp(stock->group, "DEFAULT_IDE");
  return stock && !is_replaced ? integer(stock->value) : (value){0};
}

static value refuse_unknown(compiler *c, const token *it, const constant_group *group) {
  if (it->kind != TOKEN_WORD) REFUSE(c, it->at, "expected a number or a variable");
  if (it->kind != TOKEN_WORD || !is_news(c, it->text)) return (value){0};
  const constant_table *theirs = constants_of(&c->other_game);
  const dodo_constant *misplaced = constants_find(c->constants, &c->constants->all, it->text);
  suggestion nearest = {it->text};
  offer_names(&nearest, &c->scopes.items[c->scope].names);
  offer_names(&nearest, &c->scopes.items->names);
  for (size_t i = 0; group && i < group->count; i++)
    suggestion_offer(&nearest, group->rows[i].name);
  if (strchr(it->text, '['))
    REFUSE(c, it->at, "these games have no arrays");
  else if (it->text[0] == '$')
    REFUSE(c, it->at, "a variable is written without $, and these games have no text variables");
  else if (name_equal(it->text, "TIMERA") || name_equal(it->text, "TIMERB"))
    REFUSE(c, it->at, "%s is a local variable, so it exists only between { and }", it->text);
  else if (misplaced && !c->default_models.count)
    REFUSE(c, it->at, "%s is a constant of the group %s, which does not fit here; its value is %d",
           it->text, misplaced->group, (int)misplaced->value);
  else if (group && !misplaced && constants_find(theirs, &theirs->all, it->text))
    REFUSE(c, it->at, "%s is a constant of %s", it->text, c->other_game_hint.text);
  else
    REFUSE(c, it->at, "unknown variable%s '%s'%s", group ? " or constant" : "", it->text,
           advice_for(c, &nearest).text);
  return (value){0};
}

/* ---- Level models ---- */

/* GTA III's own script has variables with the names of these models. */
static bool is_known_level_model(const compiler *c, const char *name) {
  static const char *const stock[] = {
      "PLAYERSDOOR",  "BACKDOOR",         "DEADMAN1",          "HELIX_BARRIER", "AIRPORTDOOR1",
      "AIRPORTDOOR2", "PLYSAV_LFTDR_LFT", "PLYSAV_LFTDR_RGHT", "NEWTOWERDOOR1", NULL};
  if (c->known_level_models.count) return name_map_find(&c->known_level_models, name);
  return name_index(stock, name) >= 0;
}

/* Any name is taken for a level model, so a slip in a default model's would go unnoticed. Names
 * that differ in their last letter are common among real models. */
static void warn_of_slip(compiler *c, const token *it) {
  if (is_known_level_model(c, it->text)) return;
  suggestion nearest = {it->text};
  const constant_group *models = c->constants->models;
  for (size_t i = 0; i < models->count; i++)
    if (name_lower(models->rows[i].name[0]) == name_lower(it->text[0]))
      suggestion_offer(&nearest, models->rows[i].name);
  size_t last = strlen(it->text) - 1;
  bool is_slip = nearest.best && nearest.distance == 1 &&
                 name_lower(nearest.best[strlen(nearest.best) - 1]) == name_lower(it->text[last]);
  bool has_prefix = name_starts_with(it->text, "CAR_") || name_starts_with(it->text, "PED_");
  if (c->known_level_models.count || is_slip || has_prefix)
    complain(c, it->at, "unknown-model", "'%s' is no known model, and is taken for a level model%s",
             it->text, advice_for(c, &nearest).text);
}

/* The game looks such a model up by the name in the script's header. */
static value level_model(compiler *c, const token *it) {
  const name_entry *known = name_map_find(&c->header.model_numbers, it->text);
  if (known) return integer(-(int32_t)known->value);
  if (c->target != MAIN_SCRIPT) {
    if (is_news(c, it->text))
      REFUSE(c, it->at,
             "'%s' is no default model or variable, and a CLEO script has no table of "
             "level models; write the model's id",
             it->text);
    return (value){0};
  }
  if (strlen(it->text) < MODEL_NAME_SIZE)
    succeeded(c, header_add_model(&c->header, it->text, strlen(it->text), &c->cause));
  else if (is_news(c, it->text))
    REFUSE(c, it->at, "a model's name has at most %d characters", MODEL_NAME_SIZE - 1);
  warn_of_slip(c, it);
  return integer(-(int32_t)c->header.model_numbers.count);
}

/* ---- Arguments ---- */

static value field_value(compiler *c, const token *it) {
  uint32_t field = 0;
  if (field_named(it->text, &field, &c->cause)) return integer((int32_t)field);
  REFUSE(c, it->at, "%s", c->cause.message);
  return (value){0};
}

/* A name is the first of these that fits: a CONST_INT or CONST_FLOAT, a constant of the operand's
 * group, a global constant, a variable, a level model, or what else the operand's type implies. */
value value_of(compiler *c, const token *it, const opcode *op, int index) {
  if (is_number(it)) return literal_value(c, it);
  if (it->kind != TOKEN_WORD) return refuse_unknown(c, it, NULL);
  const symbol *declared = find_symbol(c, it->text);
  if (declared && declared->value.kind == LITERAL) return declared->value;
  const grouped_operand *listed = op ? constants_operand(c->constants, op, index) : NULL;
  if (!declared || declared->is_also_constant) {
    value constant = listed ? find_constant(c, listed->group, it->text) : (value){0};
    if (!constant.kind) constant = find_constant(c, NULL, it->text);
    if (constant.kind) return constant;
  }
  if (listed && listed->takes_level_models && !strpbrk(it->text, "[$") &&
      (!declared || (c->set.edition == DODO_GTA3 && is_known_level_model(c, it->text))))
    return level_model(c, it);
  if (declared) return declared->value;
  if (op && op->kinds[index] == KIND_FIELD) return field_value(c, it);
  const constant_group *group = op ? constants_for(c->constants, op, index) : &c->constants->all;
  value constant = find_constant(c, group, it->text);
  if (constant.kind) return (value){op ? LITERAL : NAMED, false, constant.number};
  return refuse_unknown(c, it, op || strchr(it->text, '_') ? group : NULL);
}
