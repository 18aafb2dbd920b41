#include "tools/explore/search.h"

enum { UNLIKELY_WEIGHT = 1, PLAIN_WEIGHT = 8, MARKED_WEIGHT = 64 };

void begin_goal(explorer *self, const char *words) {
  self->goal = (goal){self->goal.number + 1, .words = words};
}

/* ---- Aiming for a branch's other edge ---- */

/* The answer that a condition must give, before NOT, for its branch to take the other edge. */
static bool wanted_answer(const decision *it, const observation *asked) {
  return it->untaken->flag != asked->at->is_negated;
}

/* Whether every condition of the chain must give its wanted answer, or one of them is enough. */
static bool needs_all(const decision *it) {
  return it->untaken->flag != it->is_or;
}

static bool can_change(const observation *asked) {
  return solver_for(asked->at).traits & (asked->result ? MAKES_FALSE : MAKES_TRUE);
}

void goals_find_blips(explorer *self) {
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  self->blip_count = self->crowd = 0;
  for (size_t i = dodo_entities(self->game, ids); i-- && ids[i] > self->last_setup_entity;) {
    dodo_entity it = play_entity(self, ids[i]);
    if (it.kind == DODO_BLIP && self->blip_count < MAX_BLIPS)
      self->blips[self->blip_count++] = it.position;
    self->crowd++;
  }
  self->work += self->crowd;
}

/* Whether a blip is at the place or entity that is asked about. Missions mark what they want the
 * player to do, so such a condition is worth trying first. */
static bool is_marked(const explorer *self, const observation *asked) {
  request it = request_for(self, asked, true);
  double size = 0;
  dodo_point at = it.second.id ? it.second.position : it.first.position;
  if (solver_for(asked->at).apply == solve_place)
    at = place_of(self, &it, &size).at;
  else if (!it.second.id && (!it.first.id || it.first.is_player))
    return false;
  for (size_t i = 0; i < self->blip_count; i++)
    if (point_map_distance(at, self->blips[i]) <= fmin(size * 1.5, 20) + 1) return true;
  return false;
}

int goal_weight(const explorer *self, const decision *it) {
  int wrong = 0, changeable = 0;
  bool marked = false;
  for (const observation *asked = it->conditions; asked < it->conditions + it->count; asked++) {
    if (asked->result == wanted_answer(it, asked)) continue;
    wrong++;
    changeable += can_change(asked);
    marked = marked || (!asked->result && can_change(asked) && is_marked(self, asked));
  }
  if (!changeable) return 0;
  if (changeable < wrong && needs_all(it)) return UNLIKELY_WEIGHT;
  return marked ? MARKED_WEIGHT : PLAIN_WEIGHT;
}

bool goal_is_understood(const site *at) {
  if (is_assumable(at->op)) return false;
  if (!at->is_condition) return true;
  /* The explorer only guesses at what would change a value that was worked out from the world. */
  if (at->op->opcode_class == DODO_CLASS_LANGUAGE) return !at->source.getter;
  return solver_for(at).apply && !(solver_for(at).traits & INCOMPLETE);
}

/* If the chain needs the player in a car, or out of one, he must arrive so. */
static travel_mode mode_for(const decision *it) {
  for (const observation *asked = it->conditions; asked < it->conditions + it->count; asked++) {
    solver row = solver_for(asked->at);
    if (row.apply != solve_in_car || asked->at->op->operands->type != DODO_OPERAND_PLAYER) continue;
    bool inside = wanted_answer(it, asked) != !!(row.traits & OPPOSITE);
    if (inside || asked->at->op->operand_count == 1) return inside ? BY_CAR : ON_FOOT;
  }
  return AS_HE_IS;
}

/* Tries to give a condition the answer that it has not given. */
static void solve_condition(explorer *self, const observation *asked, travel_mode how) {
  solver row = solver_for(asked->at);
  request it = request_for(self, asked, row.traits & OPPOSITE ? asked->result : !asked->result);
  it.how = how;
  it.detail = row.detail;
  self->goal = (goal){self->goal.number, asked->at, !asked->result};
  bool is_gone =
      !it.first.id && it.op->operand_count && it.op->operands->type >= DODO_OPERAND_PLAYER;
  if (!is_gone || row.apply == assume_answer) row.apply(self, &it);
}

