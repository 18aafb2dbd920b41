/* One mission from start to report. */
#include "runtime/base/file.h"
#include "tools/explore/search.h"

#include <stdlib.h>

static bool shows_result(void *user, repro *it) {
  search *job = user;
  dodo_diagnostic *wanted = &it->result.finding;
  if (repro_is_stuck(it)) return is_stuck(job) && (int)play_place(&job->play) == wanted->offset;
  if (it->undoing_site) return is_setting_left(&job->play, wanted->offset);
  const dodo_diagnostic *shown;
  for (size_t i = 0; (shown = result_at(job, i)); i++) {
    if (!is_same_result(shown, wanted, false)) continue;
    *wanted = as_finding(job, shown);
    return true;
  }
  return false;
}

/* Nothing is reported until its moves, from the start, have led to it again. */
static void report_repro(search *job, repro *it) {
  play *self = &job->play;
  const explore_plan *plan = self->plan;
  trial again = {self, &job->starts[0].at, it, shows_result, job};
  int64_t work = search_is_stopped(job) ? 0 : plan->budget / 32;
  dodo_listen(self->game, it->undoing_site ? DODO_HEAR_CALLS : 0, settings_hear, self, NULL);
  if (!repro_is_stuck(it) && !repro_replay(&again, &it->moves)) return;
  if (plan->test_path || !it->result.is_ending) {
    repro_shrink(&again, work);
    if (repro_is_stuck(it))
      add_attempt(job, it);
    else
      repro_polish(&again, work);
  }
  explore_report *report = job->report;
  explore_result *result = &report->results[report->result_count++];
  it->result.assumed = count_assumptions(&it->moves);
  *result = it->result;
  report->passed |= !strcmp(result->finding.rule, "passed");
  report->failed |= !strcmp(result->finding.rule, "failed");
  if (plan->test_path && play_restore(self, again.start))
    repro_write(self, report, it, &result->test);
  if (result->test.failed) play_out_of_memory(self);
}

static void report_branches(play *self, explore_report *report) {
  const mission_map *map = &self->map;
  for (const dodo_instruction *in = map->code.first; in < map->code.end; in++) {
    const site *at = &map->sites[map_site_at(map, in->offset)];
    for (int jumps = 0; at->is_branch && jumps < 2; jumps++, report->branches++)
      if (self->most_hits[at->first_edge + jumps])
        report->branches_taken++;
      else
        report->untaken[report->branches - report->branches_taken] =
            (untaken_branch){in->offset, jumps};
  }
}

static void search_and_report(search *job) {
  play *self = &job->play;
  explore_report *report = job->report;
  while (dodo_diagnostic_at(self->game, job->old_diagnostics)) job->old_diagnostics++;
  goals_prepare(self);
  keep_start(job);
  search_mission(job);
  find_stuck(job);
  ambush_waits(job);
  find_left_settings(job);
  report->samples = dodo_samples_read(self->game);
  /* The search tries shots everywhere, but few results depend on weapon.dat. */
  if (!self->map.has_weapons) report->samples &= ~(unsigned)DODO_SAMPLE_WEAPONS;
  report->untaken = calloc(self->map.edge_count + 1, sizeof *report->untaken);
  report->results = calloc(job->repro_count + 1, sizeof *report->results);
  if (!report->untaken || !report->results) play_out_of_memory(self);
  if (self->has_error || !report->results) return;
  report_branches(self, report);
  for (size_t i = 0; i < job->repro_count && !self->has_error; i++)
    report_repro(job, &job->repros[i]);
  dodo_listen(self->game, 0, settings_hear, self, NULL);
  report->is_complete = !search_is_stopped(job);
  if (report->is_complete && find_no_win(job, &report->results[report->result_count].finding))
    report->result_count++;
  for (size_t i = 0; i < report->result_count; i++)
    for (char *tab; (tab = strchr(report->results[i].finding.source, '\t'));) *tab = ' ';
}

bool explore_load(const explore_plan *plan, dodo_game *game, int mission, dodo_error *error) {
  if (!dodo_script_layout(plan->script).is_cleo)
    return dodo_load_bytes(game, &plan->file, mission, DODO_LOAD_BOOT | DODO_LOAD_BY_PATH, error);
  if (plan->main_path && !dodo_load(game, plan->main_path, -1, error)) return false;
  if (plan->main_path && !dodo_main_script(game))
    return FAIL_AT(error, plan->main_path, 0, DODO_MISUSE,
                   "--main takes a main script, and this is a CLEO script");
  return dodo_load_bytes(game, &plan->file, -1, DODO_LOAD_BY_PATH, error);
}

bool explore_mission(const explore_plan *plan, dodo_game *game, explore_report *report,
                     dodo_error *error) {
  search *job = calloc(1, sizeof *job);
  if (!job) return FAIL_MEMORY(error);
  play *self = &job->play;
  self->plan = plan;
  self->game = game;
  self->error = error;
  job->report = report;
  job->budget = plan->budget;
  report->name = dodo_mission_name(plan->script, report->mission);
  if (dodo_script_layout(plan->script).is_cleo)
    SET_TEXT(report->name.text, file_base_name(plan->file.name));
  self->has_error = !play_open(self, report->mission);
  job->failures = calloc(self->map.edge_count + 1, sizeof *job->failures);
  if (!job->failures) play_out_of_memory(self);
  if (!self->has_error) search_and_report(job);
  bool ok = !self->has_error;
  for (size_t i = 0; i < job->start_count; i++) checkpoint_free(&job->starts[i].at);
  for (size_t i = 0; i < job->stalled_count; i++) checkpoint_free(&job->stalled[i]);
  for (size_t i = 0; i < job->repro_count; i++) free(job->repros[i].moves.items);
  for (size_t i = 0; i < job->ending_count; i++) free(job->endings[i].moves.items);
  checkpoint_free(&job->here);
  free(job->repros);
  free(job->failures);
  play_close(self);
  free(job);
  return ok;
}

void explore_report_free(explore_report *report) {
  for (size_t i = 0; i < report->result_count; i++) buffer_free(&report->results[i].test);
  free(report->results);
  free(report->untaken);
}
