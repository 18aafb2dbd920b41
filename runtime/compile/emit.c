/* The code as it grows, and the finished file. Offsets count from the end of the header until
 * link_script has written it. */
#include "runtime/compile/compiler.h"

static void add_mark(compiler *c, mark it) {
  it.offset += (uint32_t)c->code->bytes.size;
  if (!c->is_scanning) (void)KEEP(c, c->code->marks, it);
}

void emit_opcode(compiler *c, unsigned id, location at) {
  add_mark(c, (mark){INSTRUCTION, .at = at});
  write_little(&c->code->bytes, id, 2);
}

void emit_integer(compiler *c, int32_t number) {
  write_operand(&c->code->bytes, narrowest_tag(number), (uint32_t)number, c->set.edition);
}

/* GTA III stores a float as a 16-bit count of sixteenths, and drops the rest. */
static uint16_t sixteenths(compiler *c, float number, location at) {
  double count = trunc((double)number * 16);
  uint16_t bits = (uint16_t)(int32_t)fmod(count, 0x10000);
  if (count < INT16_MIN || count > INT16_MAX)
    complain(
        c, at, "float-overflow", "GTA III's floats go from -2048 to 2047.9375, so %s becomes %s",
        number_shortest(number).text, number_shortest((float)((bits ^ 0x8000) - 0x8000) / 16).text);
  return bits;
}

void emit_value(compiler *c, value it, location at) {
  operand_tag tag = it.is_float ? TAG_FLOAT : narrowest_tag(it.number.i);
  if (is_a_variable(it)) tag = it.kind == GLOBAL ? TAG_GLOBAL : TAG_LOCAL;
  if (tag == TAG_FLOAT && c->set.edition == DODO_GTA3) it.number.u = sixteenths(c, it.number.f, at);
  write_operand(&c->code->bytes, tag, it.number.u, c->set.edition);
}

/* Label 0 is the start of the main file. It stands in for a label after an error. */
int new_label(compiler *c) {
  return KEEP(c, c->symbols, (symbol){.at = c->in.at}) ? (int)c->symbols.count - 1 : 0;
}

void place_label(compiler *c, int label) {
  add_mark(c, (mark){LABEL_HERE, .label = label});
}

void emit_label(compiler *c, int label, location at) {
  add_mark(c, (mark){LABEL_OPERAND, .label = label, .at = at});
  write_operand(&c->code->bytes, TAG_INT32, 0, c->set.edition);
}

void emit_jump(compiler *c, unsigned id, int label, location at) {
  emit_opcode(c, id, at);
  emit_label(c, label, at);
}

void fragment_free(fragment *it) {
  buffer_free(&it->bytes);
  free(it->marks.items);
  *it = (fragment){0};
}

void emit_fragment(compiler *c, fragment *it) {
  for (size_t i = 0; i < it->marks.count; i++) add_mark(c, it->marks.items[i]);
  buffer_add(&c->code->bytes, buffer_string(&it->bytes), it->bytes.size);
  has_memory(c, !it->bytes.failed);
  fragment_free(it);
}

/* ---- The finished file ---- */

static uint32_t offset_of(const compiler *c, int label) {
  return c->symbols.items[label].value.number.u;
}

static void write_header(compiler *c) {
  buffer *models = &c->header.models;
  for (size_t i = 0; i < models->size; i++) models->bytes[i] = name_upper(models->bytes[i]);
  for (int i = 0; i < c->file_count; i++)
    if (c->files[i].role == MISSION_FILE)
      (void)KEEP(c, c->header.missions, offset_of(c, c->files[i].start));
  header_write(&c->out->bytes, &c->header, c->set.edition, (uint32_t)c->body.bytes.size);
}

/* A label in a mission or a CLEO script is its offset from their start, negated. Zero cannot be
 * told from the start of the main script. */
static void fill_in(compiler *c, const mark *use, uint32_t code_at) {
  location target = c->symbols.items[use->label].at;
  const source_file *owner = &c->files[c->files[target.file].owner];
  bool is_relative = owner->role == MISSION_FILE || c->target != MAIN_SCRIPT;
  uint32_t offset = offset_of(c, use->label);
  uint32_t number = is_relative ? offset_of(c, owner->start) - offset : code_at + offset;
  c->in.at = use->at;
  if (!number)
    REFUSE(c, use->at,
           "the game cannot jump to the first instruction of a %s; put a command such as NOP "
           "before %s",
           c->target == CLEO_SCRIPT ? "CLEO script" : "mission", line_of(c, target).text);
  for (size_t i = 0; i < 4; i++) c->body.bytes.bytes[use->offset + 1 + i] = (char)(number >> 8 * i);
}

/* Gives the debugger and the reports the names of labels and variables. */
static void add_names(compiler *c, uint32_t code_at) {
  symbols *names = &c->out->names;
  names->bare_globals = true;
  for (size_t i = 0; i < names->labels.count; i++)
    names->labels.entries[i].value = code_at + offset_of(c, (int)names->labels.entries[i].value);
  for (const scope *in = c->scopes.items; in < c->scopes.items + c->scopes.count; in++)
    for (size_t i = 0; i < in->names.count; i++) {
      value it = c->symbols.items[in->names.entries[i].value].value;
      dodo_variable named = {in->names.entries[i].name, it.kind == LOCAL, it.number.u, it.is_float};
      if (named.is_local) {
        named.start = code_at + offset_of(c, in->start);
        named.end = code_at + offset_of(c, in->end);
      }
      if (is_a_variable(it)) succeeded(c, symbols_add_variable(names, named, &c->cause));
    }
  for (uint32_t i = 0; i < 2; i++) {
    dodo_variable timer = {i ? "TIMERB" : "TIMERA", true, MAX_LOCALS + i, .end = UINT32_MAX};
    succeeded(c, symbols_add_variable(names, timer, &c->cause));
  }
}

void link_script(compiler *c) {
  const mark *marks = c->code->marks.items, *end = marks + c->code->marks.count;
  for (const mark *it = marks; it < end; it++)
    if (it->kind == LABEL_HERE) c->symbols.items[it->label].value.number.u = it->offset;
  if (c->target == MAIN_SCRIPT) write_header(c);
  uint32_t code_at = (uint32_t)c->out->bytes.size;
  if (code_at + c->code->bytes.size > MAX_FILE_SIZE)
    REFUSE(c, ((location){0, 1, 1}),
           "the script would be larger than 16 MB, which is dodo's limit");
  for (const mark *it = marks; it < end; it++) {
    dodo_line line = {code_at + it->offset, it->at.line, it->at.file};
    if (it->kind == INSTRUCTION) (void)KEEP(c, c->out->names.lines, line);
    if (it->kind == LABEL_OPERAND) fill_in(c, it, code_at);
  }
  buffer_add(&c->out->bytes, buffer_string(&c->code->bytes), c->code->bytes.size);
  has_memory(c, !c->out->bytes.failed);
  add_names(c, code_at);
}
