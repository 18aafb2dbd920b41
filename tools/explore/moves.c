/* The moves that a player can make, the limits that keep them within his power, and what the script
 * does meanwhile. */
#include "tools/explore/play.h"

/* With no listener, UNHEARD_PER_WORK instructions run for one unit of work. */
enum { MOVE_WORK = 10, FRAME_WORK = 6, ENTITIES_PER_WORK = 3, UNHEARD_PER_WORK = 6 };
enum { LONGEST_CUE_MS = 3600000 }; /* as in game:wait_for */

/* ---- Each kind of move ---- */

/* Gives a move's subject if it is within reach, or else 0. A car that the player takes from the
 * street shifts the ids and handles of all later entities. So a move that is replayed finds its
 * subject by its position among those that the script has made. */
static dodo_entity_id find_subject(const explorer *self, move *it, double reach) {
  const move *moves = self->moves.items, *end = moves + self->moves.count;
  dodo_entity_id id = it->ordinal;
  for (const move *made = moves; id && made < end; made++) id += made->taken && made->taken <= id;
  dodo_entity found =
      id ? play_entity(self, id) : play_find(self, it->subject_kind, it->subject_handle);
  it->ordinal = found.id;
  for (const move *made = moves; it->ordinal && made < end; made++)
    it->ordinal =
        made->taken == found.id ? 0 : it->ordinal - (made->taken && made->taken < found.id);
  it->subject_handle = found.handle;
  /* In GTA III nothing but its explosion hurts those in a vehicle. */
  if (found.car && dodo_game_options(self->game).game == DODO_GTA3) return 0;
  bool is_near = point_map_distance(found.position, play_player(self).position) <= reach;
  return is_near && found.kind == it->subject_kind ? found.id : 0;
}

static bool assume(explorer *self, const observation *it, dodo_error *error) {
  const dodo_opcode *op = it->at->op;
  dodo_value inputs[MAX_VALUES], outputs[MAX_VALUES];
  size_t input_count = 0, output_count = 0;
  if (op->operand_count > MAX_VALUES) return false;
  for (int i = 0; i < op->operand_count; i++) {
    const dodo_operand *operand = &op->operands[i];
    /* A test has no way to write these. */
    if (operand->type >= DODO_OPERAND_STRING && operand->type <= DODO_OPERAND_REST) return false;
    if (operand->type == DODO_OPERAND_FLOAT && !isfinite(it->values[i].f)) return false;
    if (operand->is_read && !it->for_any) inputs[input_count++] = it->values[i];
    if (operand->is_written) outputs[output_count++] = it->values[i];
  }
  return dodo_assume(self->game, op->id, it->for_any ? NULL : inputs, NULL, input_count, it->result,
                     outputs, output_count, error);
}

/* A script that also steers the player can keep him from ever arriving. A test could not stop such
 * a journey, so the run is discarded. */
static bool go(explorer *self, const move *it, double distance, dodo_error *error) {
  int64_t deadline = dodo_time(self->game) + 2000 + (int64_t)(distance / it->number * 2000);
  bool waiting = false;
  while (dodo_go_to(self->game, self->player, it->to, it->number, &waiting, error)) {
    if (!waiting) return true;
    self->is_discarded = dodo_time(self->game) > deadline;
    if (self->is_discarded || !dodo_step(self->game, 1, error)) break;
  }
  return false;
}

/* The fall takes time, and a script that takes control meanwhile saves him. */
static bool die(explorer *self, dodo_error *error) {
  for (int ms = 0; ms < DYING_MS; ms += EXPLORE_FRAME_MS)
    if (!dodo_step(self->game, 1, error) || !play_has_control(self) || play_is_over(self))
      return false;
  return dodo_kill(self->game, self->player, error);
}

/* If he holds no loaded weapon he has brought one, and `number` tells the test so. */
static bool attack(explorer *self, move *it, dodo_entity_id target, dodo_error *error) {
  dodo_held_weapon held[DODO_MAX_WEAPONS];
  it->number = true;
  for (size_t i = dodo_inventory(self->game, self->player, held); i--;)
    if (held[i].current && held[i].total > 1) it->number = false;
  const dodo_constant *weapon = dodo_constant_by_name(dodo_game_opcodes(self->game), NULL, 0,
                                                      "WEAPONTYPE_" BROUGHT_WEAPON, NULL);
  bool is_armed =
      !it->number || (weapon && dodo_arm(self->game, weapon->value, BROUGHT_ROUNDS, error));
  self->is_discarded = !is_armed || !dodo_attack(self->game, self->player, target, NULL, error);
  return !self->is_discarded;
}

