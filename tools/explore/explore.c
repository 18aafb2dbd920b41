/* One mission from start to report. */
#include "tools/explore/search.h"

#include <stdlib.h>
#include <string.h>

static bool shows_result(void *user, const repro *it) {
  search *job = user;
  if (!strcmp(it->result.rule, "stuck"))
    return is_stuck(job) && thread_place(&job->play) == it->result.offset;
  explore_result shown;
  for (size_t i = 0; result_at(job, i, &shown); i++)
    if (is_same_result(&shown, &it->result)) return true;
  return false;
}

/* Nothing is reported until its moves, from the start, have led to it again. */
static void report_repro(search *job, repro *it) {
  play *self = &job->play;
  const checkpoint *start = &job->starts[0].at;
  bool is_stuck_one = !strcmp(it->result.rule, "stuck");
  int64_t work = self->plan->budget / (it->result.is_ending ? 4 : 16);
  if (it->result.is_ending && !self->plan->test_path) work = 0;
  if (search_is_stopped(job)) work = 0;
  move_list found = {0};
  bool holds = moves_copy(self, &found, &it->moves) && play_restore(self, start);
  int64_t frames = dodo_frame(self->game) + 4;
  for (size_t i = 0; i < found.count; i++) frames += found.items[i].frames;
  holds = holds && (is_stuck_one ||
                    repro_replay(self, it, &found, self->moves.count, frames, shows_result, job));
  free(found.items);
  if (!holds) return;
  repro_shrink(self, start, it, work, shows_result, job);
  if (is_stuck_one) add_attempt(job, it);
  explore_report *report = job->report;
  explore_result *result = &report->results[report->result_count++];
  it->result.assumed = count_assumptions(&it->moves);
  it->result.line =
      it->result.offset < 0 ? 0 : dodo_script_line(self->map.script, (uint32_t)it->result.offset);
  *result = it->result;
  report->passed |= !strcmp(result->rule, "passed");
  report->failed |= !strcmp(result->rule, "failed");
  if (self->plan->test_path) repro_write(self, report, it, &result->test);
  if (result->test.failed) play_out_of_memory(self);
}

static void report_branches(play *self, explore_report *report) {
  const mission_map *map = &self->map;
  report->untaken = calloc(map->edge_count + 1, sizeof *report->untaken);
  if (!report->untaken) play_out_of_memory(self);
  for (const dodo_instruction *in = map->code.first; report->untaken && in < map->code.end; in++) {
    const site *at = &map->sites[map_site_at(map, in->offset)];
    for (int jumps = 0; at->is_branch && jumps < 2; jumps++, report->branches++)
      if (self->most_hits[at->first_edge + jumps])
        report->branches_taken++;
      else
        report->untaken[report->branches - report->branches_taken] =
            (untaken_branch){in->offset, jumps};
  }
}

bool explore_mission(const explore_plan *plan, explore_report *report, dodo_error *error) {
  search *job = calloc(1, sizeof *job);
  if (!job) return FAIL_MEMORY(error);
  play *self = &job->play;
  self->plan = plan;
  self->error = error;
  job->report = report;
  job->budget = plan->budget;
  self->has_error = !play_open(self, report->mission);
  if (!self->has_error) {
    job->failures = calloc(self->map.edge_count + 1, sizeof *job->failures);
    if (!job->failures) play_out_of_memory(self);
    while (dodo_diagnostic_at(self->game, job->old_diagnostics)) job->old_diagnostics++;
    report->name = dodo_mission_name(plan->script, report->mission);
    goals_prepare(self);
    keep_start(job);
    search_mission(job);
    find_stuck(job);
    ambush_waits(job);
    report_branches(self, report);
    for (size_t i = 0; i < job->repro_count && !self->has_error; i++)
      report_repro(job, &job->repros[i]);
  }
  bool ok = !self->has_error;
  for (size_t i = 0; i < job->start_count; i++) checkpoint_free(&job->starts[i].at);
  for (size_t i = 0; i < job->stalled_count; i++) checkpoint_free(&job->stalled[i]);
  for (size_t i = 0; i < job->repro_count; i++) free(job->repros[i].moves.items);
  checkpoint_free(&job->here);
  free(job->failures);
  play_close(self);
  free(job);
  return ok;
}

void explore_report_free(explore_report *report) {
  for (size_t i = 0; i < report->result_count; i++) buffer_free(&report->results[i].test);
  free(report->untaken);
}
