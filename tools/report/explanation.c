#include "tools/report/explanation.h"

#include "bindings/text/opcode_facts.h"
#include "bindings/text/trace.h"
#include "tools/report/output.h"

enum { MARGIN = 2 };
enum { FIRST_KEYWORD = 0x00C7, LAST_KEYWORD = 0x00D5 }; /* VAR_INT to ENDWHILE */

/* What has been asked. */
typedef struct {
  dodo_opcode_set asked; /* with DODO_AUTO for any game */
  const char *const *words;
  size_t count;
  buffer bytes; /* if the words are bytes */
  bool negated;
  const dodo_opcode *op; /* that they name, or NULL */
  dodo_opcode_set set;   /* of the game that has it */
  buffer text;           /* of the section that is being made */
} query;

static const char *games_title(const dodo_opcode *op) {
  switch (op->games) {
  case IN_GTA3 | IN_VC: return "GTA III and Vice City";
  case IN_GTA3 | IN_VC | IN_SA: return "GTA III, Vice City and San Andreas";
  default: return edition_title(first_game(op));
  }
}

/* Prints the text that has been made, as a paragraph or as lines of code, and empties it. */
static void print_section(query *it, const char *heading, bool is_code) {
  if (heading) print_heading(stdout, heading);
  if (is_code)
    print_indented(stdout, buffer_string(&it->text));
  else
    print_wrapped(stdout, buffer_string(&it->text), 0, MARGIN);
  buffer_clear(&it->text);
}

static void print_opcode_line(const dodo_opcode_set *set, const dodo_opcode *op) {
  const char *mark = opcode_mark(op);
  printf("  %04X %s%s", dodo_opcode_id(set, op), op->name, ansi(stdout, ANSI_DIM));
  for (dodo_edition game = DODO_GTA3; game <= DODO_SA; game++)
    if (op->games & 1U << game) printf(game == first_game(op) ? " (%s" : " %s", edition_name(game));
  printf("%s%s)%s\n", mark ? ", " : "", mark ? mark : "", ansi(stdout, ANSI_OFF));
}

/* ---- What it is ---- */

static bool is_inverted(const query *it) {
  return it->negated && (it->op->flags & DODO_OP_CONDITION);
}

/* The id as the bytes have it, with any NOT bit. */
static unsigned id_asked(const query *it) {
  return dodo_opcode_id(&it->set, it->op) | (it->negated ? NOT_BIT_OF_ID : 0);
}

/* Which games have it, and in what way. */
static void add_standing(query *it) {
  const dodo_opcode *op = it->op;
  buffer *out = &it->text;
  if (op->flags & DODO_OP_EXTENSION)
    buffer_printf(out, "A dodo extension, for %s: no real game has it.", games_title(op));
  else if (op->opcode_class == DODO_CLASS_NONE && op->id >= FIRST_KEYWORD && op->id <= LAST_KEYWORD)
    buffer_text(out, "A keyword of GTA3script, for which compilers write other opcodes or none. "
                     "Only as an opcode in bytecode does it crash the game.");
  else if (op->opcode_class == DODO_CLASS_NONE)
    buffer_printf(out, "Compilers for %s know it, but on the PC it crashes the game.",
                  games_title(op));
  else
    buffer_printf(out, "%s of %s.", op->flags & DODO_OP_CONDITION ? "A condition" : "An opcode",
                  games_title(op));
  if (op->flags & DODO_OP_DECLARED)
    buffer_text(out, " It has been declared, so the game has it only with a plug-in.");
  else if (op->flags & DODO_OP_CLEO)
    buffer_text(out, " The game has it only with the CLEO add-on.");
  /* One game may have an opcode that the other gets from CLEO. */
  dodo_opcode_set other = it->set;
  other.edition = other.edition == DODO_VC ? DODO_GTA3 : DODO_VC;
  const dodo_opcode *twin = dodo_opcode_by_id(&other, op->id, NULL);
  if (twin && twin->opcode_class != DODO_CLASS_NONE && !strcmp(twin->name, op->name) &&
      (twin->flags ^ op->flags) & DODO_OP_CLEO)
    buffer_printf(out, " %s has it %s the CLEO add-on.", edition_title(other.edition),
                  twin->flags & DODO_OP_CLEO ? "only with" : "without");
  if (it->negated)
    buffer_printf(out, " This is %04X with the NOT bit, 8000, which %s.",
                  dodo_opcode_id(&it->set, op),
                  is_inverted(it) ? "inverts its result" : "matters only to a condition");
  if (op->operand_count < 0) buffer_text(out, " Its operands are not known.");
  if (*op->aliases) buffer_printf(out, " It also goes by: %s.", op->aliases);
}

