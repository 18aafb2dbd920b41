/* The endings and findings that a search has come to, each with its best moves so far. */
#include "tools/explore/search.h"

dodo_diagnostic new_warning(const explorer *self, const char *rule, int64_t offset) {
  dodo_origin from = dodo_script_origin(self->map.script, (uint32_t)offset);
  dodo_diagnostic it = {.line = from.line, .offset = (int)offset, .opcode = -1};
  SET_TEXT(it.rule, rule);
  SET_TEXT(it.file, from.file ? from.file : self->plan->path);
  SET_TEXT(it.source, from.text ? from.text : "");
  SET_TEXT(it.script, self->report->name.text);
  return it;
}

static const dodo_diagnostic passed = {.rule = "passed", .offset = -1},
                             failed = {.rule = "failed", .offset = -1};

/* Gives each ending and finding that the game shows now, from index 0; NULL past the last. A fault
 * hides the others. */
static const dodo_diagnostic *result_at(const explorer *self, size_t index) {
  const dodo_diagnostic *it = dodo_fault(self->game, NULL);
  if (self->is_discarded || it) return self->is_discarded || index ? NULL : it;
  dodo_mission_outcome outcome = dodo_outcome(self->game);
  if (outcome && index-- == 0) return outcome == DODO_PASSED ? &passed : &failed;
  for (size_t i = self->setup_diagnostics; (it = dodo_diagnostic_at(self->game, i)); i++)
    if (it->offset >= 0 && index-- == 0) return it;
  return NULL;
}

/* A fault is an error, whose message starts with its place; a finding's does not. */
static dodo_diagnostic as_finding(const explorer *self, const dodo_diagnostic *shown) {
  if (!shown->status) return *shown;
  dodo_diagnostic it =
      finding_of_error(shown, self->plan->path, *shown->rule ? shown->rule : "fault");
  it.why_at = shown->why_at > shown->cause_at ? shown->why_at - shown->cause_at : 0;
  return it;
}

/* After a while, the stage no longer remembers what became of an entity. */
static bool lacks_cause(const dodo_diagnostic *it) {
  return !strcmp(it->reason, "none");
}

/* Two causes at one instruction are two results. With `loosely`, an unknown cause equals any. */
static bool is_same_result(const dodo_diagnostic *a, const dodo_diagnostic *b, bool loosely) {
  bool same_cause =
      !strcmp(a->reason, b->reason) || (loosely && (lacks_cause(a) || lacks_cause(b)));
  if (strcmp(*a->rule ? a->rule : "fault", b->rule) != 0 || !same_cause) return false;
  /* A clean-up removes pickups by the dozen, and one finding stands for them all. */
  if (loosely && !strcmp(a->rule, "pickup-zero") && a->opcode == b->opcode) return true;
  /* These two faults can occur at any instruction of a loop, so their offsets do not count. */
  return a->offset == b->offset || !strcmp(a->rule, "no-wait") || !strcmp(a->rule, "stack-empty");
}

bool game_shows(const explorer *self, dodo_diagnostic *wanted) {
  const dodo_diagnostic *shown;
  for (size_t i = 0; (shown = result_at(self, i)); i++)
    if (is_same_result(shown, wanted, false)) break;
  if (shown) *wanted = as_finding(self, shown);
  return shown;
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

repro *keep_result(explorer *self, const dodo_diagnostic *result, const move_list *moves) {
  size_t i = 0, count = self->repros.count;
  while (i < count && !is_same_result(result, &self->repros.items[i].result.finding, true)) i++;
  if (i == count && !APPEND(self->repros, (repro){0})) return AS_NULL(FAIL_MEMORY(&self->error));
  repro *it = &self->repros.items[i];
  if (i == count)
    self->discoveries += 40;
  else if (rank(&it->result.finding, &it->moves, it->died) <= rank(result, moves, self->run.died))
    return NULL;
  it->result = (explore_result){as_finding(self, result), result == &passed || result == &failed};
  it->died = self->run.died;
  it->is_stuck = !strcmp(result->rule, "stuck");
  return moves_copy(self, &it->moves, moves) ? it : NULL;
}

/* An ending is kept for each outcome and each set of settings that it may have changed. Of two such
 * runs, the one that went further is kept, as it has changed more. */
static void keep_ending(explorer *self) {
  uint64_t kind = hash_add(HASH_START, dodo_outcome(self->game) * 2 + self->run.died);
  for (const edge *it = self->map.edges; it < self->map.edges_end; it++)
    if (it->hits && it->leads_to_setting) kind = hash_add(kind, it->count_at);
  size_t i = 0;
  while (i < self->ending_count && self->endings[i].kind != kind) i++;
  ending *it = self->endings + i;
  if (i == MAX_ENDINGS || (i < self->ending_count && it->run.progress >= self->run.progress))
    return;
  self->ending_count += i == self->ending_count;
  *it = (ending){kind, self->run, it->moves};
  moves_copy(self, &it->moves, &self->moves);
}

void keep_results(explorer *self) {
  const dodo_diagnostic *it;
  for (size_t i = 0; (it = result_at(self, i)); i++) keep_result(self, it, &self->moves);
  self->has_ended_alive |= !self->run.died && play_is_decided(self);
  if (self->map.has_settings && play_has_ended(self)) keep_ending(self);
}

const repro *find_pass(const explorer *self) {
  for (size_t i = 0; i < self->repros.count; i++)
    if (!strcmp(self->repros.items[i].result.finding.rule, "passed")) return &self->repros.items[i];
  return NULL;
}

explore_result *explore_find(const explore_report *report, const char *rule) {
  for (size_t i = 0; i < report->results.count; i++)
    if (!strcmp(report->results.items[i].finding.rule, rule)) return &report->results.items[i];
  return NULL;
}
