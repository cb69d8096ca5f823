#include "cli/command.h"

const Command *const grading_commands[] = {NULL};
