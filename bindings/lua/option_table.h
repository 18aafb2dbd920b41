/* The options of a game, as Lua and the command line both know them. */
#ifndef DODO_LUA_OPTION_TABLE_H
#define DODO_LUA_OPTION_TABLE_H

#include "runtime/base/error.h"

typedef enum {
  OPTION_GAME,    /* gta3, vc or sa */
  OPTION_DATA,    /* a folder, or several */
  OPTION_FILES,   /* Lua only */
  OPTION_BOOLEAN, /* the bool at `offset` */
  OPTION_FRAME_MS,
  OPTION_GROUND,
  OPTION_CAMERA,
  OPTION_UNKNOWN_OPCODES, /* error or skip */
  OPTION_MAX_INSTRUCTIONS,
  OPTION_SEED
} option_kind;

typedef struct {
  const char *name; /* as in Lua; the flag has dashes for its underscores */
  option_kind kind;
  size_t offset;     /* in dodo_options */
  const char *value; /* what help calls the flag's value; NULL if it takes none */
  const char *help;
} game_option;

extern const game_option game_option_table[]; /* the last has no name */
extern const char *const unknown_opcode_modes[];

#endif
