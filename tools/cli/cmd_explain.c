/* dodo explain: an opcode in full, or a list of them. */
#include "tools/cli/command.h"
#include "tools/report/explanation.h"
#include "tools/report/weapon_view.h"

static int run(const invocation *call) {
  dodo_error error;
  buffer flag = {0};
  bool is_flag =
      call->argument_count == 1 && view_flag(&flag, call->arguments[0], call->options.game);
  if (is_flag && write_result(&flag) != EXIT_FINE) return EXIT_USAGE;
  /* A word such as "reload" is a weapon's flag, and is in the names of opcodes too. */
  bool is_opcode = explain_words(&call->opcodes, call->arguments, call->argument_count, &error);
  return is_opcode || is_flag ? EXIT_FINE : report_error(&error);
}

const command explain_command = {
    .name = "explain",
    .usage = "[OPCODE | WORD...]",
    .summary = "Say what an opcode does, byte by byte",
    .details =
        "Give an opcode's number, its name, its bytes or its line in a listing, a constant, a flag of weapon.dat, or words to search for. With nothing, it lists the opcodes that dodo runs.",
    .example =
        "dodo explain 033A\ndodo explain 833C\ndodo explain find_drug_plane_coordinates\n"
        "dodo explain \"3A 03\"\ndodo explain ammo\ndodo explain cleo\ndodo explain pony\ndodo explain HEAVY",
    .game_flags = "game wiki_coordinates opcodes",
    .run = run};
