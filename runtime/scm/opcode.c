#include "runtime/scm/opcode.h"

#include "runtime/base/names.h"

#include <stdlib.h>
#include <string.h>

enum { MEMO_SIZE = 0x600 }; /* past every opcode of the unmodified games */

bool kind_is_float(char kind) {
  return kind == KIND_FLOAT || kind == KIND_FLOAT_OUT || kind == KIND_FLOAT_IN_OUT;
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
  default: return "up to 16 more values";
  }
}

bool opcode_is_implemented(const opcode *op) {
  return op->handler || op->primitive;
}

void opcode_operand_name(buffer *out, const opcode *op, int index) {
  const char *name = op->doc && op->doc->operands ? op->doc->operands : "";
  for (int i = 0; i < index; i++) {
    name += strcspn(name, " ");
    name += *name == ' ';
  }
  if (*name)
    buffer_add(out, name, strcspn(name, " "));
  else
    buffer_char(out, (char)('a' + index));
}

const opcode *opcode_table_row(const dodo_opcode_table *table, size_t index) {
  if (!table) return NULL;
  for (const opcode_family *const *family = table->families; *family; family++) {
    if (index < (*family)->count) return &(*family)->opcodes[index];
    index -= (*family)->count;
  }
  return index < table->catalogue->count ? &table->catalogue->opcodes[index] : NULL;
}

bool opcodes_memoise(opcode_set *set, dodo_error *error) {
  if (!set->memo) set->memo = calloc(MEMO_SIZE, sizeof(const opcode *));
  return set->memo || FAIL_MEMORY(error);
}

void opcodes_change_edition(opcode_set *set, dodo_edition edition) {
  set->edition = edition;
  if (set->memo) memset(set->memo, 0, MEMO_SIZE * sizeof(const opcode *));
}

void opcodes_free(opcode_set *set) {
  free(set->memo);
  set->memo = NULL;
}

static unsigned swapped(const opcode_set *set, unsigned id) {
  if (!set->swap || !set->table) return id;
  const uint16_t *pair = set->table->swapped;
  return id == pair[0] ? pair[1] : id == pair[1] ? pair[0] : id;
}

unsigned opcodes_number(const opcode_set *set, const opcode *op) {
  return swapped(set, op->id);
}

static unsigned games_of(const opcode_set *set) {
  return set->edition == DODO_AUTO ? IN_GTA3 : 1U << set->edition;
}

static const opcode *search_family(const opcode_family *family, unsigned games, unsigned id,
                                   const char *name) {
  for (const opcode *op = family->opcodes; op < family->opcodes + family->count; op++)
    if ((name ? name_equal(op->name, name) : op->id == id) && (op->games & games)) return op;
  return NULL;
}

/* By name if there is one, else by id. A declaration hides the catalogue's row. */
static const opcode *search(const dodo_opcode_table *table, unsigned games, unsigned id,
                            const char *name) {
  if (!table) return NULL;
  for (const opcode_family *const *family = table->families; *family; family++) {
    const opcode *op = search_family(*family, games, id, name);
    if (op) return op;
  }
  return search_family(table->catalogue, games, id, name);
}

void opcodes_say_who_has(const opcode_set *set, const opcode *op, dodo_error *error) {
  for (dodo_edition other = DODO_GTA3; other <= DODO_SA; other++) {
    const opcode *theirs = search(set->table, 1U << other, 0, op->name);
    if (!theirs || (theirs->flags & OP_NOT_ON_PC) || (theirs->games & games_of(set))) continue;
    error_append(error, "; %s has it (the game option \"%s\")", edition_title(other),
                 edition_name(other));
    return;
  }
}

static const opcode *refuse_other_game(const opcode_set *set, const opcode *op, dodo_error *error) {
  error_set(error, DODO_MISUSE, "%04X %s is not an opcode of %s%s", opcodes_number(set, op),
            op->name, edition_title(set->edition), set->edition == DODO_SA ? " in dodo" : "");
  opcodes_say_who_has(set, op, error);
  return NULL;
}

const opcode *opcodes_by_id(const opcode_set *set, unsigned id, dodo_error *error) {
  unsigned number = id & ~(unsigned)NOT_BIT;
  const opcode **memo = set->memo && number < MEMO_SIZE ? &set->memo[number] : NULL;
  if (memo && *memo) return *memo;
  const opcode *op = search(set->table, games_of(set), swapped(set, number), NULL);
  if (memo) *memo = op;
  if (op) return op;
  op = search(set->table, ~0U, swapped(set, number), NULL);
  if (op) return refuse_other_game(set, op, error);
  error_set(error, DODO_MISUSE, "%s has no opcode %04X", edition_title(set->edition), number);
  return NULL;
}

const opcode *opcodes_by_name(const opcode_set *set, const char *name, dodo_error *error) {
  const opcode *op = search(set->table, games_of(set), 0, name);
  if (op) return op;
  op = search(set->table, ~0U, 0, name);
  if (op) return refuse_other_game(set, op, error);
  suggestion nearest = {name};
  for (size_t i = 0; (op = opcode_table_row(set->table, i)); i++)
    if (op->games & games_of(set)) suggestion_offer(&nearest, op->name);
  error_set(error, DODO_MISUSE, "unknown opcode '%.80s'", name);
  if (!nearest.best) return NULL;
  error_append(error, "; did you mean '");
  bool lower = name[0] == name_lower(name[0]); /* answer in the letter case that was typed */
  for (const char *at = nearest.best; *at; at++)
    error_append(error, "%c", lower ? name_lower(*at) : *at);
  error_append(error, "'?");
  return NULL;
}

int opcode_operand_names(buffer *out, const opcode *op, bool (*wanted)(char kind), int before) {
  for (int i = 0; op->kinds[i]; i++) {
    if (!wanted(op->kinds[i])) continue;
    if (before++) buffer_text(out, ", ");
    opcode_operand_name(out, op, i);
  }
  return before;
}

void opcode_lua_name(buffer *out, const opcode *op) {
  for (const char *at = op->name; *at; at++) buffer_char(out, name_lower(*at));
}
