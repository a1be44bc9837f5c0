/* Makes a net of each variable that is used, and lists what drives it. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/names.h"
#include "base/number.h"
#include "command/engines/declarations.h"
#include "command/schematic/drafter.h"

int drafter_string(struct drafter *drafter, const char *string)
{
    if (!string || !*string)
        return 0;
    struct name_entry *entry = name_set_add(&drafter->known_strings, string);
    if (!entry->number) {
        entry->number = (int64_t)drafter->strings.length;
        text_add_bytes(&drafter->strings, string, strlen(string) + 1);
    }
    return (int)entry->number;
}

int drafter_place(struct drafter *drafter, const struct token *at)
{
    if (drafter->sheet->stand_in_place || !at)
        return drafter->sheet->stand_in_place;
    const struct origin *origin = at->origin;
    const char *path = string_starts_with(origin->path, "./") ? origin->path + 2 : origin->path;
    int line = origin->last_line ? (int)min64(at->line, origin->last_line) : at->line;
    return drafter_string(drafter, string_format("%s:%d", path, line));
}

int64_t type_bits(const struct type *type)
{
    int64_t words = 1;
    for (; type->kind == TYPE_ARRAY; type = type->element)
        words *= type_length(type);
    return type->kind == TYPE_VECTOR ? words * type->width : 0;
}

char *blocks_around(const struct node *node)
{
    char *path = "";
    for (const struct node *it = node->parent; it; it = it->parent)
        if (it->kind == NODE_BLOCK && *it->name)
            path = string_format("%s.%s", it->name, path);
    return path;
}

/* The tree gives a variable only its enum's base type, so an enum is known by the name that follows
 * its items: that of a type, or of a variable. */
void drafter_list_enums(struct drafter *drafter)
{
    FOR_EACH_NODE (it, drafter->tree->root) {
        if (strcmp(it->what, "enumdtype") != 0 || !it->at)
            continue;
        struct text items = {0};
        uint64_t value;
        for (const struct node *item = it->first; item; item = item->next)
            if (item->first && node_read_number(item->first, &value))
                text_add(&items, "%llu %s ", (unsigned long long)value, item->name);
        const char *name = token_after(token_find(it->at, "{"))->text;
        int string = drafter_string(drafter, items.data);
        /* Two different enums of one name cannot be told apart, so neither is used. */
        const struct name_entry *earlier = name_set_find(&drafter->enums, name);
        bool is_ambiguous = earlier && earlier->number != string;
        name_set_add(&drafter->enums, name)->number = is_ambiguous ? 0 : string;
    }
}

/* The items of the enum that is the type of the variable declared here, or 0. */
static int find_items(const struct drafter *drafter, const struct token *name)
{
    while (token_is(name - 1, ",") && token_is_name(name - 2))
        name -= 2;
    const struct name_entry *entry =
        name_set_find(&drafter->enums, token_is(name - 1, "}") ? name->text : name[-1].text);
    return entry ? (int)entry->number : 0;
}

static void set_shape(struct net *net, const struct type *type)
{
    for (net->words = 1; type->kind == TYPE_ARRAY; type = type->element) {
        net->words *= type_length(type);
        if (net->dimension_count < MAX_DIMENSIONS)
            net->dimensions[net->dimension_count++] =
                (struct dimension){(int)min64(type->left, type->right), type_length(type)};
    }
    net->width = type->width;
    net->left = type->left;
    net->right = type->right;
    net->element_width = type->element ? type->element->width : 1;
    net->is_signed = type->is_signed;
    net->is_two_state = type->is_two_state;
}

static bool is_one_of_many(const struct drafter *drafter, const struct sheet *sheet)
{
    const struct name_entry *entry =
        sheet->module->at ? name_set_find(&drafter->sheets_by_source, sheet->module->at->text)
                          : NULL;
    return entry && entry->number > 1;
}

