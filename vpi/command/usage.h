/* The command's help, its man page and the manual's page of flags, all from the option table. */
#pragma once

#include "command/request.h"

void usage_print(enum about about);
