#include "judge/question.h"

#include "bank/typed.h"
#include "judge/support.h"

#include <string.h>

Question *question_new(const Exercise *exercise, const char *student, GError **error)
{
    GPtrArray *cases = exercise_cases(
        exercise, &(CaseOptions){.seed = exercise_quiz_seed(exercise, student)}, error);
    if (!cases)
        return NULL;
    Question *question = g_new(Question, 1);
    *question = (Question){.exercise = exercise,
                           .cases = cases,
                           .starts = case_starts(cases->pdata[0]),
                           .choices = choices_new(),
                           .findings = findings_new(),
                           .notes = g_ptr_array_new_with_free_func(g_free),
                           .buffers = bytes_list_new()};
    for (guint i = 0; i < exercise->choices->len; i++) {
        Choice choice = g_array_index(exercise->choices, Choice, i);
        choice.text = g_strdup(choice.text);
        g_array_append_val(question->choices, choice);
    }
    return question;
}

void question_free(Question *question)
{
    if (!question)
        return;
    g_ptr_array_unref(question->cases);
    g_ptr_array_unref(question->starts);
    g_array_unref(question->choices);
    g_array_unref(question->findings);
    g_ptr_array_unref(question->buffers);
    g_ptr_array_unref(question->notes);
    g_clear_pointer(&question->values, g_bytes_unref);
    g_clear_pointer(&question->lines, g_array_unref);
    g_free(question->printed);
    g_free(question->answer);
    g_free(question);
}

bool question_needs_solving_to_show(const Question *question)
{
    return question->exercise->misconceptions->len > 0 ||
           ((const Case *)question->cases->pdata[0])->setup;
}

static bool fail_with(const GArray *findings, const char *place, const char *what, GError **error)
{
    const Finding *finding = findings_first(findings);
    const Verdict verdict = finding->verdict;
    if (verdict_is_unjudged(verdict))
        return fail(error, FAILURE_MACHINE, "%s: %s: %s", place, verdict_names[verdict],
                    finding->message);
    return fail(error, FAILURE_USAGE, "%s:%u: %s: %s: %s", place, finding->line, what,
                verdict_names[verdict], finding->message);
}

static bool decide_claim(Question *question, const Judge *judge, const Device *device, guint index,
                         GError **error)
{
    const Claim *claim = &g_array_index(question->exercise->claims, Claim, index);
    const Case *test = question->cases->pdata[index];
    g_autoptr(GPtrArray) starts = case_starts(test);
    g_autoptr(Program) probe = program_of_probe(judge, claim);
    g_autoptr(Run) run = question_run_case(question, judge, device, probe, index, starts);
    g_auto(Mismatch) mismatch = {0};
    if (run->findings->len == 0)
        outputs_match(test, starts, run, NULL, &mismatch);
    const GArray *found = mismatch.findings ? mismatch.findings : run->findings;
    const Verdict verdict = findings_verdict(found);
    const Finding first = found->len ? *findings_first(found) : (Finding){.verdict = VERDICT_PASS};
    // A probe with a typo fails too, and would then decide its claim by accident.
    const bool accidental =
        claim->error ? verdict != VERDICT_PASS && !strcasestr(first.message, claim->error) : false;
    if (verdict_is_unjudged(verdict) || accidental)
        return fail_with(found, claim->source->path,
                         "the probe fails, but not with its claim's \"error\"", error);
    g_array_append_val(question->findings, first);
    question->true_claims |= (guint32)(verdict == claim->true_if) << index;
    return true;
}

GHashTable *question_programs_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)program_free);
}

// A shared program where the question has a table of them, else a new one that `own` receives.
static Program *program_for(const Question *question, const Judge *judge, const Source *source,
                            Program **own)
{
    Program *program =
        question->programs ? g_hash_table_lookup(question->programs, source->text) : NULL;
    if (program)
        return program;
    program = program_of_bank(judge, question->exercise, source);
    if (question->programs)
        g_hash_table_insert(question->programs, g_strdup(source->text), program);
    else
        *own = program;
    return program;
}

static GBytes *asked_values(const Question *question, const Run *run)
{
    const Exercise *exercise = question->exercise;
    return exercise->asks_count
               ? g_bytes_new(&run->facts.counts[exercise->asked_count], sizeof(guint64))
               : g_bytes_ref(run->buffers->pdata[case_find_buffer(question->cases->pdata[0],
                                                                  exercise->ask)]);
}

