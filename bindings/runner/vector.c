#include "bindings/runner/vector.h"
#include "runtime/base/file.h"
#include "runtime/base/names.h"
#include "runtime/base/number.h"
#include "runtime/data/point.h"
#include "runtime/data/search.h"
#include "runtime/game/game.h"

#include <stdlib.h>
#include <string.h>

static const double POSITION_TOLERANCE = 0.05, FORWARD_TOLERANCE = 0.002;

typedef struct {
  const char *name;
  dodo_options options;
  buffer folder;
  unsigned headers; /* a bit for each line form that has been seen */
  dodo_game *game;  /* NULL until the first line with a frame */
  size_t expectations;
  dodo_error *error;
} scenario;

/* The words after a line's verb. */
typedef struct {
  const word *words;
  size_t count;
  double numbers[6];
  bool none; /* stands for the numbers that would follow */
} operands;

#define MALFORMED(in, ...) FAIL((in)->error, DODO_BAD_DATA, __VA_ARGS__)

static bool choose(scenario *in, word given, const char *const *names, const char *what,
                   int *index) {
  char name[41] = {0};
  memcpy(name, given.text, given.size < sizeof name ? given.size : sizeof name - 1);
  if (name_choose(names, name, what, index, in->error)) return true;
  in->error->status = DODO_BAD_DATA;
  return false;
}

