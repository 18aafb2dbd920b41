#include "tools/explore/goals.h"

#include "tools/explore/solvers.h"

enum { UNLIKELY_WEIGHT = 1, PLAIN_WEIGHT = 8, MARKED_WEIGHT = 64 };

void goals_prepare(play *self) {
  for (site *it = self->map.sites; it < self->map.sites + self->map.count; it++)
    if (it->is_condition) it->solver = solver_for(it);
  begin_goal(self, "the main script starts this mission in a vehicle");
  if (self->map.starts_in_car) play_move(self, (move){MOVE_TAKE_CAR, self->map.start_model});
}

/* ---- Aiming for a branch's other edge ---- */

/* The answer that a condition must give, before NOT, for its branch to take the other edge. */
static bool goal_answer(const play *self, const decision *it, const observation *asked) {
  bool jumps_if = self->map.sites[it->site].op->flags & DODO_OP_IF_TRUE;
  return (jumps_if != it->jumped) != asked->negated;
}

/* Whether every condition of the chain must give its wanted answer, or one of them is enough. */
static bool needs_all(const play *self, const decision *it) {
  return (goal_answer(self, it, it->conditions) != it->conditions->negated) != it->is_or;
}

static bool can_change(const play *self, const observation *asked) {
  return self->map.sites[asked->site].solver->traits & (asked->result ? MAKES_FALSE : MAKES_TRUE);
}

void goals_find_blips(play *self) {
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  dodo_entity it;
  self->blip_count = 0;
  int64_t work = self->work;
  for (size_t i = dodo_entities(self->game, ids); i-- && ids[i] > self->last_setup_entity;
       self->work++)
    if (dodo_get_entity(self->game, ids[i], &it, NULL) && it.kind == DODO_BLIP &&
        self->blip_count < MAX_BLIPS)
      self->blips[self->blip_count++] = it.position;
  self->crowd = self->work - work;
}

/* Whether a blip is at the place or entity that is asked about. Missions mark what they want the
 * player to do, so such a condition is worth trying first. */
static bool is_marked(const play *self, const observation *asked) {
  request it = request_for(self, asked, true);
  double size = 0;
  dodo_point at = it.second.id ? it.second.position : it.first.position;
  if (self->map.sites[asked->site].solver->apply == solve_place)
    at = place_of(self, &it, &size).at;
  else if (!it.second.id && (!it.first.id || it.first.is_player))
    return false;
  for (size_t i = 0; i < self->blip_count; i++)
    if (point_map_distance(at, self->blips[i]) <= fmin(size * 1.5, 20) + 1) return true;
  return false;
}

int goal_weight(const play *self, const decision *it) {
  int wrong = 0, changeable = 0;
  bool marked = false;
  for (const observation *asked = it->conditions; asked < it->conditions + it->count; asked++) {
    if (asked->result == goal_answer(self, it, asked)) continue;
    wrong++;
    changeable += can_change(self, asked);
    marked = marked || (!asked->result && can_change(self, asked) && is_marked(self, asked));
  }
  if (!changeable) return 0;
  if (changeable < wrong && needs_all(self, it)) return UNLIKELY_WEIGHT;
  return marked ? MARKED_WEIGHT : PLAIN_WEIGHT;
}

bool goal_is_understood(const site *at) {
  if (is_assumable(at->op)) return false;
  if (!at->is_condition) return true;
  /* The explorer only guesses at what would change a value that was worked out from the world. */
  if (at->op->opcode_class == DODO_CLASS_LANGUAGE) return !at->source;
  return at->solver->apply && !(at->solver->traits & INCOMPLETE);
}

static void solve_condition(play *self, const observation *asked, bool wanted, travel_mode how) {
  const solver *row = self->map.sites[asked->site].solver;
  request it = request_for(self, asked, wanted != !!(row->traits & OPPOSITE));
  it.how = how;
  it.detail = row->detail;
  self->goal = (goal){self->goal.number, asked->site, wanted};
  bool is_gone =
      !it.first.id && it.op->operand_count && it.op->operands->type >= DODO_OPERAND_PLAYER;
  if (!is_gone || row->apply == assume_answer) row->apply(self, &it);
}

