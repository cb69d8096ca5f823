// Reads a case's launches, unrolling repeats and following swaps into one flat list.
#include "bank/case.h"

#include "bank/structs.h"

enum {
    ROUNDS_PER_LAUNCH = 10,
    MOST_ARGS = 64,
    GROUP_SIZE_LIMIT = 4096,
    LOCAL_BYTES_LIMIT = 1 << 20
};

typedef struct {
    Reader *reader;
    Case *test;
    Plan *plan;
    bool is_checker;
    guint most_launches, rounds;
} Unroller;

static BufferSpec *spec(const Unroller *unroller, int index)
{
    return &g_array_index(unroller->test->buffers, BufferSpec, index);
}

static void read_sampler(Reader *reader, const cJSON *node, PlanArg *arg)
{
    static const char *const addressings[] = {"none",   "clamp_to_edge",   "clamp",
                                              "repeat", "mirrored_repeat", NULL};
    static const char *const filters[] = {"nearest", "linear", NULL};
    read_object(reader, node, "normalized address filter");
    arg->kind = ARG_SAMPLER;
    arg->normalized = read_flag(reader, json_get(node, "normalized"), false);
    arg->addressing =
        read_word(reader, json_get(node, "address"), addressings, ADDRESS_CLAMP_TO_EDGE);
    arg->linear = read_word(reader, json_get(node, "filter"), filters, 0) == 1;
    if (arg->addressing >= ADDRESS_REPEAT && !arg->normalized)
        reader_fault(reader, node, "repeating needs \"normalized\": true");
}

static void read_value(Reader *reader, const cJSON *node, Params *params, PlanArg *arg)
{
    arg->kind = ARG_VALUE;
    if (type_size(arg->type) <= sizeof arg->value)
        read_element(reader, node, arg->type, params, arg->value);
    else
        reader_fault(reader, node, "has %zu bytes, and an argument may have %d; pass a buffer",
                     type_size(arg->type), TYPE_LARGEST);
}

static void read_reference(const Unroller *unroller, const cJSON *node, PlanArg *arg)
{
    const Case *test = unroller->test;
    const int index = read_buffer_name(unroller->reader, node, test);
    if (!unroller->is_checker)
        reader_fault(unroller->reader, node, "only a checker may see the reference's result");
    if (index < 0 || !unroller->is_checker)
        return;
    guint place = 0;
    while (place < test->references->len &&
           g_array_index(test->references, guint, place) != (guint)index)
        place++;
    if (place == test->references->len)
        g_array_append_vals(test->references, &(guint){(guint)index}, 1);
    spec(unroller, index)->checker_sees_reference = true;
    arg->buffer = test->buffers->len + 1 + place;
}

static void read_arg(const Unroller *unroller, const cJSON *node, Params *params, PlanArg *arg)
{
    static const char *const kinds[] = {"local_bytes", "sampler", "reference", "int",
                                        "uint",        "long",    "ulong",     "float",
                                        "double",      "char",    "short",     NULL};
    Reader *reader = unroller->reader;
    const cJSON *member =
        cJSON_IsObject(node) && cJSON_GetArraySize(node) == 1 ? node->child : NULL;
    if (cJSON_IsString(node) && unroller->is_checker &&
        g_str_equal(node->valuestring, CHECKER_BUFFER)) {
        arg->buffer = unroller->test->buffers->len;
    } else if (cJSON_IsString(node)) {
        const int index = read_buffer_name(reader, node, unroller->test);
        arg->buffer = index < 0 ? 0 : spec(unroller, index)->storage;
    } else if (!member) {
        reader_fault(reader, node,
                     "must be a buffer's name, or an object of one field such as {\"int\": 5}");
    } else if (g_str_equal(member->string, "local_bytes")) {
        arg->kind = ARG_LOCAL;
        arg->local_bytes = (guint64)read_size(reader, member, params, 1, LOCAL_BYTES_LIMIT);
    } else if (g_str_equal(member->string, "sampler")) {
        read_sampler(reader, member, arg);
    } else if (g_str_equal(member->string, "reference")) {
        read_reference(unroller, member, arg);
    } else if (find_type(unroller->test->exercise->structs, member->string, &arg->type)) {
        read_value(reader, member, params, arg);
    } else {
        report_unknown_type(reader, member, "kind of argument", member->string, kinds,
                            unroller->test->exercise->structs);
    }
}

// Returns how many dimensions it has.
static guint32 read_sizes(Reader *reader, const cJSON *node, Params *params, gint64 limit,
                          guint64 sizes[3])
{
    const bool is_list = node && !node->valuestring;
    guint32 count = 0;
    double total = 1;
    sizes[0] = sizes[1] = sizes[2] = 1;
    for (const cJSON *entry = !is_list                        ? node
                              : read_list(reader, node, 1, 3) ? node->child
                                                              : NULL;
         entry; entry = is_list ? entry->next : NULL) {
        sizes[count] = (guint64)read_size(reader, entry, params, 1, limit);
        total *= (double)sizes[count++];
    }
    if (total > (double)limit)
        reader_fault(reader, node, "is %.0f work-items in all, and the limit is %ld", total, limit);
    return count;
}

