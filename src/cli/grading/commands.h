// The grading commands, and what they share.
#pragma once

#include "cli/command.h"
#include "grade/score.h"
#include "report/class/reports.h"

extern const Command grade_command, merge_command, report_command, replay_command, override_command;

// A record, opened so that a signal leaves it and the reports whole.
typedef struct {
    Record *record;
    char *folder; // NULL when the record is not kept
    Reports reports;
    Terms *terms;
} Grading;

void grading_clear(Grading *grading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grading, grading_clear)

// For a run: in the `out` folder if there is one, else at `home`, else nowhere.
bool grading_start(Grading *grading, const char *out, const char *home, GError **error);
// A finished one, by its folder or by what was graded.
bool grading_reopen(Grading *grading, const char *path, GError **error);
// The student, and the index of the exercise.
Scored *grading_look_up(const Grading *grading, const char *student, const char *exercise,
                        guint *item, GError **error);

// For a command that writes reports or changes the record.
bool grading_prepare_reports(Grading *grading, GError **error);
bool grading_check_writable(const Grading *grading, GError **error);
// Writes the reports, and returns the exit status.
int grading_report(const Grading *grading, Printing printing, GError **error);

extern ReportOptions report_options;

#define REPORT_FILE(name, what, placeholder)                                                       \
    {                                                                                              \
#name, 0, 0, G_OPTION_ARG_FILENAME, &report_options.name, what, placeholder                \
    }
#define REPORT_OPTION_ENTRIES                                                                      \
    REPORT_FILE(csv, "Write the gradebook", "FILE"),                                               \
        REPORT_FILE(sheet, "Fill in this sheet from Canvas or Moodle", "FILE"),                    \
        REPORT_FILE(column, "The sheet's column to fill in", "NAME"),                              \
        REPORT_FILE(html, "Write a page for the class", "FILE"),                                   \
        REPORT_FILE(feedback, "Write a file for each student", "DIR"),                             \
        REPORT_FILE(junit, "Write JUnit XML", "FILE"),                                             \
        REPORT_FILE(gradescope, "Write Gradescope's results.json", "FILE"),                        \
    {                                                                                              \
        "github", 0, 0, G_OPTION_ARG_NONE, &report_options.github,                                 \
            "Write GitHub's annotations and step summary", NULL                                    \
    }

#define CHANGE_ASSIGNMENT_ENTRY(flag)                                                              \
    {                                                                                              \
        "change-assignment", 0, 0, G_OPTION_ARG_NONE, flag,                                        \
            "Let the --out folder take other exercises than it has", NULL                          \
    }
