/* dodo explain: finds the opcodes that the words mean. */
#include "bindings/cli/help.h"
#include "bindings/report/explanation.h"
#include "bindings/report/opcode_facts.h"
#include "bindings/report/output.h"
#include "runtime/base/names.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  opcode_set set; /* DODO_AUTO for any game */
  const char *const *words;
  int count;
  bool negated;
} query;

/* "033A", "33a", "0x033A" or "033A:". Without a digit it is a word, as "add" and "dead" are. */
static bool parse_number(const char *word, unsigned *number) {
  const char *digits = word + (word[0] == '0' && name_lower(word[1]) == 'x' ? 2 : 0);
  size_t size = strspn(digits, "0123456789ABCDEFabcdef");
  if (!size || size > 4 || digits[size + (digits[size] == ':')] || !strpbrk(word, "0123456789"))
    return false;
  *number = (unsigned)strtoul(digits, NULL, 16);
  return true;
}

static bool mentions(const char *text, const char *word) {
  return text && name_contains(text, word);
}

static bool fits_word(const opcode *op, const char *word) {
  if (op->doc && (mentions(op->doc->summary, word) || mentions(op->doc->traps, word))) return true;
  return mentions(op->name, word) ||
         ((op->flags & (OP_EXTENSION | OP_CLEO)) && mentions(opcode_mark(op), word));
}

static bool matches(const query *asked, const opcode *op) {
  for (int i = 0; i < asked->count; i++)
    if (!fits_word(op, asked->words[i])) return false;
  if (asked->set.edition != DODO_AUTO) return games_using(op) & 1U << asked->set.edition;
  /* An opcode that one game has lost is listed for the other alone. */
  if (op->flags & OP_NOT_ON_PC)
    return find_in_any_game(&(opcode_set){asked->set.table}, op->name, 0) == op;
  return games_using(op);
}

static int list_matches(const query *asked) {
  int found = 0;
  const char *heading = "";
  const opcode *op = NULL;
  for (size_t i = 0; (op = opcode_table_row(asked->set.table, i)); i++) {
    if (!matches(asked, op) || (!op->family && !asked->count)) continue;
    const char *family = op->family ? op->family : "Signature only";
    if (strcmp(family, heading) != 0) print_heading(stdout, heading = family);
    print_opcode_line(&asked->set, op);
    found++;
  }
  if (found) puts("\nFor one of them in full: dodo explain NUMBER");
  return found;
}

static int run(const invocation *call) {
  query asked = {{dodo_opcodes(), call->options.game, call->options.wiki_coordinates},
                 call->arguments,
                 call->argument_count};
  asked.negated = asked.count == 2 && name_equal(asked.words[0], "not");
  asked.words += asked.negated;
  asked.count -= asked.negated;
  const char *word = asked.count ? asked.words[0] : "";
  unsigned number = 0;
  bool numbered = asked.count == 1 && parse_number(word, &number);
  opcode_set set = asked.set;
  const opcode *op =
      asked.count == 1 ? find_in_any_game(&set, numbered ? NULL : word, number) : NULL;
  dodo_error error;
  if (op && (asked.set.edition == DODO_AUTO || asked.set.edition == set.edition))
    return print_explanation(&set, op, asked.negated || number & NOT_BIT, &error)
               ? EXIT_FINE
               : report_error(&error);
  if (!op && !(numbered && strlen(word) >= 4) && list_matches(&asked)) return EXIT_FINE;

  /* These lookups fail, and say which game has the opcode or which name is nearest. */
  if (asked.count > 1)
    error_set(&error, DODO_MISUSE, "no opcode's name or explanation has all of those words");
  else if (numbered && !op)
    error_set(&error, DODO_MISUSE, "dodo knows no opcode %04X in any game", number & ~NOT_BIT);
  else if (numbered)
    opcodes_by_id(&asked.set, number, &error);
  else
    opcodes_by_name(&asked.set, word, &error);
  return report_error(&error);
}

const command explain_command = {
    .name = "explain",
    .usage = "[OPCODE | WORD...]",
    .summary = "Say what an opcode does, byte by byte",
    .details = "Give an opcode's number or name, or words to search for. With nothing, it lists "
               "the opcodes that dodo runs.",
    .example = "dodo explain 033A\ndodo explain 833C\ndodo explain find_drug_plane_coordinates\n"
               "dodo explain ammo",
    .game_flags = "game wiki_coordinates",
    .max_arguments = -1,
    .run = run};
