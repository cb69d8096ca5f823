// A compiler recurses as deeply as its source nests, so a submission can exhaust its stack. That
// looks like any other crash unless it is reported.
#pragma once

// Until `stack_unwatch`, running out of stack on this thread prints OUT_OF_STACK before the crash.
void stack_watch(void);
void stack_unwatch(void);
