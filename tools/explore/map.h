/* The explorer's notes on the instructions of one mission. The instructions themselves, and where
 * each leads, are those of the script model. */
#ifndef DODO_EXPLORE_MAP_H
#define DODO_EXPLORE_MAP_H

#include "bindings/text/trace.h"

enum { UNREACHABLE = 1 << 30 };

typedef struct site site;

/* One of the two ways out of a conditional jump. */
typedef struct {
  const site *branch;
  uint32_t count_at;       /* its index in the map's `counts` */
  int distance;            /* that of the site to which it leads */
  bool flag;               /* the condition flag with which it is taken */
  bool loses;              /* a pass can be reached from its branch, but not after it */
  bool leads_to_setting;   /* a setting changes after it, before the next branch */
  bool leads_to_counter;   /* a counter changes after it, so taking it again is progress too */
  bool counts_time;        /* that counter has turned out to be a clock, and so is no progress */
  uint8_t hits, most_hits; /* in this run, and in any: 1 if taken, or how often if for a counter */
  uint8_t failures;        /* how often the search has aimed for it in vain */
} edge;

/* One operand of a getter, from which a variable has its value. */
typedef struct {
  const site *getter; /* NULL if there is none */
  int output;
} value_source;

/* The notes on one instruction. */
struct site {
  const dodo_instruction *in;
  const dodo_opcode *op;
  edge *edges; /* of a branch: the fall-through, and then the jump. Otherwise NULL */
  bool is_condition, is_negated;
  bool is_getter;      /* it gives a variable a value from the world */
  int distance;        /* in instructions, to the nearest that passes the mission; or UNREACHABLE */
  int distance_within; /* the same, without returning from the subroutine that it is in */
  int distance_after;  /* the same, from where that subroutine returns to */
  value_source source; /* of the variable that a comparison tests */
  int source_side;     /* which of the comparison's operands that variable is */
  int vain_ms,
      vain_progress;  /* after a WAIT: the longest useless wait, and the best run with one */
  bool is_ambushed;   /* for ambush.c */
  uint32_t candidate; /* for cues.c */
};

typedef struct {
  const dodo_script *script;
  dodo_layout layout;
  dodo_code code; /* the mission's own; it may also call into the main script */
  /* The mission's start is sites[1]. sites[0] has no `in`, and stands for all other code. */
  site *sites, *sites_end;
  edge *edges, *edges_end;
  uint32_t *site_index; /* for each offset */
  uint8_t *counts;      /* for dodo_count_branches */
  bool has_pass, has_settings, has_weapons;
  bool starts_in_car;  /* the main script starts it only for a player in a vehicle */
  int32_t start_model; /* of this model, or -1 */
} mission_map;

/* Fills a map that is all zero. Free it even after a failure. */
bool map_build(mission_map *map, const dodo_script *script, int mission, dodo_error *error);
void map_free(mission_map *map);

/* The start of an instruction's text, by which game:wait_for knows it. */
phrase cue_text(const dodo_instruction *in);
/* Adds the conditions that stand just before the conditional jump at an offset. */
void add_conditions(buffer *out, const dodo_script *script, uint32_t offset);
bool is_setting(const dodo_opcode *op);
bool is_assumable(const dodo_opcode *op); /* a test may assume its answer */

static inline site *site_at(const mission_map *map, int64_t offset) {
  return &map->sites[offset >= 0 && offset < map->layout.code_end ? map->site_index[offset] : 0];
}

static inline site *site_of(const mission_map *map, const dodo_instruction *in) {
  return &map->sites[in ? map->site_index[in->offset] : 0];
}

static inline edge *other_edge(const edge *it) {
  return &it->branch->edges[it == it->branch->edges];
}

#endif
