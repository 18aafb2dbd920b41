/* Things that a player does in several moves. Each gives false if he could not. */
#ifndef DODO_EXPLORE_TACTICS_H
#define DODO_EXPLORE_TACTICS_H

#include "runtime/base/point.h"
#include "tools/explore/play.h"

enum { ANY_MODEL = -1, MAX_SHOTS = 25 };

/* A place that may move: an entity, or else a point. */
typedef struct {
  dodo_entity_id entity;
  dodo_point at;
} destination;

typedef enum { AS_HE_IS, ON_FOOT, BY_CAR } travel_mode;

static inline dodo_play_facts facts_about(const play *self, const dodo_entity *it) {
  return dodo_facts_for_play(self->game, it->id);
}

static inline bool one_in(play *self, uint32_t odds) {
  return play_random(self, odds) == 0;
}

/* The moves from now on belong together, and these words say what they are for. */
void begin_goal(play *self, const char *words);
/* Waits until the mission makes progress, for at most that time and work. */
void await_progress(play *self, int64_t most_ms, int64_t most_work);

bool locate(const play *self,
            destination *it); /* sets `at`; false if it has gone, or is off the map */
dodo_point part_way(dodo_point from, dodo_point to, double most); /* as a test can write it */
bool approach(play *self, destination to, double within);         /* on foot or by car, as he is */
bool travel(play *self, destination to, travel_mode how, double within);
bool go_away(play *self, dodo_point from, double distance);
bool board(play *self, const dodo_entity *car);
/* Keeps near an entity until the mission makes progress; false if it stops or escapes first. */
bool tail(play *self, dodo_entity_id id);

bool shoot(play *self, const dodo_entity *it, int most);     /* until it dies, or `most` times */
bool harm(play *self, const dodo_entity *it, double amount); /* an amount of 0 kills */
void shoot_down(play *self, dodo_kind kind);

/* A random one that passes the test. Of what the main script has set up, only bribes count. */
typedef bool entity_test(const play *self, const dodo_entity *it, int detail);
entity_test can_be_harmed;
bool pick_entity(play *self, entity_test *suits, int detail, dodo_entity *picked);

#endif
