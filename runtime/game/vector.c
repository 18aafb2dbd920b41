/* Reads a .vec or .expect file, and runs it on an engine. */
#include "runtime/data/reader.h"
#include "runtime/dodo_engine.h"
#include "runtime/game/option_table.h"
#include "runtime/world/sky/world.h"

static const int64_t LAST_FRAME = INT64_C(1) << 51; /* as far as a game can step */
static const double POSITION_TOLERANCE = 0.05, FORWARD_TOLERANCE = 0.002, FIELD_TOLERANCE = 0.0001;

/* ---- dodo as an engine ---- */

typedef struct {
  dodo_game *game;
  dodo_error *error;
  bool is_cleo;
} own_engine;

/* Returns `ok`. A failure with the status `answer` is an ordinary "no", so its error is cleared. */
static bool succeeds(own_engine *own, bool ok, dodo_status answer) {
  if (ok || own->error->status == answer) own->error->status = DODO_OK;
  return ok;
}

static void own_open(void *user, const dodo_options *options, dodo_error *error) {
  own_engine *own = user;
  *own = (own_engine){dodo_new(dodo_opcodes(), options, error), error};
  succeeds(own, own->game != NULL, DODO_OK);
}

static void own_close(void *user) {
  dodo_close(((own_engine *)user)->game);
}

static void own_step(void *user, int64_t frames) {
  own_engine *own = user;
  succeeds(own, dodo_step(own->game, frames, own->error), DODO_OK);
}

static bool own_run_opcode(void *user, unsigned id, dodo_point *position) {
  own_engine *own = user;
  bool locates = id == 0x035A || id == 0x03A6, flag = false;
  dodo_value out[3] = {0};
  bool ok = dodo_call(own->game, id, out, locates ? COUNT(out) : 0, &flag, own->error);
  *position = (dodo_point){out[0].f, out[1].f, out[2].f};
  return succeeds(own, ok, locates ? DODO_FAULT : DODO_OK) && (locates || flag);
}

static void own_fire_rocket(void *user, dodo_point from, dodo_point direction) {
  own_engine *own = user;
  succeeds(own, dodo_fire_rocket(own->game, from, direction, own->error), DODO_ABSENT);
}

static int own_count_rockets(void *user) {
  dodo_point positions[DODO_MAX_ROCKETS];
  return (int)dodo_rockets(((own_engine *)user)->game, positions);
}

static bool own_find_aircraft(void *user, dodo_kind kind, int index, dodo_pose *pose) {
  own_engine *own = user;
  return succeeds(own, dodo_aircraft(own->game, kind, index, pose, own->error), DODO_ABSENT);
}

static void own_set_player_flying(void *user, bool flying) {
  own_engine *own = user;
  succeeds(own, dodo_set_player_flying(own->game, flying, own->error), DODO_OK);
}

static bool own_find_weapon(void *user, int type, int skill, const char *field, double *value) {
  own_engine *own = user;
  return succeeds(own, dodo_weapon(own->game, type, skill, field, value, own->error), DODO_ABSENT);
}

static void own_load_script(void *user, const char *path, bool is_cleo) {
  own_engine *own = user;
  own->is_cleo = is_cleo;
  succeeds(own, dodo_load(own->game, path, -1, own->error), DODO_OK);
}

static uint32_t own_read_variable(void *user, uint32_t place) {
  own_engine *own = user;
  dodo_thread first = {0};
  dodo_value value = {0};
  bool ok = own->is_cleo ? dodo_get_thread(own->game, 1, &first, own->error)
                         : dodo_global(own->game, place, &value, own->error);
  if (!succeeds(own, ok, DODO_OK)) own->error->status = DODO_FAULT;
  return (uint32_t)(own->is_cleo && place < DODO_LOCALS ? first.locals[place] : value).i;
}

/* ---- Words ---- */

typedef struct {
  const char *name;
  const dodo_engine *engine;
  settings chosen;
  disk_path folder;
  const char *folders[1];
  unsigned headers; /* a bit for each option that has been given */
  int64_t frame;    /* 0 until the engine is opened, by the first line with a frame */
  size_t expectations;
  dodo_error *error;
} scenario;

