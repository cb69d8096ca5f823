#include "bank/own_plan.h"

#include "bank/plan_comment.h"

#include <string.h>

enum {
    USUAL_LAUNCHES = 1000,
    USUAL_SCRATCH_MULTIPLE = 4,
    USUAL_SCRATCH_MARGIN = 1 << 20,
    // What NVIDIA's GPUs can launch.
    LARGEST_GROUP = 1024,
    DEEPEST_GROUP = 64,
    MOST_LOCAL_BYTES = 48 * 1024,
};

void own_plan_free(OwnPlan *own)
{
    if (!own)
        return;
    g_array_unref(own->scratch);
    g_array_unref(own->ends);
    g_array_unref(own->faults);
    g_free(own);
}

const GArray *own_plan_faults(const Case *test)
{
    return test->own && test->own->faults->len ? test->own->faults : NULL;
}

void read_plan_rules(Reader *reader, Exercise *exercise)
{
    const cJSON *root = exercise->definition->root, *rules = json_get(root, "own_plan");
    if (!read_object(reader, rules, "params launches scratch_bytes"))
        return;
    exercise->plan_rules = rules;
    const cJSON *names = read_required(reader, rules, "params");
    for (const cJSON *name = read_list(reader, names, 0, G_MAXINT) ? names->child : NULL; name;
         name = name->next)
        if (read_string(reader, name) && !json_get(json_get(root, "params"), name->valuestring))
            reader_fault(reader, name, "is not in the exercise's \"params\"");
}

void read_plan_limits(Reader *reader, const cJSON *override, Case *test)
{
    const cJSON *rules = test->exercise->plan_rules;
    const cJSON *launches = json_get(rules, "launches"), *bytes = json_get(rules, "scratch_bytes");
    if (rules && json_get(override, "launches"))
        reader_fault(reader, json_get(override, "launches"),
                     "a submission's plan serves every case, so with \"own_plan\" no case has "
                     "launches of its own; vary its params");
    test->most_launches =
        launches ? (guint)read_size(reader, launches, test->params, 1, MOST_LAUNCHES_IN_CASE)
                 : USUAL_LAUNCHES;
    test->most_scratch_bytes =
        bytes ? (guint64)read_size(reader, bytes, test->params, 0, G_MAXINT64)
              : USUAL_SCRATCH_MULTIPLE * buffers_size(test->buffers) + USUAL_SCRATCH_MARGIN;
}

// Every field of this name in a list of launches, at any depth of repeats, and whether it runs or
// not.
static void collect(const cJSON *list, const char *key, GPtrArray *found)
{
    for (const cJSON *node = cJSON_IsArray(list) ? list->child : NULL; node; node = node->next) {
        if (json_get(node, key))
            g_ptr_array_add(found, (gpointer)json_get(node, key));
        collect(json_get(node, "launches"), key, found);
    }
}

static GPtrArray *launch_fields(const JsonFile *file, const char *key)
{
    GPtrArray *found = g_ptr_array_new();
    collect(json_get(file->root, "launches"), key, found);
    return found;
}

static bool has_name(GPtrArray *names, const char *name)
{
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

static void add_names(const cJSON *list, GPtrArray *names)
{
    for (const cJSON *node = cJSON_IsArray(list) ? list->child : NULL; node; node = node->next) {
        if (cJSON_IsString(node) && !has_name(names, node->valuestring))
            g_ptr_array_add(names, node->valuestring);
        add_names(node, names);
    }
}

GPtrArray *own_plan_buffer_names(const Exercise *exercise)
{
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(GPtrArray) lists = launch_fields(exercise->definition, "args");
    collect(json_get(exercise->definition->root, "launches"), "swap", lists);
    for (guint i = 0; i < lists->len; i++)
        add_names(lists->pdata[i], names);
    return names;
}

static void check_scratch(Reader *reader, const cJSON *buffers, GPtrArray *given)
{
    if (!read_object(reader, buffers, NULL))
        return;
    if (cJSON_GetArraySize(buffers) > MOST_SCRATCH_BUFFERS)
        reader_fault(reader, buffers, "more than the limit of %d buffers", MOST_SCRATCH_BUFFERS);
    for (const cJSON *buffer = buffers->child; buffer; buffer = buffer->next) {
        if (has_name(given, buffer->string))
            reader_fault(
                reader, buffer,
                "is the exercise's buffer, which a plan uses as it is; list only new ones");
        else if (read_object(reader, buffer, "type count fill scratch"))
            read_required(reader, buffer, "count");
        if (!read_flag(reader, json_get(buffer, "scratch"), true))
            reader_fault(reader, json_get(buffer, "scratch"), "a plan's buffers are all scratch");
    }
}

// All that does not depend on a case. It keeps every other kind of start and role out.
static void check_fields(Reader *reader, const Exercise *exercise, GPtrArray *given)
{
    const cJSON *root = reader->files[0]->root, *params = json_get(root, "params");
    if (!read_object(reader, root, "params defines buffers launches"))
        return;
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    add_names(json_get(exercise->plan_rules, "params"), listed);
    for (const cJSON *param = read_object(reader, params, NULL) ? params->child : NULL; param;
         param = param->next)
        if (read_name(reader, param, param->string) && has_name(listed, param->string))
            reader_fault(reader, param, "is the exercise's param, and each case gives its value");
    read_object(reader, json_get(root, "defines"), NULL);
    check_scratch(reader, json_get(root, "buffers"), given);
    if (json_get(root, "buffers") && !json_get(root, "launches"))
        reader_fault(reader, json_get(root, "buffers"),
                     "the exercise's launches do not pass these; add your own \"launches\"");
}

static void read_params(Reader *reader, const Case *test, Case *view)
{
    const cJSON *root = reader->files[0]->root, *node = NULL;
    cJSON_ArrayForEach (node, json_get(test->exercise->plan_rules, "params"))
        params_set_number(view->params, node->valuestring,
                          *(const Number *)g_hash_table_lookup(test->params, node->valuestring));
    cJSON_ArrayForEach (node, json_get(root, "params"))
        params_set_number(view->params, node->string, read_quantity(reader, node, view->params));
    cJSON_ArrayForEach (node, json_get(root, "defines")) {
        g_autofree char *before = view->defines;
        view->defines = g_strdup_printf("%s#undef %s\n", before, node->string);
        read_define(reader, node, view);
    }
}

// Returns where each of the view's buffers is in the main plan.
static GArray *show_buffers(const Case *test, GPtrArray *given, Case *view)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < test->buffers->len + test->own->scratch->len; i++) {
        BufferSpec buffer = *case_plan_buffer(test, i);
        if (i < test->buffers->len && !has_name(given, buffer.shape.name))
            continue;
        buffer.storage = view->buffers->len;
        g_array_append_val(view->buffers, buffer);
        g_array_append_val(places, i);
    }
    return places;
}

