#include "command/engines/in_view.h"

#include <string.h>

#include "auto/board/pins.h"
#include "auto/board/speaker.h"
#include "auto/hdmi_lanes.h"
#include "auto/search.h"
#include "command/engines/declarations.h"
#include "command/hardware/circuit.h"
#include "command/project/top.h"
#include "command/schematic/drafting.h"
#include "designs/design.h"
#include "devices/keyboard.h"
#include "watch/hierarchy.h"

/* Lists the names that occur in the values of flags and of tasks' options, since any may be a
 * signal. */
static struct words list_given(const struct plan *plan)
{
    const struct words *plusargs = &plan->request->plusargs;
    struct words given = {0};
    for (int i = 0; i < plusargs->count; i++)
        if (strchr(plusargs->items[i], '='))
            words_add_split(&given, strchr(plusargs->items[i], '='), "=,.[]@");
    for (const struct token *at = tokens_first(&plan->design.tokens);
         plan->calls_tasks && at->kind != TOKEN_END; at++)
        for (const char *value = at->text; *at->text == '"' && (value = strchr(value, '='));
             value++)
            words_add_split(&given, string_format("%.*s", (int)strcspn(value, " "), value),
                            "=,.[]\"");
    return given;
}

static bool shows_everything(const struct plan *plan)
{
    const struct options *options = &plan->request->options;
    return option_given(options, OPT_DUMP) ||
           (plan->request->is_verbose && drafting_is_wanted(plan));
}

/* A design with no picture is compared with its netlist by all of them. */
static bool compares_outputs(const struct plan *plan)
{
    return options_compare_netlist(&plan->request->options) && !module_has_video_ports(plan->top) &&
           !module_has_serial_video(plan->top);
}

/* A clock output is kept since it may be the pixel clock, unless a vendor's PLL supplies that. */
struct words in_view_list_unwatched(const struct plan *plan)
{
    const struct options *options = &plan->request->options;
    struct words given = list_given(plan), unwatched = {0};
    bool has_sound = option_given(options, OPT_AUDIO) || option_is_on(options, OPT_SHOW);
    if (plan->is_testbench || plan->calls_tasks || module_is_known_design(plan->top) ||
        shows_everything(plan) || compares_outputs(plan))
        return unwatched;
    bool has_leds = strip_is_wanted(options);
    for (int i = 0; i < plan->top->port_count; i++)
        has_leds |= pin_fits_anode(plan->top->ports[i].name);
    for (const struct port *it = plan->top->ports; it < plan->top->ports + plan->top->port_count;
         it++)
        if (it->direction == DIRECTION_OUT && !any_role_fits(it->name) &&
            !words_have(&given, it->name) && !pin_fits_device(it->name) &&
            !(has_leds && pin_fits_led(it->name)) &&
            (plan->has_vendor_parts || !name_fit(it->name, &clock_vocabulary)) &&
            !(has_sound && speaker_fits(it->name)))
            WORDS_ADD(&unwatched, it->name);
    return unwatched;
}

/* Whether the user has declared it, and the configuration can name it. Verilator fails on a genvar
 * that is made public. */
static bool may_be_public(const struct node *it, const struct module *module)
{
    return it->kind == NODE_VARIABLE && it->type->kind != TYPE_OPAQUE && it->at &&
           token_is(it->at, it->name) && !string_starts_with(it->name, ADDED_PREFIX) &&
           !name_set_find(&module->constants, it->name) && !node_enclosing(it, NODE_FUNCTION) &&
           !node_enclosing(it, NODE_ALWAYS) && !node_enclosing(it, NODE_INITIAL);
}

/* Lists the signals that the module has with any of its sets of parameters. */
static struct name_set list_signals(const struct build *build, const struct module *module)
{
    struct name_set names = {0};
    for (const struct node *it = build->tree.root ? build->tree.root->first : NULL; it;
         it = it->next) {
        if (it->kind == NODE_OPAQUE || module_of_node(build->plan, it) != module)
            continue;
        FOR_EACH_NODE (node, it)
            if (may_be_public(node, module))
                name_set_add(&names, node->name);
    }
    return names;
}

