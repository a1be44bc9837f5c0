/* Nets that are copied whole to each other form a family, which shares its base and its names. */
#include "watch/causes/wording/notation.h"

#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(misc-no-recursion): choices nest */

struct family {
    int head; /* a net of the family; the others lead to it */
    char base;
    bool is_enum, is_computed;
    struct text names; /* as in "0 IDLE 1 PLAY " */
};

struct notation {
    const struct wired *wired;
    struct family *families; /* by net */
};

static struct family *family_of(const struct notation *notation, int net)
{
    struct family *all = notation->families;
    while (all[net].head != net) {
        all[net].head = all[all[net].head].head; /* this shortens the next search */
        net = all[net].head;
    }
    return &all[net];
}

/* Returns the net if the term is a whole net or a whole word of one, or else -1. */
static int whole_net(const struct notation *notation, const struct term *term)
{
    term = term_bare(term);
    const struct term *net = term->op == OP_CALL ? term_after(term) - 1 : term_selected(term);
    return net && term->width == wired_net(notation->wired, (int)net->number)->width
               ? (int)net->number
               : -1;
}

static void join_copies(struct notation *notation, int net, const struct term *value)
{
    if (value->op == OP_BRANCH)
        value++;
    int source = whole_net(notation, value);
    if (source >= 0 &&
        wired_net(notation->wired, source)->width == wired_net(notation->wired, net)->width)
        family_of(notation, source)->head = family_of(notation, net)->head;
    if (value->op == OP_CHOICE) {
        join_copies(notation, net, term_second(value));
        join_copies(notation, net, term_after(term_second(value)));
    }
}

/* 0 and 1 are written in any base. One decimal constant outweighs the others. */
static void note_base(struct notation *notation, int net, const struct term *constant)
{
    if (net < 0 || constant->op != OP_CONSTANT)
        return;
    struct family *family = family_of(notation, net);
    if (notation->wired->schematic->constants[constant->number].bits > 1 &&
        (!family->base || constant->base == 'd'))
        family->base = constant->base;
}

static void note_assigned(struct notation *notation, int net, const struct term *value)
{
    struct family *family = family_of(notation, net);
    while (value->op == OP_BRANCH || value->op == OP_EXTEND ||
           (value->op == OP_SELECT && !term_selected(value)))
        value++;
    note_base(notation, net, value);
    family->is_computed |= term_is_arithmetic(value);
    if (value->op == OP_CONSTANT && value->quote && !family->is_enum)
        text_add(&family->names, "%llu %s ",
                 (unsigned long long)notation->wired->schematic->constants[value->number].bits,
                 wired_string(notation->wired, value->quote));
    if (value->op == OP_CHOICE) {
        note_assigned(notation, net, term_second(value));
        note_assigned(notation, net, term_after(term_second(value)));
    }
}

static void note_uses(struct notation *notation, const struct term *term)
{
    if (term_is_assignment(term) && whole_net(notation, term_second(term)) >= 0) {
        note_assigned(notation, whole_net(notation, term_second(term)), term + 1);
    } else if (term_is_comparison(term)) {
        note_base(notation, whole_net(notation, term + 1), term_second(term));
        note_base(notation, whole_net(notation, term_second(term)), term + 1);
    } else if (term->op == OP_CASE) {
        for (const struct term *item = term_second(term); item < term_after(term);
             item = term_after(item))
            note_base(notation, whole_net(notation, term + 1), item + 1);
    }
}

struct notation *notation_new(const struct wired *wired)
{
    const struct schematic *schematic = wired->schematic;
    const struct term *end = schematic->terms + schematic->term_count;
    struct notation *notation = NEW(struct notation);
    *notation = (struct notation){
        wired, memory_zeroed((size_t)schematic->net_count + 1, sizeof *notation->families)};
    for (int i = 0; i < schematic->net_count; i++)
        notation->families[i].head = i;
    for (const struct term *it = schematic->terms; it < end; it++)
        if (term_is_assignment(it) && whole_net(notation, term_second(it)) >= 0)
            join_copies(notation, whole_net(notation, term_second(it)), it + 1);
    for (int i = 0; i < schematic->net_count; i++) {
        struct family *family = family_of(notation, i);
        const struct net *net = wired_net(wired, i);
        if (!family->base)
            family->base = net->base;
        family->is_enum |= net->items != 0;
        text_add(&family->names, "%s", wired_string(wired, net->items));
    }
    for (const struct term *it = schematic->terms; it < end; it++)
        note_uses(notation, it);
    return notation;
}

