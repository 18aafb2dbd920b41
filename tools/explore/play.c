#include "tools/explore/play.h"

enum { SNAPSHOT_WORK = 100 };

/* ---- Chance ---- */

uint32_t play_random(explorer *self, uint32_t below) {
  uint64_t mixed = hash_mix(self->random);
  self->random += HASH_STEP;
  return (uint32_t)(mixed % below);
}

bool one_in(explorer *self, uint32_t odds) {
  return play_random(self, odds) == 0;
}

bool play_prefers(explorer *self, uint32_t weight, uint32_t *total) {
  *total += weight;
  return weight && play_random(self, *total) < weight;
}

/* ---- Looking at the game ---- */

dodo_thread play_thread(const explorer *self) {
  dodo_thread thread;
  return dodo_get_thread(self->game, self->thread, &thread, NULL) ? thread : (dodo_thread){0};
}

dodo_entity play_entity(const explorer *self, dodo_entity_id id) {
  dodo_entity found;
  return id && dodo_get_entity(self->game, id, &found, NULL) ? found : (dodo_entity){0};
}

dodo_entity play_find(const explorer *self, dodo_entity_kind kind, int32_t handle) {
  return play_entity(self, dodo_find_entity(self->game, kind, handle, NULL));
}

dodo_entity play_operand(const explorer *self, const dodo_operand *operand, int32_t handle) {
  if (operand->type < DODO_OPERAND_CHAR || operand->type > DODO_OPERAND_BLIP)
    return (dodo_entity){0};
  return play_find(self, (dodo_entity_kind)(operand->type - DODO_OPERAND_CHAR), handle);
}

dodo_entity_id play_toy(const explorer *self) {
  return dodo_facts_for_play(self->game, self->player).toy;
}

dodo_entity play_player(const explorer *self) {
  dodo_entity player = play_entity(self, self->player), toy = play_entity(self, play_toy(self));
  if (!toy.id) return player;
  player.car = toy.id;
  player.position = toy.position;
  return player;
}

bool play_is_over(const explorer *self) {
  return self->error.status || self->is_discarded || dodo_fault(self->game, NULL) ||
         !play_thread(self).id;
}

bool play_is_decided(const explorer *self) {
  return play_is_over(self) || dodo_outcome(self->game);
}

bool play_has_ended(const explorer *self) {
  return play_is_over(self) && !self->is_discarded && !dodo_fault(self->game, NULL);
}

bool play_has_control(const explorer *self) {
  return !dodo_facts_for_play(self->game, self->player).in_safe_mode;
}

/* Nobody is quick enough to spoil a mission in its first frames, before it takes control. */
bool play_can_harm(const explorer *self) {
  return play_has_control(self) &&
         (dodo_frame(self->game) - self->start_frame) * EXPLORE_FRAME_MS >= REACTION_MS;
}

site *play_site(const explorer *self, const dodo_opcode_call *call) {
  dodo_place place = dodo_call_place(call);
  return place.script == self->script ? site_at(&self->map, place.offset) : self->map.sites;
}

observation play_predict(const explorer *self, const site *at) {
  observation it = {at, .is_predicted = true};
  for (int i = 0; i < at->in->count && i < MAX_VALUES; i++) {
    const dodo_argument *given = &at->in->arguments[i];
    if (given->form == DODO_FORM_GLOBAL)
      dodo_global(self->game, (uint32_t)given->value.i, &it.values[i], NULL);
    else if (given->form == DODO_FORM_LOCAL)
      it.values[i] = play_thread(self).locals[given->value.i];
    else if (given->form == DODO_FORM_TEXT)
      memcpy(it.values[i].text, given->text, given->text_size < 8 ? given->text_size : 8);
    else
      it.values[i].i = given->value.i;
  }
  return it;
}

/* ---- Going back ---- */

bool moves_copy(explorer *self, move_list *to, const move_list *from) {
  if (!ARRAY_GROW(to->items, to->capacity, from->count)) return FAIL_MEMORY(&self->error);
  to->count = from->count;
  if (from->count) memcpy(to->items, from->items, from->count * sizeof *to->items);
  return true;
}

bool play_save(explorer *self, checkpoint *to) {
  if (self->error.status) return false;
  size_t count = (size_t)(self->map.edges_end - self->map.edges);
  self->work += SNAPSHOT_WORK;
  if (!to->hits) to->hits = malloc(count + 1);
  if (!to->hits) return FAIL_MEMORY(&self->error);
  for (size_t i = 0; i < count; i++) to->hits[i] = self->map.edges[i].hits;
  to->run = self->run;
  dodo_free_snapshot(to->snapshot);
  to->snapshot = dodo_save(self->game, &self->error);
  return to->snapshot && moves_copy(self, &to->moves, &self->moves);
}

bool play_restore(explorer *self, const checkpoint *from) {
  if (self->error.status || !dodo_restore(self->game, from->snapshot, &self->error)) return false;
  self->work += SNAPSHOT_WORK;
  const uint8_t *hits = from->hits;
  for (edge *it = self->map.edges, *end = self->map.edges_end; it < end; it++) it->hits = *hits++;
  self->run = from->run;
  self->is_discarded = false;
  return moves_copy(self, &self->moves, &from->moves);
}

void checkpoint_free(checkpoint *it) {
  dodo_free_snapshot(it->snapshot);
  free(it->moves.items);
  free(it->hits);
}
