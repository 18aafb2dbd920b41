/* The opcodes whose answers lie outside dodo: what the host has assumed of them, their quiet
 * defaults, and which of them a run has asked. */
#include "runtime/vm/dispatch.h"

/* A record in BLOCK_ASSUMPTIONS. */
typedef struct {
  uint16_t id;
  bool result;
  uint16_t input_count, output_count; /* with no inputs, it holds for any */
  uint64_t values[];                  /* the key of each input, and then the outputs */
} assumption;

static size_t size_of(const assumption *it) {
  return sizeof *it + (size_t)(it->input_count + it->output_count) * sizeof *it->values;
}

/* Oldest first; pass NULL for the first. */
static assumption *next_assumption(const dodo_game *game, assumption *it) {
  const state_block *block = &game->blocks[BLOCK_ASSUMPTIONS];
  size_t at = it ? (size_t)((char *)it - (char *)block->bytes) + size_of(it) : 0;
  return at < block->size ? (assumption *)((char *)block->bytes + at) : NULL;
}

/* What follows the operands that have names is more of the last kind. */
static char kind_at(const opcode *op, int index) {
  return op->kinds[index < op->operand_count ? index : op->operand_count - 1];
}

/* Equal inputs have equal keys. That of a text is a hash, which ignores the case of its letters. */
static uint64_t key_of(char kind, dodo_value value, const char *text, size_t size) {
  if (!text) return kind_is_float(kind) && value.f == 0 ? 0 : (uint32_t)value.i;
  uint64_t hash = UINT64_C(14695981039346656037);
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ (uint8_t)name_lower(text[i])) * UINT64_C(1099511628211);
  return hash;
}

static bool covers(const assumption *it, const opcode_call *call) {
  if (it->id != call->op->id) return false;
  int given = 0;
  for (int i = 0; i < call->count && given < it->input_count; i++) {
    char kind = kind_at(call->op, i);
    size_t size = 0;
    const char *text = dodo_call_text(call, i, &size);
    if (kind_is_read(kind) && it->values[given++] != key_of(kind, call->values[i], text, size))
      return false;
  }
  return given == it->input_count;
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
  if (!call->game->blocks[BLOCK_ASSUMPTIONS].size) return false;
  const assumption *newest = NULL;
  for (assumption *it = NULL; (it = next_assumption(call->game, it));)
    if (covers(it, call)) newest = it;
  if (!newest) return false;
  give_defaults(call);
  call->result = newest->result;
  const uint64_t *output = newest->values + newest->input_count;
  for (int i = 0, given = 0; i < call->count && given < newest->output_count; i++)
    if (kind_is_written(kind_at(call->op, i)))
      call->values[i].i = (int32_t)(uint32_t)output[given++];
  return true;
}

static bool note_asked(dodo_game *game, const opcode *op, dodo_error *error) {
  size_t at = 0;
  for (size_t end = game->asked_count; at < end;) {
    size_t middle = (at + end) / 2;
    if (game->asked[middle].op->id < op->id)
      at = middle + 1;
    else
      end = middle;
  }
  if (at == game->asked_count || game->asked[at].op->id != op->id) {
    if (!ARRAY_GROW(game->asked, game->asked_capacity, game->asked_count))
      return FAIL_MEMORY(error);
    memmove(game->asked + at + 1, game->asked + at,
            (game->asked_count++ - at) * sizeof *game->asked);
    game->asked[at] = (asked_opcode){op};
  }
  game->asked[at].times++;
  return true;
}

bool call_outside(opcode_call *call, dodo_error *error) {
  if (!call_assumed(call)) give_defaults(call);
  return call->game->looking_ahead || note_asked(call->game, call->op, error);
}

const dodo_opcode *dodo_asked_at(const dodo_game *game, size_t index, int64_t *times) {
  if (!game || index >= game->asked_count) return NULL;
  if (times) *times = game->asked[index].times;
  return game->asked[index].op;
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

/* Drops the older assumptions that a new one hides, so that assuming often takes no more room. */
static void drop_hidden(dodo_game *game, unsigned id, const uint64_t *keys, size_t count) {
  for (assumption *it, *kept = NULL; (it = next_assumption(game, kept));) {
    if (it->id == id && it->input_count >= count && !memcmp(it->values, keys, count * sizeof *keys))
      block_remove(&game->blocks[BLOCK_ASSUMPTIONS], it, size_of(it));
    else
      kept = it;
  }
}

static bool make_keys(const opcode *op, const dodo_value *inputs, const char *const *strings,
                      size_t count, uint64_t *keys, dodo_error *error) {
  for (int index = 0, i = 0; i < (int)count; index++) {
    char kind = kind_at(op, index);
    if (!kind_is_read(kind)) continue;
    const char *text = strings ? strings[i] : NULL;
    if (!text && kind == KIND_TEXT && !memchr(text = inputs[i].text, 0, TEXT_SIZE))
      return FAIL(error, DODO_MISUSE, "input %d must be %s", i + 1, kind_description(kind));
    keys[i] = key_of(kind, inputs[i], text, text ? strlen(text) : 0);
    i++;
  }
  return true;
}

bool dodo_assume(dodo_game *game, unsigned id, const dodo_value *inputs, const char *const *strings,
                 size_t input_count, bool result, const dodo_value *outputs, size_t output_count,
                 dodo_error *error) {
  CHECK_GAME(game, error, (inputs || !input_count) && (outputs || !output_count));
  const opcode *op = game_has_opcodes(game, error) ? opcodes_by_id(&game->opcodes, id, error) : 0;
  if (!op) return false;
  uint64_t keys[DODO_MAX_OPERANDS] = {0};
  if (!can_assume(op, inputs, input_count, output_count, error) ||
      !make_keys(op, inputs, strings, input_count, keys, error)) {
    call_blame(game, op, ": ", error);
    return false;
  }
  assumption new = {op->id, result, (uint16_t)input_count, (uint16_t)output_count};
  state_block *block = &game->blocks[BLOCK_ASSUMPTIONS];
  if (!block_reserve(block, block->size + size_of(&new), error)) return false;
  drop_hidden(game, op->id, keys, input_count);
  assumption *kept = block_add(block, size_of(&new), error);
  *kept = new;
  memcpy(kept->values, keys, input_count * sizeof *keys);
  for (size_t i = 0; i < output_count; i++) kept->values[input_count + i] = (uint32_t)outputs[i].i;
  return true;
}
