#include "tools/report/explanation.h"

#include "bindings/text/opcode_facts.h"
#include "bindings/text/trace.h"
#include "runtime/base/edition.h"
#include "runtime/base/number.h"
#include "runtime/dodo_tools.h"
#include "tools/report/output.h"

#include <stdlib.h>
#include <string.h>

enum { MARGIN = 2 };

typedef struct {
  dodo_opcode_set set;
  const dodo_opcode *op;
  bool negated;
  const buffer *bytes; /* that were asked about, or NULL */
  buffer text;         /* for whichever section is being printed */
} subject;

static void print_paragraph(const char *text) {
  print_wrapped(stdout, text, 0, MARGIN);
}

static void print_opcode_line(const dodo_opcode_set *set, const dodo_opcode *op) {
  const char *mark = opcode_mark(op);
  printf("  %04X %s%s", dodo_opcode_id(set, op), op->name, ansi(stdout, ANSI_DIM));
  for (dodo_edition game = DODO_GTA3; game <= DODO_SA; game++)
    if (op->games & 1U << game) printf(game == first_game(op) ? " (%s" : " %s", edition_name(game));
  printf("%s%s)%s\n", mark ? ", " : "", mark ? mark : "", ansi(stdout, ANSI_OFF));
}

/* ---- What it is ---- */

static bool is_inverted(const subject *it) {
  return it->negated && (it->op->flags & DODO_OP_CONDITION);
}

/* The id as the bytes have it, with any NOT bit. */
static unsigned id_asked(const subject *it) {
  return dodo_opcode_id(&it->set, it->op) | (it->negated ? NOT_BIT_OF_ID : 0);
}

/* One game may have an opcode that the other gets from CLEO. */
static void add_other_game(buffer *out, const subject *it) {
  dodo_opcode_set set = it->set;
  set.edition = set.edition == DODO_VC ? DODO_GTA3 : DODO_VC;
  const dodo_opcode *twin = dodo_opcode_by_id(&set, it->op->id, NULL);
  if (twin && twin->opcode_class != DODO_CLASS_NONE && !strcmp(twin->name, it->op->name) &&
      (twin->flags ^ it->op->flags) & DODO_OP_CLEO)
    buffer_printf(out, " %s has it %s the CLEO add-on.", edition_title(set.edition),
                  twin->flags & DODO_OP_CLEO ? "only with" : "without");
}

enum { FIRST_KEYWORD = 0x00C7, LAST_KEYWORD = 0x00D5 }; /* VAR_INT to ENDWHILE */

static void print_head(subject *it) {
  const dodo_opcode *op = it->op;
  buffer *out = &it->text;
  printf("%s%04X %s%s%s\n", ansi(stdout, ANSI_BOLD), id_asked(it), is_inverted(it) ? "NOT " : "",
         op->name, ansi(stdout, ANSI_OFF));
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
  add_other_game(out, it);
  if (it->negated)
    buffer_printf(out, " This is %04X with the NOT bit, 8000, which %s.",
                  dodo_opcode_id(&it->set, op),
                  is_inverted(it) ? "inverts its result" : "matters only to a condition");
  if (op->operand_count < 0) buffer_text(out, " Its operands are not known.");
  if (*op->aliases) buffer_printf(out, " It also goes by: %s.", op->aliases);
  print_paragraph(buffer_string(out));
}

static void print_summary(subject *it) {
  static const char start[] = "True ";
  if (!it->op->doc) return;
  buffer *out = &it->text;
  const char *summary = it->op->doc->summary;
  if (!is_inverted(it))
    buffer_text(out, summary);
  else if (strncmp(summary, start, strlen(start)) == 0)
    buffer_printf(out, "False %s Otherwise it is true.", summary + strlen(start));
  else
    buffer_printf(out, "%s With NOT, it reports the opposite.", summary);
  putchar('\n');
  print_paragraph(buffer_string(out));
}

static void print_class(subject *it) {
  if (it->op->opcode_class == DODO_CLASS_NONE) return;
  const class_facts *facts = class_of(it->op->opcode_class);
  putchar('\n');
  buffer_printf(&it->text, "Class: %s. %s", facts->name, facts->meaning);
  print_paragraph(buffer_string(&it->text));
}

static bool has_bytecode(const subject *it) {
  return it->op->operand_count >= 0 && it->set.edition != DODO_SA;
}

