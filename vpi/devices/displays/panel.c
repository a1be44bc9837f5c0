#include "devices/displays/panel.h"

#include <stdlib.h>
#include <string.h>

#include "picture/color.h"

enum { NO_ROW = -1, COM_PINS = 64 };

const struct controller *const panel_controllers[] = {&ili9341, &st7789, &st7735, &ssd1306,
                                                      &ssd1331};

static void map(const struct panel *panel, struct orientation orientation, int *x, int *y)
{
    int across = orientation.exchanges ? *y : *x, down = orientation.exchanges ? *x : *y;
    *x = orientation.mirrors_x ? panel->controller->width - 1 - across : across;
    *y = orientation.mirrors_y ? panel->controller->height - 1 - down : down;
}

static void set_glass(struct panel *panel, struct box addresses)
{
    panel->glass = (struct box){0};
    for (int corner = 0; corner < 2; corner++) {
        int x = addresses.x + corner * (addresses.width - 1),
            y = addresses.y + corner * (addresses.height - 1);
        map(panel, panel->orientation, &x, &y);
        box_include(&panel->glass, (int)clamp64(x, 0, panel->controller->width - 1),
                    (int)clamp64(y, 0, panel->controller->height - 1));
    }
    panel->surface.shown_pixels = panel->glass.width * panel->glass.height;
}

bool panel_fit_glass(struct panel *panel, struct box addresses)
{
    if (!panel->has_written)
        set_glass(panel, addresses);
    return !panel->has_written;
}

void panel_start_anew(struct panel *panel)
{
    panel->has_written = panel->is_view_fixed = false;
    panel->orientation = (struct orientation){0};
    set_glass(panel, (struct box){0, 0, panel->controller->width, panel->controller->height});
}

void panel_set_controller(struct panel *panel, const struct controller *controller)
{
    panel->controller = controller;
    panel_start_anew(panel);
    controller->reset(panel);
}

void panel_write(struct panel *panel, int column, int row, pixel_t color)
{
    if (!panel->has_written && panel->given_glass.width)
        set_glass(panel, panel->given_glass);
    panel->has_written = true;
    map(panel, panel->orientation, &column, &row);
    panel->has_written_low |= 2 * row >= panel->controller->height;
    if (box_contains(panel->glass, column, row))
        surface_write(&panel->surface, column, row, color, panel->time);
    else
        surface_keep(&panel->surface, column, row, color, panel->time);
}

static pixel_t widen_channel(uint32_t value, int from, int bits)
{
    return color_widen(value >> from & (uint32_t)low_bits(bits), bits);
}

/* The formats are RGB565, RGB666 at the top of three bytes, RGB444 and RGB332. */
static pixel_t unpack_color(uint32_t value, int bits)
{
    if (bits == 16)
        return widen_channel(value, 11, 5) << 16 | widen_channel(value, 5, 6) << 8 |
               widen_channel(value, 0, 5);
    if (bits == 24)
        return widen_channel(value, 18, 6) << 16 | widen_channel(value, 10, 6) << 8 |
               widen_channel(value, 2, 6);
    if (bits == 12)
        return widen_channel(value, 8, 4) << 16 | widen_channel(value, 4, 4) << 8 |
               widen_channel(value, 0, 4);
    return widen_channel(value, 5, 3) << 16 | widen_channel(value, 2, 3) << 8 |
           widen_channel(value, 0, 2);
}

bool panel_take_color(struct panel *panel, struct logic byte, int bits, pixel_t *color)
{
    panel->pixel = (struct logic){panel->pixel.bits << 8 | byte.bits,
                                  panel->pixel.unknown << 8 | byte.unknown};
    panel->pixel_bits += 8;
    if (panel->pixel_bits < bits)
        return false;
    panel->pixel_bits -= bits;
    struct logic pixel =
        slice_value((struct slice){.from = panel->pixel_bits, .width = bits}, panel->pixel);
    *color = pixel.unknown ? PIXEL_UNKNOWN : unpack_color((uint32_t)pixel.bits, bits);
    return true;
}

bool panel_gather_command(struct panel *panel, uint8_t byte,
                          const char *const by_count[PANEL_MAX_ARGUMENTS + 1])
{
    if (panel->argument_count < panel->arguments_due) {
        panel->arguments[panel->argument_count++] = byte;
    } else {
        panel->command = byte;
        panel->argument_count = 0;
        panel->arguments_due = 0;
        for (int count = 1; count <= PANEL_MAX_ARGUMENTS; count++)
            if (byte && by_count[count] && strchr(by_count[count], byte))
                panel->arguments_due = count;
    }
    return panel->argument_count == panel->arguments_due;
}

void panel_report_fault(struct panel *panel, uint8_t which, const char *text)
{
    struct screen *screen = panel->surface.source.screen;
    if (panel->is_reported[which])
        return;
    if (screen->run->has_checks || !panel->surface.board->driver)
        site_error(screen->site, "%s", text);
    else
        screen_remark(screen, text);
    panel->is_reported[which] = true;
}

void panel_refuse_command(struct panel *panel)
{
    char *text =
        string_format("the %s's command %02Xh is not modelled, so the picture may be wrong",
                      panel->controller->name, panel->command);
    panel_report_fault(panel, (uint8_t)panel->command, text);
    free(text);
}

static bool needs_inversion(const struct panel *panel)
{
    return panel->given_ips < 0 ? panel->is_ips : panel->given_ips;
}

