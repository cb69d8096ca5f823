#include "report/class/reports.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "grade/shard.h"
#include "grade/similar.h"
#include "report/class/gradebook.h"

#include <errno.h>
#include <unistd.h>

#define GRADEBOOK_FILE "gradebook.csv"
#define UPLOAD_FILE "upload.csv"
#define PAGE_FILE "class.html"
#define FEEDBACK_FOLDER "feedback"

// Fails when the usual reports would replace files of a folder that holds no grading.
static bool check_folder(const char *folder, GError **error)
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

static bool read_sheet(Reports *reports, Record *record, GError **error)
{
    const ReportOptions *wanted = reports->wanted;
    const bool remembers = record && reports->folder;
    g_autoptr(GBytes) bytes = wanted->sheet ? file_read(wanted->sheet, JSON_SIZE_LIMIT, error)
                              : remembers   ? record_get(record, TABLE_SETTINGS, "sheet")
                                            : NULL;
    if (!bytes)
        return !wanted->sheet &&
               (!wanted->column || fail(error, FAILURE_USAGE, "--column goes with --sheet"));
    const char *name = wanted->sheet ? wanted->sheet : "the sheet that was given earlier";
    reports->column =
        remembers && !wanted->column ? record_get_text(record, TABLE_SETTINGS, "column") : NULL;
    // A new sheet may lack the remembered column.
    reports->sheet = reports->column ? sheet_read(bytes, name, reports->column, NULL) : NULL;
    if (!reports->sheet) {
        g_free(reports->column);
        reports->column = g_strdup(wanted->column);
        reports->sheet = sheet_read(bytes, name, reports->column, error);
    }
    reports->roster = reports->sheet ? roster_new(reports->sheet) : NULL;
    return reports->sheet != NULL;
}

// A folder that may only be read keeps the reports that it has.
static bool has_usual_reports(const Reports *reports)
{
    return reports->folder && (access(reports->folder, W_OK) == 0 || errno == ENOENT);
}

static char *first_line(GBytes *bytes)
{
    g_autofree char *text = bytes ? text_decode(bytes, "", true, NULL) : NULL;
    return text_line(text, 1);
}

// An earlier report is known by its headings too, since it may be edited or from another machine.
static bool check_csv(const Reports *reports, Record *record, GError **error)
{
    const char *path = reports->wanted->csv;
    if (!path || !g_file_test(path, G_FILE_TEST_IS_REGULAR) || path_is_stream(path))
        return true;
    g_auto(Output) output = output_for(record, reports->folder);
    g_autoptr(GBytes) bytes = file_read(path, JSON_SIZE_LIMIT, NULL);
    g_autofree char *line = first_line(bytes);
    g_autofree char *sheets =
        reports->wanted->sheet ? first_line(reports->sheet->file->bytes) : NULL;
    return (bytes && g_bytes_get_size(bytes) == 0) || output_is_report(&output, path) ||
           (line && (g_str_has_prefix(line, GRADEBOOK_HEADINGS) || !g_strcmp0(line, sheets))) ||
           fail(error, FAILURE_USAGE,
                "--csv would replace %s, which gpuquiz did not write. Name another file, or give "
                "this one as --sheet to have it filled in",
                path);
}

bool reports_prepare(Reports *reports, Record *record, GError **error)
{
    const ReportOptions *wanted = reports->wanted;
    if (!output_check("--csv", wanted->csv, false, error) ||
        !output_check("--html", wanted->html, false, error) ||
        !output_check("--junit", wanted->junit, false, error) ||
        !output_check("--gradescope", wanted->gradescope, true, error) ||
        (reports->folder && !record && !check_folder(reports->folder, error)))
        return false;
    if (wanted->sheet && !has_usual_reports(reports) && !wanted->csv)
        return fail(error, FAILURE_USAGE, "--sheet needs --csv FILE%s, for the result",
                    reports->folder ? "" : " or --out DIR");
    return read_sheet(reports, record, error) && check_csv(reports, record, error);
}

void reports_clear(Reports *reports)
{
    roster_free(reports->roster);
    sheet_free(reports->sheet);
    g_free(reports->column);
}

// A NULL `path` was not asked for.
static bool write_report(const Gradebook *book, ReportWriter write, const char *path,
                         GError **error)
{
    g_autoptr(Replacement) file = path ? output_open(path, error) : NULL;
    if (file)
        write(book, file->stream);
    return !path || (file && output_commit(book->output, file, error));
}

