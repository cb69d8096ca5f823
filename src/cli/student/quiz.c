// A round of questions. Each is explained at once, and a missed one comes back at the end.
#include "cli/student/ask.h"

#include "base/text.h"
#include "report/exercise.h"
#include "study/search.h"

static gint round_size = 10;

typedef struct {
    Invocation *call;
    Console *console;
    GPtrArray *entries; // CourseEntry; the missed ones are added again
    guint size;         // before any was added
    guint answered, right, unmended;
    int failure; // the exit status for a question that was left out
    bool has_quit;
} Round;

typedef struct {
    const CourseEntry *entry;
    bool is_repeat; // it was missed earlier in this round
    bool is_fresh;  // its numbers are not the student's own
    Asking asking;
} Turn;

static bool record_turn(const Round *round, const Turn *turn, Verdict verdict, GError **error)
{
    g_autoptr(Progress) progress = progress_begin(round->call->work, error);
    if (!progress)
        return false;
    ExerciseState state = progress_of(progress, turn->entry->id);
    state.verdict = verdict;
    state.hints = MAX(state.hints, turn->asking.hints);
    state.asked += !turn->is_repeat;
    // To repeat what has just been explained shows little.
    state.review = turn->is_repeat || verdict != VERDICT_PASS;
    progress_set(progress, turn->entry->id, state);
    return progress_commit(progress, error);
}

static void score(Round *round, const Turn *turn, bool is_right)
{
    if (turn->is_repeat) {
        round->unmended -= is_right;
        return;
    }
    round->answered++;
    round->right += is_right;
    round->unmended += !is_right;
    if (!is_right)
        g_ptr_array_add(round->entries, (gpointer)turn->entry);
}

// With no answer given, the student has asked to be told.
static bool conclude_turn(Round *round, const Turn *turn, const char *given, GError **error)
{
    const Question *question = turn->asking.question;
    if (given && !turn->is_fresh && !keep_answer(round->call, turn->entry->id, given, error))
        return false;
    g_auto(Page) page = page_for(stdout);
    if (round->call->bank->is_published) {
        round->answered++;
        page_add_receipt(&page, turn->entry->id, given);
        page_flush(&page, stdout);
        return true;
    }
    g_autoptr(Result) result = given ? question_judge(question, given) : NULL;
    const Verdict verdict = result ? result->verdict : VERDICT_WRONG_ANSWER;
    const bool is_recorded = record_turn(round, turn, verdict, error);
    score(round, turn, verdict == VERDICT_PASS);
    if (result)
        page_add_judgement(&page, result);
    page_add_explanation(&page, question->exercise, question);
    page_keep_judgement(&page, result, 3);
    page_flush(&page, stdout);
    return is_recorded;
}

// The explanation stays in view until the student has read it.
static void pause_round(Round *round)
{
    g_auto(Page) page = page_for(stdout);
    page_add(&page, STYLE_PLAIN, "\n");
    page_add_keys(&page, (const char *const[]){"Enter next question", "q quit", NULL});
    page_flush(&page, stdout);
    round->has_quit = console_wait_key() == KEY_QUIT;
}

static void put_question(const Round *round, const Turn *turn, guint index)
{
    g_auto(Page) page = page_for(stdout);
    page_add(&page, STYLE_PLAIN, "%s", index ? "\n" : "");
    if (turn->is_repeat)
        page_say(&page, STYLE_WARNING, "Once more%s:", turn->is_fresh ? ", with new numbers" : "");
    else
        page_say(&page, STYLE_FAINT, "Question %u of %u%s", index + 1, round->size,
                 turn->entry->state.review ? ", which you missed before" : "");
    page_add_exercise(&page, turn->asking.question->exercise, turn->asking.question);
    page_add_gap(&page);
    page_add_replies(&page, &turn->asking);
    page_squeeze(&page, 1);
    page_flush(&page, stdout);
}

// The student's own numbers come first, as in `show`. After that, practice never repeats.
static bool wants_fresh_numbers(const Round *round, const Turn *turn, const Exercise *exercise)
{
    return exercise->has_variants && !exercise->bank->is_published &&
           (turn->is_repeat || turn->entry->standing != STANDING_NEW ||
            !round->call->work->is_initialised);
}

