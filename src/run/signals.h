// Ends the program in good order on Ctrl-C, SIGTERM and SIGHUP.
#pragma once

// From now on, such a signal lets files that are being written finish and stops the servers, before
// the program dies of it. Call it before any thread starts.
void signals_handle(void);

// `cleanup`, unless it is NULL, runs before that.
void signals_set_cleanup(void (*cleanup)(void));
