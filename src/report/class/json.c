// A grading as JSON, written a student at a time.
#include "report/class/gradebook.h"

#include "grade/shard.h"
#include "report/json.h"

#include <string.h>

// Without its last `cut` characters.
static void print_part(const cJSON *object, gsize cut, FILE *stream)
{
    g_autofree char *printed = json_format(object);
    g_autoptr(GString) text = g_string_new_len(printed, (gssize)(strlen(printed) - cut));
    g_string_replace(text, "##[", "##\\u005b", 0); // a command to a CI runner
    fputs(text->str, stream);
}

static void add_origin(cJSON *entry, const Scored *scored, const Result *result)
{
    const Piece *piece = submission_piece(scored->submission, result->id);
    const Override *override = overrides_find(scored->overrides, result->id);
    if (!json_get(entry, "file"))
        json_add_text(entry, "file", result->file);
    json_add_text(entry, "sha256", piece ? piece->digest : NULL);
    json_add_text(entry, "held", scored_held(scored, result));
    if (override)
        cJSON_AddItemToObject(entry, "override", codec_write(override_fields, override));
}

static cJSON *student_json(const Gradebook *book, const Scored *scored)
{
    Submission *submission = scored->submission;
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "name", submission_label(submission));
    json_add_text(object, "id", submission->id);
    cJSON_AddBoolToObject(object, "late", submission->late);
    json_add_text(object, "sha256", submission->digest);
    cJSON_AddBoolToObject(object, "complete", scored->is_complete);
    cJSON_AddNumberToObject(object, "late_penalty", scored->adjustment.penalty);
    cJSON_AddNumberToObject(object, "bonus", scored->adjustment.bonus);
    json_add_text(object, "adjustment", scored->adjustment.text);
    code_strays((Codec){object}, submission->strays);
    code_texts((Codec){object}, "notes", submission->notes);
    report_json_add_results(object, scored->results, book->terms->device, book->terms->seed);
    cJSON_ReplaceItemInObject(object, "score", cJSON_CreateNumber(scored->score));
    cJSON_ReplaceItemInObject(object, "max_score", cJSON_CreateNumber(scored->max_score));
    cJSON_ReplaceItemInObject(object, "outputs_only", cJSON_CreateBool(book->terms->outputs_only));
    cJSON *entry = json_get(object, "results")->child;
    for (guint i = 0; entry; entry = entry->next, i++)
        add_origin(entry, scored, scored_result(scored, i));
    if (book->terms->shards)
        cJSON_AddItemToObject(object, SHARD_MEMBER, shard_export(book->record, submission));
    return object;
}

static void add_notices(cJSON *object, const char *name, const GPtrArray *notices)
{
    cJSON *list = cJSON_AddArrayToObject(object, name);
    for (guint i = 0; i < notices->len; i++) {
        const Notice *notice = notices->pdata[i];
        cJSON *entry = json_append_object(list);
        json_add_text(entry, "name", notice->name);
        json_add_text(entry, "id", notice->id);
        json_add_text(entry, "verdict", verdict_names[notice->verdict]);
        json_add_text(entry, "why", notice->why);
    }
}

void write_json(const Gradebook *book, FILE *stream)
{
    g_autoptr(cJSON) head = report_json_new();
    terms_fields((Codec){head}, (gpointer)book->terms);
    if (!book->terms->shards)
        terms_drop_private_fields(head);
    json_add_similar(head, book);
    json_add_texts(head, "warnings", book->tally->warnings);
    add_notices(head, "regrade", book->tally->regrades);
    add_notices(head, "held", book->tally->held);
    add_notices(head, "lowered", book->tally->lowered);
    print_part(head, strlen("\n}\n"), stream);
    fputs(",\n\t\"submissions\":\t[", stream);
    for (guint i = 0; i < book->terms->count; i++) {
        g_autoptr(Scored) scored = gradebook_student(book, i);
        g_autoptr(cJSON) object = student_json(book, scored);
        fputs(i ? ", " : "", stream);
        print_part(object, strlen("\n"), stream);
    }
    fputs("]\n}\n", stream);
}
