#include "runtime/base/base.h"

static const edition_facts games[] = {
    {"gta3", "GTA III", .trailer_flag = 1, .on_mission = 828, .player = 528, .player_char = 44,
     .player_handle = 257, .globals_end = 17280, .float_size = 2, .main_room = 131072,
     .mission_room = 32768, .model_room = 200},
    {"vc", "Vice City", .trailer_flag = 2, .on_mission = 1252, .player = 8, .player_char = 12,
     .player_handle = 1, .globals_end = 34336, .float_size = 4, .header_mark = 'm',
     .main_room = 225512, .mission_room = 35000, .model_room = 220},
    {"sa", "San Andreas", .trailer_flag = 4, .on_mission = 1636}};

const edition_facts *edition_of(dodo_edition edition) {
  return &games[edition == DODO_AUTO ? 0 : edition - DODO_GTA3];
}

const char *edition_name(dodo_edition edition) {
  return edition_of(edition)->name;
}

const char *edition_title(dodo_edition edition) {
  return edition_of(edition)->title;
}

bool edition_parse(const char *name, dodo_edition *edition, dodo_error *error) {
  const char *names[COUNT(games) + 1] = {0};
  for (size_t i = 0; i < COUNT(games); i++) names[i] = games[i].name;
  int index;
  if (!name_choose(names, name, "game", &index, error)) return false;
  *edition = (dodo_edition)(DODO_GTA3 + index);
  return true;
}
