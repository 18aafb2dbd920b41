#include "runtime/scm/opcode.h"

bool kind_is_float(char kind) {
  return kind == KIND_FLOAT || kind == KIND_FLOAT_OUT || kind == KIND_FLOAT_IN_OUT;
}

char kind_of(const dodo_operand *it) {
  /* For each type, the letters of one that is read, written, or both. */
  static const char letters[][4] = {"iIj", "fFg", "p", "t", "s", "b", "k", "w", "*", "iI"};
  size_t type = it->type < DODO_OPERAND_MODEL ? it->type : DODO_OPERAND_MODEL;
  return letters[type][it->is_written * (1 + it->is_read)];
}

const char *kind_description(char kind) {
  switch (kind) {
  case KIND_INT: return "an integer";
  case KIND_FLOAT: return "a float";
  case KIND_INT_OUT: return "a variable for an integer result";
  case KIND_FLOAT_OUT: return "a variable for a float result";
  case KIND_INT_IN_OUT: return "an integer variable";
  case KIND_FLOAT_IN_OUT: return "a float variable";
  case KIND_KEPT: return "a global variable";
  case KIND_FIELD: return "a weapon field";
  case KIND_LABEL: return "a label";
  case KIND_TEXT: return "a text of up to 7 characters";
  case KIND_STRING: return "a string";
  case KIND_BUFFER: return "the address of a buffer";
  default: return "any more values";
  }
}

bool opcode_is_implemented(const opcode *op) {
  return op->does->handler || op->does->on_stage || op->primitive;
}

const dodo_opcode *dodo_opcode_at(const dodo_opcode_table *table, size_t index) {
  while (table && table->below) table = table->below;
  return table && index < table->count ? &table->rows[table->listing[index]] : NULL;
}

static unsigned swapped(const opcode_set *set, unsigned id) {
  if (!set->wiki_coordinates) return id;
  return id == WIKI_FIRST ? WIKI_SECOND : id == WIKI_SECOND ? WIKI_FIRST : id;
}

unsigned dodo_opcode_id(const dodo_opcode_set *set, const dodo_opcode *op) {
  return set && op ? swapped(set, op->id) : 0;
}

static unsigned games_of(const opcode_set *set) {
  return set->edition == DODO_AUTO ? IN_GTA3 : 1U << set->edition;
}

static inline const opcode *with_id(const dodo_opcode_table *table, unsigned games, unsigned id) {
  if (!table) return NULL;
  for (; table->below; table = table->below)
    if (table->rows->id == id && (table->rows->games & games)) return table->rows;
  const opcode *op = &table->rows[table->first_row[id < DIRECT_IDS ? id : DIRECT_IDS - 1]];
  for (; op < table->rows + table->count && op->id <= id; op++)
    if (op->id == id && (op->games & games)) return op;
  return NULL;
}

static const opcode *listed_as(const dodo_opcode_table *table, unsigned games, const char *name) {
  for (; table->below; table = table->below)
    if (name_equal(table->rows->name, name) && (table->rows->games & games)) return table->rows;
  size_t at = 0;
  for (size_t end = table->name_count; at < end;) {
    size_t middle = (at + end) / 2;
    if (name_compare(table->names[middle].name, name) < 0)
      at = middle + 1;
    else
      end = middle;
  }
  for (; at < table->name_count && name_equal(table->names[at].name, name); at++)
    if (table->rows[table->names[at].row].games & games) return &table->rows[table->names[at].row];
  return NULL;
}

/* An opcode whose id has been declared anew has lost its name too. */
static const opcode *with_name(const dodo_opcode_table *table, unsigned games, const char *name) {
  const opcode *op = table ? listed_as(table, games, name) : NULL;
  return op && (!table->below || with_id(table, games & op->games, op->id) == op) ? op : NULL;
}

static void suggest_declaring(unsigned id, dodo_error *error) {
  error_append(error,
               ". If a plug-in supplies it, declare its signature, such as \"%04X MY_OPCODE "
               "condition x:float >result\"",
               id);
  error_set_rule(error, "unknown-opcode");
}

