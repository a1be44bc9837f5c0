#include "command/engines/model_stepping.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/name_set.h"
#include "command/engines/model_headers.h"
#include "verilator/model.h"

#define ROOT "Vtop___024root"
#define PAST "__Vtrig"
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum { FIRST_LOOPED = 5006, LAST_LOOPED = 5020, PHASED = 5052, MAX_DEPTH = 4096 };

/* What the code does with a variable. */
enum { IS_READ = 1, FALLS = 2, IS_WRITTEN = 4 };

struct survey {
    struct name_set uses;
    struct name_set updated; /* the names in the code that an edge runs */
    struct words copies,
        sources; /* copies[i] is a plain alias or the previous level of sources[i] */
    bool updates_memories;
    bool has_other_triggers; /* on what the model itself changes */
};

/* A statement with no strings, casts, brackets or spaces. The caller frees it. */
static char *plain_statement(const char **cursor)
{
    static const char *const noise[] = {"vlSelf->", "vlSelfRef.", "(IData)", "(", ")", " ", "\n"};
    struct text text = {0};
    const char *at = *cursor;
    while (*at && !strchr(";{}", *at)) {
        size_t length = *at == '"'                                   ? 1
                        : *at == '#' || string_starts_with(at, "//") ? strcspn(at, "\n")
                                                                     : 0;
        while (*at == '"' && at[length] && at[length++] != '"')
            length += at[length - 1] == '\\';
        for (int i = 0; i < COUNT_OF(noise) && !length; i++)
            length = string_starts_with(at, noise[i]) ? strlen(noise[i]) : 0;
        text_add_bytes(&text, at,
                       !length || (*at == '(' && string_ends_with(text_string(&text), "if")));
        at += length ? length : 1;
    }
    *cursor = at;
    return text.data ? text.data : memory_copy_string("");
}

static bool is_name(const char *text, size_t length)
{
    return length && strspn(text, NAME_LETTERS) == length && !isdigit((unsigned char)*text);
}

/* An edge is "clk&~PAST" or "~clk&PAST", and any change is "clk!=PAST" or "clk^PAST". */
static void read_statement(struct survey *survey, char *text, const char *function,
                           bool is_conditional)
{
    size_t length = strcspn(text, "=");
    bool is_assignment = text[length] && text[length + 1] != '=' && is_name(text, length),
         is_past = is_assignment && string_starts_with(text, PAST);
    bool is_input_logic = strstr(function, "_ico"),
         is_first = strstr(function, "_static") || strstr(function, "_initial");
    bool is_logic = is_input_logic || strstr(function, "_stl") || strstr(function, "_act_") ||
                    strstr(function, "_comb");
    char *value = text + (is_assignment ? length + 1 : 0);
    struct words names = {0};
    bool is_update =
        (strstr(function, "_nba") || strstr(function, "_act")) && !strstr(function, "_trigger");
    survey->updates_memories |=
        is_update && !string_starts_with(text, "__V") && !string_starts_with(text, "if(") &&
        (strstr(text, "VL_READMEM") || strstr(text, "VL_ASSIGN") || strcspn(text, "[") < length);
    if (is_update)
        words_add_split(&names, text, "!\"%&*+,-./:<=>?[]^|~");
    for (int i = 0; i < names.count; i++)
        name_set_add(&survey->updated, names.items[i]);
    words_free(&names);
    survey->has_other_triggers |= strstr(text, ".isFired") != NULL;
    if (is_assignment)
        text[length] = '\0';
    if (is_assignment && is_name(value, strlen(value)) &&
        (is_past || (is_logic && !is_conditional))) {
        WORDS_ADD(&survey->copies, text);
        WORDS_ADD(&survey->sources, value);
        return;
    }
    survey->has_other_triggers |= is_past && !is_first;
    if (is_assignment && !strstr(function, "_static"))
        name_set_add(&survey->uses, text)->number |= IS_WRITTEN;
    for (char *at = value; *(at += strcspn(at, NAME_LETTERS)); at += length) {
        char *after = at + (length = strspn(at, NAME_LETTERS)),
             *name = string_format("%.*s", (int)length, at);
        bool changes = string_starts_with(after, "!=" PAST) || string_starts_with(after, "^" PAST);
        name_set_add(&survey->uses, name)->number |=
            string_starts_with(after, "&~" PAST) || (changes && is_input_logic) ? 0
            : changes || string_starts_with(after, "&" PAST)                    ? FALLS
                                                                                : IS_READ;
        free(name);
    }
}

