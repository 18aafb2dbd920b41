/* The moves that a player can make, and the limits that keep them within his power. */
#include "runtime/base/point.h"
#include "tools/explore/play.h"

enum { LOOP_SIZE = 500 };          /* how many instructions loop_has looks through */
enum { LONGEST_CUE_MS = 3600000 }; /* as in game:wait_for */

/* A car that the player takes from the street shifts the ids and handles of all later entities. So
 * a replayed move finds its entity by its position among those that the script has made. */
static bool find_subject(const play *self, move *it, double reach, dodo_entity *found) {
  const move *moves = self->moves.items, *end = moves + self->moves.count;
  dodo_entity_id id = it->ordinal;
  for (const move *taking = moves; id && taking < end; taking++)
    id += taking->taken && taking->taken <= id;
  if (id ? !dodo_get_entity(self->game, id, found, NULL) : !play_find(self, it->subject, found))
    return false;
  it->ordinal = found->id;
  for (const move *taking = moves; it->ordinal && taking < end; taking++)
    it->ordinal =
        taking->taken == found->id ? 0 : it->ordinal - (taking->taken && taking->taken < found->id);
  it->subject.handle = found->handle;
  /* In GTA III nothing but its explosion hurts those in a vehicle. */
  if (found->car && dodo_game_options(self->game).game == DODO_GTA3) return false;
  return found->kind == it->subject.kind &&
         point_map_distance(found->position, play_player(self).position) <= reach;
}

static bool find_victim(const play *self, move *it, dodo_entity *found) {
  return find_subject(self, it, WEAPON_REACH, found) &&
         !dodo_facts_for_play(self->game, found->id).is_proof;
}

static bool assume(play *self, const assumption *it, dodo_error *error) {
  const observation *answer = &it->answer;
  const dodo_opcode *op = self->map.sites[answer->site].op;
  dodo_value inputs[MAX_VALUES], outputs[MAX_VALUES];
  size_t input_count = 0, output_count = 0;
  if (op->operand_count > MAX_VALUES) return false;
  for (int i = 0; i < op->operand_count; i++) {
    const dodo_operand *operand = &op->operands[i];
    /* A test has no way to write these. */
    if (operand->type >= DODO_OPERAND_STRING && operand->type <= DODO_OPERAND_REST) return false;
    if (operand->type == DODO_OPERAND_FLOAT && !isfinite(answer->values[i].f)) return false;
    if (operand->is_read && !it->for_any) inputs[input_count++] = answer->values[i];
    if (operand->is_written) outputs[output_count++] = answer->values[i];
  }
  return dodo_assume(self->game, op->id, it->for_any ? NULL : inputs, NULL, input_count,
                     answer->result, outputs, output_count, error);
}

/* A script that also steers the player can keep him from ever arriving. A test could not stop such
 * a journey, so the run is discarded. */
static bool go(play *self, const move *it, double distance, dodo_error *error) {
  int64_t deadline = dodo_time(self->game) + 2000 + (int64_t)(distance / it->number * 2000);
  bool waiting = false, ok = true;
  while (ok && (ok = dodo_go_to(self->game, self->player, it->to, it->number, &waiting, error)) &&
         waiting) {
    self->is_discarded = dodo_time(self->game) > deadline;
    ok = !self->is_discarded && dodo_step(self->game, 1, error);
  }
  return ok;
}

/* The fall takes time, and a script that takes control meanwhile saves him. */
static bool die(play *self, dodo_error *error) {
  for (int ms = 0; ms < DYING_MS; ms += self->plan->options.frame_ms)
    if (!dodo_step(self->game, 1, error) || !play_has_control(self) || play_is_over(self))
      return false;
  return dodo_kill(self->game, self->player, error);
}

/* If he holds no loaded weapon he has brought one, and `number` tells the test so. */
static bool attack(play *self, move *it, dodo_entity_id target, dodo_error *error) {
  dodo_held_weapon held[DODO_MAX_WEAPONS];
  it->number = true;
  for (size_t i = dodo_inventory(self->game, self->player, held); i--;)
    if (held[i].current && held[i].total > 1) it->number = false;
  const dodo_constant *weapon = dodo_constant_by_name(dodo_game_opcodes(self->game), NULL, 0,
                                                      "WEAPONTYPE_" BROUGHT_WEAPON, NULL);
  bool done =
      (!it->number || (weapon && dodo_arm(self->game, weapon->value, BROUGHT_ROUNDS, error))) &&
      dodo_attack(self->game, self->player, target, NULL, error);
  self->is_discarded = !done;
  return done;
}