static void print_head(query *it) {
  printf("%s%04X %s%s%s\n", ansi(stdout, ANSI_BOLD), id_asked(it), is_inverted(it) ? "NOT " : "",
         it->op->name, ansi(stdout, ANSI_OFF));
  add_standing(it);
  const char *summary = it->op->doc ? it->op->doc->summary : NULL;
  if (summary && is_inverted(it) && !strncmp(summary, "True ", strlen("True ")))
    buffer_printf(&it->text, "\n\nFalse %s Otherwise it is true.", summary + strlen("True "));
  else if (summary)
    buffer_printf(&it->text, "\n\n%s%s", summary,
                  is_inverted(it) ? " With NOT, it reports the opposite." : "");
  const class_facts *facts = class_of(it->op->opcode_class);
  if (it->op->opcode_class != DODO_CLASS_NONE)
    buffer_printf(&it->text, "\n\nClass: %s. %s", facts->name, facts->meaning);
  print_section(it, NULL, false);
}

static void add_lua_call(buffer *out, const dodo_opcode *op, bool negated) {
  bool is_condition = op->flags & DODO_OP_CONDITION;
  buffer_text(out, is_condition ? "Lua    flag" : "Lua    ");
  int results = add_lua_names(out, op, true, is_condition);
  buffer_printf(out, "%s%sgame.op.%s(", results ? " = " : "", negated && results == 1 ? "not " : "",
                name_in_lua(op).text);
  add_lua_names(out, op, false, 0);
  buffer_text(out, ")\n");
}

static void print_signature(query *it) {
  const dodo_opcode *op = it->op;
  bool takes_field = false;
  if (it->set.edition != DODO_SA) {
    buffer_printf(&it->text, ".sasm  %s%s", is_inverted(it) ? "NOT " : "", op->name);
    add_operand_names(&it->text, op);
    buffer_char(&it->text, '\n');
  }
  if (!(op->flags & DODO_OP_FLOW)) add_lua_call(&it->text, op, is_inverted(it));
  for (int i = 0; i < op->operand_count; i++) {
    const dodo_operand *operand = &op->operands[i];
    takes_field |= operand->type == DODO_OPERAND_FIELD;
    bool can_go_stale = operand->crashes_if_stale && operand->type != DODO_OPERAND_PLAYER;
    buffer_printf(&it->text, "%s%s: %s%s\n", i ? "" : "\n", operand->name,
                  dodo_describe_operand(operand),
                  can_go_stale ? "; the game crashes if that no longer exists" : "");
  }
  print_section(it, "Signature", true);
  if (!takes_field) return;
  for (int field = 0; field < DODO_NUMBER_FIELDS; field++)
    buffer_printf(&it->text, "%s=%d ", dodo_field_name(field), field);
  print_section(it, "Fields", false);
}

/* ---- Its bytes ---- */

bool explain_bytes_at(const dodo_script *script, uint32_t offset, dodo_error *error) {
  dodo_byte_run runs[DODO_MAX_BYTE_RUNS];
  size_t count = dodo_explain_bytes(script, offset, runs, error);
  const uint8_t *bytes = dodo_script_layout(script).file.bytes;
  int widest = 0;
  for (size_t i = 0; i < count; i++)
    if (runs[i].size > widest) widest = runs[i].size;
  for (const dodo_byte_run *run = runs; run < runs + count; run++) {
    putchar(' ');
    for (int i = 0; i < run->size; i++) printf(" %02X", bytes[offset + (uint32_t)(run->at + i)]);
    printf("%*s   %s\n", 3 * (widest - run->size), "", run->meaning);
  }
  return count;
}