static void read_shape(Reader *reader, const cJSON *node, Params *params, PlanLaunch *launch)
{
    const guint earlier_faults = reader->fault_count;
    const cJSON *local = json_get(node, "local");
    launch->dimensions = read_sizes(reader, read_required(reader, node, "global"), params,
                                    G_MAXINT32, launch->global);
    if (!local)
        return;
    const guint32 dimensions = read_sizes(reader, local, params, GROUP_SIZE_LIMIT, launch->local);
    if (reader->fault_count > earlier_faults)
        return;
    if (dimensions != launch->dimensions)
        reader_fault(reader, local, "must have as many dimensions as \"global\"");
    for (guint32 i = 0; i < MIN(dimensions, launch->dimensions); i++)
        if (launch->global[i] % launch->local[i])
            reader_fault(reader, local,
                         "%lu does not divide the global size %lu; use round_up there",
                         launch->local[i], launch->global[i]);
}

static void read_launch(const Unroller *unroller, const cJSON *node, Params *params)
{
    Reader *reader = unroller->reader;
    Plan *plan = unroller->plan;
    if (!read_object(reader, node, "kernel global local args repeat"))
        return;
    g_array_set_size(plan->launches, plan->launches->len + 1);
    PlanLaunch *launch = &g_array_index(plan->launches, PlanLaunch, plan->launches->len - 1);
    const char *kernel = read_string(reader, read_required(reader, node, "kernel"));
    if (kernel && read_name(reader, json_get(node, "kernel"), kernel))
        g_strlcpy(launch->kernel, kernel, NAME_SIZE);
    read_shape(reader, node, params, launch);
    const cJSON *args = json_get(node, "args");
    launch->first_arg = plan->args->len;
    for (const cJSON *arg = read_list(reader, args, 0, MOST_ARGS) ? args->child : NULL; arg;
         arg = arg->next, launch->arg_count++) {
        g_array_set_size(plan->args, plan->args->len + 1);
        read_arg(unroller, arg, params, &g_array_index(plan->args, PlanArg, plan->args->len - 1));
    }
}

static void swap_pair(const Unroller *unroller, const cJSON *pair)
{
    if (!read_list(unroller->reader, pair, 2, 2))
        return;
    const int first = read_buffer_name(unroller->reader, pair->child, unroller->test);
    const int second = read_buffer_name(unroller->reader, pair->child->next, unroller->test);
    if (first < 0 || second < 0)
        return;
    BufferSpec *a = spec(unroller, first), *b = spec(unroller, second);
    if (a->shape.count != b->shape.count || type_name(a->shape.type) != type_name(b->shape.type))
        reader_fault(unroller->reader, pair, "swapped buffers must have one type and one count");
    const guint storage = a->storage;
    a->storage = b->storage;
    b->storage = storage;
}

static void unroll(Unroller *unroller, const cJSON *list, Params *params);

static void read_round(Unroller *unroller, const cJSON *node, Params *params)
{
    Reader *reader = unroller->reader;
    const cJSON *lets = json_get(node, "let"), *swaps = json_get(node, "swap");
    for (const cJSON *let = read_object(reader, lets, NULL) ? lets->child : NULL; let;
         let = let->next)
        params_set_number(params, let->string, read_quantity(reader, let, params));
    unroll(unroller, read_required(reader, node, "launches"), params);
    for (const cJSON *pair = read_list(reader, swaps, 1, MOST_ARGS) ? swaps->child : NULL; pair;
         pair = pair->next)
        swap_pair(unroller, pair);
}

static void read_repeat(Unroller *unroller, const cJSON *node, Params *outer)
{
    Reader *reader = unroller->reader;
    read_object(reader, node, "repeat index let launches swap");
    const gint64 rounds =
        read_size(reader, json_get(node, "repeat"), outer, 0, MOST_LAUNCHES_IN_CASE);
    const char *index = read_string(reader, json_get(node, "index"));
    const guint earlier_faults = reader->fault_count;
    for (gint64 round = 0; round < rounds && reader->fault_count == earlier_faults; round++) {
        g_autoptr(GHashTable) params = params_copy(outer);
        if (index)
            params_set(params, index, round);
        if (++unroller->rounds > unroller->most_launches * ROUNDS_PER_LAUNCH)
            reader_fault(reader, node, "more than the limit of %u rounds",
                         unroller->most_launches * ROUNDS_PER_LAUNCH);
        else
            read_round(unroller, node, params);
    }
}

static void unroll(Unroller *unroller, const cJSON *list, Params *params)
{
    if (!read_list(unroller->reader, list, 1, MOST_LAUNCHES_IN_CASE))
        return;
    for (const cJSON *node = list->child; node; node = node->next) {
        if (json_get(node, "repeat")) {
            read_repeat(unroller, node, params);
        } else if (unroller->plan->launches->len < unroller->most_launches) {
            read_launch(unroller, node, params);
        } else {
            reader_fault(unroller->reader, list, "more than the limit of %u launches",
                         unroller->most_launches);
            return;
        }
    }
}

Plan *read_launches(Reader *reader, const cJSON *list, Case *test, bool is_checker)
{
    Unroller unroller = {reader, test, plan_new(), is_checker, MOST_LAUNCHES_IN_CASE};
    unroll(&unroller, list, test->params);
    return unroller.plan;
}

Plan *read_few_launches(Reader *reader, const cJSON *list, Case *test, guint most)
{
    Unroller unroller = {reader, test, plan_new(), false, most};
    unroll(&unroller, list, test->params);
    return unroller.plan;
}
