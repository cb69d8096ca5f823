// Verifies a quiz: one right choice, a stored key that the machine agrees with, sound variants.
#include "author/verify.h"

#include "judge/question.h"

// Drawing a variant takes microseconds and solving it milliseconds, so few of the draws are solved.
enum { VARIANTS_DRAWN = 512, FEWEST_SOLVED = 16, MOST_SOLVED = 64 };

static const cJSON *field(const Exercise *exercise, const char *name)
{
    return json_get(exercise->definition->root, name);
}

static gint64 drawn_value(const Question *question, const cJSON *range)
{
    const Case *test = question->cases->pdata[0];
    return *(const gint64 *)g_hash_table_lookup(test->params, range->string);
}

static char *variant_student(guint index)
{
    return g_strdup_printf("verify-%u", index);
}

static void add_variant_error(Verification *verification, const Question *question, guint index,
                              GError **error)
{
    g_autofree char *student = variant_student(index);
    g_autoptr(GString) values = g_string_new(NULL);
    for (const cJSON *range = question ? field(question->exercise, "variants")->child : NULL; range;
         range = range->next)
        g_string_append_printf(values, ", with %s = %ld", range->string,
                               drawn_value(question, range));
    g_prefix_error(error, "for the student id \"%s\"%s: ", student, values->str);
    verification_add_error(verification, *error);
}

// NULL when the definition cannot be read with some draw's values.
static GPtrArray *draw_variants(Verification *verification, const Exercise *exercise)
{
    const guint count = field(exercise, "variants")->child ? VARIANTS_DRAWN : FEWEST_SOLVED;
    g_autoptr(GPtrArray) drawn = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
    for (guint i = 0; i < count; i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *student = variant_student(i);
        Question *question = question_new(exercise, student, &error);
        if (!question) {
            add_variant_error(verification, NULL, i, &error);
            return NULL;
        }
        g_ptr_array_add(drawn, question);
    }
    return g_steal_pointer(&drawn);
}

// The draws with a param's least and greatest value, and with each value if there are few.
static void choose_for_param(const GPtrArray *drawn, const cJSON *range, bool *chosen)
{
    guint least = 0, greatest = 0;
    for (guint i = 0; i < drawn->len; i++) {
        const gint64 value = drawn_value(drawn->pdata[i], range);
        least = value < drawn_value(drawn->pdata[least], range) ? i : least;
        greatest = value > drawn_value(drawn->pdata[greatest], range) ? i : greatest;
    }
    chosen[least] = chosen[greatest] = true;
    const gint64 low = drawn_value(drawn->pdata[least], range);
    if (drawn_value(drawn->pdata[greatest], range) - low >= MOST_SOLVED)
        return;
    bool seen[MOST_SOLVED] = {false};
    for (guint i = 0; i < drawn->len; i++) {
        bool *value_seen = &seen[drawn_value(drawn->pdata[i], range) - low];
        chosen[i] |= !*value_seen;
        *value_seen = true;
    }
}

static void note_mistakes(const Question *question, GHashTable *offered)
{
    for (guint i = 0; i < question->choices->len; i++)
        if (g_array_index(question->choices, Choice, i).mistake)
            g_hash_table_add(offered,
                             g_strdup(g_array_index(question->choices, Choice, i).mistake));
}

// Students are asked for the exact answer on every machine, though a GPU may compute another.
static void verify_precision(Verification *verification, const Question *question)
{
    const Exercise *exercise = question->exercise;
    if (!question->inexact_name)
        return;
    const Case *test = question->cases->pdata[0];
    const bool in_last_digit =
        exercise->kind == KIND_PREDICT && type_has_floats(asked_buffer(exercise, test)->shape.type);
    add_message_at(
        in_last_digit ? verification->warnings : verification->imprecisions, exercise, NULL,
        "the answer holds only if the %s in line %u is exact, and on a GPU it need not "
        "be; %s",
        question->inexact_name, question->inexact_line,
        in_last_digit ? "give the buffer a \"tolerance\"" : "choose values that leave a margin");
}

// False when one of them has no answer.
static bool verify_variants(Verification *verification, const Judge *inspector,
                            const Question *first, GHashTable *offered, GPtrArray *outlines)
{
    const Exercise *exercise = first->exercise;
    g_autoptr(GPtrArray) drawn = draw_variants(verification, exercise);
    if (!drawn)
        return false;
    bool chosen[VARIANTS_DRAWN] = {false}, varies = false;
    for (const cJSON *range = field(exercise, "variants")->child; range; range = range->next)
        choose_for_param(drawn, range, chosen);
    for (guint i = 0; i < drawn->len; i++) {
        if (i >= FEWEST_SOLVED && !chosen[i])
            continue;
        Question *question = drawn->pdata[i];
        question->programs = first->programs;
        g_autoptr(GError) error = NULL;
        if (!question_solve(question, inspector, &error)) {
            add_variant_error(verification, question, i, &error);
            return false;
        }
        g_ptr_array_add(outlines, question_outline(question));
        varies |= !g_str_equal(question->answer, first->answer);
        note_mistakes(question, offered);
        verify_precision(verification, question);
    }
    if (!varies)
        add_message_at(verification->warnings, exercise, field(exercise, "variants"),
                       "all have the same answer; draw values that the answer depends on");
    return true;
}

