#include "runtime/scm/detect.h"

#include "runtime/base/file.h"
#include "runtime/scm/code_map.h"
#include "runtime/scm/trailer.h"

#include <string.h>

/* Read as the wrong game, real main scripts stop within 9 instructions. So a first look, which
 * keeps loading quick, ends after this many. */
enum { WRONG_GAME_RUN = 9, FIRST_LOOK = 200 };

/* How well a script reads as one game, from worst to best. */
typedef enum {
  FITS_NOT,
  FITS_IN_SEQUENCE,  /* every byte decodes in turn, but a jump or the end of the code is wrong */
  FITS_WITH_PLUG_IN, /* it uses opcodes that the PC game lacks, and a plug-in may restore */
  FITS
} fit;

typedef struct {
  opcode_set set;
  fit fit;
  uint32_t reached; /* instructions */
  uint32_t stop;    /* the offset at which the first path failed */
  bool stock;       /* it uses the player or the on-mission flag of this game's main script */
  bool tagged_text; /* San Andreas puts the tag 09 or 0E before a text */
} reading;

static bool has_control_character(const instruction *in, int index) {
  size_t size = 0;
  const char *text = in->operands[index].tag == TAG_TEXT ? operand_text(in, index, &size) : "";
  for (size_t i = 0; i < size; i++)
    if ((uint8_t)text[i] < ' ') return true;
  return false;
}

/* Notes what an instruction says about the game, and refuses one whose text is no text. */
static bool accept_instruction(void *user, const instruction *in) {
  reading *result = user;
  if (in->op->flags & OP_NOT_ON_PC) result->fit = FITS_WITH_PLUG_IN;
  const edition_facts *game = edition_of(result->set.edition);
  for (int i = 0; i < in->count; i++) {
    uint32_t global = in->operands[i].tag == TAG_GLOBAL ? in->operands[i].value.u : 0;
    result->stock |=
        global == game->player || global == game->player_char || global == game->on_mission;
    if (!has_control_character(in, i)) continue;
    uint8_t first = in->bytes[in->operands[i].at];
    result->tagged_text |= first == 0x09 || first == TAG_STRING;
    return false;
  }
  return true;
}

static bool read_as(const script *file, bool whole, reading *result, dodo_error *error) {
  *result = (reading){result->set, FITS};
  code_trial trial = {file, result->set, whole ? UINT32_MAX : FIRST_LOOK, accept_instruction,
                      result};
  if (!code_try(&trial, whole ? (int)file->mission_count : 0, error)) return false;
  if (trial.failed) result->fit = trial.in_sequence ? FITS_IN_SEQUENCE : FITS_NOT;
  result->reached = trial.reached;
  result->stop = trial.stop;
  return true;
}

/* DODO_AUTO if the two are equal. */
static dodo_edition greater(uint32_t gta3, uint32_t vc) {
  return gta3 == vc ? DODO_AUTO : gta3 > vc ? DODO_GTA3 : DODO_VC;
}

/* The compiler's mark in byte 7 decides only if the code reads as far for both games. */
static dodo_edition main_script_game(const script *file, const reading *gta3, const reading *vc) {
  dodo_edition game = greater(gta3->fit != FITS_NOT, vc->fit != FITS_NOT);
  if (!game) game = greater(gta3->reached, vc->reached);
  if (!game && file->bytes[HEADER_MARK_AT] == (uint8_t)edition_of(DODO_VC)->header_mark)
    return DODO_VC;
  return game ? game : greater(gta3->fit, vc->fit);
}

static dodo_edition cleo_script_game(const reading *gta3, const reading *vc) {
  dodo_edition game = greater(gta3->fit, vc->fit);
  return game || gta3->fit == FITS_NOT ? game : greater(gta3->stock, vc->stock);
}

/* Says why the better of the two readings stopped. */
static bool refuse(const script *file, const reading *best, bool san_andreas, dodo_error *error) {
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

/* Whether a reading has stopped at one of the game's own opcodes, for having a literal where its
 * result belongs. That is a mistake in a script for this game, and no sign of another game. */
static bool is_mistake(const script *file, const reading *it) {
  instruction in;
  dodo_error why;
  return it->stop < file->code_end &&
         !decode(&it->set, file->bytes + it->stop, file->code_end - it->stop, &in, &why) &&
         is_literal_result(&in, &why);
}

static bool detect_cleo(const script *file, const reading *gta3, const reading *vc,
                        dodo_edition *game, dodo_error *error) {
  dodo_edition named = trailer_game(file);
  bool unreadable = gta3->fit == FITS_NOT && vc->fit == FITS_NOT;
  const reading *best = gta3->reached > vc->reached ? gta3 : vc;
  if (named == DODO_SA && !unreadable) {
    (void)FAIL_RULE(error, "san-andreas", DODO_BAD_DATA, "its trailer says that " FROM_SAN_ANDREAS);
    error_at_offset(error, file->name, file->code_end, 0);
    return false;
  }
  if (named == DODO_SA) return refuse(file, best, true, error);
  if (unreadable && !named && !*game && has_cleo_extension(file->name) && is_mistake(file, best)) {
    *game = best->set.edition;
    return true;
  }
  if (!unreadable || named || *game) {
    if (!*game && named)
      *game = named;
    else if (!unreadable)
      *game = cleo_script_game(gta3, vc);
    return true;
  }
  if (has_cleo_extension(file->name)) return refuse(file, best, vc->tagged_text, error);
  return FAIL_AT(error, file->name, 0, DODO_BAD_DATA,
                 "not a compiled script: it has no header, and does not read as code (a CLEO "
                 "script needs the extension .cs)");
}

bool detect_game(const script *file, const opcode_set *set, dodo_edition *game, dodo_error *error) {
  reading gta3 = {{set->table, DODO_GTA3, set->wiki_coordinates}},
          vc = {{set->table, DODO_VC, set->wiki_coordinates}};
  if (!read_as(file, file->cleo, &gta3, error) || !read_as(file, file->cleo, &vc, error))
    return false;
  if (!file->cleo && gta3.reached == vc.reached &&
      (!read_as(file, true, &gta3, error) || !read_as(file, true, &vc, error)))
    return false;
  *game = set->edition;
  const reading *asked = *game == DODO_VC ? &vc : &gta3, *other = *game == DODO_VC ? &gta3 : &vc;
  if (*game && asked->fit != FITS_NOT) return true;
  if (file->cleo) return detect_cleo(file, &gta3, &vc, game, error);
  if (!*game || other->fit != FITS_NOT || other->reached > asked->reached + WRONG_GAME_RUN)
    *game = main_script_game(file, &gta3, &vc);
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
