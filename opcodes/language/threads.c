/* Starting and ending threads and missions, and the clock. */
#include "opcodes/families.h"

static script_thread *start_at_label(dodo_game *game, const opcode_call *call, dodo_error *error) {
  uint32_t address;
  if (!program_resolve(game, game->address, call->values[0].i, false, &address, error)) return NULL;
  return thread_start(game, address, error);
}

static bool start_script(dodo_game *game, opcode_call *call, dodo_error *error) {
  script_thread *thread = start_at_label(game, call, error);
  for (int i = 1; thread && i < call->count; i++) thread->locals[i - 1].i = call->values[i].i;
  return thread;
}

static const opcode_doc start_script_doc = {
    "label arguments",
    "Starts a thread at a label in the main script, with up to 16 values in its first locals.",
    "It first runs in the next frame, and then before every older thread. The game has room for "
    "128 threads.",
    "TERMINATE_THIS_SCRIPT SCRIPT_NAME WAIT",
    NULL,
    "START_NEW_SCRIPT @sleeper 500\nTERMINATE_THIS_SCRIPT\n:sleeper\nWAIT 0@\nTERMINATE_THIS_SCRIPT"};

static bool terminate(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  thread_stop(game, call->thread);
  game->turn_over = true;
  return true;
}

static const opcode_doc terminate_doc = {
    NULL,
    "Ends this thread.",
    "A thread that lacks it runs on into whatever code comes next.",
    "START_NEW_SCRIPT TERMINATE_ALL_SCRIPTS_WITH_THIS_NAME",
    NULL,
    "TERMINATE_THIS_SCRIPT"};

static const opcode_doc terminate_custom_doc = {
    NULL, "Ends a CLEO script's thread.", "05DC is its older number.", "TERMINATE_THIS_SCRIPT",
    NULL, "TERMINATE_THIS_CUSTOM_SCRIPT"};

static bool name_script(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)game, (void)error;
  thread_set_name(call->thread, call->values[0].text);
  return true;
}

static const opcode_doc name_script_doc = {
    "name", "Names this thread, in lower case. Until then its name is noname.",
    NULL,   "TERMINATE_ALL_SCRIPTS_WITH_THIS_NAME",
    NULL,   "SCRIPT_NAME 'PLANE'"};

static bool terminate_named(dodo_game *game, opcode_call *call, dodo_error *error) {
  const char *name = call->values[0].text;
  /* The game has already noted whose turn is next, and loses its way if that thread goes. */
  const script_thread *due = call->instruction ? thread_next(game, call->thread) : NULL;
  if (due && !due->hosted && name_equal(due->name, name)) {
    if (game->options.game == DODO_GTA3)
      return FAIL(
          error, DODO_FAULT,
          "it removes the thread '%s', whose turn is next, and that corrupts GTA III's list "
          "of threads; let the thread end itself",
          due->name);
    game->threads_over = true;
  }
  for (script_thread *thread = thread_next(game, NULL), *next; thread; thread = next) {
    next = thread_next(game, thread);
    if (name_equal(thread->name, name)) thread_stop(game, thread);
  }
  return true;
}

static const opcode_doc terminate_named_doc = {
    "name",
    "Ends every thread with this name.",
    "A thread that ends itself this way runs on to its next WAIT. Ending the thread whose turn is "
    "next corrupts GTA III, and in Vice City makes all later threads miss the frame.",
    "SCRIPT_NAME TERMINATE_THIS_SCRIPT",
    "game:load { source = \"SCRIPT_NAME 'NAP'\\nWAIT 9000\" }\ngame:step()\n"
    "game.op.terminate_all_scripts_with_this_name(\"NAP\")\nassert(#game:threads() == 0)",
    "START_NEW_SCRIPT @nap\nWAIT 100\nTERMINATE_ALL_SCRIPTS_WITH_THIS_NAME 'NAP'\n"
    "TERMINATE_THIS_SCRIPT\n:nap\nSCRIPT_NAME 'NAP'\nWAIT 9000\nGOTO @nap"};

static bool launch_mission(dodo_game *game, opcode_call *call, dodo_error *error) {
  script_thread *thread = start_at_label(game, call, error);
  if (thread) thread->mission = true;
  return thread;
}

static const opcode_doc launch_mission_doc = {
    "label",
    "Starts a mission thread, which has the death check, at a label in the main script.",
    NULL,
    "LOAD_AND_LAUNCH_MISSION_INTERNAL HAS_DEATHARREST_BEEN_EXECUTED",
    NULL,
    "LAUNCH_MISSION @job\nTERMINATE_THIS_SCRIPT\n:job\nMISSION_HAS_FINISHED\nTERMINATE_THIS_SCRIPT"};

static bool load_mission(dodo_game *game, opcode_call *call, dodo_error *error) {
  return program_launch(game, call->values[0].i, error);
}

static const opcode_doc load_mission_doc = {
    "number",
    "Loads one of the script's missions, and starts a mission thread at its first byte.",
    "All missions share one area, and nothing checks that the last one has ended: its thread would "
    "go on in the new mission's code.",
    "LAUNCH_MISSION FAIL_CURRENT_MISSION MISSION_HAS_FINISHED",
    "game:load { source = \"TERMINATE_THIS_SCRIPT\\n.mission 0\\nSET_VAR_INT $ran 1\" }\n"
    "game.op.load_and_launch_mission_internal(0)\ngame:step(2)\nassert(game:global(\"ran\") == 1)",
    "LOAD_AND_LAUNCH_MISSION_INTERNAL 0\nTERMINATE_THIS_SCRIPT\n.mission 0\nSCRIPT_NAME 'JOB'\n"
    "TERMINATE_THIS_SCRIPT"};