/* Does what the line of Lua in test_text.c does, unless that is beyond a player. */
static bool perform(play *self, move *it, dodo_error *error) {
  dodo_game *game = self->game;
  dodo_entity me = play_player(self), other;
  dodo_point direction;
  int64_t ms = 0;
  if (it->kind >= MOVE_GO && it->kind != MOVE_ASSUME && !play_has_control(self)) return false;
  if (move_harms(it->kind) && !play_can_harm(self)) return false;
  switch (it->kind) {
  case MOVE_WAIT: return dodo_step(game, it->number, error);
  case MOVE_CUE:
    return dodo_wait_for(game, map_cue_text(&self->map, (uint32_t)it->number).text, LONGEST_CUE_MS,
                         error);
  case MOVE_GO:
    it->number = play_toy(self) ? TOY_SPEED : me.car ? CAR_SPEED : FOOT_SPEED;
    return go(self, it, point_distance(me.position, it->to), error);
  case MOVE_TAKE_CAR:
    it->taken = me.car ? 0 : dodo_take_car(game, it->number, error);
    return it->taken;
  case MOVE_SUMMON: return (it->taken = dodo_summon(game, it->number, error));
  case MOVE_ENTER:
    return find_subject(self, it, DOOR_REACH, &other) && me.car != other.id && !play_toy(self) &&
           dodo_enter(game, me.id, other.id, error);
  case MOVE_LEAVE: return me.car && !play_toy(self) && dodo_leave(game, me.id, error);
  case MOVE_DAMAGE:
    return find_victim(self, it, &other) && dodo_damage(game, other.id, it->number, error);
  case MOVE_KILL: return find_victim(self, it, &other) && dodo_kill(game, other.id, error);
  case MOVE_ATTACK: return find_victim(self, it, &other) && attack(self, it, other.id, error);
  case MOVE_DIE: return die(self, error);
  case MOVE_SHOOT:
    return find_subject(self, it, WEAPON_REACH, &other) &&
           dodo_shoot(game, me.id, (dodo_target){other.id}, NULL, error);
  case MOVE_FIRE: return dodo_shoot(game, me.id, (dodo_target){.at = it->to}, NULL, error);
  case MOVE_ROCKET:
    return dodo_aim(game, (dodo_kind)it->number, 1, me.position, &direction, &ms, error) &&
           dodo_fire_rocket(game, me.position, direction, error);
  default: return assume(self, &self->assumptions[it->number], error);
  }
}

/* A loop that repeats an outside getter until it likes the answer never ends in dodo, where the
 * answer is always the same. That is no fault of the script's. */
static bool gets_from_outside(const site *it) {
  return it->is_getter && it->op->opcode_class == DODO_CLASS_OUTSIDE;
}

/* Nor is it if a cutscene waits for a grenade to fly past, since on the stage none does. */
static bool watches_shots(const site *it) {
  return it->op->asks == DODO_ASKS_SHOOTING;
}

static bool loop_has(const play *self, int offset, bool (*is_sought)(const site *)) {
  const site *sites = self->map.sites;
  uint32_t near[LOOP_SIZE + 2] = {map_site_at(&self->map, offset)};
  for (size_t i = 0, count = 1; i < count && count < LOOP_SIZE; i++) {
    const site *it = &sites[near[i]];
    if (it->op && is_sought(it)) return true;
    for (int j = 0; j < 2; j++)
      if (it->next[j]) near[count++] = it->next[j];
  }
  return false;
}

/* The game says no to such questions as IS_CAR_IN_WATER once the car has gone, and scripts rely on
 * that. Nor is anyone on foot in a police vehicle. A crash under an assumption that says yes may be
 * the assumption's doing. */
