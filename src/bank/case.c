#include "bank/case.h"

#include "bank/own_plan.h"
#include "bank/tiers.h"

#include <string.h>

enum { MOST_CASES = 1000 };

typedef struct {
    Reader *reader;
    const Exercise *exercise;
    const CaseOptions *options;
    const cJSON *base, *override;
} Origin;

static void clear_buffer(gpointer data)
{
    const BufferSpec *buffer = data;
    g_bytes_unref(buffer->values);
    g_bytes_unref(buffer->expect);
    g_bytes_unref(buffer->expect_marks);
    if (buffer->fields)
        g_array_unref(buffer->fields);
}

GArray *buffer_specs_new(void)
{
    GArray *buffers = g_array_new(FALSE, TRUE, sizeof(BufferSpec));
    g_array_set_clear_func(buffers, clear_buffer);
    return buffers;
}

bool buffer_is_random(const BufferSpec *buffer)
{
    for (guint i = 0; buffer->fields && i < buffer->fields->len; i++)
        if (buffer_is_random(&g_array_index(buffer->fields, BufferSpec, i)))
            return true;
    return buffer->start == START_RANDOM || buffer->start == START_SPARSE;
}

bool buffer_needs_reference(const BufferSpec *buffer)
{
    return buffer->role == ROLE_OUTPUT || buffer->checker_sees_reference;
}

static void case_free(gpointer data)
{
    Case *test = data;
    g_free(test->name);
    g_hash_table_unref(test->params);
    g_free(test->defines);
    g_array_unref(test->buffers);
    g_array_unref(test->matrices);
    g_array_unref(test->references);
    g_ptr_array_unref(test->files);
    own_plan_free(test->own);
    plan_free(test->main);
    plan_free(test->setup);
    plan_free(test->checker);
    g_free(test->checker_message);
    g_free(test);
}

const BufferSpec *case_buffer(const Case *test, guint index)
{
    return &g_array_index(test->buffers, BufferSpec, index);
}

const BufferSpec *case_plan_buffer(const Case *test, guint index)
{
    if (index < test->buffers->len)
        return case_buffer(test, index);
    index -= test->buffers->len;
    return test->own && index < test->own->scratch->len
               ? &g_array_index(test->own->scratch, BufferSpec, index)
               : NULL;
}

guint case_end(const Case *test, guint index)
{
    return test->own && test->own->ends->len ? g_array_index(test->own->ends, guint, index)
                                             : case_buffer(test, index)->storage;
}

guint64 buffers_size(const GArray *buffers)
{
    guint64 bytes = 0;
    for (guint i = 0; i < buffers->len; i++)
        bytes += plan_buffer_size(&g_array_index(buffers, BufferSpec, i).shape);
    return bytes;
}

int case_find_buffer(const Case *test, const char *name)
{
    for (guint i = 0; i < test->buffers->len; i++)
        if (g_strcmp0(case_buffer(test, i)->shape.name, name) == 0)
            return (int)i;
    return -1;
}

// The same on every machine and in every release: stored results depend on it.
static guint64 derive_seed(guint64 seed, const char *first, const char *second)
{
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT "\n%s\n%s", seed, first, second);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    digest[16] = '\0';
    return g_ascii_strtoull(digest, NULL, 16);
}

guint64 exercise_quiz_seed(const Exercise *exercise, const char *student)
{
    return derive_seed(0, exercise->id, exercise->has_variants && student ? student : "");
}

static const cJSON *overridden(const Origin *source, const char *key)
{
    const cJSON *own = json_get(source->override, key);
    return own ? own : json_get(source->base, key);
}

// Calls `take` for each member of base and override, with the override's value where both have one.
static void merge(const Origin *source, const char *key, const char *known, Case *test,
                  void (*take)(const Origin *, const cJSON *, Case *))
{
    const cJSON *base = json_get(source->base, key), *own = json_get(source->override, key);
    const cJSON *member = read_object(source->reader, base, known) ? base->child : NULL;
    for (; member; member = member->next)
        take(source, json_get(own, member->string) ? json_get(own, member->string) : member, test);
    for (member = read_object(source->reader, own, known) ? own->child : NULL; member;
         member = member->next)
        if (!json_get(base, member->string))
            take(source, member, test);
}

static void take_param(const Origin *source, const cJSON *node, Case *test)
{
    Params *tuning = source->options->tuning;
    const Number *tuned = tuning ? g_hash_table_lookup(tuning, node->string) : NULL;
    const cJSON *declared = json_get(source->base, "params");
    // A misspelt override would otherwise leave the case with the usual value, in silence.
    if (declared && !json_get(declared, node->string)) {
        g_autofree const char **names =
            (const char **)g_hash_table_get_keys_as_array(test->params, NULL);
        reader_unknown(source->reader, node, "param", node->string, names);
    }
    read_name(source->reader, node, node->string);
    const Number value = read_quantity(source->reader, node, test->params);
    params_set_number(test->params, node->string, tuned ? *tuned : value);
}

