#include "tools/explore/play.h"

#include <stdlib.h>

enum { CLOCK_RATE = 8 }; /* hits of one edge in one move */

bool play_out_of_memory(play *self) {
  self->has_error = true;
  return FAIL_MEMORY(self->error);
}

/* SplitMix64. */
uint32_t play_random(play *self, uint32_t below) {
  uint64_t z = self->random += UINT64_C(0x9E3779B97F4A7C15);
  z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
  return (uint32_t)((z ^ z >> 31) % below);
}

/* ---- Counting branches ---- */

static void add_hits(play *self, uint32_t index, int times) {
  const edge *it = &self->map.edges[index];
  self->run.cannot_pass |= it->loses;
  /* A counter that rises this fast counts frames or the rounds of a loop, not what the player does.
   */
  self->counts_time[index] |= times >= CLOCK_RATE;
  int most = it->leads_to_counter && !self->counts_time[index] ? MAX_HITS : 1;
  for (; times > 0 && self->hits[index] < most; times--) {
    self->run.progress += it->can_win;
    if (++self->hits[index] <= self->most_hits[index]) continue;
    self->discoveries += self->most_hits[index]++ ? 1 : 4;
  }
}

void play_collect_hits(play *self) {
  self->work += (int64_t)self->map.edge_count / 128;
  for (uint32_t i = 0; i < self->map.edge_count; i++) {
    uint8_t *count = &self->counts[self->map.edges[i].count_at];
    if (!*count) continue;
    add_hits(self, i, *count);
    *count = 0;
  }
}

/* ---- The game ---- */

static bool hear_death(void *user, const dodo_event *event, dodo_error *error) {
  (void)event;
  (void)error;
  return ((play *)user)->run.died = true;
}

/* The mission's thread is the newest that runs bytecode of its kind. */
static void find_thread(play *self) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  dodo_thread it;
  for (size_t i = dodo_threads(self->game, ids); i--;) {
    if (!dodo_get_thread(self->game, ids[i], &it, NULL) || it.id < self->thread ||
        !(dodo_script_layout(self->map.script).is_cleo ? it.is_cleo : it.is_mission))
      continue;
    self->thread = it.id;
    self->script = it.place.script;
  }
}

bool play_open(play *self, int mission) {
  const explore_plan *plan = self->plan;
  dodo_error *error = self->error;
  self->random = (uint64_t)plan->options.seed << 32 | (uint32_t)mission;
  if (!(self->player = dodo_player(self->game, error)) ||
      !map_build(&self->map, plan->script, mission, error))
    return false;
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  self->last_setup_entity = ids[dodo_entities(self->game, ids) - 1];
  self->start_time = dodo_time(self->game);
  find_thread(self);
  self->hits = calloc(self->map.edge_count + 1, 1);
  self->most_hits = calloc(self->map.edge_count + 1, 1);
  self->counts_time = calloc(self->map.edge_count + 1, sizeof *self->counts_time);
  size_t size = dodo_script_layout(self->map.script).file.size;
  self->counts = calloc(size + 1, 1);
  if (!self->hits || !self->most_hits || !self->counts_time || !self->counts)
    return FAIL_MEMORY(error);
  return dodo_count_branches(self->game, self->script, self->counts, size, error) &&
         dodo_listen(self->game, DODO_HEAR(DODO_EVENT_DEATH_CHECK), hear_death, self, error);
}

void play_close(play *self) {
  dodo_count_branches(self->game, NULL, NULL, 0, NULL);
  dodo_listen(self->game, 0, hear_death, self, NULL);
  map_free(&self->map);
  free(self->moves.items);
  free(self->hits);
  free(self->most_hits);
  free(self->counts_time);
  free(self->counts);
  free(self->assumptions);
}

bool play_is_over(const play *self) {
  dodo_thread thread;
  return self->has_error || self->is_discarded || dodo_fault(self->game, NULL) ||
         !dodo_get_thread(self->game, self->thread, &thread, NULL);
}

bool play_has_ended(const play *self) {
  return play_is_over(self) && !self->is_discarded && !dodo_fault(self->game, NULL);
}

dodo_entity_id play_toy(const play *self) {
  return dodo_facts_for_play(self->game, self->player).toy;
}

