/* What the module keeps for each Lua state: the host, and the budget of Lua instructions. */
#ifndef DODO_LUA_INSTANCE_H
#define DODO_LUA_INSTANCE_H

#include "bindings/lua/host.h"

/* What work in C counts as, in Lua instructions: enough that an endless loop around a slow call
 * ends in seconds too, and less than it really costs. */
enum {
  COST_OPCODE = 8,
  COST_FIELD = 16, /* of a table that is handed out */
  COST_ERROR = 200,
  COST_GAME = 200,
  COST_SNAPSHOT = 500,
  COST_AIM = 1000,
  COST_FILE = 5000,
  COST_WINDOWS = 100000
};

typedef struct {
  int64_t limit; /* 0 while there is none */
  int64_t left;
  int64_t ms_left;  /* of the game time that can still renew it */
  bool has_verdict; /* it has run out, and the registry has the message at this address */
} lua_budget;

typedef struct {
  lua_Hook function;
  int mask, count;
} lua_hook;

typedef struct {
  mission_host *host; /* never NULL: without a runner, it is `plain` */
  mission_host plain;
  lua_State *main;
  lua_budget budget;
  dodo_error verdict;      /* the record of the budget's message */
  lua_hook foreign;        /* a debugger's or a coverage tool's, which goes on working */
  const char *stop_reason; /* given to host_stop_lua, or NULL */
  lua_CFunction xpcall;
  char why_nil[200]; /* the reason that came with the latest nil, until game time passes */
  int missions;      /* how many are running, one inside another */
} module_instance;

/* Makes it on first use, which should precede any code of the user's. Only then may it raise. */
module_instance *instance_of(lua_State *L);

void budget_charge(lua_State *L, int64_t steps);

#endif
