/* A test that waits for fixed times goes wrong as soon as the script gains a WAIT. So each step of
 * a test gets a cue: an instruction that the script runs once it is ready for that step. The test
 * waits for the cue, and then for whatever is left of the original time. */
#include "tools/explore/search.h"

enum { LOOK_AHEAD_MS = 3000 };

/* Instructions with the same text are one candidate, since a test cannot tell them apart. */
typedef struct {
  phrase text;
  const site *at;
  int64_t born;        /* the frame in which it first ran */
  int64_t first, last; /* the frames of the present wait in which it has run, from 1; or 0 */
} candidate;

typedef struct {
  explorer *explorer;
  candidate *candidates; /* from index 1, in the order in which they first ran */
  uint32_t count;
  int64_t start;     /* the frame before the present wait */
  checkpoint before; /* the game before that wait */
} cue_finder;

static bool hear(void *user, const dodo_event *event, UNUSED dodo_error *error) {
  cue_finder *finder = user;
  site *at = play_site(finder->explorer, event->call);
  if (!at->in) return true;
  if (!at->candidate) {
    candidate *all = finder->candidates, fresh = {cue_text(at->in), at, event->frame};
    uint32_t i = 1;
    while (i <= finder->count && strcmp(all[i].text.text, fresh.text.text) != 0) i++;
    if (i > finder->count) all[++finder->count] = fresh;
    at->candidate = i;
  }
  candidate *it = &finder->candidates[at->candidate];
  it->last = event->frame - finder->start;
  if (!it->first) it->first = it->last;
  return true;
}

/* Higher is better, and 0 is unusable. Conditions make the best cues, since a mend seldom removes
 * one. Next, a cue should first run near the end of the wait. Last, code that has only lately begun
 * to run is better, as it shows which stage the mission is at. */
static int64_t merit(const candidate *it, int64_t wait) {
  enum { FRAME_BITS = 26 };
  if (!it->first) return 0;
  bool is_condition = it->at->is_condition, is_late = it->first > wait;
  if (is_late && !(is_condition && it->last > it->first)) return 0;
  int64_t nearness =
      ((int64_t)(is_condition + 1) << (FRAME_BITS + 1)) + (is_late ? -it->first : it->first);
  return (nearness << FRAME_BITS) + it->born;
}

/* Tries out a wait, and returns the site of its best cue, or NULL. With `may_delay`, a condition
 * that the script starts to poll soon after the wait will do as well. The instruction at which the
 * finding lies will not do, since a mend may remove it. */
static const site *find_cue(cue_finder *finder, int64_t wait, bool may_delay, int finding_at) {
  explorer *self = finder->explorer;
  candidate *all = finder->candidates, *best = all;
  for (uint32_t i = 1; i <= finder->count; i++) all[i].first = 0;
  finder->start = dodo_frame(self->game) - 1;
  play_save(self, &finder->before);
  play_wait(self, wait * EXPLORE_FRAME_MS + (may_delay ? LOOK_AHEAD_MS : 0));
  play_restore(self, &finder->before);
  for (uint32_t i = 1, faulty = site_at(&self->map, finding_at)->candidate; i <= finder->count; i++)
    if (i != faulty && merit(&all[i], wait) > merit(best, wait)) best = &all[i];
  return best->at;
}

bool play_with_cues(explorer *self, const repro *it, size_t count, size_t delayable) {
  mission_map *map = &self->map;
  if (!play_restore(self, self->starts)) return false;
  cue_finder finder = {self, calloc((size_t)(map->sites_end - map->sites), sizeof(candidate))};
  if (!finder.candidates) return FAIL_MEMORY(&self->error);
  for (site *at = map->sites; at < map->sites_end; at++) at->candidate = 0;
  dodo_listen(self->game, DODO_HEAR_CALLS, hear, &finder, NULL);
  bool has_harmed = false;
  move previous = {0};
  for (size_t i = self->moves.count; i <= it->moves.count; i++) {
    bool may_cue = i < count, may_delay = i < delayable;
    int64_t wait = 0;
    for (; i < it->moves.count && it->moves.items[i].kind == MOVE_WAIT; i++)
      wait += it->moves.items[i].number;
    bool is_end = i == it->moves.count;
    move next = is_end ? (move){MOVE_WAIT} : it->moves.items[i];
    /* After the last move, a cue is needed only for a finding that the player has done nothing to
     * cause. It shows that the test has come to the finding's situation. */
    bool needs_cue = is_end ? !it->result.is_ending && !has_harmed
                            : !is_same_goal(next.goal, previous.goal) ||
                                  (move_harms(next.kind) && next.kind != previous.kind);
    const site *cue = NULL;
    if (needs_cue && may_cue)
      cue = find_cue(&finder, wait + (is_end ? it->tail : 0), may_delay, it->result.finding.offset);
    int64_t start = dodo_frame(self->game);
    if (cue) play_move(self, (move){MOVE_CUE, (int32_t)(cue - map->sites), .goal = next.goal});
    wait -= dodo_frame(self->game) - start;
    if (wait > 0) play_move(self, (move){MOVE_WAIT, (int32_t)wait});
    if (!is_end) play_move(self, next);
    has_harmed |= move_harms(next.kind);
    previous = next;
  }
  dodo_listen(self->game, 0, hear, &finder, NULL);
  checkpoint_free(&finder.before);
  free(finder.candidates);
  return true;
}