static void print_instruction(const dodo_instruction *in, bool is_first) {
  char text[400] = "";
  dodo_spell(in->script, in->offset, -1, NULL, text, sizeof text, NULL);
  if (is_first) print_heading(stdout, "Bytes");
  printf("%s  %s\n\n", is_first ? "" : "\n", text);
  explain_bytes_at(in->script, in->offset, NULL);
}

static bool print_asked_bytes(const query *it) {
  dodo_file file = {"bytes.cs", it->bytes.bytes, it->bytes.size};
  dodo_script *script = dodo_read_script(&it->set, &file, DODO_READ_AS_ASKED, NULL);
  uint32_t at = 0;
  for (const dodo_instruction *in; (in = dodo_instruction_at(script, at, NULL)); at += in->size)
    print_instruction(in, !at);
  if (at && at < file.size)
    printf("\n  The bytes after the first %u are no whole instruction.\n", (unsigned)at);
  dodo_free_script(script);
  return at;
}

/* Finds the opcode in the text, which may use it with NOT or without. */
static bool print_use_in(const query *it, const char *source) {
  dodo_script *script =
      dodo_read_script(&it->set, &(dodo_file){"sample.sasm", source, strlen(source)}, 0, NULL);
  dodo_layout layout = dodo_script_layout(script);
  bool is_found = false;
  for (size_t i = 0; !is_found && i < layout.line_count; i++) {
    const dodo_instruction *in = dodo_instruction_at(script, layout.lines[i].offset, NULL);
    is_found = in && in->id == id_asked(it) && layout.opcodes.edition == it->set.edition;
    if (is_found) print_instruction(in, true);
  }
  dodo_free_script(script);
  return is_found;
}

static void add_sample_operand(buffer *out, const dodo_operand *it, int index) {
  static const char *const literals[DODO_OPERAND_FIRE + 1] = {[DODO_OPERAND_FLOAT] = "2.5",
                                                              [DODO_OPERAND_LABEL] = "@here",
                                                              [DODO_OPERAND_TEXT] = "'TEXT'",
                                                              [DODO_OPERAND_STRING] = "\"text\"",
                                                              [DODO_OPERAND_MODEL] = "126"};
  if (it->place == 'l')
    buffer_printf(out, " %d@", index);
  else if (it->is_written || it->place || it->type == DODO_OPERAND_GLOBAL ||
           it->type >= DODO_OPERAND_PLAYER)
    buffer_printf(out, " $%s", it->name);
  else
    buffer_printf(out, " %s", literals[it->type] ? literals[it->type] : "1");
}

/* The opcode's own example has the most helpful operands. Without one, any that fit are made up. */
static void print_bytes(query *it) {
  const dodo_opcode *op = it->op;
  if ((it->bytes.size && print_asked_bytes(it)) ||
      (op->doc && op->doc->sasm && print_use_in(it, op->doc->sasm)))
    return;
  buffer_printf(&it->text, ":here %04X:", id_asked(it));
  for (int i = 0; i < op->operand_count; i++) add_sample_operand(&it->text, &op->operands[i], i);
  print_use_in(it, buffer_string(&it->text));
  buffer_clear(&it->text);
}

/* ---- How to use it ---- */

/* Opcodes that share an explanation share its examples. */
static void print_example(const query *it, const char *language, const char *code) {
  if (!code) return;
  const char *variant = name_contains(code, it->op->name) ? "" : ", with a variant";
  print_heading(stdout, phrase_of("Example in %s%s", language, variant).text);
  print_indented(stdout, code);
}

