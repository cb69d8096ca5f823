// docs/tracing.md lists the fields.
#include "report/json.h"
#include "report/trace_answer.h"

cJSON *trace_json_new(const Tracer *tracer, const char *path)
{
    static const char *const schedules[SCHEDULE_COUNT] = {"in-order", "reversed", "interleaved",
                                                          "one-by-one"};
    cJSON *root = report_json_new();
    json_add_text(root, "case", tracer->test->name);
    json_add_text(root, "schedule", schedules[tracer->target.schedule]);
    report_json_add_findings(root, tracer->findings, path);
    json_add_text(root, "wrong_cell", tracer->wrong_cell);
    return root;
}

static void add_ids(cJSON *object, const char *name, guint32 dimensions, const guint32 *ids)
{
    cJSON *list = cJSON_AddArrayToObject(object, name);
    for (guint32 axis = 0; axis < dimensions; axis++)
        json_add_integer(list, NULL, ids[axis]);
}

static void add_item(cJSON *object, const Tracer *tracer, TraceItem item)
{
    json_add_integer(object, "launch", item.launch + 1);
    add_ids(object, "global_id", tracer_launch(tracer, item.launch)->dimensions, item.ids);
}

static cJSON *add_value(cJSON *object, const TraceRecord *record)
{
    json_add_text(object, "name", record->name);
    json_add_text(object, "type", record->type);
    json_add_text(object, "value", *record->value ? record->value : "undefined");
    cJSON_AddBoolToObject(object, "defined", *record->value && !record->is_undefined);
    return object;
}

cJSON *trace_json_add_place(cJSON *root, const char *name, const Tracer *tracer,
                            const TracePlace *place)
{
    cJSON *object = cJSON_AddObjectToObject(root, name);
    add_item(object, tracer, place->item);
    add_ids(object, "group_size", tracer_launch(tracer, place->item.launch)->dimensions,
            place->group_size);
    json_add_integer(object, "step", place->step);
    json_add_integer(object, "step_count", place->step_count);
    cJSON_AddBoolToObject(object, "stopped", place->is_cut);
    cJSON_AddArrayToObject(object, "steps");
    return object;
}

static void add_step(cJSON *object, const TraceRecord *step)
{
    json_add_integer(object, "step", step->step);
    json_add_integer(object, "line", step->line);
    if (step->call_line) {
        json_add_text(object, "helper", step->name);
        json_add_integer(object, "call_line", step->call_line);
    }
    cJSON *lists[RECORD_KINDS] = {0};
    lists[RECORD_READ] = cJSON_AddArrayToObject(object, "reads");
    lists[RECORD_WRITE] = cJSON_AddArrayToObject(object, "writes");
    lists[RECORD_VARIABLE] = cJSON_AddArrayToObject(object, "variables");
    cJSON *branches = cJSON_AddArrayToObject(object, "branches");
    FOR_EACH_EVENT (event, step) {
        if (event->kind == RECORD_BRANCH)
            json_add_text(branches, NULL, event->value);
        else if (event->kind < RECORD_KINDS && lists[event->kind])
            add_value(json_append_object(lists[event->kind]), event);
    }
}

void trace_json_add_steps(cJSON *place, const GArray *records)
{
    cJSON *list = cJSON_GetObjectItem(place, "steps");
    for (guint i = 0; i < records->len; i++)
        if (trace_record(records, i)->kind == RECORD_STEP)
            add_step(json_append_object(list), trace_record(records, i));
}

void trace_json_add_writers(cJSON *root, const Tracer *tracer, const GArray *records)
{
    const TraceRecord *cell = trace_find(records, RECORD_CELL);
    cJSON *object = add_value(cJSON_AddObjectToObject(root, "cell"), cell);
    json_add_integer(object, "write_count", trace_find(records, RECORD_END)->number);
    cJSON *list = cJSON_AddArrayToObject(object, "writes");
    FOR_EACH_EVENT (write, cell) {
        cJSON *entry = add_value(json_append_object(list), write);
        add_item(entry, tracer, write->item);
        json_add_integer(entry, "line", write->line);
    }
}

void trace_json_add_branch(cJSON *root, const Tracer *tracer, const GArray *records)
{
    json_add_integer(root, "round_count", trace_find(records, RECORD_END)->number);
    cJSON *list = cJSON_AddArrayToObject(root, "warps");
    for (const TraceRecord *row = trace_find(records, RECORD_BRANCH);
         row && row->kind == RECORD_BRANCH; row++) {
        cJSON *entry = json_append_object(list);
        json_add_integer(entry, "round", row->number);
        add_item(entry, tracer, row->item);
        json_add_text(entry, "lanes", row->value);
    }
}

void trace_json_add_barrier(cJSON *root, const GArray *records, guint64 number)
{
    cJSON *list = cJSON_GetObjectItem(root, "barriers"), *rows = NULL, *row = NULL;
    list = list ? list : cJSON_AddArrayToObject(root, "barriers");
    for (guint i = 0; i < records->len; i++) {
        const TraceRecord *record = trace_record(records, i);
        if (record->kind == RECORD_BARRIER && record->number == number) {
            cJSON *entry = json_append_object(list);
            json_add_integer(entry, "barrier", number);
            if (record->line)
                json_add_integer(entry, "line", record->line);
            rows = cJSON_AddObjectToObject(entry, "memory");
        } else if (record->kind != RECORD_CELL) {
            rows = NULL;
        } else if (rows) {
            row = record->number == 0 ? cJSON_AddArrayToObject(rows, record->name) : row;
            json_add_text(row, NULL, record->value);
        }
    }
}
