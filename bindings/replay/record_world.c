/* Where the aircraft, rockets and entities are, and what happens to them. */
#include "bindings/replay/recording.h"
#include "bindings/report/trace.h"
#include "runtime/data/route.h"

#include <math.h>
#include <stdio.h>

enum { LABEL_SIZE = 32 };

/* Rounded as number_fixed rounds the single that a script would read. */
static int32_t hundredths(double value) {
  double scaled = fabs(value) < 2e7 ? (double)(float)value * 100 : copysign(2e9, value);
  return (int32_t)nearbyint(scaled);
}

static bool has_route(dodo_game *game, dodo_kind kind) {
  size_t count;
  bool closed;
  return game && world_route(game_sky(game), kind, &count, &closed);
}

/* Asking the game for a fleet would read its file, and so add diagnostics, call the ground
 * function or fail. A twin is asked instead: until a game reads a fleet's file, nothing can touch
 * that fleet, so both would fly it alike. A fleet whose file is wrong is just not drawn. */
static void make_twin(recording *self) {
  dodo_options options = *game_options(self->game);
  bool knows_ground = !options.ground_at;
  options.ground_at = NULL;
  data_sources(game_files(self->game), &options);
  dodo_error error;
  dodo_close(self->twin);
  self->twin = dodo_new(NULL, &options, &error);
  self->form_text.failed |= !self->twin && error.status == DODO_NO_MEMORY;
  for (dodo_kind kind = knows_ground ? DODO_AIRTRAIN : DODO_DODO; kind <= DODO_DODO; kind++) {
    dodo_pose pose;
    if (self->twin && !dodo_aircraft(self->twin, kind, 1, &pose, &error))
      self->form_text.failed |= error.status == DODO_NO_MEMORY;
  }
}

static void update_twin(recording *self) {
  /* Loading a Vice City script can still change the edition of a new game. */
  if (!self->twin || game_options(self->twin)->game != game_options(self->game)->game)
    make_twin(self);
  dodo_error ignored;
  if (self->twin) dodo_step(self->twin, dodo_frame(self->game) - dodo_frame(self->twin), &ignored);
}

/* Whichever game has read this kind's file; or NULL. */
static dodo_game *flown_by(const recording *self, dodo_kind kind) {
  if (has_route(self->game, kind)) return self->game;
  return has_route(self->twin, kind) ? self->twin : NULL;
}

static void name_aircraft(char *label, size_t size, dodo_kind kind, int index) {
  bool is_alone = kind == DODO_DRUG_RUN || kind == DODO_DROP_OFF;
  snprintf(label, size, is_alone ? "%s" : "%s %d", kind_names[kind], index);
}

static void record_aircraft(recording *self, const dodo_pose *pose) {
  dodo_point at = pose->position, forward = pose->forward;
  int32_t values[] = {hundredths(at.x),      hundredths(at.y),      hundredths(at.z),
                      hundredths(forward.x), hundredths(forward.y), pose->hit};
  char label[LABEL_SIZE];
  name_aircraft(label, sizeof label, pose->kind, pose->index);
  buffer_text(&self->key, label);
  json_writer *form = record(self, "aircraft", values, COUNT(values));
  if (!form) return;
  json_text(form, "name", kind_names[pose->kind]);
  json_text(form, "label", label);
  json_end(form);
}

static void record_fleet(recording *self, dodo_kind kind) {
  dodo_game *game = flown_by(self, kind);
  int count = game ? fleet_of_kind(game_options(game)->game, kind)->count : 0;
  for (int index = 1; index <= count; index++) {
    dodo_pose pose;
    dodo_error absent;
    if (dodo_aircraft(game, kind, index, &pose, &absent)) record_aircraft(self, &pose);
  }
}

