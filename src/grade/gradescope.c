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

// Work that comes during a deadline's minute is on time. NULL unless it is a time with a zone.
static GDateTime *read_deadline(const char *text)
{
    g_autoptr(GDateTime) due = text ? time_read(text, NULL) : NULL;
    return due ? g_date_time_add_seconds(due, 59 - g_date_time_get_second(due)) : NULL;
}

// The file gives one for the class, and one for each user.
static GDateTime *deadline_of(const cJSON *holder)
{
    return read_deadline(json_get_text(json_get(holder, "assignment"), "due_date"));
}

static void read_times(const cJSON *root, const Policy *policy, NamedStudent *student)
{
    const char *created = json_get_text(root, "created_at");
    g_autoptr(GDateTime) time = created ? time_read(created, NULL) : NULL;
    g_autoptr(GDateTime) usual = deadline_of(root), assigned = read_deadline(policy->due);
    // Gradescope's times are in its own zone, so a `due` that has none cannot be compared.
    GDateTime *due = assigned ? assigned : usual;
    student->days_late = time && due ? days_between(due, time) : DAYS_UNKNOWN;
    const cJSON *user = NULL;
    cJSON_ArrayForEach (user, json_get(root, "users")) {
        g_autoptr(GDateTime) own = deadline_of(user);
        if (own && usual && days_between(usual, own) > 0)
            student->extension = MAX(student->extension, days_between(due, own));
    }
}

bool gradescope_apply(const char *path, const char *handle, Policy *policy, GError **error)
{
    if (!policy_has_penalty(policy) && policy->students->len == 0)
        return true;
    g_autoptr(JsonFile) file = json_read(path, error);
    if (!file)
        return false;
    NamedStudent timed = {g_strdup(handle)};
    read_times(file->root, policy, &timed);
    for (guint i = 0; i < policy->students->len; i++) {
        NamedStudent *student = policy->students->pdata[i];
        if (!is_author(json_get(file->root, "users"), student->name))
            continue;
        g_free(student->name);
        student->name = g_strdup(handle);
        if (student->days_late != DAYS_UNKNOWN)
            timed.days_late = DAYS_UNKNOWN;
    }
    g_ptr_array_add(policy->students, g_memdup2(&timed, sizeof timed));
    return true;
}
