// A newcomer's first screen, which ends in a work folder.
#include "cli/student/tutor.h"

#include "base/text.h"
#include "report/standing.h"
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
    if (!resumes && bank->tracks->len == 0 && bank->language == OPENCL_LANGUAGE &&
        bank_has_language(bank, CUDA_LANGUAGE))
        page_say(
            &page, STYLE_PLAIN,
            "You will write OpenCL C. For CUDA, now or later, run `gpuquiz init --language cuda`.");
    page_add_gap(&page);
    page_say(&page, STYLE_PLAIN, "Press Enter to %s %s, or type another folder's name.",
             resumes ? "carry on in" : "make", folder);
    page_flush(&page, stdout);
}

// NULL when the student leaves.
static char *ask(Console *console, const char *prompt)
{
    static const char *const leaving[] = {"q", "quit", "exit", NULL};
    g_autofree char *line = console_read_line(console, prompt);
    g_autofree char *word = line ? g_ascii_strdown(line, -1) : NULL;
    return word && !g_strv_contains(leaving, word) ? g_steal_pointer(&line) : NULL;
}

// The index of a name that the student gives by number or in words, or -1 when they leave. Enter
// alone gives `usual`.
static int ask_choice(Console *console, const char *prompt, const GPtrArray *names, guint usual)
{
    while (true) {
        g_autofree char *line = ask(console, prompt);
        if (!line || !*line)
            return line ? (int)usual : -1;
        guint64 number = 0;
        if (g_ascii_string_to_unsigned(line, 10, 1, names->len, &number, NULL))
            return (int)number - 1;
        for (guint i = 0; i < names->len; i++)
            if (g_ascii_strcasecmp(line, names->pdata[i]) == 0)
                return (int)i;
        printf("Type a number from 1 to %u.\n", names->len);
    }
}

static bool ask_language(Console *console, const Bank *bank, WorkChoices *choices)
{
    g_auto(Page) page = page_for(stdout);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    page_add(&page, STYLE_PLAIN, "\n");
    page_say(&page, STYLE_PLAIN, "Which language do you want to write? Neither needs a GPU.");
    FOR_EACH_LANGUAGE (language) {
        if (!bank_has_language(bank, language))
            return true;
        g_ptr_array_add(keys, (gpointer)language->key);
        page_add(&page, STYLE_PLAIN, "  %u  %s\n", keys->len, language->name);
    }
    page_flush(&page, stdout);
    g_autofree char *prompt =
        g_strdup_printf("Language (Enter for %u): ", (guint)bank->language->index + 1);
    const int index = ask_choice(console, prompt, keys, bank->language->index);
    choices->language = index < 0 ? NULL : &source_languages[index];
    return index >= 0;
}

// Also asks for the language, where the track leaves it open. False when the student leaves.
static bool ask_track(Console *console, const Bank *bank, WorkChoices *choices)
{
    g_auto(Page) page = page_for(stdout);
    page_add(&page, STYLE_PLAIN, "\n");
    page_say(&page, STYLE_PLAIN,
             "Choose a track. `gpuquiz track` changes it later, and keeps your work.");
    page_add_tracks(&page, bank);
    page_flush(&page, stdout);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < bank->tracks->len; i++)
        g_ptr_array_add(names, ((const Track *)bank->tracks->pdata[i])->name);
    g_ptr_array_add(names, (gpointer)WHOLE_COURSE);
    const int index = ask_choice(console, "Track (Enter for 1): ", names, 0);
    if (index < 0)
        return false;
    choices->track = names->pdata[index];
    const Track *track = bank_track(bank, choices->track);
    return choices->language || (track && track->language) || ask_language(console, bank, choices);
}

// NULL when the student declines. Some take the question for one of yes or no.
static char *ask_folder(Console *console, const char *offered)
{
    static const char *const yes[] = {"", "y", "yes", NULL};
    static const char *const no[] = {"n", "no", NULL};
    g_autofree char *line = ask(console, "Work folder: ");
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
        WorkChoices choices = {.language = call->language};
        if (call->bank->tracks->len > 0 && !ask_track(console, call->bank, &choices))
            return false;
        guint added = 0;
        g_clear_pointer(&work, work_free);
        work = work_init(folder, call->bank, choices, &added, error);
    }
    if (!work)
        return false;
    // From here on the folder says which bank it is.
    g_clear_pointer(&call->bank, bank_free);
    work_free(call->work);
    call->work = g_steal_pointer(&work);
    return true;
}
