#include "runtime/scm/constant.h"

const constant_table *constants_of(const opcode_set *set) {
  const dodo_opcode_table *table = set->table;
  while (table && table->below) table = table->below;
  return table && set->edition <= DODO_VC ? &table->constants[set->edition == DODO_VC] : NULL;
}

static int compare_operands(const void *left, const void *right) {
  const grouped_operand *a = left, *b = right;
  return a->id != b->id ? a->id - b->id : a->index - b->index;
}

const grouped_operand *constants_operand(const constant_table *table, const opcode *op, int index) {
  if (op->flags & OP_DECLARED) return NULL;
  grouped_operand key = {op->id, (uint8_t)index};
  return bsearch(&key, table->operands, table->operand_count, sizeof key, compare_operands);
}

const constant_group *constants_for(const constant_table *table, const opcode *op, int index) {
  if (index < 0 || index >= op->operand_count) return NULL;
  const grouped_operand *listed = constants_operand(table, op, index);
  if (listed) return listed->group;
  if (op->operands[index].type == DODO_OPERAND_MODEL) return table->models;
  return op->operands[index].type == DODO_OPERAND_WEAPON ? table->weapons : NULL;
}

static bool belongs(const dodo_constant *it, const constant_group *group) {
  static const char *const global[] = {"BOOL", "DAYNIGHT", "KILLFRENZY", "ONOFF", NULL};
  if (!group) return name_index(global, it->group) >= 0;
  return it >= group->rows && it < group->rows + group->count;
}

const dodo_constant *constants_find(const constant_table *table, const constant_group *group,
                                    const char *name) {
  size_t at = 0;
  for (size_t end = table->all.count; at < end;) {
    size_t middle = (at + end) / 2;
    if (name_compare(table->all.rows[table->by_name[middle]].name, name) < 0)
      at = middle + 1;
    else
      end = middle;
  }
  for (; at < table->all.count; at++) {
    const dodo_constant *it = &table->all.rows[table->by_name[at]];
    if (!name_equal(it->name, name)) break;
    if (belongs(it, group)) return it;
  }
  return NULL;
}

/* ---- The public lookups ---- */

/* The name without its group's, or else without its first word: "UZI", "ASUKA", "F5". */
static const char *short_name(const dodo_constant *it) {
  // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): the address of a row is never NULL.
  size_t size = strlen(it->group);
  if (!strncmp(it->name, it->group, size) && it->name[size] == '_') return it->name + size + 1;
  const char *gap = strchr(it->name, '_');
  return gap ? gap + 1 : it->name;
}

static const dodo_constant *find_loosely(const constant_table *table, const constant_group *group,
                                         const char *name) {
  const dodo_constant *found = constants_find(table, group, name);
  for (size_t i = 0; !found && group && i < group->count; i++)
    if (name_equal(short_name(&group->rows[i]), name)) found = &group->rows[i];
  /* Vice City lacks the names that start with CAR_ and PED_, but their meaning is plain. */
  if (!found && group == table->models &&
      (name_starts_with(name, "CAR_") || name_starts_with(name, "PED_")))
    found = constants_find(table, group, name + strlen("CAR_"));
  return found ? found : constants_find(table, NULL, name);
}

const dodo_constant *dodo_constant_by_name(const dodo_opcode_set *set, const dodo_opcode *op,
                                           int index, const char *name, dodo_error *error) {
  CHECK_GIVEN(error, set && name);
  const constant_table *table = constants_of(set);
  const constant_group *group = !table ? NULL : op ? constants_for(table, op, index) : &table->all;
  const dodo_constant *found = table ? find_loosely(table, group, name) : NULL;
  if (found) return found;
  suggestion nearest = {name};
  for (size_t i = 0; group && i < group->count; i++) {
    suggestion_offer(&nearest, group->rows[i].name);
    suggestion_offer(&nearest, short_name(&group->rows[i]));
  }
  error_set(error, DODO_MISUSE, "%s has no constant '%.80s'", edition_title(set->edition), name);
  if (op && index >= 0 && index < op->operand_count)
    error_append(error, " for the %s of %s", op->operands[index].name, op->name);
  suggestion_append(&nearest, error);
  return NULL;
}

const char *dodo_constant_name(const dodo_opcode_set *set, const dodo_opcode *op, int index,
                               int32_t value) {
  const constant_table *table = set && op ? constants_of(set) : NULL;
  const constant_group *group = table ? constants_for(table, op, index) : NULL;
  for (size_t i = 0; group && i < group->count; i++)
    if (group->rows[i].value == value) return group->rows[i].name;
  return NULL;
}

const dodo_constant *dodo_constant_at(const dodo_opcode_set *set, size_t index) {
  const constant_table *table = set ? constants_of(set) : NULL;
  return table && index < table->all.count ? &table->all.rows[index] : NULL;
}