/* If the chain needs the player in a car, or out of one, he must arrive so. */
static travel_mode mode_for(const play *self, const decision *it) {
  for (const observation *asked = it->conditions; asked < it->conditions + it->count; asked++) {
    const site *at = &self->map.sites[asked->site];
    const solver *row = at->solver;
    if (row->apply != solve_in_car || at->op->operands->type != DODO_OPERAND_PLAYER) continue;
    bool inside = goal_answer(self, it, asked) != !!(row->traits & OPPOSITE);
    if (inside || at->op->operand_count == 1) return inside ? BY_CAR : ON_FOOT;
  }
  return AS_HE_IS;
}

void goal_reverse(play *self, const decision *it) {
  begin_goal(self, NULL);
  self->revocable.answer.site = 0;
  bool all = needs_all(self, it);
  const observation *chosen = NULL, *end = it->conditions + it->count;
  uint32_t found = 0;
  for (const observation *asked = it->conditions; !all && asked < end; asked++)
    if (can_change(self, asked) && one_in(self, ++found)) chosen = asked;
  for (int turn = GOES_FIRST; turn >= 0; turn -= GOES_FIRST) {
    for (const observation *asked = it->conditions; asked < end; asked++) {
      bool wanted = goal_answer(self, it, asked);
      const solver *row = self->map.sites[asked->site].solver;
      if ((row->traits & GOES_FIRST) == turn && (all || asked == chosen) &&
          asked->result != wanted && can_change(self, asked))
        solve_condition(self, asked, wanted, all ? mode_for(self, it) : AS_HE_IS);
    }
  }
  /* Half the time, an assumed answer lasts only until the script has seen it. */
  if (!self->revocable.answer.site || !one_in(self, 2)) return;
  play_observe(self, 1);
  self->revocable.answer.result ^= true;
  self->goal =
      (goal){self->goal.number, self->revocable.answer.site, self->revocable.answer.result};
  play_assume(self, &self->revocable);
}

/* Some conditions run only once, and never while the explorer observes. So it picks a branch that
 * has always taken the same edge and that this run has yet to meet, and prepares for the other
 * edge. */
void goal_anticipate(play *self) {
  const site *sites = self->map.sites;
  decision chosen = {0};
  uint32_t found = 0;
  self->work += (int64_t)self->map.count / 16;
  for (uint32_t first = 1; first < self->map.count; first++) {
    if (!sites[first].is_condition || !sites[first].solver->apply) continue;
    uint32_t jump = first;
    for (int i = 0; i < MAX_CHAIN && sites[jump].is_condition; i++) jump = sites[jump].next[0];
    uint32_t edge_index = sites[jump].first_edge;
    if (!sites[jump].is_branch ||
        !self->most_hits[edge_index] == !self->most_hits[edge_index + 1] ||
        self->hits[edge_index] || self->hits[edge_index + 1])
      continue;
    bool jumped = self->most_hits[edge_index + 1];
    uint32_t weight = self->map.edges[edge_index + jumped].loses
                          ? 40
                          : !self->map.edges[edge_index + !jumped].loses;
    if (weight && play_random(self, found += weight) < weight)
      chosen = (decision){jump, jumped, .count = 1, {{first}}};
  }
  if (!chosen.site) return;
  observation *asked = chosen.conditions;
  *asked = play_predict(self, asked->site);
  asked->result = !goal_answer(self, &chosen, asked);
  goal_reverse(self, &chosen);
  /* Such a condition often comes when a clock runs out, so he may sit it out. */
  if (self->map.edges[sites[chosen.site].first_edge + chosen.jumped].loses && one_in(self, 2))
    await_progress(self, 600000, 300000);
}

/* ---- Other goals ---- */

