/* Chooses among a project's pin and timing files those that are about one top. */
#include <string.h>

#include "base/memory.h"
#include "command/project/project.h"
#include "io/files/file.h"
#include "io/files/path.h"

/* A pin file belongs to the nearest Verilog. It is another project's if its own branch of the tree
 * holds other Verilog, and not this source. */
static bool is_near(struct project *project, const struct project_file *file, const char *source)
{
    const struct words *paths = finder_files(&project->finder);
    char *branch = NULL;
    for (char *folder = path_resolve(file->folder); !path_is_within(source, folder);
         folder = path_folder(folder))
        branch = folder;
    branch = branch ? string_format("%s/", path_relative(branch)) : NULL;
    for (int i = 0; branch && i < paths->count; i++)
        if (string_starts_with(paths->items[i], branch) && path_is_verilog(paths->items[i]) &&
            !path_is_by_product(paths->items[i]) && project_position(project, paths->items[i]) < 0)
            return false;
    return true;
}

static int count_pins(const struct project_file *file)
{
    int pins = 0;
    for (const struct name_entry *pin = file->pins.latest; pin; pin = pin->earlier)
        pins++;
    return pins;
}

static int count_placed(const struct project_file *file, const struct module *top)
{
    int placed = 0;
    for (int i = 0; i < top->port_count; i++)
        if (name_set_find(&file->pins, string_lower_case(memory_copy_string(top->ports[i].name))))
            placed++;
    return placed;
}

/* Any two video designs share a clock and syncs, so a file that places few ports is for another
 * top. */
static bool is_for_another_top(const struct project_file *file, const struct module *top)
{
    int placed = count_placed(file, top);
    return 2 * placed < count_pins(file) && 4 * placed < 3 * top->port_count;
}

enum { SET_ASIDE, UNLISTED, NAMED_AFTER_TOP, LISTED };

/* How surely the vendor's tool reads a pin file. If the project file lists some files of one kind,
 * the others of that kind are set aside. A listed file ranks above those listed before it, as it
 * may overrule them. */
static int standing_of(const struct project *project, const struct project_file *file,
                       const struct module *top)
{
    const struct project_file *own = project->own_file;
    if (own && words_have(&own->disabled, file->path))
        return SET_ASIDE;
    bool lists_others = false;
    for (int i = 0; own && i < own->others.count; i++) {
        const char *listed = own->others.items[i];
        if (strcmp(listed, file->path) == 0)
            return LISTED + i;
        lists_others |= string_ends_with(listed, strrchr(file->path, '.')) && file_exists(listed);
    }
    if (lists_others)
        return SET_ASIDE;
    return strcmp(path_stem(file->path), top->name) == 0 ? NAMED_AFTER_TOP : UNLISTED;
}

/* Returns whether the pin file is this top's. Either all of its pins are ports, or it is a nearby
 * board's file that places at least half of the ports. */
static bool places_ports_of(struct project *project, const struct project_file *file,
                            const struct module *top)
{
    int placed = count_placed(file, top), pins = count_pins(file);
    if (string_ends_with(file->path, ".sdc")) /* a design for a chip has one too */
        return false;
    if (placed == 0 || file->top)
        return placed > 0 && strcmp(file->top, top->name) == 0;
    int standing = standing_of(project, file, top);
    if (standing == SET_ASIDE || standing >= LISTED)
        return standing >= LISTED;
    return (placed == pins && path_is_within(top->origin->path, file->folder)) ||
           (placed > 1 && 2 * placed >= top->port_count && !is_for_another_top(file, top) &&
            is_near(project, file, top->origin->path));
}

/* Ranks a file as a source of the top's clock rates, or returns 0 if it is not about the top. A
 * timing file may name only the clock, so it is enough for it to lie near the top. */
static int rank_for_rates(struct project *project, const struct project_file *file,
                          const struct module *top)
{
    enum { OWN = 1, NEAR, NEAR_AND_NAMED };
    int standing = standing_of(project, file, top);
    if (standing == SET_ASIDE)
        return 0;
    if (file->top)
        return strcmp(file->top, top->name) == 0 ? OWN : 0;
    if (standing >= LISTED || places_ports_of(project, file, top))
        return NEAR_AND_NAMED + standing;
    bool has_only_clocks = count_pins(file) <= file->constraints.rate_count;
    if (!is_near(project, file, top->origin->path) ||
        (!has_only_clocks && is_for_another_top(file, top)))
        return 0;
    return standing == NAMED_AFTER_TOP ? NEAR_AND_NAMED : NEAR;
}

struct stated_rate project_rate_of(struct project *project, const struct module *top,
                                   const char *pin)
{
    enum { IS_READ = 1 << 24 }; /* a rate that can be read outranks all that cannot */
    struct stated_rate best = {0};
    int best_rank = 0;
    project_read_project_files(project);
    for (int i = 0; i < project->project_file_count; i++) {
        const struct project_file *file = project->project_files[i];
        const struct clock_rate *rate = constraints_rate_of(&file->constraints, pin);
        int rank = rate ? rank_for_rates(project, file, top) : 0;
        if (!rank)
            continue;
        if (rate->hz)
            rank += IS_READ;
        if (rank > best_rank) {
            best = (struct stated_rate){rate->hz, file->path, rate->line};
            best_rank = rank;
        } else if (rank == best_rank && rate->hz != best.hz) {
            best.rival_path = file->path;
        }
    }
    return best;
}

static bool comes_before(const struct project *project, const struct project_file *file,
                         const struct project_file *other, const struct module *top)
{
    int lead = standing_of(project, file, top) - standing_of(project, other, top);
    return lead > 0 || (lead == 0 && count_placed(file, top) > count_placed(other, top));
}

struct pin_files project_pin_files(struct project *project, const struct module *top)
{
    struct pin_files found = {0};
    project_read_project_files(project);
    for (int i = 0; i < project->project_file_count; i++) {
        const struct project_file *file = project->project_files[i];
        if (!places_ports_of(project, file, top))
            continue;
        GROW(found.items, found.count);
        int place = found.count++;
        for (; place > 0 && comes_before(project, file, found.items[place - 1], top); place--)
            found.items[place] = found.items[place - 1];
        found.items[place] = file;
        if (standing_of(project, file, top) >= LISTED)
            found.listed_count++;
    }
    return found;
}
