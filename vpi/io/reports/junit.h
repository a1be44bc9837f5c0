/* The results as JUnit XML, a test case for each check. */
#pragma once

#include "io/reports/result.h"

void junit_format(struct text *xml, const struct results *results, double seconds);
/* Whether gamevpi wrote a file with these contents. */
bool junit_is_ours(const char *contents);

/* A class's file has a suite for each submission. */
void junit_add_suite(struct text *xml, const struct results *results, double seconds);
void junit_format_suites(struct text *xml, const char *suites);
/* The suite in a file that gamevpi wrote, or else NULL. The caller frees it. */
char *junit_take_suite(const char *contents);
