#include "cli/catalogue.h"

#include "base/text.h"

#include <stdio.h>

const CommandGroup command_groups[] = {{"For students", student_commands},
                                       {"For authors", instructor_commands},
                                       {"For grading", grading_commands},
                                       {NULL}};

GPtrArray *command_names(void)
{
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const CommandGroup *group = command_groups; group->heading; group++)
        for (const Command *const *command = group->commands; *command; command++)
            g_ptr_array_add(names, (gpointer)(*command)->name);
    return names;
}

const Command *find_command(const char *name, GError **error)
{
    for (const CommandGroup *group = command_groups; group->heading; group++)
        for (const Command *const *command = group->commands; *command; command++)
            if (g_str_equal((*command)->name, name))
                return *command;
    g_autoptr(GPtrArray) names = command_names();
    const char *nearest = text_nearest(name, (const char *const *)names->pdata);
    if (nearest)
        fail(error, FAILURE_USAGE, "no command \"%s\"; did you mean %s?", name, nearest);
    else
        fail(error, FAILURE_USAGE, "no command \"%s\"; `gpuquiz --help` lists them", name);
    return NULL;
}

int print_help(void)
{
    printf("Usage: gpuquiz [COMMAND] [OPTION...]\n\n%s\n", default_command.summary);
    for (const CommandGroup *group = command_groups; group->heading; group++) {
        printf("\n%s:\n", group->heading);
        for (const Command *const *command = group->commands; *command; command++)
            printf("  %-9s %s\n", (*command)->name, (*command)->summary);
    }
    puts("\n`gpuquiz COMMAND --help` lists a command's arguments and options.");
    return EXIT_PASSED;
}