static int index_of(const struct net *net, int element)
{
    return net->right + (net->left >= net->right ? element : -element);
}

char *notation_name(const struct notation *notation, struct bits bits, int member)
{
    const struct net *net = wired_net(notation->wired, bits.net);
    struct text name = {0};
    text_add(&name, "%s", wired_string(notation->wired, net->name));
    int64_t words = net->words;
    for (const struct dimension *it = net->dimensions; it < net->dimensions + net->dimension_count;
         it++) {
        words /= it->count;
        text_add(&name, "[%d]", it->lowest + (int)(bits.offset / net->width / words % it->count));
    }
    int low = (int)(bits.offset % net->width), high = low + bits.width - 1,
        step = net->element_width;
    if (member || bits.width == net->width) {
        text_add(&name, "%s", wired_string(notation->wired, member));
        return name.data;
    }
    text_add(&name, low / step == high / step ? "[%d]" : "[%d:%d]", index_of(net, high / step),
             index_of(net, low / step));
    if (low / step == high / step && bits.width < step)
        text_add(&name, low == high ? "[%d]" : "[%d:%d]", high % step, low % step);
    return name.data;
}

bool notation_has_names(const struct notation *notation, int net)
{
    const struct family *family = family_of(notation, net);
    return family->is_enum || (family->names.length && !family->is_computed &&
                               wired_net(notation->wired, net)->width > 1);
}

/* A value that has two names has neither, as where a colour is both SKY and WATER. */
static char *find_name(const struct family *family, uint64_t value)
{
    char *found = NULL;
    for (char *at = family->names.data; *at; at = strchr(at, ' ') + 1) {
        bool is_same = strtoull(at, &at, 10) == value;
        char *name = is_same ? memory_copy_start(at + 1, strcspn(at + 1, " ")) : NULL;
        if (name && found && strcmp(name, found) != 0)
            return NULL;
        if (name)
            found = name;
        at++;
    }
    return found;
}

char *literal_of(struct logic value, int width, char base)
{
    char digits[LOGIC_MAX_BITS + 1];
    logic_to_digits(value, width, digits);
    if (value.unknown == low_bits(width))
        return "X";
    if (value.unknown || (base == 'b' && width > 1))
        return string_format("%d'b%s", width, digits);
    if (base == 'h' && width > 1)
        return string_format("%d'h%0*llx", width, (width + 3) / 4, (unsigned long long)value.bits);
    if (base == 'o' && width > 1)
        return string_format("%d'o%llo", width, (unsigned long long)value.bits);
    return string_format("%llu", (unsigned long long)value.bits);
}

char *notation_value(const struct notation *notation, struct bits bits, struct logic value)
{
    if (bits.net < 0)
        return literal_of(value, bits.width, 'd');
    const struct net *net = wired_net(notation->wired, bits.net);
    const struct family *family = family_of(notation, bits.net);
    bool is_whole = bits.width == net->width && !value.unknown;
    char *name =
        is_whole && notation_has_names(notation, bits.net) ? find_name(family, value.bits) : NULL;
    if (name)
        return name;
    if (is_whole && net->is_signed && bits.width > 1 && (!family->base || family->base == 'd'))
        return string_format("%lld", (long long)bits_as_signed(value.bits, bits.width));
    char base = (char)(net->base ? net->base : family->base);
    if (!base && bits.width > 32)
        base = 'h';
    return literal_of(value, bits.width, base);
}

/* NOLINTEND(misc-no-recursion) */