/* Does what the line of Lua in test_text.c does, unless that is beyond a player. */
static bool perform(explorer *self, move *it, dodo_error *error) {
  dodo_game *game = self->game;
  if (it->kind >= MOVE_GO && it->kind != MOVE_ASSUME && !play_has_control(self)) return false;
  if (move_harms(it->kind) && !play_can_harm(self)) return false;
  dodo_entity me = play_player(self);
  dodo_entity_id other = 0;
  if (move_has_subject(it->kind)) {
    other = find_subject(self, it, it->kind == MOVE_ENTER ? DOOR_REACH : WEAPON_REACH);
    bool must_hurt = it->kind != MOVE_ENTER && it->kind != MOVE_SHOOT;
    if (!other || (must_hurt && dodo_facts_for_play(game, other).is_proof)) return false;
  }
  dodo_point direction;
  switch (it->kind) {
  case MOVE_WAIT: return dodo_step(game, it->number, error);
  case MOVE_CUE:
    return dodo_wait_for(game, cue_text(self->map.sites[it->number].in).text, LONGEST_CUE_MS,
                         error);
  case MOVE_GO:
    it->number = play_toy(self) ? TOY_SPEED : me.car ? CAR_SPEED : FOOT_SPEED;
    return go(self, it, point_distance(me.position, it->to), error);
  case MOVE_TAKE_CAR: return !me.car && (it->taken = dodo_take_car(game, it->number, error));
  case MOVE_SUMMON: return (it->taken = dodo_summon(game, it->number, error));
  case MOVE_ENTER:
    return me.car != other && !play_toy(self) && dodo_enter(game, me.id, other, error);
  case MOVE_LEAVE: return me.car && !play_toy(self) && dodo_leave(game, me.id, error);
  case MOVE_DAMAGE: return dodo_damage(game, other, it->number, error);
  case MOVE_KILL: return dodo_kill(game, other, error);
  case MOVE_ATTACK: return attack(self, it, other, error);
  case MOVE_DIE: return die(self, error);
  case MOVE_SHOOT:
  case MOVE_FIRE: return dodo_shoot(game, me.id, (dodo_target){other, .at = it->to}, NULL, error);
  case MOVE_ROCKET:
    return dodo_aim(game, (dodo_kind)it->number, 1, me.position, &direction, &(int64_t){0},
                    error) &&
           dodo_fire_rocket(game, me.position, direction, error);
  default: return assume(self, &self->assumptions.items[it->number], error);
  }
}

/* ---- Faults that are not the script's ---- */

static bool gets_from_outside(const site *it) {
  return it->is_getter && it->op->opcode_class == DODO_CLASS_OUTSIDE;
}

static bool watches_shots(const site *it) {
  return it->op->asks == DODO_ASKS_SHOOTING;
}

/* Whether control can soon come from an offset to such an instruction. */
static bool soon_runs(const explorer *self, int offset, bool (*is_sought)(const site *)) {
  enum { MOST = 500 };
  const dodo_instruction *queue[MOST + 2] = {site_at(&self->map, offset)->in};
  for (size_t i = 0, count = 1; i < count && count < MOST && queue[i]; i++) {
    if (is_sought(site_at(&self->map, queue[i]->offset))) return true;
    if (queue[i]->next) queue[count++] = queue[i]->next;
    if (queue[i]->target) queue[count++] = queue[i]->target;
  }
  return false;
}

/* Whether an assumed answer is one that the game never gives, so that a fault may be its doing. The
 * game says no to such questions as IS_CAR_IN_WATER once the car has gone, and scripts rely on
 * that. Nobody who is on foot is in a police vehicle, and some island is always in memory. */
