#include "tools/explore/play.h"

#include "runtime/base/point.h"

#include <stdlib.h>
#include <string.h>

/* A unit of work is about what it costs to run one instruction and hear it. With no listener,
 * UNHEARD_PER_WORK instructions run for that. */
enum { FRAME_WORK = 6, MOVE_WORK = 10, SNAPSHOT_WORK = 100, UNHEARD_PER_WORK = 6 };
enum { CLOCK_RATE = 8 };  /* hits of one edge in one move */
enum { LOOP_SIZE = 500 }; /* how many instructions loop_asks_outside looks through */
enum { LONGEST_OBSERVATION_MS = 3000 };

bool play_out_of_memory(play *self) {
  self->has_error = true;
  return FAIL_MEMORY(self->error);
}

/* SplitMix64. */
uint32_t play_random(play *self, uint32_t below) {
  uint64_t z = self->random += UINT64_C(0x9E3779B97F4A7C15);
  z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
  return (uint32_t)((z ^ z >> 31) % below);
}

/* ---- Counting branches ---- */

static void add_hits(play *self, uint32_t index, int times) {
  const edge *it = &self->map.edges[index];
  self->cannot_pass |= it->loses;
  /* A counter that rises this fast counts frames or the rounds of a loop, not what the player does.
   */
  self->counts_time[index] |= times >= CLOCK_RATE;
  int most = it->leads_to_counter && !self->counts_time[index] ? MAX_HITS : 1;
  for (; times > 0 && self->hits[index] < most; times--) {
    self->progress += it->can_win;
    if (++self->hits[index] <= self->most_hits[index]) continue;
    self->most_hits[index]++;
    self->discoveries++;
  }
}

static void collect_hits(play *self) {
  self->work += (int64_t)self->map.edge_count / 128;
  for (uint32_t i = 0; i < self->map.edge_count; i++) {
    uint8_t *count = &self->counts[self->map.edges[i].count_at];
    if (!*count) continue;
    add_hits(self, i, *count);
    *count = 0;
  }
}

/* ---- Hearing what the script asks ---- */

static observation observation_of(uint32_t index, const dodo_opcode_call *call) {
  observation it = {index, call->result != call->negated, call->negated};
  for (int i = 0; i < call->count && i < MAX_VALUES; i++) it.values[i] = call->values[i];
  return it;
}

/* A subroutine may ask one thing about several entities. */
static bool is_same(const observation *a, const observation *b) {
  return a->site == b->site && a->values[0].i == b->values[0].i;
}

static void note_decision(play *self, uint32_t index, bool jumped) {
  decision *it = &self->open;
  it->site = index;
  it->jumped = jumped;
  bool is_new = it->count && self->asked_count < MAX_ASKED;
  for (size_t i = 0; is_new && i < self->asked_count; i++)
    is_new = self->asked[i].site != index || !is_same(self->asked[i].conditions, it->conditions);
  if (is_new) self->asked[self->asked_count++] = *it;
  it->count = it->is_or = 0;
}

static void note_observation(play *self, uint32_t index, const dodo_opcode_call *call) {
  const site *at = &self->map.sites[index];
  decision *open = &self->open;
  if (call->op->effect == DODO_DOES_CHAIN) {
    open->count = 0;
    open->is_or = call->values[0].i > MAX_CHAIN; /* ANDOR 21 and up */
  } else if (at->is_condition && open->count < MAX_CHAIN) {
    open->conditions[open->count++] = observation_of(index, call);
  } else if (at->is_getter && self->getter_count < MAX_ASKED) {
    self->getters[self->getter_count++] = observation_of(index, call);
  }
}

static bool hear(void *user, const dodo_event *event, dodo_error *error) {
  (void)error;
  play *self = user;
  self->heard++;
  dodo_place place = dodo_call_place(event->call);
  if (place.script != dodo_main_script(self->game)) return true;
  uint32_t index = map_site_at(&self->map, place.offset);
  /* The instruction after a branch tells which edge was taken. */
  if (self->branch)
    note_decision(self, self->branch, index == self->map.sites[self->branch].next[1]);
  self->branch = self->map.sites[index].is_branch ? index : 0;
  note_observation(self, index, event->call);
  return true;
}

static bool hear_death(void *user, const dodo_event *event, dodo_error *error) {
  (void)event;
  (void)error;
  return ((play *)user)->died = true;
}