/* Returns "___nba_sequent" for the function Vtop_debug___nba_sequent__TOP__top__DOT__ico__0. The
 * user's names come before and after that, and must decide nothing. */
static const char *phase_of(const char *heading)
{
    const char *class = strstr(heading, "Vtop"), *phase = "";
    char *name = memory_copy_string(class ? class + strlen("Vtop") : "");
    static const char *const endings[] = {"__TOP", "Vtop"};
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (strstr(name, endings[i]))
            *strstr(name, endings[i]) = '\0';
    for (const char *at = name; (at = strstr(at, "___")); at++)
        phase = at;
    return phase;
}

static void read_code(struct survey *survey, const char *at)
{
    static bool is_conditional[MAX_DEPTH];
    const char *function = NULL;
    for (int depth = 0; *at; at += *at != '\0') {
        char *text = plain_statement(&at);
        bool is_run =
            depth > 0 && function && !strstr(function, "_ctor_") && !strstr(function, "_debug_");
        bool is_branch =
            *at == '{' && *text &&
            !(string_starts_with(text, "if(") &&
              (strstr(text, "__V") && (strstr(text, "Triggered") || strstr(text, "Execute"))));
        if (is_run)
            read_statement(survey, text, function, depth >= MAX_DEPTH || is_conditional[depth]);
        if (*at == '{' && ++depth < MAX_DEPTH)
            is_conditional[depth] = depth > 1 && (is_conditional[depth - 1] || is_branch);
        function = depth == 1 && *at == '{' ? phase_of(text) : function;
        free(text);
        depth -= *at == '}' && depth > 0;
    }
}

static int64_t uses_of(const struct survey *survey, const char *name)
{
    return name_set_find(&survey->uses, name) ? name_set_find(&survey->uses, name)->number : 0;
}

/* Collects the clock's aliases and their previous levels, and returns how the model uses the
 * clock. */
static enum model_clock_use follow_clock(const struct survey *survey, struct words *levels,
                                         struct words *pasts)
{
    int64_t uses = 0;
    for (int i = 0; i < levels->count; i++) {
        uses |= uses_of(survey, levels->items[i]) & (i ? ~0 : ~IS_WRITTEN);
        for (int j = 0; j < survey->copies.count; j++) {
            const char *copy = survey->copies.items[j];
            struct words *list = string_starts_with(copy, PAST) ? pasts : levels;
            if (strcmp(survey->sources.items[j], levels->items[i]) == 0 && !words_have(list, copy))
                WORDS_ADD(list, copy);
            uses |= string_starts_with(copy, "__V") && list == levels && words_have(levels, copy)
                        ? IS_READ
                        : 0;
        }
    }
    return uses & ~FALLS || levels->count > MODEL_MAX_ALIASES || pasts->count > MODEL_MAX_ALIASES
               ? CLOCK_IS_DATA
           : uses ? CLOCK_HAS_EDGES
                  : CLOCK_ONLY_RISES;
}

/* Sets `*end` too. Both are NULL if there is no such function. */
static const char *body_of(const char *code, const char *function, const char **end)
{
    char *start = string_format(" " ROOT "___%s(" ROOT "* vlSelf) {", function);
    const char *at = strstr(code, start);
    at += at ? strlen(start) : 0;
    *end = at ? strstr(at, "\n}\n") : NULL;
    free(start);
    return at;
}

static bool does_nothing(const char *code, const char *phase)
{
    static const char *const idle[] = {"if(false&&vlSelf", "voidvlSelf",  "auto&vlSelfRef",
                                       "Vtop__Syms*const", "VL_DEBUG_IF", "return0U"};
    const char *end, *at = body_of(code, phase, &end);
    bool is_empty = true;
    for (; is_empty && at < end; at++) {
        char *text = plain_statement(&at);
        is_empty = !*text;
        for (int i = 0; i < COUNT_OF(idle); i++)
            is_empty |= string_starts_with(text, idle[i]);
        free(text);
    }
    return is_empty;
}

