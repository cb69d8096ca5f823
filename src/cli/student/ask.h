// Takes a student's reply to a question that is on the screen.
#pragma once

#include "cli/student/commands.h"
#include "cli/student/console.h"

typedef enum {
    REPLY_ANSWER,
    REPLY_HINT,
    REPLY_EXPLAIN,
    REPLY_NEXT,
    REPLY_QUIT,
    REPLY_LESSON,
    REPLY_LIST
} Reply;

typedef struct {
    Console *console;
    const Question *question;
    bool can_browse; // the lesson and the list are on offer
    guint hints;     // how many have been shown
    char *given;     // the latest answer
} Asking;

void asking_clear(Asking *asking);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Asking, asking_clear)

// Solves the question, unless its bank is published.
bool prepare_answer(Invocation *call, Question *question, GError **error);
// What an answer looks like, such as "a letter".
const char *wanted_form(const Question *question);
// What may be typed.
void page_add_replies(Page *page, const Asking *asking);
// Gives hints, and asks again after what it cannot read, until there is another reply.
Reply ask_for_reply(Asking *asking);

// Right or wrong, and the mistake if it is a known one.
void page_add_judgement(Page *page, const Result *result);
// Says it again where what was added since has pushed it off the screen. `result` may be NULL.
void page_keep_judgement(Page *page, const Result *result, guint rows_to_come);
void page_add_receipt(Page *page, const char *id, const char *given);
