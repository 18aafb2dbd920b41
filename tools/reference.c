/* reference PAGE ANNOTATIONS: writes both from the opcodes' declarations. */
#include "bindings/report/opcode_facts.h"
#include "runtime/base/file.h"
#include "runtime/data/weapon.h"
#include "runtime/scm/sasm_spell.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 100 };

/* Ends the line. `escaped` lists the characters that need a backslash. */
static void add_wrapped(buffer *out, const char *margin, const char *text, const char *escaped) {
  buffer word = {0};
  size_t line = out->size;
  buffer_text(out, margin);
  for (bool first = true; take_name(&text, &word); first = false) {
    /* Markdown would take a line that starts with a sign or a number for a list. */
    bool breaks = out->size - line + word.size >= WIDTH && (uint8_t)*buffer_string(&word) >= 'A';
    if (breaks) line = out->size + 1;
    if (!first) buffer_printf(out, "%s%s", breaks ? "\n" : " ", breaks ? margin : "");
    for (const char *at = buffer_string(&word); *at; at++)
      buffer_printf(out, "%s%c", strchr(escaped, *at) ? "\\" : "", *at);
  }
  buffer_char(out, '\n');
  out->failed |= word.failed;
  buffer_free(&word);
}

/* ---- The page ---- */

static void add_paragraph(buffer *out, const char *lead, const char *text) {
  if (!text) return;
  buffer_printf(out, "\n%s", lead);
  add_wrapped(out, "", text, "*<[");
}

static const opcode *row(size_t index) {
  return opcode_table_row(dodo_opcodes(), index);
}

static void add_variants(buffer *out, size_t index) {
  buffer list = {0};
  const opcode *first = row(index), *op = NULL;
  while ((op = row(++index))->doc == first->doc) {
    buffer_printf(&list, "%s%04X ", list.size ? ", " : "", op->id);
    if (strlen(op->kinds) == strlen(first->kinds))
      buffer_text(&list, op->name);
    else
      add_sasm_form(&list, op);
    if (op->games != first->games) buffer_printf(&list, " (%s)", games_title(op));
    if (opcode_mark(op)) buffer_printf(&list, " (%s)", opcode_mark(op));
  }
  add_paragraph(out, "**Variants:** ", list.bytes);
  out->failed |= list.failed;
  buffer_free(&list);
}

static void add_entry(buffer *out, size_t index) {
  const opcode *op = row(index);
  buffer_printf(out, "\n### %04X %s", op->id, op->name);
  if (opcode_mark(op)) buffer_printf(out, " (%s)", opcode_mark(op));
  buffer_printf(out, "\n\n%s. %s ", games_title(op),
                op->flags & OP_CONDITION ? "A condition that takes" : "Takes");
  spell_expected(out, op);
  buffer_text(out, ".\n");
  if (!(op->flags & OP_FLOW)) {
    buffer_text(out, "In Lua: `");
    add_lua_call(out, op);
    buffer_text(out, "`.\n");
  }
  add_paragraph(out, "", op->doc->summary);
  add_paragraph(out, "**Traps:** ", op->doc->traps);
  add_variants(out, index);
}

static void write_page(buffer *out) {
  buffer_text(out,
              "<!-- Made by `make reference` from the declarations in opcodes/. -->\n"
              "# Opcodes\n\n"
              "These are the opcodes that dodo runs. `dodo explain 033A` adds an opcode's bytes, "
              "related opcodes\nand examples. It also has the operands of every other opcode of "
              "GTA III and Vice City, which\n`game:define` can supply.\n\n"
              "An opcode marked *dodo extension* is in no real game, and one marked *CLEO* needs "
              "that add-on.\n");
  for (size_t i = 0; row(i)->doc; i++) {
    const char *family = row(i)->family;
    if (!i || strcmp(family, row(i - 1)->family) != 0)
      buffer_printf(out, "\n## %c%s\n", family[0] - 'a' + 'A', family + 1);
    if (!i || row(i)->doc != row(i - 1)->doc) add_entry(out, i);
  }
  buffer_text(out, "\n## Weapon fields\n\nLua and `.sasm` take the name; bytecode holds the "
                   "number.\n\n");
  for (int field = 0; field < FIELD_NAME; field++)
    buffer_printf(out, "%s`%s` %d",
                  !field      ? ""
                  : field % 4 ? ", "
                              : ",\n",
                  weapon_field_names[field], field);
  buffer_char(out, '\n');
}

/* ---- The annotations ---- */

static void add_typed_operands(buffer *out, const opcode *op, bool results) {
  for (int i = 0; op->kinds[i]; i++) {
    char kind = op->kinds[i];
    if (!(results ? kind_is_written(kind) : kind_is_read(kind))) continue;
    const char *type = kind == KIND_TEXT     ? "string"
                       : kind == KIND_KEPT   ? "string|integer"
                       : kind == KIND_FIELD  ? "dodo.OpcodeField|integer"
                       : kind_is_float(kind) ? "number"
                                             : "integer";
    buffer_printf(out, results ? "---@return %s " : "---@param ", type);
    opcode_operand_name(out, op, i);
    buffer_printf(out, results ? "\n" : " %s\n", type);
  }
}

static void add_function(buffer *out, const opcode *op) {
  const char *mark = opcode_mark(op);
  buffer_printf(out, "\n---%04X, %s%s%s.\n", op->id, games_title(op), mark ? "; " : "",
                mark ? mark : "");
  add_wrapped(out, "---", op->doc->summary, "");
  add_typed_operands(out, op, false);
  if (op->flags & OP_CONDITION) buffer_text(out, "---@return boolean\n");
  add_typed_operands(out, op, true);
  buffer_text(out, "function op.");
  opcode_lua_name(out, op);
  buffer_char(out, '(');
  opcode_operand_names(out, op, kind_is_read, 0);
  buffer_text(out, ") end\n");
}

static void write_annotations(buffer *out) {
  buffer_text(out, "---@meta\n-- Made by `make reference` from the declarations in opcodes/.\n\n"
                   "---@alias dodo.OpcodeField\n");
  for (int field = 0; field < FIELD_NAME; field++)
    buffer_printf(out, "---| \"%s\"\n", weapon_field_names[field]);
  buffer_text(out, "\n---@class dodo.Opcodes\n"
                   "---@field [integer] fun(...: any): ...: any An opcode by its number.\n"
                   "local op = {}\n");
  for (size_t i = 0; row(i)->doc; i++)
    if (!(row(i)->flags & OP_FLOW)) add_function(out, row(i));
}

static bool generate(void (*write)(buffer *), const char *path, dodo_error *error) {
  buffer out = {0};
  write(&out);
  bool done = buffer_ok(&out, error) && file_write(path, out.bytes, out.size, error);
  buffer_free(&out);
  return done;
}

int main(int argc, char **argv) {
  dodo_error error = {DODO_MISUSE, "usage: reference PAGE ANNOTATIONS"};
  if (argc == 3 && generate(write_page, argv[1], &error) &&
      generate(write_annotations, argv[2], &error))
    return 0;
  fprintf(stderr, "%s\n", error.message);
  return 1;
}