static int add_net(struct drafter *drafter, const struct sheet *sheet, const struct node *variable)
{
    struct schematic *schematic = &drafter->schematic;
    char *scope = string_format("%s%s", sheet->path, blocks_around(variable));
    struct net net = {.name = drafter_string(drafter, variable->name),
                      .place = drafter_place(drafter, variable->at),
                      .items = variable->at ? find_items(drafter, variable->at) : 0};
    if (!node_enclosing(variable, NODE_FUNCTION))
        net.path = drafter_string(drafter, string_format("%s%s", scope, variable->name));
    /* The instance's name is the scope without the top's name, and without the dots at its ends. */
    const char *inner = scope + strcspn(scope, ".");
    if ((strchr(scope, '[') || is_one_of_many(drafter, sheet)) && strlen(inner) > 2)
        net.instance = drafter_string(drafter, memory_copy_start(inner + 1, strlen(inner) - 2));
    set_shape(&net, variable->type);
    net.is_pin = !sheet->parent && variable->parent == sheet->module &&
                 variable->port != PORT_NONE && variable->port != PORT_OUTPUT;
    net.is_reset = net.width == 1 && name_fit(variable->name, &reset_vocabulary);
    GROW(schematic->nets, schematic->net_count);
    schematic->nets[schematic->net_count] = net;
    return schematic->net_count++;
}

/* The XML does not number the ports that are interfaces, so those come from the outline. */
static const char *port_of(const struct drafter *drafter, const struct sheet *sheet,
                           const struct node *connection)
{
    const struct module *source = module_of_node(drafter->plan, sheet->module);
    int position = 0;
    for (const struct node *it = sheet->instance->first; it != connection; it = it->next)
        position += it->kind == NODE_CONNECTION;
    bool is_by_position = string_starts_with(connection->name, "__pinNumber") && source &&
                          position < source->port_count;
    return is_by_position ? source->ports[position].name : connection->name;
}

/* While the path starts with an interface port, replaces that with what it is connected to, and
 * moves up to the sheet outside. */
static void leave_ports(const struct drafter *drafter, struct sheet **sheet, struct text *path)
{
    for (const struct node *it = (*sheet)->instance ? (*sheet)->instance->first : NULL; it;) {
        const char *port = string_format("%s.", port_of(drafter, *sheet, it));
        if (!string_starts_with(path->data, port) || !it->first ||
            it->first->kind != NODE_REFERENCE) {
            it = it->next;
            continue;
        }
        char *rest = path->data + strlen(port);
        *path = (struct text){0};
        text_add(path, "%s%s%s.%s", it->first->scope_path ? it->first->scope_path : "",
                 it->first->scope_path ? "." : "", it->first->name, rest);
        text_replace(path, "__Viftop", "");
        *sheet = (*sheet)->parent;
        it = (*sheet)->instance ? (*sheet)->instance->first : NULL;
    }
}

/* The instance that a reference's path leads into, or NULL. The path may start in any scope around
 * it, and may end in generate blocks. */
static struct sheet *find_sheet(const struct drafter *drafter, const struct node *reference)
{
    struct sheet *from = drafter->sheet;
    struct text path = {0};
    text_add(&path, "%s.", reference->scope_path);
    text_replace(&path, "__BRA__", "[");
    text_replace(&path, "__KET__", "]");
    leave_ports(drafter, &from, &path);
    char *scope =
        string_format("%s%s", from->path, from == drafter->sheet ? blocks_around(reference) : "");
    for (size_t length = strlen(scope) + 1; length-- > 0;) {
        if (length && scope[length - 1] != '.')
            continue;
        char *whole = string_format("%.*s%s", (int)length, scope, path.data);
        for (size_t end = strlen(whole); end > length; whole[--end] = '\0')
            if (name_set_find(&drafter->sheets_by_path, whole))
                return name_set_find(&drafter->sheets_by_path, whole)->value;
    }
    return NULL;
}

static int net_in(struct drafter *drafter, struct sheet *sheet, const struct node *variable)
{
    if (!variable || variable->kind != NODE_VARIABLE || !type_bits(variable->type) ||
        !node_holds(sheet->module, variable))
        return -1;
    int *net = &sheet->nets[variable->serial - sheet->module->serial];
    if (!*net)
        *net = 1 + add_net(drafter, sheet, variable);
    return *net - 1;
}

