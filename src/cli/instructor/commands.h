// The commands for those who write banks.
#pragma once

#include "cli/command.h"

extern const Command verify_command;