static bool is_impossible(const explorer *self, const observation *it, const char *rule) {
  const dodo_opcode *op = it->at->op;
  const dodo_operand *subject = op->operands;
  if (!it->result) return it->for_any && op->asks == DODO_ASKS_ISLAND;
  if (!op->operand_count || !subject->is_read) return false;
  if (!strcmp(rule, "not-in-car")) return op->asks == DODO_ASKS_IN_OTHER_VEHICLE;
  return !strcmp(rule, "stale-handle") && subject->type >= DODO_OPERAND_CHAR &&
         subject->type <= DODO_OPERAND_OBJECT && !subject->crashes_if_stale &&
         (it->for_any || !play_operand(self, subject, it->values[0].i).id);
}

static bool is_false_alarm(const explorer *self, const dodo_error *fault) {
  /* A loop that repeats an outside getter until it likes the answer never ends in dodo, where the
   * answer is always the same. */
  if (!strcmp(fault->rule, "no-wait")) return soon_runs(self, fault->offset, gets_from_outside);
  for (const move *it = self->moves.items; it < self->moves.items + self->moves.count; it++)
    if (it->kind == MOVE_ASSUME &&
        is_impossible(self, &self->assumptions.items[it->number], fault->rule))
      return true;
  /* A cutscene may wait for a grenade to fly past, and on the stage none does. */
  return !strcmp(fault->rule, "stale-handle") && !play_has_control(self) &&
         soon_runs(self, fault->offset, watches_shots);
}

/* ---- Making a move ---- */

static void add_hits(explorer *self, edge *it, int times) {
  enum { CLOCK_RATE = 8, MAX_HITS = 60 };
  self->run.cannot_pass |= it->loses;
  /* A counter that rises this much in one move counts time, and not what the player does. */
  it->counts_time |= times >= CLOCK_RATE;
  for (int most = it->leads_to_counter && !it->counts_time ? MAX_HITS : 1;
       times > 0 && it->hits < most; times--) {
    self->run.progress += it->distance != UNREACHABLE;
    if (++it->hits > it->most_hits) self->discoveries += it->most_hits++ ? 1 : 4;
  }
}

/* Takes over the game's counts of the branches that have run since the last call. */
static void collect_hits(explorer *self) {
  uint8_t *counts = self->map.counts;
  self->work += (self->map.edges_end - self->map.edges) / 128;
  for (edge *it = self->map.edges, *end = self->map.edges_end; it < end; it++) {
    if (!counts[it->count_at]) continue;
    add_hits(self, it, counts[it->count_at]);
    counts[it->count_at] = 0;
  }
}

bool play_move(explorer *self, move it) {
  move_list *made = &self->moves;
  if (play_is_over(self) || made->count == MAX_MOVES) return false;
  if (!it.goal.number) it.goal = self->goal;
  dodo_error error;
  error.status = DODO_OK;
  int64_t before = dodo_frame(self->game);
  bool done = perform(self, &it, &error), has_fault = dodo_fault(self->game, NULL);
  it.frames = dodo_frame(self->game) - before;
  self->work += MOVE_WORK + it.frames * (FRAME_WORK + self->crowd / ENTITIES_PER_WORK +
                                         self->frame_instructions / UNHEARD_PER_WORK);
  if (it.frames || has_fault) collect_hits(self);
  if (error.status == DODO_FAULT) {
    if (!strcmp(error.rule, "no-wait")) self->work += EXPLORE_MAX_INSTRUCTIONS / UNHEARD_PER_WORK;
    self->is_discarded = is_false_alarm(self, &error);
  }
  /* A cue that never comes is an error in a test. */
  self->is_discarded |= it.kind == MOVE_CUE && error.status == DODO_MISUSE;
  if (!done && error.status == DODO_NO_MEMORY) return FAIL_MEMORY(&self->error);
  it.is_cut_short = !done && !has_fault;
  if (it.is_cut_short && !it.frames) return false; /* if it has taken time, it counts as made */
  if (it.is_cut_short && it.kind == MOVE_DIE)
    it = (move){MOVE_WAIT, (int32_t)it.frames, .frames = it.frames};
  bool is_dead = play_player(self).dead;
  /* To blow up a car beside him would be a quicker death than the game allows. */
  self->is_discarded |= is_dead && !self->run.died && !it.frames;
  self->run.died |= is_dead;
  move *last = made->count ? &made->items[made->count - 1] : NULL;
  if (it.kind != MOVE_WAIT || !last || last->kind != MOVE_WAIT)
    return APPEND(*made, it) || FAIL_MEMORY(&self->error);
  last->number += it.number;
  last->frames += it.frames;
  return true;
}

