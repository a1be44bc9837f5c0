#include "command/engines/stepping/scheduler.h"

#include "command/engines/model_headers.h"

/* Returns a call of the root's function, or `otherwise` if the model has no such function. */
static const char *call_or(const struct regions *regions, const char *name, const char *otherwise)
{
    return regions_function(regions, name) ? string_format(ROOT_CLASS "___%s(root)", name)
                                           : otherwise;
}

static bool mentions(const struct regions *regions, const char *function_name, const char *text)
{
    return code_mentions(regions_function(regions, function_name), text);
}

/* The first versions of Verilator 5 have these two steps only within their loop. */
static void write_phases_from_parts(struct text *text, const struct regions *regions)
{
    text_add(text,
             "inline bool run_act_phase(Root *root) {\n%s; %s;\n"
             "if (!root->__VactTriggered.any()) return false;\n%s"
             "root->__VnbaTriggered.%s(root->__VactTriggered);\n%s; %s; return true; }\n",
             call_or(regions, "eval_triggers__act", ""), call_or(regions, "timing_commit", ""),
             name_set_find(&regions->variables.code->members, "__VpreTriggered")
                 ? "root->__VpreTriggered.andNot(root->__VactTriggered, root->__VnbaTriggered);\n"
                 : "",
             mentions(regions, "eval", ".thisOr(") ? "thisOr" : "set",
             call_or(regions, "timing_resume", ""), call_or(regions, "eval_act", ""));
    text_add(text,
             "inline bool run_nba_phase(Root *root) {\n"
             "if (!root->__VnbaTriggered.any()) return false;\n"
             "%s; root->__VnbaTriggered.clear(); return true; }\n",
             call_or(regions, "eval_nba", ""));
}

/* Each phase returns whether it had anything to do. */
static void write_phases(struct text *text, const struct regions *regions, bool is_plain)
{
    const char *phase = regions_function(regions, "eval_phase__act") ? "eval_phase__" : "eval_";
    if (is_plain || !name_set_find(&regions->variables.code->members, "__VnbaTriggered")) {
        text_add(text, "inline bool run_act_phase(Root *) { return false; }\n"
                       "inline bool run_nba_phase(Root *) { return false; }\n"
                       "inline void *triggers_of_updates(Root *) { return nullptr; }\n");
        return;
    }
    text_add(text,
             "inline void *triggers_of_updates(Root *root) { return &root->__VnbaTriggered; }\n");
    if (mentions(regions, "eval", "___eval_nba("))
        write_phases_from_parts(text, regions);
    else
        text_add(text,
                 "inline bool run_act_phase(Root *root) { return %s || %s; }\n"
                 "inline bool run_nba_phase(Root *root) { return %s; }\n",
                 call_or(regions, string_format("%sact", phase), "false"),
                 call_or(regions, string_format("%sinact", phase), "false"),
                 call_or(regions, string_format("%snba", phase), "false"));
}

/* On Icarus a reset that is active from the start has an edge from X, so the model is given one
 * too. */
static void write_first_edges(struct text *text, const struct regions *regions,
                              const struct name_set *resets)
{
    text_add(text, "inline void give_resets_an_edge(Root *vlSelf) {\n");
    for (int i = 0; i < regions->source_count; i++) {
        const struct variable *source = expression_core(regions->sources[i].value)->variable;
        if (source && name_set_find(resets, model_path_of(source->name)))
            text_add(text, "%s = !%s;\n", regions->sources[i].past->spelling, source->spelling);
    }
    text_add(text, "}\n");
}

void scheduler_write(struct text *text, const struct regions *regions,
                     const struct name_set *resets, bool is_plain)
{
    const char *settling = regions_function(regions, "eval_stl")
                               ? "for (int i = 0; i < 100 && " ROOT_CLASS
                                 "___eval_stl(root, i == 0); i++) {}"
                               : "";
    text_add(text, "constexpr bool is_plain = %d, has_a_byte_for_each_trigger = %d;\n", is_plain,
             mentions(regions, "eval_triggers__act", "Triggered.at("));
    text_add(text, "inline void give_first_values(Root *root) { %s; }\n",
             call_or(regions, "eval_static", ""));
    text_add(text, "inline void recompute_logic(Root *root) { %s; }\n",
             call_or(regions, "eval_settle", settling));
    write_first_edges(text, regions, resets);
    write_phases(text, regions, is_plain);
}