static bool take_turn(Round *round, guint index, GError **error)
{
    Invocation *call = round->call;
    Turn turn = {round->entries->pdata[index], index >= round->size};
    g_autoptr(Exercise) exercise = exercise_load(call->bank, turn.entry->id, error);
    if (!exercise)
        return false;
    turn.is_fresh = wants_fresh_numbers(round, &turn, exercise);
    g_autofree char *student =
        turn.is_fresh ? g_uuid_string_random() : g_strdup(call->work->student);
    g_autoptr(GError) cause = NULL;
    g_autoptr(Question) question = pose_variant(call, exercise, student, false, &cause);
    turn.asking = (Asking){round->console, question};
    if (question)
        put_question(round, &turn, index);
    // It runs while the student reads. One that cannot run here does not end the round.
    if (!question || !prepare_answer(call, question, &cause)) {
        g_auto(Page) page = page_for(stdout);
        page_say(&page, STYLE_WARNING, "Left out: %s", cause->message);
        page_flush(&page, stdout);
        round->failure = MAX(round->failure, cause->code);
        return true;
    }
    const Reply reply = ask_for_reply(&turn.asking);
    round->has_quit = reply == REPLY_QUIT;
    const bool concludes = reply == REPLY_ANSWER || reply == REPLY_EXPLAIN;
    const bool went_well =
        !concludes ||
        conclude_turn(round, &turn, reply == REPLY_ANSWER ? turn.asking.given : NULL, error);
    asking_clear(&turn.asking);
    if (concludes && went_well && has_terminal() && !call->bank->is_published &&
        index + 1 < round->entries->len)
        pause_round(round);
    return went_well;
}

static void sum_up(const Round *round)
{
    g_auto(Page) page = page_for(stdout);
    const guint missed = round->answered - round->right;
    if (round->answered == 0)
        return;
    page_add(&page, STYLE_PLAIN, "\n");
    if (round->call->bank->is_published) {
        page_say(&page, STYLE_BOLD, "%u answer%s recorded.", round->answered,
                 text_plural(round->answered));
    } else {
        page_say(&page, STYLE_BOLD, "%u of %u right at the first try.", round->right,
                 round->answered);
        if (!round->call->work->is_initialised)
            page_say(&page, STYLE_PLAIN,
                     "In a work folder, from `gpuquiz init`, rounds remember what you missed.");
        else if (missed)
            page_say(&page, STYLE_PLAIN, "The next round starts with what you missed.");
    }
    page_flush(&page, stdout);
}

static int find_no_questions(const Course *course, const GPtrArray *ids, GError **error)
{
    for (guint i = 0; i < ids->len; i++) {
        if (course_find(course, ids->pdata[i])->kind != KIND_CODE) {
            puts("All of these have your answer. `gpuquiz answer ID VALUE` changes one.");
            return EXIT_PASSED;
        }
    }
    return fail(error, FAILURE_USAGE,
                "there is no quiz among these; `gpuquiz list` shows the kinds");
}

static int run(Invocation *call, GError **error)
{
    if (round_size < 1)
        return fail(error, FAILURE_USAGE, "--count takes a number, 1 or more");
    if (call->json)
        return fail(error, FAILURE_USAGE, "quiz has no JSON; `show` and `answer` do");
    g_autoptr(Course) course = open_course(call, error);
    g_autoptr(GPtrArray) ids =
        course ? search_exercises(call->bank, (const char *const *)call->args, error) : NULL;
    if (!ids || (!call->bank->is_published && !invocation_judge(call, error)))
        return FAILURE_USAGE;
    g_autoptr(GPtrArray) entries = course_round(course, ids, (guint)round_size);
    if (entries->len == 0)
        return find_no_questions(course, ids, error);
    g_autoptr(Console) console = console_open();
    Round round = {call, console, entries, entries->len};
    for (guint i = 0; i < entries->len && !round.has_quit; i++)
        if (!take_turn(&round, i, error))
            return FAILURE_MACHINE;
    sum_up(&round);
    return MAX(round.failure, round.unmended ? EXIT_NOT_PASSED : EXIT_PASSED);
}

static const GOptionEntry options[] = {
    {"count", 0, 0, G_OPTION_ARG_INT, &round_size, "Ask this many questions (10)", "N"},
    G_OPTION_ENTRY_NULL};

const Command quiz_command = {
    "quiz",  "[TOPIC...]", "Ask a round of questions, starting with those that you missed.",
    0,       ANY_NUMBER,   USES_BANK | USES_WORK | USES_JUDGE,
    options, run};
