#include "bindings/text/advice.h"
#include "bindings/text/opcode_facts.h"

static const struct {
  const char *rule;  /* or remedy */
  const char *text;  /* continues the first line of the message */
  bool shows_define; /* under it goes the line of Lua that would supply the opcode */
} table[] = {
    {"unknown-opcode", " (with --opcode, or in Lua with game:declare)"},
    {"not-in-game",
     ". If a plug-in supplies it, declare its signature with --opcode or game:declare"},
    {"no-handler",
     ". Skip all such with unknown_opcodes = \"skip\" (--unknown-opcodes skip), or supply it from Lua (--with FILE)",
     true},
    {"memory-opcode",
     ". Skip it with unknown_opcodes = \"skip\" (--unknown-opcodes skip), or supply it from Lua (--with FILE), with game:assume or like this",
     true},
    {"boot", "; add --boot, or in Lua boot = true"},
    {"wrong-game", " (on the command line, with --game)"},
    {"not-outside", "; replace it with game:define"},
    {"flow-opcode", "; Lua has if, while, game:wait and game:start"},
    {"no-wait", " (--max-instructions)"},
    {"time-limit", "; if it needs longer, raise timeout_ms (--timeout)"},
    {"host-thread", " (it is a Lua thread, from game:start)"},
};

void advice_add_source(buffer *out, const dodo_error *error) {
  if (!*error->source) return;
  buffer_printf(out, "\n%6d | %s", error->line, error->source);
  if (!error->column || (size_t)error->column > strlen(error->source) + 1) return;
  buffer_text(out, "\n       | ");
  for (int i = 0; i + 1 < error->column; i++)
    buffer_char(out, error->source[i] == '\t' ? '\t' : ' ');
  buffer_char(out, '^');
}

void advice_add(buffer *out, const dodo_error *error, const dodo_game *game) {
  const char *rest = error_cause(error) + strcspn(error_cause(error), "\n");
  buffer_add(out, error->message, (size_t)(rest - error->message));
  const dodo_opcode *op =
      game && error->opcode >= 0
          ? dodo_opcode_by_id(dodo_game_opcodes(game), (unsigned)error->opcode, NULL)
          : NULL;
  bool shows_define = false;
  for (size_t i = 0; i < COUNT(table); i++) {
    if (strcmp(table[i].rule, error->rule) != 0 && strcmp(table[i].rule, error->remedy) != 0)
      continue;
    buffer_text(out, table[i].text);
    shows_define = table[i].shows_define;
  }
  if (shows_define && op) {
    buffer_text(out, ":\n  ");
    add_define_line(out, op);
  } else if (error->status == DODO_FAULT && *error->rule) {
    buffer_printf(out, " [%s]", error->rule);
  }
  advice_add_source(out, error);
  buffer_text(out, rest);
}

void advice_add_sample(buffer *out, unsigned samples) {
  if (!samples) return;
  buffer_text(out, "note: this rests on dodo's invented sample of ");
  for (int i = 0; samples; i++, samples >>= 1)
    if (samples & 1) buffer_printf(out, "%s, ", dodo_data_name(i));
  buffer_text(out, "not on the game's; name your own files with --data or the option data\n");
}
