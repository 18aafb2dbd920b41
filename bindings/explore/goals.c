#include "bindings/explore/goals.h"

#include "bindings/explore/remedies.h"

void goals_prepare(play *self) {
  for (site *it = self->map.sites; it < self->map.sites + self->map.count; it++)
    if (it->kind == SITE_CONDITION) it->remedy = remedy_for(it);
  begin_goal(self, "the main script starts this mission in a vehicle");
  if (self->map.starts_in_car) play_move(self, (move){MOVE_TAKE_CAR, self->map.start_model});
}

/* ---- Sending a jump the other way ---- */

/* The answer that a condition must give, before NOT, for its jump to go the other way. */
static bool wish(const play *self, const decision *it, const question *asked) {
  bool jumps_if = self->map.sites[it->site].op->id != GOTO_IF_FALSE;
  return (jumps_if != it->jumped) != asked->negated;
}

static bool needs_all(const play *self, const decision *it) {
  return (wish(self, it, it->conditions) != it->conditions->negated) != it->is_or;
}

static bool can_change(const play *self, const question *asked) {
  return self->map.sites[asked->site].remedy->traits & (asked->result ? MAKES_FALSE : MAKES_TRUE);
}

void goals_see_blips(play *self) {
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  dodo_entity it;
  self->blip_count = 0;
  for (size_t i = dodo_entities(self->game, ids); i-- && ids[i] > self->scenery; self->work++)
    if (dodo_get_entity(self->game, ids[i], &it, NULL) && it.kind == DODO_BLIP &&
        self->blip_count < MAX_BLIPS)
      self->blips[self->blip_count++] = it.position;
}

/* Missions mark what they want of the player. */
static bool is_marked(const play *self, const question *asked) {
  request it = request_for(self, asked, true);
  double size = 0;
  dodo_point at = it.second.id ? it.second.position : it.first.position;
  if (self->map.sites[asked->site].remedy->apply == be_in_place)
    at = place_of(self, &it, &size).at;
  else if (!it.second.id && (!it.first.id || it.first.is_player))
    return false;
  for (size_t i = 0; i < self->blip_count; i++)
    if (point_map_distance(at, self->blips[i]) <= fmin(size * 1.5, 20) + 1) return true;
  return false;
}

int goal_prospect(const play *self, const decision *it) {
  int wrong = 0, changeable = 0;
  bool marked = false;
  for (const question *asked = it->conditions; asked < it->conditions + it->count; asked++) {
    if (asked->result == wish(self, it, asked)) continue;
    wrong++;
    changeable += can_change(self, asked);
    marked = marked || (!asked->result && can_change(self, asked) && is_marked(self, asked));
  }
  return !changeable                                 ? 0
         : changeable < wrong && needs_all(self, it) ? 1
         : marked                                    ? 8 * FAIR_PROSPECT
                                                     : FAIR_PROSPECT;
}

bool goal_is_understood(const site *at) {
  if (at->op->opcode_class == DODO_CLASS_OUTSIDE) return false;
  if (at->kind != SITE_CONDITION) return true;
  /* The explorer only guesses at what would sway a value that was worked out from the world. */
  if (at->op->opcode_class == DODO_CLASS_LANGUAGE) return !at->source;
  return at->remedy->apply && !(at->remedy->traits & UNSURE);
}

static void remedy_one(play *self, const question *asked, bool wanted, means how) {
  const remedy *cure = self->map.sites[asked->site].remedy;
  request it = request_for(self, asked, wanted != !!(cure->traits & OPPOSITE));
  it.how = how;
  it.detail = cure->detail;
  self->why = (purpose){asked->site, wanted};
  bool is_gone =
      !it.first.id && it.op->operand_count && it.op->operands->type >= DODO_OPERAND_PLAYER;
  if (!is_gone || cure->apply == assume_answer) cure->apply(self, &it);
}

/* If the chain needs the player in a car, or out of one, he must arrive so. */
static means means_for(const play *self, const decision *it) {
  for (const question *asked = it->conditions; asked < it->conditions + it->count; asked++) {
    const site *at = &self->map.sites[asked->site];
    const remedy *cure = at->remedy;
    if (cure->apply != be_in_car || at->op->operands->type != DODO_OPERAND_PLAYER) continue;
    bool inside = wish(self, it, asked) != !!(cure->traits & OPPOSITE);
    if (inside || at->op->operand_count == 1) return inside ? BY_CAR : ON_FOOT;
  }
  return AS_HE_IS;
}

