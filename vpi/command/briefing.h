/* Writes what the command has found into the brief, for the simulation: see io/programs/brief.h. */
#pragma once

#include "command/attempt.h"

void briefing_write(struct attempt *attempt);
