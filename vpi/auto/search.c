#include "auto/search.h"

#include <stdlib.h>
#include <string.h>

#include "auto/board/pins.h"
#include "auto/hdmi_lanes.h"
#include "io/programs/brief.h"
#include "watch/observer.h"

static bool has_ports(handle_t module)
{
    struct handles ports = {0};
    host_list(&ports, module, THE_INPUTS);
    host_list(&ports, module, THE_OUTPUTS);
    free(ports.items);
    return ports.count > 0;
}

static void explain_doubts(const struct video_location *location, struct error *error)
{
    struct text text = {0};
    text_add(&text, "the wiring of %s is not clear%s", host_name(location->design, NAME_WITH_PATH),
             location->video_pins.doubts.data);
    for (enum relation relation = THE_INPUTS; relation <= THE_OUTPUTS; relation++) {
        struct handles ports = {0};
        host_list(&ports, location->design, relation);
        text_add(&text, "\nits %s: ", relation == THE_INPUTS ? "inputs" : "outputs");
        add_names(&text, &ports);
        free(ports.items);
    }
    error_format(error, "%s", text.data);
    text_free(&text);
}

/* Returns whether the scope has video whose wiring is clear. If the wiring is in doubt, the reason
 * goes to `error`, unless that is NULL or already has one. */
static bool try_scope(struct video_location *location, handle_t scope, enum relation relation,
                      const struct options *plusargs, struct error *error)
{
    if (find_in(scope, THE_PARAMETERS, STUB_MARK))
        return false;
    location->scope = scope;
    bool is_video =
        video_pins_find(&location->video_pins, location->design, scope, relation, plusargs);
    if (is_video && !location->video_pins.doubts.length)
        return true;
    if (is_video && error && !*error->message)
        explain_doubts(location, error);
    video_pins_free(&location->video_pins);
    return false;
}

/* Looks inside a design whose pins are serial, or have unusual names. An encoder's inputs are
 * the last place where the video is parallel, so instances' inputs are tried first. */
static bool search_inside(struct video_location *location, const struct options *plusargs)
{
    struct handles scopes = {0};
    handles_add(&scopes, location->design);
    bool is_found = false;
    for (int i = 0; i < scopes.count && !is_found; i++) {
        int first_child = scopes.count;
        host_list(&scopes, scopes.items[i], THE_INSTANCES);
        for (int child = first_child; child < scopes.count && !is_found; child++)
            is_found = try_scope(location, scopes.items[child], THE_INPUTS, plusargs, NULL);
        is_found = is_found || try_scope(location, scopes.items[i], THE_SIGNALS, plusargs, NULL);
        for (int child = first_child; child < scopes.count && !is_found; child++)
            is_found = try_scope(location, scopes.items[child], THE_OUTPUTS, plusargs, NULL);
    }
    bool has_names =
        options_any(plusargs, OPTIONS(OPT_HSYNC, OPT_VSYNC, OPT_DE, OPT_R, OPT_G, OPT_B, OPT_RGB));
    for (int i = 0; i < scopes.count && !is_found && !has_names; i++) {
        location->scope = hdmi_lanes_find(&location->video_pins, scopes.items[i]);
        is_found = location->scope != NULL;
    }
    free(scopes.items);
    return is_found;
}

struct search {
    const struct options *plusargs;
    struct error *error;
    struct video_location location; /* of the first design that has video */
    struct handles found;           /* every design that has video */
};

static void try_designs(struct search *search, const struct handles *modules, bool looks_inside)
{
    for (int i = 0; i < modules->count; i++) {
        handle_t module = modules->items[i];
        if (host_describe(module).kind != OBJECT_INSTANCE)
            continue;
        bool is_design = has_ports(module);
        struct video_location location = {.design = module,
                                          .is_driven = is_design && !parent_of(module),
                                          .is_known_design = observer_recognise(module) != NULL};
        bool has_video = location.is_known_design;
        if (looks_inside)
            has_video = search_inside(&location, search->plusargs);
        else if (!has_video)
            has_video = try_scope(&location, module, is_design ? THE_OUTPUTS : THE_SIGNALS,
                                  search->plusargs, search->error);
        if (!has_video)
            continue;
        handles_add(&search->found, module);
        if (search->found.count == 1)
            search->location = location;
        else
            video_pins_free(&location.video_pins);
    }
}

