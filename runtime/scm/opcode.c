#include "runtime/scm/opcode.h"

#include "runtime/base/names.h"

#include <string.h>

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
  case KIND_STRING: return "a string";
  case KIND_BUFFER: return "the address of a buffer";
  default: return "up to 16 more values";
  }
}

bool opcode_is_implemented(const opcode *op) {
  return op->does->handler || op->primitive;
}

void opcode_operand_name(buffer *out, const opcode *op, int index) {
  buffer_text(out, op->operands[index].name);
}

const opcode *opcode_table_row(const dodo_opcode_table *table, size_t index) {
  return table && index < table->count ? &table->rows[table->listing[index]] : NULL;
}

static unsigned swapped(const opcode_set *set, unsigned id) {
  if (!set->swap) return id;
  return id == WIKI_FIRST ? WIKI_SECOND : id == WIKI_SECOND ? WIKI_FIRST : id;
}

unsigned opcodes_number(const opcode_set *set, const opcode *op) {
  return swapped(set, op->id);
}

static unsigned games_of(const opcode_set *set) {
  return set->edition == DODO_AUTO ? IN_GTA3 : 1U << set->edition;
}

static const opcode *with_id(const dodo_opcode_table *table, unsigned games, unsigned id) {
  if (!table) return NULL;
  const opcode *op = &table->rows[table->first_row[id < DIRECT_IDS ? id : DIRECT_IDS - 1]];
  for (; op < table->rows + table->count && op->id <= id; op++)
    if (op->id == id && (op->games & games)) return op;
  return NULL;
}

static bool sorts_before(const char *listed, const char *name) {
  while (*listed && *listed == name_lower(*name)) listed++, name++;
  return (uint8_t)*listed < (uint8_t)name_lower(*name);
}

static const opcode *with_name(const dodo_opcode_table *table, unsigned games, const char *name) {
  if (!table) return NULL;
  size_t at = 0;
  for (size_t end = table->name_count; at < end;) {
    size_t middle = (at + end) / 2;
    if (sorts_before(table->names[middle].name, name))
      at = middle + 1;
    else
      end = middle;
  }
  for (; at < table->name_count && name_equal(table->names[at].name, name); at++)
    if (table->rows[table->names[at].row].games & games) return &table->rows[table->names[at].row];
  return NULL;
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
  error_set(error, DODO_MISUSE, "%04X %s is not an opcode of %s%s", opcodes_number(set, op),
            op->name, edition_title(set->edition), set->edition == DODO_SA ? " in dodo" : "");
  opcodes_say_who_has(set, op, error);
  return NULL;
}

const opcode *opcodes_find(const opcode_set *set, unsigned id) {
  return with_id(set->table, games_of(set), swapped(set, id & ~(unsigned)NOT_BIT));
}

const opcode *opcodes_by_id(const opcode_set *set, unsigned id, dodo_error *error) {
  const opcode *op = opcodes_find(set, id);
  if (op) return op;
  unsigned number = id & ~(unsigned)NOT_BIT;
  op = with_id(set->table, ~0U, swapped(set, number));
  if (op) return refuse_other_game(set, op, error);
  error_set(error, DODO_MISUSE, "%s has no opcode %04X", edition_title(set->edition), number);
  return NULL;
}

const opcode *opcodes_by_name(const opcode_set *set, const char *name, dodo_error *error) {
  const opcode *op = with_name(set->table, games_of(set), name);
  if (op) return op;
  op = with_name(set->table, ~0U, name);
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
