/* Which game a compiled script is for. No header says so reliably, so its code is read as each.
 * Also tells the text that Sanny Builder compiles from a script that dodo can read. */
#include "runtime/scm/code_map.h"

enum { WRONG_GAME_RUN = 9 }; /* read as the wrong game, real main scripts stop within so many */

/* DODO_AUTO if the two are equal. */
static dodo_edition greater(uint32_t gta3, uint32_t vc) {
  return gta3 == vc ? DODO_AUTO : gta3 > vc ? DODO_GTA3 : DODO_VC;
}

/* The compiler's mark in byte 7 decides only if the code reads as far for both games. */
static dodo_edition main_script_game(const code_trial *gta3, const code_trial *vc) {
  dodo_edition game = greater(gta3->fit != FITS_NOT, vc->fit != FITS_NOT);
  if (!game) game = greater(gta3->reached, vc->reached);
  if (!game && vc->file->bytes[HEADER_MARK_AT] == (uint8_t)edition_of(DODO_VC)->header_mark)
    return DODO_VC;
  return game ? game : greater(gta3->fit, vc->fit);
}

/* Says why the better of the two readings stopped. */
static bool refuse(const code_trial *best, bool san_andreas, dodo_error *error) {
  const script *file = best->file;
  uint32_t at = best->stop < file->code_end ? best->stop : file->code_end;
  instruction in = {0};
  if (at == file->code_end)
    error_set(error, DODO_BAD_DATA, "a path runs past the end of the code");
  else if (decode(&best->set, file->bytes + at, file->code_end - at, &in, error))
    error_set(error, DODO_BAD_DATA, "it overlaps other code, or its text is no text");
  if (san_andreas) (void)FAIL_RULE(error, "san-andreas", DODO_BAD_DATA, FROM_SAN_ANDREAS);
  if (file->code_end - at >= 2) {
    unsigned id = read_u16(file->bytes + at) & ~(unsigned)NOT_BIT;
    error_prepend(error, "%s%04X%s%s: ", san_andreas ? "" : "at ", id, in.op ? " " : "",
                  in.op ? in.op->name : "");
    error->opcode = (int)id;
  }
  if (!san_andreas)
    error_prepend(error, "this reads neither as GTA III nor as Vice City code. As %s it stops %s",
                  edition_title(best->set.edition), file->code_end - at >= 2 ? "" : "here: ");
  error_at_offset(error, file->name, at, 0);
  return false;
}

static bool detect_cleo(const code_trial *gta3, const code_trial *vc, dodo_edition named,
                        dodo_edition *game, dodo_error *error) {
  const script *file = vc->file;
  const code_trial *best = gta3->reached > vc->reached ? gta3 : vc;
  bool readable = gta3->fit != FITS_NOT || vc->fit != FITS_NOT;
  if (named == DODO_SA && readable) {
    (void)FAIL_RULE(error, "san-andreas", DODO_BAD_DATA, "its trailer says that " FROM_SAN_ANDREAS);
    error_at_offset(error, file->name, file->code_end, 0);
    return false;
  }
  if (named == DODO_SA) return refuse(best, true, error);
  if (!*game && named)
    *game = named;
  else if (readable)
    *game = gta3->fit != vc->fit ? greater(gta3->fit, vc->fit) : greater(gta3->stock, vc->stock);
  if (readable || *game) return true;
  if (!has_cleo_extension(file->name))
    return FAIL_AT(error, file->name, 0, DODO_BAD_DATA,
                   "not a compiled script: it has no header, and does not read as code (a CLEO "
                   "script needs the extension .cs)");
  /* A literal where one of a game's opcodes has its result is a mistake in a script for that game,
   * and no sign of another game. */
  *game = best->set.edition;
  instruction in;
  dodo_error why;
  bool is_mistake =
      best->stop < file->code_end &&
      !decode(&best->set, file->bytes + best->stop, file->code_end - best->stop, &in, &why) &&
      is_literal_result(&in, &why);
  return is_mistake || refuse(best, vc->tagged_text, error);
}

bool detect_game(const script *file, opcode_set *set, dodo_edition named, dodo_error *error) {
  code_trial gta3 = {file, {set->table, DODO_GTA3, set->wiki_coordinates}},
             vc = {file, {set->table, DODO_VC, set->wiki_coordinates}};
  if (!code_try(&gta3, file->cleo, error) || !code_try(&vc, file->cleo, error)) return false;
  if (!file->cleo && gta3.reached == vc.reached &&
      (!code_try(&gta3, true, error) || !code_try(&vc, true, error)))
    return false;
  dodo_edition *game = &set->edition;
  const code_trial *asked = *game == DODO_VC ? &vc : &gta3, *other = *game == DODO_VC ? &gta3 : &vc;
  if (*game && asked->fit != FITS_NOT) return true;
  if (file->cleo) return detect_cleo(&gta3, &vc, named, game, error);
  if (!*game || other->fit != FITS_NOT || other->reached > asked->reached + WRONG_GAME_RUN)
    *game = main_script_game(&gta3, &vc);
  return true;
}

/* Sanny Builder's lines start like "{$CLEO}", "DEFINE MISSIONS 0" or "0001: wait 0". Those that
 * start like ":label", "$van", "0@" or "then" count only together, as one may be a slip. */
bool looks_like_sanny_builder(const dodo_file *file) {
  const char *bytes = file->bytes;
  char start[8] = "";
  int score = 0;
  for (size_t i = 0, size = 0; i <= file->size && score < 2; i++) {
    if (i < file->size && bytes[i] != '\n') {
      bool counts = size ? is_printable((uint8_t)bytes[i]) : bytes[i] > ' ' && bytes[i] <= '~';
      if (counts && size + 1 < sizeof start) start[size++] = bytes[i];
      continue;
    }
    size_t digits = strspn(start, "0123456789");
    if (!strncmp(start, "{$", 2) || !strcmp(start, "DEFINE ") ||
        (digits && strspn(start, "0123456789ABCDEFabcdef") == 4 && start[4] == ':'))
      score += 2;
    score += !strcmp(start, "then") || !strcmp(start, "thread ") || start[0] == ':' ||
             start[0] == '$' || (digits && start[digits] == '@');
    memset(start, 0, sizeof start);
    size = 0;
  }
  return score >= 2;
}
