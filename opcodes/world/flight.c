/* GTA III's two mission Dodos: the drug run of "S.A.M." and the drop-off of "A Drop in the Ocean".
 * An opcode's variant says which of them it is about. */
#include "opcodes/world/shared.h"

static bool start_flight(dodo_game *game, opcode_call *call, dodo_error *error) {
  return world_start_flight(game->world, (dodo_kind)variant_of(call), error);
}

OPCODE(START_DRUG_RUN, start_flight, DODO_DRUG_RUN,
       "Starts the drug run: a Dodo that flies flight3.dat, and counts as landed after 128072 ms.",
       .traps = "The new Dodo is at 0, 0, 0 until the frame ends. For its first 10 units it "
                "is halfway between the two ends of the path. Starting again deletes a Dodo "
                "that is flying, even one that has been hit, and clears both conditions.",
       .related = "FIND_DRUG_PLANE_COORDINATES HAS_DRUG_RUN_BEEN_COMPLETED "
                  "HAS_DRUG_PLANE_BEEN_SHOT_DOWN",
       .lua = "game.op.start_drug_run()\nassert(game:flight(\"drug_run\") == \"flying\")",
       .sasm = "START_DRUG_RUN\nWAIT 1000\nFIND_DRUG_PLANE_COORDINATES $x $y $z");

OPCODE(START_DRUG_DROP_OFF, start_flight, DODO_DROP_OFF,
       "Starts the drop-off: a Dodo that flies flight4.dat, and counts as landed after 521288 ms.",
       .traps = "No opcode says that this Dodo has landed, so a script has to keep the time "
                "itself. It drops nothing: the script makes the packages.",
       .related = "FIND_DROP_OFF_PLANE_COORDINATES HAS_DROP_OFF_PLANE_BEEN_SHOT_DOWN "
                  "CREATE_FLOATING_PACKAGE",
       .lua = "game.op.start_drug_drop_off()\nassert(game:flight(\"drop_off\") == \"flying\")",
       .sasm = "START_DRUG_DROP_OFF\nWAIT 1000\nFIND_DROP_OFF_PLANE_COORDINATES $x $y $z");

GAME_OPCODE(HAS_DRUG_RUN_BEEN_COMPLETED,
            "True once the drug-run Dodo has landed, until the next start.",
            .traps = "It is a timer: 128072 ms after the start, at 97.7% of the path, wherever "
                     "that is. By then the Dodo has been deleted, and asking for its coordinates "
                     "crashes the game.",
            .related = "START_DRUG_RUN HAS_DRUG_PLANE_BEEN_SHOT_DOWN FIND_DRUG_PLANE_COORDINATES",
            .lua = "game.op.start_drug_run()\n"
                   "assert(game:wait_until(game.op.has_drug_run_been_completed, 130000))",
            .sasm = "START_DRUG_RUN\n:flying\nWAIT 0\nHAS_DRUG_RUN_BEEN_COMPLETED\n"
                    "GOTO_IF_FALSE @flying") {
  call->result = world_flight(game->world, DODO_DRUG_RUN) == DODO_LANDED;
  return true;
}

static bool is_shot_down(dodo_game *game, opcode_call *call, UNUSED dodo_error *error) {
  call->result = world_flight(game->world, (dodo_kind)variant_of(call)) == DODO_SHOT_DOWN;
  return true;
}

#define SHOT_DOWN_TRAPS \
  "It turns true 63 frames after the hit: the Dodo flies on for 62, and scripts see that in the " \
  "next. A Dodo whose time runs out before then has landed instead. Once it is true, asking for " \
  "the coordinates crashes the game."

OPCODE(HAS_DRUG_PLANE_BEEN_SHOT_DOWN, is_shot_down, DODO_DRUG_RUN,
       "True once the drug-run Dodo has been shot down, until the next start.",
       .traps = SHOT_DOWN_TRAPS,
       .related = "START_DRUG_RUN HAS_DRUG_RUN_BEEN_COMPLETED FIND_DRUG_PLANE_COORDINATES",
       .lua = "game.op.start_drug_run()\ngame:wait(30000)\n"
              "game:fire_rocket { from = game:aircraft(\"drug_run\"), direction = { 0, 0, 1 } }\n"
              "game:step(63)\nassert(game.op.has_drug_plane_been_shot_down())",
       .sasm = "START_DRUG_RUN\nWAIT 1000\nNOT HAS_DRUG_PLANE_BEEN_SHOT_DOWN\n"
               "GOTO_IF_FALSE @gone\nFIND_DRUG_PLANE_COORDINATES $x $y $z\n:gone\n"
               "TERMINATE_THIS_SCRIPT");

OPCODE(HAS_DROP_OFF_PLANE_BEEN_SHOT_DOWN, is_shot_down, DODO_DROP_OFF,
       "True once the drop-off Dodo has been shot down, until the next start.",
       .traps = SHOT_DOWN_TRAPS, .related = "START_DRUG_DROP_OFF FIND_DROP_OFF_PLANE_COORDINATES",
       .lua = "game.op.start_drug_drop_off()\ngame:wait(30000)\n"
              "game:fire_rocket { from = game:aircraft(\"drop_off\"), direction = { 0, 0, 1 } }\n"
              "game:step(63)\nassert(game.op.has_drop_off_plane_been_shot_down())",
       .sasm = "START_DRUG_DROP_OFF\nWAIT 1000\nNOT HAS_DROP_OFF_PLANE_BEEN_SHOT_DOWN\n"
               "GOTO_IF_FALSE @gone\nFIND_DROP_OFF_PLANE_COORDINATES $x $y $z\n:gone\n"
               "TERMINATE_THIS_SCRIPT");