void goal_reverse(play *self, const decision *it) {
  begin_goal(self, NULL);
  self->fleeting.answer.site = 0;
  bool all = needs_all(self, it);
  const question *chosen = NULL, *end = it->conditions + it->count;
  uint32_t found = 0;
  for (const question *asked = it->conditions; !all && asked < end; asked++)
    if (can_change(self, asked) && one_in(self, ++found)) chosen = asked;
  for (int turn = FIRST; turn >= 0; turn -= FIRST) {
    for (const question *asked = it->conditions; asked < end; asked++) {
      bool wanted = wish(self, it, asked);
      const remedy *cure = self->map.sites[asked->site].remedy;
      if ((cure->traits & FIRST) == turn && (all || asked == chosen) && asked->result != wanted &&
          can_change(self, asked))
        remedy_one(self, asked, wanted, all ? means_for(self, it) : AS_HE_IS);
    }
  }
  if (!self->fleeting.answer.site || !one_in(self, 2)) return;
  play_look(self, 1);
  self->fleeting.answer.result ^= true;
  self->why = (purpose){self->fleeting.answer.site, self->fleeting.answer.result};
  play_assume(self, &self->fleeting);
}

/* Some questions are asked only once, and never while the explorer looks. So it picks a jump that
 * has always gone one way and that this trail has yet to meet, and prepares for the other. */
void goal_anticipate(play *self) {
  const site *sites = self->map.sites;
  decision chosen = {0};
  uint32_t found = 0;
  self->work += (int64_t)self->map.count / 16;
  for (uint32_t first = 1; first < self->map.count; first++) {
    if (sites[first].kind != SITE_CONDITION || !sites[first].remedy->apply) continue;
    uint32_t jump = first;
    for (int i = 0; i < MAX_CHAIN && sites[jump].kind == SITE_CONDITION; i++)
      jump = sites[jump].ways[0];
    uint32_t tally = sites[jump].tally;
    if (sites[jump].kind != SITE_BRANCH || !self->records[tally] == !self->records[tally + 1] ||
        self->tallies[tally] || self->tallies[tally + 1])
      continue;
    bool jumped = self->records[tally + 1];
    uint32_t weight =
        self->map.ways[tally + jumped].loses ? 40 : !self->map.ways[tally + !jumped].loses;
    if (weight && play_random(self, found += weight) < weight)
      chosen = (decision){jump, jumped, .count = 1, {{first}}};
  }
  if (!chosen.site) return;
  question *asked = chosen.conditions;
  *asked = foresee(self, asked->site);
  asked->result = !wish(self, &chosen, asked);
  goal_reverse(self, &chosen);
}

/* ---- Other goals ---- */

static bool is_of_kind(const dodo_entity *it, int kind) {
  return (int)it->kind == kind;
}

static bool can_be_harmed(const dodo_entity *it, int unused) {
  (void)unused;
  return it->kind <= DODO_CAR && !it->dead && !it->released && !it->is_proof;
}

void goal_follow_blip(play *self) {
  begin_goal(self, "to follow a blip");
  dodo_entity blip, marked = {.kind = DODO_BLIP};
  if (!pick_entity(self, is_of_kind, DODO_BLIP, &blip)) return;
  dodo_get_entity(self->game, blip.target, &marked, NULL);
  if (marked.kind <= DODO_CAR && one_in(self, 3))
    harm(self, &marked, 0);
  else if (marked.kind == DODO_CAR && one_in(self, 2))
    board(self, &marked);
  else
    travel(self, (spot){blip.id}, (means)play_random(self, 3), 0.5);
}

void goal_mischief(play *self, mischief kind) {
  dodo_entity it;
  begin_goal(self, "a player may do this unasked");
  play_wait(self, REACTION_MS + (one_in(self, 3) ? play_random(self, 8000) : 0));
  for (int i = 0; i < 120 && play_player(self).is_safe && play_wait(self, 500);) i++;
  dodo_kind plane =
      dodo_flight(self->game, DODO_DRUG_RUN) == DODO_FLYING ? DODO_DRUG_RUN : DODO_DROP_OFF;
  int64_t start = self->work;
  switch (kind) {
  case MISCHIEF_DIE: play_move(self, (move){MOVE_DIE}); break;
  case MISCHIEF_STRAY: go_away(self, play_player(self).position, 300); break;
  case MISCHIEF_SWAP:
    play_move(self, (move){play_player(self).car ? MOVE_LEAVE : MOVE_TAKE_CAR, ANY_MODEL});
    break;
  case MISCHIEF_PLANE:
    if (dodo_flight(self->game, plane) == DODO_FLYING) shoot_down(self, plane);
    break;
  case MISCHIEF_DAWDLE:
    for (int i = 0; i < 60 && self->work - start < 300000 && play_wait(self, 15000);) i++;
    break;
  default:
    if (pick_entity(self, can_be_harmed, 0, &it) && harm(self, &it, 0) && it.kind == DODO_CAR &&
        one_in(self, 2))
      play_wait(self, 62000); /* a wreck goes after a minute */
  }
}
