// A submission's quiz answers, and the student's id that picks their variants.
#include "grade/intake.h"

#include "bank/quiz_fields.h"

// NULL, with the cause in the piece, unless it holds a JSON object.
static JsonFile *parse(Submission *submission, Piece *piece, Record *record)
{
    g_autoptr(GBytes) bytes = piece->digest ? record_get(record, TABLE_FILES, piece->digest) : NULL;
    if (!bytes)
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonFile) file = json_parse(bytes, piece->file, &error);
    if (file && cJSON_IsObject(file->root))
        return g_steal_pointer(&file);
    if (!error)
        fail(&error, FAILURE_USAGE, "%s: must be an object, in braces", piece->file);
    strays_add(submission->strays, piece->file, "cannot be read: %s", error->message);
    piece->unread = g_strconcat(error->message, "; name a corrected copy with --use", NULL);
    return NULL;
}

static void hold(Piece *piece, const char *why)
{
    g_clear_pointer(&piece->digest, g_free);
    g_clear_pointer(&piece->answer, g_free);
    g_free(piece->unread);
    piece->unread = g_strdup(why);
}

static void hold_unanswered(Submission *submission, const Terms *terms, const char *file,
                            const char *why)
{
    for (guint i = 0; i < terms->items->len; i++) {
        const Item *item = terms_item(terms, i);
        if (item->is_quiz && !submission_piece(submission, item->id))
            hold(submission_add_piece(submission, item->id, file), why);
    }
}

// Returns why it could not be placed, if it may be the answer to any quiz.
static char *take_answer(Submission *submission, const Matcher *matcher, const JsonFile *file,
                         const cJSON *entry)
{
    Reader reader = {.files = {file}};
    g_autofree char *answer = read_typed(&reader, entry);
    const bool is_readable = reader_finish(&reader, NULL);
    g_auto(Match) match = match_quiz(matcher, entry->string);
    g_autofree char *name = g_strdup_printf("%s: \"%.200s\"", file->path, entry->string);
    Piece *rival = match.id ? submission_piece(submission, match.id) : NULL;
    g_autofree char *fault = !match.id ? g_strdup(match.why_not)
                             : rival   ? g_strconcat("is one of two answers to ", match.id, NULL)
                             : !is_readable ? g_strdup("is no text, number or list")
                                            : NULL;
    g_autofree char *why = g_strconcat(name, " ", fault, NULL);
    if (fault)
        strays_add(submission->strays, name, "%s", fault);
    if (!match.id)
        return match.is_open && !g_str_equal(entry->string, "format") && entry->string[0] != '$'
                   ? g_steal_pointer(&why)
                   : NULL;
    if (rival && rival->rank == match.rank && g_strcmp0(rival->answer, answer) != 0)
        hold(rival, why);
    if (rival && rival->rank >= match.rank)
        return NULL;
    g_ptr_array_remove(submission->pieces, rival);
    Piece *piece = submission_add_piece(submission, match.id, file->path);
    piece->rank = match.rank;
    submission->has_work = true;
    piece->digest =
        is_readable ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, answer, -1) : NULL;
    piece->answer = g_steal_pointer(&answer);
    if (!is_readable)
        hold(piece, why);
    return NULL;
}

static void take_answers(Submission *submission, const Matcher *matcher, const Terms *terms,
                         Piece *answers, Record *record)
{
    g_autoptr(JsonFile) file = parse(submission, answers, record);
    for (const cJSON *entry = file ? file->root->child : NULL; entry; entry = entry->next) {
        g_autofree char *unplaced =
            cJSON_IsNull(entry) ? NULL : take_answer(submission, matcher, file, entry);
        if (!answers->unread)
            answers->unread = g_steal_pointer(&unplaced);
    }
    if (answers->unread)
        hold_unanswered(submission, terms, answers->file, answers->unread);
}

// Without the student's id, an answer would be judged against another variant.
static void take_variant(Submission *submission, const Terms *terms, Piece *student, Record *record)
{
    g_autoptr(JsonFile) file = parse(submission, student, record);
    g_autoptr(GError) error = NULL;
    submission->variant = file ? student_from_json(file, &error) : NULL;
    if (error)
        strays_add(submission->strays, student->file, "cannot be read: %s", error->message);
    for (guint i = 0; !submission->variant && i < terms->items->len; i++) {
        const Item *item = terms_item(terms, i);
        Piece *piece = item->has_variants ? submission_piece(submission, item->id) : NULL;
        if (piece && piece->answer)
            hold(piece, error ? error->message : student->unread);
    }
}

void intake_answers(Submission *submission, const Matcher *matcher, const Terms *terms,
                    Record *record)
{
    Piece *answers = submission_piece(submission, ANSWERS_FILE);
    Piece *student = submission_piece(submission, STUDENT_FILE);
    if (answers)
        take_answers(submission, matcher, terms, answers, record);
    if (student)
        take_variant(submission, terms, student, record);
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

static void note_shared_variant(const Submission *own, const Submission *other)
{
    g_ptr_array_add(own->notes, g_strdup_printf("It has the same " STUDENT_FILE " as %s, and so "
                                                "the same variants of the quizzes.",
                                                other->handle));
}

void intake_check_variants(const GPtrArray *submissions, const Terms *terms)
{
    g_autoptr(GHashTable) first_with = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) noted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < submissions->len; i++) {
        Submission *own = submissions->pdata[i];
        if (!has_answered_a_variant(own, terms))
            continue;
        Submission *first = own->variant ? g_hash_table_lookup(first_with, own->variant) : NULL;
        if (first && g_hash_table_add(noted, first))
            note_shared_variant(first, own);
        if (first)
            note_shared_variant(own, first);
        else if (own->variant)
            g_hash_table_insert(first_with, own->variant, own);
        else
            g_ptr_array_add(own->notes, g_strdup("It has no " STUDENT_FILE
                                                 ", so the quizzes were judged in variants that "
                                                 "may not be those that were answered."));
    }
}