// Through a swap, a name could get other contents than its own start, or another role.
static void check_swap(Reader *reader, const cJSON *pair, const Case *view, GPtrArray *given)
{
    guint filled = 0;
    for (const cJSON *name = cJSON_IsArray(pair) ? pair->child : NULL; name; name = name->next) {
        const int index = case_find_buffer(view, cJSON_GetStringValue(name));
        if (index < 0)
            return;
        const BufferSpec *buffer = case_buffer(view, (guint)index);
        if (buffer->role == ROLE_INPUT || buffer->shape.image[0])
            reader_fault(reader, name, "`%s` is an %s, and cannot be swapped; copy it first",
                         name->valuestring, buffer->shape.image[0] ? "image" : "input");
        filled += !has_name(given, name->valuestring) && !buffer->shape.poisoned;
    }
    if (filled == 1)
        reader_fault(reader, pair, "a buffer with \"fill\" can be swapped only with another such");
}

static void read_own_launches(Reader *reader, Case *test, GPtrArray *given, Case *view)
{
    g_autoptr(GArray) buffers = view->buffers = g_array_new(FALSE, FALSE, sizeof(BufferSpec));
    g_autoptr(GArray) places = show_buffers(test, given, view);
    g_autoptr(GPtrArray) swaps = launch_fields(reader->files[0], "swap");
    for (guint i = 0; i < swaps->len; i++)
        for (const cJSON *pair = ((cJSON *)swaps->pdata[i])->child; pair; pair = pair->next)
            check_swap(reader, pair, view, given);
    plan_free(test->main);
    test->main = read_few_launches(reader, json_get(reader->files[0]->root, "launches"), view,
                                   test->most_launches);
    for (guint i = 0; i < test->main->args->len && places->len > 0; i++) {
        PlanArg *arg = &g_array_index(test->main->args, PlanArg, i);
        arg->buffer = arg->kind == ARG_BUFFER ? g_array_index(places, guint, arg->buffer) : 0;
    }
    // An output is judged against its own start, wherever it ends.
    for (guint i = 0; i < test->buffers->len; i++) {
        const int shown = case_find_buffer(view, case_buffer(test, i)->shape.name);
        const bool is_given = shown >= 0 && g_array_index(places, guint, shown) == i;
        const guint end =
            is_given ? g_array_index(places, guint, case_buffer(view, (guint)shown)->storage) : i;
        g_array_append_val(test->own->ends, end);
        g_array_index(test->buffers, BufferSpec, i).storage = i;
    }
}

static void read_scratch(Reader *reader, const Case *test, Case *view)
{
    const cJSON *buffers = json_get(reader->files[0]->root, "buffers");
    view->buffers = test->own->scratch;
    read_buffers(reader, buffers, NULL, view);
    for (guint i = 0; i < view->buffers->len; i++)
        g_array_index(view->buffers, BufferSpec, i).role = ROLE_SCRATCH;
    if (!reader->faults && buffers_size(view->buffers) > test->most_scratch_bytes)
        reader_fault(reader, buffers, "take %lu bytes, and the exercise allows %lu",
                     buffers_size(view->buffers), test->most_scratch_bytes);
    if (test->buffers->len + view->buffers->len > MOST_BUFFERS)
        reader_fault(reader, buffers, "with the exercise's, more than %d buffers", MOST_BUFFERS);
}

