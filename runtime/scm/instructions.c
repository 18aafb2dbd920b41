/* A script's instructions with their operands and edges, as dodo_tools.h shows them. */
#include "runtime/scm/code_map.h"

dodo_argument argument_of(const script *file, code_part part, const instruction *in, int index) {
  static const dodo_form forms[] = {[TAG_GLOBAL] = DODO_FORM_GLOBAL,
                                    [TAG_LOCAL] = DODO_FORM_LOCAL,
                                    [TAG_FLOAT] = DODO_FORM_FLOAT,
                                    [TAG_TEXT] = DODO_FORM_TEXT,
                                    [TAG_STRING] = DODO_FORM_TEXT};
  const operand *it = &in->operands[index];
  dodo_argument out = {&in->op->operands[it->kind == KIND_REST ? in->op->operand_count - 1 : index],
                       forms[it->tag],
                       {it->value.i},
                       .variable = -1,
                       .target = -1};
  size_t size = 0;
  out.text = operand_text(in, index, &size);
  out.text_size = (uint16_t)size;
  if (it->tag == TAG_GLOBAL) out.variable = (int16_t)(it->value.u / sizeof(cell));
  if (it->tag == TAG_LOCAL) out.variable = (int16_t)(DODO_FIRST_LOCAL + it->value.u);
  if (is_literal_label(it)) out.target = script_label(file, part, it->value.i);
  return out;
}

/* The first instruction that starts at an offset or after it; or the end of the array. */
static const dodo_instruction *first_from(const dodo_code *code, uint32_t offset) {
  const dodo_instruction *low = code->first, *high = code->end;
  while (low < high) {
    const dodo_instruction *middle = low + (high - low) / 2;
    if (middle->offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static const dodo_instruction *starting_at(const dodo_code *code, uint32_t offset) {
  const dodo_instruction *found = first_from(code, offset);
  return found < code->end && found->offset == offset ? found : NULL;
}

/* Each instruction gets its offset first, so that edges can be made as the rest is filled in. The
 * operands lie after the instructions, in the same block. */
static bool build(dodo_script *file, dodo_error *error) {
  if (!script_marks(file, error)) return false;
  const script *layout = &file->layout;
  size_t count = 0;
  for (uint32_t at = layout->code_at; at < layout->code_end; at++)
    count += file->marks[at] & MARK_START;
  dodo_instruction *all =
      calloc(1, count * sizeof *all + (file->most_operands + 1) * sizeof(dodo_argument));
  if (!all) return FAIL_MEMORY(error);
  for (uint32_t at = layout->code_at, i = 0; at < layout->code_end; at++)
    if (file->marks[at] & MARK_START) all[i++] = (dodo_instruction){file, at};
  file->instructions = (dodo_code){all, all + count};
  dodo_argument *arguments = (dodo_argument *)(all + count);
  code_part part = {0};
  instruction in;
  for (dodo_instruction *it = all; it < all + count && script_marked(file, it->offset, &in); it++) {
    if (it->offset >= part.end) part = script_part_at(layout, it->offset);
    it->size = in.size;
    it->op = in.op;
    it->id = read_u16(in.bytes);
    it->count = in.count;
    it->arguments = arguments;
    for (int i = 0; i < in.count; i++) *arguments++ = argument_of(layout, part, &in, i);
    it->mission = part.mission;
    it->is_reached = file->marks[it->offset] & MARK_REACHED;
    it->is_target |= it->offset == part.start;
    uint32_t end = it->offset + in.size;
    if (!(in.op->flags & OP_ENDS) && end < part.end && (file->marks[end] & MARK_START))
      it->next = it + 1;
    destination to = destination_of(layout, file->marks, part, &in);
    it->bad_label = to.fault;
    if (to.offset >= 0 && !to.fault)
      it->target = starting_at(&file->instructions, (uint32_t)to.offset);
    if (it->target && it->is_reached) all[it->target - all].is_target = true;
  }
  return true;
}

const dodo_code *dodo_script_code(const dodo_script *file, dodo_error *error) {
  CHECK_GIVEN(error, file);
  return file->instructions.first || build((dodo_script *)file, error) ? &file->instructions : NULL;
}

dodo_code dodo_mission_code(const dodo_script *file, int mission) {
  uint32_t start = 0, end = 0;
  const dodo_code *all =
      dodo_script_part(file, mission, &start, &end) ? dodo_script_code(file, NULL) : NULL;
  return all ? (dodo_code){first_from(all, start), first_from(all, end)} : (dodo_code){0};
}

bool script_fetch(const dodo_script *file, uint32_t offset, instruction *out, dodo_error *error) {
  const script *layout = &file->layout;
  if (offset >= layout->code_end)
    error_set(error, DODO_ABSENT, "the code ends at 0x%X", (unsigned)layout->code_end);
  else if (decode(&file->set, layout->bytes + offset, layout->code_end - offset, out, error))
    return true;
  error_at_offset(error, file->name, offset, dodo_script_line(file, offset));
  return false;
}

const dodo_instruction *dodo_instruction_at(const dodo_script *file, uint32_t offset,
                                            dodo_error *error) {
  CHECK_GIVEN(error, file);
  const dodo_code *code = dodo_script_code(file, error);
  const dodo_instruction *found = code ? starting_at(code, offset) : NULL;
  if (found || !code || !script_fetch(file, offset, &(instruction){0}, error)) return found;
  error_set(error, DODO_BAD_DATA, "no instruction starts here: it is data, or inside another one");
  error_at_offset(error, file->name, offset, dodo_script_line(file, offset));
  return NULL;
}

bool dodo_decode(const dodo_script *file, uint32_t offset, dodo_instruction *out,
                 dodo_error *error) {
  CHECK_GIVEN(error, file && out);
  const dodo_instruction *found = dodo_instruction_at(file, offset, error);
  if (found) *out = *found;
  return found;
}
