#include "cli/student/ask.h"

#include "report/exercise.h"
#include "report/terminal.h"

static const struct {
    const char *word, *letter;
    Reply reply;
} commands[] = {
    {"hint", "h", REPLY_HINT}, {"?", "?", REPLY_HINT},        {"explain", "", REPLY_EXPLAIN},
    {"next", "n", REPLY_NEXT}, {"skip", "", REPLY_NEXT},      {"quit", "q", REPLY_QUIT},
    {"exit", "", REPLY_QUIT},  {"lesson", "t", REPLY_LESSON}, {"list", "l", REPLY_LIST}};

void asking_clear(Asking *asking)
{
    g_clear_pointer(&asking->given, g_free);
}

const char *wanted_form(const Question *question)
{
    if (question->choices->len > 0)
        return "a letter";
    if (question->exercise->asks_count)
        return "the number";
    return question->exercise->kind == KIND_STATEMENTS ? "the numbers of the true claims"
                                                       : "the values, with spaces between them";
}

void page_add_replies(Page *page, const Asking *asking)
{
    const Exercise *exercise = asking->question->exercise;
    page_say(page, STYLE_FAINT, "Type %s. Or: %s%snext, %squit.", wanted_form(asking->question),
             *exercise->hints ? "hint, " : "", exercise->bank->is_published ? "" : "explain, ",
             asking->can_browse ? "lesson, list, " : "");
}

// A lone letter is short for a command unless it could be the whole answer.
static bool could_be_answer(const Question *question, const char *letter)
{
    const Exercise *exercise = question->exercise;
    if (question->choices->len > 0 || exercise->kind != KIND_PREDICT)
        return question_understands(question, letter, NULL);
    const Case *test = question->cases->pdata[0];
    const BufferSpec *asked = asked_buffer(exercise, test);
    return exercise->show == SHOW_CHAR && plan_buffer_cells(&asked->shape) == 1;
}

static Reply read_reply(const Asking *asking, const char *line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const bool is_named = !g_ascii_strcasecmp(line, commands[i].word) ||
                              (!g_ascii_strcasecmp(line, commands[i].letter) &&
                               !could_be_answer(asking->question, line));
        if (is_named && (asking->can_browse || commands[i].reply < REPLY_LESSON))
            return commands[i].reply;
    }
    return REPLY_ANSWER;
}

static void add_next_hint(Page *page, Asking *asking)
{
    const Exercise *exercise = asking->question->exercise;
    if (!exercise->hints[asking->hints]) {
        page_say(page, STYLE_WARNING, "There are no %shints.", asking->hints ? "more " : "");
        return;
    }
    page_add_hints(page, exercise, asking->question, asking->hints, asking->hints + 1);
    asking->hints++;
}

Reply ask_for_reply(Asking *asking)
{
    while (true) {
        g_autofree char *line = console_read_line(asking->console, "> ");
        if (!line)
            return REPLY_QUIT;
        if (!*line)
            continue;
        g_auto(Page) page = page_for(stdout);
        g_autoptr(GError) error = NULL;
        const Reply reply = read_reply(asking, line);
        if (reply == REPLY_HINT) {
            add_next_hint(&page, asking);
        } else if (reply == REPLY_EXPLAIN && asking->question->exercise->bank->is_published) {
            page_say(&page, STYLE_WARNING, "This bank keeps its answers back.");
        } else if (reply == REPLY_ANSWER && !question_understands(asking->question, line, &error)) {
            page_say(&page, STYLE_WARNING, "Not counted: %s.", error->message);
        } else {
            g_free(asking->given);
            asking->given = g_steal_pointer(&line);
            return reply;
        }
        page_flush(&page, stdout);
    }
}

void page_add_judgement(Page *page, const Result *result)
{
    const bool is_right = result->verdict == VERDICT_PASS;
    g_autoptr(Styled) line =
        styled_new(verdict_style(result->verdict), is_right ? "Right. " : "Wrong. ");
    if (result->findings->len > 0)
        styled_add(line, STYLE_PLAIN, g_array_index(result->findings, Finding, 0).message);
    page_add_styled(page, "", line);
    page_add_mistake(page, result);
}

void page_keep_judgement(Page *page, const Result *result, guint rows_to_come)
{
    if (!result || page_fits(page, rows_to_come + 1))
        return;
    page_add_gap(page);
    page_add_judgement(page, result);
}

void page_add_receipt(Page *page, const char *id, const char *given)
{
    page_say(page, STYLE_PLAIN, "Recorded %s for %s. It is judged when you hand in answers.json.",
             given, id);
}

bool prepare_answer(Invocation *call, Question *question, GError **error)
{
    if (call->bank->is_published)
        return true;
    const Judge *judge = invocation_judge(call, error);
    return judge && question_solve(question, judge, error);
}
