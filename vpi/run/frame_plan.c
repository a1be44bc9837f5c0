#include "run/frame_plan.h"

struct frame_choice frame_choice_read(const struct options *options)
{
    return (struct frame_choice){option_number(options, OPT_SKIP, 0),
                                 option_number(options, OPT_EVERY, 1),
                                 option_number(options, OPT_COUNT, INT64_MAX)};
}

bool frame_choice_leaves_out(struct frame_choice choice, int64_t position)
{
    return position < choice.skip || (position - choice.skip) % choice.every != 0;
}

struct frame_plan frame_plan_read(const struct options *plusargs)
{
    return (struct frame_plan){option_number(plusargs, OPT_FRAMES, 0), frame_choice_read(plusargs),
                               option_text(plusargs, OPT_RECORD)};
}
