// A fault that `try` finds may be that of its own guesses. These are the words that say so.
#include "study/trial/trial.h"

#include <string.h>

static bool is_in_a_finding(const Trial *trial, const char *buffer)
{
    g_autofree char *element = g_strconcat(" ", buffer, "[", NULL);
    for (guint i = 0; i < trial->count; i++) {
        const GArray *findings = trial->runs[i].result->findings;
        if (findings->len > 0 && strstr(findings_first(findings)->message, element))
            return true;
    }
    return false;
}

static void doubt_short_buffers(Trial *trial)
{
    const Setup *setup = trial->setup;
    for (const Argument *buffer = setup->arguments;
         buffer < setup->arguments + setup->argument_count; buffer++) {
        const char *name = buffer->parameter.name;
        if (buffer->parameter.kind == TAKES_BUFFER && !buffer->size_is_given &&
            buffer->needed > extent_volume(&buffer->extent) && is_in_a_finding(trial, name))
            notes_add(trial->doubts,
                      "That `%s` has %lu elements is a guess. If it is meant to have %lu, add "
                      "%s:%lu.",
                      name, extent_volume(&buffer->extent), buffer->needed, name, buffer->needed);
    }
}

static void doubt_ragged_sizes(Trial *trial, const Setup *even)
{
    g_autoptr(GString) settings = g_string_new(NULL);
    for (guint i = 0; i < even->argument_count; i++)
        if (even->arguments[i].is_size && !even->arguments[i].value_is_given)
            g_string_append_printf(settings, " %s=%s", even->arguments[i].parameter.name,
                                   even->arguments[i].value);
    notes_add(trial->doubts,
              "The sizes are guesses, chosen not to fill the last work-group. There is no fault "
              "with%s; add that if the kernel is meant only for such sizes.",
              settings->str);
}

static void doubt_all_guesses(Trial *trial)
{
    const Setup *setup = trial->setup;
    const Entrant *entrant = &setup->entrants[0];
    g_autoptr(GPtrArray) guesses = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    if (!setup->global.dimensions || !setup->local.dimensions)
        g_ptr_array_add(guesses, "the launch");
    for (const Argument *argument = setup->arguments;
         argument < setup->arguments + setup->argument_count; argument++)
        if (!argument->value_is_given || (argument_is_buffer(argument) && !argument->size_is_given))
            g_ptr_array_add(guesses, (gpointer)argument->parameter.name);
    for (guint i = 0; i < entrant->kernel->parameter_count; i++)
        if (entrant->kernel->parameters[i].kind == TAKES_LOCAL && !entrant->local_is_given[i])
            g_ptr_array_add(guesses, (gpointer)entrant->kernel->parameters[i].name);
    g_autofree char *list = g_strjoinv(", ", (char **)guesses->pdata);
    if (guesses->len > 0)
        notes_add(trial->doubts,
                  "These were guessed: %s. If the kernel is not meant for them, give your own.",
                  list);
}

void trial_add_doubts(Trial *trial, const Trial *clean)
{
    if (trial_verdict(trial) == VERDICT_OUT_OF_BOUNDS && !clean)
        doubt_short_buffers(trial);
    if (clean)
        doubt_ragged_sizes(trial, clean->setup);
    if (trial->doubts->len == 0 && !verdict_is_unjudged(trial_verdict(trial)))
        doubt_all_guesses(trial);
}