/* Returns why the model needs plain eval(), or NULL. */
static const char *reason_for_plain_eval(const char *code, long version)
{
    static const char *const rare_phases[] = {"eval_obs", "eval_react", "eval_sample",
                                              "eval_postponed"};
    if (getenv("GAMEVPI_PLAIN_EVAL"))
        return "GAMEVPI_PLAIN_EVAL is set";
    if (((version < FIRST_LOOPED || version > LAST_LOOPED) && version != PHASED) ||
        !strstr(code, ROOT "___eval_nba("))
        return "this version of Verilator is not known";
    for (int i = 0; i < COUNT_OF(rare_phases); i++)
        if (!does_nothing(code, rare_phases[i]))
            return "it has logic that runs after the updates of a time step";
    return NULL;
}

/* Writes wakes(), a copy of Verilator's timing_resume that only tests whether a process would
 * resume. */
static void write_wakes(struct text *header, const char *code)
{
    const char *end, *at = body_of(code, "timing_resume", &end);
    struct words lines = {0};
    words_add_split(&lines, at ? string_format("%.*s", (int)(end - at), at) : "", "\n");
    text_add(header, "inline bool wakes(" ROOT " *vlSelf) {\n");
    for (int i = 0; i < lines.count; i++) {
        const char *line = lines.items[i], *call = strstr(line, ".resume(");
        text_add(header, call ? "if (!%.*s.empty()) return true;\n" : "%.*s\n",
                 (int)(call ? call - line : (long)strlen(line)), line);
    }
    text_add(header, "return false; }\n");
    words_free(&lines);
}

/* Writes the loop of eval() without the passes that this model does not need. In 5.006 each trigger
 * is a byte, and reading several as one word would stall the processor. */
static void write_looped_rounds(struct text *header, const char *code, bool has_other_triggers)
{
    bool is_bytewise = strstr(code, "Triggered.at(") != NULL,
         has_act = !does_nothing(code, "eval_act"),
         has_waits = strstr(code, ROOT "___timing_") != NULL;
    const char *each = "_Pragma(\"GCC unroll 64\") for (size_t i = 0; i < sizeof act; i++)",
               *commit = strstr(code, ROOT "___timing_commit") ? ROOT "___timing_commit(root)" : "";
    text_add(header,
             "auto &act = root->__VactTriggered; auto &nba = root->__VnbaTriggered;\n"
             "bool has_resumed = %d, has_updates = false;\n"
             "for (int round = 0; round < 300; round++) {\nPHASE(triggers__act);\n"
             "if (has_resumed) { %s; }\nif (act.any()) {\n",
             strstr(code, "__Vfork") != NULL, commit);
    if (has_act && strstr(code, "vlSelf->__VpreTriggered"))
        text_add(header, "root->__VpreTriggered.andNot(act, nba);\n");
    text_add(header,
             is_bytewise ? "%s nba.at(i) = act.at(i) | (has_updates & nba.at(i));\n"
                         : "%snba.%s(act);\n",
             is_bytewise ? each : "", strstr(code, ".thisOr(") ? "thisOr" : "set");
    if (has_waits)
        text_add(header, "if (wakes(root)) { has_resumed = true; resume(root); }\n");
    text_add(header,
             "PHASE(act); has_updates = true; if (has_resumed || %d) continue;\n}\n"
             "if (!has_updates) return true;\nPHASE(nba); nba.clear(); has_updates = false;\n"
             "if (%d && !has_resumed) return true;\n}\n",
             has_act, !has_other_triggers && !has_act);
}

/* step_directly returns false if it leaves the rest of the step to plain eval(). */
static void write_step(struct text *header, const char *code, long version, bool has_other_triggers)
{
    bool is_looped = version && version != PHASED && !strstr(code, "__VdynSched");
    text_add(header, "constexpr bool tells_of_resumes = %d; static bool has_resumed_any;\n",
             is_looped && !strstr(code, "__Vfork"));
    if (is_looped && strstr(code, ROOT "___timing_")) {
        write_wakes(header, code);
        text_add(header, "__attribute__((noinline)) void resume(" ROOT
                         " *root) { has_resumed_any = true; " ROOT "___timing_resume(root); }\n");
    }
    text_add(header,
             "__attribute__((flatten, noinline)) inline bool step_directly(" ROOT " *root) {\n");
    if (is_looped)
        write_looped_rounds(header, code, has_other_triggers);
    if (version == PHASED)
        text_add(header,
                 "for (int round = 0; round < 100; round++) {\nif (PHASE(act) || PHASE(inact)) "
                 "continue;\n"
                 "if (!PHASE(nba) || (%d && !HAS_DELAYS)) return true;\n}\n",
                 !has_other_triggers);
    text_add(header, "return false; }\n");
}