static void print_advice(query *it) {
  const dodo_opcode_doc *doc = it->op->doc;
  if (doc->traps) {
    buffer_text(&it->text, doc->traps);
    print_section(it, is_inverted(it) ? "Traps, of the condition without NOT" : "Traps", false);
  }
  print_example(it, "Lua", doc->lua);
  print_example(it, ".sasm", doc->sasm);
  if (doc->related) print_heading(stdout, "Related");
  char name[80];
  int size;
  for (const char *at = doc->related; at && sscanf(at, "%79s%n", name, &size) == 1; at += size) {
    dodo_opcode_set set = it->set;
    const dodo_opcode *other = find_in_any_game(&set, name, 0);
    if (other) print_opcode_line(&set, other);
  }
}

static void print_how_to_supply(query *it) {
  const dodo_opcode *op = it->op;
  buffer *out = &it->text;
  if (op->opcode_class >= DODO_CLASS_OUTSIDE) {
    buffer_printf(out, "game:assume(\"%s\", nil", name_in_lua(op).text);
    if (op->flags & DODO_OP_CONDITION) buffer_text(out, ", true");
    for (int i = 0; i < op->operand_count; i++)
      if (op->operands[i].is_written) buffer_printf(out, ", %s", op->operands[i].name);
    buffer_text(out, ")\n");
  }
  add_define_line(out, op);
  print_section(it, "To supply it from Lua", true);
}

/* Those with the same name or summary, and what the same number is in another game. */
static void print_variants(query *it) {
  bool first = true;
  const dodo_opcode *op = it->op, *other = NULL;
  for (size_t i = 0; (other = dodo_opcode_at(it->set.table, i)); i++) {
    bool alike = other->id == op->id || !strcmp(other->name, op->name) || same_summary(other, op);
    if (!alike || other == op || other->opcode_class == DODO_CLASS_NONE) continue;
    if (first) print_heading(stdout, "Variants");
    first = false;
    print_opcode_line(&it->set, other);
  }
}

static void print_explanation(query *it) {
  print_head(it);
  if (it->op->operand_count >= 0) print_signature(it);
  if (it->op->operand_count >= 0 && it->set.edition != DODO_SA) print_bytes(it);
  if (it->op->doc) print_advice(it);
  if (!it->op->doc && it->op->opcode_class > DODO_CLASS_LANGUAGE) print_how_to_supply(it);
  print_variants(it);
}

/* ---- Lists ---- */

static dodo_class class_named(const char *word) {
  for (dodo_class it = DODO_CLASS_LANGUAGE; it <= DODO_CLASS_MEMORY; it++)
    if (name_equal(word, class_of(it)->name)) return it;
  return DODO_CLASS_NONE;
}

/* What to say of an aircraft, or of its path file, that has no opcode of its own; or NULL. */
static const char *about_aircraft(const char *word) {
  static const char *const kinds[] = {"airtrain", "maverick", NULL};
  static const char *const texts[] = {
      "No opcode controls the Airtrains, the three airliners of flight.dat. They fly by the clock: see game:aircraft \"airtrain\", or dodo path flight.dat. The flight opcodes are for GTA III's two mission Dodos.",
      "No opcode controls Vice City's Mavericks, on flight3.dat. They fly by the clock: see game:aircraft \"maverick\". The flight opcodes are for GTA III's two mission Dodos."};
  int kind = name_equal(word, "flight") ? -1 : name_find(kinds, word);
  return kind < 0 ? NULL : texts[kind];
}

static bool fits_word(const dodo_opcode *op, const char *word) {
  if (name_equal(word, "cleo")) return op->flags & DODO_OP_CLEO;
  if (class_named(word)) return op->opcode_class == class_named(word);
  if (op->family && name_equal(op->family, about_aircraft(word) ? "flight" : word)) return true;
  return name_contains(op->name, word) || name_contains(op->aliases, word) ||
         (op->doc && name_contains(op->doc->summary, word)) ||
         (op->doc && op->doc->traps && name_contains(op->doc->traps, word)) ||
         (op->flags & DODO_OP_EXTENSION && name_contains(opcode_mark(op), word));
}

