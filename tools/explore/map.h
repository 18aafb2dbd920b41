/* What can be known of a mission without running it. */
#ifndef DODO_EXPLORE_MAP_H
#define DODO_EXPLORE_MAP_H

#include "runtime/dodo_tools.h"

typedef enum {
  SITE_OTHER,
  SITE_ANDOR,
  SITE_CONDITION,
  SITE_GETTER,  /* it gives a variable a value from the world */
  SITE_COUNTER, /* it adds to an integer, or takes from one */
  SITE_BRANCH,
  SITE_JUMP,
  SITE_GOSUB,
  SITE_START,
  SITE_RETURN,
  SITE_PASS
} site_kind;

enum { UNREACHABLE = 1 << 30, GOTO_IF_FALSE = 0x004D, SCRIPT_NAME = 0x03A4 };

/* An instruction that the mission can reach. Sites are named by their index, and 0 is none. */
typedef struct {
  const dodo_opcode *op;
  uint32_t offset;
  site_kind kind;
  bool is_own;           /* it is in the mission, not in the main script */
  uint32_t next[2];      /* the sites of the following instruction and of its label */
  int distance;          /* in instructions, to the nearest that passes the mission; or NO_WAY */
  uint32_t first_edge;   /* of a branch: its fall-through; its jump is the next edge */
  uint32_t source;       /* of a comparison: the getter whose result it tests */
  uint8_t source_output; /* which of that getter's operands */
  uint8_t source_side;   /* and which of its own */
  const struct solver *solver; /* of a condition; goals_prepare sets it */
} site;

/* One of the two edges of a conditional jump: the fall-through or the jump. */
typedef struct {
  uint32_t count_at;     /* where dodo_count_branches counts it */
  bool can_win;          /* a pass can be reached after it */
  bool loses;            /* a pass can be reached from its branch, but not after it */
  bool leads_to_counter; /* a counter changes after it, so taking it again is progress too */
} edge;

typedef struct {
  const dodo_script *script;
  site *sites;
  size_t count, capacity;
  edge *edges;
  size_t edge_count;
  bool can_pass;
  bool starts_in_car;  /* the main script starts it only for a player in a vehicle */
  int32_t start_model; /* of this model, or -1 */
  uint32_t *site_at;   /* for each byte of the file */
} mission_map;

/* Fills a map that is all zero. Free it even after a failure. */
bool map_build(mission_map *map, const dodo_script *script, int mission, dodo_error *error);
void map_free(mission_map *map);

#endif
