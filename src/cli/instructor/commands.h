// The commands for instructors and CI.
#pragma once

#include "cli/command.h"

extern const Command verify_command;
