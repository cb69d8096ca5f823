// Writes the reports that a command line asks for, and those that an --out folder always has.
#pragma once

#include "grade/roster.h"
#include "grade/terms.h"

typedef struct {
    char *csv, *sheet, *column, *html, *feedback, *junit, *gradescope;
    gboolean github;
} ReportOptions;

typedef struct {
    const ReportOptions *wanted;
    const char *folder; // the --out folder, or NULL
    Sheet *sheet;       // the one that is given, else the one that the folder remembers; or NULL
    Roster *roster;
    char *column;
} Reports;

// Finds a fault in the options before the work is done. `record` is NULL while there is none yet.
bool reports_prepare(Reports *reports, Record *record, GError **error);
void reports_clear(Reports *reports);

typedef enum { PRINT_NOTHING, PRINT_SUMMARY, PRINT_JSON } Printing;

typedef struct {
    bool has_pending; // some work is held, awaits regrading, or has no row in the sheet
    bool all_full;
} ClassState;

bool reports_write(const Reports *reports, Record *record, const Terms *terms, Printing printing,
                   ClassState *state, GError **error);
