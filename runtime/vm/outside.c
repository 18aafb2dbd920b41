/* The opcodes whose answers lie outside dodo: what the host has defined for them or assumed of
 * them, their quiet defaults, and which of them a run has asked. */
#include "runtime/vm/dispatch.h"

static int compare_ids(const void *a, const void *b) {
  return ((const opcode_entry *)a)->op->id - ((const opcode_entry *)b)->op->id;
}

opcode_entry *entries_find(const opcode_entries *list, const opcode *op) {
  opcode_entry key = {op};
  return list->count ? bsearch(&key, list->items, list->count, sizeof key, compare_ids) : NULL;
}

/* Adds the entry if there is none. */
static opcode_entry *entries_make(opcode_entries *list, const opcode *op, dodo_error *error) {
  opcode_entry *it = entries_find(list, op);
  if (it) return it;
  if (!APPEND(*list, (opcode_entry){op})) return AS_NULL(FAIL_MEMORY(error));
  for (it = &list->items[list->count - 1]; it > list->items && it[-1].op->id > op->id; it--)
    it[0] = it[-1];
  *it = (opcode_entry){op};
  return it;
}

bool dodo_define(dodo_game *game, unsigned id, dodo_handler *handler, void *user,
                 dodo_error *error) {
  CHECK_GAME(game, error, true);
  const opcode *op =
      game_has_opcodes(game, error) ? dodo_opcode_by_id(&game->opcodes, id, error) : 0;
  if (!op) return false;
  if ((op->flags & OP_LANGUAGE) || !op->kinds)
    return FAIL(error, DODO_MISUSE, "%04X %s cannot be defined: %s",
                dodo_opcode_id(&game->opcodes, op), op->name,
                op->kinds ? "it is a language opcode" : "its operands are unknown");
  opcode_entry *hook = entries_make(&game->hooks, op, error);
  if (!hook) return false;
  hook->handler = handler;
  hook->user = user;
  return true;
}

/* An assumption is known by the hash of its opcode and its inputs. One with no inputs holds for
 * any. BLOCK_ASSUMPTIONS is a tree of them, whose root is the first, and in which each bit of a
 * hash in turn chooses a branch. */
typedef struct {
  uint64_t hash;
  uint32_t branches[2]; /* indexes; 0 for none */
  uint32_t order;       /* so that the newest can win */
  bool result;
  uint8_t output_count;
  int32_t outputs[DODO_MAX_OPERANDS];
} assumption;

/* The assumption with this hash, or NULL. `*branch` is then where it would be attached. */
static assumption *find_assumption(const state_block *tree, uint64_t hash, uint32_t **branch) {
  assumption *all = tree->bytes, *it = tree->size ? all : NULL;
  for (uint64_t bits = hash; it && it->hash != hash; bits >>= 1) {
    *branch = &it->branches[bits & 1];
    it = **branch ? &all[**branch] : NULL;
  }
  return it;
}

/* What follows the operands that have names is more of the last kind. */
static char kind_at(const opcode *op, int index) {
  return op->kinds[index < op->operand_count ? index : op->operand_count - 1];
}

/* Equal inputs have equal keys. That of a text is a hash, which ignores the case of its letters. */
static uint64_t key_of(char kind, dodo_value value, const char *text, size_t size) {
  if (!text) return kind_is_float(kind) && value.f == 0 ? 0 : (uint32_t)value.i;
  uint64_t hash = HASH_START;
  for (size_t i = 0; i < size; i++) hash = hash_add(hash, (uint8_t)name_lower(text[i]));
  return hash;
}

/* Of the assumptions about this call's first inputs, however many, the newest; or NULL. */
static const assumption *newest_that_fits(const opcode_call *call) {
  const state_block *tree = &call->game->blocks[BLOCK_ASSUMPTIONS];
  if (!tree->size) return NULL;
  uint64_t hash = hash_mix(call->op->id);
  uint32_t *branch;
  const assumption *newest = find_assumption(tree, hash, &branch);
  for (int i = 0; i < call->count; i++) {
    char kind = kind_at(call->op, i);
    if (!kind_is_read(kind)) continue;
    size_t size = 0;
    const char *text = dodo_call_text(call, i, &size);
    hash = hash_mix(hash + key_of(kind, call->values[i], text, size));
    const assumption *it = find_assumption(tree, hash, &branch);
    if (it && (!newest || it->order > newest->order)) newest = it;
  }
  return newest;
}

