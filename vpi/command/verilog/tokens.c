#include "command/verilog/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/name_set.h"
#include "base/text.h"

enum { END_PADDING = 4 };

static const char keywords[] =
    "always always_comb always_ff always_latch and assign automatic begin buf bufif0 bufif1 case "
    "casex casez cmos default defparam else end endcase endfunction endgenerate endinterface "
    "endmodule endpackage endprimitive endprogram endtask for function generate genvar if initial "
    "inout input integer localparam macromodule modport module nand negedge nmos nor not notif0 "
    "notif1 or output parameter pmos posedge primitive pulldown pullup real reg signed task time "
    "tran tranif0 tranif1 tri typedef wire xnor xor";
static const char new_keywords[] =
    "assert assume before bind bins bit break byte checker class const context continue cover "
    "cross dist do expect export extends final global import inside int join_any let local logic "
    "matches new null packed priority program property protected pure rand ref restrict return "
    "sequence soft solve static string strong struct super tagged this type union unique until "
    "var virtual void weak wildcard with within";

struct lexer {
    struct tokens *tokens;
    const struct words *sources;
    const char *text, *at;
    char *spelling; /* where the next token's text is stored */
    int line, sources_begun;
    bool is_in_macro;
};

static enum token_kind kind_of_word(const char *word)
{
    static const char *const rows[] = {
        [TOKEN_NEW_KEYWORD] = new_keywords, [TOKEN_KEYWORD] = keywords};
    static struct word_table reserved = {rows, COUNT_OF(rows)};
    return word_table_find(&reserved, word, TOKEN_NAME);
}

static void move_to(struct lexer *lexer, const char *end)
{
    for (; lexer->at < end; lexer->at++)
        lexer->line += *lexer->at == '\n';
}

static const char *past(const char *at, const char *ending)
{
    const char *found = strstr(at, ending);
    return found ? found + strlen(ending) : at + strlen(at);
}

static void skip_blanks(struct lexer *lexer)
{
    while (*lexer->at) {
        const char *at = lexer->at;
        if (*at == '\n')
            lexer->is_in_macro = false;
        if ((unsigned char)*at <= ' ')
            move_to(lexer, at + 1);
        else if (at[0] == '\\' && (at[1] == '\n' || at[1] == '\r'))
            move_to(lexer, past(at, "\n"));
        else if (at[0] == '/' && at[1] == '/')
            move_to(lexer, at + strcspn(at, "\n"));
        else if (at[0] == '/' && at[1] == '*')
            move_to(lexer, past(at + 2, "*/"));
        else if (at[0] == '(' && at[1] == '*' && at[2 + strspn(at + 2, " \t\r\n")] != ')')
            move_to(lexer, past(at, "*)"));
        else
            return;
    }
}

static const char *end_of_word(const char *at)
{
    while (isalnum((unsigned char)*at) || *at == '_' || *at == '$')
        at++;
    return at;
}

static const char *end_of_token(const char *at)
{
    static const char *const operators[] = {"===", "!==", "==", "!=", "<=", ">=", "::", "++",
                                            "--",  "+=",  "-=", "|=", "&=", "^=", "'{", ".*"};
    if (*at == '"') {
        for (at++; *at && *at != '"' && *at != '\n'; at++)
            if (*at == '\\' && at[1])
                at++;
        return *at == '"' ? at + 1 : at;
    }
    if (*at == '\\')
        return at + strcspn(at, " \t\r\n");
    const char *end = end_of_word(*at == '`' ? at + 1 : at);
    if (*end == '\'' && end[1] != '{' && (end == at || isdigit((unsigned char)*at)))
        return end_of_word(end + 1); /* a number such as 8'hff or '0 */
    for (int i = 0; end == at && i < COUNT_OF(operators); i++)
        if (*at == *operators[i] && string_starts_with(at, operators[i]))
            return at + strlen(operators[i]);
    return end > at ? end : at + 1;
}