int drafter_net(struct drafter *drafter, const struct node *name)
{
    const struct node *variable = name->kind == NODE_REFERENCE ? name->target : name;
    struct sheet *sheet = name->scope_path ? find_sheet(drafter, name) : NULL;
    if (sheet && !(variable && node_holds(sheet->module, variable)))
        variable = node_declared(sheet->module, name->name);
    if (!sheet)
        sheet = variable && !node_enclosing(variable, NODE_MODULE) ? &drafter->packages
                                                                   : drafter->sheet;
    return net_in(drafter, sheet, variable);
}

/* The lowest bit that a select with a constant index takes. */
static int64_t offset_of(const struct schematic *schematic, const struct term *select)
{
    return select->number * (int64_t)schematic->constants[term_second(select)->number].bits;
}

/* Narrows a driver to the bits that the target may write. Returns whether it writes just those. */
/* NOLINTNEXTLINE(misc-no-recursion): selects nest */
static bool narrow(struct driver *driver, const struct schematic *schematic,
                   const struct term *target)
{
    if (target->op == OP_SELECT) {
        if (!narrow(driver, schematic, target + 1) || term_second(target)->op != OP_CONSTANT)
            return false;
        driver->offset += offset_of(schematic, target);
    }
    driver->width = target->width;
    return true;
}

/* `from` is the bit of the value that goes to the target's lowest, and the value has `width` bits.
 * An instance in an array may drive only a part of a concatenation. */
/* NOLINTNEXTLINE(misc-no-recursion): concatenations nest */
static void add_drivers(struct drafter *drafter, const struct term *target, int64_t from,
                        int64_t width)
{
    struct schematic *schematic = &drafter->schematic;
    if (!term_selected(target)) {
        if (target->op == OP_SELECT && term_second(target)->op == OP_CONSTANT)
            from -= offset_of(schematic, target);
        if (target->op == OP_CONCAT)
            from += target->width; /* its parts come highest first */
        FOR_EACH_CHILD (part, target) {
            if (target->op == OP_CONCAT)
                from -= part->width;
            add_drivers(drafter, part, from, width);
        }
        return;
    }
    struct driver driver = drafter->driver;
    driver.net = (int)term_selected(target)->number;
    bool is_fixed = narrow(&driver, schematic, target);
    if (driver.kind == DRIVER_WIRE) {
        driver.from = max64(from, 0);
        driver.offset += driver.from - from;
        driver.width = is_fixed ? min64(from + driver.width, width) - driver.from : 0;
    }
    if (driver.term < 0 || driver.width <= 0)
        return;
    GROW(schematic->drivers, schematic->driver_count);
    schematic->drivers[schematic->driver_count++] = driver;
}

void drafter_add_driver(struct drafter *drafter, const struct term *target)
{
    add_drivers(drafter, target, 0, target->width);
}

static int by_net(const void *left, const void *right)
{
    const struct driver *a = left, *b = right;
    return a->net != b->net ? a->net - b->net : a->term - b->term;
}

/* All that one process writes of a net becomes one driver. */
void sort_drivers(struct schematic *schematic)
{
    struct driver *drivers = schematic->drivers;
    int kept = 0;
    if (!drivers)
        return;
    qsort(drivers, (size_t)schematic->driver_count, sizeof *drivers, by_net);
    for (int i = 0; i < schematic->driver_count; i++) {
        struct driver it = drivers[i], *last = kept ? &drivers[kept - 1] : NULL;
        if (last && it.kind != DRIVER_WIRE && by_net(last, &it) == 0) {
            int64_t end = max64(last->offset + last->width, it.offset + it.width);
            last->offset = min64(last->offset, it.offset);
            last->width = end - last->offset;
            continue;
        }
        struct net *net = &schematic->nets[it.net];
        if (net->driver_count++ == 0)
            net->first_driver = kept;
        drivers[kept++] = it;
    }
    schematic->driver_count = kept;
}
