// The manual page, made from the command tables so that it cannot fall behind them.
#include "cli/catalogue.h"
#include "config.h"

#include <stdio.h>

static const char opening[] =
    ".TH GPUQUIZ 1 \"\" \"gpuquiz " VERSION "\"\n"
    ".SH NAME\n"
    "gpuquiz \\- learn, quiz and grade GPU programming in OpenCL and CUDA\n"
    ".SH SYNOPSIS\n"
    "\\fBgpuquiz\\fR [\\fICOMMAND\\fR] [\\fIOPTION\\fR...]\n"
    ".SH DESCRIPTION\n"
    "A quiz's answer comes from running its kernel. A submitted kernel runs on a GPU or on PoCL,\n"
    "and under an inspector that finds races, stray accesses, uninitialized values and divergent\n"
    "barriers. With no command, gpuquiz carries on with the course.\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    ".TP\n0\nPassed; for a class, every submission got a score.\n"
    ".TP\n1\nJudged, and not passed.\n"
    ".TP\n2\nWrong usage, or a faulty bank.\n"
    ".TP\n3\nThis machine could not judge.\n"
    ".SH ENVIRONMENT\n"
    ".TP\nGPUQUIZ_BANK\nThe bank to use when \\-\\-bank is not given.\n"
    ".TP\nGPUQUIZ_KEEP_WARM\nHow many idle seconds the compilers stay loaded for the next command "
    "(180).\n"
    ".TP\nOCL_ICD_VENDORS\nA folder of .icd files, one such file, or an OpenCL driver.\n"
    ".TP\nNO_COLOR\nTurns colour off.\n"
    ".SH FILES\n"
    ".TP\n~/.cache/gpuquiz\nResults of the banks' own kernels. It is safe to delete.\n"
    ".SH SEE ALSO\n"
    "The guides in share/doc/gpuquiz, beside the folder that holds this program.\n";

static void print_text(const char *before, const char *text, const char *after)
{
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\e", 0);
    g_string_replace(escaped, "-", "\\-", 0);
    printf("%s\\&%s%s", before, escaped->str, after);
}

static void print_command(const Command *command)
{
    print_text(".TP\n\\fB", command->name, "\\fR ");
    print_text("", command->arguments, "\n");
    print_text("", command->summary, "\n.RS\n");
    g_autoptr(GArray) options = command_options(command, &(Invocation){0});
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = &g_array_index(options, GOptionEntry, i);
        if (option->flags & G_OPTION_FLAG_HIDDEN)
            continue;
        print_text(".TP\n\\fB\\-\\-", option->long_name, "\\fR ");
        print_text("\\fI", option->arg_description, "\\fR\n");
        print_text("", option->description, "\n");
    }
    puts(".RE");
}

int print_manual(void)
{
    fputs(opening, stdout);
    for (const CommandGroup *group = command_groups; group->heading; group++) {
        g_autofree char *heading = g_ascii_strup(group->heading, -1);
        printf(".SH COMMANDS %s\n", heading);
        for (const Command *const *command = group->commands; *command; command++)
            print_command(*command);
    }
    fputs(closing, stdout);
    return EXIT_PASSED;
}
