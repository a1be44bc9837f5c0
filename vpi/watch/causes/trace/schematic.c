/* The file holds the struct and then its arrays, as they are in memory. Only the build that wrote
 * it reads it. */
#include "watch/causes/trace/schematic.h"

#include "io/files/file.h"

enum { MAX_BYTES = 1 << 30 };

bool schematic_write(const struct schematic *it, const char *path, struct error *error)
{
    struct text bytes = {0};
    text_add_bytes(&bytes, it, sizeof *it);
    text_add_bytes(&bytes, it->terms, (size_t)it->term_count * sizeof *it->terms);
    text_add_bytes(&bytes, it->nets, (size_t)it->net_count * sizeof *it->nets);
    text_add_bytes(&bytes, it->drivers, (size_t)it->driver_count * sizeof *it->drivers);
    text_add_bytes(&bytes, it->constants, (size_t)it->constant_count * sizeof *it->constants);
    text_add_bytes(&bytes, it->strings, (size_t)it->string_bytes);
    bool is_written = file_write(path, &bytes, error);
    text_free(&bytes);
    return is_written;
}

struct schematic *schematic_read(const char *path, struct error *error)
{
    struct text bytes = {0};
    if (!file_read(path, MAX_BYTES, &bytes, error)) {
        text_free(&bytes);
        return NULL;
    }
    struct schematic *it = (struct schematic *)bytes.data;
    it->terms = (struct term *)(it + 1);
    it->nets = (struct net *)(it->terms + it->term_count);
    it->drivers = (struct driver *)(it->nets + it->net_count);
    it->constants = (struct logic *)(it->drivers + it->driver_count);
    it->strings = (char *)(it->constants + it->constant_count);
    return it;
}

const struct term *term_bare(const struct term *term)
{
    while (term->op == OP_EXTEND || term->op == OP_BRANCH ||
           (term->op == OP_SELECT && term->is_cut))
        term++;
    return term;
}

const struct term *term_selected(const struct term *term)
{
    while (term->op == OP_SELECT)
        term++;
    return term->op == OP_NET ? term : NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): concatenations nest */
bool target_has(const struct term *target, int net)
{
    if (term_selected(target))
        return term_selected(target)->number == net;
    FOR_EACH_CHILD (part, target)
        if (target_has(part, net))
            return true;
    return false;
}