void play_observe(play *self, int frames) {
  self->asked_count = self->getter_count = 0;
  self->open.count = 0;
  self->branch = 0;
  self->heard = 0;
  int64_t start = dodo_frame(self->game);
  dodo_listen(self->game, DODO_HEAR(DODO_EVENT_OPCODE), hear, self, NULL);
  int frame_ms = self->plan->options.frame_ms;
  for (int ms = 0; !self->asked_count && ms < LONGEST_OBSERVATION_MS && play_wait(self, frame_ms);)
    ms += frame_ms;
  if (frames) play_wait(self, (int64_t)frames * frame_ms);
  dodo_listen(self->game, 0, hear, self, NULL);
  self->work += self->heard;
  int64_t observed = dodo_frame(self->game) - start;
  if (observed)
    self->frame_instructions = (self->frame_instructions * 3 + self->heard / observed) / 4;
}

/* ---- The game ---- */

bool play_open(play *self, int mission) {
  const explore_plan *plan = self->plan;
  dodo_error *error = self->error;
  self->random = (uint64_t)plan->options.seed << 32 | (uint32_t)mission;
  self->game = dodo_new(dodo_opcodes(), &plan->options, error);
  if (!self->game) return false;
  for (size_t i = 0; i < plan->signature_count; i++)
    if (!dodo_declare(self->game, plan->signatures[i], error)) return false;
  if (!dodo_load_bytes(self->game, &plan->file, mission, DODO_LOAD_BOOT, error) ||
      !(self->player = dodo_player(self->game, error)) ||
      !map_build(&self->map, plan->script, mission, error))
    return false;
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  self->last_setup_entity = ids[dodo_entities(self->game, ids) - 1];
  self->start_time = dodo_time(self->game);
  dodo_thread_id threads[DODO_MAX_THREADS];
  if (dodo_threads(self->game, threads)) self->thread = threads[0];
  self->hits = calloc(self->map.edge_count + 1, 1);
  self->most_hits = calloc(self->map.edge_count + 1, 1);
  self->counts_time = calloc(self->map.edge_count + 1, sizeof *self->counts_time);
  size_t size = dodo_script_layout(self->map.script).file.size;
  self->counts = calloc(size + 1, 1);
  if (!self->hits || !self->most_hits || !self->counts_time || !self->counts)
    return FAIL_MEMORY(error);
  return dodo_count_branches(self->game, self->counts, size, error) &&
         dodo_listen(self->game, DODO_HEAR(DODO_EVENT_DEATH_CHECK), hear_death, self, error);
}

void play_close(play *self) {
  dodo_close(self->game);
  map_free(&self->map);
  free(self->moves.items);
  free(self->hits);
  free(self->most_hits);
  free(self->counts_time);
  free(self->counts);
  free(self->assumptions);
}

bool play_is_over(const play *self) {
  dodo_thread thread;
  return self->has_error || self->is_discarded || dodo_fault(self->game, NULL) ||
         !dodo_get_thread(self->game, self->thread, &thread, NULL);
}

dodo_entity play_player(const play *self) {
  dodo_entity player = {0};
  dodo_get_entity(self->game, self->player, &player, NULL);
  return player;
}

/* Nobody is quick enough to spoil a mission in its first frames, before it takes control. */
bool play_can_harm(const play *self) {
  return !play_player(self).is_safe && dodo_time(self->game) >= self->start_time + REACTION_MS;
}

bool play_find(const play *self, entity_name name, dodo_entity *found) {
  dodo_entity_id id = dodo_find_entity(self->game, name.kind, name.handle, NULL);
  return id && dodo_get_entity(self->game, id, found, NULL);
}

/* ---- Moves ---- */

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

