/* One mission from start to report. */
#include "tools/explore/search.h"

bool explore_load(const explore_plan *plan, dodo_game *game, int mission, dodo_error *error) {
  phrase number = phrase_of("%d", mission);
  const char *name = dodo_script_layout(plan->script).is_cleo ? NULL : number.text;
  if (!plan->main_path)
    return dodo_load_shared(game, plan->script, name, DODO_LOAD_BOOT | DODO_LOAD_BY_PATH, error);
  if (!dodo_load(game, plan->main_path, -1, error)) return false;
  if (!dodo_main_script(game))
    return FAIL_AT(error, plan->main_path, 0, DODO_MISUSE,
                   "--main takes a main script, and this is a CLEO script");
  return dodo_load(game, plan->path, -1, error); /* it is read again, for the main script's game */
}

static bool hear_death(void *user, UNUSED const dodo_event *event, UNUSED dodo_error *error) {
  ((explorer *)user)->run.died = true;
  return true;
}

/* The mission's thread is the newest that runs bytecode of its kind. */
static void find_thread(explorer *self) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  dodo_thread it;
  for (size_t i = dodo_threads(self->game, ids); i--;) {
    if (!dodo_get_thread(self->game, ids[i], &it, NULL) || it.id < self->thread ||
        !(self->map.layout.is_cleo ? it.is_cleo : it.is_mission))
      continue;
    self->thread = it.id;
    self->script = it.place.script;
  }
}

static bool explorer_open(explorer *self) {
  const explore_plan *plan = self->plan;
  dodo_game *game = self->game;
  dodo_error *error = &self->error;
  int mission = self->report->mission;
  self->player = dodo_player(game, error);
  if (!self->player || !map_build(&self->map, plan->script, mission, error)) return false;
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  self->last_setup_entity = ids[dodo_entities(game, ids) - 1];
  while (dodo_diagnostic_at(game, self->setup_diagnostics)) self->setup_diagnostics++;
  self->start_frame = dodo_frame(game);
  self->random = (uint64_t)plan->chosen.options.seed << 32 | (uint32_t)mission;
  self->budget = plan->budget;
  self->report->name = dodo_mission_name(plan->script, mission);
  if (self->map.layout.is_cleo) SET_TEXT(self->report->name.text, file_base_name(plan->path));
  find_thread(self);
  return dodo_count_branches(game, self->script, self->map.counts, self->map.layout.file.size,
                             error) &&
         dodo_listen(game, DODO_HEAR(DODO_EVENT_DEATH_CHECK), hear_death, self, error);
}

static void explorer_free(explorer *self) {
  dodo_count_branches(self->game, NULL, NULL, 0, NULL);
  dodo_listen(self->game, 0, hear_death, self, NULL);
  dodo_listen(self->game, 0, settings_hear, self, NULL);
  for (size_t i = 0; i < self->start_count; i++) checkpoint_free(&self->starts[i]);
  for (size_t i = 0; i < self->stalled_count; i++) checkpoint_free(&self->stalled[i]);
  for (size_t i = 0; i < self->repros.count; i++) free(self->repros.items[i].moves.items);
  for (size_t i = 0; i < self->ending_count; i++) free(self->endings[i].moves.items);
  checkpoint_free(&self->here);
  map_free(&self->map);
  free(self->moves.items);
  free(self->assumptions.items);
  free(self->repros.items);
  free(self);
}

/* Nothing is reported until its moves, from the start, have led to it again. */
static void report_repro(explorer *self, repro *it) {
  if (!repro_confirm(self, it)) return;
  it->result.assumed = count_assumptions(&it->moves);
  if (!APPEND(self->report->results, it->result))
    (void)FAIL_MEMORY(&self->error);
  else if (self->plan->test_folder)
    repro_write(self, it, &explore_find(self->report, it->result.finding.rule)->tests);
}

static void write_report(explorer *self) {
  const mission_map *map = &self->map;
  explore_report *report = self->report;
  report->samples = dodo_samples_read(self->game);
  /* The search tries shots everywhere, but few results depend on weapon.dat. */
  if (!map->has_weapons) report->samples &= ~(unsigned)DODO_SAMPLE_WEAPONS;
  for (const dodo_instruction *in = map->code.first; in < map->code.end; in++) {
    const edge *edges = site_at(map, in->offset)->edges;
    for (int jumps = 0; edges && jumps < 2; jumps++, report->edges++)
      if (!edges[jumps].most_hits && !APPEND(report->untaken, (untaken_edge){in->offset, jumps}))
        (void)FAIL_MEMORY(&self->error);
  }
  for (size_t i = 0; i < self->repros.count && !self->error.status; i++)
    report_repro(self, &self->repros.items[i]);
  report->is_complete = !search_is_stopped(self);
  if (report->is_complete) report_no_win(self);
  for (size_t i = 0; i < report->results.count; i++)
    for (char *tab; (tab = strchr(report->results.items[i].finding.source, '\t'));) *tab = ' ';
}

bool explore_mission(const explore_plan *plan, dodo_game *game, explore_report *report,
                     dodo_error *error) {
  explorer *self = calloc(1, sizeof *self);
  if (!self) return FAIL_MEMORY(error);
  self->plan = plan;
  self->report = report;
  self->game = game;
  if (explorer_open(self)) {
    search_mission(self);
    find_stuck(self);
    ambush_waits(self);
    find_left_settings(self);
    write_report(self);
  }
  *error = self->error;
  explorer_free(self);
  return !error->status;
}

void explore_report_free(explore_report *report) {
  for (size_t i = 0; i < report->results.count; i++) buffer_free(&report->results.items[i].tests);
  free(report->results.items);
  free(report->untaken.items);
}
