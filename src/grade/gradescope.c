#include "grade/gradescope.h"

#include "grade/submission.h"

static bool is_author(const cJSON *users, const char *name)
{
    const cJSON *user = NULL;
    cJSON_ArrayForEach (user, users)
        for (const char *const *key = (const char *const[]){"name", "email", "sid", NULL}; *key;
             key++)
            if (json_get_text(user, *key) && names_are_alike(json_get_text(user, *key), name))
                return true;
    return false;
}

// NULL unless it is a time with a zone.
static GDateTime *zoned_time(const char *text)
{
    return text ? time_read(text, NULL) : NULL;
}

// Gradescope's times are in its own zone, so a `due` that has none cannot be compared with them.
static double days_late(const cJSON *root, const Policy *policy)
{
    g_autoptr(GDateTime) time = zoned_time(json_get_text(root, "created_at"));
    g_autoptr(GDateTime) due = zoned_time(policy->due);
    if (!due)
        due = zoned_time(json_get_text(json_get(root, "assignment"), "due_date"));
    // Work that comes during the deadline's minute is on time.
    g_autoptr(GDateTime) end =
        due ? g_date_time_add_seconds(due, 59 - g_date_time_get_second(due)) : NULL;
    return time && end ? days_between(end, time) : DAYS_UNKNOWN;
}

bool gradescope_apply(const char *path, const char *handle, Policy *policy, GError **error)
{
    g_autoptr(JsonFile) file = json_read(path, error);
    if (!file)
        return false;
    bool knows_lateness = false;
    for (guint i = 0; i < policy->students->len; i++) {
        NamedStudent *student = policy->students->pdata[i];
        if (!is_author(json_get(file->root, "users"), student->name))
            continue;
        g_free(student->name);
        student->name = g_strdup(handle);
        knows_lateness |= student->days_late != DAYS_UNKNOWN;
    }
    if (knows_lateness)
        return true;
    const NamedStudent timed = {g_strdup(handle), .days_late = days_late(file->root, policy)};
    g_ptr_array_add(policy->students, g_memdup2(&timed, sizeof timed));
    return true;
}
