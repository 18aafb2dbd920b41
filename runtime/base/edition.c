#include "runtime/base/edition.h"

#include "runtime/base/names.h"

static const char *const names[] = {"gta3", "gta3", "vc", "sa", NULL};

const char *edition_name(dodo_edition edition) {
  return names[edition];
}

const char *edition_title(dodo_edition edition) {
  static const char *const titles[] = {"GTA III", "GTA III", "Vice City", "San Andreas"};
  return titles[edition];
}

bool edition_parse(const char *name, dodo_edition *edition, dodo_error *error) {
  int index;
  if (!name_choose(names + DODO_GTA3, name, "game", &index, error)) return false;
  *edition = (dodo_edition)(DODO_GTA3 + index);
  return true;
}
