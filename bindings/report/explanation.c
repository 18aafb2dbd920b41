#include "bindings/report/explanation.h"

#include "bindings/report/opcode_facts.h"
#include "bindings/report/output.h"
#include "runtime/data/weapon.h"
#include "runtime/game/game.h"
#include "runtime/scm/sasm_disassemble.h"
#include "runtime/scm/sasm_spell.h"

#include <string.h>

enum { MARGIN = 2 };

typedef struct {
  const opcode_set *set;
  const opcode *op;
  bool negated;
  buffer text; /* for whichever section is being printed */
} subject;

static void print_paragraph(const char *text) {
  print_wrapped(stdout, text, 0, MARGIN);
}

void print_opcode_line(const opcode_set *set, const opcode *op) {
  unsigned games = games_using(op);
  const char *mark = opcode_mark(op);
  printf("  %04X %s%s", opcodes_number(set, op), op->name, paint(stdout, PAINT_DIM));
  for (dodo_edition game = DODO_GTA3; game <= DODO_SA; game++)
    if (games & 1U << game) printf(games & ((1U << game) - 1) ? " %s" : " (%s", edition_name(game));
  printf("%s%s)%s\n", mark ? ", " : "", mark ? mark : "", paint(stdout, PAINT_OFF));
}

/* ---- What it is ---- */

static void add_standing(buffer *out, const subject *it) {
  const opcode *op = it->op;
  if (op->flags & OP_EXTENSION)
    buffer_printf(out, "A dodo extension, for %s: no real game has it.", games_title(op));
  else if (op->flags & OP_NOT_ON_PC)
    buffer_printf(out, "Compilers for %s know it, but on the PC it crashes the game.",
                  games_title(op));
  else
    buffer_printf(out, "%s of %s.", op->flags & OP_CONDITION ? "A condition" : "An opcode",
                  games_title(op));
  if (op->flags & OP_CLEO) buffer_text(out, " The game has it only with the CLEO add-on.");
  if (it->negated)
    buffer_printf(out, " This is %04X with the NOT bit, 8000, which %s.",
                  opcodes_number(it->set, op),
                  op->flags & OP_CONDITION ? "inverts its result" : "matters only to a condition");
  if (!op->kinds)
    buffer_text(out, " Its operands are not known.");
  else if (!op->doc && !(op->flags & OP_NOT_ON_PC))
    buffer_text(out, " dodo knows its operands, but has no handler for it.");
}

static void print_head(subject *it) {
  printf("%s%04X %s%s%s\n", paint(stdout, PAINT_BOLD),
         opcodes_number(it->set, it->op) | (it->negated ? NOT_BIT : 0), it->negated ? "NOT " : "",
         it->op->name, paint(stdout, PAINT_OFF));
  add_standing(&it->text, it);
  print_paragraph(buffer_string(&it->text));
  if (!it->op->doc) return;
  putchar('\n');
  print_paragraph(it->op->doc->summary);
}

static bool has_bytecode(const subject *it) {
  return it->op->kinds && it->set->edition != DODO_SA;
}

static void print_signature(subject *it) {
  const opcode *op = it->op;
  if (!op->kinds) return;
  print_heading(stdout, "Signature");
  if (has_bytecode(it)) {
    buffer_text(&it->text, ".sasm  ");
    add_sasm_form(&it->text, op);
    buffer_char(&it->text, '\n');
  }
  if (!(op->flags & OP_FLOW)) {
    buffer_text(&it->text, "Lua    ");
    add_lua_call(&it->text, op);
    buffer_char(&it->text, '\n');
  }
  for (int i = 0; op->kinds[i]; i++) {
    buffer_text(&it->text, i ? "" : "\n");
    opcode_operand_name(&it->text, op, i);
    buffer_printf(&it->text, ": %s\n", kind_description(op->kinds[i]));
  }
  print_indented(stdout, buffer_string(&it->text));
}

static void print_fields(subject *it) {
  if (!it->op->kinds || !strchr(it->op->kinds, KIND_FIELD)) return;
  print_heading(stdout, "Fields");
  for (int field = 0; field < FIELD_NAME; field++)
    buffer_printf(&it->text, "%s=%d ", weapon_field_names[field], field);
  print_paragraph(buffer_string(&it->text));
}

/* ---- Its bytes ---- */

static void add_sample_operand(buffer *out, const opcode *op, int index) {
  char kind = op->kinds[index];
  char place = op->operands[index].place;
  if (place == 'l') {
    buffer_printf(out, " %d@", index);
  } else if (kind_is_written(kind) || kind == KIND_KEPT || place == 'g') {
    buffer_text(out, " $");
    opcode_operand_name(out, op, index);
  } else {
    const char *literal = kind == KIND_FLOAT ? " 2.5" : kind == KIND_TEXT ? " 'TEXT'" : " 1";
    buffer_text(out, kind == KIND_LABEL ? " @here" : literal);
  }
}

