/* What a word in an argument stands for: a number, a constant, a variable or a level model. */
#include "runtime/base/number.h"
#include "runtime/base/words.h"
#include "runtime/compile/compiler.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

bool is_identifier(const char *text) {
  return name_lower(*text) >= 'a' && name_lower(*text) <= 'z' && !strpbrk(text, "[]") &&
         text[strlen(text) - 1] != ':';
}

/* float = digit* "." digit* | digit+ "f"
 * All is ignored from an F or a second point on. strtof is given digits and an exponent, since it
 * would take a point only in some locales. */
static value float_value(compiler *c, const token *it, const char *digits) {
  size_t whole = strspn(digits, "0123456789");
  const char *fraction = digits + whole + (digits[whole] == '.');
  size_t decimals = strspn(fraction, "0123456789");
  if (!(whole + decimals) || digits[strspn(digits, "0123456789.fF")]) {
    refuse(c, it->at, "'%s' is not a number", it->text);
    return (value){0};
  }
  char text[MAX_TOKEN_SIZE + 8], *end = text + (digits - it->text) + whole;
  memcpy(text, it->text, (size_t)(end - text));
  memcpy(end, fraction, decimals);
  const char exponent[] = {'e',
                           '-',
                           (char)('0' + decimals / 100),
                           (char)('0' + decimals / 10 % 10),
                           (char)('0' + decimals % 10),
                           0};
  memcpy(end + decimals, exponent, sizeof exponent);
  float number = strtof(text, NULL);
  if (isinf(number)) refuse(c, it->at, "this number is too large for a float");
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
  refuse(c, it->at, "'%s' is not an integer of 32 bits", it->text);
  return (value){0};
}

/* ---- Names ---- */

const declaration *find_declaration(const compiler *c, const char *name) {
  static const declaration timers[] = {{{LOCAL, false, {.u = MAX_LOCALS}}},
                                       {{LOCAL, false, {.u = MAX_LOCALS + 1}}}};
  const name_entry *found = NULL;
  for (int at = c->scope; !found && at >= 0; at = c->scopes.items[at].outer)
    found = name_map_find(&c->scopes.items[at].locals, name);
  if (!found) found = name_map_find(&c->names, name);
  if (found) return &c->declarations.items[found->value];
  int timer = name_index((const char *const[]){"TIMERA", "TIMERB", NULL}, name);
  return timer >= 0 && c->scope >= 0 ? &timers[timer] : NULL;
}

/* A data folder's default models take the place of the stock ones. */
static bool find_constant(const compiler *c, const constant_group *group, const char *name,
                          value *out) {
  const dodo_constant *stock = constants_find(c->constants, group, name);
  bool takes_models = group == c->constants->models || group == &c->constants->all;
  const name_entry *listed = takes_models ? name_map_find(&c->default_models, name) : NULL;
  if (stock && c->default_models.count && !strcmp(stock->group, "DEFAULT_IDE")) stock = NULL;
  if (listed || stock) *out = integer(listed ? (int32_t)listed->value : stock->value);
  return listed || stock;
}

void offer_names(suggestion *nearest, const name_map *names) {
  for (size_t i = 0; i < names->count; i++) suggestion_offer(nearest, names->entries[i].name);
}