static bool is_known_design(const struct module *module)
{
    for (int i = 0; i < design_kind_count; i++) {
        bool has_all = true;
        for (int id = 0; id < DESIGN_MAX_SIGNALS; id++)
            has_all &= !design_kinds[i]->signals[id].name ||
                       module_declaration(module, design_kinds[i]->signals[id].name);
        if (has_all)
            return true;
    }
    return false;
}

static void add_line(struct text *text, bool is_written, const char *module, const char *name)
{
    text_add(text, "public_flat_%s -module \"%s\" -var \"%s\"\n", is_written ? "rw" : "rd",
             name_for_verilator(module), name);
}

static char *key_of(const struct module *module, const char *name)
{
    return string_format("%s %s", module->name, name);
}

/* The pixel clocks and, for a run that has twins, the resets. */
static struct name_set list_briefed(const struct build *build, bool is_automatic, bool awaits_reset)
{
    const struct design_resets *resets = &build->plan->resets;
    const struct sync_clocks *clocks = &build->clocks.of_sync;
    struct name_set keys = {0};
    for (const struct design_reset *it = resets->items; it < resets->items + resets->count; it++)
        if (awaits_reset && it->source.wire.name)
            name_set_add(&keys, key_of(it->source.wire.scope->module, it->source.wire.name));
    for (const struct sync_clock *it = clocks->items; it < clocks->items + clocks->count; it++)
        if (is_automatic && it->wire.name)
            name_set_add(&keys, key_of(it->wire.scope->module, it->wire.name));
    return keys;
}

/* A task may be given a known design, and load its memories. */
static void show_known_design(struct text *text, const struct module *module)
{
    for (const struct name_entry *it = module->constants.latest; it; it = it->earlier)
        if (!(it->flags & CONSTANT_IS_GENVAR) && *it->name != '\\')
            add_line(text, false, module->name, it->name);
    for (int i = 0; i < module->declaration_count; i++)
        if (module->declarations[i].is_memory)
            add_line(text, true, module->name, module->declarations[i].name);
}

/* A serialiser causes no pixel, and being in view would force it to be simulated. */
static bool may_cause_pixels(const struct plan *plan, const struct module *module)
{
    static const struct vocabulary serial = {"tmds dvi hdmi serializer serialiser oserdes gpdi"};
    return module && (module == plan->top || !name_fit(module->name, &serial));
}

static bool is_register(const struct circuit *circuit, const struct node *variable)
{
    struct nodes uses = circuit_uses(circuit, variable);
    for (int i = 0; i < uses.count; i++) {
        struct nodes blocks = node_access(uses.items[i]) == ACCESS_WRITE
                                  ? circuit_list_blocks(circuit, uses.items[i])
                                  : (struct nodes){0};
        if (blocks.count && block_is_clocked(blocks.items[0]))
            return true;
    }
    return false;
}

/* A pixel's cause needs the registers, since the wires follow from them. With --explain the wires
 * are in view too, as a check. Only what reaches an output is shown, so that no dead logic comes to
 * life; if a testbench takes the picture from inside, all is. An output that is cut off is a signal
 * inside, which takes the place of its dead pin. */
static void show_causes(struct text *text, const struct build *build)
{
    const struct plan *plan = build->plan;
    struct circuit circuit = circuit_make(plan, &build->tree);
    struct words unwatched = in_view_list_unwatched(plan);
    struct name_set shown = {0};
    bool has_outputs = memchr(circuit.matters, true, node_count(build->tree.root));
    for (const struct node *whole = build->tree.root->first; whole; whole = whole->next) {
        const struct module *module =
            whole->kind == NODE_MODULE ? module_of_node(plan, whole) : NULL;
        if (!may_cause_pixels(plan, module))
            continue;
        bool has_wires = option_given(&plan->request->options, OPT_EXPLAIN) &&
                         plan_kind_of(plan, module) != SOURCE_STAND_IN;
        FOR_EACH_NODE (it, whole) {
            if ((has_outputs && !circuit_matters(&circuit, it)) || !may_be_public(it, module) ||
                it->type->kind != TYPE_VECTOR)
                continue;
            bool is_needed = module == plan->top && module_port(module, it->name)
                                 ? words_have(&unwatched, it->name)
                                 : has_wires || is_register(&circuit, it);
            if (is_needed && name_set_add_new(&shown, key_of(module, it->name)))
                add_line(text, false, module->name, it->name);
        }
    }
}

