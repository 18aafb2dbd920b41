/* The code as it grows, and the finished file. Offsets count from the end of the header until
 * link_script has written it. */
#include "runtime/base/file.h"
#include "runtime/base/number.h"
#include "runtime/compile/compiler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Instructions ---- */

static void store(void *bytes, uint32_t number, size_t size) {
  for (size_t i = 0; i < size; i++) ((uint8_t *)bytes)[i] = (uint8_t)(number >> 8 * i);
}

static void emit_tagged(compiler *c, operand_tag tag, uint32_t number, size_t size) {
  uint8_t bytes[5] = {(uint8_t)tag};
  store(bytes + 1, number, size);
  buffer_add(&c->code, bytes, 1 + size);
}

void emit_opcode(compiler *c, unsigned id, location at) {
  dodo_error error;
  dodo_line line = {(uint32_t)c->code.size, at.line, at.file};
  succeeded(c, symbols_add_line(&c->out->names, line, &error), &error);
  buffer_add(&c->code, (uint8_t[]){(uint8_t)id, (uint8_t)(id >> 8)}, 2);
}

void emit_integer(compiler *c, int32_t number) {
  size_t size = number == (int8_t)number ? 1 : number == (int16_t)number ? 2 : 4;
  emit_tagged(c, size == 1 ? TAG_INT8 : size == 2 ? TAG_INT16 : TAG_INT32, (uint32_t)number, size);
}

/* GTA III stores a float as a 16-bit count of sixteenths, and drops the rest. */
static void emit_sixteenths(compiler *c, float number, location at) {
  double count = trunc((double)number * 16);
  uint16_t bits = (uint16_t)(int32_t)fmod(count, 0x10000);
  if (count < INT16_MIN || count > INT16_MAX)
    warn(c, at, "float-overflow", "GTA III's floats go from -2048 to 2047.9375, so %s becomes %s",
         number_shortest(number).text,
         number_shortest((float)((bits ^ 0x8000) - 0x8000) / 16).text);
  emit_tagged(c, TAG_FLOAT, bits, 2);
}

void emit_value(compiler *c, value it, location at) {
  if (it.kind == GLOBAL || it.kind == LOCAL)
    emit_tagged(c, it.kind == GLOBAL ? TAG_GLOBAL : TAG_LOCAL, it.number.u, 2);
  else if (!it.is_float || !it.kind)
    emit_integer(c, it.number.i);
  else if (c->set.edition == DODO_GTA3)
    emit_sixteenths(c, it.number.f, at);
  else
    emit_tagged(c, TAG_FLOAT, it.number.u, 4);
}

void add_upper_case(buffer *out, const char *text, size_t size) {
  for (size_t i = 0; i < size; i++, text += *text != 0)
    buffer_char(out, (char)(*text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text));
}

/* ---- Labels ---- */

int new_label(compiler *c) {
  return APPEND(c, c->labels, (label){{c->in.file, c->in.line}, -1}) ? (int)c->labels.count - 1
                                                                     : -1;
}

static void add_mark(compiler *c, int number, location used_at) {
  if (number >= 0) (void)APPEND(c, c->marks, (label_mark){(uint32_t)c->code.size, number, used_at});
}

void place_label(compiler *c, int number) {
  add_mark(c, number, (location){0});
}

void emit_label(compiler *c, int number, location at) {
  add_mark(c, number, at);
  emit_tagged(c, TAG_INT32, 0, 4);
}

void emit_jump(compiler *c, unsigned id, int target, location at) {
  emit_opcode(c, id, at);
  emit_label(c, target, at);
}

/* ---- Moving code ---- */

code_position position_now(const compiler *c) {
  return (code_position){c->code.size, c->marks.count, c->out->names.line_count};
}

/* Exchanges the bytes from `start` to `middle` with those from there to `end`. */
static void rotate(compiler *c, void *start, void *middle, void *end) {
  size_t first = (size_t)((char *)middle - (char *)start),
         rest = (size_t)((char *)end - (char *)middle);
  char *copy = copy_bytes(start, first);
  if (has_memory(c, copy)) memcpy((char *)memmove(start, middle, rest) + rest, copy, first);
  free(copy);
}