static const struct {
  const char *title, *start, *checks, *find;
} planes[] = {
    [DODO_DRUG_RUN] =
        {"drug-run", "033A START_DRUG_RUN",
         "033B HAS_DRUG_RUN_BEEN_COMPLETED and 033C HAS_DRUG_PLANE_BEEN_SHOT_DOWN first",
         "FIND_DRUG_PLANE_COORDINATES"},
    [DODO_DROP_OFF] = {"drop-off", "0358 START_DRUG_DROP_OFF",
                       "0359 HAS_DROP_OFF_PLANE_BEEN_SHOT_DOWN first, and stop asking before "
                       "521288 ms have passed, as no opcode reports the landing",
                       "FIND_DROP_OFF_PLANE_COORDINATES"}};

static bool explain_crash(const dodo_game *game, dodo_kind kind, dodo_error *error) {
  static const struct {
    const char *words, *reason;
  } fates[] = {[DODO_IDLE] = {"has not been started", "not-started"},
               [DODO_LANDED] = {"has landed", "landed"},
               [DODO_SHOT_DOWN] = {"has been shot down", "shot-down"}};
  dodo_kind other = kind == DODO_DRUG_RUN ? DODO_DROP_OFF : DODO_DRUG_RUN;
  dodo_flight_state state = world_flight(game->world, kind);
  const opcode *find_other = dodo_opcode_by_name(&game->opcodes, planes[other].find, error);
  (void)FAULT(error, "no-plane", "no such plane: the %s Dodo %s, and the real game crashes here. ",
              planes[kind].title, fates[state].words);
  SET_TEXT(error->reason, fates[state].reason);
  if (state == DODO_IDLE)
    error_append(error, "Run %s first.", planes[kind].start);
  else
    error_append(error, "Check %s.", planes[kind].checks);
  if (world_flight(game->world, other) == DODO_FLYING)
    error_append(error,
                 " The %s Dodo is in the air, and its opcode is %04X %s. The GTAMods wiki has the "
                 "two numbers the other way round from the game; the option wiki_coordinates, now "
                 "%s, follows the wiki.",
                 planes[other].title, dodo_opcode_id(&game->opcodes, find_other),
                 planes[other].find, game->options.wiki_coordinates ? "on" : "off");
  return false;
}

static bool find_plane(dodo_game *game, opcode_call *call, dodo_error *error) {
  dodo_kind kind = (dodo_kind)variant_of(call);
  dodo_pose pose;
  if (!world_aircraft(game->world, kind, 1, &pose, error)) return explain_crash(game, kind, error);
  return give_point(call->values, pose.position);
}

OPCODE(FIND_DRUG_PLANE_COORDINATES, find_plane, DODO_DRUG_RUN,
       "Gives the position of the drug-run Dodo (flight3.dat), as the last frame left it.",
       .traps = "With no Dodo the game crashes: before the start, once it has landed, and once it "
                "has been shot down. Check 033B and 033C first. In the frame of the start it gives "
                "0, 0, 0. The GTAMods wiki lists this opcode as 035A; the game has it as 03A6.",
       .related = "START_DRUG_RUN HAS_DRUG_RUN_BEEN_COMPLETED HAS_DRUG_PLANE_BEEN_SHOT_DOWN "
                  "FIND_DROP_OFF_PLANE_COORDINATES",
       .lua = "game.op.start_drug_run()\ngame:wait(30000)\n"
              "local x, y, z = game.op.find_drug_plane_coordinates()\nprint(x, y, z)",
       .sasm = "START_DRUG_RUN\nWAIT 30000\nFIND_DRUG_PLANE_COORDINATES $x $y $z");

OPCODE(FIND_DROP_OFF_PLANE_COORDINATES, find_plane, DODO_DROP_OFF,
       "Gives the position of the drop-off Dodo (flight4.dat), as the last frame left it.",
       .traps = "With no Dodo the game crashes: before the start, once it has been shot "
                "down, and once it has landed, of which there is no warning. In the frame of "
                "the start it gives 0, 0, 0. The GTAMods wiki lists this opcode as 03A6; the "
                "game has it as 035A.",
       .related = "START_DRUG_DROP_OFF HAS_DROP_OFF_PLANE_BEEN_SHOT_DOWN "
                  "FIND_DRUG_PLANE_COORDINATES",
       .lua = "game.op.start_drug_drop_off()\ngame:wait(30000)\n"
              "local x, y, z = game.op.find_drop_off_plane_coordinates()\nprint(x, y, z)",
       .sasm = "START_DRUG_DROP_OFF\nWAIT 30000\nFIND_DROP_OFF_PLANE_COORDINATES $x $y $z");
