/* The rules about what a script prints: bad-format and missing-text. */
#include "runtime/check/script_rules.h"

#include <string.h>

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
  if (!format || !format->text) return;
  char text[MAX_STRING + 1] = "";
  memcpy(text, format->text, format->text_size);
  int wanted = count_conversions(text, scans);
  if (wanted < 0)
    script_report(job, in->offset, false, "bad-format",
                  "the format of %s ends in the middle of a conversion, so CLEO reads on past its "
                  "end, and shows rubbish or crashes; finish it, as in %%.1f, or write %%%% for a "
                  "percent sign",
                  in->op->name);
  else if (wanted > given)
    script_report(
        job, in->offset, false, "bad-format",
        "the format of %s wants %d operand%s but gets %d, so CLEO takes the code that "
        "follows for the rest, and the game can crash; add what is missing, or write %%%% "
        "for a percent sign",
        in->op->name, wanted, wanted == 1 ? "" : "s", given);
}