static void add_token(struct lexer *lexer, enum token_kind kind)
{
    struct tokens *tokens = lexer->tokens;
    const char *end = kind == TOKEN_END || !*lexer->at ? lexer->at : end_of_token(lexer->at);
    struct token token = {.text = lexer->spelling,
                          .origin = tokens->origins[tokens->origin_count - 1],
                          .line = lexer->line,
                          .start = (int)(lexer->at - lexer->text),
                          .kind = kind};
    memcpy(lexer->spelling, lexer->at, (size_t)(end - lexer->at));
    lexer->spelling += end - lexer->at + 1;
    if (kind == TOKEN_OTHER && (isalpha((unsigned char)*token.text) || strchr("_\\", *token.text)))
        token.kind = kind_of_word(token.text);
    move_to(lexer, end);
    bool is_directive = kind != TOKEN_END && (kind >= TOKEN_DEFINED || lexer->is_in_macro);
    struct token **list = is_directive ? &tokens->directives : &tokens->items;
    int *count = is_directive ? &tokens->directive_count : &tokens->count;
    GROW(*list, *count);
    (*list)[(*count)++] = token;
}

/* Takes over the path. */
static void enter_file(struct lexer *lexer, char *path, bool may_be_listed)
{
    struct tokens *tokens = lexer->tokens;
    if (may_be_listed && lexer->sources_begun < lexer->sources->count &&
        strcmp(path, lexer->sources->items[lexer->sources_begun]) == 0)
        lexer->sources_begun++;
    struct origin *origin = NEW(struct origin);
    *origin = (struct origin){path, lexer->sources_begun ? lexer->sources_begun - 1 : 0};
    GROW(tokens->origins, tokens->origin_count);
    tokens->origins[tokens->origin_count++] = origin;
}

/* `line NUMBER "PATH" LEVEL says where the next line is from. Level 0 starts a listed file, and
 * level 2 comes back from an include or a macro. */
static void read_line_mark(struct lexer *lexer)
{
    char *mark = string_format("%.*s", (int)strcspn(lexer->at, "\n"), lexer->at);
    const char *open = strchr(mark, '"'), *close = strrchr(mark, '"');
    lexer->at += strlen(mark);
    if (open < close) {
        lexer->line = (int)(strtoul(mark, NULL, 10) % (1 << 30)) - 1;
        char *path = string_format("%.*s", (int)(close - open - 1), open + 1);
        struct origin *before = lexer->tokens->origins[lexer->tokens->origin_count - 1];
        long level = strtol(close + 1, NULL, 10);
        if (level == 2 && strcmp(path, before->path) == 0)
            before->last_line = lexer->line + 1;
        enter_file(lexer, path, level == 0);
    }
    free(mark);
}

static const char *end_of_timescale(const char *at)
{
    while (*at && strchr("01 \t/munpfs", *at) && !string_starts_with(at, "//") &&
           !string_starts_with(at, "/*"))
        at++;
    return at;
}

static void read_directive(struct lexer *lexer)
{
    const char *name = lexer->at + 1, *end = end_of_word(name);
    int directive = words_find("define include ifdef ifndef elsif line timescale default_nettype "
                               "undef else endif resetall celldefine endcelldefine",
                               " ", name, (size_t)(end - name));
    enum { DEFINE, INCLUDE, IFDEF, IFNDEF, ELSIF, LINE, TIMESCALE, NETTYPE, UNDEF };
    if (directive < 0 || !islower((unsigned char)*name)) {
        add_token(lexer, TOKEN_MACRO);
        return;
    }
    lexer->at = end + strspn(end, " \t");
    if (directive == DEFINE)
        add_token(lexer, TOKEN_DEFINED);
    else if (directive == INCLUDE)
        add_token(lexer, TOKEN_INCLUDED);
    else if (directive == IFDEF || directive == IFNDEF || directive == ELSIF)
        add_token(lexer, TOKEN_TESTED);
    else if (directive == LINE)
        read_line_mark(lexer);
    else if (directive == TIMESCALE)
        lexer->at = end_of_timescale(lexer->at);
    else if (directive == NETTYPE || directive == UNDEF)
        lexer->at = end_of_word(lexer->at);
    lexer->is_in_macro |= directive == DEFINE;
}

/* Brackets are not matched across modules, so an error in one module does not affect the next. */
static void match_brackets(struct tokens *tokens)
{
    struct token **open = NULL;
    int depth = 0;
    for (struct token *token = tokens->items; token < tokens->items + tokens->count; token++) {
        if (token->kind == TOKEN_KEYWORD && token_is_boundary(token)) {
            depth = 0;
        } else if (token->kind == TOKEN_OTHER && token_is_any(token, "( [ { '{")) {
            GROW(open, depth);
            open[depth++] = token;
        } else if (token->kind == TOKEN_OTHER && depth > 0 && token_is_any(token, ") ] }")) {
            token->to_partner = (int)(open[--depth] - token);
            open[depth]->to_partner = -token->to_partner;
        }
    }
    free(open);
}

