// Reads a typed answer to a question, and judges it.
#include "judge/question.h"

#include "bank/typed.h"
#include "base/text.h"

#include <string.h>

static TypedMatch compare_values(const Question *question, const char *text, GBytes *values)
{
    const BufferSpec *buffer = asked_buffer(question->exercise, question->cases->pdata[0]);
    return typed_compare(text, values, buffer->shape.type, question->exercise->show,
                         &buffer->tolerance);
}

// A fault's verdict as people write it: "out-of-bounds", "Out of bounds" or "uninitialised".
static bool read_outcome(const char *text, Verdict *outcome)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_autoptr(GString) name = g_string_new(g_strdelimit(lower, " _", '-'));
    g_string_replace(name, "ised", "ized", 1);
    return verdict_parse(name->str, outcome) && *outcome < VERDICT_WRONG_OUTPUT;
}

static TypedMatch compare_text(const Question *question, const char *text)
{
    const Exercise *exercise = question->exercise;
    guint32 claims = 0;
    if (exercise->kind == KIND_STATEMENTS)
        return !typed_claims(text, exercise->claims->len, &claims) ? TYPED_UNREADABLE
               : claims == question->true_claims                   ? TYPED_MATCHES
                                                                   : TYPED_DIFFERS;
    Verdict outcome;
    if (read_outcome(text, &outcome))
        return outcome == question->outcome ? TYPED_MATCHES : TYPED_DIFFERS;
    return compare_values(question, text, question->values);
}

bool question_is_answered_by(const Question *question, const char *text)
{
    return compare_text(question, text) == TYPED_MATCHES;
}

// "d", "D", "(d)" or "d." as an index, else -1.
static int letter_index(const char *text)
{
    text += *text == '(';
    const bool lone = g_ascii_isalpha(text[0]) && strspn(text + 1, ").") == strlen(text + 1);
    return lone ? g_ascii_tolower(text[0]) - 'a' : -1;
}

// The choice that the text names by its letter or its words.
static const Choice *named_choice(const Question *question, const char *text)
{
    for (guint i = 0; i < question->choices->len; i++) {
        const Choice *choice = &g_array_index(question->choices, Choice, i);
        if (letter_index(text) == (int)i)
            return choice;
    }
    for (guint i = 0; i < question->choices->len; i++) {
        const Choice *choice = &g_array_index(question->choices, Choice, i);
        const bool says_none =
            question->exercise->kind == KIND_PREDICT && !g_ascii_strcasecmp(text, "none");
        if (choice->kind != CHOICE_VALUE &&
            (!g_ascii_strcasecmp(text, choice->text) || (choice->kind == CHOICE_NONE && says_none)))
            return choice;
    }
    return NULL;
}

bool stored_key_has_values(const Question *question, GBytes *values)
{
    const Exercise *exercise = question->exercise;
    const Choice *choice = named_choice(question, exercise->stored_key);
    return compare_values(question, choice ? choice->text : exercise->stored_key, values) ==
           TYPED_MATCHES;
}

bool stored_key_has_claim(const Question *question, guint index, bool is_true)
{
    const Exercise *exercise = question->exercise;
    const Choice *choice = named_choice(question, exercise->stored_key);
    guint32 claims = 0;
    return typed_claims(choice ? choice->text : exercise->stored_key, exercise->claims->len,
                        &claims) &&
           (claims >> index & 1) == is_true;
}

static char *trimmed(const char *given)
{
    return g_strstrip(g_utf8_make_valid(given, -1));
}

// The number of values is known before the question is solved.
static bool check_count(const Question *question, const char *text, GError **error)
{
    if (question->exercise->kind != KIND_PREDICT)
        return true;
    const PlanBuffer *shape = &asked_buffer(question->exercise, question->cases->pdata[0])->shape;
    g_autoptr(GBytes) zeros =
        g_bytes_new_take(g_malloc0(plan_buffer_size(shape)), plan_buffer_size(shape));
    const size_t cells = plan_buffer_cells(shape);
    return compare_values(question, text, zeros) != TYPED_MISCOUNTED ||
           fail(error, FAILURE_USAGE, "the answer has %zu value%s; give exactly that many%s", cells,
                text_plural(cells), question->choices->len ? ", or a choice's letter" : "");
}

bool question_understands(const Question *question, const char *given, GError **error)
{
    g_autofree char *text = trimmed(given);
    // Until it is solved, a question may have as many choices as misconceptions, and one more.
    const guint misconceptions = question->is_solved ? 0 : question->exercise->misconceptions->len;
    const int choices = (int)(misconceptions ? misconceptions + 1 : question->choices->len);
    if (choices > 0 && letter_index(text) >= 0)
        return letter_index(text) < choices ||
               fail(error, FAILURE_USAGE, "there is no choice %s; they are a to %c", text,
                    'a' + choices - 1);
    Verdict outcome;
    if (named_choice(question, text))
        return true;
    if (compare_text(question, text) != TYPED_UNREADABLE)
        return read_outcome(text, &outcome) || check_count(question, text, error);
    return fail(error, FAILURE_USAGE, "cannot read \"%s\"; give %s%s", text,
                choices ? "a choice's letter, or " : "",
                question->exercise->kind == KIND_STATEMENTS
                    ? "the true claims' numbers, as in \"1 3\""
                    : "the values, as in \"3 0x1f -2\"");
}

// The misconception whose values the student typed.
static const Choice *typed_choice(const Question *question, const char *text)
{
    for (guint i = 0; i < question->choices->len; i++) {
        const Choice *choice = &g_array_index(question->choices, Choice, i);
        if (choice->values && compare_values(question, text, choice->values) == TYPED_MATCHES)
            return choice;
    }
    return NULL;
}

static void explain_wrong_answer(const Question *question, const char *text, const Choice *choice,
                                 Result *result)
{
    choice = choice ? choice : typed_choice(question, text);
    Finding *finding =
        choice && letter_index(text) >= 0
            ? findings_add(result->findings, VERDICT_WRONG_ANSWER, 0,
                           "The answer is not %c (%.200s).", 'a' + letter_index(text), choice->text)
            : findings_add(result->findings, VERDICT_WRONG_ANSWER, 0, "The answer is not %.200s.",
                           text);
    result->mistake = choice ? g_strdup(choice->mistake) : NULL;
    g_autofree char *advice =
        result->mistake
            ? g_strdup_printf("That is what comes of this mistake: %s", result->mistake)
            : g_strdup_printf("Try `gpuquiz hint %s`; `gpuquiz explain %s` gives the answer.",
                              result->id, result->id);
    finding_advise(finding, advice);
}

Result *question_judge(const Question *question, const char *given)
{
    Result *result = result_new(question->exercise);
    result->given = trimmed(given);
    result->device = question->device;
    result->outputs_only = question->outputs_only;
    for (guint i = 0; i < question->notes->len; i++)
        result_note(result, "%s", (const char *)question->notes->pdata[i]);
    g_autoptr(GError) error = NULL;
    const Choice *choice = named_choice(question, result->given);
    if (!question_understands(question, given, &error))
        findings_add(result->findings, VERDICT_WRONG_ANSWER, 0, "%s", error->message);
    else if (choice ? !choice->is_right : !question_is_answered_by(question, result->given))
        explain_wrong_answer(question, result->given, choice, result);
    result_conclude(result, findings_verdict(result->findings));
    return result;
}
