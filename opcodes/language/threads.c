/* Starting and ending threads and missions, and the clock. */
#include "opcodes/families.h"

static script_thread *start_at_label(dodo_game *game, const opcode_call *call, dodo_error *error) {
  uint32_t address;
  if (!program_resolve(game, game->address, call->op, call->values[0].i, &address, error))
    return NULL;
  return thread_start(game, address, false, error);
}

GAME_OPCODE(START_NEW_SCRIPT,
            "Starts a thread at a label in the main script, with up to 16 values in its first "
            "locals.",
            .traps = "It first runs in the next frame, and then before every older thread. The "
                     "game has room for 128 threads.",
            .related = "TERMINATE_THIS_SCRIPT SCRIPT_NAME WAIT",
            .sasm = "START_NEW_SCRIPT @sleeper 500\nTERMINATE_THIS_SCRIPT\n:sleeper\nWAIT 0@\n"
                    "TERMINATE_THIS_SCRIPT") {
  script_thread *thread = start_at_label(game, call, error);
  for (int i = 1; thread && i < call->count; i++) thread->locals[i - 1].i = call->values[i].i;
  return thread;
}

/* CLEO still owns the thread's record, and the game would hand it out again. */
static void warn_of_cleo(dodo_game *game, const script_thread *thread) {
  if (thread->cleo)
    game_warn(game, "cleo-terminate",
              "this ends the CLEO thread '%s' in the game's way, which can corrupt memory later; "
              "use CLEO's own TERMINATE_THIS_CUSTOM_SCRIPT or "
              "TERMINATE_ALL_CUSTOM_SCRIPTS_WITH_THIS_NAME",
              thread->name);
}

static bool terminate(dodo_game *game, opcode_call *call, UNUSED dodo_error *error) {
  if (!(call->op->flags & OP_CLEO)) warn_of_cleo(game, call->thread);
  thread_end(game);
  return true;
}

OPCODE(TERMINATE_THIS_SCRIPT, terminate, 0, "Ends this thread.",
       .traps = "A thread that lacks it runs on into whatever code comes next.",
       .related = "START_NEW_SCRIPT TERMINATE_ALL_SCRIPTS_WITH_THIS_NAME",
       .sasm = "TERMINATE_THIS_SCRIPT");

OPCODE(TERMINATE_THIS_CUSTOM_SCRIPT, terminate, 0, "Ends a CLEO script's thread.",
       .traps = "05DC is its older number.", .related = "TERMINATE_THIS_SCRIPT",
       .sasm = "TERMINATE_THIS_CUSTOM_SCRIPT");

GAME_OPCODE(SCRIPT_NAME, "Names this thread, in lower case. Until then its name is noname.",
            .related = "TERMINATE_ALL_SCRIPTS_WITH_THIS_NAME", .sasm = "SCRIPT_NAME 'PLANE'") {
  thread_set_name(call->thread, call->values[0].text);
  return true;
}

GAME_OPCODE(TERMINATE_ALL_SCRIPTS_WITH_THIS_NAME, "Ends every thread with this name.",
            .traps = "A thread that ends itself this way runs on to its next WAIT. Ending the "
                     "thread whose turn is next corrupts GTA III, and in Vice City makes all later "
                     "threads miss the frame.",
            .related = "SCRIPT_NAME TERMINATE_THIS_SCRIPT",
            .lua = "game:load { source = \"SCRIPT_NAME 'NAP'\\nWAIT 9000\" }\ngame:step()\n"
                   "game.op.terminate_all_scripts_with_this_name(\"NAP\")\n"
                   "assert(#game:threads() == 0)",
            .sasm = "START_NEW_SCRIPT @nap\nWAIT 100\nTERMINATE_ALL_SCRIPTS_WITH_THIS_NAME 'NAP'\n"
                    "TERMINATE_THIS_SCRIPT\n:nap\nSCRIPT_NAME 'NAP'\nWAIT 9000\nGOTO @nap") {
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
  for (script_thread *thread = NULL; (thread = thread_next(game, thread));) {
    if (!name_equal(thread->name, name)) continue;
    warn_of_cleo(game, thread);
    thread_stop(game, thread);
  }
  return true;
}

