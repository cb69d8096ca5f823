// All the commands, and what is made from the list: help, the manual page and completions.
#pragma once

#include "cli/command.h"

typedef struct {
    const char *heading;
    const Command *const *commands;
} CommandGroup;

// Ends with a NULL heading.
extern const CommandGroup command_groups[];

// NULL-terminated.
GPtrArray *command_names(void);
const Command *find_command(const char *name, GError **error);

// Each returns the exit status.
int print_help(void);
// manual.c: in roff.
int print_manual(void);
// complete.c: the candidates for the last of `words`, one a line. The first word is ignored.
int print_completions(const char *const *words);
