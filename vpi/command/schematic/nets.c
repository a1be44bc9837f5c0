/* Makes a net of each variable that is used, and lists what drives it. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/names.h"
#include "base/number.h"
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
    return drafter_string(drafter, string_format("%s:%d", at->origin->path, at->line));
}

static int count_of(const struct type *array)
{
    return abs(array->left - array->right) + 1;
}

int64_t type_bits(const struct type *type)
{
    int64_t words = 1;
    for (; type->kind == TYPE_ARRAY; type = type->element)
        words *= count_of(type);
    return type->kind == TYPE_VECTOR ? words * type->width : 0;
}

char *blocks_around(const struct node *node)
{
    char *path = "";
    for (const struct node *it = node; (it = node_enclosing(it, NODE_BLOCK));)
        if (*it->name)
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
        struct name_entry *entry =
            name_set_add(&drafter->enums, token_after(token_find(it->at, "{"))->text);
        int string = drafter_string(drafter, items.data);
        /* Two enums of one name cannot be told apart. */
        entry->number = entry->flags++ && entry->number != string ? 0 : string;
    }
}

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
        net->words *= count_of(type);
        if (net->dimension_count < MAX_DIMENSIONS)
            net->dimensions[net->dimension_count++] =
                (struct dimension){(int)min64(type->left, type->right), count_of(type)};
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

/* A name with a path is followed only into a module that has one instance. */
static struct sheet *sheet_of(struct drafter *drafter, const struct node *variable)
{
    const struct node *module = node_enclosing(variable, NODE_MODULE);
    if (!module || module == drafter->sheet->module)
        return module ? drafter->sheet : &drafter->packages;
    const struct name_entry *entry = name_set_find(&drafter->sheets_by_module, module->name);
    return entry && entry->number == 1 ? entry->value : NULL;
}

int drafter_net(struct drafter *drafter, const struct node *variable)
{
    bool has_bits = variable && variable->kind == NODE_VARIABLE && type_bits(variable->type);
    struct sheet *sheet = has_bits ? sheet_of(drafter, variable) : NULL;
    if (!sheet)
        return -1;
    int *net = &sheet->nets[variable->serial - sheet->module->serial];
    if (!*net)
        *net = 1 + add_net(drafter, sheet, variable);
    return *net - 1;
}

/* Narrows a driver to the bits that the target may write. Returns whether it writes just those. */
/* NOLINTNEXTLINE(misc-no-recursion): selects nest */
static bool narrow(struct driver *driver, const struct schematic *schematic,
                   const struct term *target)
{
    if (target->op == OP_SELECT &&
        (!narrow(driver, schematic, target + 1) || term_second(target)->op != OP_CONSTANT))
        return false;
    if (target->op == OP_SELECT)
        driver->offset +=
            target->number * (int64_t)schematic->constants[term_second(target)->number].bits;
    driver->width = target->width;
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): concatenations nest */
void drafter_add_driver(struct drafter *drafter, int target, int64_t from)
{
    struct schematic *schematic = &drafter->schematic;
    const struct term *term = schematic->terms + target;
    if (!term_selected(term)) {
        from += term->op == OP_CONCAT ? term->width : 0;
        FOR_EACH_CHILD (part, term) {
            from -= term->op == OP_CONCAT ? part->width : 0;
            drafter_add_driver(drafter, (int)(part - schematic->terms), from);
        }
        return;
    }
    struct driver driver = drafter->driver;
    driver.net = (int)term_selected(term)->number;
    driver.from = from;
    bool is_fixed = narrow(&driver, schematic, term);
    if (driver.term < 0 || (driver.kind == DRIVER_WIRE && !is_fixed))
        return;
    GROW(schematic->drivers, schematic->driver_count);
    schematic->drivers[schematic->driver_count++] = driver;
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
    if (drivers)
        qsort(drivers, (size_t)schematic->driver_count, sizeof *drivers, by_net);
    for (int i = 0; drivers && i < schematic->driver_count; i++) {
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
