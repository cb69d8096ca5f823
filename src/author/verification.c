#include "author/verification.h"

static void clear_kernel_verdict(gpointer data)
{
    g_free(((KernelVerdict *)data)->path);
}

Verification *verification_new(const char *id)
{
    Verification *verification = g_new(Verification, 1);
    *verification = (Verification){.id = g_strdup(id),
                                   .faults = g_ptr_array_new_null_terminated(1, g_free, TRUE),
                                   .troubles = g_ptr_array_new_null_terminated(1, g_free, TRUE),
                                   .warnings = g_ptr_array_new_with_free_func(g_free),
                                   .imprecisions = g_ptr_array_new_with_free_func(g_free),
                                   .kernels = g_array_new(FALSE, FALSE, sizeof(KernelVerdict))};
    g_array_set_clear_func(verification->kernels, clear_kernel_verdict);
    return verification;
}

void verification_free(Verification *verification)
{
    g_free(verification->id);
    g_free(verification->answer);
    g_ptr_array_unref(verification->faults);
    g_ptr_array_unref(verification->troubles);
    g_ptr_array_unref(verification->warnings);
    g_ptr_array_unref(verification->imprecisions);
    g_array_unref(verification->kernels);
    g_free(verification);
}

bool verification_is_ok(const Verification *verification)
{
    return verification->faults->len == 0 && verification->troubles->len == 0;
}

void add_lines(GPtrArray *list, const char *messages)
{
    g_auto(GStrv) lines = g_strsplit(messages, "\n", -1);
    for (char **line = lines; *line; line++)
        notes_add(list, "%s", *line);
}

void add_message_at(GPtrArray *list, const Exercise *exercise, const cJSON *node,
                    const char *format, ...)
{
    g_autofree char *place = json_place(exercise->definition, node);
    if (!place && exercise->answers)
        place = json_place(exercise->answers, node);
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args);
    va_end(args);
    notes_add(list, "%s: %s", place ? place : exercise->definition->path, cause);
}

void verification_add_error(Verification *verification, const GError *error)
{
    notes_add(error->code == FAILURE_MACHINE ? verification->troubles : verification->faults, "%s",
              error->message);
}