static void take_variant(const Origin *source, const cJSON *range, Case *test)
{
    if (json_get(json_get(source->base, "params"), range->string))
        reader_fault(source->reader, range, "is also in \"params\"; keep one");
    if (!read_name(source->reader, range, range->string) || !read_list(source->reader, range, 2, 2))
        return;
    const gint64 low =
        read_size(source->reader, range->child, test->params, G_MININT32, G_MAXUINT32);
    const gint64 high =
        read_size(source->reader, range->child->next, test->params, low, G_MAXUINT32);
    params_set(
        test->params, range->string,
        low + (gint64)(derive_seed(test->seed, range->string, "") % (guint64)(high - low + 1)));
}

void read_define(Reader *reader, const cJSON *node, Case *test)
{
    if (!read_name(reader, node, node->string))
        return;
    const Number value = read_quantity(reader, node, test->params);
    g_autofree char *before = test->defines, *digits = number_format(value);
    const char *suffix = !value.is_float ? "" : strpbrk(digits, ".e") ? "f" : ".0f";
    test->defines =
        g_strdup_printf(*digits == '-' ? "%s#define %s (%s%s)\n" : "%s#define %s %s%s\n", before,
                        node->string, digits, suffix);
}

static void take_define(const Origin *source, const cJSON *node, Case *test)
{
    read_define(source->reader, node, test);
}

static void take_matrix(const Origin *source, const cJSON *node, Case *test)
{
    const SparseShape shape = read_sparse(source->reader, node, test->params);
    g_array_append_val(test->matrices, shape);
}

static void take_budget(const Origin *source, const cJSON *node, Case *test)
{
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++)
        if (g_str_equal(node->string, count_names[kind]))
            test->budget[kind] = read_size(source->reader, node, test->params, 0, G_MAXINT64);
}

static void read_support(const Origin *source, Case *test)
{
    Reader *reader = source->reader;
    const cJSON *setup = overridden(source, "setup"), *checker = overridden(source, "checker");
    if (setup)
        test->setup = read_launches(reader, setup, test, false);
    if (read_object(reader, checker, "launches message")) {
        test->checker =
            read_launches(reader, read_required(reader, checker, "launches"), test, true);
        test->checker_message = read_prose(reader, read_required(reader, checker, "message"));
    }
    if ((setup || checker) && !source->exercise->support)
        reader_fault(reader, setup ? setup : checker, "needs its kernels in kernels/%s.support%s",
                     source->exercise->id, source->exercise->language->extension);
    for (guint i = 0; i < test->buffers->len; i++)
        if (case_buffer(test, i)->storage != i)
            reader_fault(reader, setup ? setup : checker, "only \"launches\" may swap buffers");
}

bool case_fits_inspector(const Case *test)
{
    const guint64 bytes =
        buffers_size(test->buffers) + (test->own ? buffers_size(test->own->scratch) : 0);
    return bytes <= INSPECTED_BYTES_LIMIT && plan_work_items(test->main) <= INSPECTED_ITEMS_LIMIT;
}

const Case *find_visible_case(const GPtrArray *cases, const char *name, bool for_inspector,
                              GError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    const Case *named = NULL, *numbered = NULL;
    for (guint i = 0; i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        if (test->hidden)
            continue;
        named = !named && g_str_equal(test->name, name) ? test : named;
        numbered = g_str_equal(number, name) ? test : numbered;
        g_string_append_printf(choices, "%s %s \"%s\"", choices->len ? "," : "", number,
                               test->name);
    }
    const Case *found = named ? named : numbered;
    if (!found)
        fail(error, FAILURE_USAGE, "no visible case \"%s\"; give a name or a number:%s", name,
             choices->str);
    else if (for_inspector && !case_fits_inspector(found))
        fail(error, FAILURE_USAGE, "the case \"%s\" is too large for the inspector", found->name);
    else
        return found;
    return NULL;
}

static void check_roles(const Origin *source, const Case *test)
{
    const cJSON *place = source->override ? source->override : source->base;
    bool compares = false;
    for (guint i = 0; i < test->buffers->len; i++) {
        const BufferSpec *buffer = case_buffer(test, i);
        compares |= buffer->role != ROLE_INPUT && buffer->role != ROLE_SCRATCH;
        if (buffer->role == ROLE_CHECKED && !test->checker)
            reader_fault(source->reader, place, "`%s` is \"checked\", but there is no \"checker\"",
                         buffer->shape.name);
        if (buffer->start == START_SETUP && !test->setup)
            reader_fault(source->reader, place, "`%s` is \"from_setup\", but there is no \"setup\"",
                         buffer->shape.name);
    }
    if (!compares && source->exercise->kind == KIND_CODE)
        reader_fault(source->reader, place,
                     "no buffer is compared; give one \"output\": true or \"expect\"");
    if (test->inspect && !case_fits_inspector(test))
        reader_fault(source->reader, place,
                     "too large to inspect (the limits are %d work-items and %d MiB); make it "
                     "smaller, or a case with \"inspect\": false",
                     INSPECTED_ITEMS_LIMIT, INSPECTED_BYTES_LIMIT >> 20);
}

