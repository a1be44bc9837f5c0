#include "run/screens/overlay.h"

#include <stdlib.h>

#include "base/memory.h"

struct layer {
    const void *caller;
    uint64_t time;
    struct figure *figures;
    int count;
};

static void empty(struct layer *layer)
{
    for (int i = 0; i < layer->count; i++)
        free((char *)layer->figures[i].text);
    layer->count = 0;
}

void overlay_add(struct overlay *overlay, const struct figure *figure, const void *caller,
                 uint64_t now)
{
    int index = 0;
    while (index < overlay->count && overlay->layers[index].caller != caller)
        index++;
    if (index == overlay->count) {
        GROW(overlay->layers, overlay->count);
        overlay->layers[overlay->count++] = (struct layer){caller};
    }
    struct layer *layer = &overlay->layers[index];
    if (layer->time != now)
        empty(layer);
    layer->time = now;
    GROW(layer->figures, layer->count);
    layer->figures[layer->count] = *figure;
    layer->figures[layer->count++].text = figure->text ? memory_copy_string(figure->text) : NULL;
    overlay->version++;
}

void overlay_renew(struct overlay *overlay, uint64_t now)
{
    for (int i = 0; i < overlay->count; i++)
        if (overlay->layers[i].time != now)
            empty(&overlay->layers[i]);
    overlay->version++;
}

void overlay_paint(const struct overlay *overlay, struct frame *frame)
{
    for (int i = 0; i < overlay->count; i++)
        for (int figure = 0; figure < overlay->layers[i].count; figure++)
            draw_figure(frame, &overlay->layers[i].figures[figure]);
}

void overlay_free(struct overlay *overlay)
{
    for (int i = 0; i < overlay->count; i++) {
        empty(&overlay->layers[i]);
        free(overlay->layers[i].figures);
    }
    free(overlay->layers);
}
