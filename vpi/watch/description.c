/* Reads a known design's settings, such as a paddle's width, from its parameters and from the
 * testbench's options. The rules and the picture both follow them. */
#include <stdlib.h>
#include <string.h>

#include "run/log.h"
#include "watch/hierarchy.h"
#include "watch/observer.h"

static const struct option_spec *spec_of(const struct design_setting *setting)
{
    return &option_specs[option_named(setting->option, strlen(setting->option))];
}

/* The first of the instance's parameters or signals that has one of these names, or NULL. */
static handle_t find_named(const struct design *design, enum relation relation, const char *names)
{
    struct handles list = {0};
    handle_t found = NULL;
    host_list(&list, observer_instance(design), relation);
    for (int i = 0; names && i < list.count && !found; i++) {
        struct object object = host_describe(list.items[i]);
        if (object_has_bits(&object) && words_include(names, host_name(list.items[i], NAME_ALONE)))
            found = list.items[i];
    }
    free(list.items);
    return found;
}

/* Sets `cannot_draw` if the design has a parameter or a signal that would make its picture untrue.
 */
static void review_fit(struct design_source *source)
{
    struct design *design = source->design;
    const struct design_kind *kind = design->kind;
    design->cannot_draw.message[0] = '\0';
    if (!kind->draw || !kind->fits(design, &design->cannot_draw))
        return;
    for (const struct design_constant *constant = kind->constants; constant->parameters;
         constant++) {
        handle_t parameter = find_named(design, THE_PARAMETERS, constant->parameters);
        struct logic value = parameter ? read_logic(parameter) : (struct logic){constant->value};
        if (!logic_is(value, constant->value))
            error_format(&design->cannot_draw,
                         "its %s is %s, and only %llu can be drawn: a Verilog testbench can draw "
                         "it with $draw_screen",
                         host_name(parameter, NAME_ALONE), logic_name(value).text,
                         (unsigned long long)constant->value);
    }
    for (int i = 0; i < DESIGN_MAX_SETTINGS; i++) {
        const struct design_setting *setting = &kind->settings[i];
        handle_t signal =
            setting->is_drawn ? find_named(design, THE_SIGNALS, setting->parameters) : NULL;
        if (signal && !has_bit(source->described, i)) {
            const char *name = host_name(signal, NAME_ALONE);
            error_format(&design->cannot_draw,
                         "it has a signal %s: if the picture must follow that, add +gamevpi.%s=%s",
                         name, setting->option, name);
        }
    }
}

void description_read_parameters(struct design_source *source)
{
    struct design *design = source->design;
    for (int i = 0; i < DESIGN_MAX_SETTINGS && design->kind->settings[i].option; i++) {
        const struct design_setting *setting = &design->kind->settings[i];
        handle_t parameter = find_named(design, THE_PARAMETERS, setting->parameters);
        int64_t value = parameter ? (int64_t)read_logic(parameter).bits : 0;
        bool is_read =
            parameter && value >= spec_of(setting)->least && value <= spec_of(setting)->most;
        observer_set(design, FIRST_SETTING + i, NULL, is_read ? (uint64_t)value : setting->usual);
        if (is_read && (uint64_t)value != setting->usual)
            log_note(source->source.screen->run, "%s=%lld, as %s has it", setting->option,
                     (long long)value, host_name(parameter, NAME_WITH_PATH));
    }
    review_fit(source);
}

/* Returns the index of the setting that this option gives, or -1. */
static int find_setting(const struct design_kind *kind, const struct option_spec *spec)
{
    for (int i = 0; i < DESIGN_MAX_SETTINGS && kind->settings[i].option; i++)
        if (spec_of(&kind->settings[i]) == spec)
            return i;
    return -1;
}

static bool apply(struct design_source *source, const struct option_value *value,
                  struct error *error)
{
    struct design *design = source->design;
    const struct option_spec *spec = &option_specs[value->option];
    int i = find_setting(design->kind, spec);
    if (i < 0)
        return FAIL(error, "%s= does not describe a %s", spec->name, design->kind->name);
    handle_t signal = value->text ? find_by_path(observer_instance(design), value->text) : NULL;
    struct object object = signal ? host_describe(signal) : (struct object){.kind = OBJECT_OTHER};
    handle_t parameter = value->text && !signal
                             ? find_in(observer_instance(design), THE_PARAMETERS, value->text)
                             : NULL;
    if (value->text && !parameter && (object.kind != OBJECT_SIGNAL || object.width > 32))
        return FAIL(error, "%s=%s: %s has no such signal of at most 32 bits", spec->name,
                    value->text, host_name(observer_instance(design), NAME_WITH_PATH));
    if (has_bit(source->described, i) && source->source.screen->run->phase == PHASE_LOADING)
        return true;
    source->described |= 1U << i;
    uint64_t number = parameter ? read_logic(parameter).bits : (uint64_t)value->numbers[0];
    if (!parameter && spec->takes == TAKES_CHOICE)
        number++; /* a design counts its choices from 1 */
    observer_set(design, FIRST_SETTING + i, signal, number);
    return true;
}

bool description_read_options(struct design_source *source, const struct options *options,
                              struct error *error)
{
    struct options own = options_choose(options, OPTIONS(DESCRIPTION_OPTIONS));
    bool is_read = true;
    for (int i = 0; is_read && i < own.count; i++)
        is_read = apply(source, &own.values[i], error);
    if (own.count && source->described != source->reviewed)
        review_fit(source);
    source->reviewed = source->described;
    free(own.values);
    return is_read;
}

/* `list` is what pokes= gives, and `names` has the design's registers. */
static bool declare_pokes(struct design *design, const char *list, const char *names,
                          struct error *error)
{
    for (const char *word = list + strspn(list, ","); *word; word += strspn(word, ",")) {
        size_t length = strcspn(word, ",");
        int found = words_find(names, ", ", word, length);
        if (found < 0)
            return FAIL(error, "pokes= names no register \"%.*s\"; these are: %s", (int)length,
                        word, names);
        design->declared |= 1U << (design->kind->first_register + found);
        word += length;
    }
    return true;
}

bool description_read_pokes(struct design_source *source, const struct options *options,
                            struct error *error)
{
    struct design *design = source->design;
    struct text names = {0};
    for (int id = design->kind->first_register; id < DESIGN_MAX_SIGNALS && design->names[id]; id++)
        text_add_item(&names, design->names[id]);
    bool is_read = true;
    for (const struct option_value *list = NULL;
         is_read && (list = option_next(options, OPT_POKES, list));)
        is_read = declare_pokes(design, list->text, names.data, error);
    observer_expect_pokes(design, design->declared);
    text_free(&names);
    return is_read;
}
