/* game:save and game:restore. */
#include "bindings/lua/game.h"

#define SNAPSHOT "dodo.Snapshot"

static int free_snapshot(lua_State *L) {
  dodo_snapshot **saved = (dodo_snapshot **)luaL_checkudata(L, 1, SNAPSHOT);
  dodo_free_snapshot(*saved);
  *saved = NULL;
  return 0;
}

static int method_save(lua_State *L) {
  enum { SNAPSHOT_KIB = 16 };
  static const luaL_Reg events[] = {{"__gc", free_snapshot}, {"__close", free_snapshot}, {0}};
  lua_game *self = check_game(L, 0);
  check_idle(L, self, "save");
  weigh_on_collector(L, SNAPSHOT_KIB);
  dodo_snapshot **saved = push_object(L, sizeof(dodo_snapshot *), 0, SNAPSHOT, events);
  budget_charge(L, COST_SNAPSHOT);
  dodo_error error;
  *saved = dodo_save(self->game, &error);
  if (!*saved) raise_failure(L, self, &error);
  return 1;
}

static int method_restore(lua_State *L) {
  lua_game *self = check_game(L, 1);
  dodo_snapshot **saved = (dodo_snapshot **)luaL_testudata(L, 2, SNAPSHOT);
  if (!saved) raise_expected(L, 2, "snapshot", "a result of game:save");
  if (!*saved) raise_text(L, "the snapshot is closed");
  check_idle(L, self, "restore");
  budget_charge(L, COST_SNAPSHOT);
  dodo_error error;
  if (!dodo_restore(self->game, *saved, &error)) raise_failure(L, self, &error);
  /* To go back to before a fault is to say that it was expected. */
  if (!dodo_fault(self->game, NULL)) self->faulted = false;
  note_time(self);
  return 0;
}

const luaL_Reg snapshot_methods[] = {{"save", method_save}, {"restore", method_restore}, {0}};
