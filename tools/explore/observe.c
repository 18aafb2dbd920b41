/* Listens for a few frames to the conditions and getters that the script runs. */
#include "tools/explore/play.h"

enum { LONGEST_OBSERVATION_MS = 3000 };

static observation observation_of(uint32_t index, const dodo_opcode_call *call) {
  observation it = {index, call->result != call->negated, call->negated};
  for (int i = 0; i < call->count && i < MAX_VALUES; i++) it.values[i] = call->values[i];
  return it;
}

/* A subroutine may ask one thing about several entities. */
static bool is_same(const observation *a, const observation *b) {
  return a->site == b->site && a->values[0].i == b->values[0].i;
}

static void note_decision(play *self, uint32_t index, bool jumped) {
  decision *it = &self->open;
  it->site = index;
  it->jumped = jumped;
  bool is_new = it->count && self->asked_count < MAX_ASKED;
  for (size_t i = 0; is_new && i < self->asked_count; i++)
    is_new = self->asked[i].site != index || !is_same(self->asked[i].conditions, it->conditions);
  if (is_new) self->asked[self->asked_count++] = *it;
  it->count = it->is_or = 0;
}

static void note_observation(play *self, uint32_t index, const dodo_opcode_call *call) {
  const site *at = &self->map.sites[index];
  decision *open = &self->open;
  if (call->op->effect == DODO_DOES_CHAIN) {
    open->count = 0;
    open->is_or = call->values[0].i > MAX_CHAIN; /* ANDOR 21 and up */
  } else if (at->is_condition && open->count < MAX_CHAIN) {
    open->conditions[open->count++] = observation_of(index, call);
  } else if (at->is_getter && self->getter_count < MAX_ASKED) {
    self->getters[self->getter_count++] = observation_of(index, call);
  }
}

static bool hear(void *user, const dodo_event *event, dodo_error *error) {
  (void)error;
  play *self = user;
  self->heard++;
  dodo_place place = dodo_call_place(event->call);
  if (place.script != self->script) return true;
  uint32_t index = play_site(self, place);
  /* The instruction after a branch tells which edge was taken. */
  if (self->branch)
    note_decision(self, self->branch, index == self->map.sites[self->branch].next[1]);
  self->branch = self->map.sites[index].is_branch ? index : 0;
  note_observation(self, index, event->call);
  return true;
}

void play_observe(play *self, int frames) {
  self->asked_count = self->getter_count = 0;
  self->open.count = 0;
  self->branch = 0;
  self->heard = 0;
  int64_t start = dodo_frame(self->game);
  dodo_listen(self->game, DODO_HEAR(DODO_EVENT_OPCODE), hear, self, NULL);
  int frame_ms = self->plan->options.frame_ms;
  for (int ms = 0; !self->asked_count && ms < LONGEST_OBSERVATION_MS && play_wait(self, frame_ms);)
    ms += frame_ms;
  if (frames) play_wait(self, (int64_t)frames * frame_ms);
  dodo_listen(self->game, 0, hear, self, NULL);
  self->work += self->heard;
  int64_t observed = dodo_frame(self->game) - start;
  if (observed)
    self->frame_instructions = (self->frame_instructions * 3 + self->heard / observed) / 4;
}