GAME_OPCODE(LAUNCH_MISSION,
            "Starts a mission thread, which has the death check, at a label in the main script.",
            .related = "LOAD_AND_LAUNCH_MISSION_INTERNAL HAS_DEATHARREST_BEEN_EXECUTED",
            .sasm = "LAUNCH_MISSION @job\nTERMINATE_THIS_SCRIPT\n:job\nMISSION_HAS_FINISHED\n"
                    "TERMINATE_THIS_SCRIPT") {
  script_thread *thread = start_at_label(game, call, error);
  if (thread) mission_begin(game, thread);
  return thread;
}

GAME_OPCODE(LOAD_AND_LAUNCH_MISSION_INTERNAL,
            "Loads one of the script's missions, and starts a mission thread at its first byte.",
            .traps = "All missions share one area, and nothing checks that the last one has ended: "
                     "its thread would go on in the new mission's code.",
            .related = "LAUNCH_MISSION FAIL_CURRENT_MISSION MISSION_HAS_FINISHED",
            .lua = "game:load { source = \"TERMINATE_THIS_SCRIPT\\n.mission 0\\n"
                   "SET_VAR_INT $ran 1\" }\ngame.op.load_and_launch_mission_internal(0)\n"
                   "game:step(2)\nassert(game:global(\"ran\") == 1)",
            .sasm = "LOAD_AND_LAUNCH_MISSION_INTERNAL 0\nTERMINATE_THIS_SCRIPT\n.mission 0\n"
                    "SCRIPT_NAME 'JOB'\nTERMINATE_THIS_SCRIPT") {
  return load_and_launch(game, call->values[0].i, error);
}

GAME_OPCODE(DECLARE_MISSION_FLAG, "Names the global that is 1 while the player is on a mission.",
            .traps = "Scripts set it themselves. The death check works only while it is exactly 1, "
                     "and clears it.",
            .related = "HAS_DEATHARREST_BEEN_EXECUTED",
            .lua = "game:set_global(\"on_mission\", 0)\n"
                   "game.op.declare_mission_flag(\"on_mission\")",
            .sasm = "DECLARE_MISSION_FLAG $on_mission\nSET_VAR_INT $on_mission 1") {
  game->state.on_mission = (uint32_t)call->values[0].i;
  return true;
}

GAME_OPCODE(FAIL_CURRENT_MISSION,
            "In the next frame, makes the loaded mission's thread RETURN from its body.",
            .traps = "A thread that is deeper than one GOSUB at that moment misses it. One that is "
                     "waiting goes on waiting.",
            .related = "LOAD_AND_LAUNCH_MISSION_INTERNAL", .lua = "game.op.fail_current_mission()",
            .sasm = "FAIL_CURRENT_MISSION") {
  game->state.fail_countdown = 2;
  return true;
}

GAME_OPCODE(SET_DEATHARREST_STATE,
            "Turns this thread's death check on if the operand is 1, and otherwise off.",
            .related = "HAS_DEATHARREST_BEEN_EXECUTED", .sasm = "SET_DEATHARREST_STATE 0") {
  call->thread->death_check = call->values[0].i == 1;
  return true;
}

GAME_OPCODE(HAS_DEATHARREST_BEEN_EXECUTED,
            "True once the death check has thrown this thread out of its mission's body.",
            .traps = "The check returns to the oldest GOSUB, so a mission has to run its body "
                     "through one.",
            .related = "SET_DEATHARREST_STATE DECLARE_MISSION_FLAG",
            .sasm = "GOSUB @body\nHAS_DEATHARREST_BEEN_EXECUTED\nGOTO_IF_FALSE @end\n"
                    "PRINT_BIG 'M_FAIL' 5000 1\n:end\nTERMINATE_THIS_SCRIPT\n:body\nWAIT 1000\n"
                    "RETURN") {
  call->result = call->thread->died;
  return !call->result || mission_decide(game, DODO_FAILED, error);
}

GAME_OPCODE(GET_GAME_TIMER, "Gives the game time in milliseconds.",
            .traps = "It stands still within a frame.", .related = "WAIT",
            .lua = "assert(game.op.get_game_timer() == game.time)", .sasm = "GET_GAME_TIMER $now") {
  call->values[0].i = (int32_t)game->clock;
  return true;
}
