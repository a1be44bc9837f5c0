/* The start and end of a simulation. */
#pragma once

/* Starts the run, if it has not started. vvp has no callback that precedes the first compiletf. */
void entry_start_run(void);