/* What a word may be: one of `names`, whose index is its value, or else a whole number. */
typedef struct {
  const char *what;
  const char *const *names;
  int64_t least, most;
} word_form;

/* The words after a line's verb. */
typedef struct {
  const word *words;
  size_t count;
  const struct line_form *form;
  int64_t values[2]; /* of the first words */
  double numbers[6];
  bool none; /* stands for the numbers that would follow */
} operands;

typedef struct line_form {
  const char *verb, *usage;
  enum { ACTION, EXPECTATION } role;
  size_t words, numbers; /* the operands: so many words, and then so many numbers */
  bool (*run)(scenario *in, const operands *given);
  word_form first[2];
} line_form;

#define MALFORMED(in, ...) FAIL((in)->error, DODO_BAD_DATA, __VA_ARGS__)

static bool read_value(scenario *in, word given, word_form form, int64_t *value) {
  if (form.names) {
    char name[41];
    int index = 0;
    snprintf(name, sizeof name, "%.*s", (int)given.size, given.text);
    bool ok = name_choose(form.names, name, form.what, &index, in->error);
    if (!ok) in->error->status = DODO_BAD_DATA;
    *value = index;
    return ok;
  }
  double number;
  if (!word_number(given, &number) || number != floor(number) || number < (double)form.least ||
      number > (double)form.most)
    return MALFORMED(in, "%s must be a whole number from %lld to %lld, not '%.*s'", form.what,
                     (long long)form.least, (long long)form.most, SHOW(given));
  *value = (int64_t)number;
  return true;
}

static const char *const truths[] = {"false", "true", NULL};

static dodo_point point_at(const double *numbers) {
  return (dodo_point){numbers[0], numbers[1], numbers[2]};
}

/* The text from the first word to the end of another, blanks included. */
static word words_up_to(const operands *given, size_t last) {
  const char *start = given->words[0].text;
  return (word){start, (size_t)(given->words[last].text - start) + given->words[last].size};
}

/* ---- Header lines ---- */

static bool set_folder(scenario *in, const operands *given) {
  word folder = words_up_to(given, given->count - 1);
  snprintf(in->folder.text, sizeof in->folder.text, "%.*s", (int)folder.size, folder.text);
  if (!word_is_exactly(folder, DODO_SAMPLE)) in->folder = path_beside(in->name, in->folder.text);
  in->folders[0] = in->folder.text;
  in->chosen.options.data_count = 1;
  return true;
}

/* Spells the words as a flag's value: commas between them, decimal points, and 33 for 33.0. */
static void spell_value(buffer *out, const operands *given) {
  for (size_t i = 0; i < given->count; i++) {
    word part = given->words[i];
    int32_t whole;
    if (i) buffer_char(out, ',');
    if (word_integer(part, &whole))
      buffer_printf(out, "%ld", (long)whole);
    else
      for (size_t at = 0; at < part.size; at++)
        buffer_char(out, (char)(part.text[at] == ',' ? '.' : part.text[at]));
  }
}

static bool set_option(scenario *in, const game_option *option, const operands *given) {
  unsigned bit = 1U << (option - game_option_table);
  if (in->frame) return MALFORMED(in, "'%s' must come before the first frame", option->name);
  if (in->headers & bit) return MALFORMED(in, "'%s' is given twice", option->name);
  in->headers |= bit;
  if (option->type == OPTION_CAMERA && given->count != 3)
    return MALFORMED(in, "expected '%s X Y Z'", option->name);
  if (!given->count) return MALFORMED(in, "a value must follow '%s'", option->name);
  if (option->type == OPTION_FOLDERS) return set_folder(in, given);
  buffer value = {0};
  spell_value(&value, given);
  bool ok = buffer_ok(&value, in->error) &&
            option_parse(&in->chosen, option, option->name, value.bytes, in->error);
  buffer_free(&value);
  if (!ok && in->error->status == DODO_MISUSE) in->error->status = DODO_BAD_DATA;
  return ok;
}

