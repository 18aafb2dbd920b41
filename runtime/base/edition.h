/* The three games, and what differs between them for scripts. */
#ifndef DODO_BASE_EDITION_H
#define DODO_BASE_EDITION_H

#include "runtime/base/error.h"

enum { IN_GTA3 = 1 << DODO_GTA3, IN_VC = 1 << DODO_VC, IN_SA = 1 << DODO_SA };

typedef struct {
  const char *name;  /* "gta3", "vc", "sa" */
  const char *title; /* "GTA III", "Vice City", "San Andreas" */
  /* How a Sanny Builder trailer names the game. */
  uint32_t trailer_flag;
  /* The byte offsets of globals in the stock main script, and where they end. */
  uint32_t on_mission, player, player_char, globals_end;
  int32_t player_handle; /* of his char, which is the first that the game makes */
  uint8_t float_size;    /* of a literal: 2 bytes hold a count of sixteenths */
  char header_mark;      /* what compilers for the game write in byte 7 of a main script */
  /* What the unmodified game has room for: bytes of code, and model names. */
  uint32_t main_room, mission_room, model_room;
} edition_facts;

const edition_facts *edition_of(dodo_edition edition); /* DODO_AUTO is GTA III */
const char *edition_name(dodo_edition edition);
const char *edition_title(dodo_edition edition);
bool edition_parse(const char *name, dodo_edition *edition, dodo_error *error);

#endif
