#include "grade/stored_result.h"

#include "grade/stored_tiers.h"

#include <string.h>

static void code_verdict(Codec codec, Verdict *verdict)
{
    const char *name = verdict_names[*verdict];
    code_interned(codec, "verdict", &name);
    if (codec.reading && (!name || !verdict_parse(name, verdict)))
        *verdict = VERDICT_ERROR;
}

static void finding_fields(Codec codec, gpointer data)
{
    Finding *finding = data;
    code_verdict(codec, &finding->verdict);
    code_count(codec, "line", &finding->line);
    code_count(codec, "other_line", &finding->other_line);
    code_chars(codec, "message", finding->message, sizeof finding->message);
    code_chars(codec, "advice", finding->advice, sizeof finding->advice);
}

static void counts_fields(Codec codec, gpointer data)
{
    guint64 *counts = data;
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++) {
        if (codec.reading && !json_get(codec.object, count_names[kind]))
            counts[kind] = UNKNOWN_COUNT;
        else if (codec.reading || counts[kind] != UNKNOWN_COUNT)
            code_wide(codec, count_names[kind], &counts[kind]);
    }
}

static void map_fields(Codec codec, gpointer data)
{
    OutputMap *map = data;
    code_text(codec, "buffer", &map->buffer);
    code_text(codec, "cells", &map->cells);
    code_count(codec, "width", &map->width);
    code_count(codec, "height", &map->height);
    code_count(codec, "group_width", &map->group_width);
    code_count(codec, "group_height", &map->group_height);
}

void counts_write(cJSON *object, const char *name, const guint64 counts[COUNT_KINDS])
{
    cJSON_AddItemToObject(object, name, codec_write(counts_fields, counts));
}

static void code_counts(Codec codec, const char *name, bool *counted, guint64 *counts)
{
    const cJSON *stored = json_get(codec.object, name);
    if (codec.reading)
        *counted = stored && codec_read(counts_fields, stored, counts);
    else if (*counted)
        counts_write(codec.object, name, counts);
}

static void code_map(Codec codec, OutputMap **map)
{
    const cJSON *stored = json_get(codec.object, "map");
    if (*map)
        cJSON_AddItemToObject(codec.object, "map", codec_write(map_fields, *map));
    if (!stored)
        return;
    *map = codec_read(map_fields, stored, g_new0(OutputMap, 1));
    if (strlen((*map)->cells) != (gsize)(*map)->width * (*map)->height)
        g_clear_pointer(map, output_map_free);
}

static gpointer blank_case(void)
{
    return case_result_new(NULL, false);
}

static void case_fields(Codec codec, gpointer data)
{
    CaseResult *test = data;
    code_text(codec, "name", &test->name);
    code_flag(codec, "hidden", &test->hidden);
    code_verdict(codec, &test->verdict);
    code_interned(codec, "ran_on", &test->ran_on);
    code_flag(codec, "complete", &test->is_complete);
    code_array(codec, "findings", test->findings, finding_fields);
    code_text_or_null(codec, "printed", &test->printed);
    code_counts(codec, "counts", &test->counted, test->counts);
    code_counts(codec, "reference_counts", &test->reference_counted, test->reference_counts);
    code_map(codec, &test->map);
}

static gpointer blank_picture(void)
{
    return g_new0(OutputPicture, 1);
}

static void picture_fields(Codec codec, gpointer data)
{
    OutputPicture *picture = data;
    code_text(codec, "buffer", &picture->buffer);
    code_text(codec, "case", &picture->case_name);
    code_count(codec, "width", &picture->width);
    code_count(codec, "height", &picture->height);
    for (Panel panel = 0; panel < PANEL_COUNT; panel++) {
        output_picture_thumbnail(picture, panel);
        code_text_or_null(codec, panel_names[panel], &picture->thumbnails[panel]);
    }
}

static void result_fields(Codec codec, gpointer data)
{
    Result *result = data;
    code_verdict(codec, &result->verdict);
    code_flag(codec, "rests_on_clock", &result->rests_on_clock);
    code_real(codec, "share", &result->score);
    code_interned(codec, "device", &result->device);
    code_text_or_null(codec, "source", &result->source);
    code_array(codec, "findings", result->findings, finding_fields);
    code_text_or_null(codec, "failed_case", &result->failed_case);
    code_list(codec, "cases", result->cases, blank_case, case_fields);
    if (codec.reading || result->pictures->len > 0)
        code_list(codec, "pictures", result->pictures, blank_picture, picture_fields);
    code_texts(codec, "notes", result->notes);
    code_tiers(codec, result);
    code_text_or_null(codec, "given", &result->given);
    code_text_or_null(codec, "mistake", &result->mistake);
}

cJSON *stored_result_write(const Result *result)
{
    return codec_write(result_fields, result);
}

Result *stored_result_read(const cJSON *object)
{
    return codec_read(result_fields, object, result_without_run(VERDICT_ERROR, NULL));
}

void stored_result_save(Record *record, const char *key, const cJSON *stored)
{
    Verdict verdict = VERDICT_ERROR;
    code_verdict((Codec){(cJSON *)stored, true}, &verdict);
    const bool is_retried =
        verdict_is_unjudged(verdict) || cJSON_IsTrue(json_get(stored, "rests_on_clock"));
    record_put_json(record, is_retried ? TABLE_FAILURES : TABLE_VERDICTS, key, stored);
}

cJSON *stored_result_load(Record *record, const char *key)
{
    cJSON *stored = record_get_json(record, TABLE_VERDICTS, key);
    return stored ? stored : record_get_json(record, TABLE_FAILURES, key);
}

Result *result_without_run(Verdict verdict, const char *why)
{
    Result *result = result_new(&(Exercise){0});
    result->verdict = verdict;
    if (why)
        findings_add(result->findings, verdict, 0, "%s", why);
    return result;
}
