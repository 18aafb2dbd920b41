/* The start and the end of a mission: its clean-up, and the signs of a pass. */
#include "opcodes/world/shared.h"

GAME_OPCODE(REGISTER_MISSION_GIVEN,
            "Counts an attempt at a mission. In dodo it only makes a Lua thread a mission's.",
            .related = "MISSION_HAS_FINISHED", .lua = "game.op.register_mission_given()",
            .sasm = "REGISTER_MISSION_GIVEN") {
  if (mission_adopt(game)) mission_begin(game, call->thread);
  return true;
}

GAME_OPCODE(MISSION_HAS_FINISHED,
            "Releases the chars, cars and objects that missions have made, and ends safe mode.",
            .traps =
                "It acts only in a mission thread, and does not end it. It leaves blips, pickups, "
                "the timer, counters and the on-mission flag as they are.",
            .related = "TERMINATE_THIS_SCRIPT DONT_REMOVE_CHAR",
            .lua = "game.op.mission_has_finished()", .sasm = "MISSION_HAS_FINISHED") {
  script_thread *thread = call->thread;
  if (!thread) mission_check_screen(game, HOST_MISSION, "host");
  mission_adopt(game);
  if (!in_mission_thread(call)) return true;
  thread->finished = true;
  game->state.timer.frozen = false;
  game_stage *stage = game->stage;
  if (!stage) return true;
  while (stage->cleanup_count)
    stage_release(stage, stage_entity(stage, stage->cleanup[stage->cleanup_count - 1]));
  stage_set_safe_mode(stage, false);
  for (int i = 0; i < FACT(stage, special_models); i++)
    stage_want_model(stage, FACT(stage, first_special_model) + i, false);
  for (int i = 0; i < CUTSCENE_MODELS; i++)
    stage_want_model(stage, FACT(stage, first_cutscene_model) + i, false);
  stage->city.char_density = stage->city.car_density = 1;
  stage->city.ignores_player = false;
  stage->opcodes.stored_car = NO_HANDLE;
  stage->opcodes.stored_car_claimed = false;
  memset(stage->opcodes.audio, 0, sizeof stage->opcodes.audio);
  EACH_ENTITY(car, stage, ENTITY_CAR)
    memset(car->extra.is_watched, 0, sizeof car->extra.is_watched);
  /* GTA III also removes the floating packages of one mission, which it knows by its name. */
  if (is_vc(stage) || strcmp(thread->name, "love3") != 0) return true;
  EACH_ENTITY(it, stage, ENTITY_PICKUP)
    if (it->type == PICKUP_FLOATING) stage_remove(stage, it, GONE_DELETED);
  return true;
}

TRIES(REGISTER_ODDJOB_MISSION_PASSED, mission_decide(c->game, DODO_PASSED, c->error),
      "Records that an odd job has been passed.");
