/* What the search knows of a mission before it plays: notes on the script's instructions. */
#ifndef DODO_EXPLORE_MAP_H
#define DODO_EXPLORE_MAP_H

#include "runtime/base/buffer.h"
#include "runtime/dodo_tools.h"

enum { UNREACHABLE = 1 << 30 };

/* An instruction that the mission can reach. Sites are named by their index, and 0 is none. */
typedef struct {
  const dodo_instruction *in;
  const dodo_opcode *op;
  bool is_branch; /* a conditional jump whose two edges differ */
  bool is_condition;
  bool is_getter;        /* it gives a variable a value from the world */
  uint32_t next[2];      /* the sites of `in->next` and `in->target` */
  int distance;          /* in instructions, to the nearest that passes the mission; or NO_WAY */
  uint32_t first_edge;   /* of a branch: its fall-through; its jump is the next edge */
  uint32_t source;       /* of a comparison: the getter whose result it tests */
  uint8_t source_output; /* which of that getter's operands */
  uint8_t source_side;   /* and which of its own */
  int vain_ms, vain_progress;  /* after a WAIT: the longest wait that has brought nothing */
  const struct solver *solver; /* of a condition; goals_prepare sets it */
} site;

/* One of the two edges of a conditional jump: the fall-through or the jump. */
typedef struct {
  uint32_t count_at;     /* where dodo_count_branches counts it */
  bool can_win;          /* a pass can be reached after it */
  bool loses;            /* a pass can be reached from its branch, but not after it */
  bool leads_to_setting; /* a setting changes after it, before the next branch */
  bool leads_to_counter; /* a counter changes after it, so taking it again is progress too */
} edge;

typedef struct {
  const dodo_script *script;
  dodo_code code; /* the mission's own; it may also call into the main script */
  site *sites;
  size_t count;
  edge *edges;
  size_t edge_count;
  bool has_pass, has_settings, has_weapons;
  bool starts_in_car;          /* the main script starts it only for a player in a vehicle */
  int32_t start_model;         /* of this model, or -1 */
  uint32_t *site_at, code_end; /* the site of each offset below `code_end` */
} mission_map;

/* Fills a map that is all zero. Free it even after a failure. */
bool map_build(mission_map *map, const dodo_script *script, int mission, dodo_error *error);
void map_free(mission_map *map);

/* The start of an instruction's text, by which game:wait_for knows it. */
typedef struct {
  char text[160];
} cue_text;
cue_text map_cue_text(const mission_map *map, uint32_t index);
/* Adds an instruction as .sasm has it, and its line or offset. */
void add_instruction(buffer *out, const mission_map *map, uint32_t index);

/* Adds the conditions that stand just before the conditional jump at an offset. */
void add_conditions(buffer *out, const dodo_script *script, uint32_t offset);

static inline bool is_setting(const dodo_opcode *op) {
  return op->effect == DODO_DOES_SET || op->effect == DODO_DOES_SWITCH_ON ||
         op->effect == DODO_DOES_SWITCH_OFF;
}

/* Whether a test may assume its answer. */
static inline bool is_assumable(const dodo_opcode *op) {
  return op->opcode_class == DODO_CLASS_OUTSIDE || op->flags & DODO_OP_ASSUMABLE;
}

static inline uint32_t map_site_at(const mission_map *map, int64_t offset) {
  return offset >= 0 && offset < map->code_end ? map->site_at[offset] : 0;
}

#endif