static void print_signature(subject *it) {
  const dodo_opcode *op = it->op;
  if (op->operand_count < 0) return;
  print_heading(stdout, "Signature");
  if (has_bytecode(it)) {
    buffer_printf(&it->text, ".sasm  %s%s", is_inverted(it) ? "NOT " : "", op->name);
    add_operand_names(&it->text, op);
    buffer_char(&it->text, '\n');
  }
  if (!(op->flags & DODO_OP_FLOW)) {
    buffer_text(&it->text, "Lua    ");
    add_lua_call(&it->text, op, is_inverted(it));
    buffer_char(&it->text, '\n');
  }
  for (int i = 0; i < op->operand_count; i++) {
    const dodo_operand *operand = &op->operands[i];
    bool can_go_stale = operand->crashes_if_stale && operand->type != DODO_OPERAND_PLAYER;
    buffer_printf(&it->text, "%s%s: %s%s\n", i ? "" : "\n", operand->name,
                  dodo_describe_operand(operand),
                  can_go_stale ? "; the game crashes if that no longer exists" : "");
  }
  print_indented(stdout, buffer_string(&it->text));
}

static void print_fields(subject *it) {
  for (int i = 0; i < it->op->operand_count; i++) {
    if (it->op->operands[i].type != DODO_OPERAND_FIELD) continue;
    print_heading(stdout, "Fields");
    for (int field = 0; field < DODO_NUMBER_FIELDS; field++)
      buffer_printf(&it->text, "%s=%d ", dodo_field_name(field), field);
    print_paragraph(buffer_string(&it->text));
  }
}

/* ---- Its bytes ---- */

/* Returns the size of the instruction, or 0 if there is none at the offset. */
static uint32_t print_instruction(const dodo_script *script, uint32_t offset, bool first) {
  dodo_byte_run runs[DODO_MAX_BYTE_RUNS];
  char text[400];
  size_t count = dodo_explain_bytes(script, offset, runs, NULL);
  if (!count || !dodo_spell(script, offset, -1, NULL, text, sizeof text, NULL)) return 0;
  if (first) print_heading(stdout, "Bytes");
  printf("%s  %s\n\n", first ? "" : "\n", text);
  const uint8_t *bytes = (const uint8_t *)dodo_script_layout(script).file.bytes + offset;
  int widest = 0;
  for (size_t i = 0; i < count; i++)
    if (runs[i].size > widest) widest = runs[i].size;
  for (const dodo_byte_run *run = runs; run < runs + count; run++) {
    putchar(' ');
    for (int i = 0; i < run->size; i++) printf(" %02X", bytes[run->at + i]);
    printf("%*s   %s\n", 3 * (widest - run->size), "", run->meaning);
  }
  return (uint32_t)(runs[count - 1].at + runs[count - 1].size);
}

static bool print_asked_bytes(const subject *it) {
  dodo_file file = {"bytes.cs", it->bytes->bytes, it->bytes->size};
  dodo_script *script = dodo_read_script(&it->set, &file, DODO_READ_AS_ASKED, NULL);
  uint32_t at = 0;
  for (uint32_t size; script && (size = print_instruction(script, at, !at));) at += size;
  if (at && at < file.size)
    printf("\n  The bytes after the first %u are no whole instruction.\n", (unsigned)at);
  dodo_free_script(script);
  return at;
}