void opcode_suggest_declaring(const opcode *op, dodo_error *error) {
  if (!(op->flags & OP_NOT_ON_PC)) return;
  error_append(error, ". The PC game does not have this opcode");
  suggest_declaring(op->id, error);
}

void opcodes_say_who_has(const opcode_set *set, const opcode *op, dodo_error *error) {
  for (dodo_edition other = DODO_GTA3; other <= DODO_SA; other++) {
    const opcode *theirs = with_name(set->table, 1U << other, op->name);
    if (!theirs || (theirs->flags & OP_NOT_ON_PC) || (theirs->games & games_of(set))) continue;
    error_append(error, "; %s has it (the game option \"%s\")", edition_title(other),
                 edition_name(other));
    return;
  }
}

static const opcode *refuse_other_game(const opcode_set *set, const opcode *op, dodo_error *error) {
  error_set(error, DODO_MISUSE, "%04X %s is not an opcode of %s%s", dodo_opcode_id(set, op),
            op->name, edition_title(set->edition), set->edition == DODO_SA ? " in dodo" : "");
  opcodes_say_who_has(set, op, error);
  return NULL;
}

const opcode *opcodes_find(const opcode_set *set, unsigned id) {
  return with_id(set->table, games_of(set), swapped(set, id & ~(unsigned)NOT_BIT));
}

const dodo_opcode *dodo_opcode_by_id(const dodo_opcode_set *set, unsigned id, dodo_error *error) {
  CHECK_GIVEN(error, set && (unsigned)set->edition <= DODO_SA);
  const opcode *op = opcodes_find(set, id);
  if (op) return op;
  unsigned number = id & ~(unsigned)NOT_BIT;
  op = with_id(set->table, ~0U, swapped(set, number));
  if (op)
    refuse_other_game(set, op, error);
  else
    error_set(error, DODO_MISUSE, "%s has no opcode %04X", edition_title(set->edition), number);
  if (set->edition != DODO_SA) suggest_declaring(number, error);
  return NULL;
}

const opcode *opcodes_named(const opcode_set *set, const char *name) {
  return with_name(set->table, games_of(set), name);
}

const dodo_opcode *dodo_opcode_by_name(const dodo_opcode_set *set, const char *name,
                                       dodo_error *error) {
  CHECK_GIVEN(error, set && (unsigned)set->edition <= DODO_SA && name);
  const opcode *op = opcodes_named(set, name);
  if (op) return op;
  op = with_name(set->table, ~0U, name);
  if (op) return refuse_other_game(set, op, error);
  suggestion nearest = {name};
  for (size_t i = 0; (op = dodo_opcode_at(set->table, i)); i++)
    if (opcodes_find(set, dodo_opcode_id(set, op)) == op) suggestion_offer(&nearest, op->name);
  error_set(error, DODO_MISUSE, "unknown opcode '%.80s'", name);
  if (!nearest.best) return NULL;
  error_append(error, "; did you mean '");
  bool lower = name[0] == name_lower(name[0]); /* answer in the letter case that was typed */
  for (const char *at = nearest.best; *at; at++)
    error_append(error, "%c", lower ? name_lower(*at) : *at);
  error_append(error, "'?");
  return NULL;
}

const char *dodo_describe_operand(const dodo_operand *it) {
  static const char *const roles[][2] = {
      {"a model", "a variable for a model"},
      {"a weapon type", "a variable for a weapon type"},
      {"the player, who is always 0", "a variable for the player"},
      {"a char's handle", "a variable for a char's handle"},
      {"a car's handle", "a variable for a car's handle"},
      {"an object's handle", "a variable for an object's handle"},
      {"a pickup's handle", "a variable for a pickup's handle"},
      {"a blip's handle", "a variable for a blip's handle"},
      {"a sphere's handle", "a variable for a sphere's handle"},
      {"a fire's number", "a variable for a fire's number"}};
  if (!it || it->type > DODO_OPERAND_FIRE) return "";
  if (it->type >= DODO_OPERAND_MODEL) return roles[it->type - DODO_OPERAND_MODEL][it->is_written];
  return kind_description(kind_of(it));
}
