/* The finding `left-behind` for settings: the mission changes one, and puts it back on one ending
 * but not on another. Hearing every opcode is slow, so the search only keeps a few endings that may
 * differ in this, and they are replayed here. */
#include "tools/explore/search.h"

int setting_operands(const dodo_opcode *op) {
  if (op->effect != DODO_DOES_SET) return op->operand_count;
  if (op->operands->type == DODO_OPERAND_TEXT) return 2; /* a zone, and day or night */
  return op->operand_count > 1;
}

static uint32_t hash_values(uint32_t hash, const dodo_value *values, int count) {
  for (int i = 0; i < count; i++) hash = (hash ^ (uint32_t)values[i].i) * 0x01000193U + 1;
  return hash;
}

bool settings_hear(void *user, const dodo_event *event, dodo_error *error) {
  (void)error;
  play *self = user;
  const dodo_opcode_call *call = event->call;
  uint32_t index = is_setting(call->op) ? play_site(self, dodo_call_place(call)) : 0;
  if (!index) return true;
  unsigned family = call->op->id - (call->op->effect == DODO_DOES_SWITCH_OFF);
  uint32_t which = hash_values(family, call->values, setting_operands(call->op));
  uint32_t value = hash_values(call->op->id, call->values, call->count);
  setting_log *log = &self->run.settings;
  setting *it = log->items;
  while (it < log->items + log->count && it->which != which) it++;
  if (it == log->items + MAX_SETTINGS) return true;
  if (it == log->items + log->count) log->items[log->count++] = (setting){which, value, index};
  it->last = value;
  it->last_site = index;
  return true;
}

bool is_setting_left(const play *self, int offset) {
  const setting_log *log = &self->run.settings;
  for (const setting *it = log->items; it < log->items + log->count; it++)
    if (it->first_site == map_site_at(&self->map, offset) && it->last == it->first)
      return play_has_ended(self);
  return false;
}

/* The same change, as an ending that put it back made it; or NULL. */
static const setting *find_undone(const search *job, const setting *change) {
  for (const ending *other = job->endings; other < job->endings + job->ending_count; other++)
    for (const setting *it = other->log.items; it < other->log.items + other->log.count; it++)
      if (it->which == change->which && it->first_site == change->first_site &&
          it->first == change->first && it->last != it->first)
        return it;
  return NULL;
}

static void keep_left_setting(search *job, const ending *end, const setting *left,
                              uint32_t undoing) {
  const mission_map *map = &job->play.map;
  dodo_diagnostic found = new_warning(job, "left-behind", map->sites[left->first_site].in->offset);
  buffer text = {0};
  buffer_text(&text, "the mission can end without undoing ");
  add_instruction(&text, map, left->first_site);
  buffer_text(&text, ", which then holds for good. Only some endings reach ");
  add_instruction(&text, map, undoing);
  buffer_text(&text, "; move that to the clean-up");
  SET_TEXT(found.message, buffer_string(&text));
  SET_TEXT(found.reason, "setting");
  found.opcode = map->sites[left->first_site].op->id;
  if (text.failed) play_out_of_memory(&job->play);
  buffer_free(&text);
  repro *kept = keep_result(job, &found, &end->moves);
  if (kept) kept->undoing_site = undoing;
}

void find_left_settings(search *job) {
  play *self = &job->play;
  ending *end = job->endings + job->ending_count;
  int64_t until = self->work + self->plan->budget / 16;
  dodo_listen(self->game, DODO_HEAR_CALLS, settings_hear, self, NULL);
  for (ending *it = job->endings; it < end && self->work < until && !search_is_stopped(job); it++) {
    play_restore(self, &job->starts[0].at);
    play_moves(self, &it->moves, it->moves.count);
    if (play_has_ended(self)) it->log = self->run.settings;
  }
  dodo_listen(self->game, 0, settings_hear, self, NULL);
  for (const ending *it = job->endings; it < end; it++)
    for (const setting *left = it->log.items; left < it->log.items + it->log.count; left++) {
      const setting *undone = left->last_site == left->first_site && left->last == left->first
                                  ? find_undone(job, left)
                                  : NULL;
      if (undone) keep_left_setting(job, it, left, undone->last_site);
    }
}
