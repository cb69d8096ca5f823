#include "report/json.h"

#include "grade/stored_result.h"
#include "report/lab.h"

#include <stdio.h>

cJSON *report_json_new(void)
{
    cJSON *root = cJSON_CreateObject();
    json_add_integer(root, "format", 1);
    return root;
}

void report_json_add_findings(cJSON *object, const GArray *findings, const char *file)
{
    cJSON *list = cJSON_AddArrayToObject(object, "findings");
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        cJSON *entry = json_append_object(list);
        json_add_text(entry, "verdict", verdict_names[finding->verdict]);
        json_add_text(entry, "file", file);
        if (finding->line)
            json_add_integer(entry, "line", finding->line);
        if (finding->other_line)
            json_add_integer(entry, "other_line", finding->other_line);
        json_add_text(entry, "message", finding->message);
        json_add_text(entry, "advice", *finding->advice ? finding->advice : NULL);
    }
}

void report_json_add_case(cJSON *entry, const CaseResult *test)
{
    json_add_text(entry, "name", test->name);
    json_add_text(entry, "verdict", verdict_names[test->verdict]);
    cJSON_AddBoolToObject(entry, "hidden", test->hidden);
    json_add_text(entry, "ran_on", test->ran_on);
    json_add_text(entry, "printed", test->printed);
    if (test->counted)
        counts_write(entry, "counts", test->counts);
    if (test->reference_counted)
        counts_write(entry, "reference_counts", test->reference_counts);
    cJSON *buffers = test->buffers->len ? cJSON_AddObjectToObject(entry, "buffers") : NULL;
    cJSON *expected = NULL;
    for (guint i = 0; i < test->buffers->len; i++) {
        const NamedValues *buffer = test->buffers->pdata[i];
        json_add_text(buffers, buffer->name, buffer->values);
        if (!buffer->expected)
            continue;
        g_autofree char *values = g_strjoinv(" ", buffer->expected);
        expected = expected ? expected : cJSON_AddObjectToObject(entry, "expected");
        json_add_text(expected, buffer->name, values);
    }
}

static void add_pictures(cJSON *object, const GPtrArray *pictures)
{
    cJSON *list = NULL;
    for (guint i = 0; i < pictures->len; i++) {
        const OutputPicture *picture = pictures->pdata[i];
        if (!picture->paths[PANEL_YOURS])
            continue;
        list = list ? list : cJSON_AddArrayToObject(object, "pictures");
        cJSON *entry = json_append_object(list);
        json_add_text(entry, "buffer", picture->buffer);
        json_add_text(entry, "case", picture->case_name);
        for (Panel panel = 0; panel < PANEL_COUNT; panel++)
            json_add_text(entry, panel_names[panel], picture->paths[panel]);
    }
}

static void add_result(cJSON *list, const Result *result)
{
    cJSON *entry = json_append_object(list);
    json_add_text(entry, "id", result->id);
    json_add_text(entry, "verdict", verdict_names[result->verdict]);
    cJSON_AddNumberToObject(entry, "score", result->score);
    cJSON_AddNumberToObject(entry, "max_score", result->max_score);
    json_add_text(entry, "device", result->device);
    cJSON_AddBoolToObject(entry, "outputs_only", result->outputs_only);
    json_add_text(entry, "given", result->given);
    json_add_text(entry, "mistake", result->mistake);
    json_add_text(entry, "failed_case", result->failed_case);
    json_add_text(entry, "launches", result->launches);
    report_json_add_findings(entry, result->findings, result->file);
    json_add_tiers(entry, result);
    cJSON *cases = cJSON_AddArrayToObject(entry, "cases");
    for (guint i = 0; i < result->cases->len; i++)
        report_json_add_case(json_append_object(cases), result->cases->pdata[i]);
    add_pictures(entry, result->pictures);
    json_add_texts(entry, "notes", result->notes);
}

void report_json_add_results(cJSON *object, const GPtrArray *results, const char *device,
                             guint64 seed)
{
    double score = 0, max_score = 0;
    bool outputs_only = false;
    cJSON *list = cJSON_CreateArray();
    for (guint i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        score += result->score;
        max_score += result->max_score;
        outputs_only |= result->outputs_only;
        add_result(list, result);
    }
    json_add_text(object, "device", device);
    json_add_integer(object, "seed", seed);
    cJSON_AddBoolToObject(object, "outputs_only", outputs_only);
    cJSON_AddNumberToObject(object, "score", score);
    cJSON_AddNumberToObject(object, "max_score", max_score);
    cJSON_AddItemToObject(object, "results", list);
}

void report_json_print(const cJSON *root)
{
    g_autofree char *text = json_format(root);
    fputs(text, stdout);
}

void report_json_print_line(const cJSON *root)
{
    char *text = cJSON_PrintUnformatted(root);
    puts(text);
    fflush(stdout);
    cJSON_free(text);
}
