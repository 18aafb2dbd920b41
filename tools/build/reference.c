/* reference PAGE ANNOTATIONS: writes both from the table of opcodes. */
#include "bindings/text/opcode_facts.h"

enum { WIDTH = 110, MAX_TEXT = 1024 };

static const dodo_opcode *row(size_t index) {
  return dodo_opcode_at(dodo_opcodes(), index);
}

/* ---- The page ---- */

static void add_escaped(buffer *out, const char *text) {
  for (; *text; text++) buffer_printf(out, "%s%c", strchr("*<[|", *text) ? "\\" : "", *text);
}

/* "0604 GET_WEAPONTYPE_MODEL (CLEO)". An opcode of both games is not marked for either. */
static void add_title(buffer *out, const dodo_opcode *op) {
  static const char *const only_in[2 * IN_SA] = {[IN_GTA3] = "III", [IN_VC] = "VC", [IN_SA] = "SA"};
  const char *game = only_in[op->games] ? only_in[op->games] : "";
  const char *mark = opcode_mark(op) ? opcode_mark(op) : "";
  buffer_printf(out, "%04X %s", op->id, op->name);
  if (*game || *mark) buffer_printf(out, " (%s%s%s)", game, *game && *mark ? ", " : "", mark);
}

static bool same_entry(const dodo_opcode *a, const dodo_opcode *b) {
  return same_summary(a, b) && !strcmp(a->family, b->family) && a->opcode_class == b->opcode_class;
}

/* Opcodes with one summary share an entry, which is that of the first. */
static void add_entry(buffer *out, size_t index) {
  const dodo_opcode *op = row(index);
  for (size_t i = 0; i < index; i++)
    if (same_entry(row(i), op)) return;
  buffer_text(out, "| ");
  add_title(out, op);
  buffer_text(out, " |");
  add_operand_names(out, op);
  buffer_printf(out, " | %s | ", class_of(op->opcode_class)->name);
  add_escaped(out, op->doc->summary);
  int others = 0;
  for (size_t i = index + 1; row(i)->doc; i++) {
    if (!same_entry(op, row(i))) continue;
    buffer_text(out, others++ ? ", " : " Also ");
    add_title(out, row(i));
  }
  buffer_text(out, others ? ". |\n" : " |\n");
}

/* Lists the entries that a sentence of a trap is true of. False unless `index` is the first. */
static bool list_trapped(char ids[MAX_TEXT], size_t index, const char *sentence) {
  const dodo_opcode *last = NULL;
  for (size_t i = 0; row(i)->doc; i++) {
    const char *traps = row(i)->doc->traps;
    if (!traps || !strstr(traps, sentence) || (last && same_entry(last, row(i)))) continue;
    if (i < index) return false;
    snprintf(ids + strlen(ids), MAX_TEXT - strlen(ids), "%s%04X", last ? ", " : "", row(i)->id);
    last = row(i);
  }
  return true;
}

/* Each sentence is printed once. Those that are true of the same opcodes stay together. */
static void add_traps(buffer *out, size_t index, int *count) {
  char shown[MAX_TEXT] = "";
  for (const char *at = row(index)->doc->traps; at && *at; at += strspn(at, " ")) {
    char sentence[MAX_TEXT], ids[MAX_TEXT] = "";
    int size = (int)(strstr(at, ". ") ? strstr(at, ". ") + 1 - at : (ptrdiff_t)strlen(at));
    snprintf(sentence, sizeof sentence, "%.*s", size, at);
    at += size;
    if (!list_trapped(ids, index, sentence)) continue;
    if (!(*count)++) buffer_text(out, "\nTraps:\n");
    buffer_printf(out, strcmp(ids, shown) ? "\n- **%s** " : " ", ids);
    SET_TEXT(shown, ids);
    add_escaped(out, sentence);
  }
}

/* Returns the index of the next family's first opcode. */
static size_t add_family(buffer *out, size_t first) {
  const char *family = row(first)->family;
  /* A family is named after its file, so "cleo_maths" becomes "CLEO maths". */
  size_t capitals = strncmp(family, "cleo", 4) ? 1 : 4, end = first;
  buffer_text(out, "\n## ");
  for (size_t i = 0; family[i]; i++)
    buffer_printf(out, "%c", family[i] == '_' ? ' ' : family[i] + (i < capitals ? 'A' - 'a' : 0));
  buffer_text(out, "\n\n| Opcode | Operands | Class | What it does |\n|---|---|---|---|\n");
  while (row(end)->doc && !strcmp(row(end)->family, family)) add_entry(out, end++);
  int traps = 0;
  for (size_t i = first; i < end; i++) add_traps(out, i, &traps);
  if (traps) buffer_char(out, '\n');
  return end;
}

/* The opcodes of a class that need no handler of their own. */
static void add_class(buffer *out, size_t first, dodo_class opcode_class) {
  const char *name = class_of(opcode_class)->name;
  size_t line = 0;
  for (size_t i = first; row(i); i++) {
    if (row(i)->opcode_class != opcode_class) continue;
    if (!line) buffer_printf(out, "\n## Other %s opcodes\n\n", name);
    bool breaks = out->size - line + strlen(row(i)->name) > WIDTH;
    if (line) buffer_text(out, breaks ? ",\n" : ", ");
    if (!line || breaks) line = out->size;
    add_title(out, row(i));
  }
  if (line) buffer_text(out, ".\n");
}