static bool is_assumptions_fault(const play *self, const char *rule) {
  for (size_t i = 0; i < self->moves.count; i++) {
    if (self->moves.items[i].kind != MOVE_ASSUME) continue;
    const assumption *it = &self->assumptions[self->moves.items[i].number];
    const dodo_opcode *op = self->map.sites[it->answer.site].op;
    if (!it->answer.result && it->for_any && !strcmp(op->name, "IS_COLLISION_IN_MEMORY"))
      return true; /* one of the islands always is */
    if (!it->answer.result || !op->operand_count || !op->operands->is_read) continue;
    if (!strcmp(rule, "not-in-car") && op->asks == DODO_ASKS_IN_OTHER_VEHICLE) return true;
    if (strcmp(rule, "stale-handle") != 0) continue;
    dodo_operand_type type = op->operands->type;
    if (type >= DODO_OPERAND_CHAR && type <= DODO_OPERAND_OBJECT &&
        !op->operands->crashes_if_stale &&
        (it->for_any ||
         !play_find_operand(self, op->operands, it->answer.values[0].i, &(dodo_entity){0})))
      return true;
  }
  return false;
}

bool play_move(play *self, move it) {
  move_list *made = &self->moves;
  if (play_is_over(self) || made->count == MAX_MOVES) return false;
  if (!it.goal.number) it.goal = self->goal;
  dodo_error error;
  error.status = DODO_OK;
  int64_t before = dodo_frame(self->game);
  bool done = perform(self, &it, &error);
  it.frames = dodo_frame(self->game) - before;
  self->work += MOVE_WORK + it.frames * (FRAME_WORK + self->crowd / ENTITIES_PER_WORK +
                                         self->frame_instructions / UNHEARD_PER_WORK);
  if (it.frames || dodo_fault(self->game, NULL)) play_collect_hits(self);
  if (error.status == DODO_FAULT) {
    bool is_endless = !strcmp(error.rule, "no-wait");
    if (is_endless) self->work += EXPLORE_MAX_INSTRUCTIONS / UNHEARD_PER_WORK;
    self->is_discarded = is_endless ? loop_has(self, error.offset, gets_from_outside)
                                    : is_assumptions_fault(self, error.rule);
    self->is_discarded |= !strcmp(error.rule, "stale-handle") && !play_has_control(self) &&
                          loop_has(self, error.offset, watches_shots);
  }
  /* A cue that never comes is an error in a test. */
  self->is_discarded |= it.kind == MOVE_CUE && error.status == DODO_MISUSE;
  if (!done && error.status == DODO_NO_MEMORY) return play_out_of_memory(self);
  /* A move that was cut short has still been made. */
  if (!done && !it.frames && !dodo_fault(self->game, NULL)) return false;
  it.is_cut_short = !done && !dodo_fault(self->game, NULL);
  if (it.kind == MOVE_DIE && it.is_cut_short)
    it = (move){MOVE_WAIT, (int32_t)it.frames, .frames = it.frames};
  bool is_dead = play_player(self).dead;
  /* To blow up a car beside him would be a quicker death than the game allows. */
  self->is_discarded |= is_dead && !self->run.died && !it.frames;
  self->run.died |= is_dead;
  if (!ARRAY_GROW(made->items, made->capacity, made->count)) return play_out_of_memory(self);
  move *last = &made->items[made->count ? made->count - 1 : 0];
  if (it.kind == MOVE_WAIT && made->count && last->kind == MOVE_WAIT) {
    last->number += it.number;
    last->frames += it.frames;
  } else {
    made->items[made->count++] = it;
  }
  return true;
}

void play_moves(play *self, const move_list *list, size_t end) {
  for (size_t i = self->moves.count; i < end; i++) play_move(self, list->items[i]);
}

bool play_wait(play *self, int64_t ms) {
  int frame_ms = self->plan->options.frame_ms;
  return play_move(self, (move){MOVE_WAIT, (int32_t)((ms + frame_ms - 1) / frame_ms)});
}

bool play_assume(play *self, const assumption *it) {
  if (!ARRAY_GROW(self->assumptions, self->assumption_capacity, self->assumption_count))
    return play_out_of_memory(self);
  self->assumptions[self->assumption_count] = *it;
  return play_move(self, (move){MOVE_ASSUME, (int32_t)self->assumption_count++});
}

size_t count_assumptions(const move_list *it) {
  size_t count = 0;
  for (size_t i = 0; i < it->count; i++) count += it->items[i].kind == MOVE_ASSUME;
  return count;
}