static bool write_usual(const Gradebook *book, const char *folder, GError **error)
{
    g_autofree char *results = g_build_filename(folder, RESULTS_FILE, NULL);
    g_autofree char *gradebook = g_build_filename(folder, GRADEBOOK_FILE, NULL);
    g_autofree char *page = g_build_filename(folder, PAGE_FILE, NULL);
    g_autofree char *feedback = g_build_filename(folder, FEEDBACK_FOLDER, NULL);
    return write_report(book, write_json, results, error) &&
           (book->terms->shards > 0 || // the rest is for `merge` to write
            (write_report(book, write_csv, gradebook, error) &&
             write_report(book, write_html, page, error) && write_feedback(book, feedback, error)));
}

static bool write_named(const Gradebook *book, const ReportOptions *wanted, GError **error)
{
    if (wanted->gradescope && book->terms->count != 1)
        return fail(error, FAILURE_USAGE, "--gradescope reports on exactly one submission");
    return write_report(book, write_gradescope, wanted->gradescope, error) &&
           write_report(book, write_junit, wanted->junit, error) &&
           write_report(book, write_html, wanted->html, error) &&
           (!wanted->feedback || write_feedback(book, wanted->feedback, error)) &&
           (wanted->sheet || write_report(book, write_csv, wanted->csv, error));
}

static bool write_sheet(const Gradebook *book, const GPtrArray *scores, const char *path,
                        GError **error)
{
    g_autoptr(Replacement) file = path ? output_open(path, error) : NULL;
    if (file)
        csv_file_write(book->sheet->file, book->sheet->grade_column, scores, file->stream);
    return !path || (file && output_commit(book->output, file, error));
}

// The record remembers the sheet, so that an override cannot leave a stale upload behind.
static bool write_sheets(const Gradebook *book, const Reports *reports, Page *notices,
                         bool *is_whole, GError **error)
{
    const bool is_usual = has_usual_reports(reports) && !book->terms->shards;
    g_autofree char *upload =
        is_usual ? g_build_filename(reports->folder, UPLOAD_FILE, NULL) : NULL;
    const char *named = reports->wanted->sheet ? reports->wanted->csv : NULL;
    if (!book->sheet || (!upload && !named))
        return true;
    g_autoptr(GPtrArray) scores = sheet_scores(book, notices, is_whole, error);
    if (!scores && upload)
        output_remove(book->output, upload);
    if (!scores || !write_sheet(book, scores, upload, error) ||
        !write_sheet(book, scores, named, error))
        return false;
    if (!upload || !record_is_writable(book->record))
        return true;
    record_begin(book->record);
    record_put(book->record, TABLE_SETTINGS, "sheet", book->sheet->file->bytes);
    record_put_text(book->record, TABLE_SETTINGS, "column", reports->column);
    return record_commit(book->record, error);
}

// The runner reads commands from both streams, and JSON needs standard output for itself.
static bool write_for_github(const Gradebook *book, bool is_asked, bool has_json, GError **error)
{
    if (!is_asked && g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") != 0)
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

static bool print(const Gradebook *book, const Reports *reports, Printing printing, GError **error)
{
    if (printing == PRINT_NOTHING)
        return true;
    (printing == PRINT_JSON ? write_json : write_summary)(book, stdout);
    if (printing == PRINT_SUMMARY && reports->folder) {
        g_auto(Page) page = page_for(stdout);
        page_add(&page, STYLE_PLAIN, "The record and the reports are in %s\n", reports->folder);
        page_flush_to_log(&page, stdout);
    }
    return write_for_github(book, reports->wanted->github, printing == PRINT_JSON, error);
}

bool reports_write(const Reports *reports, Record *record, const Terms *terms, Printing printing,
                   ClassState *state, GError **error)
{
    g_autoptr(Tally) tally = tally_new(record, terms, reports->roster);
    *state = (ClassState){tally->regrades->len + tally->held->len > 0, tally->all_full};
    g_auto(Output) output = output_for(record, reports->folder);
    g_autoptr(GArray) similar = similar_find(record, terms);
    const Gradebook book = {record,          terms,   tally,  reports->sheet,
                            reports->roster, &output, similar};
    g_auto(Page) notices = page_for(stderr);
    const bool written =
        record_check(record, error) &&
        (!has_usual_reports(reports) || write_usual(&book, reports->folder, error)) &&
        write_named(&book, reports->wanted, error);
    // A sheet that fits nobody does not keep the scores from being shown.
    g_autoptr(GError) unfilled = NULL;
    bool is_whole = true;
    const bool filled = written && write_sheets(&book, reports, &notices, &is_whole, &unfilled);
    state->has_pending |= !is_whole;
    const bool printed = written && print(&book, reports, printing, error);
    page_add_copies(&notices, &output);
    fflush(stdout);
    page_flush_to_log(&notices, stderr);
    if (printed && !filled)
        g_propagate_error(error, g_steal_pointer(&unfilled));
    return printed && filled && record_check(record, error);
}