void goal_reverse(explorer *self, decision it) {
  begin_goal(self, NULL);
  self->revocable.at = NULL;
  bool all = needs_all(&it);
  const observation *chosen = NULL, *end = it.conditions + it.count;
  uint32_t found = 0;
  for (const observation *asked = it.conditions; !all && asked < end; asked++)
    if (play_prefers(self, can_change(asked), &found)) chosen = asked;
  for (int turn = GOES_FIRST; turn >= 0; turn -= GOES_FIRST)
    for (const observation *asked = it.conditions; asked < end; asked++)
      if ((solver_for(asked->at).traits & GOES_FIRST) == turn && (all || asked == chosen) &&
          asked->result != wanted_answer(&it, asked) && can_change(asked))
        solve_condition(self, asked, all ? mode_for(&it) : AS_HE_IS);
  /* Half the time, an assumed answer lasts only until the script has seen it. */
  if (!self->revocable.at || !one_in(self, 2)) return;
  play_observe(self, 1);
  self->revocable.result ^= true;
  self->goal = (goal){self->goal.number, self->revocable.at, self->revocable.result};
  play_assume(self, self->revocable);
}

/* Some conditions run only once, and never while the explorer observes. So it picks a branch that
 * has always taken the same edge and that this run has yet to meet, and prepares for the other. */
void goal_anticipate(explorer *self) {
  const mission_map *map = &self->map;
  decision chosen = {0};
  uint32_t total = 0;
  self->work += (map->sites_end - map->sites) / 16;
  for (const site *first = map->sites; first < map->sites_end; first++) {
    if (!first->is_condition || !solver_for(first).apply) continue;
    const site *jump = first;
    for (int i = 0; i < MAX_CHAIN && jump->is_condition; i++) jump = site_of(map, jump->in->next);
    if (!jump->edges) continue;
    edge *untaken = &jump->edges[!jump->edges[1].most_hits], *taken = other_edge(untaken);
    if (untaken->most_hits || !taken->most_hits || taken->hits) continue;
    if (play_prefers(self, taken->loses ? 40 : !untaken->loses, &total))
      chosen = (decision){untaken, .count = 1, {{first}}};
  }
  if (!chosen.untaken) return;
  observation *asked = chosen.conditions;
  *asked = play_predict(self, asked->at);
  asked->result = !wanted_answer(&chosen, asked);
  goal_reverse(self, chosen);
  /* Such a condition often comes when a clock runs out, so he may sit it out. */
  if (other_edge(chosen.untaken)->loses && one_in(self, 2)) await_progress(self, 600000, 300000);
}

/* ---- Other goals ---- */

static void collect_any(explorer *self) {
  dodo_entity it;
  if (pick_entity(self, PICK_PICKUP, 0, &it)) travel(self, (waypoint){it.id}, ON_FOOT, 0.5);
}

void goal_follow_blip(explorer *self) {
  dodo_entity blip, marked = {.kind = DODO_BLIP}; /* it stays that if the blip marks a point */
  bool has_blip = pick_entity(self, PICK_BLIP, 0, &blip);
  begin_goal(self, has_blip ? "to follow a blip" : "to collect a pickup");
  if (has_blip) dodo_get_entity(self->game, blip.target, &marked, NULL);
  if (!has_blip)
    collect_any(self);
  else if (marked.kind <= DODO_CAR && one_in(self, 3))
    harm(self, marked, 0);
  else if (marked.kind == DODO_CAR && one_in(self, 2))
    board(self, marked);
  else
    travel(self, (waypoint){blip.id}, (travel_mode)play_random(self, 3), 0.5);
}

bool goal_keep_driving(explorer *self) {
  dodo_entity me = play_player(self);
  for (const observation *it = self->getters; it < self->getters + self->getter_count; it++) {
    if (it->at->op->asks != DODO_ASKS_SPEED || !me.car ||
        request_for(self, it, true).first.id != me.car || !one_in(self, 2))
      continue;
    begin_goal(self, "to keep his speed up");
    return go_away(self, me.position, 1000);
  }
  return false;
}

void goal_unasked(explorer *self, unasked_move kind) {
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
    if (pick_entity(self, PICK_CAR_TO_BURN, 0, &it) && harm(self, it, it.health - BURNING_HEALTH))
      play_wait(self, 6000);
    break;
  case UNASKED_BOARD:
    if (pick_entity(self, PICK_CAR, 0, &it)) board(self, it);
    break;
  default:
    if (pick_entity(self, PICK_VICTIM, 0, &it) && harm(self, it, 0) && it.kind == DODO_CAR &&
        one_in(self, 2))
      play_wait(self, 62000); /* a wreck goes after a minute */
  }
}
