/* A class's marks as one page: a table that links to each submission's picture and report.
 * Submissions that draw the same frames, with the same result, are a group. */
#pragma once

#include "io/reports/mark.h"

void class_page_format(struct text *page, const struct marks *marks);
