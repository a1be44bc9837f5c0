#include "command/engines/in_view.h"

#include <string.h>

#include "auto/board/pins.h"
#include "auto/board/speaker.h"
#include "auto/hdmi_lanes.h"
#include "auto/video_pins.h"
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
    if (!plan->calls_tasks)
        return given;
    for (const struct token *at = tokens_first(&plan->design.tokens); at->kind != TOKEN_END; at++) {
        if (*at->text != '"')
            continue;
        for (const char *value = strchr(at->text, '='); value; value = strchr(value + 1, '='))
            words_add_split(&given, memory_copy_start(value, strcspn(value, " ")), "=,.[]\"");
    }
    return given;
}

static bool shows_everything(const struct plan *plan)
{
    const struct options *options = &plan->request->options;
    return option_given(options, OPT_DUMP) ||
           (plan->request->is_verbose && drafting_is_wanted(plan));
}

/* A design with no picture is compared with its netlist by all of its outputs. */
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
         it++) {
        if (it->direction != DIRECTION_OUT)
            continue;
        bool may_be_pixel_clock = !plan->has_vendor_parts && name_fit(it->name, &clock_vocabulary);
        bool is_for_device = pin_fits_device(it->name) || (has_leds && pin_fits_led(it->name)) ||
                             (has_sound && speaker_fits(it->name));
        if (!any_role_fits(it->name) && !words_have(&given, it->name) && !may_be_pixel_clock &&
            !is_for_device)
            WORDS_ADD(&unwatched, it->name);
    }
    return unwatched;
}

/* Returns whether the node is a signal that the user has declared and that the configuration can
 * name. Verilator fails on a genvar that is made public. */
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

static void add_public(struct text *text, int view, const char *module, const char *name)
{
    text_add(text, "public_flat_%s -module \"%s\" -var \"%s\"\n", view & VIEW_WRITE ? "rw" : "rd",
             name_for_verilator(module), name);
}

static char *key_of(const struct module *module, const char *name)
{
    return string_format("%s %s", module->name, name);
}

/* Lists the signals that the brief names: the pixel clocks and, for a run with twins, the
 * resets. */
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
            add_public(text, VIEW_READ, module->name, it->name);
    for (int i = 0; i < module->declaration_count; i++)
        if (module->declarations[i].is_memory)
            add_public(text, VIEW_WRITE, module->name, module->declarations[i].name);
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
        if (node_access(uses.items[i]) != ACCESS_WRITE)
            continue;
        struct nodes blocks = circuit_list_blocks(circuit, uses.items[i]);
        if (blocks.count && block_is_clocked(blocks.items[0]))
            return true;
    }
    return false;
}

/* A pixel's cause needs the registers, since the wires follow from them. With --explain the wires
 * are in view too, as a check. Only signals that reach an output are shown, so that Verilator can
 * still drop unused logic. If no signal reaches one, all are shown. For an output that has been cut
 * off from its pin, the signal inside is shown instead. */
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
                add_public(text, VIEW_READ, module->name, it->name);
        }
    }
}

/* Returns whether the port is an input of a module that has control bits, as an HDMI encoder
 * does. */
static bool may_be_hdmi_lane(const struct module *module, const struct port *port)
{
    for (const struct port *it = module->ports; it < module->ports + module->port_count; it++)
        if (it->direction == DIRECTION_IN && hdmi_control_fits(it->name))
            return port->direction == DIRECTION_IN;
    return false;
}