/* Finds the opcode in the text, which may use it with NOT or without. */
static bool print_use_in(const subject *it, const char *source) {
  dodo_file file = {"sample.sasm", source, strlen(source)};
  dodo_script *script = dodo_read_script(&it->set, &file, 0, NULL);
  dodo_layout layout = dodo_script_layout(script);
  unsigned id = id_asked(it);
  bool printed = false;
  dodo_instruction in;
  for (size_t i = 0; !printed && layout.opcodes.edition == it->set.edition && i < layout.line_count;
       i++)
    printed = dodo_decode(script, layout.lines[i].offset, &in, NULL) && in.id == id &&
              print_instruction(script, in.offset, true);
  dodo_free_script(script);
  return printed;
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
static void print_bytes(subject *it) {
  const dodo_opcode *op = it->op;
  if (!has_bytecode(it) || (it->bytes && print_asked_bytes(it)) ||
      (op->doc && op->doc->sasm && print_use_in(it, op->doc->sasm)))
    return;
  buffer_printf(&it->text, ":here %04X:", id_asked(it));
  for (int i = 0; i < op->operand_count; i++) add_sample_operand(&it->text, &op->operands[i], i);
  print_use_in(it, buffer_string(&it->text));
}

/* ---- How to use it ---- */

static void print_traps(subject *it) {
  if (!it->op->doc || !it->op->doc->traps) return;
  print_heading(stdout, is_inverted(it) ? "Traps, of the condition without NOT" : "Traps");
  print_paragraph(it->op->doc->traps);
}

/* Opcodes that share an explanation share its examples. */
static void print_example(subject *it, const char *language, const char *code) {
  if (!code) return;
  buffer_clear(&it->text);
  buffer_printf(&it->text, "Example in %s%s", language,
                name_contains(code, it->op->name) ? "" : ", with a variant");
  print_heading(stdout, buffer_string(&it->text));
  print_indented(stdout, code);
}

static void add_assume_line(buffer *out, const dodo_opcode *op) {
  buffer_text(out, "game:assume(\"");
  add_lua_name(out, op);
  buffer_text(out, op->flags & DODO_OP_CONDITION ? "\", nil, true" : "\", nil");
  for (int i = 0; i < op->operand_count; i++)
    if (op->operands[i].is_written) buffer_printf(out, ", %s", op->operands[i].name);
  buffer_text(out, ")\n");
}

static void print_examples(subject *it) {
  const dodo_opcode *op = it->op;
  if (op->doc) {
    print_example(it, "Lua", op->doc->lua);
    print_example(it, ".sasm", op->doc->sasm);
  } else if (op->opcode_class > DODO_CLASS_LANGUAGE) {
    print_heading(stdout, "To supply it from Lua");
    if (op->opcode_class >= DODO_CLASS_OUTSIDE) add_assume_line(&it->text, op);
    add_define_line(&it->text, op);
    print_indented(stdout, buffer_string(&it->text));
  }
}

static void print_related(subject *it) {
  const char *names = it->op->doc ? it->op->doc->related : NULL;
  if (names) print_heading(stdout, "Related");
  while (take_name(&names, &it->text)) {
    dodo_opcode_set set = it->set;
    const dodo_opcode *other = find_in_any_game(&set, buffer_string(&it->text), 0);
    if (other) print_opcode_line(&set, other);
  }
}

/* Those with the same name or summary, and what the same number is in another game. */
static void print_variants(subject *it) {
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

static bool print_explanation(subject *it, dodo_error *error) {
  static void (*const sections[])(subject *) = {
      print_head,  print_summary, print_class,    print_signature, print_fields,
      print_bytes, print_traps,   print_examples, print_related,   print_variants};
  bool whole = true;
  for (size_t i = 0; whole && i < COUNT(sections); i++) {
    buffer_clear(&it->text);
    sections[i](it);
    whole = buffer_ok(&it->text, error);
  }
  buffer_free(&it->text);
  return whole;
}

/* ---- Lists ---- */

typedef struct {
  const dodo_opcode_set *set;
  const char *const *words;
  int count;
} query;

static bool mentions(const char *text, const char *word) {
  return text && name_contains(text, word);
}

static int class_named(const char *word) {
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
  if (class_named(word)) return (int)op->opcode_class == class_named(word);
  if (op->family && name_equal(op->family, about_aircraft(word) ? "flight" : word)) return true;
  return mentions(op->name, word) || mentions(op->aliases, word) ||
         (op->doc && (mentions(op->doc->summary, word) || mentions(op->doc->traps, word))) ||
         ((op->flags & DODO_OP_EXTENSION) && mentions(opcode_mark(op), word));
}

static bool matches(const query *asked, const dodo_opcode *op) {
  for (int i = 0; i < asked->count; i++)
    if (!fits_word(op, asked->words[i])) return false;
  if (asked->set->edition != DODO_AUTO) return op->games & 1U << asked->set->edition;
  /* An opcode that one game has lost is listed for the other alone. */
  return op->opcode_class != DODO_CLASS_NONE ||
         find_in_any_game(&(dodo_opcode_set){asked->set->table}, op->name, 0) == op;
}

/* With a negative class, lists the matches that have a family. Otherwise it lists those of that
 * class that have none. Returns how many it listed. */
static int list_matches(const query *asked, int opcode_class) {
  int found = 0;
  const char *heading = "";
  const dodo_opcode *op = NULL;
  for (size_t i = 0; (op = dodo_opcode_at(asked->set->table, i)); i++) {
    if ((op->family ? -1 : (int)op->opcode_class) != opcode_class || !matches(asked, op)) continue;
    const char *group = op->family ? op->family : class_of(op->opcode_class)->name;
    if (strcmp(group, heading) != 0) print_heading(stdout, heading = group);
    print_opcode_line(asked->set, op);
    found++;
  }
  return found;
}

static void introduce(const char *word) {
  if (about_aircraft(word)) print_wrapped(stdout, about_aircraft(word), 0, 0);
  if (name_equal(word, "cleo"))
    print_wrapped(stdout,
                  "CLEO is an add-on that runs .cs scripts beside the main one. It adds these "
                  "opcodes, many of them under two numbers.",
                  0, 0);
  if (!class_named(word)) return;
  printf("An opcode of the class %s:\n", class_of((dodo_class)class_named(word))->name);
  print_paragraph(class_of((dodo_class)class_named(word))->meaning);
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

static bool print_list(const query *asked) {
  if (asked->count == 1 && asked->set->edition != DODO_SA) introduce(asked->words[0]);
  int found = list_matches(asked, -1);
  for (int it = DODO_CLASS_LANGUAGE; asked->count && it <= DODO_CLASS_MEMORY; it++)
    found += list_matches(asked, it);
  if (asked->count) found += list_matches(asked, DODO_CLASS_NONE);
  if (!asked->count) puts("\nFor the rest: dodo explain scenery, outside, memory or cleo");
  if (found) printf("%sFor one of them in full: dodo explain NUMBER\n", asked->count ? "\n" : "");
  if (asked->count == 1) found += list_constants(*asked->set, asked->words[0]);
  return found;
}

/* ---- What the words ask ---- */

static void explain_not(void) {
  printf("%sNOT%s\n", ansi(stdout, ANSI_BOLD), ansi(stdout, ANSI_OFF));
  print_paragraph(
      "NOT is no opcode, but the top bit of an opcode's number: 8000 in hex. It inverts "
      "the result of a condition before that reaches the thread's flag. Any other "
      "opcode ignores it.");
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
static bool parse_bytes(const query *asked, buffer *bytes) {
  for (int i = 0; i < asked->count; i++) {
    uint32_t byte = 0;
    if (strlen(asked->words[i]) != 2 || !parse_digits(asked->words[i], 2, 16, &byte)) return false;
    buffer_char(bytes, (char)byte);
  }
  return bytes->size >= 2;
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

static bool explain_query(query asked, buffer *bytes, dodo_error *error) {
  subject it = {*asked.set, .negated = asked.count && name_equal(asked.words[0], "not")};
  if (it.negated && asked.count == 1) {
    explain_not();
    return true;
  }
  it.negated = it.negated && asked.count == 2;
  asked.words += it.negated;
  asked.count -= it.negated;
  const char *word = asked.count ? asked.words[0] : "";
  unsigned number = 0;
  /* A line that is pasted from a listing, such as "0001: wait 0 ms", asks about its opcode. */
  bool numbered = (asked.count == 1 || strchr(word, ':')) && parse_number(word, &number);
  if (parse_bytes(&asked, bytes)) {
    number = (uint8_t)bytes->bytes[0] | (unsigned)(uint8_t)bytes->bytes[1] << 8;
    numbered = true;
    it.bytes = bytes;
  }
  it.negated |= (number & NOT_BIT_OF_ID) != 0;
  if (numbered || asked.count == 1)
    it.op = find_in_any_game(&it.set, numbered ? NULL : word, number);
  if (it.op && (asked.set->edition == DODO_AUTO || asked.set->edition == it.set.edition))
    return print_explanation(&it, error);
  if (!it.op && !it.bytes && !(numbered && strlen(word) >= 4) && print_list(&asked)) return true;

  if (!numbered && asked.count > 1)
    return FAIL(error, DODO_MISUSE, "no opcode's name or explanation has all of those words");
  if (numbered && !it.op) return refuse_number(it.set, number, it.bytes != NULL, error);
  /* These lookups fail, and say which game has the opcode or which name is nearest. */
  return numbered ? dodo_opcode_by_id(asked.set, number, error)
                  : dodo_opcode_by_name(asked.set, word, error);
}

/* Words that came in one pair of quotes count as if they had come apart. */
bool explain_words(const dodo_opcode_set *set, const char *const *words, int count,
                   dodo_error *error) {
  buffer text = {0}, bytes = {0};
  for (int i = 0; i < count; i++) buffer_printf(&text, "%s ", words[i]);
  const char **split = malloc((text.size / 2 + 1) * sizeof *split);
  bool ok = buffer_ok(&text, error) && (split || FAIL_MEMORY(error));
  query asked = {set, split};
  for (size_t at = 0; ok && at < text.size; at++) {
    if (text.bytes[at] == ' ')
      text.bytes[at] = 0;
    else if (!at || !text.bytes[at - 1])
      split[asked.count++] = text.bytes + at;
  }
  ok = ok && explain_query(asked, &bytes, error);
  free((void *)split);
  buffer_free(&text);
  buffer_free(&bytes);
  return ok;
}
