/* Lines to tokens. */
#include "runtime/compile/compiler.h"

/* Brackets and commas are blanks in this language. Old editors end a file with Ctrl+Z. */
static inline bool is_blank(char c) {
  return c == ' ' || c == '\t' || c == ',' || c == '(' || c == ')' || c == '\f' || c == '\x1A';
}

static bool starts_operator(char c) {
  return c == '+' || c == '-' || c == '*' || c == '/' || c == '=' || c == '<' || c == '>';
}

/* Letters come first, for speed: they are most of a source. */
static inline bool is_in_word(char c) {
  if (c > '>' && c <= '~') return true;
  return is_printable((uint8_t)c) && !is_blank(c) && !starts_operator(c) && c != '"';
}

/* The last three belong to other languages. As one token, each gets one error and not two. */
static size_t operator_size(const char *at) {
  static const char *const longer[] = {"+=@", "-=@", "+=", "-=", "*=", "/=", "=#", "+@",
                                       "-@",  "++",  "--", "<=", ">=", "==", "<>", "!="};
  for (size_t i = 0; at[1] != ' ' && i < COUNT(longer); i++)
    if (!strncmp(at, longer[i], strlen(longer[i]))) return strlen(longer[i]);
  return 1;
}

/* word = ["-" (digit | ".")] word_character*
 * The name of a file may also have a minus inside it: "car-park.sc". */
static size_t word_size(const char *at) {
  size_t size = 1;
  while (is_in_word(at[size])) size++;
  size_t end = size;
  while (at[end] == '-' || is_in_word(at[end])) end++;
  bool is_file = end > size && end > 3 && at[end - 3] == '.' && name_lower(at[end - 2]) == 's' &&
                 name_lower(at[end - 1]) == 'c';
  return is_file ? end : size;
}

/* Returns where the code goes on, which is the end of the line if the comment does not end in it.
 */
static const char *skip_block_comment(tokenizer *in, const char *at) {
  while (*at && in->comment_depth) {
    if (at[0] == '/' && at[1] == '/') return at + strlen(at);
    int change = at[0] == '/' && at[1] == '*' ? 1 : at[0] == '*' && at[1] == '/' ? -1 : 0;
    in->comment_depth += change;
    at += change ? 2 : 1;
  }
  return at;
}

static void refuse_character(compiler *c, location where, const char *at) {
  const char *pasted = pasted_character(at, strlen(at));
  if (pasted)
    REFUSE(c, where, "this is %s", pasted);
  else
    REFUSE(c, where, "only comments and strings may have a character outside printable ASCII");
}

/* Returns the number of tokens. Words that end in a colon are labels at the start of a line.
 * Lines that #ifdef leaves out may hold anything. */
static int split_line(compiler *c, const char *line) {
  tokenizer *in = &c->in;
  char *text = in->texts;
  int count = 0;
  const char *at = skip_block_comment(in, line);
  while (*at && !(at[0] == '/' && at[1] == '/')) {
    if (is_blank(*at)) {
      at++;
      continue;
    }
    token it = {TOKEN_WORD, text, {in->at.file, in->at.line, (int)(at - line) + 1}};
    if (at[0] == '/' && at[1] == '*') {
      in->comment_start = it.at;
      in->comment_depth = 1;
      at = skip_block_comment(in, at + 2);
      continue;
    }
    if (!is_printable((uint8_t)*at)) {
      if (!in->skipped_from) refuse_character(c, it.at, at);
      while (*at && !is_printable((uint8_t)*at)) at++;
      continue;
    }
    if (*at == ';' && !in->skipped_from) REFUSE(c, it.at, "a comment starts with //");
    size_t size;
    bool is_negative = at[0] == '-' && (is_digit(at[1]) || at[1] == '.');
    if (*at == '"') {
      it.kind = TOKEN_STRING;
      size = strcspn(++at, "\"");
      if (!at[size] && !in->skipped_from) REFUSE(c, it.at, "this string has no closing quote");
    } else if ((starts_operator(*at) && !is_negative) || (at[0] == '!' && at[1] == '=')) {
      it.kind = TOKEN_OPERATOR;
      size = operator_size(at);
    } else {
      size = word_size(at);
    }
    if (count < MAX_TOKENS && size <= MAX_TOKEN_SIZE) {
      memcpy(text, at, size);
      text[size] = 0;
      if (it.kind == TOKEN_WORD && at[size - 1] == ':' &&
          (!count || in->tokens[count - 1].kind == TOKEN_LABEL)) {
        it.kind = TOKEN_LABEL;
        text[size - 1] = 0;
      }
      text += size + 1;
      in->tokens[count++] = it;
    } else if (!in->skipped_from) {
      REFUSE(c, it.at, "dodo's limit for a line is %d words of %d characters", MAX_TOKENS,
             MAX_TOKEN_SIZE);
    }
    at += size + (it.kind == TOKEN_STRING && at[size]);
  }
  while (at > line && is_blank(at[-1])) at--;
  token end = {TOKEN_END, "", {in->at.file, in->at.line, (int)(at - line) + 1}};
  in->tokens[count] = in->tokens[count + 1] = in->tokens[count + 2] = end;
  return count;
}

