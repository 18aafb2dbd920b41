/* What dodo does for an opcode that the host has not defined, by its class. */
#ifndef DODO_VM_DISPATCH_H
#define DODO_VM_DISPATCH_H

#include "runtime/vm/state.h"

/* What a handler of the stage is given. Its handles have been checked against the catalogue. */
struct stage_call {
  dodo_game *game;
  game_stage *stage;
  opcode_call *call;
  dodo_value *v; /* the call's values */
  int variant;
  /* What the first two handles name; a player operand names his char. NULL if the opcode has no
   * such operand, or if it is stale and the game tolerates that. */
  entity *it, *other;
  bool is_stale; /* one of them is */
  dodo_error *error;
};

/* dispatch.c: runs an opcode that has no plain handler. */
bool call_dispatch(opcode_call *call, dodo_error *error);
/* Fails, saying whether it is dodo or the game that lacks the opcode. */
bool call_refuse(const dodo_game *game, const opcode *op, dodo_error *error);
bool call_check_player(int32_t index, dodo_error *error);

/* outside.c */
opcode_entry *entries_find(const opcode_entries *list, const opcode *op); /* or NULL */
/* Gives the results that were assumed for these inputs. False if none were. */
bool call_assumed(opcode_call *call);
/* Gives what was assumed, or else the quiet default, and notes that the opcode was asked. */
bool call_outside(opcode_call *call, dodo_error *error);

#endif