static void verify_misconceptions(Verification *verification, const Exercise *exercise,
                                  GHashTable *offered)
{
    for (guint i = 0; i < exercise->misconceptions->len; i++)
        if (!g_hash_table_contains(
                offered, g_array_index(exercise->misconceptions, Misconception, i).mistake))
            add_message_at(verification->faults, exercise,
                           cJSON_GetArrayItem(field(exercise, "misconceptions"), (int)i),
                           "never gives a choice of its own; change it or the values");
}

static void verify_choices(Verification *verification, const Exercise *exercise)
{
    const Choice *choices = &g_array_index(exercise->choices, Choice, 0);
    for (guint i = 0; i < exercise->choices->len; i++)
        for (guint earlier = 0; earlier < i; earlier++)
            if (g_str_equal(choices[i].text, choices[earlier].text))
                add_message_at(verification->faults, exercise,
                               cJSON_GetArrayItem(field(exercise, "choices"), (int)i),
                               "is the same as choice %c; change or remove it", 'a' + earlier);
    if (exercise->choices->len == 1)
        add_message_at(verification->faults, exercise, field(exercise, "choices"),
                       "one choice gives the answer away; add others, or remove the field");
}

static void verify_stored_key(Verification *verification, const Question *question)
{
    const Exercise *exercise = question->exercise;
    g_autoptr(Result) stored =
        exercise->stored_key ? question_judge(question, exercise->stored_key) : NULL;
    if (stored && stored->verdict != VERDICT_PASS)
        add_message_at(verification->faults, exercise, json_get(exercise->answers->root, "answer"),
                       "the stored key is %.200s, but the machine's answer is %.200s; correct the "
                       "key or the kernel",
                       exercise->stored_key, verification->answer);
}

static void verify_probes(Verification *verification, const Question *question)
{
    const Exercise *exercise = question->exercise;
    for (guint i = 0; i < exercise->claims->len; i++) {
        const Claim *claim = &g_array_index(exercise->claims, Claim, i);
        const Finding *found = &g_array_index(question->findings, Finding, i);
        if (found->verdict == VERDICT_BUILD_ERROR && !claim->error)
            add_message_at(verification->warnings, exercise, claim->node,
                           "%s does not build (%s); if that is its point, put part of the message "
                           "in \"error\"",
                           claim->source->path, found->message);
    }
}

// Two implementations that disagree are a sign that a third will too.
static void verify_portable(Verification *verification, const Judge *inspector,
                            const Question *question)
{
    g_autoptr(Question) inspected = question_new(question->exercise, NULL, NULL);
    inspected->programs = question->programs;
    if (!question_run(inspected, inspector, NULL))
        return;
    verify_precision(verification, inspected);
    if (question->disagreeing_device)
        add_message_at(verification->warnings, question->exercise, NULL,
                       "the answer is %.200s on " INSPECTOR_LABEL ", but not on %s; ask about what "
                       "%s defines, or give the buffer a \"tolerance\"",
                       inspected->answer, question->disagreeing_device,
                       question->exercise->language->name);
}

// A misspelt param would reach the students in its braces. A language passage is no param.
static void verify_placeholders(Verification *verification, const Question *question,
                                const cJSON *node)
{
    for (const cJSON *entry = cJSON_IsArray(node) ? node->child : NULL; entry; entry = entry->next)
        verify_placeholders(verification, question, entry);
    if (!cJSON_IsString(node))
        return;
    g_autofree char *text = case_expand(question->cases->pdata[0], node->valuestring);
    g_auto(GStrv) parts =
        g_regex_split_simple("(\\{\\{(?!opencl:|cuda:) *[A-Za-z_][^{},]*\\}\\})", text, 0, 0);
    if (parts[0] && parts[1])
        add_message_at(verification->warnings, question->exercise, node,
                       "%s is shown as it stands; use the names in \"params\" or \"variants\"",
                       parts[1]);
}

static void verify_texts(Verification *verification, const Question *question)
{
    const Exercise *exercise = question->exercise;
    verify_placeholders(verification, question, field(exercise, "prompt"));
    verify_placeholders(verification, question, field(exercise, "hints"));
    if (exercise->answers)
        verify_placeholders(verification, question,
                            json_get(exercise->answers->root, "explanation"));
}

void verify_quiz(Verification *verification, const Judge *judge, const Exercise *exercise,
                 GPtrArray *outlines)
{
    Judge inspector = *judge;
    inspector.options.quiz_on_inspector = true;
    g_autoptr(GHashTable) programs = question_programs_new();
    g_autoptr(GError) error = NULL;
    verify_choices(verification, exercise);
    g_autoptr(Question) question = question_new(exercise, NULL, &error);
    if (question) {
        verify_texts(verification, question);
        question->programs = programs;
        question_solve(question, judge, &error);
    }
    if (error)
        verification_add_error(verification, error);
    // It may be solved and yet have no right choice, or two.
    if (!question || !question->is_solved)
        return;
    const char letter = question_right_letter(question);
    g_ptr_array_add(outlines, question_outline(question));
    g_free(verification->answer);
    verification->answer =
        letter ? g_strdup_printf("%c: %s", letter, question->answer) : g_strdup(question->answer);
    if (!error)
        verify_stored_key(verification, question);
    verify_probes(verification, question);
    verify_portable(verification, &inspector, question);
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    note_mistakes(question, offered);
    if (!exercise->has_variants ||
        verify_variants(verification, &inspector, question, offered, outlines))
        verify_misconceptions(verification, exercise, offered);
}