void tokens_read(struct tokens *tokens, const char *text, const struct words *sources)
{
    *tokens = (struct tokens){.spellings = memory_zeroed(strlen(text) + 2 * END_PADDING, 2)};
    struct lexer lexer = {tokens, sources, text, text, tokens->spellings, .line = 1};
    enter_file(&lexer, memory_copy_string(sources->items[0]), false);
    for (int i = 0; i < END_PADDING; i++)
        add_token(&lexer, TOKEN_END);
    for (skip_blanks(&lexer); *lexer.at; skip_blanks(&lexer)) {
        if (*lexer.at == '`')
            read_directive(&lexer);
        else
            add_token(&lexer, TOKEN_OTHER);
    }
    for (int i = 0; i < END_PADDING; i++)
        add_token(&lexer, TOKEN_END);
    match_brackets(tokens);
}

const struct token *tokens_first(const struct tokens *tokens)
{
    return tokens->items + END_PADDING;
}

void tokens_free(struct tokens *tokens)
{
    for (int i = 0; i < tokens->origin_count; i++) {
        free(tokens->origins[i]->path);
        free(tokens->origins[i]);
    }
    free(tokens->origins);
    free(tokens->items);
    free(tokens->directives);
    free(tokens->spellings);
    *tokens = (struct tokens){0};
}

bool token_is(const struct token *token, const char *text)
{
    return strcmp(token->text, text) == 0;
}

bool token_is_any(const struct token *token, const char *words)
{
    size_t length = strlen(token->text);
    for (const char *at = words; length && (at = strstr(at, token->text)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

bool token_is_name(const struct token *token)
{
    return token->kind == TOKEN_NAME || token->kind == TOKEN_NEW_KEYWORD;
}

bool token_has_digit(const struct token *token, const char *digits)
{
    const char *tick = *token->text == '"' ? NULL : strchr(token->text, '\'');
    return tick && strpbrk(tick, digits);
}

bool token_tests_for_unknown(const struct token *at)
{
    return token_is(at, "$isunknown") ||
           (token_is_any(at, "=== !==") &&
            (token_has_digit(at - 1, "xXzZ") || token_has_digit(at + 1, "xXzZ")));
}

int token_end(const struct token *token)
{
    return token->start + (int)strlen(token->text);
}

bool token_is_boundary(const struct token *token)
{
    return token->kind == TOKEN_END ||
           (token->kind == TOKEN_KEYWORD &&
            token_is_any(token, "module macromodule primitive endmodule endprimitive endpackage "
                                "endinterface endprogram"));
}

const struct token *token_after(const struct token *token)
{
    if (token->kind == TOKEN_END)
        return token;
    return token->to_partner > 0 ? token + token->to_partner + 1 : token + 1;
}

const struct token *token_find(const struct token *token, const char *words)
{
    while (!token_is_any(token, words) && !token_is_boundary(token))
        token = token_after(token);
    return token;
}

const struct token *token_end_of_item(const struct token *token)
{
    return token_find(token, ", ; ) ] }");
}

const struct token *token_next_item(const struct token *token)
{
    token = token_end_of_item(token);
    return token_is(token, ",") ? token + 1 : NULL;
}

/* The target is the name with its selects, or a concatenation that holds it. A <= assigns only if
 * the target starts a statement. Elsewhere it compares. */
bool token_is_assigned(const struct token *token)
{
    enum { MOST_PARTS = 64 };
    if (!token_is_name(token))
        return false;
    const struct token *target = token, *next = token + 1;
    while (token_is(next, "["))
        next = token_after(next);
    if (token_is_any(token - 1, "{ ,") && token_is_any(next, ", }")) {
        for (int i = 0; i < MOST_PARTS && token_is(next, ","); i++)
            next = token_end_of_item(next + 1);
        if (!token_is(next, "}"))
            return false;
        target = next + next->to_partner;
        next++;
    }
    if (token_is(next, "<="))
        return token_is_any(target - 1, "; ) : begin end endcase else") ||
               token_is_name(target - 1);
    return token_is_any(next, "= += -= |= &= ^= ++ --");
}

const struct token *token_accept(const struct token **cursor, const char *words)
{
    const struct token *token = *cursor;
    if (!token_is_any(token, words))
        return NULL;
    *cursor = token_after(token);
    return token;
}

const struct token *token_accept_name(const struct token **cursor)
{
    return token_is_name(*cursor) ? (*cursor)++ : NULL;
}
