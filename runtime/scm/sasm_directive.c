/* The lines of .sasm text that start with a dot. Each handler starts at the first operand. */
#include "runtime/base/file.h"
#include "runtime/scm/sasm_assembler.h"

static bool read_number(assembler *as, const char *what, uint32_t most, uint32_t *value) {
  if (as->word.quoted || !parse_unsigned(as->word.text, value) || *value > most)
    return REFUSE(as, "expected %s, from 0 to %u", what, (unsigned)most);
  return next_word(as);
}

static bool word_as_byte(assembler *as, char *byte) {
  uint32_t value = 0;
  if (as->word.quoted || as->word.size != 2 || !parse_digits(as->word.text, 2, 16, &value))
    return REFUSE(as, "expected a byte as two hex digits, such as 3A");
  *byte = (char)value;
  return true;
}

static bool read_bytes(assembler *as, buffer *to) {
  while (!as->word.absent) {
    char byte = 0;
    if (!word_as_byte(as, &byte) || !next_word(as)) return false;
    buffer_char(to, byte);
  }
  return true;
}

static bool do_game(assembler *as) {
  if (as->word.absent) return REFUSE(as, "expected gta3 or vc");
  if (!edition_parse(as->word.text, &as->set.edition, as->error)) return false;
  return as->set.edition == DODO_SA ? REFUSE(as, NO_SAN_ANDREAS) : next_word(as);
}

static bool do_cleo(assembler *as) {
  as->out->cleo = true;
  if (!as->has_globals && !as->has_models && !as->mission_count && !as->patch_count) return true;
  return REFUSE(as, "a CLEO script has no header, but the lines above describe one");
}

static bool do_globals(assembler *as) {
  as->has_globals = true;
  return read_number(as, "their size in bytes", MAX_FILE_SIZE, &as->globals_size);
}

static bool do_models(assembler *as) {
  as->has_models = true;
  while (!as->word.absent) {
    size_t mark = !as->word.quoted;
    if (mark && as->word.text[0] != '#') return REFUSE(as, "expected #NAME, or a name in quotes");
    if (!add_model(as, as->word.text + mark, as->word.size - mark) || !next_word(as)) return false;
  }
  return true;
}

static bool do_patch(assembler *as) {
  uint32_t at = 0;
  if (!read_number(as, "an offset in the header", MAX_FILE_SIZE, &at)) return false;
  do {
    char byte = 0;
    if (!word_as_byte(as, &byte)) return false;
    if (!ARRAY_GROW(as->patches, as->patch_capacity, as->patch_count))
      return FAIL_MEMORY(as->error);
    as->patches[as->patch_count++] = (patch){at++, (uint8_t)byte, as->word.place};
    if (!next_word(as)) return false;
  } while (!as->word.absent);
  return true;
}

static bool do_mission(assembler *as) {
  uint32_t number = 0;
  bool numbered = !as->word.absent;
  if (numbered && (!parse_unsigned(as->word.text, &number) || number != as->mission_count))
    return REFUSE(as, "missions are numbered in order from 0, and this one is %u",
                  (unsigned)as->mission_count);
  if (as->mission_count == MAX_MISSIONS)
    return REFUSE(as, "a script may have at most %d missions", MAX_MISSIONS);
  if (!ARRAY_GROW(as->missions, as->mission_capacity, as->mission_count))
    return FAIL_MEMORY(as->error);
  as->missions[as->mission_count++] = (uint32_t)as->code.size;
  return next_word(as);
}

static bool do_bytes(assembler *as) {
  return read_bytes(as, &as->code);
}

static bool do_pad(assembler *as) {
  return word_as_byte(as, &as->pad) && next_word(as);
}

static bool do_trailer(assembler *as) {
  as->has_trailer = true;
  return read_bytes(as, &as->trailer);
}

enum { BEFORE_CODE = 1, NEEDS_HEADER = 2 };

static const struct {
  const char *name;
  bool (*run)(assembler *as);
  unsigned rules;
} directives[] = {{".game", do_game, BEFORE_CODE},
                  {".cleo", do_cleo, BEFORE_CODE},
                  {".globals", do_globals, BEFORE_CODE | NEEDS_HEADER},
                  {".models", do_models, BEFORE_CODE | NEEDS_HEADER},
                  {".patch", do_patch, NEEDS_HEADER},
                  {".mission", do_mission, NEEDS_HEADER},
                  {".bytes", do_bytes},
                  {".pad", do_pad},
                  {".trailer", do_trailer}};

bool assemble_directive(assembler *as) {
  const char *names[COUNT(directives) + 1] = {0};
  for (size_t i = 0; i < COUNT(directives); i++) names[i] = directives[i].name;
  int found = 0;
  if (!name_choose(names, as->word.text, "directive", &found, as->error)) return false;
  if ((directives[found].rules & BEFORE_CODE) && as->code.size)
    return REFUSE(as, "%s must come before the first instruction", names[found]);
  if ((directives[found].rules & NEEDS_HEADER) && as->out->cleo)
    return REFUSE(as, "a CLEO script has no header, so it cannot use %s", names[found]);
  if (!next_word(as) || !directives[found].run(as)) return false;
  return as->word.absent || REFUSE(as, "%s takes nothing more", names[found]);
}
