/* The rules about what a script prints: bad-format and missing-text. */
#include "runtime/check/script_rules.h"

enum { ADD_TEXT_LABEL = 0x0ADF };

static phrase string_of(const dodo_argument *it) {
  return phrase_of("%.*s", (int)it->text_size, it->text ? it->text : "");
}

/* Counts the operands that a format of printf's or scanf's kind takes; -1 if it is cut short. */
static int count_conversions(const char *format, bool scans) {
  int count = 0;
  for (const char *at = format; (at = strchr(at, '%')); at++) {
    int stars = 0;
    for (at++; *at && strchr("-+ #.*0123456789hlL", *at); at++) stars += *at == '*';
    if (scans && *at == '[') at += strcspn(at, "]");
    if (!*at) return -1;
    /* In printing a star takes one more operand, and in scanning it drops the result. */
    if (*at != '%') count += scans ? !stars : 1 + stars;
  }
  return count;
}

void check_format(script_checker *job, const dodo_instruction *in) {
  const dodo_argument *format = NULL;
  int given = 0;
  bool scans = false;
  EACH_ARGUMENT(it, in) {
    if (it->operand->type == DODO_OPERAND_STRING) format = it;
    given += it->operand->type == DODO_OPERAND_REST;
    scans |= it->operand->is_written;
  }
  int wanted = format ? count_conversions(string_of(format).text, scans) : 0;
  if (wanted < 0)
    WARN_AT(job, in, "bad-format",
            "the format of %s ends in the middle of a conversion, so CLEO reads on past its "
            "end, and shows rubbish or crashes; finish it, as in %%.1f, or write %%%% for a "
            "percent sign",
            in->op->name);
  else if (wanted > given)
    WARN_AT(job, in, "bad-format",
            "the format of %s wants %d operand%s but gets %d, so CLEO takes the code that "
            "follows for the rest, and the game can crash; add what is missing, or write %%%% "
            "for a percent sign",
            in->op->name, wanted, wanted == 1 ? "" : "s", given);
}

/* A key is reported once, where it is first used. Those that the script itself adds are known. With
 * .fxt files alone, a script that lacks many keys is taken to use the game's own texts as well. */
void check_text_keys(script_checker *job, const game_texts *texts) {
  enum { MANY_KEYS = 10 };
  name_map known = {0}; /* to the offset of a missing key's first use, plus 1 */
  size_t missing = 0;
  dodo_error ignored;
  EACH_REACHED(in, job->code) {
    if (in->op->id == ADD_TEXT_LABEL && in->count)
      job->found.failed |= !name_map_set(&known, string_of(in->arguments).text, 0, &ignored);
  }
  EACH_REACHED(in, job->code) {
    if (in->op->effect != DODO_DOES_SHOW_KEY && in->op->effect != DODO_DOES_PASS) continue;
    EACH_ARGUMENT(it, in) {
      phrase key = string_of(it);
      if (!*key.text || texts_find(texts, "", key.text) || name_map_find(&known, key.text))
        continue;
      job->found.failed |= !name_map_set(&known, key.text, in->offset + 1, &ignored);
      missing++;
    }
  }
  for (size_t i = 0; i < known.count && (texts->gxt.count || missing < MANY_KEYS); i++)
    if (known.entries[i].value)
      script_report(job, known.entries[i].value - 1, false, "missing-text",
                    "%s has the key %s, so the player sees no text or a note that it is missing; "
                    "correct the key, or add it to a .fxt file",
                    texts->gxt.count ? "no text"
                                     : "there is no american.gxt here, and no .fxt file",
                    known.entries[i].name);
  name_map_free(&known);
}