static const opcode_doc finished_doc = {
    NULL,
    "Asks the world to release what the mission created. In dodo there is nothing to release.",
    "It does not end the thread, or clear the on-mission flag.",
    "TERMINATE_THIS_SCRIPT DECLARE_MISSION_FLAG",
    "game.op.mission_has_finished()",
    "MISSION_HAS_FINISHED\nTERMINATE_THIS_SCRIPT"};

static bool declare_flag(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  game->state.on_mission = (uint32_t)call->values[0].i;
  return true;
}

static const opcode_doc declare_flag_doc = {
    "flag",
    "Names the global that is 1 while the player is on a mission.",
    "Scripts set it themselves. The death check works only while it is exactly 1, and clears it.",
    "HAS_DEATHARREST_BEEN_EXECUTED",
    "game:set_global(\"on_mission\", 0)\ngame.op.declare_mission_flag(\"on_mission\")",
    "DECLARE_MISSION_FLAG $on_mission\nSET_VAR_INT $on_mission 1"};

static bool fail_mission(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)call, (void)error;
  game->state.fail_countdown = 2;
  return true;
}

static const opcode_doc fail_mission_doc = {
    NULL,
    "In the next frame, makes the loaded mission's thread RETURN from its body.",
    "A thread that is deeper than one GOSUB at that moment misses it. One that is waiting goes on "
    "waiting.",
    "LOAD_AND_LAUNCH_MISSION_INTERNAL",
    "game.op.fail_current_mission()",
    "FAIL_CURRENT_MISSION"};

static bool set_death_check(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)game, (void)error;
  call->thread->death_check = call->values[0].i == 1;
  return true;
}

static const opcode_doc set_death_check_doc = {
    "on", "Turns this thread's death check on if the operand is 1, and otherwise off.",
    NULL, "HAS_DEATHARREST_BEEN_EXECUTED",
    NULL, "SET_DEATHARREST_STATE 0"};

static bool has_died(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)game, (void)error;
  call->result = call->thread->died;
  return true;
}

static const opcode_doc has_died_doc = {
    NULL,
    "True once the death check has thrown this thread out of its mission's body.",
    "The check returns to the oldest GOSUB, so a mission has to run its body through one.",
    "SET_DEATHARREST_STATE DECLARE_MISSION_FLAG",
    NULL,
    "GOSUB @body\nHAS_DEATHARREST_BEEN_EXECUTED\nGOTO_IF_FALSE @end\nPRINT_BIG 'M_FAIL' 5000 1\n"
    ":end\nTERMINATE_THIS_SCRIPT\n:body\nWAIT 1000\nRETURN"};

static bool get_clock(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  call->values[0].i = (int32_t)game_clock(game);
  return true;
}

static const opcode_doc get_clock_doc = {
    "ms",   "Gives the game time in milliseconds.",          "It stands still within a frame.",
    "WAIT", "assert(game.op.get_game_timer() == game.time)", "GET_GAME_TIMER $now"};

// clang-format off
static const opcode rows[] = {
  {0x004F, "START_NEW_SCRIPT",                     IN_BOTH, "p*", FLOW,                        start_script,    &start_script_doc},
  {0x004E, "TERMINATE_THIS_SCRIPT",                IN_BOTH, "",   FLOW,                        terminate,       &terminate_doc},
  {0x0A93, "TERMINATE_THIS_CUSTOM_SCRIPT",         IN_BOTH, "",   FLOW | OP_CLEO,              terminate,       &terminate_custom_doc},
  {0x05DC, "TERMINATE_THIS_CUSTOM_SCRIPT",         IN_BOTH, "",   FLOW | OP_CLEO,              terminate,       &terminate_custom_doc},
  {0x03A4, "SCRIPT_NAME",                          IN_BOTH, "t",  FLOW,                        name_script,     &name_script_doc},
  {0x0459, "TERMINATE_ALL_SCRIPTS_WITH_THIS_NAME", IN_BOTH, "t",  OP_LANGUAGE,                 terminate_named, &terminate_named_doc},
  {0x00D7, "LAUNCH_MISSION",                       IN_BOTH, "p",  FLOW,                        launch_mission,  &launch_mission_doc},
  {0x0417, "LOAD_AND_LAUNCH_MISSION_INTERNAL",     IN_BOTH, "i",  OP_LANGUAGE,                 load_mission,    &load_mission_doc},
  {0x00D8, "MISSION_HAS_FINISHED",                 IN_BOTH, "",   OP_LANGUAGE,                 NULL,            &finished_doc, PRIM_NOTHING},
  {0x0180, "DECLARE_MISSION_FLAG",                 IN_BOTH, "k",  OP_LANGUAGE | OP_ON_MISSION, declare_flag,    &declare_flag_doc},
  {0x045C, "FAIL_CURRENT_MISSION",                 IN_BOTH, "",   OP_LANGUAGE,                 fail_mission,    &fail_mission_doc},
  {0x0111, "SET_DEATHARREST_STATE",                IN_BOTH, "i",  FLOW,                        set_death_check, &set_death_check_doc},
  {0x0112, "HAS_DEATHARREST_BEEN_EXECUTED",        IN_BOTH, "",   FLOW | OP_CONDITION,         has_died,        &has_died_doc},
  {0x01BD, "GET_GAME_TIMER",                       IN_BOTH, "I",  OP_LANGUAGE,                 get_clock,       &get_clock_doc},
};
// clang-format on

const opcode_family threads_family = {"threads", rows, COUNT(rows)};