static bool is_of_kind(const play *self, const dodo_entity *it, int kind) {
  (void)self;
  return (int)it->kind == kind;
}

static bool is_mission_pickup(const play *self, const dodo_entity *it, int unused) {
  (void)unused;
  return it->kind == DODO_PICKUP && !it->dead && !facts_about(self, it).is_bribe;
}

static bool can_burn(const play *self, const dodo_entity *it, int unused) {
  return it->kind == DODO_CAR && can_be_harmed(self, it, unused) && it->health > BURNING_HEALTH;
}

static void collect_any(play *self) {
  dodo_entity it;
  if (pick_entity(self, is_mission_pickup, 0, &it))
    travel(self, (destination){it.id}, ON_FOOT, 0.5);
}

void goal_follow_blip(play *self) {
  dodo_entity blip, marked = {.kind = DODO_BLIP};
  bool has_blip = pick_entity(self, is_of_kind, DODO_BLIP, &blip);
  begin_goal(self, has_blip ? "to follow a blip" : "to collect a pickup");
  if (has_blip) dodo_get_entity(self->game, blip.target, &marked, NULL);
  if (!has_blip)
    collect_any(self);
  else if (marked.kind <= DODO_CAR && one_in(self, 3))
    harm(self, &marked, 0);
  else if (marked.kind == DODO_CAR && one_in(self, 2))
    board(self, &marked);
  else
    travel(self, (destination){blip.id}, (travel_mode)play_random(self, 3), 0.5);
}

bool goal_keep_driving(play *self) {
  dodo_entity me = play_player(self);
  for (const observation *it = self->getters; it < self->getters + self->getter_count; it++) {
    if (self->map.sites[it->site].op->asks != DODO_ASKS_SPEED || !me.car ||
        request_for(self, it, true).first.id != me.car || !one_in(self, 2))
      continue;
    begin_goal(self, "to keep his speed up");
    return go_away(self, me.position, 1000);
  }
  return false;
}

void goal_unasked(play *self, unasked_move kind) {
  dodo_entity it;
  begin_goal(self, "a player may do this unasked");
  self->goal.is_unasked = true;
  play_wait(self, REACTION_MS + (one_in(self, 3) ? play_random(self, 8000) : 0));
  for (int i = 0; i < 120 && !play_has_control(self) && play_wait(self, 500);) i++;
  dodo_kind plane =
      dodo_flight(self->game, DODO_DRUG_RUN) == DODO_FLYING ? DODO_DRUG_RUN : DODO_DROP_OFF;
  int64_t start = self->work;
  switch (kind) {
  case UNASKED_DIE: play_move(self, (move){MOVE_DIE}); break;
  case UNASKED_GO_AWAY: go_away(self, play_player(self).position, 300); break;
  case UNASKED_LEAVE_OR_TAKE_CAR:
    play_move(self, (move){play_player(self).car ? MOVE_LEAVE : MOVE_TAKE_CAR, ANY_MODEL});
    break;
  case UNASKED_SHOOT_PLANE:
    if (dodo_flight(self->game, plane) == DODO_FLYING) shoot_down(self, plane);
    break;
  case UNASKED_LONG_WAIT:
    for (int i = 0; i < 60 && self->work - start < 250000 && play_wait(self, 15000);) i++;
    break;
  case UNASKED_COLLECT: collect_any(self); break;
  case UNASKED_BURN: /* it then explodes after a frame's scripts, where a kill comes before them */
    if (pick_entity(self, can_burn, 0, &it) && harm(self, &it, it.health - BURNING_HEALTH))
      play_wait(self, 6000);
    break;
  case UNASKED_BOARD:
    if (pick_entity(self, is_of_kind, DODO_CAR, &it)) board(self, &it);
    break;
  default:
    if (pick_entity(self, can_be_harmed, 0, &it) && harm(self, &it, 0) && it.kind == DODO_CAR &&
        one_in(self, 2))
      play_wait(self, 62000); /* a wreck goes after a minute */
  }
}
