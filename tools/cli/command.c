/* Sorts the words of a command line into flags and arguments. */
#include "runtime/base/names.h"
#include "runtime/base/number.h"
#include "tools/cli/flags.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  invocation *call;
  char **next, **end;
} parser;

static bool refuse_flag(const command *subject, const char *word, dodo_error *error) {
  char typo[2 * FLAG_SIZE];
  int size = (int)strcspn(word, "=");
  snprintf(typo, sizeof typo, "%s%.*s", word[1] == '-' ? "" : "-", size, word);
  suggestion nearest = {.typo = typo};
  known_flag known, best;
  for (size_t i = 0; flags_at(subject, i, &known); i++) {
    suggestion_offer(&nearest, known.spelling.text);
    /* `known` is written over in the next round, so the best so far is kept in a copy. */
    if (nearest.best != known.spelling.text) continue;
    best = known;
    nearest.best = best.spelling.text;
  }
  error_set(error, DODO_MISUSE, "unknown flag '%.*s'", size, word);
  suggestion_append(&nearest, error);
  return false;
}

/* The word is --name, -n, either with =VALUE, or -nVALUE. */
static bool find_flag(const command *subject, const char *word, known_flag *known,
                      dodo_error *error) {
  size_t size = strcspn(word, "=");
  for (size_t i = 0; flags_at(subject, i, known); i++) {
    if (word[1] == known->flag.letter &&
        (size == 2 || (known->flag.value && is_digit(word[2])) || word[1] == 'D'))
      return true;
    if (size == strlen(known->spelling.text) && memcmp(word, known->spelling.text, size) == 0)
      return true;
  }
  return refuse_flag(subject, word, error);
}

static const char *take_value(parser *from, const known_flag *known, const char *word,
                              dodo_error *error) {
  const char *equals = strchr(word, '=');
  if (!known->flag.value) {
    if (!equals) return "";
    error_set(error, DODO_MISUSE, "%s takes no value", known->spelling.text);
    return NULL;
  }
  if (word[1] != '-' && is_digit(word[2])) return word + 2;
  if (word[1] == 'D' && word[2] && word[2] != '=') return word + 2;
  if (equals && equals[1]) return equals + 1;
  if (!equals && from->next < from->end && **from->next && strncmp(*from->next, "--", 2) != 0)
    return *from->next++;
  error_set(error, DODO_MISUSE, "%s needs a value, as in %s %s", known->spelling.text,
            known->spelling.text, known->flag.value);
  return NULL;
}

static bool take_flag(parser *from, const char *word, dodo_error *error) {
  invocation *call = from->call;
  known_flag known;
  if (!find_flag(call->command, word, &known, error)) return false;
  const char *value = take_value(from, &known, word, error);
  if (!value) return false;
  const command_flag *flag = &known.flag;
  if (flag->choices) {
    int index = 0;
    if (!name_choose(flag->choices, value, flag->name, &index, error)) return false;
    value = flag->choices[index];
  }
  call->flag_names[call->flag_count] = flag->name;
  call->flag_values[call->flag_count++] = value;
  if (!known.option) return true;
  if (!flag->value) value = "1";
  return option_parse(&call->chosen, known.option, known.spelling.text, value, error);
}

static bool check_arguments(const invocation *call, dodo_error *error) {
  const command *subject = call->command;
  if (call->argument_count < subject->min_arguments)
    return FAIL(error, DODO_MISUSE, "missing argument");
  if (subject->max_arguments < 0 || call->argument_count <= subject->max_arguments) return true;
  return FAIL(error, DODO_MISUSE, "unexpected argument '%s'%s",
              call->arguments[subject->max_arguments],
              subject->takes_rest ? "; a script's own arguments go after --" : "");
}

/* One block holds all seven lists, each with room for every word. */
static bool make_lists(invocation *call, size_t room, dodo_error *error) {
  const char **block = (const char **)calloc(7 * room, sizeof *block);
  if (!block) return FAIL_MEMORY(error);
  call->arguments = block;
  call->rest = block + room;
  call->flag_names = block + 2 * room;
  call->flag_values = block + 3 * room;
  call->chosen.options.data = block + 4 * room;
  call->chosen.signatures = block + 5 * room;
  call->chosen.options.defines = block + 6 * room;
  return true;
}

static bool declare_opcodes(invocation *call, dodo_error *error) {
  call->opcodes =
      (dodo_opcode_set){dodo_opcodes(), call->options.game, call->options.wiki_coordinates};
  for (size_t i = 0; i < call->chosen.signature_count; i++) {
    const dodo_opcode_table *more =
        dodo_opcodes_with(call->opcodes.table, call->chosen.signatures[i], error);
    if (!more) return false;
    call->opcodes.table = more;
  }
  return true;
}

bool invocation_parse(invocation *call, int count, char **words, dodo_error *error) {
  parser from = {.call = call, .next = words, .end = words + count};
  call->chosen = default_settings();
  if (!make_lists(call, (size_t)count + 1, error)) return false;
  bool past_flags = false;
  while (from.next < from.end) {
    const char *word = *from.next++;
    if (past_flags && call->command->takes_rest)
      call->rest[call->rest_count++] = word;
    else if (past_flags || word[0] != '-' || !word[1])
      call->arguments[call->argument_count++] = word;
    else if (strcmp(word, "--") == 0)
      past_flags = true;
    else if (!take_flag(&from, word, error))
      return false;
  }
  call->options = call->chosen.options;
  return declare_opcodes(call, error) && check_arguments(call, error);
}

void invocation_free(invocation *call) {
  dodo_free_opcodes(call->opcodes.table);
  free((void *)call->arguments);
}