static bool whole_number(scenario *in, word given, const char *what, int64_t least, int64_t most,
                         int64_t *value) {
  double number;
  if (!word_number(given, &number) || number != floor(number) || number < (double)least ||
      number > (double)most)
    return MALFORMED(in, "%s must be a whole number from %lld to %lld, not '%.*s'", what,
                     (long long)least, (long long)most, SHOW(given));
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

static bool set_game(scenario *in, const operands *given) {
  int index;
  if (!choose(in, given->words[0], (const char *const[]){"gta3", "vc", NULL}, "game", &index))
    return false;
  in->options.game = index ? DODO_VC : DODO_GTA3;
  return true;
}

static bool set_data(scenario *in, const operands *given) {
  word folder = words_up_to(given, given->count - 1);
  char *name = copy_bytes(folder.text, folder.size);
  if (!name) return FAIL_MEMORY(in->error);
  if (strcmp(name, SAMPLE_FOLDER) == 0)
    buffer_text(&in->folder, name);
  else
    file_beside(&in->folder, in->name, name);
  free(name);
  return buffer_ok(&in->folder, in->error);
}

static bool set_frame_ms(scenario *in, const operands *given) {
  int64_t ms;
  if (!whole_number(in, given->words[0], "frame_ms", 1, 60, &ms)) return false;
  in->options.frame_ms = (int)ms;
  return true;
}

static bool set_ground(scenario *in, const operands *given) {
  in->options.ground = given->numbers[0];
  return true;
}

static bool set_camera(scenario *in, const operands *given) {
  in->options.has_camera = true;
  in->options.camera = point_at(given->numbers);
  return true;
}

static bool set_destroyable(scenario *in, const operands *given) {
  int64_t on;
  if (!whole_number(in, given->words[0], "destroyable_airtrain", 0, 1, &on)) return false;
  in->options.destroyable_airtrain = on;
  return true;
}

/* ---- Actions ---- */

static bool choose_opcode(scenario *in, word given, const char *const *names, unsigned *id) {
  int index;
  if (in->options.game == DODO_VC) return MALFORMED(in, "only GTA III has the flight opcodes");
  if (!choose(in, given, names, "opcode for this verb", &index)) return false;
  *id = (unsigned)strtoul(names[index], NULL, 16);
  return true;
}

static bool run_do(scenario *in, const operands *given) {
  unsigned id;
  return choose_opcode(in, given->words[0], (const char *const[]){"033A", "0358", NULL}, &id) &&
         dodo_call(in->game, id, NULL, 0, NULL, in->error);
}

static bool run_rocket(scenario *in, const operands *given) {
  dodo_point direction = point_at(given->numbers + 3);
  if (fabs(point_length(direction) - 1) > 0.01)
    return MALFORMED(in, "the rocket's direction must have length 1");
  return dodo_fire_rocket(in->game, point_at(given->numbers), direction, in->error) ||
         in->error->status == DODO_ABSENT;
}

static bool run_flying(scenario *in, const operands *given) {
  int flying;
  return choose(in, given->words[0], truths, "truth value", &flying) &&
         dodo_set_player_flying(in->game, flying, in->error);
}

/* ---- Expectations ---- */

static bool expect_check(scenario *in, const operands *given) {
  unsigned id;
  int expected;
  bool actual;
  if (!choose_opcode(in, given->words[0], (const char *const[]){"033B", "033C", "0359", NULL},
                     &id) ||
      !choose(in, given->words[1], truths, "truth value", &expected) ||
      !dodo_call(in->game, id, NULL, 0, &actual, in->error))
    return false;
  return actual == expected || FAIL(in->error, DODO_FAULT, "%04X: expected %s, got %s", id,
                                    truths[expected], truths[actual]);
}

static bool expect_rockets(scenario *in, const operands *given) {
  int64_t expected;
  if (!whole_number(in, given->words[0], "the count", 0, MAX_ROCKETS, &expected)) return false;
  dodo_point positions[MAX_ROCKETS];
  int actual = (int)world_rockets(game_sky(in->game), positions);
  return actual == expected ||
         FAIL(in->error, DODO_FAULT, "rockets: expected %d, got %d", (int)expected, actual);
}

static void append_numbers(dodo_error *error, const double *numbers, size_t count) {
  if (!numbers) error_append(error, " none");
  for (size_t i = 0; numbers && i < count; i++)
    error_append(error, "%s %s", i == 3 ? " facing" : "", number_fixed(numbers[i], 4).text);
}

/* A position, and then perhaps a forward vector. NULL is an aircraft that is not there. */
static bool compare(scenario *in, const operands *given, const double *actual, size_t count) {
  const double *expected = given->none ? NULL : given->numbers;
  bool same = !expected == !actual;
  for (size_t i = 0; same && actual && i < count; i++)
    same = fabs(expected[i] - actual[i]) <= (i < 3 ? POSITION_TOLERANCE : FORWARD_TOLERANCE);
  if (same) return true;
  size_t last = given->count - (given->none ? 1 : count) - 1; /* of the words that name it */
  error_set(in->error, DODO_FAULT, "%.*s: expected", SHOW(words_up_to(given, last)));
  append_numbers(in->error, expected, count);
  error_append(in->error, ", got");
  append_numbers(in->error, actual, count);
  return false;
}

static bool expect_coords(scenario *in, const operands *given) {
  unsigned id;
  dodo_value out[3] = {0};
  if (!choose_opcode(in, given->words[0], (const char *const[]){"03A6", "035A", NULL}, &id))
    return false;
  if (dodo_call(in->game, id, out, COUNT(out), NULL, in->error))
    return compare(in, given, (double[]){out[0].f, out[1].f, out[2].f}, 3);
  return in->error->status == DODO_FAULT && compare(in, given, NULL, 3);
}

static bool expect_aircraft(scenario *in, const operands *given) {
  int kind;
  int64_t index;
  dodo_pose pose;
  if (!choose(in, given->words[0], kind_names, "kind of aircraft", &kind) ||
      !whole_number(in, given->words[1], "the index", 1, MAX_AIRCRAFT, &index))
    return false;
  if (!dodo_aircraft(in->game, (dodo_kind)kind, (int)index, &pose, in->error))
    return in->error->status == DODO_ABSENT && compare(in, given, NULL, 6);
  dodo_point at = pose.position, to = pose.forward;
  return compare(in, given, (double[]){at.x, at.y, at.z, to.x, to.y, to.z}, 6);
}

/* ---- Lines ---- */

typedef enum { NEEDED_HEADER, HEADER, ACTION, EXPECTATION } line_role;

typedef struct {
  const char *verb, *usage;
  line_role role;
  size_t words, numbers; /* the operands: so many words, and then so many numbers */
  bool (*run)(scenario *in, const operands *given);
} line_form;

static const line_form forms[] = {
    {"game", "game gta3|vc", NEEDED_HEADER, 1, 0, set_game},
    {"data", "data FOLDER", NEEDED_HEADER, 1, 0, set_data},
    {"frame_ms", "frame_ms N", NEEDED_HEADER, 1, 0, set_frame_ms},
    {"ground", "ground Z", HEADER, 0, 1, set_ground},
    {"camera", "camera X Y Z", HEADER, 0, 3, set_camera},
    {"destroyable_airtrain", "destroyable_airtrain 1", HEADER, 1, 0, set_destroyable},
    {"do", "FRAME do OPCODE", ACTION, 1, 0, run_do},
    {"rocket", "FRAME rocket X Y Z DX DY DZ", ACTION, 0, 6, run_rocket},
    {"flying", "FRAME flying true|false", ACTION, 1, 0, run_flying},
    {"check", "FRAME check OPCODE true|false", EXPECTATION, 2, 0, expect_check},
    {"rockets", "FRAME rockets N", EXPECTATION, 1, 0, expect_rockets},
    {"coords", "FRAME coords OPCODE X Y Z|none", EXPECTATION, 1, 3, expect_coords},
    {"aircraft", "FRAME aircraft KIND INDEX X Y Z FX FY FZ|none", EXPECTATION, 2, 6,
     expect_aircraft},
};

static const line_form *find_form(scenario *in, word verb) {
  const char *verbs[COUNT(forms) + 1] = {0};
  for (size_t i = 0; i < COUNT(forms); i++) verbs[i] = forms[i].verb;
  int index;
  return choose(in, verb, verbs, "word", &index) ? &forms[index] : NULL;
}

static bool read_operands(scenario *in, const line_form *form, operands *given) {
  given->none = form->role == EXPECTATION && form->numbers && given->count == form->words + 1 &&
                word_is(given->words[form->words], "none");
  if (given->none || (form->run == set_data && given->count)) return true;
  if (given->count != form->words + form->numbers)
    return MALFORMED(in, "expected '%s'", form->usage);
  for (size_t i = 0; i < form->numbers; i++)
    if (!word_number(given->words[form->words + i], &given->numbers[i]))
      return MALFORMED(in, "'%.*s' is not a number: expected '%s'",
                       SHOW(given->words[form->words + i]), form->usage);
  return true;
}

static bool note_header(scenario *in, const line_form *form) {
  unsigned bit = 1U << (form - forms);
  if (in->game) return MALFORMED(in, "'%s' must come before the first frame", form->verb);
  if (in->headers & bit) return MALFORMED(in, "'%s' is given twice", form->verb);
  in->headers |= bit;
  return true;
}

static bool open_game(scenario *in) {
  for (size_t i = 0; forms[i].role == NEEDED_HEADER; i++)
    if (!(in->headers & 1U << i))
      return MALFORMED(in, "a line '%s' must come before the first frame", forms[i].usage);
  dodo_options options = in->options;
  options.data = (const char *[]){in->folder.bytes};
  options.data_count = 1;
  in->game = dodo_new(dodo_opcodes(), &options, in->error);
  return in->game != NULL;
}

static bool reach_frame(scenario *in, word given) {
  int64_t frame;
  if (!whole_number(in, given, "the frame", 1, MAX_FRAME, &frame) || !(in->game || open_game(in)))
    return false;
  int64_t now = dodo_frame(in->game);
  if (frame < now)
    return MALFORMED(in, "frame %lld follows frame %lld: frames must never decrease",
                     (long long)frame, (long long)now);
  return dodo_step(in->game, frame - now, in->error);
}

static bool run_line(scenario *in, const text_line *line) {
  bool has_frame = word_is_number(line->words[0]);
  if (has_frame && line->count == 1) return MALFORMED(in, "a verb must follow the frame");
  const line_form *form = find_form(in, line->words[has_frame]);
  if (!form) return false;
  if (has_frame != (form->role >= ACTION)) return MALFORMED(in, "expected '%s'", form->usage);
  operands given = {line->words + has_frame + 1, line->count - has_frame - 1};
  if (!read_operands(in, form, &given) ||
      !(has_frame ? reach_frame(in, line->words[0]) : note_header(in, form)))
    return false;
  in->expectations += form->role == EXPECTATION;
  if (form->run(in, &given)) return true;
  if (in->error->status == DODO_FAULT)
    error_prepend(in->error, "frame %lld: ", (long long)dodo_frame(in->game));
  return false;
}

static bool run_lines(scenario *in, const char *at, const char *end) {
  for (int number = 1; at < end; number++) {
    text_line line;
    const char *start = at, *stop = text_line_end(start, end, &at);
    line_split(&line, (word){start, (size_t)(stop - start)});
    if (line.count == 0 || run_line(in, &line)) continue;
    error_prepend(in->error, "%s:%d: ", in->name, number);
    return false;
  }
  return in->expectations ||
         MALFORMED(in,
                   "%s: the vector expects nothing: add a check, coords, rockets or aircraft line",
                   in->name);
}

bool vector_run(const dodo_file *file, dodo_error *error) {
  scenario in = {file->name, dodo_defaults(), .error = error};
  in.options.ground = DODO_NO_GROUND;
  buffer text = {0};
  bool ok = text_decode(file, &text, error) &&
            run_lines(&in, buffer_string(&text), buffer_string(&text) + text.size);
  dodo_close(in.game);
  buffer_free(&in.folder);
  buffer_free(&text);
  return ok;
}