static pixel_t as_seen(const struct panel *panel, pixel_t color)
{
    if (panel->is_all_lit)
        color = PIXEL_RGB;
    if (!panel->is_on || panel->is_asleep || panel->lacks_supply)
        return 0;
    if (!pixel_is_known(color))
        return color;
    if (panel->swaps_red_and_blue != panel->has_bgr_glass)
        color = color >> 16 | (color & 0xFF00) | (color & 0xFF) << 16;
    bool is_negative = panel->is_inverted ^ panel->reverses_levels ^ needs_inversion(panel);
    return is_negative ? color ^ PIXEL_RGB : color;
}

/* The wide modules with 16 or 32 lines are wired to the COM pins in sequence, and the others to the
 * two sides in turn. */
static bool is_wired_in_sequence(const struct panel *panel)
{
    return panel->glass.height <= COM_PINS / 2 && panel->glass.width >= 96;
}

static bool has_usual_com_pins(const struct panel *panel)
{
    const struct com_pins *pins = &panel->com_pins;
    return !pins->rows || (pins->alternate != is_wired_in_sequence(panel) && !pins->swaps_sides);
}

/* The row that a line of the glass shows, before any scrolling; or NO_ROW. */
static int row_on_line(const struct panel *panel, int line)
{
    const struct com_pins *pins = &panel->com_pins;
    if (has_usual_com_pins(panel) &&
        (!is_wired_in_sequence(panel) || panel->given_glass.width || !pins->rows))
        return panel->glass.y + (panel->scans_upward ? panel->glass.height - 1 - line : line);
    int half = COM_PINS / 2, pin = is_wired_in_sequence(panel) ? line : line / 2 + line % 2 * half;
    pin = (pins->swaps_sides ? pin + half : pin) % COM_PINS;
    int row = pins->alternate ? pin % half * 2 + pin / half : pin;
    if (row >= pins->rows)
        return NO_ROW;
    return panel->scans_upward ? pins->rows - 1 - row : row;
}

static bool shows_rows_in_order(const struct panel *panel)
{
    int first = row_on_line(panel, 0), step = panel->scans_upward ? -1 : 1;
    for (int line = 0; line < panel->glass.height; line++)
        if (first == NO_ROW || row_on_line(panel, line) != first + step * line)
            return false;
    return true;
}

static void remark_on_module(const struct panel *panel)
{
    struct screen *screen = panel->surface.source.screen;
    if (panel->lacks_supply)
        screen_remark(screen,
                      "the charge pump is off, so the usual module stays dark; it needs 8Dh 14h");
    else if (!shows_rows_in_order(panel))
        screen_remark(screen, "the order of the COM pins is not that of the usual module, which "
                              "shows its rows mixed up");
    else if (panel->is_ips && panel->given_ips < 0 && !panel->is_inverted)
        screen_remark(screen, "inversion (21h) is off, so the usual module shows the opposite "
                              "colours; if your module does not, give +gamevpi.ips=no");
}

/* Fixes the module, and which way up it is held, at the first frame. A design that drives all COM
 * pins in sequence and leaves the lower half alone is for a module of 32 lines, such as a Pmod. */
static void fix_view(struct panel *panel)
{
    if (panel->controller == &ssd1306 && !panel->com_pins.alternate && !panel->has_written_low &&
        !panel->given_glass.width && panel->glass.height == COM_PINS)
        set_glass(panel, (struct box){0, 0, panel->controller->width, COM_PINS / 2});
    struct orientation *held = &panel->view_orientation;
    *held = panel->orientation;
    held->mirrors_y ^= panel->scans_upward;
    /* A module can be turned but not mirrored, so a mirroring must stay in the picture. */
    bool is_mirroring = held->exchanges ^ held->mirrors_x ^ held->mirrors_y;
    if (is_mirroring != panel->controller->is_mirrored) {
        if (held->exchanges)
            held->mirrors_y = !held->mirrors_y;
        else
            held->mirrors_x = !held->mirrors_x;
    }
    panel->is_view_fixed = true;
    remark_on_module(panel);
}

struct frame *panel_view(struct surface *surface)
{
    struct panel *panel = (struct panel *)surface;
    if (!panel->is_view_fixed) {
        if (!panel->is_on || panel->is_asleep || !panel->has_written)
            return NULL;
        fix_view(panel);
    }
    struct box glass = panel->glass;
    struct orientation held = panel->view_orientation;
    struct frame *frame = frame_new_timed(held.exchanges ? glass.height : glass.width,
                                          held.exchanges ? glass.width : glass.height);
    for (int y = 0; y < glass.height; y++) {
        int row = row_on_line(panel, held.mirrors_y ? glass.height - 1 - y : y),
            scrolled = row - panel->scroll_top;
        if (scrolled >= 0 && scrolled < panel->scroll_rows)
            row = panel->scroll_top + (scrolled + panel->scroll) % panel->scroll_rows;
        for (int x = 0; x < glass.width; x++) {
            int column = glass.x + (held.mirrors_x ? glass.width - 1 - x : x);
            int from = row * PANEL_LARGEST_SIDE + column;
            int to = held.exchanges ? x * frame->width + y : y * frame->width + x;
            frame->pixels[to] = row == NO_ROW ? 0 : as_seen(panel, surface->memory->pixels[from]);
            frame->times[to] = row == NO_ROW ? panel->time : surface->memory->times[from];
        }
    }
    return frame;
}
