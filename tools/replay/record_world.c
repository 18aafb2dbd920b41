/* Where the aircraft, rockets and entities are, and what happens to them. */
#include "bindings/text/trace.h"
#include "tools/replay/recording.h"

#include <math.h>

enum { GONE, ALIVE, DEAD, BURNING };

/* Rounded as number_fixed rounds the single that a script would read. */
static int32_t hundredths(double value) {
  double scaled = fabs(value) < 2e7 ? (double)(float)value * 100 : copysign(2e9, value);
  return (int32_t)nearbyint(scaled);
}

/* ---- The sky ---- */

/* The page knows aircraft by negative numbers, and entities by positive ones. */
static int32_t aircraft_number(dodo_kind kind, int index) {
  return -((int32_t)kind * DODO_MAX_AIRCRAFT + index);
}

static void record_aircraft(recording *self, const dodo_pose *pose) {
  dodo_point at = pose->position, forward = pose->forward;
  int32_t values[] = {hundredths(at.x),      hundredths(at.y),      hundredths(at.z),
                      hundredths(forward.x), hundredths(forward.y), pose->hit};
  int32_t number = aircraft_number(pose->kind, pose->index);
  json_writer *form = record(self, AIRCRAFT_FORM, (uint32_t)number, values, COUNT(values));
  if (!form) return;
  json_text(form, "name", dodo_kind_name(pose->kind));
  json_integer(form, "number", number);
  json_integer(form, "index", pose->index);
  json_end(form);
}

static void record_sky(recording *self) {
  int32_t values[] = {self->frame_count, dodo_flight(self->game, DODO_DRUG_RUN),
                      dodo_flight(self->game, DODO_DROP_OFF), (int32_t)self->frame};
  json_writer *form = record(self, SKY_FORM, 0, values, COUNT(values));
  if (form) json_end(form);
  for (dodo_kind kind = 0; dodo_kind_name(kind); kind++) {
    dodo_fleet_view fleet;
    self->failed |= !dodo_view_fleet(self->game, kind, &fleet, NULL);
    for (size_t i = 0; i < fleet.count; i++) record_aircraft(self, &fleet.poses[i]);
  }

  dodo_point rockets[DODO_MAX_ROCKETS];
  size_t count = dodo_rockets(self->game, rockets);
  for (size_t i = 0; i < count; i++) {
    int32_t at[] = {hundredths(rockets[i].x), hundredths(rockets[i].y), hundredths(rockets[i].z)};
    form = record(self, ROCKET_FORM, i, at, COUNT(at));
    if (form) json_end(form);
  }
}

/* ---- The stage ---- */

static int32_t entity_number(const recording *self, dodo_entity_id id) {
  return id ? (int32_t)(self->first_number + id) : 0;
}

/* What an opcode's operand calls a value, such as "PONY"; or NULL. */
static const char *constant_name(const recording *self, unsigned opcode, int index, int32_t value) {
  const dodo_opcode_set *set = dodo_game_opcodes(self->game);
  return dodo_constant_name(set, dodo_opcode_by_id(set, opcode, NULL), index, value);
}

/* Records an entity if it has changed. */
static void record_entity(recording *self, const dodo_entity *it, bool is_gone) {
  int32_t number = entity_number(self, it->id);
  int32_t values[] = {is_gone       ? GONE
                      : it->dead    ? DEAD
                      : it->burning ? BURNING
                                    : ALIVE,
                      hundredths(it->position.x),
                      hundredths(it->position.y),
                      hundredths(it->position.z),
                      hundredths(it->heading),
                      it->kind <= DODO_CAR ? hundredths(it->health) : 0,
                      entity_number(self, it->kind == DODO_BLIP ? it->target : it->car)};
  uint64_t key = 2 * (uint64_t)(uint32_t)number + (it->variable != NULL);
  json_writer *form = record_change(self, ENTITY_FORM, key, values, COUNT(values), COUNT(values));
  if (!form) return;
  if (number > self->last_number) self->last_number = number;
  const char *model = it->model > 0 ? constant_name(self, 0x0247, 0, it->model) : NULL;
  json_text(form, "name", it->is_player ? "player" : dodo_entity_kind_name(it->kind));
  json_integer(form, "number", number);
  json_integer(form, "handle", it->handle);
  if (it->variable) json_text(form, "variable", it->variable);
  if (model) json_text(form, "model", model);
  json_end(form);
}

bool update_entity(recording *self, dodo_entity_id id) {
  dodo_entity it;
  bool exists = id && dodo_get_entity(self->game, id, &it, NULL);
  if (exists) record_entity(self, &it, false);
  return exists;
}

void record_entities(recording *self) {
  if (!self->id_count) self->id_count = dodo_entities(self->game, self->ids);
  for (size_t i = 0; i < self->id_count; i++) update_entity(self, self->ids[i]);
}

