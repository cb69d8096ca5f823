// The commands for those who write banks.
#pragma once

#include "cli/command.h"

extern const Command new_command, verify_command, publish_command, export_command;

// The ids that these names cover. Opens the bank, which must have its answers, and the judge.
GPtrArray *select_for_author(Invocation *call, GStrv names, GError **error);
