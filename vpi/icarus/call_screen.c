/* Finds a call its screen. Initial blocks run in no set order, so a call may come before the source
 * that it means. One that follows a screen from then on waits for it. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "icarus/call.h"

static struct call **waiting;
static int waiting_count;
static bool offer_is_scheduled;

/* Whether the only screens so far are known designs', and the testbench has its own to come. */
static bool source_is_awaited(void)
{
    for (int i = 0; i < screen_count(); i++)
        if (!screen_at(i)->design)
            return false;
    return !run.has_ended && calls_include_a_source();
}

static struct screen *find_canvas(const char *name, struct error *error)
{
    struct screen *found = NULL;
    int canvases = 0;
    for (int i = 0; i < screen_count(); i++)
        if (screen_at(i)->canvas && canvases++ == 0)
            found = screen_at(i);
    if (name || canvases > 1)
        found = screen_find(name, error);
    if (canvases == 0 || (found && !found->canvas)) {
        error_format(error, "there is no canvas to draw on: call $draw_screen(w, h) first");
        return NULL;
    }
    return found;
}

bool call_find_screen(struct call *call, struct error *error)
{
    const char *name = option_text(call->options, OPT_SCREEN);
    if (call->instance.handle || call->task->screen < SCREEN_NOW)
        return true;
    if (call->task->screen == SCREEN_FOLLOWED && !name && source_is_awaited())
        return FAIL(error, "its source has not been called");
    call->screen = (call->task->screen == SCREEN_CANVAS ? find_canvas : screen_find)(name, error);
    return call->screen != NULL;
}

/* The copy keeps this run's values, so the call itself can be made again meanwhile. */
void call_wait_for_screen(struct call *call)
{
    struct call *copy = NEW(struct call);
    *copy = *call;
    memset(call->texts, 0, sizeof call->texts);
    if (!call->option_string.is_constant)
        call->options = &no_options;
    GROW(waiting, waiting_count);
    waiting[waiting_count++] = copy;
}

void calls_serve_waiting(void)
{
    int kept = 0;
    for (int i = 0; i < waiting_count; i++) {
        struct call *call = waiting[i];
        struct error error;
        if (call_find_screen(call, &error)) {
            call->task->run(call);
        } else if (calls_have_source_to_run()) {
            waiting[kept++] = call;
            continue;
        } else {
            site_error(call->site, "%s", error.message);
            run_abort();
        }
        call_forget_values(call);
        free(call);
    }
    waiting_count = kept;
}

static PLI_INT32 on_offer(p_cb_data data)
{
    (void)data;
    offer_is_scheduled = false;
    struct error error;
    const char *name = option_text(&run.plusargs, OPT_SCREEN);
    if (name ? screen_find(name, &error) || !calls_have_source_to_run() : !source_is_awaited())
        run_attach_plusargs();
    calls_serve_waiting();
    return 0;
}

void calls_offer_screens(void)
{
    /* Later in this time step, when every initial block has had its turn. */
    if (!offer_is_scheduled)
        sim_schedule(cbAfterDelay, 0, on_offer, NULL);
    offer_is_scheduled = true;
}

/* A canvas can finish a frame before the time step is over. */
void call_settle_offer(const struct call *call)
{
    if (offer_is_scheduled && call->task->screen == SCREEN_CANVAS && call->count == 0)
        on_offer(NULL);
}
