/* What each opcode's declaration says of it is complete, and its examples run. */
#include "bindings/lua/host.h"
#include "bindings/text/opcode_facts.h"
#include "runtime/scm/opcode.h"
#include "tests/c/suite.h"

#include <lauxlib.h>
#include <lualib.h>

enum { LONGEST_EXAMPLE = 20000 }; /* frames */

/* The rows of the families come first. */
#define EACH_IMPLEMENTED(op) \
  for (size_t row = 0; opcode_is_implemented((op) = dodo_opcode_at(dodo_opcodes(), row)); row++)

START_TEST(every_opcode_with_a_handler_is_explained) {
  const opcode *op = NULL;
  char name[80];
  int count = 0, size;
  EACH_IMPLEMENTED(op) {
    ck_assert_msg(op->doc && op->doc->summary, "%s has no explanation", op->name);
    for (const char *at = op->doc->related; at && sscanf(at, "%79s%n", name, &size) == 1;
         at += size)
      ck_assert_msg(find_in_any_game(&(opcode_set){dodo_opcodes()}, name, 0),
                    "%s is related to %s, which is no opcode", op->name, name);
    count++;
  }
  ck_assert_int_gt(count, 190);
}
END_TEST

/* An example is written for the first opcode that has its explanation. */
static bool owns_examples(const opcode *op) {
  const opcode *first = NULL;
  EACH_IMPLEMENTED(first) if (first->doc == op->doc) break;
  return first == op;
}

static bool note_use(void *user, const dodo_event *happened, dodo_error *error) {
  (void)error;
  const dodo_opcode_doc **awaited = user;
  if (happened->call->op->doc == *awaited) *awaited = NULL;
  return true;
}

START_TEST(every_sasm_example_runs_its_opcode_and_ends) {
  const opcode *op = NULL;
  EACH_IMPLEMENTED(op) {
    if (!op->doc->sasm || !owns_examples(op)) continue;
    dodo_options options = dodo_defaults();
    options.game = first_game(op);
    dodo_error error;
    dodo_game *game = dodo_new(dodo_opcodes(), &options, &error);
    const dodo_opcode_doc *awaited = op->doc;
    dodo_file source = {op->name, op->doc->sasm, strlen(op->doc->sasm)};
    ASSERT_OK(
        game &&
            dodo_listen(game, DODO_HEAR(DODO_EVENT_OPCODE), note_use, (void *)&awaited, &error) &&
            dodo_load_bytes(game, &source, -1, DODO_LOAD_SOURCE, &error) &&
            dodo_join(game, LONGEST_EXAMPLE, &error),
        error);
    ck_assert_msg(!awaited, "the example of %s never runs it", op->name);
    ck_assert_msg(!dodo_threads(game, (dodo_thread_id[DODO_MAX_THREADS]){0}),
                  "the example of %s never ends", op->name);
    dodo_close(game);
  }
}
END_TEST

START_TEST(every_lua_example_runs) {
  const opcode *op = NULL;
  EACH_IMPLEMENTED(op) {
    if (!op->doc->lua || !owns_examples(op)) continue;
    mission_host host = {default_settings()};
    host.defaults.options.game = first_game(op);
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    host_install(L, &host);
    bool failed = luaL_dostring(L, "game = require('dodo').new() function print() end") ||
                  luaL_dostring(L, op->doc->lua);
    ck_assert_msg(!failed, "%s: %s", op->name, lua_tostring(L, -1));
    lua_close(L);
  }
}
END_TEST

SUITE(every_opcode_with_a_handler_is_explained, every_sasm_example_runs_its_opcode_and_ends,
      every_lua_example_runs)