/* Whether it is an input of a module that has control bits, as an HDMI encoder does. */
static bool may_be_hdmi_lane(const struct module *module, const struct port *port)
{
    for (const struct port *it = module->ports; it < module->ports + module->port_count; it++)
        if (it->direction == DIRECTION_IN && hdmi_control_fits(it->name))
            return port->direction == DIRECTION_IN;
    return false;
}

/* A public signal costs speed, so auto's candidates inside the design are public only if the pins
 * have no video, or a vendor's part may make a clock. */
void in_view_configure(struct text *text, const struct build *build)
{
    const struct plan *plan = build->plan;
    bool looks_inside = !module_has_video_ports(plan->top) || plan->has_vendor_parts;
    bool is_automatic = words_have(&build->plusargs, PLUSARG_PREFIX "auto") ||
                        option_is_on(&plan->request->options, OPT_AUTO);
    bool awaits_reset = plan->has_checks && !plan_starts_at_zero(build->plan); /* for its twins */
    struct text for_auto = {0};
    struct name_set briefed = list_briefed(build, is_automatic, awaits_reset);
    struct words given = list_given(plan);
    text_add(text, "`verilator_config\n"
                   "public_flat_rd -module \"gamevpi_clock\" -var \"gamevpi_*\"\n"
                   "public_flat_rw -module \"gamevpi_clock\" -var \"gamevpi_level\"\n"
                   "public_flat_rw -module \"gamevpi_pll\" -var \"gamevpi_locked\"\n"
                   "public_flat_rd -module \"*\" -var \"" LINE_PREFIX "*\"\n"
                   "public_flat_rw -module \"*\" -var \"" KEYCODE_REGISTER "\"\n"
                   "public_flat_rw -module \"*\" -var \"" OPEN_DRAIN_PREFIX "*\"\n");
    static const char *const of_pll[] = {"hz", "is_oscillator", "stop", "source"};
    for (int i = 0; i < COUNT_OF(of_pll) - !build->clocks.has_loose_pll; i++)
        text_add(text, "public_flat_rd -module \"gamevpi_pll\" -var \"gamevpi_%s\"\n", of_pll[i]);
    for (int i = 0; i < plan->design.outline.module_count; i++) {
        const struct module *module = plan->design.outline.modules[i];
        struct name_set signals = module->is_needed && plan_kind_of(plan, module) != SOURCE_STAND_IN
                                      ? list_signals(build, module)
                                      : (struct name_set){0};
        bool is_known = signals.latest && is_known_design(module) &&
                        (plan->is_testbench || module == plan->top ||
                         name_set_find(&build->calls.modules, module->name) ||
                         option_is_on(&plan->request->options, OPT_CHECK_RULES));
        bool is_whole = is_known || shows_everything(plan) || build->calls.has_dump ||
                        name_set_find(&build->calls.modules, module->name);
        bool has_reset_pins =
            module_calls(module, "$capture_") ||
            (plan->is_testbench &&
             (is_automatic || (awaits_reset && words_have(&plan->roots, module->name))));
        if (is_known)
            show_known_design(text, module);
        for (const struct name_entry *it = signals.latest; it; it = it->earlier) {
            const struct port *port = module_port(module, it->name);
            bool is_clock = name_fit(it->name, &clock_vocabulary),
                 is_given = is_whole || words_have(&given, it->name) ||
                            name_set_find(&briefed, key_of(module, it->name)) ||
                            (has_reset_pins && name_fit(it->name, &reset_vocabulary));
            if (!(port && module == plan->top) &&
                (is_given || is_clock || any_role_fits(it->name) ||
                 (port && !module_has_video_ports(plan->top) && may_be_hdmi_lane(module, port))))
                add_line(is_given ? text : &for_auto, false, module->name, it->name);
        }
    }
    if (drafting_is_wanted(plan) && build->tree.root)
        show_causes(text, build);
    text_add(text, "%s", looks_inside && is_automatic ? text_string(&for_auto) : "");
    for (const struct name_entry *it = build->calls.signals.latest; it; it = it->earlier) {
        const char *name = strchr(it->name, ' ');
        add_line(text, it->flags & VIEW_WRITE,
                 string_format("%.*s", (int)(name - it->name), it->name), name + 1);
    }
}
