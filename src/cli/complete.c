// What the shells' completion scripts offer. With no candidate, they fall back on file names.
#include "cli/catalogue.h"

#include <stdio.h>
#include <string.h>

static void offer(const char *candidate, const char *typed)
{
    // A bank's file names must not reach a command line as anything but a plain word.
    if (g_str_has_prefix(candidate, typed) && !strpbrk(candidate, " \t\n\\\"'`$;&|<>()*?!"))
        puts(candidate);
}

static void offer_all(const GPtrArray *candidates, const char *typed)
{
    for (guint i = 0; i < candidates->len; i++)
        offer(candidates->pdata[i], typed);
}

// False when `typed` is no option, and no option's value.
static bool offer_options(const Command *command, const char *previous, const char *typed)
{
    g_autoptr(GArray) options = command_options(command, &(Invocation){0});
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = &g_array_index(options, GOptionEntry, i);
        g_autofree char *name = g_strconcat("--", option->long_name, NULL);
        if (option->arg_description && g_str_equal(name, previous))
            return true;
        if (*typed == '-' && !(option->flags & G_OPTION_FLAG_HIDDEN))
            offer(name, typed);
    }
    return *typed == '-';
}

static void offer_ids(const char *const *words, const char *typed)
{
    Invocation call = {0};
    for (; words[1]; words++)
        if (g_str_equal(words[0], "--bank") && !call.bank_root)
            call.bank_root = g_strdup(words[1]);
    if (invocation_bank(&call, NULL))
        offer_all(call.bank->ids, typed);
    invocation_clear(&call);
}

int print_completions(const char *const *words)
{
    const guint last = g_strv_length((char **)words) - 1, position = find_command_name(words);
    if (position == last) {
        g_autoptr(GPtrArray) names = command_names();
        offer_all(names, words[last]);
        return EXIT_PASSED;
    }
    const Command *command = position ? find_command(words[position], NULL) : &default_command;
    if (command && !offer_options(command, words[last - 1], words[last]) &&
        (strstr(command->arguments, "ID") || strstr(command->arguments, "TOPIC")))
        offer_ids(words, words[last]);
    return EXIT_PASSED;
}
