/* A test that waits for fixed times goes wrong as soon as the script gains a WAIT. So each step of
 * a test gets a cue: an instruction that the script runs once it is ready for that step. The test
 * waits for the cue, and then for whatever is left of the original time. */
#include "tools/explore/repro.h"

#include <stdlib.h>

enum { LOOK_AHEAD_MS = 3000 };

/* Instructions with the same text are one candidate, since a test cannot tell them apart. */
typedef struct {
  cue_text text;
  uint32_t site;
  int64_t born;        /* the frame in which it first ran */
  int64_t first, last; /* the frames of the present wait in which it has run, from 1; or 0 */
} candidate;

typedef struct {
  play *play;
  candidate *candidates;  /* from index 1, in the order in which they first ran */
  uint32_t *candidate_of; /* for each site */
  uint32_t count;
  int64_t start; /* the frame before the present wait */
} cue_finder;

static bool hear(void *user, const dodo_event *event, dodo_error *error) {
  (void)error;
  cue_finder *self = user;
  uint32_t index = play_site(self->play, dodo_call_place(event->call));
  if (!index) return true;
  uint32_t *number = &self->candidate_of[index];
  if (!*number) {
    candidate *fresh = &self->candidates[self->count + 1];
    *fresh = (candidate){map_cue_text(&self->play->map, index), index, event->frame};
    for (*number = 1; strcmp(self->candidates[*number].text.text, fresh->text.text) != 0;)
      ++*number;
    self->count += *number > self->count;
  }
  candidate *it = &self->candidates[*number];
  it->last = event->frame - self->start;
  if (!it->first) it->first = it->last;
  return true;
}

/* Conditions make the best cues, since a mend seldom removes one. Next, the nearer to the end of
 * the wait it starts, the better; then the newer, as that marks the present stage. 0 means
 * unusable. */
static int64_t merit(const cue_finder *self, const candidate *it, int64_t wait) {
  enum { FRAME_BITS = 26 };
  if (!it->first) return 0;
  bool is_condition = self->play->map.sites[it->site].is_condition, is_late = it->first > wait;
  if (is_late && !(is_condition && it->last > it->first)) return 0;
  int64_t nearness =
      ((int64_t)(is_condition + 1) << (FRAME_BITS + 1)) + (is_late ? -it->first : it->first);
  return (nearness << FRAME_BITS) + it->born;
}

/* Tries out a wait, and returns the site of its best cue, or 0. With `may_delay`, a condition that
 * the script starts to poll soon after the wait will do as well. */
static uint32_t find_cue(cue_finder *self, int64_t wait, bool may_delay, int64_t fault_offset) {
  play *game = self->play;
  checkpoint before = {0};
  for (uint32_t i = 1; i <= self->count; i++) self->candidates[i].first = 0;
  self->start = dodo_frame(game->game) - 1;
  if (play_save(game, &before)) {
    play_wait(game, wait * game->plan->options.frame_ms + (may_delay ? LOOK_AHEAD_MS : 0));
    play_restore(game, &before);
  }
  checkpoint_free(&before);
  uint32_t best = 0, faulty = self->candidate_of[map_site_at(&game->map, fault_offset)];
  for (uint32_t i = 1; i <= self->count; i++)
    if (i != faulty &&
        merit(self, &self->candidates[i], wait) > merit(self, &self->candidates[best], wait))
      best = i;
  return self->candidates[best].site;
}

void cues_add(play *self, const repro *it, size_t count, size_t delayable) {
  cue_finder finder = {self, calloc(self->map.count + 1, sizeof *finder.candidates),
                       calloc(self->map.count, sizeof *finder.candidate_of)};
  bool ok = ((finder.candidates && finder.candidate_of) || play_out_of_memory(self)) &&
            dodo_listen(self->game, DODO_HEAR_CALLS, hear, &finder, NULL);
  bool has_harmed = false;
  move previous = {0};
  for (size_t i = self->moves.count; ok && i <= it->moves.count; i++) {
    bool may_cue = i < count, may_delay = i < delayable;
    int64_t wait = 0;
    for (; i < it->moves.count && it->moves.items[i].kind == MOVE_WAIT; i++)
      wait += it->moves.items[i].number;
    bool is_end = i == it->moves.count;
    move next = is_end ? (move){MOVE_WAIT} : it->moves.items[i];
    /* After the last move, only a finding that comes of waiting needs a sign of its situation. */
    bool needs_cue = is_end ? !it->result.is_ending && !has_harmed
                            : !is_same_goal(next.goal, previous.goal) ||
                                  (move_harms(next.kind) && next.kind != previous.kind);
    uint32_t cue = needs_cue && may_cue ? find_cue(&finder, wait + (is_end ? it->tail : 0),
                                                   may_delay, it->result.finding.offset)
                                        : 0;
    int64_t start = dodo_frame(self->game);
    if (cue) play_move(self, (move){MOVE_CUE, (int32_t)cue, .goal = next.goal});
    wait -= dodo_frame(self->game) - start;
    if (wait > 0) play_move(self, (move){MOVE_WAIT, (int32_t)wait});
    if (!is_end) play_move(self, next);
    has_harmed |= move_harms(next.kind);
    previous = next;
  }
  dodo_listen(self->game, 0, hear, &finder, NULL);
  free(finder.candidates);
  free(finder.candidate_of);
}