static char *answer_text(const Question *question, GBytes *values)
{
    const Exercise *exercise = question->exercise;
    return values_format(values, asked_buffer(exercise, question->cases->pdata[0])->shape.type,
                         exercise->show, G_MAXSIZE);
}

// Only the inspector counts, so no device has a say.
static Run *run_for_count(Question *question, Program *program)
{
    const Case *test = question->cases->pdata[0];
    question->device = INSPECTOR_LABEL;
    question->outputs_only = false;
    return program_run(program, test, test->main, question->starts, (Target){.profiles = true});
}

static bool has_choice(const Question *question, const char *text)
{
    for (guint i = 0; i < question->choices->len; i++)
        if (g_str_equal(g_array_index(question->choices, Choice, i).text, text))
            return true;
    return false;
}

// On the inspector where there is one, so that every machine offers the same choices.
static bool add_misconception(Question *question, const Judge *judge,
                              const Misconception *misconception, GError **error)
{
    const Case *test = question->cases->pdata[0];
    g_autoptr(Program) own = NULL;
    Program *program = program_for(question, judge, misconception->source, &own);
    g_autoptr(Run) run =
        question->exercise->asks_count
            ? run_for_count(question, program)
            : run_trusted(program, judge->device, test, test->main, question->starts, NULL);
    if (run->findings->len > 0) {
        g_autofree char *what =
            g_strdup_printf("under the misconception \"%s\"", misconception->mistake);
        return fail_with(run->findings, misconception->source->path, what, error);
    }
    g_autoptr(GBytes) values = asked_values(question, run);
    g_autofree char *text = answer_text(question, values);
    // With these numbers it may give the right answer, or another misconception's.
    if (question_is_answered_by(question, text) || has_choice(question, text))
        return true;
    const Choice choice = {.text = g_steal_pointer(&text),
                           .values = g_steal_pointer(&values),
                           .mistake = g_strdup(misconception->mistake)};
    g_array_append_val(question->choices, choice);
    return true;
}

static bool draw_choices(Question *question, const Judge *judge, GError **error)
{
    const GArray *misconceptions = question->exercise->misconceptions;
    if (misconceptions->len == 0 || question->outcome != VERDICT_PASS)
        return true;
    const Choice right = {.text = g_strdup(question->answer)};
    g_array_append_val(question->choices, right);
    for (guint i = 0; i < misconceptions->len; i++)
        if (!add_misconception(question, judge, &g_array_index(misconceptions, Misconception, i),
                               error))
            return false;
    // One choice would give the answer away, so then it has to be typed.
    if (question->choices->len == 1)
        g_array_set_size(question->choices, 0);
    g_autoptr(GRand) random =
        g_rand_new_with_seed((guint32)((const Case *)question->cases->pdata[0])->seed);
    for (guint i = question->choices->len; i > 1; i--) {
        Choice *all = &g_array_index(question->choices, Choice, 0), last = all[i - 1];
        const guint other = g_rand_int(random) % i;
        all[i - 1] = all[other];
        all[other] = last;
    }
    return true;
}

static bool offers_outcome(const Question *question, Verdict outcome)
{
    for (guint i = 0; i < question->choices->len; i++) {
        const Choice *choice = &g_array_index(question->choices, Choice, i);
        if (choice->kind == CHOICE_OUTCOME && choice->outcome == outcome)
            return true;
    }
    return false;
}

static bool leaves_answer_unwritten(const Question *question, const Run *run)
{
    const Case *test = question->cases->pdata[0];
    const guint asked = (guint)case_find_buffer(test, question->exercise->ask);
    return run->marks->len > 0 &&
           case_buffer(test, case_buffer(test, asked)->storage)->shape.poisoned &&
           memchr(g_bytes_get_data(run->marks->pdata[asked], NULL), MARK_UNTOUCHED,
                  g_bytes_get_size(run->marks->pdata[asked]));
}