/* As in gta3sc, a definition may be NAME=VALUE, although nothing reads the value. */
static bool is_defined(const compiler *c, const char *name) {
  const dodo_options *options = c->request->options;
  for (size_t i = 0; i < options->define_count; i++) {
    size_t size = strcspn(options->defines[i], "=");
    if (size == strlen(name) && !strncmp(options->defines[i], name, size)) return true;
  }
  return false;
}

/* directive = ("#ifdef" | "#ifndef") name | "#else" | "#endif" */
static void read_directive(compiler *c) {
  tokenizer *in = &c->in;
  const token *first = in->tokens, *word = first[0].text[1] ? first : first + 1;
  const char *name = word->text + (word == first);
  int count = count_tokens(word);
  directive *open = in->directive_depth ? &in->directives[in->directive_depth - 1] : NULL;
  if (name_equal(name, "ifdef") || name_equal(name, "ifndef")) {
    if (count != 2) REFUSE(c, first->at, "#%s takes one name", name);
    if (in->directive_depth == MAX_NESTING) {
      REFUSE(c, first->at, "#ifdef is nested more than %d deep, which is dodo's limit",
             MAX_NESTING);
      return;
    }
    bool is_taken = is_defined(c, word[1].text) == name_equal(name, "ifdef");
    in->directives[in->directive_depth++] = (directive){first->at, is_taken};
    if (!is_taken && !in->skipped_from) in->skipped_from = in->directive_depth;
  } else if (!name_equal(name, "else") && !name_equal(name, "endif")) {
    if (!in->skipped_from)
      REFUSE(c, first->at, "there is no #%s, only #ifdef, #ifndef, #else and #endif", name);
  } else if (!open || (open->has_else && name_equal(name, "else"))) {
    REFUSE(c, first->at, "this #%s has no #ifdef", name);
  } else {
    if (in->skipped_from == in->directive_depth) in->skipped_from = 0;
    open->has_else = true;
    if (name_equal(name, "endif"))
      in->directive_depth--;
    else if (open->is_taken && !in->skipped_from)
      in->skipped_from = in->directive_depth;
  }
}

void next_line(compiler *c) {
  tokenizer *in = &c->in;
  const dodo_source *source = &c->out->names.sources.items[in->at.file];
  c->token = in->tokens;
  while (in->at.line < source->line_count && !c->has_stopped) {
    if (!split_line(c, source->lines[in->at.line++])) continue;
    if (in->tokens->kind == TOKEN_WORD && in->tokens->text[0] == '#')
      read_directive(c);
    else if (!in->skipped_from)
      return;
  }
  /* Either mistake may have hidden the rest of the file, so further errors would mislead. */
  if (in->comment_depth)
    REFUSE(c, in->comment_start, "this comment has no closing */");
  else if (in->directive_depth)
    REFUSE(c, in->directives[in->directive_depth - 1].at, "this #ifdef has no #endif");
  if (in->comment_depth || in->directive_depth) c->has_stopped = c->lacks_names = true;
  split_line(c, "");
}

int count_tokens(const token *first) {
  int count = 0;
  while (first[count].kind != TOKEN_END) count++;
  return count;
}

void expect_end(compiler *c, const token *it) {
  if (it->kind != TOKEN_END) REFUSE(c, it->at, "expected the end of the line, not '%s'", it->text);
}
