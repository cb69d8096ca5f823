#include "cli/grading/commands.h"

#include "grade/home.h"
#include "report/class/output.h"
#include "report/class/progress.h"
#include "run/signals.h"

const Command *const grading_commands[] = {&grade_command,  &merge_command,    &report_command,
                                           &replay_command, &override_command, NULL};

static void stop_writing(void)
{
    progress_erase();
    output_abandon();
    record_abandon();
}

static void say_waiting(const char *folder G_GNUC_UNUSED)
{
    fputs("Another gpuquiz is using this grading's record; waiting for it.\n", stderr);
}

static bool open_record(Grading *grading, GError **error)
{
    signals_set_cleanup(stop_writing);
    grading->record = record_open(grading->folder, say_waiting, error);
    return grading->record != NULL;
}

bool grading_start(Grading *grading, const char *out, const char *home, GError **error)
{
    if (out && !record_exists(out) && !reports_check_folder(out, error))
        return false;
    grading->has_reports = out != NULL;
    grading->folder = g_strdup(out ? out : home && home_prepare(home) ? home : NULL);
    if (home && !grading->folder)
        fputs("No record can be kept in the home folder, so this grading cannot be resumed; "
              "--out DIR keeps one.\n",
              stderr);
    return open_record(grading, error);
}

bool grading_reopen(Grading *grading, const char *path, GError **error)
{
    grading->folder = home_find(path);
    if (!grading->folder)
        return fail(error, FAILURE_USAGE,
                    "%s is not the --out folder of a grading, and was not graded without one",
                    path);
    grading->has_reports = g_str_equal(grading->folder, path);
    grading->terms = open_record(grading, error) ? terms_load(grading->record, error) : NULL;
    return grading->terms != NULL;
}

Scored *grading_look_up(const Grading *grading, const char *student, const char *exercise,
                        guint *item, GError **error)
{
    const int index = terms_find(grading->terms, exercise, error);
    Submission *submission =
        index < 0 ? NULL : submission_find(grading->record, grading->terms->count, student, error);
    *item = (guint)index;
    return submission ? scored_new(grading->record, grading->terms, submission) : NULL;
}

void grading_clear(Grading *grading)
{
    record_close(grading->record);
    terms_free(grading->terms);
    g_free(grading->folder);
}
