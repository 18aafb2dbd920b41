/* The finding `left-behind` for settings: the mission changes one, and puts it back on one ending
 * but not on another. Hearing every opcode is slow, so the search only keeps a few endings that may
 * differ in this, and they are replayed here. */
#include "tools/explore/search.h"

int setting_operands(const dodo_opcode *op) {
  if (op->effect != DODO_DOES_SET) return op->operand_count;
  if (op->operands->type == DODO_OPERAND_TEXT) return 2; /* a zone, and day or night */
  return op->operand_count > 1;
}

static uint64_t hash_operands(unsigned id, const dodo_opcode_call *call, int count) {
  uint64_t hash = hash_add(HASH_START, id);
  for (int i = 0; i < count; i++) {
    bool is_text = call->op->operands[i].type == DODO_OPERAND_TEXT;
    for (const char *c = call->values[i].text; is_text && *c; c++)
      hash = hash_add(hash, (uint8_t)*c);
    hash = hash_add(hash, is_text ? 0 : (uint32_t)call->values[i].i);
  }
  return hash;
}

bool settings_hear(void *user, const dodo_event *event, UNUSED dodo_error *error) {
  explorer *self = user;
  const dodo_opcode_call *call = event->call;
  const site *at = is_setting(call->op) ? play_site(self, call) : NULL;
  if (!at || !at->in) return true;
  unsigned family = call->op->id - (call->op->effect == DODO_DOES_SWITCH_OFF);
  uint64_t which = hash_operands(family, call, setting_operands(call->op));
  uint64_t value = hash_operands(call->op->id, call, call->count);
  run_state *run = &self->run;
  size_t i = 0;
  while (i < run->setting_count && run->settings[i].which != which) i++;
  if (i == MAX_SETTINGS) return true;
  if (i == run->setting_count) run->settings[run->setting_count++] = (setting){which, value, 0, at};
  run->settings[i].last_value = value;
  run->settings[i].last = at;
  return true;
}

bool is_setting_left(const explorer *self, int offset) {
  const run_state *run = &self->run;
  for (const setting *it = run->settings; it < run->settings + run->setting_count; it++)
    if (it->first == site_at(&self->map, offset) && it->last_value == it->first_value)
      return play_has_ended(self);
  return false;
}

/* The instruction with which some ending puts back the same change; or NULL. */
static const site *find_undoing(const explorer *self, const setting *change) {
  for (const ending *end = self->endings; end < self->endings + self->ending_count; end++)
    for (const setting *it = end->run.settings; it < end->run.settings + end->run.setting_count;
         it++)
      if (it->which == change->which && it->first == change->first &&
          it->first_value == change->first_value && it->last_value != it->first_value)
        return it->last;
  return NULL;
}

/* Adds to a finding's message an instruction as .sasm has it, and its line or offset. */
static void add_instruction(dodo_diagnostic *finding, const char *before, const site *at) {
  char text[256] = "";
  int line = dodo_script_line(at->in->script, at->in->offset);
  dodo_spell(at->in->script, at->in->offset, -1, NULL, text, sizeof text, NULL);
  error_append(finding, line ? "%s %s (line %u)" : "%s %s (+0x%X)", before,
               text + (at->is_negated ? strlen("NOT ") : 0),
               line ? (unsigned)line : at->in->offset);
}

static void check_setting(explorer *self, const ending *end, const setting *it) {
  bool is_left = it->last == it->first && it->last_value == it->first_value;
  const site *undoing = is_left ? find_undoing(self, it) : NULL;
  if (!undoing) return;
  dodo_diagnostic found = new_warning(self, "left-behind", it->first->in->offset);
  add_instruction(&found, "the mission can end without undoing", it->first);
  add_instruction(&found, ", which then holds for good. Only some endings reach", undoing);
  error_append(&found, "; move that to the clean-up");
  SET_TEXT(found.reason, "setting");
  found.opcode = it->first->op->id;
  repro *kept = keep_result(self, &found, &end->moves);
  if (kept) kept->undoing = undoing;
}

void find_left_settings(explorer *self) {
  ending *end = self->endings + self->ending_count;
  self->budget = self->work + self->plan->budget / 16;
  dodo_listen(self->game, DODO_HEAR_CALLS, settings_hear, self, NULL);
  for (ending *it = self->endings; it < end && search_has_work(self); it++)
    if (play_from(self, self->starts, &it->moves, it->moves.count) && play_has_ended(self))
      it->run = self->run;
  dodo_listen(self->game, 0, settings_hear, self, NULL);
  for (const ending *it = self->endings; it < end; it++)
    for (size_t i = 0; i < it->run.setting_count; i++)
      check_setting(self, it, &it->run.settings[i]);
}
