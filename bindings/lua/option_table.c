#include "bindings/lua/option_table.h"

#define AT(field) offsetof(dodo_options, field)

const char *const unknown_opcode_modes[] = {"error", "skip", NULL};

const game_option game_option_table[] = {
    {"game", OPTION_GAME, AT(game), "NAME", "gta3, vc or sa (default: from the script, or gta3)"},
    {"data", OPTION_DATA, AT(data), "DIR", "a game or mod folder; repeats (default @sample)"},
    {"files", OPTION_FILES, AT(files), NULL, "contents by file name, ahead of data"},
    {"strict", OPTION_BOOLEAN, AT(strict), NULL, "refuse data that the real game would misread"},
    {"frame_ms", OPTION_FRAME_MS, AT(frame_ms), "N", "length of a frame, 1 to 60 (default 33)"},
    {"ground", OPTION_GROUND, AT(ground), "Z", "ground under flight.dat, or false (default 10)"},
    {"camera", OPTION_CAMERA, AT(camera), "X,Y,Z", "distant planes move only every 8th frame"},
    {"destroyable_airtrain", OPTION_BOOLEAN, AT(destroyable_airtrain), NULL,
     "rockets hit Airtrains"},
    {"wiki_coordinates", OPTION_BOOLEAN, AT(wiki_coordinates), NULL,
     "swap the numbers 035A and 03A6"},
    {"unknown_opcodes", OPTION_UNKNOWN_OPCODES, AT(skip_unknown_opcodes), "MODE",
     "error (default), or skip those with no handler"},
    {"max_instructions", OPTION_MAX_INSTRUCTIONS, AT(max_instructions), "N",
     "a thread's budget for one turn (default 100000000)"},
    {"seed", OPTION_SEED, AT(seed), "N", "first state of the random generator (default 1)"},
    {0}};
