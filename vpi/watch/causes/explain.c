/* Asks for the cause of a pixel, or for more about one of its lines. */
#include <math.h>

#include "watch/causes/inquiry.h"
#include "watch/causes/trace/track.h"

static struct cause ask(struct inquiry *inquiry, struct question question, uint64_t time,
                        double deadline)
{
    struct text bytes = {0};
    past_ask(inquiry->past, time_before(time, pipeline_ticks(&question)),
             &(struct text){(char *)&question, sizeof question}, &bytes, deadline);
    struct cause cause = cause_unpack(&bytes);
    text_free(&bytes);
    return cause;
}

struct cause explain_pixel(struct screen *screen, struct drawn_pixel pixel,
                           struct deadlines deadlines)
{
    struct inquiry *inquiry = inquiry_of(screen);
    if (!inquiry)
        return (struct cause){0};
    struct question question = inquiry_question(inquiry, ASK_PIXEL);
    question.pixel = pixel;
    struct cause cause = ask(inquiry, question, pixel.time, deadlines.for_cause);
    int undated[MAX_DATES], count = 0;
    for (int i = 0; i < cause.count && count < MAX_DATES; i++)
        if (cause.lines[i].is_shown && cause.lines[i].state == LINE_UNDATED)
            undated[count++] = i;
    dates_find(inquiry, &cause, undated, count, deadlines.for_dates);
    return cause;
}

void explain_line(struct screen *screen, struct cause *cause, int line)
{
    struct inquiry *inquiry = inquiry_of(screen);
    if (cause->lines[line].state == LINE_UNOPENED) {
        struct question question = inquiry_question(inquiry, ASK_SUBJECT);
        question.subjects[0] = cause->lines[line].subject;
        struct cause more = ask(inquiry, question, time_of(question.subjects[0].moment), INFINITY);
        if (more.count)
            cause_replace(cause, line, &more, 0);
        cause_free(&more);
    }
    if (cause->lines[line].state == LINE_UNDATED)
        dates_find(inquiry, cause, &line, 1, INFINITY);
}