/* Under a testbench, the outermost instances that have video ports; failing that, its own wires. */
static void try_testbenches(struct search *search, const struct handles *testbenches)
{
    struct handles level = {0};
    for (int i = 0; i < testbenches->count; i++)
        host_list(&level, testbenches->items[i], THE_INSTANCES);
    for (int depth = 1; (level.count > 0 || depth == 1) && search->found.count == 0; depth++) {
        try_designs(search, &level, false);
        if (depth == 1 && search->found.count == 0)
            try_designs(search, testbenches, false);
        struct handles inner = {0};
        for (int i = 0; i < level.count; i++)
            host_list(&inner, level.items[i], THE_INSTANCES);
        free(level.items);
        level = inner;
    }
    free(level.items);
}

static void explain_choice(const struct handles *roots, const struct handles *found,
                           struct error *error)
{
    struct text names = {0};
    const struct handles *listed = found->count ? found : roots;
    for (int i = 0; i < listed->count; i++)
        text_add_item(&names, host_name(listed->items[i], NAME_WITH_PATH));
    if (found->count)
        error_format(error,
                     "several modules have video signals: choose with +gamevpi.top= among: %s",
                     names.data);
    else if (!*error->message)
        error_format(error,
                     "no video signals were found in %s\nname them with +gamevpi.hsync=, "
                     "+gamevpi.vsync= and +gamevpi.rgb=, or with +gamevpi.r=, +gamevpi.g= and "
                     "+gamevpi.b= for three colour pins; each takes any signal or a slice of one, "
                     "as in vga.bus[7:0]",
                     text_string(&names));
    text_free(&names);
}

static bool has_display(const struct board_pins *pins, const struct options *plusargs)
{
    (void)plusargs;
    return pins->spi.count || pins->plot.count;
}

static bool has_other_output(const struct board_pins *pins, const struct options *plusargs)
{
    return pins->digits.count || pins->leds.count || pins->serial.items[0].signal ||
           option_given(plusargs, OPT_AUDIO) || option_given(plusargs, OPT_SPEAKER) ||
           option_given(plusargs, OPT_EXPECT) || options_compare_runs(plusargs);
}

/* If no video was found, accepts the only design for its devices. It is accepted too if a plusarg
 * names a wrong pin, so that this is reported later, with the rest of the wiring. */
static void try_devices(struct search *search, const struct handles *designs,
                        bool (*has_device)(const struct board_pins *, const struct options *))
{
    struct board_pins pins;
    if (search->found.count || *search->error->message || designs->count != 1 ||
        parent_of(designs->items[0]))
        return;
    if (pins_find(&pins, designs->items[0], search->plusargs, &(struct error){""}) &&
        !has_device(&pins, search->plusargs))
        return;
    search->location =
        (struct video_location){designs->items[0], .is_driven = true, .has_no_video = true};
    handles_add(&search->found, designs->items[0]);
}

bool search_for_video(struct video_location *location, const struct options *plusargs,
                      struct error *error)
{
    struct handles roots = {0}, testbenches = {0}, designs = {0};
    const char *given = option_text(plusargs, OPT_TOP);
    handle_t named = given ? find_by_path(NULL, given) : NULL;
    if (given && (!named || host_describe(named).kind != OBJECT_INSTANCE))
        return FAIL(error, "+gamevpi.top=%s names no instance: give its whole path, as in tb.uut",
                    given);
    if (given)
        handles_add(&roots, named);
    else
        host_list(&roots, NULL, THE_INSTANCES);
    for (int i = 0; i < roots.count; i++)
        handles_add(has_ports(roots.items[i]) ? &designs : &testbenches, roots.items[i]);

    struct search search = {plusargs, error};
    error->message[0] = '\0';
    try_testbenches(&search, &testbenches);
    if (search.found.count == 0)
        try_designs(&search, &designs, false);
    try_devices(&search, &designs, has_display);
    if (search.found.count == 0 && !*error->message)
        try_designs(&search, &designs, true);
    try_devices(&search, &designs, has_other_output);
    *location = search.location;
    if (search.found.count != 1) {
        explain_choice(&roots, &search.found, error);
        video_pins_free(&location->video_pins);
    }
    free(roots.items);
    free(testbenches.items);
    free(designs.items);
    free(search.found.items);
    return search.found.count == 1;
}

