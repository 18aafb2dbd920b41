/* The endings and findings that a search has come to, each with its best moves so far. */
#include "runtime/base/diagnostics.h"
#include "tools/explore/search.h"

bool search_is_stopped(const search *job) {
  const explore_plan *plan = job->play.plan;
  return job->play.has_error || (plan->should_stop && plan->should_stop());
}

dodo_diagnostic new_warning(const search *job, const char *rule, int64_t offset) {
  dodo_origin from = dodo_script_origin(job->play.map.script, (uint32_t)offset);
  dodo_diagnostic it = {.line = from.line, .offset = (int)offset, .opcode = -1};
  SET_TEXT(it.rule, rule);
  SET_TEXT(it.file, from.file ? from.file : job->play.plan->file.name);
  SET_TEXT(it.source, from.text ? from.text : "");
  SET_TEXT(it.script, job->report->name.text);
  return it;
}

static const dodo_diagnostic passed = {.rule = "passed", .offset = -1},
                             failed = {.rule = "failed", .offset = -1};

/* A fault hides the other results. */
const dodo_diagnostic *result_at(const search *job, size_t index) {
  const dodo_game *game = job->play.game;
  const dodo_diagnostic *it = dodo_fault(game, NULL);
  if (job->play.is_discarded || it) return job->play.is_discarded || index ? NULL : it;
  dodo_mission_outcome outcome = dodo_outcome(game);
  if (outcome && index-- == 0) return outcome == DODO_PASSED ? &passed : &failed;
  for (size_t i = job->old_diagnostics; (it = dodo_diagnostic_at(game, i)); i++)
    if (it->offset >= 0 && index-- == 0) return it;
  return NULL;
}

dodo_diagnostic as_finding(const search *job, const dodo_diagnostic *shown) {
  if (!shown->status) return *shown;
  dodo_diagnostic it =
      finding_of_error(shown, job->play.plan->file.name, *shown->rule ? shown->rule : "fault");
  it.why_at = shown->why_at > shown->cause_at ? shown->why_at - shown->cause_at : 0;
  return it;
}

/* The stage forgets in the end what became of an entity. */
static bool lacks_cause(const dodo_diagnostic *it) {
  return !strcmp(it->reason, "none");
}

/* Two causes at one instruction are two results. `loosely`, an unknown cause equals any. */
bool is_same_result(const dodo_diagnostic *a, const dodo_diagnostic *b, bool loosely) {
  bool same_cause =
      !strcmp(a->reason, b->reason) || (loosely && (lacks_cause(a) || lacks_cause(b)));
  if (strcmp(*a->rule ? a->rule : "fault", b->rule) != 0 || !same_cause) return false;
  /* A clean-up removes pickups by the dozen, and one finding stands for them all. */
  if (loosely && !strcmp(a->rule, "pickup-zero") && a->opcode == b->opcode) return true;
  /* These two faults can occur at any instruction of a loop, so their offsets do not count. */
  return a->offset == b->offset || !strcmp(a->rule, "no-wait") || !strcmp(a->rule, "stack-empty");
}

/* Lower is better: a known cause comes first, then the fewest assumptions, then a player who
 * survives, then the fewest and shortest moves. */
static size_t rank(const dodo_diagnostic *result, const move_list *moves, bool died) {
  enum { FRAMES_PER_MOVE = 500 };
  size_t length = moves->count;
  for (size_t i = 0; i < moves->count; i++)
    length += (size_t)moves->items[i].frames / FRAMES_PER_MOVE;
  return ((lacks_cause(result) * (size_t)MAX_MOVES + count_assumptions(moves)) * 2 + died) *
             MAX_MOVES +
         length;
}

repro *keep_result(search *job, const dodo_diagnostic *result, const move_list *moves) {
  play *self = &job->play;
  size_t i = 0;
  while (i < job->repro_count && !is_same_result(result, &job->repros[i].result.finding, true)) i++;
  if (i == job->repro_count) {
    if (!ARRAY_GROW(job->repros, job->repro_capacity, i)) return play_out_of_memory(self), NULL;
    job->repros[job->repro_count++] = (repro){0};
    self->discoveries += 40;
  } else if (rank(&job->repros[i].result.finding, &job->repros[i].moves, job->repros[i].died) <=
             rank(result, moves, self->run.died)) {
    return NULL;
  }
  repro *it = &job->repros[i];
  it->result = (explore_result){as_finding(job, result), result == &passed || result == &failed};
  it->died = self->run.died;
  return moves_copy(self, &it->moves, moves) ? it : NULL;
}

/* An ending is kept for each outcome and each set of settings that it may have run. Of equals, the
 * one that went furthest has changed the most. */
static void keep_ending(search *job) {
  play *self = &job->play;
  if (!self->map.has_settings || !play_has_ended(self)) return;
  uint32_t kind = dodo_outcome(self->game) * 2 + self->run.died;
  for (uint32_t i = 0; i < self->map.edge_count; i++)
    if (self->hits[i] && self->map.edges[i].leads_to_setting) kind = kind * 0x01000193U + i + 1;
  ending *it = job->endings;
  while (it < job->endings + job->ending_count && it->kind != kind) it++;
  bool is_new = it == job->endings + job->ending_count;
  if (it == job->endings + MAX_ENDINGS || (!is_new && it->progress >= self->run.progress)) return;
  job->ending_count += is_new;
  *it = (ending){kind, self->run.progress, it->moves};
  moves_copy(self, &it->moves, &self->moves);
}

void keep_results(search *job) {
  play *self = &job->play;
  const dodo_diagnostic *it;
  for (size_t i = 0; (it = result_at(job, i)); i++) keep_result(job, it, &self->moves);
  job->has_ended_alive |= !self->run.died && (play_is_over(self) || dodo_outcome(self->game));
  keep_ending(job);
}

const checkpoint *furthest_start(const search *job) {
  const checkpoint *furthest = &job->starts[0].at;
  for (size_t i = 1; i < job->start_count; i++)
    if (job->starts[i].at.run.progress > furthest->run.progress) furthest = &job->starts[i].at;
  return furthest;
}

const repro *find_pass(const search *job) {
  for (size_t i = 0; i < job->repro_count; i++)
    if (!strcmp(job->repros[i].result.finding.rule, "passed")) return &job->repros[i];
  return NULL;
}
