#include "designs/brick_tally.h"

#include <string.h>

/* The lowest brick that went from one digit to another, or -1. */
static int find_change(const struct tally *before, const struct tally *now, char from, char to)
{
    int count = (int)strlen(now->bricks);
    for (int brick = 0; before && brick < count; brick++)
        if (before->bricks[count - 1 - brick] == from && now->bricks[count - 1 - brick] == to)
            return brick;
    return -1;
}

const char *tally_judge(const struct tally_rules *rules, const struct tally *before,
                        const struct tally *now, struct text *details, int *brick)
{
    int count = (int)strlen(now->bricks), known = (int)strspn(now->bricks, "01");
    *brick = known < count ? count - 1 - known : -1;
    if (known < count || now->score.unknown) {
        if (known < count)
            text_add(details, "brick %d is X", *brick);
        else
            text_add(details, "score is X");
        return "no X after reset";
    }
    long long cleared = rules->at_start;
    for (int i = 0; i < count; i++)
        cleared -= now->bricks[i] == '1';
    if (cleared == 0 && now->score.bits == 0 && rules->may_restart)
        return NULL;

    *brick = find_change(before, now, '0', '1');
    if (*brick >= 0) {
        text_add(details, "brick %d was cleared, and stands again", *brick);
        return "a brick came back";
    }
    if (cleared * rules->points == now->score.bits)
        return NULL;
    text_add(details, "score is %u with %lld brick%s cleared, expected %lld", now->score.bits,
             cleared, plural(cleared), cleared * rules->points);
    *brick = find_change(before, now, '1', '0');
    if (*brick >= 0)
        text_add(details, " (brick %d has just gone)", *brick);
    return "the score does not match the bricks";
}