static int count_class(dodo_class opcode_class, unsigned game) {
  int count = 0;
  for (size_t i = 0; row(i); i++)
    count += row(i)->opcode_class == opcode_class && (row(i)->games & game);
  return count;
}

static void write_page(buffer *out) {
  buffer_text(
      out, "<!-- Made by `make reference` from opcodes/. -->\n"
           "# Opcodes\n\n"
           "`dodo explain 033A` shows any opcode in full, with its operands' types, its bytes "
           "and examples.\nHere an opcode is in both GTA III and Vice City unless it is marked "
           "*III*, *VC* or *SA*. One marked\n*CLEO* needs that add-on, and a *dodo extension* is "
           "in no real game.\nThe extensions 7D00 and 7D01 take a "
           "[field](weapons.md#fields) of a weapon.\n\n"
           "Every opcode is in one class. The counts include CLEO's opcodes.\n\n"
           "| Class | Meaning | GTA III | Vice City |\n|---|---|---|---|\n");
  for (dodo_class it = DODO_CLASS_LANGUAGE; it <= DODO_CLASS_MEMORY; it++)
    buffer_printf(out, "| %s | %s | %d | %d |\n", class_of(it)->name, class_of(it)->meaning,
                  count_class(it, IN_GTA3), count_class(it, IN_VC));
  size_t next = 0;
  while (row(next)->doc) next = add_family(out, next);
  for (dodo_class it = DODO_CLASS_LANGUAGE; it <= DODO_CLASS_MEMORY; it++) add_class(out, next, it);
}

/* ---- The annotations ---- */

static const char *input_type(const dodo_operand *it) {
  switch (it->type) {
  case DODO_OPERAND_INT: return "dodo.Integer";
  case DODO_OPERAND_FLOAT: return "number";
  case DODO_OPERAND_TEXT: return "string";
  case DODO_OPERAND_FIELD: return "dodo.OpcodeField|integer";
  case DODO_OPERAND_REST: return "any";
  default: return it->type >= DODO_OPERAND_PLAYER ? "dodo.Handle" : "integer|string";
  }
}

/* A name is given once for each list of operands that it has. */
static void add_field(buffer *out, size_t index) {
  const dodo_opcode *op = row(index);
  if (op->opcode_class == DODO_CLASS_NONE || (op->flags & DODO_OP_FLOW)) return;
  for (size_t i = 0; i < index; i++)
    if (row(i)->opcode_class != DODO_CLASS_NONE && !strcmp(row(i)->name, op->name) &&
        row(i)->operand_count == op->operand_count)
      return;
  buffer_printf(out, "---@field %s fun(", name_in_lua(op).text);
  int count = 0;
  for (int i = 0; i < op->operand_count; i++) {
    const dodo_operand *it = &op->operands[i];
    if (it->is_read)
      buffer_printf(out, "%s%s: %s", count++ ? ", " : "",
                    it->type == DODO_OPERAND_REST ? "..." : it->name, input_type(it));
  }
  count = op->flags & DODO_OP_CONDITION ? 1 : 0;
  buffer_text(out, count ? "): boolean" : ")");
  for (int i = 0; i < op->operand_count; i++)
    if (op->operands[i].is_written)
      buffer_printf(out, "%s%s", count++ ? ", " : ": ",
                    op->operands[i].type == DODO_OPERAND_FLOAT ? "number" : "integer");
  buffer_printf(out, " # %04X, %s.%s%s\n", op->id, class_of(op->opcode_class)->name,
                op->doc ? " " : "", op->doc ? op->doc->summary : "");
}

static void write_annotations(buffer *out) {
  buffer_text(out, "---@meta\n-- Made by `make reference` from opcodes/.\n"
                   "-- luacheck: no max line length\n\n---@alias dodo.Handle integer|dodo.Entity\n"
                   "---@alias dodo.Integer integer|string|boolean|dodo.Entity\n\n"
                   "---@alias dodo.OpcodeField\n");
  for (int field = 0; field < DODO_NUMBER_FIELDS; field++)
    buffer_printf(out, "---| \"%s\"\n", dodo_field_name(field));
  buffer_text(out, "\n---@class dodo.Opcodes\n"
                   "---@field [integer] fun(...: any): ...: any An opcode by its number.\n");
  for (size_t i = 0; row(i); i++) add_field(out, i);
}

int main(int argc, char **argv) {
  buffer page = {0}, annotations = {0};
  write_page(&page);
  write_annotations(&annotations);
  dodo_error error = {DODO_MISUSE, "usage: reference PAGE ANNOTATIONS"};
  bool ok = argc == 3 && buffer_ok(&page, &error) && buffer_ok(&annotations, &error) &&
            file_write(argv[1], page.bytes, page.size, &error) &&
            file_write(argv[2], annotations.bytes, annotations.size, &error);
  if (!ok) fprintf(stderr, "%s\n", error.message);
  buffer_free(&page);
  buffer_free(&annotations);
  return !ok;
}