/* Writes a call of the logic that Verilator runs once as time starts, to make every wire follow its
 * inputs. */
static void write_recomputing(struct text *header, const char *code)
{
    text_add(header, "inline void recompute_logic(" ROOT " *root) { %s }\n",
             strstr(code, ROOT "___eval_settle(") ? "PHASE(settle);"
             : strstr(code, ROOT "___eval_stl(")  ? "for (int i = 0; i < 100 && " ROOT
                                                   "___eval_stl(root, i == 0); i++) {}"
                                                 : "");
}

/* On Icarus a reset that is active from the start has an edge from X, so the model is given one
 * too. */
static void write_first_steps(struct text *header, const struct survey *survey,
                              const struct name_set *resets)
{
    text_add(header, "inline void give_first_values(" ROOT " *root) { PHASE(static); }\n"
                     "inline void give_resets_an_edge(" ROOT " *root) {\n");
    for (int i = 0; i < survey->copies.count; i++)
        if (string_starts_with(survey->copies.items[i], PAST) &&
            name_set_find(resets, model_path_of(survey->sources.items[i])))
            text_add(header, "root->%s = !root->%s;\n", survey->copies.items[i],
                     survey->sources.items[i]);
    text_add(header, "}\n");
}

/* GCC merges `x == 0 && y == 0` into one wide load, which stalls just after either was written.
 * Passing each value through a function prevents that. */
void model_avoid_stalls(struct text *code)
{
    text_replace(code, "== (IData)(vlSelf", "== widen(vlSelf");
    text_replace(code, "!= (IData)(vlSelf", "!= widen(vlSelf");
}

void model_write_stepping(struct text *header, struct text *notes,
                          const struct generated_model *model)
{
    static const char setting[] = "#define VERILATOR_VERSION \"5.";
    static const char *const ways[] = {"is read as data, so each edge needs eval()",
                                       "is stepped directly, at both edges",
                                       "is stepped directly, as it rises"};
    const char *code = model->code, *number = strstr(model->version, setting);
    long version = number ? 5000 + strtol(number + strlen(setting), NULL, 10) : 0;
    const char *why = reason_for_plain_eval(code, version);
    struct survey survey = {0};
    struct words of_inputs = {0};
    read_code(&survey, code);
    if (why)
        text_add(notes, "the model runs by plain eval(), since %s\n", why);
    text_add(header,
             "#define PHASE(name) " ROOT "___eval_##name(root)\ninline void list_clock_parts(" ROOT
             " *root, model_clock &clock) {\n");
    for (int i = 0; i < model->clocks->count && !why; i++) {
        struct words levels = {0}, pasts = {0};
        WORDS_ADD(&levels, model->clocks->items[i]);
        enum model_clock_use use = follow_clock(&survey, &levels, &pasts);
        words_add_all(&of_inputs, &pasts);
        text_add(header,
                 "if (clock.levels[0] == (void *)&root->%s) { clock.use = model_clock_use(%d);",
                 levels.items[0], use);
        for (int j = 1; j < levels.count + pasts.count && use != CLOCK_IS_DATA; j++)
            text_add(header,
                     j < levels.count ? " clock.levels[clock.level_count++] = &root->%s;"
                                      : " clock.pasts[clock.past_count++] = &root->%s;",
                     j < levels.count ? levels.items[j] : pasts.items[j - levels.count]);
        text_add(header, " }\n");
        if (pasts.count &&
            strstr(code, string_format("~ (IData)(vlSelf%s%s", version == PHASED ? "Ref." : "->",
                                       pasts.items[pasts.count - 1])))
            text_add(notes, "%s %s\n", levels.items[0], ways[use]);
    }
    for (int i = 0; i < survey.copies.count; i++)
        survey.has_other_triggers |= string_starts_with(survey.copies.items[i], PAST) &&
                                     !words_have(&of_inputs, survey.copies.items[i]) &&
                                     name_set_find(&survey.updated, survey.sources.items[i]);
    text_add(header, "}\ninline void evaluate_plainly(Vtop *top) { %s; }\n",
             why || version == PHASED ? "top->eval()" : ROOT "___eval(top->rootp)");
    write_first_steps(header, &survey, model->resets);
    write_recomputing(header, code);
    text_add(header, "constexpr bool updates_memories = %d;\n", survey.updates_memories);
    write_step(header, code, why ? 0 : version, survey.has_other_triggers);
    name_set_free(&survey.uses);
    name_set_free(&survey.updated);
}
