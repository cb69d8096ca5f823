#include "cli/instructor/commands.h"

const Command *const instructor_commands[] = {&verify_command, NULL};
