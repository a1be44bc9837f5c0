/* The changes without which Verilator would not do what Icarus does. */
#include <ctype.h>
#include <string.h>

#include "command/verilog/adapt.h"
#include "command/verilog/edges.h"
#include "verilator/model.h"
#include "watch/hierarchy.h"

#define TIMING_OFF "/*verilator timing_off*/"

/* Verilator keeps the name TOP for itself. */
const char *name_for_verilator(const char *module)
{
    return strcmp(module, "TOP") == 0 ? ADDED_PREFIX "TOP" : module;
}

/* A call that opens a file passes its own place along with the name: see verilator/model.h. */
static void pass_place(struct adaptation *adaptation, const struct token *call)
{
    struct text place = {0};
    text_add(&place, ", ");
    text_add_verilog_string(&place, string_format("\n%d %s", call->line, call->origin->path));
    text_add(&place, "}");
    adapt_insert_after(adaptation, call + 1, "{");
    adapt_insert_after(adaptation, token_end_of_item(call + 2) - 1, place.data);
}

/* Whether a block lets time pass by itself, as a watchdog or an oscillator does. */
static bool keeps_time(struct span process)
{
    if (!token_is(process.first, "initial") &&
        (!token_is(process.first, "always") || token_is(process.first + 1, "@")))
        return false;
    for (const struct token *at = process.first; at < process.last; at++)
        if (token_is_any(at, "# @ wait"))
            return true;
    return false;
}

/* Only blocks that keep time keep their delays. Other delays only shape waveforms, and would cost
 * most of the speed. */
static void keep_needed_delays(struct adaptation *adaptation, const struct module *module)
{
    adapt_insert_after(adaptation, module->header_end, TIMING_OFF);
    for (const struct span *it = module->processes; it < module->processes + module->process_count;
         it++) {
        if (keeps_time(*it)) {
            adapt_insert_after(adaptation, it->first - 1, TIMING_ON);
            adapt_insert_after(adaptation, it->last, TIMING_OFF);
        }
    }
}

/* Verilator takes `always @(a) last = $time;` for logic with no input, and runs it once. It keeps
 * the wait if that is inside another statement. */
static void wake_time_readers(struct adaptation *adaptation, const struct module *module)
{
    for (const struct span *it = module->processes; it < module->processes + module->process_count;
         it++) {
        bool reads_time = false;
        for (const struct token *at = it->first; at < it->last; at++)
            reads_time |= token_is(at, "=") && token_is_any(at + 1, "$time $stime $realtime");
        const struct token *event = token_is(it->first + 2, "(") ? it->first + 3 : it->first + 2;
        if (reads_time && token_is(it->first, "always") && token_is(it->first + 1, "@") &&
            !edges_of(module, *it).list && token_is_name(event))
            adapt_insert_after(adaptation, it->first, "repeat (1)");
    }
}

/* A delay such as #2.5e-3 is several tokens. */
const struct token *delay_end(const struct token *sign)
{
    const struct token *last = token_after(sign + 1) - 1;
    if (token_is(sign + 2, "."))
        last += 2;
    bool has_exponent = isdigit((unsigned char)*last->text) && string_ends_with(last->text, "e");
    return has_exponent ? last + 2 : last;
}

/* Before Verilator 5.052, a delay may be taken in another module's unit, and in 5.006 it wraps at
 * 2^32 ticks. So each delay is passed to verilator/calls.hpp in seconds. */
#define DELAY_START "#($c32(\"gamevpi_delay(\", ("
#define DELAY_END ") / 1s, \")\"))"

char *delay_in_seconds(struct span delay)
{
    return string_format(DELAY_START "%s" DELAY_END,
                         span_text((struct span){delay.first + 1, delay.last}));
}

/* A # before a list of several delays or parameters is left as it is. */
static void scale_delays(struct adaptation *adaptation, struct span block)
{
    for (const struct token *at = block.first; at < block.last; at++) {
        if (!token_is(at, "#") || token_is(at - 1, "#") || token_is_any(at + 1, "# 0 1step"))
            continue;
        struct span delay = {at, delay_end(at)};
        if (!token_is(at + 1, "(")) {
            adapt_replace(adaptation, delay, delay_in_seconds(delay));
        } else if (token_is_any(token_find(at + 2, "? , : )"), "? )") &&
                   !token_is(delay.last + 1, "::")) {
            adapt_replace(adaptation, (struct span){at, at + 1}, DELAY_START);
            adapt_replace(adaptation, (struct span){delay.last, delay.last}, DELAY_END);
        }
    }
}

/* The delay of a wire or a gate must stay a constant. It keeps its unit if its module is not merged
 * into another. */
