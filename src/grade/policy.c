#include "grade/policy.h"

enum { MOST_PERCENT = 100, MOST_BONUS = 1000000 };

static gpointer student_new(void)
{
    return g_new0(NamedStudent, 1);
}

static void student_free(gpointer data)
{
    NamedStudent *student = data;
    g_free(student->name);
    g_free(student->reason);
    g_free(student);
}

static void student_fields(Codec codec, gpointer data)
{
    NamedStudent *student = data;
    code_text(codec, "name", &student->name);
    code_real(codec, "extension", &student->extension);
    code_real(codec, "days_late", &student->days_late);
    code_real(codec, "bonus", &student->bonus);
    code_text_or_null(codec, "reason", &student->reason);
}

Policy *policy_new(void)
{
    Policy *policy = g_new(Policy, 1);
    *policy = (Policy){.students = g_ptr_array_new_with_free_func(student_free)};
    return policy;
}

void policy_free(Policy *policy)
{
    g_ptr_array_unref(policy->students);
    g_free(policy->due);
    g_free(policy);
}

void policy_fields(Codec codec, gpointer data)
{
    Policy *policy = data;
    code_real(codec, "late_percent", &policy->percent);
    code_real(codec, "late_percent_per_day", &policy->percent_per_day);
    code_real(codec, "late_most_percent", &policy->most_percent);
    code_text_or_null(codec, "late_due", &policy->due);
    code_list(codec, "named_students", policy->students, student_new, student_fields);
}

void policy_copy(Policy *policy, const Policy *from)
{
    g_autoptr(cJSON) object = codec_write(policy_fields, from);
    codec_read(policy_fields, object, policy);
}

bool policy_equal(const Policy *a, const Policy *b)
{
    g_autoptr(cJSON) first = codec_write(policy_fields, a), second = codec_write(policy_fields, b);
    return cJSON_Compare(first, second, true);
}

bool policy_has_penalty(const Policy *policy)
{
    return policy->percent + policy->percent_per_day > 0;
}

static double read_percent(Reader *reader, const cJSON *node, double fallback)
{
    const double percent = read_up_to(reader, node, fallback, MOST_PERCENT);
    if (percent > 0 && percent < 1)
        reader_fault(reader, node, "is less than 1 percent; for %g percent, write %g",
                     100 * percent, 100 * percent);
    return percent;
}

GDateTime *time_read(const char *text, GTimeZone *zone)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "^(\\d{4}-\\d\\d-\\d\\d)[T ](\\d\\d:\\d\\d)(:\\d\\d|)(?:\\.\\d+)? ?(Z|UTC|[-+][\\d:]+|)$",
        text, 0, 0);
    if (g_strv_length(parts) < 5)
        return NULL;
    // A deadline of 23:59 lasts through that minute.
    g_autofree char *whole = g_strconcat(parts[1], "T", parts[2], *parts[3] ? parts[3] : ":59",
                                         *parts[4] == 'U' ? "Z" : parts[4], NULL);
    return g_date_time_new_from_iso8601(whole, zone);
}

double days_between(GDateTime *due, GDateTime *time)
{
    return (double)MAX(g_date_time_difference(time, due), 0) / (double)G_TIME_SPAN_DAY;
}

static char *read_due(Reader *reader, const cJSON *node)
{
    const char *text = read_string(reader, node);
    g_autoptr(GTimeZone) zone = g_time_zone_new_utc();
    g_autoptr(GDateTime) due = text ? time_read(text, zone) : NULL;
    if (text && !due)
        reader_fault(reader, node, "must be a date and a time, such as \"2026-10-03 23:59\"");
    return g_strdup(text);
}

static void read_late(Reader *reader, const cJSON *late, Policy *policy)
{
    if (!late || !read_object(reader, late, "due percent percent_per_day most_percent"))
        return;
    policy->percent = read_percent(reader, json_get(late, "percent"), 0);
    policy->percent_per_day = read_percent(reader, json_get(late, "percent_per_day"), 0);
    policy->most_percent = read_percent(reader, json_get(late, "most_percent"), MOST_PERCENT);
    policy->due = read_due(reader, json_get(late, "due"));
    if (!policy->due && !json_get(late, "percent") && !json_get(late, "percent_per_day"))
        reader_fault(reader, late, "needs \"percent\" or \"percent_per_day\"");
}

static void read_student(Reader *reader, const cJSON *entry, Policy *policy)
{
    if (!read_object(reader, entry, "extension days_late bonus reason"))
        return;
    const cJSON *extension = json_get(entry, "extension");
    NamedStudent *student = student_new();
    *student = (NamedStudent){
        .name = g_strstrip(g_strdup(entry->string)),
        .extension = cJSON_IsBool(extension) ? (cJSON_IsTrue(extension) ? ANY_DAYS : 0)
                                             : read_up_to(reader, extension, 0, ANY_DAYS),
        .days_late = read_up_to(reader, json_get(entry, "days_late"), DAYS_UNKNOWN, ANY_DAYS),
        .bonus = read_up_to(reader, json_get(entry, "bonus"), 0, MOST_BONUS),
        .reason = g_strdup(read_string(reader, json_get(entry, "reason")))};
    g_ptr_array_add(policy->students, student);
}

void policy_read(Reader *reader, const cJSON *root, Policy *policy)
{
    read_late(reader, json_get(root, "late"), policy);
    const cJSON *students = json_get(root, "students");
    for (const cJSON *entry = students && read_object(reader, students, NULL) ? students->child
                                                                              : NULL;
         entry; entry = entry->next)
        read_student(reader, entry, policy);
}