bool play_has_control(const play *self) {
  return !dodo_facts_for_play(self->game, self->player).in_safe_mode;
}

uint32_t play_place(const play *self) {
  dodo_thread thread = {0};
  dodo_get_thread(self->game, self->thread, &thread, NULL);
  return thread.place.offset;
}

uint32_t play_site(const play *self, dodo_place place) {
  return place.script == self->script ? map_site_at(&self->map, place.offset) : 0;
}

observation play_predict(const play *self, uint32_t index) {
  const dodo_instruction in = *self->map.sites[index].in;
  dodo_thread thread = {0};
  dodo_get_thread(self->game, self->thread, &thread, NULL);
  observation it = {index, .negated = in.id & 0x8000, .is_predicted = true};
  for (int i = 0; i < in.count && i < MAX_VALUES; i++) {
    const dodo_argument *given = &in.arguments[i];
    if (given->form == DODO_FORM_GLOBAL)
      dodo_global(self->game, (uint32_t)given->value.i, &it.values[i], NULL);
    else if (given->form == DODO_FORM_LOCAL)
      it.values[i] = thread.locals[given->value.i];
    else if (given->form == DODO_FORM_TEXT)
      memcpy(it.values[i].text, given->text, given->text_size < 8 ? given->text_size : 8);
    else
      it.values[i].i = given->value.i;
  }
  return it;
}

dodo_entity play_player(const play *self) {
  dodo_entity player = {0}, toy;
  dodo_get_entity(self->game, self->player, &player, NULL);
  if (play_toy(self) && dodo_get_entity(self->game, play_toy(self), &toy, NULL)) {
    player.car = toy.id;
    player.position = toy.position;
  }
  return player;
}

/* Nobody is quick enough to spoil a mission in its first frames, before it takes control. */
bool play_can_harm(const play *self) {
  return play_has_control(self) && dodo_time(self->game) >= self->start_time + REACTION_MS;
}

bool play_find(const play *self, entity_name name, dodo_entity *found) {
  dodo_entity_id id = dodo_find_entity(self->game, name.kind, name.handle, NULL);
  return id && dodo_get_entity(self->game, id, found, NULL);
}

bool play_find_operand(const play *self, const dodo_operand *operand, int32_t value,
                       dodo_entity *found) {
  return operand->type >= DODO_OPERAND_CHAR && operand->type <= DODO_OPERAND_BLIP &&
         play_find(self,
                   (entity_name){(dodo_entity_kind)(operand->type - DODO_OPERAND_CHAR), value},
                   found);
}

/* ---- Going back ---- */

bool moves_copy(play *self, move_list *to, const move_list *from) {
  if (to->capacity <= from->count) {
    move *larger = realloc(to->items, (from->count + 1) * sizeof *larger);
    if (!larger) return play_out_of_memory(self);
    *to = (move_list){larger, 0, from->count + 1};
  }
  to->count = from->count;
  if (from->count) memcpy(to->items, from->items, from->count * sizeof *to->items);
  return true;
}

bool play_save(play *self, checkpoint *to) {
  if (self->has_error) return false;
  self->work += SNAPSHOT_WORK;
  dodo_free_snapshot(to->snapshot);
  to->snapshot = dodo_save(self->game, self->error);
  self->has_error = !to->snapshot;
  if (self->has_error) return false;
  if (!to->hits) to->hits = malloc(self->map.edge_count + 1);
  if (!to->hits) return play_out_of_memory(self);
  memcpy(to->hits, self->hits, self->map.edge_count);
  to->run = self->run;
  to->frame = dodo_frame(self->game);
  return moves_copy(self, &to->moves, &self->moves);
}

bool play_restore(play *self, const checkpoint *from) {
  self->has_error = self->has_error || !dodo_restore(self->game, from->snapshot, self->error);
  if (self->has_error) return false;
  self->work += SNAPSHOT_WORK;
  memcpy(self->hits, from->hits, self->map.edge_count);
  self->run = from->run;
  self->is_discarded = false;
  return moves_copy(self, &self->moves, &from->moves);
}

void checkpoint_free(checkpoint *it) {
  dodo_free_snapshot(it->snapshot);
  free(it->moves.items);
  free(it->hits);
  *it = (checkpoint){0};
}