void for_verilator_scale_delays(struct adaptation *adaptation, const struct module *module,
                                bool keeps_every_delay)
{
    bool has_wire_delay = false;
    adapt_propose(adaptation, ALWAYS, "%s", "");
    for (int i = 0; i < module->process_count; i++)
        scale_delays(adaptation, module->processes[i]);
    for (int i = 0; i < module->function_count; i++)
        scale_delays(adaptation, module->functions[i]);
    for (const struct token *at = module->header_end; at < module->whole.last; at++)
        has_wire_delay |=
            token_is(at, "#") &&
            token_is_any(at - 1, "assign wire tri ] buf not and nand or nor xor xnor");
    if (has_wire_delay && keeps_every_delay)
        adapt_insert_after(adaptation, module->header_end, "/*verilator no_inline_module*/");
}

/* Verilator 5.006 prints a $monitor at each evaluation. So the line is formatted twice, once
 * without the time. verilator/driver.cpp prints it only if the version without the time has
 * changed. */
static void mark_monitor(struct adaptation *adaptation, const struct token *call)
{
    struct text text = {0};
    const struct token *from = call + 2, *close = token_after(call + 1) - 1;
    text_add(&text, "\"" MONITOR_START "%d \", ", call->start);
    for (const struct token *at = from; at <= close; at++) {
        if (at == close || token_is_any(at, "$time $stime $realtime")) {
            text_add(&text, "%s%s", span_text((struct span){from, at - 1}), at == close ? "" : "0");
            from = at + (at < close && token_is(at + 1, "(") ? 3 : 1);
        }
    }
    text_add(&text, ", \"" MONITOR_MIDDLE "\",");
    adapt_insert_after(adaptation, call + 1, text.data);
}

/* Moves past the next directive that takes an argument, and returns its letter; or 0. */
static char next_directive(const char **format)
{
    while ((*format = strchr(*format, '%'))) {
        *format += 1 + strspn(*format + 1, "0123456789.-");
        char letter = *(*format)++;
        if (!strchr("%mM", letter))
            return letter;
    }
    return '\0';
}

/* Verilator 5.006 writes a constant for %c into the format, where a zero is lost. */
static void keep_zero_bytes(struct adaptation *adaptation, const struct token *call)
{
    const char *format = NULL;
    for (const struct token *at = call + 2; at; at = token_next_item(at)) {
        char letter = (char)(format ? next_directive(&format) : 0);
        if (!letter && *at->text == '"' && string_ends_with(at->text, "\""))
            format = at->text;
        if (letter == 'c' || letter == 'C') {
            adapt_insert_after(adaptation, at - 1, "$c8(\"(\", 8'(");
            adapt_replace(adaptation, (struct span){token_end_of_item(at), token_end_of_item(at)},
                          string_format("), \")\")%s", token_end_of_item(at)->text));
        }
    }
}

/* Verilator writes no seed back for $urandom, as it does for $random. */
static void update_seed(struct adaptation *adaptation, const struct token *call)
{
    struct span seed = {call + 1, token_after(call + 1) - 1};
    adapt_replace(adaptation, (struct span){call, seed.last},
                  string_format("$c32(\"gamevpi_urandom(\", $random%s, \")\")", span_text(seed)));
}

/* `unique` and `priority` are removed, since Icarus only warns of a violation and Verilator stops.
 * A full_case comment keeps their meaning for synthesis. */
void for_verilator_propose(struct adaptation *adaptation, const struct tokens *tokens,
                           const struct outline *outline, bool keeps_every_delay)
{
    bool has_top = outline_module(outline, "TOP") != NULL;
    adapt_propose(adaptation, ALWAYS, "%s", "");
    for (const struct token *at = tokens_first(tokens); at->kind != TOKEN_END; at++) {
        if (token_is_any(at, "unique unique0 priority") &&
            token_is_any(at + 1, "case casez casex if"))
            adapt_replace(adaptation, (struct span){at, at},
                          token_is(at, "unique0") ? "" : "/* full_case */");
        else if (token_is_any(at, "$readmemh $readmemb $fopen") && token_is(at + 1, "("))
            pass_place(adaptation, at);
        else if (token_is(at, "$urandom") && (!token_is(at + 1, "(") || token_is(at + 2, ")")))
            adapt_replace(adaptation, (struct span){at, at + (token_is(at + 1, "(") ? 2 : 0)},
                          "$urandom_range(32'hFFFFFFFF)");
        else if (token_is(at, "$urandom") && token_is_name(at + 2) && token_is(at + 3, ")"))
            update_seed(adaptation, at);
        else if (token_is_any(at, "$monitor $monitorb $monitorh $monitoro") &&
                 token_is(at + 1, "(") && !token_is(at + 2, ")"))
            mark_monitor(adaptation, at);
        else if (token_is_any(at, "$fwrite $fdisplay") && token_is(at + 1, "("))
            keep_zero_bytes(adaptation, at);
        else if (has_top && token_is(at, "TOP"))
            adapt_replace(adaptation, (struct span){at, at}, name_for_verilator(at->text));
    }
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *module = outline->modules[i];
        if (module->is_needed && keeps_every_delay)
            wake_time_readers(adaptation, module);
        else if (module->is_needed)
            keep_needed_delays(adaptation, module);
    }
    for (int i = 0; i < outline->module_count; i++)
        if (outline->modules[i]->is_needed)
            types_propose_for_verilator(adaptation, outline, outline->modules[i]);
}
