#include "runtime/scm/sasm_header.h"

void write_little(buffer *out, uint32_t value, int size) {
  for (int i = 0; i < size; i++) buffer_char(out, (char)(value >> 8 * i));
}

static uint32_t models_at(const header *plan) {
  return SEGMENT_HEADER + plan->globals_size;
}

static uint32_t missions_at(const header *plan) {
  return models_at(plan) + SEGMENT_HEADER + 4 + plan->model_count * MODEL_NAME_SIZE;
}

uint32_t header_size(const header *plan) {
  return missions_at(plan) + SEGMENT_HEADER + 12 + 4 * plan->mission_count;
}

static uint32_t mission_start(const header *plan, uint32_t number) {
  return number < plan->mission_count ? plan->missions[number] : plan->code_size;
}

/* A segment opens with a jump over itself, and one byte that the game ignores. */
static void open_segment(buffer *out, uint32_t end, char mark) {
  buffer_add(out, "\2\0\1", 3);
  write_little(out, end, 4);
  buffer_char(out, mark);
}

void header_write(buffer *out, const header *plan) {
  open_segment(out, models_at(plan), plan->edition == DODO_VC ? 'm' : 0);
  for (uint32_t i = 0; i < plan->globals_size; i++) buffer_char(out, 0);

  open_segment(out, missions_at(plan), 0);
  write_little(out, plan->model_count, 4);
  buffer_add(out, plan->models, (size_t)plan->model_count * MODEL_NAME_SIZE);

  uint32_t code_at = header_size(plan), largest = 0;
  for (uint32_t i = 0; i < plan->mission_count; i++) {
    uint32_t size = mission_start(plan, i + 1) - mission_start(plan, i);
    if (size > largest) largest = size;
  }
  open_segment(out, code_at, 0);
  write_little(out, code_at + mission_start(plan, 0), 4);
  write_little(out, largest, 4);
  write_little(out, plan->mission_count, 2);
  write_little(out, 0, 2); /* exclusive missions */
  for (uint32_t i = 0; i < plan->mission_count; i++)
    write_little(out, code_at + plan->missions[i], 4);
}
