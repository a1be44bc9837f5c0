#include "command/schematic/drafting.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/engines/declarations.h"
#include "command/hardware/circuit.h"
#include "command/project/top.h"
#include "command/schematic/drafter.h"
#include "command/schematic/quotes.h"
#include "command/tool.h"
#include "io/files/path.h"
#include "io/programs/brief.h"

enum { MAX_TERMS = 16 << 20 };

/* The bounds of an array of instances follow its connections. NULL for a single one. */
static const struct node *range_of(const struct node *instance)
{
    const struct node *it = instance->first;
    while (it && strcmp(it->what, "range") != 0)
        it = it->next;
    return it;
}

static void add_sheet(struct drafter *drafter, struct sheet wanted)
{
    struct sheet *sheet = NEW(struct sheet);
    const struct module *source = module_of_node(drafter->plan, wanted.module);
    *sheet = wanted;
    sheet->nets = memory_zeroed(node_count(sheet->module), sizeof *sheet->nets);
    drafter->sheet = sheet->parent;
    if (sheet->parent && source && plan_kind_of(drafter->plan, source) == SOURCE_STAND_IN)
        sheet->stand_in_place = drafter_place(drafter, sheet->instance->at);
    name_set_add(&drafter->sheets_by_path, sheet->path)->value = sheet;
    if (source)
        name_set_add(&drafter->sheets_by_source, source->name)->number++;
    GROW(drafter->sheets, drafter->sheet_count);
    drafter->sheets[drafter->sheet_count++] = sheet;
}

static void add_instance(struct drafter *drafter, struct sheet *parent, const struct node *instance)
{
    const struct node *range = range_of(instance);
    char *path = string_format("%s%s%s", parent->path, blocks_around(instance), instance->name);
    int left = range ? node_number(range->first) : 0,
        right = range ? node_number(range->first->next) : 0;
    for (int i = 0; i <= abs(left - right); i++) {
        int index = left > right ? right + i : right - i;
        char *own = range ? string_format("%s[%d].", path, index) : string_format("%s.", path);
        add_sheet(drafter, (struct sheet){.module = instance->target,
                                          .instance = instance,
                                          .parent = parent,
                                          .index = i,
                                          .path = own});
    }
}

static void add_sheets(struct drafter *drafter)
{
    const struct node *root = drafter->tree->root, *top = root->first;
    bool holds_roots = strcmp(top->name, ROOTS_MODULE) == 0;
    drafter->packages = (struct sheet){
        .module = root, .path = "", .nets = memory_zeroed(node_count(root), sizeof(int))};
    char *path = holds_roots ? "" : string_format("%s.", drafter->plan->top->name);
    add_sheet(drafter, (struct sheet){.module = top, .path = path});
    for (int i = 0; i < drafter->sheet_count; i++)
        FOR_EACH_NODE (it, drafter->sheets[i]->module)
            if (it->kind == NODE_INSTANCE && it->target)
                add_instance(drafter, drafter->sheets[i], it);
}

/* Drafts what a port is connected to. If that is wider than the port, each instance of an array
 * takes its own part of it. */
static void draft_outside(struct drafter *drafter, struct sheet *sheet,
                          const struct node *connection)
{
    int64_t width = type_bits(connection->target->type);
    bool is_shared = range_of(sheet->instance) && type_bits(connection->first->type) > width;
    drafter->sheet = sheet->parent;
    if (!is_shared) {
        draft_expression(drafter, connection->first);
        return;
    }
    int select = term_open(drafter, (struct term){OP_SELECT, .width = width, .number = width});
    draft_expression(drafter, connection->first);
    draft_number(drafter, (uint64_t)sheet->index);
    term_close(drafter, select);
}

/* An inout goes outwards if something in its instance drives it. */
static bool goes_inwards(struct drafter *drafter, const struct node *port)
{
    int net = port->port == PORT_INOUT ? drafter_net(drafter, port) : -1;
    for (int i = 0; net >= 0 && i < drafter->schematic.driver_count; i++)
        if (drafter->schematic.drivers[i].net == net)
            return false;
    return port->port != PORT_OUTPUT;
}

static void draft_connection(struct drafter *drafter, struct sheet *sheet,
                             const struct node *connection)
{
    drafter->sheet = sheet;
    bool is_input = goes_inwards(drafter, connection->target);
    drafter->driver = (struct driver){DRIVER_WIRE};
    drafter->sheet = sheet->parent;
    int term = assignment_open(drafter, OP_ASSIGN, connection->at, quote_connection(connection));
    drafter->schematic.terms[term].is_port = true;
    if (is_input)
        draft_outside(drafter, sheet, connection);
    drafter->sheet = sheet;
    draft_net(drafter, connection->target);
    if (!is_input)
        draft_outside(drafter, sheet, connection);
    assignment_close(drafter, term);
}