static bool predict(Question *question, const Judge *judge, const Device *device, GError **error)
{
    const Exercise *exercise = question->exercise;
    const Case *test = question->cases->pdata[0];
    const char *path = exercise->source->path;
    GPtrArray *starts = prepare_starts(judge, device, exercise, test, question->findings);
    if (!starts)
        return fail_with(question->findings, path, "its setup fails", error);
    g_ptr_array_unref(question->starts);
    question->starts = starts;
    g_autoptr(Program) own = NULL;
    Program *program = program_for(question, judge, exercise->source, &own);
    g_autoptr(Run) run = exercise->asks_count
                             ? run_for_count(question, program)
                             : question_run_case(question, judge, device, program, 0, starts);
    question->outcome = findings_verdict(run->findings);
    g_array_append_vals(question->findings, run->findings->data, run->findings->len);
    question->printed = g_strdup(run->printed);
    if (verdict_is_unjudged(question->outcome))
        return fail_with(run->findings, path, "", error);
    if (question->outcome != VERDICT_PASS) {
        question->answer = g_strdup(verdict_names[question->outcome]);
        return true;
    }
    for (guint i = 0; i < run->buffers->len; i++)
        g_ptr_array_add(question->buffers, g_bytes_ref(run->buffers->pdata[i]));
    question->values = asked_values(question, run);
    question->lines = exercise->asks_count ? g_array_ref(run->lines) : NULL;
    question->answer = answer_text(question, question->values);
    question->answer_is_partial = !exercise->asks_count && leaves_answer_unwritten(question, run);
    return true;
}

static bool check_has_answer(const Question *question, GError **error)
{
    const Exercise *exercise = question->exercise;
    const char *path = exercise->source ? exercise->source->path : exercise->id;
    if (question->answer_is_partial)
        return fail(error, FAILURE_USAGE,
                    "%s: leaves part of `%s` unwritten; give the buffer a \"fill\"", path,
                    exercise->ask);
    // These two are what the kernel does, whether or not a choice says so. The other faults leave
    // its result undefined, which has to be the question's point.
    const bool definite =
        question->outcome == VERDICT_TIMEOUT || question->outcome == VERDICT_BUILD_ERROR;
    const bool meant = offers_outcome(question, question->outcome) ||
                       g_strcmp0(exercise->stored_key, question->answer) == 0;
    return question->outcome == VERDICT_PASS || meant || (definite && question->choices->len > 0) ||
           fail_with(question->findings, path, "the quiz's kernel gives no answer", error);
}

static void mark_right_choices(Question *question)
{
    bool any = false;
    for (guint i = 0; i < question->choices->len; i++) {
        Choice *choice = &g_array_index(question->choices, Choice, i);
        choice->is_right =
            choice->kind == CHOICE_VALUE
                ? question_is_answered_by(question, choice->text)
                : choice->kind == CHOICE_OUTCOME && choice->outcome == question->outcome;
        any |= choice->is_right;
    }
    for (guint i = 0; i < question->choices->len && !any; i++) {
        Choice *choice = &g_array_index(question->choices, Choice, i);
        choice->is_right = choice->kind == CHOICE_NONE;
    }
}

bool question_run(Question *question, const Judge *judge, GError **error)
{
    const Exercise *exercise = question->exercise;
    if (question->answer)
        return true;
    const Device *device = judge_device_for(judge, exercise, question->findings);
    if (!device)
        return fail_with(question->findings, exercise->id, "", error);
    question->device = tool_label(judge_device_in(judge, device, exercise->language));
    question->outputs_only = judge->options.outputs_only;
    question->outcome = VERDICT_PASS;
    for (guint i = 0; i < exercise->claims->len; i++)
        if (!decide_claim(question, judge, device, i, error))
            return false;
    if (exercise->kind == KIND_PREDICT)
        return predict(question, judge, device, error);
    question->answer = claims_format(question->true_claims);
    return true;
}

bool question_solve(Question *question, const Judge *judge, GError **error)
{
    const Exercise *exercise = question->exercise;
    if (question->is_solved)
        return true;
    if (!question_run(question, judge, error) || !check_has_answer(question, error) ||
        !draw_choices(question, judge, error))
        return false;
    question->is_solved = true;
    mark_right_choices(question);
    if (question->choices->len == 0 || question_right_letter(question))
        return true;
    g_autofree char *place =
        json_place(exercise->definition, json_get(exercise->definition->root, "choices"));
    bool any = false;
    for (guint i = 0; i < question->choices->len; i++)
        any |= g_array_index(question->choices, Choice, i).is_right;
    return fail(error, FAILURE_USAGE, "%s: %s choice is right; the machine's answer is %.200s",
                place ? place : exercise->definition->path, any ? "more than one" : "no",
                question->answer);
}

char question_right_letter(const Question *question)
{
    char letter = '\0';
    for (guint i = 0; i < question->choices->len; i++) {
        if (!g_array_index(question->choices, Choice, i).is_right)
            continue;
        if (letter)
            return '\0';
        letter = (char)('a' + i);
    }
    return letter;
}