static Case *read_case(const Origin *source, guint number, bool hidden)
{
    Reader *reader = source->reader;
    const guint earlier_faults = reader->fault_count;
    const char *name = read_string(reader, json_get(source->override, "name"));
    Case *test = g_new0(Case, 1);
    test->name = name ? g_strdup(name) : g_strdup_printf("case %u", number);
    test->exercise = source->exercise;
    test->hidden = hidden;
    test->inspect = read_flag(reader, json_get(source->override, "inspect"), true);
    g_autofree char *position = g_strdup_printf("%u", number);
    test->seed = derive_seed(source->options->seed, source->exercise->id, position);
    test->params = params_new();
    test->defines = g_strdup("");
    test->buffers = buffer_specs_new();
    test->matrices = g_array_new(FALSE, TRUE, sizeof(SparseShape));
    test->references = g_array_new(FALSE, TRUE, sizeof(guint));
    test->files = g_ptr_array_new_with_free_func(g_free);
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++)
        test->budget[kind] = NO_BUDGET;
    g_autofree char *counts = g_strjoinv(" ", (char **)count_names);
    merge(source, "variants", NULL, test, take_variant);
    merge(source, "params", NULL, test, take_param);
    merge(source, "defines", NULL, test, take_define);
    merge(source, "budget", counts, test, take_budget);
    merge(source, "sparse", NULL, test, take_matrix);
    read_buffers(reader, json_get(source->base, "buffers"), json_get(source->override, "buffers"),
                 test);
    read_case_scoring(reader, source->override, test);
    read_plan_limits(reader, source->override, test);
    read_support(source, test);
    const cJSON *launches = overridden(source, "launches");
    if (!launches && source->exercise->kind != KIND_STATEMENTS)
        read_required(reader, source->base, "launches");
    test->main = read_launches(reader, launches, test, false);
    if (reader->fault_count == earlier_faults && !source->exercise->is_without_bank)
        check_roles(source, test);
    return test;
}

static void add_cases(Origin source, const cJSON *list, bool hidden, GPtrArray *cases)
{
    if (!read_list(source.reader, list, 0, MOST_CASES))
        return;
    for (source.override = list->child; source.override; source.override = source.override->next)
        if (read_object(source.reader, source.override,
                        "name params defines sparse buffers launches setup checker budget inspect "
                        "weight tiers"))
            g_ptr_array_add(cases, read_case(&source, cases->len + 1, hidden));
}

GPtrArray *read_cases(Reader *reader, const Exercise *exercise, const CaseOptions *options)
{
    GPtrArray *cases = g_ptr_array_new_with_free_func(case_free);
    Origin source = {reader, exercise, options, exercise->definition->root, NULL};
    if (exercise->kind == KIND_STATEMENTS) {
        for (guint i = 0; i < exercise->claims->len; i++) {
            source.base = g_array_index(exercise->claims, Claim, i).node;
            g_ptr_array_add(cases, read_case(&source, i + 1, false));
        }
        return cases;
    }
    if (exercise->kind == KIND_CODE)
        add_cases(source, json_get(source.base, "cases"), false, cases);
    if (cases->len == 0)
        g_ptr_array_add(cases, read_case(&source, 1, false));
    if (exercise->kind == KIND_CODE && exercise->answers)
        add_cases(source, json_get(exercise->answers->root, "cases"), true, cases);
    return cases;
}

GPtrArray *exercise_cases(const Exercise *exercise, const CaseOptions *options, GError **error)
{
    Reader reader = exercise_reader(exercise);
    g_autoptr(GPtrArray) cases = read_cases(&reader, exercise, options);
    return reader_finish(&reader, error) ? g_steal_pointer(&cases) : NULL;
}

char *case_expand(const Case *test, const char *text)
{
    GString *expanded = g_string_new(NULL);
    for (const char *open; (open = strstr(text, "{{")) && strstr(open, "}}");) {
        const char *close = strstr(open, "}}");
        g_autofree char *expression = g_strndup(open + 2, (gsize)(close - open - 2));
        Number value = {0};
        g_string_append_len(expanded, text, open - text);
        const bool known =
            expression_number(expression, test->params, &value, NULL) &&
            !(value.is_float && expression[strspn(expression, G_CSET_DIGITS " +-.ef")] == '\0' &&
              !g_hash_table_contains(test->params, g_strstrip(expression)));
        // The rest is text, such as C's own {{1, 2}, {3, 4}} or {{0.5f}}.
        g_autofree char *shown = known ? number_format(value) : g_strdup("{");
        g_string_append(expanded, shown);
        text = known ? close + 2 : open + 1;
    }
    return g_string_free(g_string_append(expanded, text), FALSE);
}
