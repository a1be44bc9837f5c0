#include "auto/hdmi_lanes.h"

#include <stdlib.h>

enum { LANES = 3, DATA_BITS = 8, CONTROL_BITS = 2 };

struct lane {
    handle_t scope;
    struct slices data, control, enable;
};

bool hdmi_control_fits(const char *name)
{
    return name_fit(name, &(struct vocabulary){"ctrl control ctl cd c", NULL, "clk clock"});
}

/* The control bits may be two inputs, c0 and c1. */
static struct lane read_lane(handle_t scope)
{
    static const struct vocabulary enables = {"de vde den blank blanking active disp draw on"};
    struct lane lane = {scope, .control.count = CONTROL_BITS};
    struct handles inputs = {0};
    host_list(&inputs, scope, THE_INPUTS);
    for (int i = 0; i < inputs.count; i++) {
        struct slice input = slice_of(inputs.items[i]);
        const char *name = host_name(input.signal, NAME_ALONE);
        if (input.width == DATA_BITS && lane.data.count < 2) {
            lane.data.items[lane.data.count++] = input;
        } else if (input.width == CONTROL_BITS && hdmi_control_fits(name)) {
            lane.control.items[0] = (struct slice){input.signal, 0, 1};
            lane.control.items[1] = (struct slice){input.signal, 1, 1};
        } else if (input.width == 1 && hdmi_control_fits(name) && name_number(name) >= 0 &&
                   name_number(name) < CONTROL_BITS) {
            lane.control.items[name_number(name)] = input;
        } else if (input.width == 1 && name_fit(name, &enables) && !lane.enable.count) {
            lane.enable.items[lane.enable.count++] = input;
        }
    }
    free(inputs.items);
    return lane;
}

/* Blue comes first: by the lanes' colours if their names have them, or else by their numbers. */
static int rank_of(const struct lane *lane)
{
    static const struct vocabulary colors[LANES] = {{"b blu blue"}, {"g grn green"}, {"r red"}};
    const char *name = host_name(lane->scope, NAME_ALONE);
    for (int i = 0; i < LANES; i++)
        if (name_fit(name, &colors[i]))
            return i;
    return name_number(host_name(lane->scope, NAME_WITH_PATH));
}

static int blue_first(const void *left, const void *right)
{
    return rank_of(left) - rank_of(right);
}

/* An encoder may lie one level down, in a generate block or beside its serialiser. */
static int list_lanes(struct lane lanes[LANES + 1], handle_t scope)
{
    struct handles scopes = {0};
    host_list(&scopes, scope, THE_INSTANCES);
    int count = 0;
    int children = scopes.count;
    for (int i = 0; i < scopes.count && count <= LANES; i++) {
        struct lane *lane = &lanes[count];
        *lane = read_lane(scopes.items[i]);
        if (lane->data.count == 1 && lane->control.items[0].signal && lane->control.items[1].signal)
            count++;
        else if (i < children)
            host_list(&scopes, scopes.items[i], THE_INSTANCES);
    }
    free(scopes.items);
    return count;
}

handle_t hdmi_lanes_find(struct video_pins *video_pins, handle_t scope)
{
    struct lane lanes[LANES + 1];
    if (list_lanes(lanes, scope) != LANES)
        return NULL;
    qsort(lanes, LANES, sizeof *lanes, blue_first);
    if (blue_first(lanes, lanes + 1) == 0 || blue_first(lanes + 1, lanes + 2) == 0)
        return NULL;
    *video_pins = (struct video_pins){.roles = {[ROLE_HSYNC] = {{lanes->control.items[0]}, 1},
                                                [ROLE_VSYNC] = {{lanes->control.items[1]}, 1},
                                                [ROLE_BLANK] = lanes->enable,
                                                [ROLE_B] = lanes[0].data,
                                                [ROLE_G] = lanes[1].data,
                                                [ROLE_R] = lanes[2].data}};
    return lanes->scope;
}