static enum driver_kind kind_of_process(const struct node *process)
{
    FOR_EACH_NODE (it, process)
        if (node_waits(it) && !node_is_assignment(it->parent))
            return DRIVER_TIMED;
    if (process->kind == NODE_INITIAL)
        return DRIVER_INITIAL;
    return block_is_clocked(process) ? DRIVER_CLOCKED : DRIVER_LOGIC;
}

static void draft_edges(struct drafter *drafter, const struct node *events)
{
    for (const struct node *event = events->first; event; event = event->next) {
        if (event->edge == EDGE_ANY || !event->first)
            continue;
        int edge =
            term_open(drafter, (struct term){event->edge == EDGE_RISING ? OP_RISE : OP_FALL});
        draft_expression(drafter, event->first);
        term_close(drafter, edge);
    }
}

static void draft_process(struct drafter *drafter, const struct node *process)
{
    int term =
        term_open(drafter, (struct term){OP_PROCESS, .number = drafter->schematic.process_count++,
                                         .place = drafter_place(drafter, process->at)});
    drafter->driver = (struct driver){kind_of_process(process), .term = term};
    for (const struct node *it = process->first; it; it = it->next) {
        if (it->kind == NODE_EVENTS)
            draft_edges(drafter, it);
        else
            draft_statement(drafter, it);
    }
    term_close(drafter, term);
}

/* NOLINTNEXTLINE(misc-no-recursion): generate blocks nest */
static void draft_items(struct drafter *drafter, const struct node *scope)
{
    for (const struct node *it = scope->first; it; it = it->next) {
        drafter->driver = (struct driver){DRIVER_WIRE};
        if (it->kind == NODE_BLOCK)
            draft_items(drafter, it);
        else if (it->kind == NODE_ASSIGN_WIRE)
            draft_statement(drafter, it);
        else if (it->kind == NODE_ALWAYS || it->kind == NODE_INITIAL)
            draft_process(drafter, it);
    }
}

static void draft_sheet(struct drafter *drafter, struct sheet *sheet)
{
    drafter->sheet = sheet;
    draft_items(drafter, sheet->module);
    for (const struct node *it = sheet->instance ? sheet->instance->first : NULL; it; it = it->next)
        if (it->kind == NODE_CONNECTION && it->first && it->target && it->target->port != PORT_NONE)
            draft_connection(drafter, sheet, it);
}

static bool write_schematic(const struct attempt *elaborated, const char *path, struct error *error)
{
    struct drafter drafter = {&elaborated->plan, &elaborated->build.tree};
    text_add_bytes(&drafter.strings, "", 1);
    drafter_list_enums(&drafter);
    add_sheets(&drafter);
    /* An instance comes before the module around it, which needs to know what it drives. */
    for (int i = drafter.sheet_count; i-- > 0;) {
        draft_sheet(&drafter, drafter.sheets[i]);
        if (drafter.schematic.term_count > MAX_TERMS)
            return FAIL(error, "the design has over %d million operators", MAX_TERMS >> 20);
    }
    sort_drivers(&drafter.schematic);
    drafter.schematic.strings = drafter.strings.data;
    drafter.schematic.string_bytes = (int)drafter.strings.length;
    return schematic_write(&drafter.schematic, path, error);
}

bool drafting_is_wanted(const struct plan *plan)
{
    const struct options *options = &plan->request->options;
    if (options_any(options, OPTIONS(OPT_EXPLAIN, OPT_PAINT)) || option_is_on(options, OPT_SHOW) ||
        (option_given(options, OPT_REPORT) && plan->has_checks))
        return true;
    for (int i = 0; i < plan->design.outline.module_count; i++)
        if (module_calls(plan->design.outline.modules[i], "$show_frames"))
            return true;
    return false;
}

void drafting_brief(const struct attempt *attempt, const struct attempt *elaborated,
                    const char *work)
{
    if (!drafting_is_wanted(&attempt->plan))
        return;
    char *path = path_join(work, "schematic");
    struct error error;
    error_format(&error, tool_exists("verilator")
                             ? "Verilator cannot read the design (--engine=verilator says why)"
                             : "Verilator is not installed");
    if (elaborated && write_schematic(elaborated, path, &error))
        brief_add(BRIEF_SCHEMATIC, path);
    else
        brief_add(BRIEF_NO_SCHEMATIC, error.message);
}
