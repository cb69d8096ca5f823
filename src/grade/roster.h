// The students of a sheet: which rows a submission belongs to. In doubt it belongs to none, since a
// score in the wrong row is worse than a student who is named as having no row.
#pragma once

#include "grade/sheet.h"
#include "grade/submission.h"

typedef struct Roster Roster;

// The sheet must outlast it.
Roster *roster_new(const Sheet *sheet);
void roster_free(Roster *roster);

// Whether some row has this name or id. `roster` may be NULL.
bool roster_has(const Roster *roster, const char *name);
// Whether the first row that has one name has the other too.
bool roster_is_same(const Roster *roster, const char *name, const char *other);
// The numbers (guint) of the submission's rows: one, or several for a group. NULL unless certain.
const GArray *roster_rows(const Roster *roster, const Submission *submission);
// Whether Moodle's worksheet says so. Its downloads do not.
bool roster_says_late(const Roster *roster, const Submission *submission);
// The cell that says when the work was handed in. NULL too where Moodle has granted an extension,
// since the usual deadline does not hold then.
const char *roster_time(const Roster *roster, const Submission *submission);
// By how much, where the worksheet says it in English; else DAYS_UNKNOWN.
double roster_days_late(const Roster *roster, const Submission *submission);
