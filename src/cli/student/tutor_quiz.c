// A quiz on the screen, asked until it is answered or given up.
#include "cli/student/ask.h"
#include "cli/student/tutor.h"

#include "report/exercise.h"

static void draw_question(Tutor *tutor, const Asking *asking)
{
    const Exercise *exercise = asking->question->exercise;
    g_auto(Page) page = screen_page();
    page_add_exercise(&page, exercise, asking->question);
    page_add_hints(&page, exercise, asking->question, 0, asking->hints);
    page_add_gap(&page);
    g_autoptr(GHashTable) answers =
        tutor->entry->standing == STANDING_ANSWERED ? work_answers(tutor->call->work, NULL) : NULL;
    if (answers && g_hash_table_contains(answers, exercise->id))
        page_add_receipt(&page, exercise->id, g_hash_table_lookup(answers, exercise->id));
    page_squeeze(&page, 3);
    tutor_add_status(tutor, &page);
    page_add_replies(&page, asking);
    page_flush(&page, stdout);
}

// True when there is no more to ask.
static bool take_answer(Tutor *tutor, const Asking *asking, Page *page, Result **result)
{
    const char *id = tutor->entry->id;
    const bool is_kept = keep_answer(tutor->call, id, asking->given, tutor_trouble(tutor));
    if (tutor->call->bank->is_published) {
        if (is_kept)
            page_add_receipt(page, id, asking->given);
        return is_kept;
    }
    *result = question_judge(asking->question, asking->given);
    work_record_result(tutor->call->work, *result, tutor_trouble(tutor));
    page_add_judgement(page, *result);
    return (*result)->verdict == VERDICT_PASS;
}

static void add_ending(Tutor *tutor, const Question *question, const Result *result, Page *page)
{
    if (!tutor->call->bank->is_published)
        page_add_explanation(page, question->exercise, question);
    page_keep_judgement(page, result, 4);
    page_add_gap(page);
    tutor_refresh(tutor);
    tutor_add_footer(tutor, page, (const char *const[]){NULL});
}

// After an answer, or a request to be told. True when the question is over.
static bool respond(Tutor *tutor, const Asking *asking, Reply reply)
{
    g_auto(Page) page = page_for(stdout);
    if (reply == REPLY_EXPLAIN && tutor->entry->standing != STANDING_PASSED)
        work_record_result(
            tutor->call->work,
            &(Result){.id = (char *)tutor->entry->id, .verdict = VERDICT_WRONG_ANSWER},
            tutor_trouble(tutor));
    g_autoptr(Result) result = NULL;
    const bool is_over = reply == REPLY_EXPLAIN || take_answer(tutor, asking, &page, &result);
    if (is_over)
        add_ending(tutor, asking->question, result, &page);
    else if (tutor->trouble)
        tutor_add_status(tutor, &page);
    else
        page_say(&page, STYLE_FAINT, "Try again, or type explain to be told.");
    page_flush(&page, stdout);
    return is_over;
}

static void await_leaving(Tutor *tutor, const Question *question)
{
    while (!tutor->is_leaving) {
        const int key = console_wait_key();
        if (!tutor_navigate(tutor, key == KEY_ENTER ? 'n' : key) || tutor->is_leaving)
            continue;
        g_auto(Page) page = screen_page();
        page_add_exercise(&page, question->exercise, question);
        add_ending(tutor, question, NULL, &page);
        page_flush(&page, stdout);
    }
}

bool tutor_quiz(Tutor *tutor, const Exercise *exercise, GError **error)
{
    static const int keys[] = {
        [REPLY_NEXT] = 'n', [REPLY_QUIT] = KEY_QUIT, [REPLY_LESSON] = 't', [REPLY_LIST] = 'l'};
    g_autoptr(Question) question = pose_question(tutor->call, exercise, false, error);
    if (!question)
        return false;
    g_auto(Asking) asking = {tutor->console, question, .can_browse = true};
    draw_question(tutor, &asking);
    if (!prepare_answer(tutor->call, question, error))
        return false;
    while (!tutor->is_leaving) {
        const Reply reply = ask_for_reply(&asking);
        work_record_hints(tutor->call->work, exercise->id, asking.hints, tutor_trouble(tutor));
        if (tutor_navigate(tutor, keys[reply])) {
            if (!tutor->is_leaving)
                draw_question(tutor, &asking);
        } else if (respond(tutor, &asking, reply)) {
            await_leaving(tutor, question);
        }
    }
    return true;
}
