#include "grade/adjustment.h"

#include "grade/download.h"
#include "grade/score.h"

#include <math.h>

// A name that two students share means neither of them.
static bool is_meant(const NamedStudent *student, const Submission *submission)
{
    return submission_is_called(submission, student->name) &&
           (!submission->has_namesake || g_str_equal(student->name, submission->handle) ||
            g_strcmp0(student->name, submission->id) == 0);
}

static void add_sentence(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void add_sentence(GString *text, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_string_append(text, text->len ? " " : "");
    g_string_append_vprintf(text, format, args);
    va_end(args);
}

static const char *plural(double amount)
{
    return amount == 1 ? "" : "s";
}

static void describe_lateness(GString *text, double days, double extension)
{
    // Upwards, so that a minute past an extension does not read as within it.
    const double shown = MAX(ceil(days * 100 - 1e-6) / 100, 0.01);
    if (days == DAYS_UNKNOWN)
        add_sentence(text, "The work was late.");
    else
        add_sentence(text, "The work was " SCORE " day%s late.", shown, plural(shown));
    if (extension == ANY_DAYS)
        add_sentence(text, "An extension was granted.");
    else if (extension > 0)
        add_sentence(text, "An extension of " SCORE " day%s was granted.", score_round(extension),
                     plural(extension));
}

static void add_penalty(Adjustment *adjustment, GString *text, const Policy *policy,
                        const NamedStudent *student, double earned)
{
    const double days = student->days_late, extension = student->extension;
    describe_lateness(text, days, extension);
    if (earned == 0 || extension == ANY_DAYS || (days != DAYS_UNKNOWN && days <= extension)) {
        add_sentence(text, "There is no penalty.");
    } else if (days == DAYS_UNKNOWN && (extension > 0 || policy->percent_per_day > 0)) {
        add_sentence(text, "The penalty waits for the instructor.");
        adjustment->held =
            g_strdup("The work is late, but nothing says by how many days. In the assignment's "
                     "\"students\", give this student \"days_late\", or \"extension\": true for no "
                     "penalty.");
    } else {
        // Less a crumb, or 2.2 days less an extension of 1.2 would be two days.
        const double started_days = ceil(MAX(days - extension - 1e-9, 0));
        const double percent =
            MIN(policy->percent + policy->percent_per_day * started_days, policy->most_percent);
        adjustment->penalty = MIN(score_round(earned * percent / 100), earned);
        add_sentence(text,
                     "The penalty is " SCORE "%% of the " SCORE " point%s earned: -" SCORE ".",
                     percent, earned, plural(earned), adjustment->penalty);
    }
}

// All that the assignment says of one student, perhaps under a name and again under an id.
static NamedStudent gather(const Policy *policy, const Submission *submission, GString *reasons)
{
    NamedStudent all = {.days_late = DAYS_UNKNOWN};
    for (guint i = 0; i < policy->students->len; i++) {
        const NamedStudent *student = policy->students->pdata[i];
        if (!is_meant(student, submission))
            continue;
        all.extension = MAX(all.extension, student->extension);
        all.days_late = MAX(all.days_late, student->days_late);
        all.bonus += student->bonus;
        if (student->reason && *student->reason)
            add_sentence(reasons, "The instructor's note: %s", student->reason);
    }
    return all;
}

// When the work came, by the download or else by the sheet. NULL when that is not known.
static GDateTime *time_of(const Roster *roster, const Submission *submission, GTimeZone *zone)
{
    const char *cell = roster && !submission->attempt ? roster_time(roster, submission) : NULL;
    const guint64 number = cell ? date_as_number(cell) : submission->attempt;
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT "T%06" G_GUINT64_FORMAT,
                                            number / 1000000, number % 1000000);
    return cell && number == UNDATED ? time_read(cell, zone)
                                     : g_date_time_new_from_iso8601(text, zone);
}

