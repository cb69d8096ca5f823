// A newcomer's first screen, which ends in a work folder.
#include "cli/student/tutor.h"

#include "base/text.h"
#include "study/init.h"
#include "study/last_folder.h"

// The folder that the student was last in, if it is of the bank that is wanted now.
static char *folder_to_resume(Invocation *call)
{
    g_autofree char *folder = call->work_root ? NULL : work_last_folder();
    g_autoptr(Work) last = folder ? work_open(folder, NULL) : NULL;
    const bool suits = last && last->is_initialised &&
                       (!invocation_bank_root(call) || work_is_of_bank(last, call->bank));
    return suits ? g_steal_pointer(&folder) : NULL;
}

static void greet(const Bank *bank, const char *folder, bool resumes)
{
    g_auto(Page) page = page_for(stdout);
    page_say(&page, STYLE_BOLD, "Welcome%s to gpuquiz.", resumes ? " back" : "");
    if (!resumes)
        page_say(
            &page, STYLE_PLAIN,
            "This course has %u exercise%s in GPU programming, each judged by running it. Your "
            "kernels and your progress go in a work folder. Have an editor ready in "
            "another window.",
            bank->ids->len, text_plural(bank->ids->len));
    if (!resumes && bank->language == OPENCL_LANGUAGE && bank_has_language(bank, CUDA_LANGUAGE))
        page_say(
            &page, STYLE_PLAIN,
            "You will write OpenCL C. For CUDA, now or later, run `gpuquiz init --language cuda`.");
    page_add_gap(&page);
    page_say(&page, STYLE_PLAIN, "Press Enter to %s %s, or type another folder's name.",
             resumes ? "carry on in" : "make", folder);
    page_flush(&page, stdout);
}

// NULL when the student declines. Some take the question for one of yes or no.
static char *ask_folder(Console *console, const char *offered)
{
    static const char *const yes[] = {"", "y", "yes", NULL};
    static const char *const no[] = {"n", "no", "q", "quit", "exit", NULL};
    g_autofree char *line = console_read_line(console, "Work folder: ");
    if (!line)
        return NULL;
    g_autofree char *word = g_ascii_strdown(line, -1);
    if (g_strv_contains(no, word))
        return NULL;
    if (g_strv_contains(yes, word))
        return g_strdup(offered);
    if (g_str_equal(line, "~") || g_str_has_prefix(line, "~/"))
        return g_build_filename(g_get_home_dir(), line + 1, NULL);
    return g_steal_pointer(&line);
}

bool offer_work_folder(Invocation *call, Console *console, GError **error)
{
    g_autofree char *last = folder_to_resume(call);
    const char *offered = last ? last : call->work_root ? call->work_root : USUAL_WORK_FOLDER;
    greet(call->bank, offered, last != NULL);
    g_autofree char *folder = ask_folder(console, offered);
    if (!folder)
        return false;
    g_autoptr(Work) work = work_open(folder, NULL);
    if (!work || !work->is_initialised) {
        guint added = 0;
        g_clear_pointer(&work, work_free);
        work = work_init(folder, call->bank, NULL, call->language, &added, error);
    }
    if (!work)
        return false;
    // From here on the folder says which bank it is.
    g_clear_pointer(&call->bank, bank_free);
    work_free(call->work);
    call->work = g_steal_pointer(&work);
    return true;
}
