#include "run/screens/design_source.h"

#include <string.h>

#include "run/checks/pixel_audit.h"

static struct design *design_of(const struct source *source)
{
    return ((const struct design_source *)source)->design;
}

static void catch_up(struct source *source)
{
    ((struct design_source *)source)->catch_up(design_of(source));
}

/* A design is drawn from its state, or else its latest frame is given its colours. */
static const struct frame *picture(struct source *source, const struct palette *palette)
{
    struct design_source *self = (struct design_source *)source;
    const struct design *design = self->design;
    const struct screen *screen = source->screen;
    if (*design->cannot_draw.message || (design->capture && !screen->latest))
        return NULL;
    struct view_key key;
    memset(&key, 0, sizeof key);
    key.overlay_version = self->overlay.version;
    if (design->capture) {
        key.number = screen->frames;
        key.palette = palette ? *palette : self->latest_palette;
    } else {
        memcpy(key.state, design->step.after, sizeof key.state);
    }
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): zeroed */
    if (!self->view || memcmp(&key, &self->view_key, sizeof key) != 0) {
        frame_free(self->view);
        self->view = design->capture ? frame_copy(screen->latest) : design->kind->draw(design);
        memcpy(&self->view_key, &key, sizeof key);
        if (design->capture)
            palette_apply(&key.palette, self->view);
        overlay_paint(&self->overlay, self->view);
    }
    if (!design->capture) {
        self->view->number = screen->frames ? screen->frames - 1 : 0;
        self->view->time = screen->is_delivering ? design->step.time : host_now();
    }
    return self->view;
}

static struct frame *preview(const struct source *source, const struct palette *palette)
{
    const struct design *design = design_of(source);
    struct frame *frame = design->capture ? design->capture->kind->preview(design->capture) : NULL;
    if (frame)
        palette_apply(palette ? palette : &design->palette, frame);
    return frame;
}

static bool is_stale(const struct source *source, struct text *why)
{
    const struct capture *capture = design_of(source)->capture;
    return capture && capture->kind->is_stale(capture, host_now(), why);
}

static void explain_progress(const struct design *design, struct text *why)
{
    enum level clock = logic_level(design->step.after[SIGNAL_CLK], 0);
    enum level reset = logic_level(design->step.after[SIGNAL_RST_N], 0);
    if (clock == LEVEL_UNKNOWN)
        text_add(why, "clk is X: give it a first value");
    else if (!design->was_reset && reset != LEVEL_LOW)
        text_add(why, "it was never reset: rst_n is %c, and no clock edge saw it at 0",
                 level_letter(reset));
    else if (reset != LEVEL_HIGH)
        text_add(why, "it is still in reset: rst_n is %c", level_letter(reset));
    else if (design->cycle == 0)
        text_add(why, "clk has not risen since the reset");
    else
        text_add(why, "it has run for %lld clock%s", (long long)design->cycle,
                 plural(design->cycle));
}

static void explain(const struct source *source, struct text *why)
{
    const struct design *design = design_of(source);
    if (*design->cannot_draw.message)
        text_add(why, "the design is not what would be drawn\n%s", design->cannot_draw.message);
    else if (design->capture && design->cycle > 0)
        design->capture->kind->explain(design->capture, why);
    else
        explain_progress(design, why);
    if (!design->capture && design->cycle > 0 && !*design->cannot_draw.message)
        text_add(why, "; a frame is a step of the ball, which rests once the game is won");
}

static void draw(struct source *source, const struct figure *figure, const void *caller)
{
    screen_catch_up(source->screen); /* a frame that is due is shown as it was */
    overlay_add(&((struct design_source *)source)->overlay, figure, caller, host_now());
}

static void end_drawing(struct source *source)
{
    overlay_renew(&((struct design_source *)source)->overlay, host_now());
}

static struct frame *recall(const struct source *source, int64_t number)
{
    const struct design_source *self = (const struct design_source *)source;
    int64_t age = source->screen->frames - number;
    if (self->design->capture || *self->design->cannot_draw.message || age < 1 ||
        age > DESIGN_PAST_FRAMES)
        return NULL;
    struct design past = *self->design;
    memcpy(past.step.after, self->past[number % DESIGN_PAST_FRAMES], sizeof past.step.after);
    struct frame *frame = past.kind->draw(&past);
    frame->number = number;
    frame->time = self->past_times[number % DESIGN_PAST_FRAMES];
    return frame;
}

static const struct source_kind design_source_kind = {.catch_up = catch_up,
                                                      .recall = recall,
                                                      .picture = picture,
                                                      .preview = preview,
                                                      .is_stale = is_stale,
                                                      .explain = explain,
                                                      .draw = draw,
                                                      .end_drawing = end_drawing};

struct design_source *design_source_of(const struct screen *screen)
{
    return screen->source->kind == &design_source_kind ? (struct design_source *)screen->source
                                                       : NULL;
}

static void on_frame(void *context, struct frame *frame)
{
    struct design_source *self = design_source_of(context);
    self->latest_palette = self->design->palette;
    self->clocks_without_frame = 0;
    int64_t slot = self->source.screen->frames % DESIGN_PAST_FRAMES;
    memcpy(self->past[slot], self->design->step.after, sizeof self->past[slot]);
    self->past_times[slot] = self->design->step.time;
    screen_deliver(context, frame);
}

void design_source_pulse(struct design_source *self, int clocks)
{
    struct screen *screen = self->source.screen;
    int64_t timeout = self->source.timeout ? self->source.timeout : USUAL_TIMEOUT_CLOCKS;
    self->clocks_without_frame += clocks;
    if (self->clocks_without_frame > timeout + self->design->frame_clocks)
        screen_stall(screen);
    screen_pulse(screen);
}