static bool matches(const query *it, const dodo_opcode *op) {
  for (size_t i = 0; i < it->count; i++)
    if (!fits_word(op, it->words[i])) return false;
  if (it->asked.edition != DODO_AUTO) return op->games & 1U << it->asked.edition;
  /* An opcode that one game has lost is listed for the other alone. */
  return op->opcode_class != DODO_CLASS_NONE ||
         find_in_any_game(&(dodo_opcode_set){it->asked.table}, op->name, 0) == op;
}

static void introduce(const char *word) {
  const char *text = name_equal(word, "cleo")
                         ? "CLEO is an add-on that runs .cs scripts beside the main one. It adds "
                           "these opcodes, many of them under two numbers."
                         : about_aircraft(word);
  if (text) print_wrapped(stdout, text, 0, 0);
  if (!class_named(word)) return;
  printf("An opcode of the class %s:\n", class_of(class_named(word))->name);
  print_wrapped(stdout, class_of(class_named(word))->meaning, 0, MARGIN);
}

/* Lists the constants that have this name, with or without a prefix. Returns how many. */
static int list_constants(dodo_opcode_set set, const char *word) {
  int found = 0;
  dodo_edition wanted = set.edition;
  for (set.edition = DODO_GTA3; set.edition <= DODO_VC; set.edition++) {
    const dodo_constant *it;
    for (size_t i = 0; (!wanted || wanted == set.edition) && (it = dodo_constant_at(&set, i));
         i++) {
      size_t prefix = strlen(it->name) - strlen(word);
      if (!name_ends_with(it->name, word) || (prefix && it->name[prefix - 1] != '_')) continue;
      if (!found++) print_heading(stdout, "constants");
      printf("  %s = %d (%s, %s)\n", it->name, (int)it->value, edition_name(set.edition),
             it->group);
    }
  }
  return found;
}

enum { FAMILIES, NOT_ON_PC = DODO_CLASS_MEMORY + 1 };

/* A list has the opcodes with a family first, then a group for each class, and then the rest. */
static int group_of(const dodo_opcode *op) {
  if (op->family) return FAMILIES;
  return op->opcode_class == DODO_CLASS_NONE ? NOT_ON_PC : (int)op->opcode_class;
}

static bool print_list(const query *it) {
  if (it->count == 1 && it->asked.edition != DODO_SA) introduce(it->words[0]);
  const char *heading = "";
  const dodo_opcode *op;
  for (int group = FAMILIES; group <= (it->count ? NOT_ON_PC : FAMILIES); group++) {
    for (size_t i = 0; (op = dodo_opcode_at(it->asked.table, i)); i++) {
      if (group_of(op) != group || !matches(it, op)) continue;
      const char *title = op->family ? op->family : class_of(op->opcode_class)->name;
      if (strcmp(title, heading) != 0) print_heading(stdout, heading = title);
      print_opcode_line(&it->asked, op);
    }
  }
  if (!it->count) puts("\nFor the rest: dodo explain scenery, outside, memory or cleo");
  if (*heading) printf("%sFor one of them in full: dodo explain NUMBER\n", it->count ? "\n" : "");
  return (it->count == 1 && list_constants(it->asked, it->words[0])) || *heading;
}

/* ---- What the words ask ---- */

static void explain_not(void) {
  printf("%sNOT%s\n", ansi(stdout, ANSI_BOLD), ansi(stdout, ANSI_OFF));
  print_indented(stdout,
                 "NOT is no opcode, but the top bit of an opcode's number: 8000 in hex. It\n"
                 "inverts the result of a condition before that reaches the thread's flag. Any\n"
                 "other opcode ignores it.");
  print_heading(stdout, "Bytes");
  print_indented(stdout, "3B 03   033B HAS_DRUG_RUN_BEEN_COMPLETED\n"
                         "3B 83   833B NOT HAS_DRUG_RUN_BEEN_COMPLETED");
  puts("\nFor a negated condition in full: dodo explain 833B");
}

/* "033A", "33a", "0x033A" or "033A:". Without a digit it is a word, as "add" and "dead" are. */
static bool parse_number(const char *word, unsigned *number) {
  const char *digits = word + (word[0] == '0' && name_lower(word[1]) == 'x' ? 2 : 0);
  size_t size = strspn(digits, "0123456789ABCDEFabcdef");
  if (!size || size > 4 || digits[size + (digits[size] == ':')] || !strpbrk(word, "0123456789"))
    return false;
  *number = (unsigned)strtoul(digits, NULL, 16);
  return true;
}

