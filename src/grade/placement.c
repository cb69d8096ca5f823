#include "grade/placement.h"

#include "bank/student.h"
#include "grade/walk.h"

#include <string.h>

static void prepend(GStrv *list, GStrv values)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **value = values; value && *value; value++)
        g_strv_builder_add(builder, *value);
    for (char **old = *list; old && *old; old++)
        if (!values || !g_strv_contains((const char *const *)values, *old))
            g_strv_builder_add(builder, *old);
    g_strfreev(*list);
    *list = g_strv_builder_end(builder);
}

Placement placement_combine(const Placement *given, Placement *remembered, const char *class_path)
{
    prepend(&remembered->students, given->students);
    prepend(&remembered->ignored, given->ignored);
    prepend(&remembered->uses, given->uses);
    prepend(&remembered->typed, given->students);
    prepend(&remembered->typed, given->ignored);
    prepend(&remembered->typed, given->uses);
    g_autofree char *whole = class_path ? g_canonicalize_filename(class_path, NULL) : NULL;
    if (given->layout) {
        g_free(remembered->layout);
        remembered->layout = g_strconcat(given->layout, ":", whole, NULL);
    }
    const char *colon = remembered->layout ? strchr(remembered->layout, ':') : NULL;
    g_autofree char *name = colon && g_strcmp0(colon + 1, whole) == 0
                                ? g_strndup(remembered->layout, (gsize)(colon - remembered->layout))
                                : g_strdup(given->layout);
    Placement placement = *remembered;
    placement.layout = (char *)g_intern_string(name);
    return placement;
}

bool placement_was_typed(const Placement *placement, const char *value)
{
    return placement->typed && g_strv_contains((const char *const *)placement->typed, value);
}

static void use_clear(gpointer use)
{
    g_free(((Use *)use)->student);
}

static const char *id_named(const Terms *terms, const char *name, GError **error)
{
    if (g_str_equal(name, ANSWERS_FILE) || g_str_equal(name, STUDENT_FILE))
        return g_intern_string(name);
    const int index = terms_find(terms, name, error);
    const Item *item = index < 0 ? NULL : terms_item(terms, (guint)index);
    return !item ? NULL : item->is_quiz ? ANSWERS_FILE : item->id;
}

GArray *uses_read(const Placement *placement, const Terms *terms, GError **error)
{
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(Use));
    g_array_set_clear_func(uses, use_clear);
    for (char **option = placement->uses; option && *option; option++) {
        const char *equals = strchr(*option, '=');
        g_autofree char *head = equals ? g_strndup(*option, (gsize)(equals - *option)) : NULL;
        char *colon = head ? strrchr(head, ':') : NULL;
        if (!head || !equals[1] ||
            (!colon && terms->is_class && placement_was_typed(placement, *option))) {
            fail(error, FAILURE_USAGE,
                 "--use takes STUDENT:EXERCISE=FILE, such as alice:squares=final.cl");
            return NULL;
        }
        if (colon)
            *colon = '\0';
        const bool was_typed = placement_was_typed(placement, *option);
        const char *id = id_named(terms, colon ? colon + 1 : head, was_typed ? error : NULL);
        if (!id && was_typed)
            return NULL;
        if (id && (colon || was_typed))
            g_array_append_vals(
                uses, &(Use){*option, colon ? name_as_text(head) : NULL, id, equals + 1, was_typed},
                1);
    }
    return g_steal_pointer(&uses);
}

bool use_applies(const Use *use, const Submission *submission)
{
    return !use->student || submission_is_called(submission, use->student);
}

bool uses_check(const GArray *uses, GError **error)
{
    for (guint i = 0; i < uses->len; i++) {
        const Use *use = &g_array_index(uses, Use, i);
        if (use->students > 1)
            return fail(error, FAILURE_USAGE,
                        "--use %s fits %u submissions; name one as the gradebook does", use->option,
                        use->students);
        if (use->students == 0 && use->was_typed)
            return fail(error, FAILURE_USAGE, "--use %s: there is no student \"%s\"", use->option,
                        use->student);
    }
    return true;
}
