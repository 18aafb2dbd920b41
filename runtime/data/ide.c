#include "runtime/data/ide.h"

#include "runtime/data/weapon_table.h"

/* Places in `sections`. Those from PATH on define no models. */
enum { NO_SECTION = -1, WEAP, OBJS, TOBJ, PATH = 7 };
static const char *const sections[] = {"weap", "objs", "tobj", "hier", "cars", "peds",
                                       "anim", "path", "2dfx", "txdp", NULL};

enum { MODEL_NAME_SIZE = 23, ANIMATION_FILE_SIZE = 15 };

typedef struct {
  text_reader in;
  model_list *models;
  int section, section_line;
  bool is_default;
} ide_reader;

/* dodo checks only the rows of weapon models, not those of cars or of the map. */
static bool is_checked(const ide_reader *reader) {
  bool may_be_gta3 = reader->in.how.edition <= DODO_GTA3;
  return reader->section == WEAP || (reader->section == OBJS && may_be_gta3 && reader->is_default);
}

static void check_limits(ide_reader *reader, int32_t id) {
  text_reader *in = &reader->in;
  if (in->how.edition == DODO_AUTO || reader->models->has_adjuster) return;
  const weapon_rules *rules = weapon_rules_of(in->how.edition);
  if (id >= rules->model_limit)
    REPORT(in, MISREAD, "model-out-of-range",
           "model id %" PRId32 " is outside 0 to %d, so the game corrupts memory; use a free id in "
           "that range, or a limit adjuster",
           id, rules->model_limit - 1);
  if (reader->section == WEAP && rules->weap_limit &&
      reader->models->weap_rows++ == rules->weap_limit)
    REPORT(in, WARNING, "too-many-models",
           "the unmodified game has room for %zu weap rows in all, and overruns it from here on; "
           "remove some, or use a limit adjuster",
           rules->weap_limit);
}

static void check_row(ide_reader *reader, int32_t id) {
  text_reader *in = &reader->in;
  text_line *line = &in->line;
  /* With too few columns, "1,30" is more likely two of them than one and a fraction. */
  if (line->count < (reader->section == WEAP ? 7U : 6U)) line->decimal_commas = false;
  text_check_separators(in, line->count, true);
  text_check_word_size(in, line->words[1], "the model name ", MODEL_NAME_SIZE);
  if (reader->section == WEAP && line->count > 3)
    text_check_word_size(in, line->words[3], "the animation file ", ANIMATION_FILE_SIZE);
  check_limits(reader, id);
}

static void read_row(ide_reader *reader) {
  text_reader *in = &reader->in;
  const text_line *line = &in->line;
  model_list *models = reader->models;
  ide_model row = {.name = (uint32_t)models->names.size,
                   .is_weapon = reader->section == (in->how.edition == DODO_GTA3 ? OBJS : WEAP),
                   .is_object = reader->section == OBJS || reader->section == TOBJ};
  if (line->count < 2 || !word_integer(line->words[0], &row.id) || row.id < 0) {
    if (is_checked(reader))
      REPORT(in, MISREAD, "bad-model-row",
             "the game takes this line for a model, and defines a wrong one; start it with an id "
             "and a name, or close the section with end before it");
    return;
  }
  if (is_checked(reader)) check_row(reader, row.id);
  if (models->count == MAX_MODELS) {
    REPORT(in, REFUSAL, "too-many-rows", "more than %d models, which is dodo's limit", MAX_MODELS);
    return;
  }
  buffer_add(&models->names, line->words[1].text, line->words[1].size);
  buffer_char(&models->names, 0);
  if (models->names.failed || !APPEND(*models, row)) text_out_of_memory(in);
}

/* The game looks only at how a line begins. */
static word first_letters(const text_line *line, size_t size) {
  word first = line->words[0];
  return (word){first.text, first.size < size ? first.size : size};
}

bool ide_opens_section(const text_line *line) {
  return line->count == 1 && word_index(line->words[0], sections) >= 0;
}

static void open_section(ide_reader *reader) {
  text_reader *in = &reader->in;
  word name = first_letters(&in->line, 4);
  int section = word_index(name, sections);
  if (section < 0) return;
  /* "Weapon models" is a title, but the game takes "weapon models" for weap. */
  if (!ide_opens_section(&in->line) && !word_is_exactly(name, sections[section])) return;
  reader->section = section;
  reader->section_line = in->number;
  text_check_bom(in, "the game skips this section");
  if (in->line.has_quotes) text_check_separators(in, 1, true);
  text_check_case(in, name, sections[section], MISREAD, "the game skips this section");
}

static void close_open_section(ide_reader *reader) {
  text_reader *in = &reader->in;
  REPORT(in, MISREAD, "unclosed-section",
         "the game is still in the %s section that line %d opens, and takes what follows for its "
         "rows; put a line with end before this one",
         sections[reader->section], reader->section_line);
  text_mend_insert(in, in->bom.text, "end");
  text_mend_insert(in, in->bom.text, text_newline(&in->text));
  reader->section = NO_SECTION;
}

static void read_line(ide_reader *reader) {
  text_reader *in = &reader->in;
  const text_line *line = &in->line;
  if (in->how.edition != DODO_AUTO && is_checked(reader)) text_check_line_size(in);
  if (is_checked(reader)) text_check_bom(in, "the game takes it for a model with a wrong id");
  if (is_checked(reader) && line->comment.size) text_check_comment(in, "a model");
  if (!line->count) return;
  if (reader->section != NO_SECTION && ide_opens_section(line)) close_open_section(reader);
  if (reader->section == NO_SECTION) {
    open_section(reader);
  } else if (word_is(first_letters(line, 3), "end")) {
    if (line->has_quotes) text_check_separators(in, 1, true);
    text_check_case(in, first_letters(line, 3), "end", MISREAD,
                    "the game misreads all that follows");
    reader->section = NO_SECTION;
  } else if (reader->section < PATH) {
    read_row(reader);
  }
}

bool ide_read(const dodo_file *file, const reading *how, model_list *models, dodo_error *error) {
  ide_reader reader = {.models = models,
                       .section = NO_SECTION,
                       .is_default = name_equal(file_base_name(file->name), "default.ide")};
  if (text_open(&reader.in, file, how, error)) {
    models->saw_default |= reader.is_default;
    models->saw_others |= !reader.is_default;
  }
  while (!reader.in.refused && text_next(&reader.in)) read_line(&reader);
  if (!reader.in.refused && !reader.section_line)
    text_report(&reader.in, 0, reader.is_default ? MISREAD : WARNING, "no-sections",
                "no section such as objs or weap was found, so the game gets no model from this "
                "file; is it a game's .ide file?");
  return text_close(&reader.in);
}

/* Of two with one id, the one that was read first has the earlier name. */
static int compare_models(const void *left, const void *right) {
  const ide_model *a = left, *b = right;
  return a->id != b->id ? a->id - b->id : (a->name > b->name) - (a->name < b->name);
}

void models_sort(model_list *models) {
  if (models->count) qsort(models->items, models->count, sizeof(ide_model), compare_models);
}

const ide_model *models_find(const model_list *models, int32_t id) {
  size_t low = 0;
  for (size_t high = models->count; low < high;) {
    size_t middle = (low + high) / 2;
    if (models->items[middle].id < id)
      low = middle + 1;
    else
      high = middle;
  }
  return low < models->count && models->items[low].id == id ? &models->items[low] : NULL;
}

const char *models_name(const model_list *models, const ide_model *it) {
  return models->names.bytes + it->name;
}

void models_free(model_list *models) {
  free(models->items);
  buffer_free(&models->names);
  name_map_free(&models->added);
}