bool play_from(explorer *self, const checkpoint *from, const move_list *list, size_t end) {
  if (!play_restore(self, from)) return false;
  for (size_t i = self->moves.count; i < end; i++) play_move(self, list->items[i]);
  return true;
}

bool play_wait(explorer *self, int64_t ms) {
  return play_move(self,
                   (move){MOVE_WAIT, (int32_t)((ms + EXPLORE_FRAME_MS - 1) / EXPLORE_FRAME_MS)});
}

bool play_assume(explorer *self, observation it) {
  if (!APPEND(self->assumptions, it)) return FAIL_MEMORY(&self->error);
  return play_move(self, (move){MOVE_ASSUME, (int32_t)self->assumptions.count - 1});
}

size_t count_assumptions(const move_list *it) {
  size_t count = 0;
  for (size_t i = 0; i < it->count; i++) count += it->items[i].kind == MOVE_ASSUME;
  return count;
}

/* ---- Observing the script ---- */

typedef struct {
  explorer *explorer;
  int64_t heard;        /* instructions */
  const site *previous; /* the last of them */
  decision open;        /* the conditions since the last branch */
} observer;

/* A subroutine may ask one thing about several entities, and each of those is a decision. */
static void note_decision(explorer *self, const decision *it) {
  const observation *first = it->conditions;
  for (const decision *old = self->asked; old < self->asked + self->asked_count; old++)
    if (old->untaken->branch == it->untaken->branch && old->conditions->at == first->at &&
        old->conditions->values[0].i == first->values[0].i)
      return;
  if (it->count && self->asked_count < MAX_ASKED) self->asked[self->asked_count++] = *it;
}

static observation observation_of(const site *at, const dodo_opcode_call *call) {
  observation it = {at, call->result != call->negated};
  for (int i = 0; i < call->count && i < MAX_VALUES; i++) it.values[i] = call->values[i];
  return it;
}

static bool hear(void *user, const dodo_event *event, UNUSED dodo_error *error) {
  observer *watch = user;
  explorer *self = watch->explorer;
  decision *open = &watch->open;
  watch->heard++;
  dodo_place place = dodo_call_place(event->call);
  if (place.script != self->script) return true;
  const site *at = site_at(&self->map, place.offset), *previous = watch->previous;
  watch->previous = at;
  if (previous->edges) { /* the instruction after a branch tells which edge was taken */
    open->untaken = &previous->edges[at->in != previous->in->target];
    note_decision(self, open);
    open->count = open->is_or = 0;
  }
  if (event->call->op->effect == DODO_DOES_CHAIN) {
    open->count = 0;
    open->is_or = event->call->values[0].i > MAX_CHAIN; /* ANDOR 21 and up */
  } else if (at->is_condition && open->count < MAX_CHAIN) {
    open->conditions[open->count++] = observation_of(at, event->call);
  } else if (at->is_getter && self->getter_count < MAX_ASKED) {
    self->getters[self->getter_count++] = observation_of(at, event->call);
  }
  return true;
}

void play_observe(explorer *self, int frames) {
  enum { LONGEST_MS = 3000 };
  observer watch = {self, .previous = self->map.sites};
  int64_t start = dodo_frame(self->game);
  self->asked_count = self->getter_count = 0;
  dodo_listen(self->game, DODO_HEAR(DODO_EVENT_OPCODE), hear, &watch, NULL);
  for (int ms = 0; !self->asked_count && ms < LONGEST_MS; ms += EXPLORE_FRAME_MS)
    if (!play_wait(self, EXPLORE_FRAME_MS)) break;
  if (frames) play_move(self, (move){MOVE_WAIT, frames});
  dodo_listen(self->game, 0, hear, &watch, NULL);
  self->work += watch.heard;
  int64_t observed = dodo_frame(self->game) - start;
  if (observed)
    self->frame_instructions = (self->frame_instructions * 3 + watch.heard / observed) / 4;
}