// PoCL would run these, and a pass must hold on a GPU.
static void check_portable(Reader *reader, const Plan *plan, const PlanLaunch *launch)
{
    guint64 local_bytes = 0;
    for (guint i = 0; i < launch->arg_count; i++)
        local_bytes += plan_arg(plan, launch, i)->local_bytes;
    const cJSON *place = json_get(reader->files[0]->root, "launches");
    if (launch->local[0] * launch->local[1] * launch->local[2] > LARGEST_GROUP ||
        launch->local[2] > DEEPEST_GROUP)
        reader_fault(reader, place,
                     "the \"local\" of `%s` is too large for a GPU, which allows %d in all and %d "
                     "in the third dimension",
                     launch->kernel, LARGEST_GROUP, DEEPEST_GROUP);
    if (local_bytes > MOST_LOCAL_BYTES)
        reader_fault(reader, place, "`%s` gets %lu \"local_bytes\", and a GPU allows %d",
                     launch->kernel, local_bytes, MOST_LOCAL_BYTES);
}

static void check_launches(Reader *reader, const Case *test)
{
    for (guint i = 0; i < test->main->launches->len && !reader->faults; i++)
        check_portable(reader, test->main, &g_array_index(test->main->launches, PlanLaunch, i));
    if (!reader->faults && test->inspect && !case_fits_inspector(test))
        reader_fault(reader, json_get(reader->files[0]->root, "launches"),
                     "too large to inspect: the limits are %d work-items over all launches, and %d "
                     "MiB of buffers",
                     INSPECTED_ITEMS_LIMIT, INSPECTED_BYTES_LIMIT >> 20);
}

static void name_case(const Case *test, Finding *finding)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "The plan was read for the case \"%s\"", test->name);
    const cJSON *names = json_get(test->exercise->plan_rules, "params");
    for (const cJSON *name = names->child; name; name = name->next) {
        g_autofree char *value =
            number_format(*(const Number *)g_hash_table_lookup(test->params, name->valuestring));
        g_string_append_printf(text, ", %s%s = %s", name == names->child ? "where " : "",
                               name->valuestring, value);
    }
    finding_advise(finding, g_string_append_c(text, '.')->str);
}

// What goes wrong here tells of the case's sizes, so it stays with the case and is hidden with it.
static void apply(const JsonFile *plan, Case *test, GPtrArray *given)
{
    Reader reader = {.files = {plan}, .is_plan = true};
    test->own = g_new(OwnPlan, 1);
    *test->own =
        (OwnPlan){buffer_specs_new(), g_array_new(FALSE, FALSE, sizeof(guint)), findings_new()};
    g_autoptr(GHashTable) params = params_new();
    Case view = {.exercise = test->exercise, .params = params, .defines = test->defines};
    read_params(&reader, test, &view);
    test->defines = view.defines;
    read_scratch(&reader, test, &view);
    if (!reader.faults && json_get(plan->root, "launches")) {
        read_own_launches(&reader, test, given, &view);
        check_launches(&reader, test);
    }
    g_autoptr(GError) error = NULL;
    if (reader_finish(&reader, &error))
        return;
    GArray *faults = test->own->faults;
    plan_comment_blame(error, faults);
    name_case(test, &g_array_index(faults, Finding, faults->len - 1));
    g_array_set_size(test->main->launches, 0);
}

// A kernel that runs only in large cases would never be inspected. Hidden cases do not count, so
// that a published bank gives the same verdict.
static void check_inspected(Reader *reader, const GPtrArray *cases)
{
    g_autoptr(GHashTable) inspected = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        if (test->hidden || !test->inspect)
            continue;
        if (own_plan_faults(test))
            return;
        for (guint j = 0; j < test->main->launches->len; j++)
            g_hash_table_add(inspected, g_array_index(test->main->launches, PlanLaunch, j).kernel);
    }
    g_autoptr(GPtrArray) kernels = launch_fields(reader->files[0], "kernel");
    for (guint i = 0; i < kernels->len; i++) {
        const char *name = read_string(reader, kernels->pdata[i]);
        if (name && !g_hash_table_contains(inspected, name))
            reader_fault(reader, kernels->pdata[i],
                         "`%s` runs in none of the visible cases that are inspected, and every "
                         "kernel must; let it start at a smaller size",
                         name);
    }
}

bool own_plan_apply(const Exercise *exercise, const char *source, GPtrArray *cases,
                    GArray *findings)
{
    const guint earlier = findings->len;
    g_autoptr(JsonFile) plan = exercise->plan_rules ? plan_comment_read(source, findings) : NULL;
    if (!plan)
        return findings->len == earlier;
    Reader reader = {.files = {plan}};
    g_autoptr(GPtrArray) given = own_plan_buffer_names(exercise);
    check_fields(&reader, exercise, given);
    for (guint i = 0; i < cases->len && !reader.faults; i++)
        apply(plan, cases->pdata[i], given);
    if (!reader.faults)
        check_inspected(&reader, cases);
    g_autoptr(GError) error = NULL;
    if (!reader_finish(&reader, &error))
        plan_comment_blame(error, findings);
    return !error;
}