static value refuse_unknown(compiler *c, const token *it, const constant_group *group) {
  if (it->kind != TOKEN_WORD) {
    refuse(c, it->at, "expected a number or a variable");
    return (value){0};
  }
  if (!is_news(c, it->text)) return (value){0};
  opcode_set other = other_game(c);
  const constant_table *theirs = constants_of(&other);
  const dodo_constant *misplaced = constants_find(c->constants, &c->constants->all, it->text);
  suggestion nearest = {it->text};
  if (c->scope >= 0) offer_names(&nearest, &c->scopes.items[c->scope].locals);
  offer_names(&nearest, &c->names);
  for (size_t i = 0; group && i < group->count; i++)
    suggestion_offer(&nearest, group->rows[i].name);
  if (strchr(it->text, '['))
    refuse(c, it->at, "these games have no arrays");
  else if (it->text[0] == '$')
    refuse(c, it->at, "a variable is written without $, and these games have no text variables");
  else if (name_equal(it->text, "TIMERA") || name_equal(it->text, "TIMERB"))
    refuse(c, it->at, "%s is a local variable, so it exists only between { and }", it->text);
  else if (misplaced && !c->default_models.count)
    refuse(c, it->at, "%s is a constant of the group %s, which does not fit here; its value is %d",
           it->text, misplaced->group, (int)misplaced->value);
  else if (group && !misplaced && constants_find(theirs, &theirs->all, it->text))
    refuse(c, it->at, "%s is a constant of %s", it->text, other_game_hint(c).text);
  else
    refuse(c, it->at, "unknown variable%s '%s'%s", group ? " or constant" : "", it->text,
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
  word prefix = {it->text, last > 3 ? 4 : 0};
  if (c->known_level_models.count || is_slip || word_is(prefix, "CAR_") || word_is(prefix, "PED_"))
    warn(c, it->at, "unknown-model", "'%s' is no known model, and is taken for a level model%s",
         it->text, advice_for(c, &nearest).text);
}

/* The game looks such a model up by the name in the script's header. */
static value level_model(compiler *c, const token *it) {
  const name_entry *known = name_map_find(&c->level_models, it->text);
  if (known) return integer(-(int32_t)known->value);
  if (c->target != MAIN_SCRIPT) {
    if (is_news(c, it->text))
      refuse(c, it->at,
             "'%s' is no default model or variable, and a CLEO script has no table of "
             "level models; write the model's id",
             it->text);
    return (value){0};
  }
  if (strlen(it->text) >= MODEL_NAME_SIZE)
    refuse(c, it->at, "a model's name has at most %d characters", MODEL_NAME_SIZE - 1);
  warn_of_slip(c, it);
  remember(c, &c->level_models, it->text, c->level_models.count + 1);
  return integer(-(int32_t)c->level_models.count);
}

/* ---- Arguments ---- */

value operand_value(compiler *c, const token *it, const opcode *op, int index) {
  if (is_number(it)) return literal_value(c, it);
  if (it->kind != TOKEN_WORD) return refuse_unknown(c, it, NULL);
  const declaration *declared = find_declaration(c, it->text);
  if (declared && declared->value.kind == LITERAL) return declared->value;
  const grouped_operand *listed = constants_operand(c->constants, op, index);
  value constant;
  if ((!declared || declared->is_also_constant) &&
      ((listed && find_constant(c, listed->group, it->text, &constant)) ||
       find_constant(c, NULL, it->text, &constant)))
    return constant;
  if (listed && listed->takes_level_models && !strpbrk(it->text, "[$") &&
      (!declared || (c->set.edition == DODO_GTA3 && is_known_level_model(c, it->text))))
    return level_model(c, it);
  if (declared) return declared->value;
  const constant_group *group = constants_for(c->constants, op, index);
  return find_constant(c, group, it->text, &constant) ? constant : refuse_unknown(c, it, group);
}

value free_value(compiler *c, const token *it) {
  if (is_number(it)) return literal_value(c, it);
  if (it->kind != TOKEN_WORD) return refuse_unknown(c, it, NULL);
  const declaration *declared = find_declaration(c, it->text);
  if (declared && (declared->value.kind == LITERAL || !declared->is_also_constant))
    return declared->value;
  value constant;
  if (find_constant(c, NULL, it->text, &constant)) return constant;
  if (declared) return declared->value;
  if (find_constant(c, &c->constants->all, it->text, &constant))
    return (value){NAMED, false, constant.number};
  return refuse_unknown(c, it, strchr(it->text, '_') ? &c->constants->all : NULL);
}