/* These are the signals that the stand-ins and the adapt phase add for the host. */
static void show_own_signals(struct text *text, const struct build *build)
{
    text_add(text, "public_flat_rd -module \"gamevpi_clock\" -var \"gamevpi_*\"\n"
                   "public_flat_rw -module \"gamevpi_clock\" -var \"gamevpi_level\"\n"
                   "public_flat_rw -module \"gamevpi_pll\" -var \"gamevpi_locked\"\n"
                   "public_flat_rd -module \"*\" -var \"" LINE_PREFIX "*\"\n"
                   "public_flat_rw -module \"*\" -var \"" KEYCODE_REGISTER "\"\n"
                   "public_flat_rw -module \"*\" -var \"" OPEN_DRAIN_PREFIX "*\"\n"
                   "public_flat_rd -module \"gamevpi_pll\" -var \"gamevpi_hz\"\n"
                   "public_flat_rd -module \"gamevpi_pll\" -var \"gamevpi_is_oscillator\"\n"
                   "public_flat_rd -module \"gamevpi_pll\" -var \"gamevpi_stop\"\n");
    if (build->clocks.has_loose_pll)
        add_public(text, VIEW_READ, "gamevpi_pll", "gamevpi_source");
}

/* What decides which signals of the user's modules are shown. */
struct selection {
    const struct build *build;
    bool is_automatic;
    bool awaits_reset; /* The run has twins, which start from the reset. */
    struct words given;
    struct name_set briefed;
    struct text for_auto; /* the lines for the signals that only auto's search may want */
};

static void show_module(struct text *text, struct selection *selection, const struct module *module)
{
    const struct build *build = selection->build;
    const struct plan *plan = build->plan;
    struct name_set signals = list_signals(build, module);
    bool is_given_to_task = name_set_find(&build->calls.modules, module->name);
    bool is_known = signals.latest && is_known_design(module) &&
                    (plan->is_testbench || module == plan->top || is_given_to_task ||
                     option_is_on(&plan->request->options, OPT_CHECK_RULES));
    bool is_whole = is_known || is_given_to_task || shows_everything(plan) || build->calls.has_dump;
    bool may_drive_reset =
        plan->is_testbench && (selection->is_automatic ||
                               (selection->awaits_reset && words_have(&plan->roots, module->name)));
    bool needs_resets = may_drive_reset || module_calls(module, "$capture_");
    if (is_known)
        show_known_design(text, module);
    for (const struct name_entry *it = signals.latest; it; it = it->earlier) {
        const struct port *port = module_port(module, it->name);
        if (port && module == plan->top)
            continue;
        if (is_whole || words_have(&selection->given, it->name) ||
            name_set_find(&selection->briefed, key_of(module, it->name)) ||
            (needs_resets && name_fit(it->name, &reset_vocabulary)))
            add_public(text, VIEW_READ, module->name, it->name);
        else if (name_fit(it->name, &clock_vocabulary) || any_role_fits(it->name) ||
                 (port && !module_has_video_ports(plan->top) && may_be_hdmi_lane(module, port)))
            add_public(&selection->for_auto, VIEW_READ, module->name, it->name);
    }
}

void in_view_configure(struct text *text, const struct build *build)
{
    const struct plan *plan = build->plan;
    struct selection selection = {
        .build = build,
        .is_automatic = words_have(&build->plusargs, PLUSARG_PREFIX "auto") ||
                        option_is_on(&plan->request->options, OPT_AUTO),
        .awaits_reset = plan->has_checks && !plan_starts_at_zero(build->plan),
        .given = list_given(plan)};
    selection.briefed = list_briefed(build, selection.is_automatic, selection.awaits_reset);
    text_add(text, "`verilator_config\n");
    show_own_signals(text, build);
    for (int i = 0; i < plan->design.outline.module_count; i++) {
        const struct module *module = plan->design.outline.modules[i];
        if (module->is_needed && plan_kind_of(plan, module) != SOURCE_STAND_IN)
            show_module(text, &selection, module);
    }
    if (drafting_is_wanted(plan) && build->tree.root)
        show_causes(text, build);
    /* A public signal costs speed, so auto's candidates inside the design are public only if the
     * pins have no video, or a vendor's part may make a clock. */
    if (selection.is_automatic && (!module_has_video_ports(plan->top) || plan->has_vendor_parts))
        text_add(text, "%s", text_string(&selection.for_auto));
    for (const struct name_entry *it = build->calls.signals.latest; it; it = it->earlier) {
        const char *space = strchr(it->name, ' ');
        add_public(text, (int)it->flags, memory_copy_start(it->name, (size_t)(space - it->name)),
                   space + 1);
    }
}
