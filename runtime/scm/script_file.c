#include "runtime/scm/script_file.h"

void dodo_free_script(dodo_script *file) {
  if (!file) return;
  if (file->is_shared) *file = (dodo_script){0};
  free(file->name);
  free(file->marks);
  free((void *)file->instructions.first);
  buffer_free(&file->bytes);
  free(file->rounded.items);
  symbols *names = &file->names;
  for (size_t i = 0; i < names->sources.count; i++) free((void *)names->sources.items[i].lines);
  free(names->sources.items);
  free(names->lines.items);
  free(names->variables.items);
  name_map_free(&names->labels);
  name_map_free(&names->globals);
  name_map_free(&names->local_names);
  free(file);
}

dodo_layout dodo_script_layout(const dodo_script *it) {
  if (!it) return (dodo_layout){0};
  const script *layout = &it->layout;
  return (dodo_layout){{it->name, layout->bytes, layout->size},
                       it->set,
                       layout->cleo,
                       it->names.sources.count > 0,
                       layout->models_at,
                       layout->code_at,
                       layout->code_end,
                       (int)layout->mission_count,
                       it->names.lines.items,
                       it->names.lines.count};
}

bool dodo_script_part(const dodo_script *it, int mission, uint32_t *start, uint32_t *end) {
  if (!it || !start || !end || mission < -1 || mission >= (int)it->layout.mission_count)
    return false;
  code_part part = script_part(&it->layout, mission);
  *start = part.start;
  *end = part.end;
  return true;
}