static void give_defaults(opcode_call *call) {
  const opcode *op = call->op;
  int32_t answer = op->flags & OP_CONDITION ? 0 : op->answer;
  call->result = op->answer;
  for (int i = 0; i < op->operand_count; i++) {
    if (op->operands[i].is_read) continue;
    call->values[i].i = op->operands[i].type > DODO_OPERAND_PLAYER ? NO_HANDLE : answer;
    answer = 0;
  }
}

bool call_assumed(opcode_call *call) {
  const assumption *newest = newest_that_fits(call);
  if (!newest) return false;
  give_defaults(call);
  call->result = newest->result;
  for (int i = 0, given = 0; i < call->count && given < newest->output_count; i++)
    if (kind_is_written(kind_at(call->op, i))) call->values[i].i = newest->outputs[given++];
  return true;
}

bool call_outside(opcode_call *call, dodo_error *error) {
  if (!call_assumed(call)) give_defaults(call);
  if (call->game->looking_ahead) return true;
  opcode_entry *asked = entries_make(&call->game->asked, call->op, error);
  if (asked) asked->times++;
  return asked;
}

const dodo_opcode *dodo_asked_at(const dodo_game *game, size_t index, int64_t *times) {
  if (!game || index >= game->asked.count) return NULL;
  if (times) *times = game->asked.items[index].times;
  return game->asked.items[index].op;
}

static bool can_assume(const opcode *op, bool has_inputs, size_t input_count, size_t output_count,
                       dodo_error *error) {
  if (op->opcode_class != DODO_CLASS_OUTSIDE && op->opcode_class != DODO_CLASS_MEMORY &&
      !(op->flags & OP_ASSUMABLE))
    return FAIL_RULE(error, "not-outside", DODO_MISUSE,
                     "only an outside or a memory opcode can be assumed, and this is neither");
  size_t reads = 0, writes = 0;
  bool has_rest = strchr(op->kinds, KIND_REST);
  for (const char *kind = op->kinds; *kind && *kind != KIND_REST; kind++) {
    reads += kind_is_read(*kind);
    writes += kind_is_written(*kind);
  }
  if (has_inputs && (has_rest ? input_count > DODO_MAX_OPERANDS : input_count != reads))
    return FAIL(error, DODO_MISUSE, "it has %d input%s, not %llu", (int)reads,
                reads == 1 ? "" : "s", (unsigned long long)input_count);
  return output_count <= (has_rest ? DODO_MAX_OPERANDS : writes) ||
         FAIL(error, DODO_MISUSE, "it has %d output%s, not %llu", (int)writes,
              writes == 1 ? "" : "s", (unsigned long long)output_count);
}

static bool hash_inputs(const opcode *op, const dodo_value *inputs, const char *const *strings,
                        size_t count, uint64_t *hash, dodo_error *error) {
  for (int index = 0, i = 0; i < (int)count; index++) {
    char kind = kind_at(op, index);
    if (!kind_is_read(kind)) continue;
    const char *text = strings ? strings[i] : NULL;
    if (!text && kind == KIND_TEXT && !memchr(text = inputs[i].text, 0, TEXT_SIZE))
      return FAIL(error, DODO_MISUSE, "input %d must be %s", i + 1, kind_description(kind));
    *hash = hash_mix(*hash + key_of(kind, inputs[i], text, text ? strlen(text) : 0));
    i++;
  }
  return true;
}

bool dodo_assume(dodo_game *game, unsigned id, const dodo_value *inputs, const char *const *strings,
                 size_t input_count, bool result, const dodo_value *outputs, size_t output_count,
                 dodo_error *error) {
  CHECK_GAME(game, error, (inputs || !input_count) && (outputs || !output_count));
  const opcode *op =
      game_has_opcodes(game, error) ? dodo_opcode_by_id(&game->opcodes, id, error) : 0;
  if (!op) return false;
  uint64_t hash = hash_mix(op->id);
  if (!can_assume(op, inputs, input_count, output_count, error) ||
      !hash_inputs(op, inputs, strings, input_count, &hash, error)) {
    call_blame(game, op, ": ", error);
    return false;
  }
  state_block *tree = &game->blocks[BLOCK_ASSUMPTIONS];
  if (!block_reserve(tree, tree->size + sizeof(assumption), error)) return false;
  uint32_t *branch = NULL;
  assumption *kept = find_assumption(tree, hash, &branch);
  if (!kept && branch) *branch = (uint32_t)(tree->size / sizeof *kept);
  if (!kept) kept = block_add(tree, sizeof *kept, error);
  kept->hash = hash;
  kept->order = ++game->state.assumption_order;
  kept->result = result;
  kept->output_count = (uint8_t)output_count;
  for (size_t i = 0; i < output_count; i++) kept->outputs[i] = outputs[i].i;
  return true;
}
