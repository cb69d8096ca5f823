// A submission's quiz answers, and the student's id that picks their variants.
#include "grade/intake.h"

#include "bank/quiz_fields.h"

// NULL, with the cause in the piece, unless it holds a JSON object.
static JsonFile *parse(Piece *piece, Record *record)
{
    g_autoptr(GBytes) bytes = piece->digest ? record_get(record, TABLE_FILES, piece->digest) : NULL;
    if (!bytes)
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonFile) file = NULL;
    if (g_bytes_get_size(bytes) > SOURCE_SIZE_LIMIT)
        fail(&error, FAILURE_USAGE, "%s: larger than the limit of 1 MiB", piece->file);
    else
        file = json_parse(bytes, piece->file, &error);
    if (file && cJSON_IsObject(file->root))
        return g_steal_pointer(&file);
    piece->unread = error ? g_strdup(error->message)
                          : g_strconcat(piece->file, ": must be an object, in braces", NULL);
    return NULL;
}

static void take_answer(Submission *submission, const Matcher *matcher, const JsonFile *file,
                        const cJSON *entry)
{
    Reader reader = {.files = {file}};
    g_autofree char *answer = read_typed(&reader, entry);
    const bool is_readable = reader_finish(&reader, NULL);
    g_auto(Match) match = match_quiz(matcher, entry->string);
    Piece *rival = match.id ? submission_piece(submission, match.id) : NULL;
    g_autofree char *name = g_strdup_printf("%s: \"%.200s\"", file->path, entry->string);
    if (!match.id || !is_readable) {
        strays_add(submission->strays, name, "%s",
                   match.id ? "is no text, number or list" : match.why_not);
        return;
    }
    if (rival)
        strays_add(submission->strays, name, "is one of two answers to %s", match.id);
    if (rival && rival->rank >= match.rank)
        return;
    g_ptr_array_remove(submission->pieces, rival);
    Piece *piece = submission_add_piece(submission, match.id, file->path);
    piece->rank = match.rank;
    piece->digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, answer, -1);
    piece->answer = g_steal_pointer(&answer);
}

static void report_unread(Submission *submission, const Piece *piece)
{
    if (piece->digest) // else it has been reported already
        strays_add(submission->strays, piece->file, "cannot be read: %s", piece->unread);
    if (piece->is_retried && !submission->unread)
        submission->unread = g_strdup(piece->unread);
}

static void take_answers(Submission *submission, const Matcher *matcher, const Terms *terms,
                         Piece *answers, Record *record)
{
    g_autoptr(JsonFile) file = parse(answers, record);
    for (const cJSON *entry = file ? file->root->child : NULL; entry; entry = entry->next)
        if (!cJSON_IsNull(entry))
            take_answer(submission, matcher, file, entry);
    if (file)
        return;
    report_unread(submission, answers);
    for (guint i = 0; i < terms->items->len; i++)
        if (terms_item(terms, i)->is_quiz)
            submission_add_piece(submission, terms_item(terms, i)->id, answers->file)->unread =
                g_strdup(answers->unread);
}

static void take_variant(Submission *submission, Piece *student, Record *record)
{
    g_autoptr(JsonFile) file = parse(student, record);
    g_autoptr(GError) error = NULL;
    submission->variant = file ? student_from_json(file, &error) : NULL;
    if (!file)
        report_unread(submission, student);
    else if (error)
        strays_add(submission->strays, student->file, "cannot be read: %s", error->message);
}

void intake_answers(Submission *submission, const Matcher *matcher, const Terms *terms,
                    Record *record)
{
    Piece *answers = submission_piece(submission, ANSWERS_FILE);
    Piece *student = submission_piece(submission, STUDENT_FILE);
    if (student)
        take_variant(submission, student, record);
    if (answers)
        take_answers(submission, matcher, terms, answers, record);
    g_ptr_array_remove(submission->pieces, answers);
    g_ptr_array_remove(submission->pieces, student);
}

static bool has_answered_a_variant(const Submission *submission, const Terms *terms)
{
    for (guint i = 0; i < terms->items->len; i++) {
        const Item *item = terms_item(terms, i);
        const Piece *piece = item->has_variants ? submission_piece(submission, item->id) : NULL;
        if (piece && piece->answer)
            return true;
    }
    return false;
}

void intake_check_variants(const GPtrArray *submissions, const Terms *terms)
{
    g_autoptr(GHashTable) first_with = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < submissions->len; i++) {
        const Submission *own = submissions->pdata[i];
        if (!has_answered_a_variant(own, terms))
            continue;
        const char *other = own->variant ? g_hash_table_lookup(first_with, own->variant) : NULL;
        if (other)
            g_ptr_array_add(own->notes,
                            g_strdup_printf("It has the same " STUDENT_FILE
                                            " as %s, and so the same variants of the quizzes.",
                                            other));
        else if (own->variant)
            g_hash_table_insert(first_with, own->variant, own->handle);
        else
            g_ptr_array_add(own->notes, g_strdup("It has no " STUDENT_FILE
                                                 ", so the quizzes were judged in variants that "
                                                 "may not be those that were answered."));
    }
}