/* Puts what was emitted between two positions after all that has been emitted since. */
void move_to_end(compiler *c, code_position start, code_position end) {
  code_position now = position_now(c);
  if (c->code.failed || c->has_stopped || start.lines == end.lines) return;
  uint32_t forward = (uint32_t)(now.bytes - end.bytes), back = (uint32_t)(start.bytes - end.bytes);
  dodo_line *lines = c->out->names.lines;
  for (size_t i = start.marks; i < now.marks; i++)
    c->marks.items[i].offset += i < end.marks ? forward : back;
  for (size_t i = start.lines; i < now.lines; i++)
    lines[i].offset += i < end.lines ? forward : back;
  rotate(c, lines + start.lines, lines + end.lines, lines + now.lines);
  rotate(c, c->code.bytes + start.bytes, c->code.bytes + end.bytes, c->code.bytes + now.bytes);
}

/* ---- The finished file ---- */

static uint32_t start_of(const compiler *c, int file) {
  return c->labels.items[c->files.items[file].start].offset;
}

static void write_header(compiler *c) {
  buffer models = {0};
  uint32_t *missions = calloc((size_t)c->mission_count + 1, sizeof *missions);
  add_upper_case(&models, "", MODEL_NAME_SIZE);
  for (size_t i = 0; i < c->level_models.count; i++)
    add_upper_case(&models, c->level_models.entries[i].name, MODEL_NAME_SIZE);
  if (has_memory(c, missions && !models.failed)) {
    for (int i = 0; i < (int)c->files.count; i++)
      if (c->files.items[i].role == MISSION_FILE)
        missions[c->files.items[i].mission] = start_of(c, i);
    header_write(&c->out->bytes,
                 &(header_plan){c->set.edition, c->globals_size, models.bytes,
                                (uint32_t)c->level_models.count + 1, missions,
                                (uint32_t)c->mission_count, (uint32_t)c->code.size});
  }
  free(missions);
  buffer_free(&models);
}

/* A label in a mission or a CLEO script is its offset from their start, negated. Zero cannot be
 * told from the start of the main script. */
static void fill_in(compiler *c, const label_mark *use, uint32_t code_at) {
  const label *target = &c->labels.items[use->label];
  const source_file *file = &c->files.items[target->at.file];
  bool is_relative = file->mission >= 0 || c->target != MAIN_SCRIPT;
  uint32_t number =
      is_relative ? start_of(c, file->owner) - target->offset : code_at + target->offset;
  if (!number)
    refuse(c, use->used_at,
           "the game cannot jump to the first instruction of a %s; put a command "
           "such as NOP before %s",
           c->target == CLEO_SCRIPT ? "CLEO script" : "mission", line_of(c, target->at).text);
  store(c->code.bytes + use->offset + 1, number, 4);
}

static void add_variables(compiler *c, const name_map *names, uint32_t start, uint32_t end) {
  dodo_error error;
  for (size_t i = 0; i < names->count; i++) {
    value it = c->declarations.items[names->entries[i].value].value;
    dodo_variable named = {
        names->entries[i].name, it.kind == LOCAL, it.number.u, it.is_float, start, end};
    if (it.kind != LITERAL)
      succeeded(c, symbols_add_variable(&c->out->names, named, &error), &error);
  }
}

static void add_symbols(compiler *c, uint32_t code_at) {
  symbols *names = &c->out->names;
  const label *labels = c->labels.items;
  names->bare_globals = true;
  for (size_t i = 0; i < names->line_count; i++) names->lines[i].offset += code_at;
  for (size_t i = 0; i < c->label_numbers.count; i++) {
    const name_entry *it = &c->label_numbers.entries[i];
    remember(c, &names->labels, it->name, code_at + labels[it->value].offset);
  }
  add_variables(c, &c->names, 0, 0);
  for (size_t i = 0; i < c->scopes.count; i++) {
    const scope *it = &c->scopes.items[i];
    add_variables(c, &it->locals, code_at + labels[it->start].offset,
                  code_at + labels[it->end].offset);
  }
}

void link_script(compiler *c) {
  const label_mark *marks = c->marks.items;
  for (size_t i = 0; i < c->marks.count; i++)
    if (!marks[i].used_at.line) c->labels.items[marks[i].label].offset = marks[i].offset;
  if (c->target == MAIN_SCRIPT) write_header(c);
  buffer *bytes = &c->out->bytes;
  uint32_t code_at = (uint32_t)bytes->size;
  if (code_at + c->code.size > MAX_FILE_SIZE)
    refuse(c, (location){0, 1, 1}, "the script would be larger than 16 MB, which is dodo's limit");
  for (size_t i = 0; i < c->marks.count; i++)
    if (marks[i].used_at.line) fill_in(c, &marks[i], code_at);
  buffer_add(bytes, buffer_string(&c->code), c->code.size);
  has_memory(c, !bytes->failed);
  add_symbols(c, code_at);
}
