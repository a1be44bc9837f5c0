/* A class's marks as a CSV file, with a row for each submission:
 *
 *     submission,verdict,reference picture,other checks,pixels that differ,reason
 *     late,fail,fail,,0.00003255,"10 pixels of frame 0 differ from the reference, within ..."
 */
#pragma once

#include "io/reports/mark.h"

void marks_csv_format(struct text *csv, const struct marks *marks);
/* Whether gamevpi wrote a file with these contents, and no column has been added after its own. */
bool marks_csv_is_ours(const char *contents);