/* The scope's only clock, or the only one that is named for pixels; or NULL. */
static handle_t clock_of(handle_t scope, enum relation relation)
{
    static const struct vocabulary for_pixels = {
        "pix pixel pixclk pixelclk pclk vga vgaclk dot px video p lcd",
        .vetoes = "x tmds shift serial fast ser"};
    struct handles signals = {0}, clocks = {0};
    host_list(&signals, scope, relation);
    for (int i = 0; i < signals.count; i++)
        if (name_fit(host_name(signals.items[i], NAME_ALONE), &clock_vocabulary) &&
            host_describe(signals.items[i]).width == 1)
            handles_add(&clocks, signals.items[i]);
    struct handles named = best_fits(&clocks, &for_pixels, 1);
    const struct handles *candidates = clocks.count == 1 ? &clocks : &named;
    handle_t clock = candidates->count == 1 ? candidates->items[0] : NULL;
    free(signals.items);
    free(clocks.items);
    free(named.items);
    return clock;
}

static bool has_line_signal(handle_t scope, enum relation relation)
{
    return has_signal_for(scope, relation, ROLE_HSYNC) || has_signal_for(scope, relation, ROLE_DE);
}

/* The instance that a scope takes its sync from. One that takes a sync in too, such as a scan
 * doubler, comes later than the one that feeds it. */
static handle_t maker_of_sync(handle_t scope)
{
    struct handles children = {0}, makers = {0}, converters = {0};
    host_list(&children, scope, THE_INSTANCES);
    for (int i = 0; i < children.count; i++)
        if (has_line_signal(children.items[i], THE_OUTPUTS))
            handles_add(has_line_signal(children.items[i], THE_INPUTS) ? &converters : &makers,
                        children.items[i]);
    const struct handles *last = converters.count ? &converters : &makers;
    handle_t maker = last->count == 1 ? last->items[0] : NULL;
    free(children.items);
    free(makers.items);
    free(converters.items);
    return maker;
}

/* Returns whether the design makes a clock of its own. If not, every clock inside it is a pin under
 * another name. */
static bool makes_clocks(handle_t design)
{
    struct handles scopes = scopes_within(design);
    bool is_found = false;
    for (int i = 0; i < scopes.count && !is_found; i++) {
        struct handles signals = {0}, inputs = {0};
        host_list(&signals, scopes.items[i], THE_SIGNALS);
        host_list(&inputs, scopes.items[i], THE_INPUTS);
        for (int j = 0; j < signals.count; j++)
            is_found |= name_fit(host_name(signals.items[j], NAME_ALONE), &clock_vocabulary) &&
                        host_describe(signals.items[j]).width == 1 &&
                        !handles_include(&inputs, signals.items[j]);
        free(signals.items);
        free(inputs.items);
    }
    free(scopes.items);
    return is_found;
}

/* Returns whether the command has followed this design's sync back to its clock. */
static bool find_briefed_clock(handle_t design, handle_t *clock)
{
    struct words lines = brief_read(BRIEF_PIXEL_CLOCK);
    char *start = string_format("%s ", host_name(design, NAME_WITH_PATH));
    bool is_found = false;
    for (int i = 0; i < lines.count && !is_found; i++) {
        is_found = string_starts_with(lines.items[i], start);
        if (is_found)
            *clock = find_pin(NULL, lines.items[i] + strlen(start)).signal;
    }
    free(start);
    words_free(&lines);
    return is_found;
}

/* The command's answer comes first. Names are used only if it has none, as under plain vvp, or if
 * the video itself was found inside the design. */
handle_t search_for_pixel_clock(const struct video_location *location)
{
    handle_t briefed = NULL;
    if (location->scope == location->design && find_briefed_clock(location->design, &briefed))
        return briefed;
    if (!makes_clocks(location->design))
        return NULL;
    handle_t scope = location->scope, clock = NULL;
    if (scope != location->design) {
        clock = clock_of(scope, THE_INPUTS);
        scope = clock ? NULL : parent_of(scope);
    }
    for (handle_t maker; scope && (maker = maker_of_sync(scope)); scope = maker)
        clock = clock_of(maker, THE_INPUTS);
    /* A module that makes sync itself may make its own clock too, with a PLL. */
    if (scope && clock_of(scope, THE_SIGNALS))
        clock = clock_of(scope, THE_SIGNALS);
    return clock;
}
