/* For a run that is one submission of a class: it takes the submission's name as its title, saves
 * one picture, and sends the command its mark. In any other run these calls do nothing. */
#pragma once

#include "run/run.h"

/* Call before anything can fail. */
void marking_start(struct run *run);
/* Call once the results are complete. */
void marking_finish(struct run *run);
