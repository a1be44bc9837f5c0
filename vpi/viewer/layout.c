/* Lays out the window. The picture is at the top, with the board's strip and then the bar under it.
 * A note takes the right side. */
#include <string.h>

#include "viewer/viewer.h"

enum {
    BAR_HEIGHT = 40,
    TRACK_HEIGHT = 16,
    LEAST_WIDTH = 480,
    NOTE_COLUMNS = 72,
    NOTE_ROWS = 40,
    WIDE_DESKTOP = 1800,
    WIDE_WINDOW =
        3 * NOTE_COLUMNS * LETTER_WIDTH + 200 /* a note in large text leaves enough room */
};

/* Returns the picture's size once it is stretched to its aspect. Neither side shrinks, so no pixel
 * is lost. */
static SDL_Point base_size(const struct viewer *viewer)
{
    const int32_t *aspect = viewer->status.pixel_aspect;
    double stretch = aspect[0] > 0 && aspect[1] > 0 ? (double)aspect[0] / aspect[1] : 1;
    stretch = SDL_max(SDL_min(stretch, 64), 1.0 / 64);
    return (SDL_Point){(int)(viewer->picture->w * SDL_max(stretch, 1) + 0.5),
                       (int)(viewer->picture->h / SDL_min(stretch, 1) + 0.5)};
}

/* Scales a size by the largest whole factor that fits, or shrinks it if none does. */
static SDL_Point fitted(SDL_Point size, int width, int height)
{
    double scale = SDL_min((double)width / size.x, (double)height / size.y);
    if (scale > 1)
        scale = (int)scale;
    return (SDL_Point){SDL_max((int)(size.x * scale), 1), SDL_max((int)(size.y * scale), 1)};
}

static SDL_Point strip_size(const struct viewer *viewer, int width)
{
    const SDL_Surface *strip = viewer->strip;
    return strip ? fitted((SDL_Point){strip->w, strip->h}, width, strip->h * 3 / 2)
                 : (SDL_Point){0};
}

static int note_width(const struct viewer *viewer, int text_scale)
{
    return *viewer->note ? NOTE_COLUMNS * LETTER_WIDTH * text_scale + 2 * MARGIN : 0;
}

struct layout lay_out(const struct viewer *viewer, int width, int height)
{
    bool has_large_text = width >= WIDE_WINDOW || (!*viewer->note && width >= 2 * LEAST_WIDTH);
    struct layout layout = {.text_scale = has_large_text ? 2 : 1};
    int side = SDL_min(note_width(viewer, layout.text_scale), 2 * width / 3), rest = width - side;
    SDL_Point strip = strip_size(viewer, rest);
    int room = SDL_max(height - BAR_HEIGHT - strip.y, 1);
    SDL_Point picture = fitted(base_size(viewer), rest, room);
    layout.picture =
        (SDL_Rect){(rest - picture.x) / 2, (room - picture.y) / 2, picture.x, picture.y};
    layout.strip = (SDL_Rect){(rest - strip.x) / 2, room, strip.x, strip.y};
    layout.bar = (SDL_Rect){0, height - BAR_HEIGHT, width, BAR_HEIGHT};
    layout.track = (SDL_Rect){MARGIN, layout.bar.y, SDL_max(width - 2 * MARGIN, 2), TRACK_HEIGHT};
    layout.note = (SDL_Rect){rest, 0, side, height - BAR_HEIGHT};
    return layout;
}

SDL_Point preferred_size(const struct viewer *viewer, SDL_Rect desktop)
{
    SDL_Point base = base_size(viewer);
    int scale = viewer->status.scale;
    int below = BAR_HEIGHT + (viewer->strip ? viewer->strip->h : 0);
    SDL_Point picture = scale ? (SDL_Point){base.x * scale, base.y * scale}
                              : fitted(base, desktop.w * 9 / 10, desktop.h * 9 / 10 - below);
    int width = SDL_max(picture.x, viewer->strip ? viewer->strip->w : LEAST_WIDTH);
    if (!*viewer->note)
        return (SDL_Point){width, picture.y + below};
    int with_note = width + note_width(viewer, desktop.w >= WIDE_DESKTOP ? 2 : 1);
    return (SDL_Point){SDL_max(SDL_min(with_note, desktop.w), width),
                       SDL_max(picture.y + below, NOTE_ROWS * ROW_HEIGHT)};
}

SDL_Point point_in(const SDL_Surface *surface, SDL_Rect place, SDL_Point point)
{
    return (SDL_Point){(2 * (point.x - place.x) + 1) * surface->w / (2 * place.w),
                       (2 * (point.y - place.y) + 1) * surface->h / (2 * place.h)};
}

bool next_row(struct row *row, struct layout layout)
{
    enum { HANGING = 2 };
    int columns = SDL_max((layout.note.w - 2 * MARGIN) / (LETTER_WIDTH * layout.text_scale), 1);
    int indent = row->indent ? row->indent : (int)strspn(row->text, "+ ") + HANGING;
    row->text += row->length;
    row->indent = 0;
    if (*row->text == '\n') {
        row->line++;
        row->text++;
    } else if (row->length) { /* the row before was wrapped */
        row->indent = SDL_min(indent, columns / 2);
        if (*row->text == ' ')
            row->text++;
    }
    columns -= row->indent;
    row->length = (int)strcspn(row->text, "\n");
    if (row->length > columns) { /* wrap at a space, if the row's second half has one */
        row->length = columns;
        while (row->length > columns / 2 && row->text[row->length] != ' ')
            row->length--;
        if (row->length <= columns / 2)
            row->length = columns;
    }
    return *row->text;
}

SDL_Point letter_at(const struct viewer *viewer, struct layout layout, SDL_Point point)
{
    if (!SDL_PointInRect(&point, &layout.note) || point.y < MARGIN)
        return (SDL_Point){-1, -1};
    int wanted = viewer->scroll + (point.y - MARGIN) / (ROW_HEIGHT * layout.text_scale);
    int column = SDL_max(point.x - layout.note.x - MARGIN, 0) / (LETTER_WIDTH * layout.text_scale);
    for (struct row row = {viewer->note}; next_row(&row, layout);) {
        if (wanted-- > 0)
            continue;
        column = SDL_max(SDL_min(column - row.indent, row.length), 0);
        for (const char *at = row.text; at > viewer->note && at[-1] != '\n'; at--)
            column++;
        return (SDL_Point){column, row.line};
    }
    return (SDL_Point){-1, -1};
}