/* Two or more words of two hex digits each, as a hex editor shows them. */
static bool parse_bytes(query *it) {
  uint32_t byte;
  for (size_t i = 0; i < it->count; i++)
    if (strlen(it->words[i]) == 2 && parse_digits(it->words[i], 2, 16, &byte))
      buffer_char(&it->bytes, (char)byte);
  if (it->bytes.size < it->count || it->count < 2) buffer_clear(&it->bytes);
  return it->bytes.size;
}

/* A number and its bytes are in opposite orders, so one is often typed for the other. */
static bool refuse_number(dodo_opcode_set set, unsigned number, bool as_bytes, dodo_error *error) {
  unsigned low = number & 0xFF, high = number >> 8, swapped = low << 8 | high;
  const dodo_opcode *meant = find_in_any_game(&set, NULL, swapped);
  error_set(error, DODO_MISUSE, "dodo knows no opcode %04X in any game%s",
            number & ~(unsigned)NOT_BIT_OF_ID, as_bytes ? " (the low byte comes first)" : "");
  if (meant)
    error_append(error, "; did you mean %04X %s%s, whose bytes are %02X %02X?", swapped,
                 swapped & NOT_BIT_OF_ID ? "NOT " : "", meant->name, high, low);
  return false;
}

static bool answer(query *it, dodo_error *error) {
  bool has_not = it->count && name_equal(it->words[0], "not");
  if (has_not && it->count == 1) {
    explain_not();
    return true;
  }
  it->negated = has_not && it->count == 2;
  if (it->negated) it->words++;
  it->count -= it->negated;
  const char *word = it->count ? it->words[0] : "";
  unsigned number = 0;
  bool as_bytes = parse_bytes(it);
  if (as_bytes) number = (uint8_t)it->bytes.bytes[0] | (unsigned)(uint8_t)it->bytes.bytes[1] << 8;
  /* A line that is pasted from a listing, such as "0001: wait 0 ms", asks about its opcode. */
  bool numbered =
      as_bytes || ((it->count == 1 || strchr(word, ':')) && parse_number(word, &number));
  it->negated |= (number & NOT_BIT_OF_ID) != 0;
  if (numbered || it->count == 1)
    it->op = find_in_any_game(&it->set, numbered ? NULL : word, number);
  if (it->op && (it->asked.edition == DODO_AUTO || it->asked.edition == it->set.edition)) {
    print_explanation(it);
    return buffer_ok(&it->text, error);
  }
  if (!it->op && !as_bytes && !(numbered && strlen(word) >= 4) && print_list(it)) return true;

  if (!numbered && it->count > 1)
    return FAIL(error, DODO_MISUSE, "no opcode's name or explanation has all of those words");
  if (numbered && !it->op) return refuse_number(it->set, number, as_bytes, error);
  /* These lookups fail, and say which game has the opcode or which name is nearest. */
  return numbered ? dodo_opcode_by_id(&it->asked, number, error)
                  : dodo_opcode_by_name(&it->asked, word, error);
}

/* Words that came in one pair of quotes count as if they had come apart. */
bool explain_words(const dodo_opcode_set *set, const char *const *words, int count,
                   dodo_error *error) {
  buffer line = {0};
  LIST(const char *) split = {0};
  for (int i = 0; i < count; i++) buffer_printf(&line, "%s ", words[i]);
  for (char *word = line.size ? strtok(line.bytes, " ") : NULL; word; word = strtok(NULL, " "))
    line.failed |= !APPEND(split, word);
  query it = {*set, split.items, split.count, .set = *set};
  bool ok = buffer_ok(&line, error) && answer(&it, error);
  free((void *)split.items);
  buffer_free(&line);
  buffer_free(&it.bytes);
  buffer_free(&it.text);
  return ok;
}
