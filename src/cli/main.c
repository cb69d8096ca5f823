// Finds the command, runs it, and turns what came of it into an exit status.
#include "base/text.h"
#include "cli/command.h"
#include "config.h"
#include "report/page.h"

#include <locale.h>
#include <string.h>

static const struct {
    const char *heading;
    const Command *const *commands;
} tables[] = {{"For students:", student_commands},
              {"For authors:", instructor_commands},
              {"For grading:", grading_commands}};

static void print_help(void)
{
    printf("Usage: gpuquiz [COMMAND] [OPTION...]\n\n%s\n", default_command.summary);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        printf("\n%s\n", tables[i].heading);
        for (const Command *const *command = tables[i].commands; *command; command++)
            printf("  %-9s %s\n", (*command)->name, (*command)->summary);
    }
    puts("\n`gpuquiz COMMAND --help` lists a command's arguments and options.");
}

static const Command *find_command(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const Command *const *command = tables[i].commands; *command; command++) {
            if (g_str_equal((*command)->name, name))
                return *command;
            g_ptr_array_add(names, (gpointer)(*command)->name);
        }
    }
    const char *nearest = text_nearest(name, (const char *const *)names->pdata);
    if (nearest)
        fail(error, FAILURE_USAGE, "no command \"%s\"; did you mean %s?", name, nearest);
    else
        fail(error, FAILURE_USAGE, "no command \"%s\"; `gpuquiz --help` lists them", name);
    return NULL;
}

static int run(char **argv, GError **error)
{
    const guint position = find_command_name((const char *const *)argv);
    const char *name = position ? argv[position] : NULL;
    if (!name && g_strv_contains((const char *const *)argv, "--version")) {
        puts("gpuquiz " VERSION);
        return EXIT_PASSED;
    }
    const bool asks_help = g_strv_contains((const char *const *)argv, "--help") ||
                           g_strv_contains((const char *const *)argv, "-h");
    if (name ? g_str_equal(name, "help") : asks_help) {
        print_help();
        return EXIT_PASSED;
    }
    const Command *command = name ? find_command(name, error) : &default_command;
    if (!command)
        return FAILURE_USAGE;
    if (name)
        memmove(argv + position, argv + position + 1,
                g_strv_length(argv + position) * sizeof *argv);
    Invocation call = {0};
    const int status =
        parse_options(command, argv, &call, error) ? command->run(&call, error) : FAILURE_USAGE;
    fflush(stdout); // the verdict need not wait for the workers to stop
    invocation_clear(&call);
    return status;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    setlocale(LC_CTYPE, ""); // not LC_NUMERIC: numbers are the same everywhere
    g_set_prgname("gpuquiz");
    servers_stop_on_signals();
    g_autoptr(GError) error = NULL;
    const int status = run(argv, &error);
    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        fail(&error, FAILURE_MACHINE, "cannot write the output");
    if (!error)
        return status;
    g_auto(Page) page = page_for(stderr);
    page_add_lines(&page, STYLE_PLAIN, "gpuquiz: ", error->message);
    page_flush(&page, stderr);
    return error->domain == FAILURE_DOMAIN ? error->code : (int)FAILURE_MACHINE;
}
