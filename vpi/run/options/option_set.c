/* The sets of options that a task or the command takes. */
#include "run/options/options.h"

bool option_set_has(option_set set, enum option option)
{
    while (set && *set != OPTION_COUNT && *set != option)
        set++;
    return set && *set != OPTION_COUNT;
}

option_set option_union_add(struct option_union *all, option_set more)
{
    all->items[all->count] = OPTION_COUNT;
    for (; more && *more != OPTION_COUNT; more++) {
        if (!option_set_has(all->items, *more)) {
            all->items[all->count++] = *more;
            all->items[all->count] = OPTION_COUNT;
        }
    }
    return all->items;
}

void option_set_add_names(struct text *text, option_set set)
{
    for (option_set it = set; it && *it != OPTION_COUNT; it++)
        text_add(text, "%s%s", it == set ? "" : " ", option_specs[*it].name);
}

option_set option_set_of_plusargs(void)
{
    static struct option_union all;
    for (enum option option = FIRST_PLUSARG; option < OPTION_COUNT; option++)
        option_union_add(&all, OPTIONS(option));
    return option_union_add(&all,
                            OPTIONS(OPT_SCREEN, RULE_OPTIONS, SOURCE_PLUSARGS, OUTPUT_PLUSARGS));
}

bool options_any(const struct options *options, option_set set)
{
    for (int i = 0; i < options->count; i++)
        if (option_set_has(set, options->values[i].option))
            return true;
    return false;
}