/* The opcode's own example has telling operands. Failing that, any that fit will do. */
static void add_sample(buffer *out, const subject *it, bool from_example) {
  if (from_example) {
    buffer_text(out, it->op->doc && it->op->doc->sasm ? it->op->doc->sasm : "");
    return;
  }
  buffer_printf(out, ":here %04X:", opcodes_number(it->set, it->op));
  for (int i = 0; it->op->kinds[i]; i++) add_sample_operand(out, it->op, i);
}

static bool name_label(const spelling *how, buffer *out, int32_t value) {
  const char *name = name_map_name(how->user, (uint32_t)value);
  if (name) buffer_printf(out, "@%s", name);
  return name;
}

static void print_parts(subject *it, const assembly *code, const instruction *in) {
  buffer_clear(&it->text);
  spell_operands(&it->text, &(spelling){name_label, NULL, &code->labels, &code->globals}, in);
  print_heading(stdout, "Bytes");
  printf("  %s%s%s\n\n", in->negated ? "NOT " : "", in->op->name, buffer_string(&it->text));
  instruction_part parts[MAX_PARTS];
  size_t count = instruction_parts(in, parts);
  int widest = 0;
  for (size_t i = 0; i < count; i++)
    if (parts[i].size > widest) widest = parts[i].size;
  for (const instruction_part *part = parts; part < parts + count; part++) {
    putchar(' ');
    for (int i = 0; i < part->size; i++) printf(" %02X", in->bytes[part->at + i]);
    printf("%*s   %s\n", 3 * (widest - part->size), "", part->meaning);
  }
}

static bool print_first_use(subject *it, assembly *code) {
  unsigned number = opcodes_number(it->set, it->op);
  for (size_t i = 0; code->edition == it->set->edition && i < code->line_count; i++) {
    uint32_t at = code->lines[i].offset;
    uint8_t *bytes = (uint8_t *)code->bytes.bytes + at;
    if ((read_u16(bytes) & ~(unsigned)NOT_BIT) != number) continue;
    bytes[1] = (uint8_t)((number | (it->negated ? NOT_BIT : 0)) >> 8);
    instruction in;
    dodo_error ignored;
    if (!decode(it->set, bytes, code->bytes.size - at, &in, &ignored)) continue;
    print_parts(it, code, &in);
    return true;
  }
  return false;
}

static bool print_sample(subject *it, bool from_example) {
  buffer_clear(&it->text);
  add_sample(&it->text, it, from_example);
  assembly code = {0};
  dodo_error ignored;
  dodo_file source = {"sample", buffer_string(&it->text), it->text.size};
  bool printed = assemble(it->set, &source, &code, &ignored) && print_first_use(it, &code);
  assembly_free(&code);
  return printed;
}

static void print_bytes(subject *it) {
  if (has_bytecode(it) && !print_sample(it, true)) print_sample(it, false);
}

/* ---- How to use it ---- */

static void print_traps(subject *it) {
  if (!it->op->doc || !it->op->doc->traps) return;
  print_heading(stdout, "Traps");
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

static void print_examples(subject *it) {
  const dodo_opcode_doc *doc = it->op->doc;
  if (doc) {
    print_example(it, "Lua", doc->lua);
    print_example(it, ".sasm", doc->sasm);
  }
  if (doc || !it->op->kinds || (it->op->flags & OP_NOT_ON_PC)) return;
  print_heading(stdout, "To supply it from Lua");
  game_define_line(&it->text, it->op);
  print_indented(stdout, buffer_string(&it->text));
}

static void print_related(subject *it) {
  const char *names = it->op->doc ? it->op->doc->related : NULL;
  if (names) print_heading(stdout, "Related");
  while (take_name(&names, &it->text)) {
    opcode_set set = *it->set;
    const opcode *other = find_in_any_game(&set, buffer_string(&it->text), 0);
    if (other) print_opcode_line(&set, other);
  }
}

/* Those with the same explanation, and what the same number is in another game. */
static void print_kin(subject *it) {
  bool first = true;
  const opcode *other = NULL;
  for (size_t i = 0; (other = opcode_table_row(it->set->table, i)); i++) {
    bool kin = other->id == it->op->id || (other->doc && other->doc == it->op->doc);
    if (!kin || other == it->op || (other->flags & OP_NOT_ON_PC) || !games_using(other)) continue;
    if (first) print_heading(stdout, "Variants");
    first = false;
    print_opcode_line(it->set, other);
  }
}

bool print_explanation(const opcode_set *set, const opcode *op, bool negated, dodo_error *error) {
  static void (*const sections[])(subject *) = {print_head,    print_signature, print_fields,
                                                print_bytes,   print_traps,     print_examples,
                                                print_related, print_kin};
  subject it = {set, op, negated};
  bool whole = true;
  for (size_t i = 0; whole && i < COUNT(sections); i++) {
    buffer_clear(&it.text);
    sections[i](&it);
    whole = buffer_ok(&it.text, error);
  }
  buffer_free(&it.text);
  return whole;
}