// A time without a zone is on the deadline's clock. One with a zone needs the deadline's too.
static double days_after_due(const char *text, const Roster *roster, const Submission *submission)
{
    g_autoptr(GTimeZone) any = g_time_zone_new_utc();
    g_autoptr(GDateTime) due = time_read(text, any), zoned_due = time_read(text, NULL);
    g_autoptr(GDateTime) time =
        due ? time_of(roster, submission, g_date_time_get_timezone(due)) : NULL;
    g_autoptr(GDateTime) zoned = time_of(roster, submission, NULL);
    return time && (zoned_due || !zoned) ? days_between(due, time) : DAYS_UNKNOWN;
}

// Canvas marks late work itself.
static bool lacks_time(const Policy *policy, const NamedStudent *student,
                       const Submission *submission)
{
    return policy->due && policy_has_penalty(policy) && student->days_late == DAYS_UNKNOWN &&
           student->extension != ANY_DAYS && !submission->late &&
           g_strcmp0(submission->source, "canvas") != 0;
}

Adjustment adjustment_for(const Policy *policy, const Roster *roster, Submission *submission,
                          double earned)
{
    g_autoptr(GString) text = g_string_new(NULL), reasons = g_string_new(NULL);
    NamedStudent student = gather(policy, submission, reasons);
    if (student.days_late == DAYS_UNKNOWN && policy->due)
        student.days_late = days_after_due(policy->due, roster, submission);
    if (student.days_late != DAYS_UNKNOWN)
        submission->late = student.days_late > 0;
    else if (roster && submission->late)
        student.days_late = roster_days_late(roster, submission);
    Adjustment adjustment = {.bonus = student.bonus};
    if (submission->late && policy_has_penalty(policy))
        add_penalty(&adjustment, text, policy, &student, earned);
    if (earned > 0 && lacks_time(policy, &student, submission)) {
        add_sentence(text,
                     "It is not known when the work came, so the total waits for the instructor.");
        adjustment.held =
            g_strdup("Nothing says when the work came in a form such as 2026-10-04 09:30, or its "
                     "time has a zone and \"due\" has none. In the assignment's \"students\", give "
                     "this student \"days_late\", which may be 0.");
    }
    if (student.bonus > 0)
        add_sentence(text, "There is a bonus of " SCORE " point%s.", student.bonus,
                     plural(student.bonus));
    if (reasons->len > 0)
        add_sentence(text, "%s", reasons->str);
    adjustment.text = text->len ? g_strdup(text->str) : NULL;
    return adjustment;
}

void adjustment_clear(Adjustment *adjustment)
{
    g_free(adjustment->text);
    g_free(adjustment->held);
}

GPtrArray *policy_warnings(const Policy *policy, const Roster *roster, Record *record, guint count)
{
    const GPtrArray *students = policy->students;
    g_autofree bool *is_found = g_new0(bool, students->len);
    bool knows_lateness = policy->due != NULL;
    for (guint position = 0; position < count; position++) {
        g_autoptr(Submission) submission = submission_load(record, position);
        knows_lateness |= submission->late || g_strcmp0(submission->source, "canvas") == 0 ||
                          (roster && g_strcmp0(submission->source, "moodle") == 0);
        for (guint i = 0; i < students->len; i++)
            is_found[i] = is_found[i] || is_meant(students->pdata[i], submission);
    }
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < students->len; i++) {
        const NamedStudent *student = students->pdata[i];
        knows_lateness |= student->days_late != DAYS_UNKNOWN;
        g_autoptr(GError) why = NULL;
        g_autoptr(Submission) found =
            is_found[i] ? NULL : submission_find(record, count, student->name, &why);
        if (why)
            g_ptr_array_add(sentences, g_strdup_printf("An entry of the assignment's \"students\" "
                                                       "was not applied: %s",
                                                       why->message));
    }
    if (policy_has_penalty(policy) && !knows_lateness)
        g_ptr_array_add(
            sentences,
            g_strdup("The assignment has a late penalty, but nothing says who was late. Give "
                     "a \"due\" date, Moodle's worksheet as --sheet, or \"days_late\" for each "
                     "late student."));
    return sentences;
}
