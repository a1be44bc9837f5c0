/* Draws the window. */
#include <stdio.h>
#include <string.h>

#include "picture/font.h"
#include "viewer/viewer.h"

enum {
    PANEL = 0x1C2028,
    HIGHLIGHT = 0x34405A,
    INK = 0xE8E8E8,
    FAINT_INK = 0x98A0AC,
    ACCENT = 0x58A6FF,
    ALARM = 0xFF2020,
    WHITE = 0xFFFFFF,
    OVERLAY_ALPHA = 200
};

/* A pixel has these flags above its colour. */
enum { IS_UNKNOWN = 1 << 24, IS_UNWRITTEN = 1 << 25 };

static void fill(SDL_Surface *screen, SDL_Rect place, Uint32 rgb)
{
    SDL_FillRect(screen, &place,
                 SDL_MapRGB(screen->format, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb));
}

static void write_text(SDL_Surface *screen, SDL_Point at, const char *text, int length, int scale,
                       Uint32 rgb)
{
    for (int i = 0; i < length; i++)
        for (int dot = 0; dot < FONT_WIDTH * FONT_HEIGHT; dot++)
            if (font_has_dot((unsigned char)text[i], dot % FONT_WIDTH, dot / FONT_WIDTH))
                fill(screen,
                     (SDL_Rect){at.x + (i * LETTER_WIDTH + dot % FONT_WIDTH) * scale,
                                at.y + dot / FONT_WIDTH * scale, scale, scale},
                     rgb);
}

/* The outline is a red frame with white edges, from 3 to 6 pixels outside the box. */
static void paint_outline(SDL_Surface *screen, const struct viewer *viewer, SDL_Rect place)
{
    const int32_t *box = viewer->status.outline;
    if (!box[2])
        return;
    int left = place.x + box[0] * place.w / viewer->picture->w,
        top = place.y + box[1] * place.h / viewer->picture->h,
        right = place.x + (box[0] + box[2]) * place.w / viewer->picture->w,
        bottom = place.y + (box[1] + box[3]) * place.h / viewer->picture->h;
    for (int gap = 3; gap <= 6; gap++) {
        Uint32 rgb = gap == 3 || gap == 6 ? WHITE : ALARM;
        int width = right - left + 2 * gap, height = bottom - top + 2 * gap;
        fill(screen, (SDL_Rect){left - gap, top - gap, width, 1}, rgb);
        fill(screen, (SDL_Rect){left - gap, bottom + gap - 1, width, 1}, rgb);
        fill(screen, (SDL_Rect){left - gap, top - gap, 1, height}, rgb);
        fill(screen, (SDL_Rect){right + gap - 1, top - gap, 1, height}, rgb);
    }
}

static void write_row(SDL_Surface *screen, struct row row, int y, struct layout layout, Uint32 rgb)
{
    int x = layout.note.x + MARGIN + row.indent * LETTER_WIDTH * layout.text_scale;
    write_text(screen, (SDL_Point){x, y}, row.text, row.length, layout.text_scale, rgb);
}

static void paint_note(SDL_Surface *screen, const struct viewer *viewer, struct layout layout)
{
    int height = ROW_HEIGHT * layout.text_scale, y = MARGIN - viewer->scroll * height;
    int chosen = viewer->status.has_list ? letter_at(viewer, layout, viewer->pointer).y : -1;
    fill(screen, layout.note, PANEL);
    for (struct row row = {viewer->note}; next_row(&row, layout) && y < layout.note.h;
         y += height) {
        if (row.line == chosen && y >= MARGIN)
            fill(screen, (SDL_Rect){layout.note.x, y - 1, layout.note.w, height}, HIGHLIGHT);
        if (y >= MARGIN)
            write_row(screen, row, y, layout, INK);
    }
}

/* The legend covers the foot of the note, so that the lines above do not move. Each of its later
 * lines is cut to one row. */
static void paint_legend(SDL_Surface *screen, const char *legend, struct layout layout)
{
    int height = ROW_HEIGHT * layout.text_scale, y = layout.note.h - MARGIN;
    for (struct row row = {legend}; next_row(&row, layout);)
        if (!(row.line && row.indent))
            y -= height;
    fill(screen, (SDL_Rect){layout.note.x, y - MARGIN, layout.note.w, layout.note.h - y + MARGIN},
         HIGHLIGHT);
    for (struct row row = {legend}; next_row(&row, layout);) {
        if (row.line && row.indent)
            continue;
        write_row(screen, row, y, layout, WHITE);
        y += height;
    }
}