void record_operands(recording *self, const dodo_opcode_call *call) {
  self->stale.handle = 0;
  for (int i = 0; i < call->op->operand_count; i++) {
    dodo_operand_type type = call->op->operands[i].type;
    if (type == DODO_OPERAND_PLAYER) update_entity(self, self->ids[0]); /* he is the oldest */
    if (type < DODO_OPERAND_CHAR || type > DODO_OPERAND_BLIP) continue;
    dodo_entity it = {.kind = (dodo_entity_kind)(type - DODO_OPERAND_CHAR),
                      .handle = call->values[i].i};
    dodo_entity_id id = dodo_find_entity(self->game, it.kind, it.handle, NULL);
    if (!update_entity(self, id) && call->op->operands[i].crashes_if_stale) self->stale = it;
    if (i > 0 || !id || self->has_failed || call->op->effect != DODO_DOES_ORDER) continue;
    buffer_text(&self->text, call->op->name);
    record_text(self,
                (text_record){EVENT_FORM, "order", .values = {true, entity_number(self, id)}});
  }
}

/* ---- Frames and events ---- */

void record_frame(recording *self) {
  bool jumps = self->frame_count && dodo_frame(self->game) != self->frame + 1;
  self->frame = dodo_frame(self->game);
  self->frame_count++;
  self->turn = NO_TURN;
  record_sky(self);
  if (jumps) {
    self->first_number = self->last_number;
    self->id_count = 0;
    record_text(self, (text_record){EVENT_FORM, "restored"});
  }
  record_entities(self);
}

/* The words on screen or their key, or what removed the entity, or the weapon. */
static void describe_detail(recording *self, const dodo_event *happened) {
  const dodo_text *text = &happened->text;
  const char *weapon = constant_name(self, 0x01B1, 1, happened->weapon);
  if (happened->kind == DODO_EVENT_TEXT) {
    buffer_text(&self->text, text->text ? text->text : text->key);
    if (!text->text && *text->inner) buffer_printf(&self->text, " %s", text->inner);
    for (int i = 0; !text->text && i < text->number_count; i++)
      buffer_printf(&self->text, " %d", text->numbers[i]);
  } else if (happened->cause) {
    buffer_text(&self->text, happened->cause);
  } else if (happened->entity.id && weapon) {
    buffer_text(&self->text, weapon);
  }
}

void record_event(recording *self, const dodo_event *happened) {
  dodo_error ignored;
  bool is_news = false;
  self->failed |= !trace_note_text(&self->texts, happened, &is_news, &ignored);
  if (!is_news) return;
  dodo_entity_id id = happened->entity.id;
  if (happened->kind == DODO_EVENT_PACKAGE)
    id = dodo_find_entity(self->game, DODO_PICKUP, happened->index, NULL);
  int32_t subject = trace_has_aircraft(happened)
                        ? aircraft_number(happened->aircraft, happened->index)
                        : entity_number(self, id);
  /* What the world's update does is heard when the next frame has opened. */
  bool is_in_frame = dodo_frame(self->game) == self->frame;
  bool by_opcode = happened->call;
  dodo_point at = happened->at;
  describe_detail(self, happened);
  record_text(self, (text_record){EVENT_FORM,
                                  dodo_event_name(happened->kind),
                                  is_in_frame && !by_opcode && !happened->thread,
                                  {by_opcode, subject, entity_number(self, happened->other.id),
                                   hundredths(at.x), hundredths(at.y), hundredths(at.z)}});
  bool is_removed = happened->kind == DODO_EVENT_REMOVED;
  if (is_removed || happened->kind == DODO_EVENT_CREATED) self->id_count = 0;
  if (happened->entity.id && !update_entity(self, id))
    record_entity(self, &happened->entity, is_removed);
  update_entity(self, happened->other.id);
  bool changes_sky = happened->kind == DODO_EVENT_SPAWN || happened->kind == DODO_EVENT_ROCKET;
  if (is_in_frame && changes_sky) record_sky(self);
}

void write_routes(recording *self, json_writer *json) {
  json_lines(json, "routes");
  for (dodo_kind kind = 0; dodo_kind_name(kind); kind++) {
    dodo_fleet_view fleet;
    if (!dodo_view_fleet(self->game, kind, &fleet, NULL) || !fleet.route) continue;
    const dodo_route *route = fleet.route;
    json_object(json, NULL);
    json_text(json, "name", dodo_kind_name(kind));
    json_bool(json, "closed", route->fleet->closed);
    json_array(json, "nodes");
    for (size_t i = 0; i < route->count; i++) json_point(json, NULL, route->points[i]);
    json_end(json);
    json_end(json);
  }
  json_end(json);
}
