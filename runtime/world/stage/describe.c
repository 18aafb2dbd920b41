/* Entities and events as the host sees them. */
#include "runtime/world/stage/rules.h"

entity *stage_entity(game_stage *stage, dodo_entity_id id) {
  if (id < MAX_ENTITIES || (size_t)(id % MAX_ENTITIES) >= stage->record_count) return NULL;
  entity *it = &stage->records[id % MAX_ENTITIES];
  return it->id == id && it->kind <= ENTITY_BLIP ? it : NULL;
}

bool stage_is_burning(game_stage *stage, const entity *it) {
  if (it->flags & IS_DEAD) return false;
  EACH_ENTITY(fire, stage, ENTITY_FIRE)
    if (fire->burns == it->id && !(fire->flags & IS_DEAD)) return true;
  return it->burns_until >= stage_frame(stage) ||
         (it->kind == ENTITY_CAR && has_burning_health(stage, it));
}

dodo_entity stage_describe(game_stage *stage, const entity *it) {
  bool player = is_player(stage, it);
  const entity *target = it->kind == ENTITY_BLIP ? stage_entity(stage, it->marks)
                                                 : stage_find(stage, ENTITY_CHAR, it->leader);
  return (dodo_entity){.id = it->id,
                       .kind = (dodo_entity_kind)it->kind,
                       .handle = it->handle,
                       .model = it->model,
                       .variable = stage_variable(stage, it->variable),
                       .timeline = it->timeline,
                       .position = it->at,
                       .heading = it->heading,
                       .health = it->health,
                       .armour = it->armour,
                       .is_player = player,
                       .dead = it->flags & IS_DEAD,
                       .burning = it->kind <= ENTITY_CAR && stage_is_burning(stage, it),
                       .released = !(it->flags & IS_OWNED),
                       .car = id_of(stage_car_of(stage, it)),
                       .target = id_of(target),
                       .money = player ? stage->player.money : 0,
                       .wanted = player ? stage->player.wanted : 0};
}

static dodo_name name_of(const char *variable, int kind, int32_t handle) {
  dodo_name name;
  if (variable)
    SET_TEXT(name.text, variable);
  else
    snprintf(name.text, sizeof name.text, "%s %d", entity_kind_names[kind], (int)handle);
  return name;
}

dodo_name stage_name(const game_stage *stage, const entity *it) {
  const char *variable = it == stage->records ? "the player" : stage_variable(stage, it->variable);
  return name_of(variable, it->kind, it->handle);
}

dodo_name stage_removal_name(const game_stage *stage, const removal *gone) {
  return name_of(stage_variable(stage, gone->variable), gone->kind, gone->handle);
}

dodo_name dodo_entity_name(const dodo_entity *it) {
  if (!it || (unsigned)it->kind > DODO_BLIP) return (dodo_name){""};
  return name_of(it->is_player ? "the player" : it->variable, (int)it->kind, it->handle);
}

void stage_emit(game_stage *stage, dodo_event_kind kind, const entity *it, const entity *other,
                int detail) {
  if (it->kind > ENTITY_BLIP) return; /* the host does not see spheres or fires */
  bool removed = kind == DODO_EVENT_REMOVED;
  dodo_event happened = {kind, .at = it->at, .entity = stage_describe(stage, it),
                         .weapon = removed ? NO_WEAPON : detail,
                         .cause = removed ? removal_phrases[detail] : NULL};
  if (other) happened.other = stage_describe(stage, other);
  world_emit(stage->world, &happened);
}
