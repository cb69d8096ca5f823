// Writes the reports that a command line asks for, and those that an --out folder always has.
#include "cli/grading/commands.h"

#include "base/files.h"
#include "grade/shard.h"
#include "report/class/output.h"
#include "report/class/sheet.h"

#include <errno.h>

#define GRADEBOOK_FILE "gradebook.csv"
#define UPLOAD_FILE "upload.csv"
#define PAGE_FILE "class.html"
#define FEEDBACK_FOLDER "feedback"

ReportOptions report_options;

static GBytes *read_sheet_file(GError **error)
{
    return file_read(report_options.sheet, JSON_SIZE_LIMIT, error);
}

bool reports_check(const char *out, GError **error)
{
    if (!output_check("--csv", report_options.csv, false, error) ||
        !output_check("--html", report_options.html, false, error) ||
        !output_check("--junit", report_options.junit, false, error) ||
        !output_check("--gradescope", report_options.gradescope, true, error))
        return false;
    if (!report_options.sheet)
        return !report_options.column || fail(error, FAILURE_USAGE, "--column goes with --sheet");
    if (!out && !report_options.csv)
        return fail(error, FAILURE_USAGE, "--sheet needs --csv FILE or --out DIR, for the result");
    g_autoptr(GBytes) bytes = read_sheet_file(error);
    g_autoptr(Sheet) sheet =
        bytes ? sheet_read(bytes, report_options.sheet, report_options.column, error) : NULL;
    return sheet != NULL;
}

bool reports_check_folder(const char *folder, GError **error)
{
    static const char *const names[] = {RESULTS_FILE, GRADEBOOK_FILE, UPLOAD_FILE, PAGE_FILE,
                                        FEEDBACK_FOLDER};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return fail(
                error, FAILURE_USAGE,
                "%s is not from a grading, and would be replaced; give --out another folder", path);
    }
    return true;
}

// A NULL `path` was not asked for.
static bool write_report(const Gradebook *book, ReportWriter write, const char *path,
                         GError **error)
{
    FILE *stream = path ? output_open(path, error) : NULL;
    if (stream)
        write(book, stream);
    return !path || (stream && output_close(stream, path, error));
}

static bool write_sheet(const Gradebook *book, GBytes *bytes, const char *column, const char *path,
                        bool is_quiet, GError **error)
{
    g_autoptr(Sheet) sheet = sheet_read(bytes, "the sheet", column, error);
    g_auto(Page) notices = page_for(stderr);
    if (!sheet || !sheet_fill(sheet, book, &notices, error))
        return false;
    if (!is_quiet)
        page_flush_to_log(&notices, stderr);
    FILE *stream = output_open(path, error);
    if (stream)
        sheet_write(sheet, stream);
    return stream && output_close(stream, path, error);
}

// The record remembers the sheet, so that an override cannot leave a stale upload behind.
static bool write_upload(const Gradebook *book, const char *folder, GBytes *given, GError **error)
{
    g_autoptr(GBytes) kept = given ? NULL : record_get(book->record, TABLE_SETTINGS, "sheet");
    g_autofree char *column = given ? g_strdup(report_options.column)
                                    : record_get_text(book->record, TABLE_SETTINGS, "column");
    g_autofree char *path = g_build_filename(folder, UPLOAD_FILE, NULL);
    if (!given && !kept)
        return true;
    if (!write_sheet(book, given ? given : kept, column, path, given && report_options.csv, error))
        return false;
    record_begin(book->record);
    record_put(book->record, TABLE_SETTINGS, "sheet", given ? given : kept);
    record_put_text(book->record, TABLE_SETTINGS, "column", column);
    return record_commit(book->record, error);
}

static bool write_usual(const Gradebook *book, const char *folder, GBytes *sheet, GError **error)
{
    g_autofree char *results = g_build_filename(folder, RESULTS_FILE, NULL);
    g_autofree char *gradebook = g_build_filename(folder, GRADEBOOK_FILE, NULL);
    g_autofree char *page = g_build_filename(folder, PAGE_FILE, NULL);
    g_autofree char *feedback = g_build_filename(folder, FEEDBACK_FOLDER, NULL);
    return write_report(book, write_json, results, error) &&
           (book->terms->shards > 0 || // the rest is for `merge` to write
            (write_report(book, write_csv, gradebook, error) &&
             write_report(book, write_html, page, error) && write_feedback(book, feedback, error) &&
             write_upload(book, folder, sheet, error)));
}

static bool write_named(const Gradebook *book, GBytes *sheet, GError **error)
{
    const ReportOptions *wanted = &report_options;
    if (wanted->gradescope && book->terms->count != 1)
        return fail(error, FAILURE_USAGE, "--gradescope reports on exactly one submission");
    return write_report(book, write_gradescope, wanted->gradescope, error) &&
           write_report(book, write_junit, wanted->junit, error) &&
           write_report(book, write_html, wanted->html, error) &&
           (!wanted->feedback || write_feedback(book, wanted->feedback, error)) &&
           (sheet && wanted->csv
                ? write_sheet(book, sheet, wanted->column, wanted->csv, false, error)
                : write_report(book, write_csv, wanted->csv, error));
}

// The runner reads commands from both streams, and JSON needs standard output for itself.
static bool write_for_github(const Gradebook *book, bool has_json, GError **error)
{
    if (!report_options.github && g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") != 0)
        return true;
    write_annotations(book, has_json ? stderr : stdout);
    const char *path = g_getenv("GITHUB_STEP_SUMMARY");
    if (!path || !*path)
        return true;
    FILE *stream = fopen(path, "ae");
    if (stream)
        write_step_summary(book, stream);
    return (stream && fclose(stream) == 0) ||
           fail(error, FAILURE_MACHINE, "cannot write %s: %s", path, g_strerror(errno));
}

static bool print(const Gradebook *book, const Invocation *call, const Grading *grading,
                  GError **error)
{
    (call->json ? write_json : write_summary)(book, stdout);
    if (!call->json && grading->has_reports) {
        g_auto(Page) page = page_for(stdout);
        page_add(&page, STYLE_PLAIN, "The record and the reports are in %s\n", grading->folder);
        page_flush_to_log(&page, stdout);
    }
    return write_for_github(book, call->json, error);
}

int reports_write(const Invocation *call, const Grading *grading, GError **error)
{
    g_autoptr(Tally) tally = tally_new(grading->record, grading->terms);
    const Gradebook book = {grading->record, grading->terms, tally};
    g_autoptr(GBytes) sheet = report_options.sheet ? read_sheet_file(error) : NULL;
    const bool written =
        (sheet || !report_options.sheet) && record_check(grading->record, error) &&
        (!grading->has_reports || write_usual(&book, grading->folder, sheet, error)) &&
        write_named(&book, sheet, error) && (!call || print(&book, call, grading, error)) &&
        record_check(grading->record, error);
    if (!written || tally->regrades->len > 0)
        return FAILURE_MACHINE;
    return grading->terms->is_class || tally->all_full ? EXIT_PASSED : EXIT_NOT_PASSED;
}