static const char *rule_at(const char *rules, int rule)
{
    while (rule-- > 0)
        rules = strchr(rules, ' ') + 1;
    return rules;
}

const char *rules_add_name(struct text *text, const char *rules, int rule)
{
    const char *name = rule_at(rules, rule);
    text_add(text, "\nrule: %.*s", (int)strcspn(name, " "), name);
    return name;
}

static void on_finding(void *context, const struct finding *finding)
{
    struct design_source *self = context;
    const struct design *design = self->design;
    struct check *check = site_checker(self->check_site);
    struct text text = {0};
    text_add(&text, "%s", finding->text);
    const char *kind = rules_add_name(&text, design->kind->rules, finding->rule);
    const char *separator = "\nif the testbench did this, with <= or force, add +gamevpi.pokes=";
    for (int signal = 0; signal < DESIGN_MAX_SIGNALS; signal++) {
        if (has_bit(self->undeclared & ~design->declared, signal)) {
            text_add(&text, "%s%s", separator, design->names[signal]);
            separator = ",";
        }
    }
    bool is_drawn = !design->capture && check_will_report(self->check_site, check, kind) &&
                    picture(&self->source, NULL) != NULL;
    /* A step is checked before its frame is counted. */
    if (is_drawn)
        self->view->number = self->source.screen->frames;
    check_fail(self->check_site, check,
               &(struct failure){kind, text.data, .time = &finding->time, .cycle = finding->cycle,
                                 .place = finding->place,
                                 .picture = is_drawn ? self->view : finding->picture});
    text_free(&text);
}

static void free_source(void *context)
{
    struct design_source *self = context;
    design_free(self->design);
    overlay_free(&self->overlay);
    frame_free(self->view);
}

struct design_source *design_source_new(struct call_site *site, const char *name,
                                        struct design *design)
{
    struct design_source *self = RUN_NEW(site->run, struct design_source);
    self->source = (struct source){&design_source_kind, .gives_way = true,
                                   .timeout = option_number(&site->run->plusargs, OPT_TIMEOUT, 0),
                                   .colors = design->palette.count};
    self->design = design;
    run_on(site->run, EVENT_FREE, free_source, self);
    struct screen *screen = screen_new(site, name, &self->source);
    if (!screen)
        return NULL;
    design->listener = (struct design_listener){screen_listener(screen), on_finding, self};
    design->listener.frames.frame = on_frame;
    if (design->capture)
        pixel_audit_start(screen, &design->is_checked);
    return self;
}

static void close_check(struct sink *sink, struct screen *screen)
{
    (void)sink;
    struct design_source *self = design_source_of(screen);
    struct design *design = self->design;
    if (design->capture)
        design->kind->review(design);
    site_checker(self->check_site)->has_seen = design->has_acted;
    if (design->cycles_excused)
        site_note(self->check_site,
                  "%lld clock%s not checked in full: the testbench may have written "
                  "registers then",
                  (long long)design->cycles_excused,
                  design->cycles_excused == 1 ? " was" : "s were");
    struct text why = {0};
    text_add(&why, "the check never saw its design run as far as %s: ", design->kind->act);
    explain_progress(design, &why);
    site_fail_unseen(self->check_site, why.data);
    text_free(&why);
}

void design_source_check(struct design_source *self, struct call_site *site)
{
    struct design *design = self->design;
    if (design->is_checked)
        return; /* every change since has been checked */
    struct sink *sink = RUN_NEW(site->run, struct sink);
    sink->close = close_check;
    screen_add_sink(self->source.screen, sink);
    self->check_site = site;
    site_checker(site)->result.signals = self->source.signals;
    design->is_checked = true;
    design->reports_at_once = option_is_on(&site->run->plusargs, OPT_STOP);
    design->kind->review(design);
}

static bool turn_off(struct call_site *site, const char *word, const char *rules, unsigned offered,
                     unsigned *rules_off)
{
    size_t length = strlen(word);
    int rule = words_find(rules, " ", word, length);
    bool is_offered = rule >= 0 && has_bit(offered, rule);
    struct text text = {0};
    if (is_offered) {
        text_add(&text, "rule %.*s", (int)length, rule_at(rules, rule));
        site_skip(site, text.data, "turned off by except=");
        *rules_off |= 1U << rule;
    } else {
        for (const char *name = rules; *name; name += strspn(name, " "), offered >>= 1) {
            int letters = (int)strcspn(name, " ");
            if (offered & 1)
                text_add(&text, "%s%.*s", text.length ? ", " : "", letters, name);
            name += letters;
        }
        site_error(site, "except= names no rule \"%s\"; these are: %s", word, text.data);
    }
    text_free(&text);
    return is_offered;
}

bool rules_turn_off(struct call_site *site, const struct options *options, const char *rules,
                    unsigned offered, unsigned *rules_off)
{
    for (const struct option_value *list = NULL; (list = option_next(options, OPT_EXCEPT, list));) {
        struct words names = {0};
        words_add_split(&names, list->text, ",");
        bool are_known = true;
        for (int i = 0; i < names.count && are_known; i++)
            are_known = turn_off(site, names.items[i], rules, offered, rules_off);
        words_free(&names);
        if (!are_known)
            return false;
        if (site->place.file)
            site_note(site, "%s:%d: turned off: %s", site->place.file, site->place.line,
                      list->text);
        else
            site_note(site, "turned off: %s", list->text);
    }
    int count = 1;
    for (const char *blank = rules; (blank = strchr(blank, ' ')); blank++)
        count++;
    if (offered & ~*rules_off & ((1U << count) - 1))
        return true;
    site_error(site, "the check cannot fail: except= turns off every rule");
    return false;
}