static void describe_pointer(char *text, size_t size, const struct viewer *viewer,
                             struct layout layout)
{
    SDL_Point at = point_in(viewer->picture, layout.picture, viewer->pointer);
    Uint32 pixel = ((const Uint32 *)viewer->picture->pixels)[at.y * viewer->picture->w + at.x];
    int length;
    if (pixel & IS_UNKNOWN)
        length = snprintf(text, size, "(%d,%d) is X", at.x, at.y);
    else if (pixel & IS_UNWRITTEN)
        length = snprintf(text, size, "(%d,%d) was never written", at.x, at.y);
    else
        length = snprintf(text, size, "(%d,%d) is 24'h%06x", at.x, at.y, pixel);
    if (viewer->status.can_explain && !(pixel & IS_UNWRITTEN))
        snprintf(text + length, size - (size_t)length, ": click to see why");
}

static void paint_track(SDL_Surface *screen, const struct viewer *viewer, SDL_Rect track)
{
    const struct viewer_status *status = &viewer->status;
    int64_t last = SDL_max(SDL_max(status->furthest, status->target) - 1, 1);
    int64_t goal = status->target ? status->target : status->frames;
    if (viewer->is_scrubbing)
        goal = viewer->scrubbed_to;
    SDL_Rect line = {track.x, track.y + track.h / 2 - 1, track.w, 4};
    fill(screen, line, HIGHLIGHT);
    line.w = (int)(track.w * SDL_max(status->frames - 1, 0) / last);
    fill(screen, line, ACCENT);
    fill(screen,
         (SDL_Rect){track.x + (int)(track.w * SDL_max(goal - 1, 0) / last) - 3, track.y + 3, 6,
                    track.h - 4},
         INK);
}

static void describe_position(char *text, size_t size, const struct viewer_status *status)
{
    long long frame = SDL_max(status->frames - 1, 0);
    if (status->target)
        snprintf(text, size, "frame %lld, on the way to %lld", frame,
                 (long long)status->target - 1);
    else if (status->is_paused)
        snprintf(text, size, "frame %lld of %lld", frame, (long long)status->furthest - 1);
    else
        snprintf(text, size, "frame %lld", frame);
}

static const char *useful_keys(const struct viewer_status *status)
{
    if (status->has_ended)
        return "F7 back  F2 restart";
    if (status->target)
        return "F2 starts afresh";
    return status->is_paused ? "F5 play  F6 step  F7 back  F2 restart"
                             : "F1 keys  F5 pause  F7 back";
}

static void paint_bar(SDL_Surface *screen, const struct viewer *viewer, struct layout layout)
{
    const struct viewer_status *status = &viewer->status;
    char place[64], hint[64];
    fill(screen, layout.bar, PANEL);
    if (!status->frames && !status->target)
        return;
    if (status->is_paused || status->target)
        paint_track(screen, viewer, layout.track);
    describe_position(place, sizeof place, status);
    snprintf(hint, sizeof hint, "%s", useful_keys(status));
    if (status->is_paused && !status->target && SDL_PointInRect(&viewer->pointer, &layout.picture))
        describe_pointer(hint, sizeof hint, viewer, layout);
    int scale = layout.text_scale, y = layout.bar.y + layout.bar.h - 12 - 4 * scale;
    write_text(screen, (SDL_Point){MARGIN, y}, place, (int)strlen(place), scale, INK);
    int hint_x = layout.bar.w - MARGIN - (int)strlen(hint) * LETTER_WIDTH * scale;
    if (hint_x > MARGIN + (int)strlen(place) * LETTER_WIDTH * scale)
        write_text(screen, (SDL_Point){hint_x, y}, hint, (int)strlen(hint), scale, FAINT_INK);
}

/* Scaling takes the nearest pixel, so edges stay sharp. */
static void copy(SDL_Surface *screen, SDL_Surface *surface, SDL_Rect place)
{
    if (surface)
        SDL_BlitScaled(surface, NULL, screen, &place);
}

void paint(const struct viewer *viewer)
{
    SDL_Surface *screen = viewer->window ? SDL_GetWindowSurface(viewer->window) : NULL;
    if (!screen)
        return;
    struct layout layout = lay_out(viewer, screen->w, screen->h);
    fill(screen, (SDL_Rect){0, 0, screen->w, screen->h}, 0);
    copy(screen, viewer->picture, layout.picture);
    if (viewer->overlay) {
        SDL_SetSurfaceBlendMode(viewer->overlay, SDL_BLENDMODE_BLEND);
        SDL_SetSurfaceAlphaMod(viewer->overlay, OVERLAY_ALPHA);
    }
    copy(screen, viewer->overlay, layout.picture);
    copy(screen, viewer->strip, layout.strip);
    paint_outline(screen, viewer, layout.picture);
    if (*viewer->note)
        paint_note(screen, viewer, layout);
    if (*viewer->status.legend)
        paint_legend(screen, viewer->status.legend, layout);
    paint_bar(screen, viewer, layout);
    SDL_UpdateWindowSurface(viewer->window);
}
