#include "cli/grading/commands.h"

#include "grade/home.h"
#include "report/class/progress.h"
#include "run/signals.h"

const Command *const grading_commands[] = {&grade_command,  &merge_command,    &report_command,
                                           &replay_command, &override_command, NULL};

ReportOptions report_options;

static void stop_writing(void)
{
    progress_erase();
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
    // A fault in the options leaves no new folder behind.
    const bool is_new = !out || !record_exists(out);
    grading->reports.folder = out;
    if (is_new && !grading_prepare_reports(grading, error))
        return false;
    grading->folder = g_strdup(out ? out : home && home_prepare(home) ? home : NULL);
    if (home && !grading->folder)
        fputs("No record can be kept in the home folder, so this grading cannot be resumed; "
              "--out DIR keeps one.\n",
              stderr);
    return open_record(grading, error) && grading_check_writable(grading, error) &&
           (is_new || grading_prepare_reports(grading, error));
}

bool grading_prepare_reports(Grading *grading, GError **error)
{
    grading->reports.wanted = &report_options;
    return reports_prepare(&grading->reports, grading->record, error);
}

bool grading_check_writable(const Grading *grading, GError **error)
{
    return record_is_writable(grading->record) ||
           fail(error, FAILURE_MACHINE,
                "%s is read-only. `report` and `replay` work on it; to change it, make a copy",
                grading->folder);
}

int grading_report(const Grading *grading, Printing printing, GError **error)
{
    ClassState state = {0};
    if (!reports_write(&grading->reports, grading->record, grading->terms, printing, &state,
                       error) ||
        state.has_pending)
        return FAILURE_MACHINE;
    return grading->terms->is_class || state.all_full ? EXIT_PASSED : EXIT_NOT_PASSED;
}

bool grading_reopen(Grading *grading, const char *path, GError **error)
{
    grading->folder = home_find(path);
    if (!grading->folder)
        return fail(error, FAILURE_USAGE,
                    "%s is not the --out folder of a grading, and was not graded without one",
                    path);
    grading->reports.folder = g_str_equal(grading->folder, path) ? path : NULL;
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
    return submission
               ? scored_new(grading->record, grading->terms, grading->reports.roster, submission)
               : NULL;
}

void grading_clear(Grading *grading)
{
    reports_clear(&grading->reports);
    record_close(grading->record);
    terms_free(grading->terms);
    g_free(grading->folder);
}
