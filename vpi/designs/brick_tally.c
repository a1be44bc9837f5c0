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

static long long count_cleared(const struct tally_rules *rules, const struct tally *tally)
{
    long long cleared = rules->at_start;
    for (const char *brick = tally->bricks; *brick; brick++)
        if (*brick == '1')
            cleared--;
    return cleared;
}

static int check_score(const struct tally_rules *rules, const struct tally *before,
                       const struct tally *now, struct text *details, int *brick)
{
    long long cleared = count_cleared(rules, now), score = (long long)now->score.bits;
    long long expected = cleared * rules->points;
    if (rules->points_vary && !before)
        return NO_RULE;
    if (rules->points_vary)
        expected = (long long)before->score.bits +
                   (cleared - count_cleared(rules, before)) * rules->points;
    if (score == expected || has_bit(rules->rules_off, RULE_SCORE))
        return NO_RULE;
    text_add(details,
             "the score does not match the bricks: score is %lld with %lld brick%s cleared, "
             "expected %lld",
             score, cleared, plural(cleared), expected);
    *brick = find_change(before, now, '1', '0');
    if (*brick >= 0)
        text_add(details, " (brick %d has just gone)", *brick);
    if (cleared > 0 && score > 0 && score % cleared == 0 && !rules->points_vary)
        text_add(details, "\nif a brick is worth %lld, add +gamevpi.points=%lld", score / cleared,
                 score / cleared);
    else if (cleared == 0 && score > 0)
        text_add(details,
                 "\nif it scores for other things than a brick gone, add +gamevpi.except=score");
    return RULE_SCORE;
}

int tally_check(const struct tally_rules *rules, const struct tally *before,
                const struct tally *now, struct text *details, int *brick)
{
    int count = (int)strlen(now->bricks), known = (int)strspn(now->bricks, "01");
    *brick = known < count ? count - 1 - known : -1;
    if (known < count || now->score.unknown) {
        if (has_bit(rules->rules_off, RULE_UNKNOWN))
            return NO_RULE;
        if (known < count)
            text_add(details, "brick %d is X, although the reset is over", *brick);
        else
            text_add(details, "score is X, although the reset is over");
        return RULE_UNKNOWN;
    }
    if (count_cleared(rules, now) == 0 && now->score.bits == 0 && rules->may_restart)
        return NO_RULE;

    *brick = find_change(before, now, '0', '1');
    if (*brick < 0)
        return check_score(rules, before, now, details, brick);
    if (has_bit(rules->rules_off, RULE_COMEBACK))
        return NO_RULE;
    text_add(details, "a brick came back: brick %d was cleared, and stands again", *brick);
    return RULE_COMEBACK;
}