/* ---- Actions and expectations ---- */

/* Fails unless the engine has that function. */
#define HAS(in, function) \
  ((in)->engine->function || FAIL((in)->error, DODO_ABSENT, "the engine has no " #function))

/* An engine reports a failure by filling in the error that it was opened with. */
static bool is_fine(const scenario *in) {
  return in->error->status == DODO_OK;
}

static bool run_rocket(scenario *in, const operands *given) {
  dodo_point direction = point_at(given->numbers + 3);
  if (fabs(point_length(direction) - 1) > 0.01)
    return MALFORMED(in, "the rocket's direction must have length 1");
  if (!HAS(in, fire_rocket)) return false;
  in->engine->fire_rocket(in->engine->user, point_at(given->numbers), direction);
  return is_fine(in);
}

static bool run_flying(scenario *in, const operands *given) {
  if (!HAS(in, set_player_flying)) return false;
  in->engine->set_player_flying(in->engine->user, given->values[0]);
  return is_fine(in);
}

static bool expect_rockets(scenario *in, const operands *given) {
  if (!HAS(in, count_rockets)) return false;
  int expected = (int)given->values[0], actual = in->engine->count_rockets(in->engine->user);
  return is_fine(in) &&
         (actual == expected ||
          FAIL(in->error, DODO_FAULT, "rockets: expected %d, got %d", expected, actual));
}

static void append_numbers(dodo_error *error, const double *numbers, size_t count) {
  if (!numbers) error_append(error, " none");
  for (size_t i = 0; numbers && i < count; i++)
    error_append(error, "%s %s", i == 3 ? " facing" : "", number_fixed(numbers[i], 4).text);
}

/* A weapon's field, or a position and then perhaps a forward vector. NULL stands for none. */
static bool compare(scenario *in, const operands *given, const double *actual, size_t count) {
  const double *expected = given->none ? NULL : given->numbers;
  bool same = !expected == !actual;
  for (size_t i = 0; same && actual && i < count; i++)
    same = fabs(expected[i] - actual[i]) <= (count == 1 ? FIELD_TOLERANCE
                                             : i < 3    ? POSITION_TOLERANCE
                                                        : FORWARD_TOLERANCE);
  if (same) return true;
  size_t last = given->count - (given->none ? 1 : count) - 1; /* of the words that name it */
  error_set(in->error, DODO_FAULT, "%.*s: expected", SHOW(words_up_to(given, last)));
  append_numbers(in->error, expected, count);
  error_append(in->error, ", got");
  append_numbers(in->error, actual, count);
  return false;
}

/* An opcode's line expects nothing, or its condition, or a position. */
static bool run_opcode(scenario *in, const operands *given) {
  if (in->chosen.options.game != DODO_GTA3)
    return MALFORMED(in, "only GTA III has the flight opcodes");
  if (!HAS(in, run_opcode)) return false;
  unsigned id = (unsigned)strtoul(given->form->first[0].names[given->values[0]], NULL, 16);
  dodo_point at = {0};
  bool answer = in->engine->run_opcode(in->engine->user, id, &at);
  if (!is_fine(in) || given->form->role == ACTION) return is_fine(in);
  if (given->form->numbers)
    return compare(in, given, answer ? (double[]){at.x, at.y, at.z} : NULL, 3);
  return answer == given->values[1] || FAIL(in->error, DODO_FAULT, "%.*s: expected %s, got %s",
                                            SHOW(given->words[0]), truths[!answer], truths[answer]);
}

static bool expect_aircraft(scenario *in, const operands *given) {
  if (!HAS(in, find_aircraft)) return false;
  dodo_pose pose = {(dodo_kind)given->values[0], (int)given->values[1]};
  bool found = in->engine->find_aircraft(in->engine->user, pose.kind, pose.index, &pose);
  dodo_point at = pose.position, to = pose.forward;
  return is_fine(in) &&
         compare(in, given, found ? (double[]){at.x, at.y, at.z, to.x, to.y, to.z} : NULL, 6);
}

static bool expect_weapon(scenario *in, const operands *given) {
  const char *fields[DODO_NUMBER_FIELDS + 1] = {0};
  for (int i = 0; i < DODO_NUMBER_FIELDS; i++) fields[i] = dodo_field_name(i);
  int64_t field;
  if (!read_value(in, given->words[2], (word_form){"numeric field", fields}, &field) ||
      !HAS(in, find_weapon))
    return false;
  double value = 0;
  bool found = in->engine->find_weapon(in->engine->user, (int)given->values[0],
                                       (int)given->values[1], fields[field], &value);
  return is_fine(in) && compare(in, given, found ? &value : NULL, 1);
}

/* ---- Lines ---- */

// clang-format off
#define OPCODES(...) {"opcode for this verb", (const char *const[]){__VA_ARGS__, NULL}}

static const line_form forms[] = {
    {"do", "FRAME do OPCODE", ACTION, 1, 0, run_opcode, {OPCODES("033A", "0358")}},
    {"rocket", "FRAME rocket X Y Z DX DY DZ", ACTION, 0, 6, run_rocket},
    {"flying", "FRAME flying true|false", ACTION, 1, 0, run_flying, {{"truth value", truths}}},
    {"check", "FRAME check OPCODE true|false", EXPECTATION, 2, 0, run_opcode,
     {OPCODES("033B", "033C", "0359"), {"truth value", truths}}},
    {"rockets", "FRAME rockets N", EXPECTATION, 1, 0, expect_rockets,
     {{"the count", .most = DODO_MAX_ROCKETS}}},
    {"coords", "FRAME coords OPCODE X Y Z|none", EXPECTATION, 1, 3, run_opcode,
     {OPCODES("03A6", "035A")}},
    {"aircraft", "FRAME aircraft KIND INDEX X Y Z FX FY FZ|none", EXPECTATION, 2, 6,
     expect_aircraft, {{"kind of aircraft", kind_names}, {"the index", NULL, 1, MAX_AIRCRAFT}}},
    {"weapon", "FRAME weapon TYPE SKILL FIELD VALUE|none", EXPECTATION, 3, 1, expect_weapon,
     {{"the type", .most = INT32_MAX}, {"the skill", .most = 3}}}};
// clang-format on

/* A line's verb is one of the forms, or else an option. Sets one of the two. */
static bool find_verb(scenario *in, word verb, const line_form **form, const game_option **option) {
  enum { MAX_VERBS = 32 };
  const char *verbs[MAX_VERBS] = {0};
  const game_option *options[MAX_VERBS] = {0};
  size_t count = 0;
  for (; count < COUNT(forms); count++) verbs[count] = forms[count].verb;
  for (const game_option *row = game_option_table; row->name; row++) {
    if (!(row->places & IN_VECTOR)) continue;
    options[count] = row;
    verbs[count++] = row->name;
  }
  int64_t index;
  if (!read_value(in, verb, (word_form){"word", verbs}, &index)) return false;
  *option = options[index];
  *form = *option ? NULL : &forms[index];
  return true;
}

static bool read_operands(scenario *in, operands *given) {
  const line_form *form = given->form;
  given->none = form->role == EXPECTATION && form->numbers && given->count == form->words + 1 &&
                word_is(given->words[form->words], "none");
  if (!given->none && given->count != form->words + form->numbers)
    return MALFORMED(in, "expected '%s'", form->usage);
  for (size_t i = 0; !given->none && i < form->numbers; i++)
    if (!word_number(given->words[form->words + i], &given->numbers[i]))
      return MALFORMED(in, "'%.*s' is not a number: expected '%s'",
                       SHOW(given->words[form->words + i]), form->usage);
  for (size_t i = 0; i < COUNT(form->first) && form->first[i].what; i++)
    if (!read_value(in, given->words[i], form->first[i], &given->values[i])) return false;
  return true;
}

static bool open_engine(scenario *in) {
  const dodo_options *options = &in->chosen.options;
  const char *missing = options->game == DODO_AUTO ? "game gta3|vc"
                        : !options->data_count     ? "data FOLDER"
                        : !options->frame_ms       ? "frame_ms N"
                                                   : NULL;
  if (missing) return MALFORMED(in, "a line '%s' must come before the first frame", missing);
  in->frame = 1;
  in->engine->open(in->engine->user, options, in->error);
  return is_fine(in);
}

static bool reach_frame(scenario *in, word given) {
  int64_t frame;
  if (!read_value(in, given, (word_form){"the frame", NULL, 1, LAST_FRAME}, &frame) ||
      !(in->frame || open_engine(in)))
    return false;
  if (frame < in->frame)
    return MALFORMED(in, "frame %lld follows frame %lld: frames must never decrease",
                     (long long)frame, (long long)in->frame);
  if (frame > in->frame) in->engine->step(in->engine->user, frame - in->frame);
  in->frame = frame;
  return is_fine(in);
}

/* 1,250 is 1.25 only where another number of the line shows that commas are decimal. */
static bool check_commas(scenario *in, const text_line *line) {
  word doubtful = line_use_of_mark(line, ',', INFINITY).grouped;
  return !doubtful.size ||
         MALFORMED(in,
                   "the comma in '%.*s' may be decimal or may group thousands: write a "
                   "decimal point, or no comma",
                   SHOW(doubtful));
}

static bool run_line(scenario *in, const text_line *line) {
  if (!check_commas(in, line)) return false;
  bool has_frame = word_is_number(line->words[0]);
  if (has_frame && line->count == 1) return MALFORMED(in, "a verb must follow the frame");
  const line_form *form;
  const game_option *option;
  if (!find_verb(in, line->words[has_frame], &form, &option)) return false;
  operands given = {line->words + has_frame + 1, line->count - has_frame - 1, form};
  if (option && has_frame) return MALFORMED(in, "'%s' is a header, and has no frame", option->name);
  if (option) return set_option(in, option, &given);
  if (!has_frame) return MALFORMED(in, "expected '%s'", form->usage);
  if (in->chosen.options.game == DODO_SA && form->run != expect_weapon)
    return MALFORMED(in, "only gta3 and vc have aircraft");
  if (!read_operands(in, &given) || !reach_frame(in, line->words[0])) return false;
  in->expectations += form->role == EXPECTATION;
  if (form->run(in, &given)) return true;
  if (in->error->status == DODO_FAULT)
    error_prepend(in->error, "frame %lld: ", (long long)in->frame);
  return false;
}

/* ---- Recorded programs ---- */

/* The game of a file named NAME.GAME.expect, or DODO_AUTO for any other name. */
static dodo_edition game_of_program(const char *path) {
  if (name_ends_with(path, ".gta3.expect")) return DODO_GTA3;
  return name_ends_with(path, ".vc.expect") ? DODO_VC : DODO_AUTO;
}

static bool run_program(scenario *in, word frames) {
  int64_t count;
  if (!read_value(in, frames, (word_form){"the number of frames", NULL, 1, LAST_FRAME}, &count) ||
      !HAS(in, load_script) || !HAS(in, read_variable) || !open_engine(in))
    return false;
  disk_path path;
  int stem = (int)(strlen(in->name) - strlen("expect"));
  snprintf(path.text, sizeof path.text, "%.*scs", stem, in->name);
  bool is_cleo = platform_kind(path.text) != ENTRY_MISSING;
  if (!is_cleo) snprintf(path.text, sizeof path.text, "%.*sscm", stem, in->name);
  in->engine->load_script(in->engine->user, path.text, is_cleo);
  if (is_fine(in)) in->engine->step(in->engine->user, count);
  return is_fine(in);
}

/* A line of a .expect file is a header, then `frames N`, and after that a variable and its bits. */
static bool run_program_line(scenario *in, const text_line *line) {
  const word *words = line->words;
  if (!in->frame && line->count == 2 && word_is(words[0], "frames"))
    return run_program(in, words[1]);
  if (!word_is_number(words[0])) return run_line(in, line);
  int64_t place;
  uint32_t expected;
  if (!in->frame || line->count != 2 || !parse_digits(words[1].text, words[1].size, 16, &expected))
    return MALFORMED(in, "expected 'frames N', and then lines of 'VARIABLE HEXADECIMAL_BITS'");
  if (!read_value(in, words[0], (word_form){"the variable", .most = UINT16_MAX}, &place))
    return false;
  uint32_t actual = in->engine->read_variable(in->engine->user, (uint32_t)place);
  in->expectations++;
  return is_fine(in) && (actual == expected ||
                         FAIL(in->error, DODO_FAULT, "variable %d: expected %08lX, got %08lX",
                              (int)place, (unsigned long)expected, (unsigned long)actual));
}

/* ---- A file ---- */

bool dodo_is_vector(const char *path) {
  return path && (name_ends_with(path, ".vec") || game_of_program(path) != DODO_AUTO);
}

bool dodo_run_vector(const dodo_engine *engine, const dodo_file *file, dodo_error *error) {
  CHECK_GIVEN(error, file && file->name && (file->bytes || !file->size) &&
                         (!engine || (engine->open && engine->step)));
  own_engine own = {0};
  const dodo_engine itself = {&own,
                              own_open,
                              own_close,
                              own_step,
                              own_run_opcode,
                              own_fire_rocket,
                              own_count_rockets,
                              own_find_aircraft,
                              own_set_player_flying,
                              NULL,
                              own_find_weapon,
                              own_load_script,
                              own_read_variable};
  scenario in = {file->name, engine ? engine : &itself, default_settings(),
                 .folders = {DODO_SAMPLE}, .error = error};
  dodo_options *options = &in.chosen.options;
  options->ground = DODO_NO_GROUND;
  options->game = game_of_program(file->name);
  options->data = in.folders;
  options->data_count = options->game != DODO_AUTO; /* a program runs on the sample */
  if (options->game == DODO_AUTO) options->frame_ms = 0;
  error_clear(error);
  text_reader text;
  bool is_program = options->game != DODO_AUTO, ok = text_open(&text, file, &(reading){0}, error);
  while (ok && text_next(&text)) {
    ok = !text.line.count || (is_program ? run_program_line : run_line)(&in, &text.line);
    if (!ok) error_at_line(error, in.name, text.number);
  }
  if (ok && !in.expectations)
    ok = FAIL_AT(error, in.name, 0, DODO_BAD_DATA,
                 "the vector expects nothing: add a check, coords, rockets, aircraft or weapon "
                 "line");
  if (in.frame && in.engine->close) in.engine->close(in.engine->user);
  text_close(&text);
  return ok && is_fine(&in);
}

/* ---- A folder of vectors ---- */

typedef struct {
  const dodo_engine *engine;
  dodo_score *score;
} suite;

static void run_and_score(const suite *all, const char *path) {
  dodo_error outcome;
  buffer text = {0};
  if (file_read(path, &text, &outcome) &&
      dodo_run_vector(all->engine, &(dodo_file){path, buffer_string(&text), text.size}, &outcome))
    all->score->passed++;
  else if (outcome.status == DODO_ABSENT)
    all->score->skipped++;
  else
    all->score->failed++;
  buffer_free(&text);
  if (all->engine && all->engine->report) all->engine->report(all->engine->user, path, &outcome);
}

static bool run_if_vector(void *user, const char *path, UNUSED entry_kind kind,
                          UNUSED dodo_error *error) {
  if (dodo_is_vector(path)) run_and_score(user, path);
  return true;
}

bool dodo_run_vectors(const dodo_engine *engine, const char *path, dodo_score *score,
                      dodo_error *error) {
  CHECK_GIVEN(error, path && score);
  *score = (dodo_score){0};
  suite all = {engine, score};
  if (platform_kind(path) == ENTRY_FILE)
    run_and_score(&all, path);
  else if (!folder_walk(path, &(folder_visitor){run_if_vector, &all}, error))
    return false;
  if (score->failed)
    return FAIL(error, DODO_FAULT, "%d of the vectors in %s failed", score->failed, path);
  return score->passed ||
         FAIL(error, DODO_ABSENT, "%s holds no vector that the engine can run", path);
}