/* Does what the line of Lua in test_file.c does, unless that is beyond a player. */
static bool perform(play *self, move *it, dodo_error *error) {
  dodo_game *game = self->game;
  dodo_entity me = play_player(self), other;
  dodo_point direction;
  int64_t ms = 0;
  if (it->kind != MOVE_WAIT && it->kind != MOVE_ASSUME && me.is_safe) return false;
  if (it->kind >= MOVE_LEAVE && it->kind < MOVE_ASSUME && !play_can_harm(self)) return false;
  switch (it->kind) {
  case MOVE_WAIT: return dodo_step(game, it->number, error);
  case MOVE_GO:
    it->number = me.car ? CAR_SPEED : FOOT_SPEED;
    return go(self, it, point_distance(me.position, it->to), error);
  case MOVE_TAKE_CAR:
    it->taken = me.car ? 0 : dodo_take_car(game, it->number, error);
    return it->taken;
  case MOVE_ENTER:
    return find_subject(self, it, DOOR_REACH, &other) && me.car != other.id &&
           dodo_enter(game, me.id, other.id, error);
  case MOVE_LEAVE: return me.car && dodo_leave(game, me.id, error);
  case MOVE_DAMAGE:
    return find_subject(self, it, WEAPON_REACH, &other) && !other.is_proof &&
           dodo_damage(game, other.id, it->number, error);
  case MOVE_KILL:
    return find_subject(self, it, WEAPON_REACH, &other) && !other.is_proof &&
           dodo_kill(game, other.id, error);
  case MOVE_DIE: return dodo_kill(game, me.id, error);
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
static bool loop_asks_outside(const play *self, int offset) {
  const site *sites = self->map.sites;
  uint32_t near[LOOP_SIZE + 2] = {map_site_at(&self->map, offset)};
  for (size_t i = 0, count = 1; i < count && count < LOOP_SIZE; i++) {
    const site *it = &sites[near[i]];
    if (it->is_getter && it->op->opcode_class == DODO_CLASS_OUTSIDE) return true;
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
    if (!it->answer.result || !op->operand_count || !op->operands->is_read) continue;
    if (!strcmp(rule, "not-in-car") && op->asks == DODO_ASKS_IN_OTHER_VEHICLE) return true;
    if (strcmp(rule, "stale-handle") != 0) continue;
    dodo_operand_type type = op->operands->type;
    if (type < DODO_OPERAND_CHAR || type > DODO_OPERAND_OBJECT || op->operands->crashes_if_stale)
      continue;
    entity_name name = {(dodo_entity_kind)(type - DODO_OPERAND_CHAR), it->answer.values[0].i};
    if (it->for_any || !play_find(self, name, &(dodo_entity){0})) return true;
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
  self->work += MOVE_WORK + it.frames * (FRAME_WORK + self->frame_instructions / UNHEARD_PER_WORK);
  if (it.frames || dodo_fault(self->game, NULL)) collect_hits(self);
  if (error.status == DODO_FAULT) {

    bool is_endless = !strcmp(error.rule, "no-wait");
    if (is_endless) self->work += EXPLORE_MAX_INSTRUCTIONS / UNHEARD_PER_WORK;
    self->is_discarded =
        is_endless ? loop_asks_outside(self, error.offset) : is_assumptions_fault(self, error.rule);
  }
  if (!done && error.status == DODO_NO_MEMORY) return play_out_of_memory(self);
  /* A move that was cut short has still been made. */
  if (!done && !it.frames && !dodo_fault(self->game, NULL)) return false;
  self->died |= play_player(self).dead;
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

/* ---- Going back ---- */

bool moves_copy(play *self, move_list *to, const move_list *from) {
  if (to->capacity <= from->count) {
    move *larger = realloc(to->items, (from->count + 1) * sizeof *larger);
    if (!larger) return play_out_of_memory(self);
    *to = (move_list){larger, 0, from->count + 1};
  }
  to->count = from->count;
  if (from->count) memcpy(to->items, from->items, from->count * sizeof *to->items);
  return true;
}

size_t count_assumptions(const move_list *it) {
  size_t count = 0;
  for (size_t i = 0; i < it->count; i++) count += it->items[i].kind == MOVE_ASSUME;
  return count;
}

bool play_save(play *self, checkpoint *to) {
  if (self->has_error) return false;
  self->work += SNAPSHOT_WORK;
  dodo_free_snapshot(to->snapshot);
  to->snapshot = dodo_save(self->game, self->error);
  if (!to->hits) to->hits = malloc(self->map.edge_count + 1);
  if (!to->snapshot || !to->hits) return play_out_of_memory(self);
  memcpy(to->hits, self->hits, self->map.edge_count);
  to->progress = self->progress;
  to->died = self->died;
  to->cannot_pass = self->cannot_pass;
  return moves_copy(self, &to->moves, &self->moves);
}

bool play_restore(play *self, const checkpoint *from) {
  self->has_error = self->has_error || !dodo_restore(self->game, from->snapshot, self->error);
  if (self->has_error) return false;
  self->work += SNAPSHOT_WORK;
  memcpy(self->hits, from->hits, self->map.edge_count);
  self->progress = from->progress;
  self->died = from->died;
  self->cannot_pass = from->cannot_pass;
  self->is_discarded = false;
  return moves_copy(self, &self->moves, &from->moves);
}

void checkpoint_free(checkpoint *it) {
  dodo_free_snapshot(it->snapshot);
  free(it->moves.items);
  free(it->hits);
  *it = (checkpoint){0};
}