static void record_sky(recording *self) {
  update_twin(self);
  int32_t values[] = {(int32_t)dodo_frame(self->game), dodo_flight(self->game, DODO_DRUG_RUN),
                      dodo_flight(self->game, DODO_DROP_OFF)};
  json_writer *form = record(self, "sky", values, COUNT(values));
  if (form) json_end(form);
  for (dodo_kind kind = 0; kind_names[kind]; kind++) record_fleet(self, kind);

  dodo_point rockets[MAX_ROCKETS];
  size_t count = world_rockets(game_sky(self->game), rockets);
  for (size_t i = 0; i < count; i++) {
    int32_t at[] = {hundredths(rockets[i].x), hundredths(rockets[i].y), hundredths(rockets[i].z)};
    buffer_printf(&self->key, "%zu", i);
    form = record(self, "rocket", at, COUNT(at));
    if (form) json_end(form);
  }
}

/* A script learns of a landing or a crash only in the next frame, so that is an event too. */
static void record_conditions(recording *self, bool by_opcode) {
  static const struct {
    dodo_kind kind;
    dodo_flight_state state;
    const char *id, *name;
  } conditions[] = {{DODO_DRUG_RUN, DODO_LANDED, "033B", "HAS_DRUG_RUN_BEEN_COMPLETED"},
                    {DODO_DRUG_RUN, DODO_SHOT_DOWN, "033C", "HAS_DRUG_PLANE_BEEN_SHOT_DOWN"},
                    {DODO_DROP_OFF, DODO_SHOT_DOWN, "0359", "HAS_DROP_OFF_PLANE_BEEN_SHOT_DOWN"}};
  for (size_t i = 0; i < COUNT(conditions); i++) {
    bool holds = dodo_flight(self->game, conditions[i].kind) == conditions[i].state;
    if (holds == self->conditions[i]) continue;
    self->conditions[i] = holds;
    buffer_printf(&self->text, "%s turns %s: %s", conditions[i].id, holds ? "true" : "false",
                  conditions[i].name);
    record_text(self,
                (text_record){"event", "condition", kind_names[conditions[i].kind], by_opcode});
  }
}

void record_world(recording *self) {
  record_sky(self);
  record_conditions(self, false);
}

static void record_package(recording *self, const char *label, dodo_point at) {
  int32_t values[] = {1, hundredths(at.x), hundredths(at.y), hundredths(at.z), 0, 0, -1};
  buffer_text(&self->key, label);
  json_writer *form = record(self, "entity", values, COUNT(values));
  if (!form) return;
  json_text(form, "name", "package");
  json_text(form, "label", label);
  json_end(form);
}

void record_event(recording *self, const event *happened) {
  dodo_error ignored;
  bool is_news = false;
  self->form_text.failed |= !trace_note_text(&self->texts, happened, &is_news, &ignored);
  if (!is_news) return;
  char label[LABEL_SIZE] = "";
  if (trace_has_aircraft(happened))
    name_aircraft(label, sizeof label, happened->aircraft, happened->index);
  if (happened->kind == EVENT_PACKAGE) snprintf(label, sizeof label, "package %d", happened->index);
  /* What the world's update does is heard when the next frame has opened. */
  bool by_script = happened->frame == dodo_frame(self->game);
  bool by_opcode = by_script && happened->kind != EVENT_ROCKET;
  trace_describe(&self->text, self->game, happened);
  record_text(self, (text_record){"event", event_names[happened->kind], *label ? label : NULL,
                                  by_opcode, by_script && !by_opcode});
  if (happened->kind == EVENT_PACKAGE) record_package(self, label, happened->at);
  if (!by_script || (happened->kind != EVENT_SPAWN && happened->kind != EVENT_ROCKET)) return;
  record_sky(self);
  record_conditions(self, by_opcode);
}

void write_routes(recording *self, json_writer *json) {
  json_lines(json, "routes");
  for (dodo_kind kind = 0; kind_names[kind]; kind++) {
    dodo_game *game = flown_by(self, kind);
    if (!game) continue;
    size_t count;
    bool closed;
    const dodo_point *nodes = world_route(game_sky(game), kind, &count, &closed);
    json_object(json, NULL);
    json_text(json, "name", kind_names[kind]);
    json_bool(json, "closed", closed);
    json_array(json, "nodes");
    for (size_t i = 0; i < count; i++) json_point(json, NULL, nodes[i]);
    json_end(json);
    json_end(json);
  }
  json_end(json);
}
