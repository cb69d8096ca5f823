// `try`: checks a kernel that has no exercise.
#include "cli/student/commands.h"
#include "cli/student/profile.h"
#include "cli/student/scroll.h"
#include "cli/student/trace.h"

#include "author/scaffold.h"
#include "report/json.h"
#include "report/trial.h"
#include "study/saves.h"

#include <string.h>
#include <unistd.h>

static Wishes wishes;
static char *kernel_name, *against, *save_as;
static gboolean profiles, traces, watches, shows_all;

// One reading of the files, with a trial for each kernel that is to be tried.
typedef struct {
    KernelFile *file, *other;
    GPtrArray *trials;
    GPtrArray *refusals; // text: why some of a file's several kernels could not be tried
} Round;

static void round_clear(Round *round)
{
    g_clear_pointer(&round->trials, g_ptr_array_unref);
    g_clear_pointer(&round->refusals, g_ptr_array_unref);
    g_clear_pointer(&round->file, kernel_file_free);
    g_clear_pointer(&round->other, kernel_file_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Round, round_clear)

static const KernelFile *unbuilt_file(const Round *round)
{
    if (round->file->findings->len > 0)
        return round->file;
    return round->other && round->other->findings->len > 0 ? round->other : NULL;
}

// --against names a file, or another kernel of the same file.
static bool is_against_a_file(void)
{
    return against && (strpbrk(against, "./") || g_file_test(against, G_FILE_TEST_IS_REGULAR));
}

static const KernelOutline *rival_of(const Round *round, const KernelOutline *kernel,
                                     GError **error)
{
    if (!round->other)
        return kernel_file_find(round->file, against, error);
    return kernel_file_find(round->other, round->other->kernels->len == 1 ? NULL : kernel->name,
                            error);
}

static bool add_trial(Round *round, const Judge *judge, const KernelOutline *kernel, GError **error)
{
    const TrialKernel kernels[] = {{round->file, kernel},
                                   {round->other ? round->other : round->file,
                                    against ? rival_of(round, kernel, error) : NULL}};
    Trial *trial = *error ? NULL : trial_run(judge, kernels, against ? 2 : 1, &wishes, error);
    if (trial)
        g_ptr_array_add(round->trials, trial);
    return trial != NULL;
}

static bool check_settings(const KernelOutline *kernels, guint count, GError **error)
{
    for (char **setting = wishes.settings; *setting; setting++) {
        bool fits = false;
        for (guint i = 0; i < count; i++)
            fits |= setting_fits(*setting, &kernels[i]);
        if (!strpbrk(*setting, ":="))
            return fail(
                error, FAILURE_USAGE,
                "\"%s\" is no setting; write NAME=VALUE or NAME:SIZE. To compare two files, "
                "use --against",
                *setting);
        if (!fits)
            return fail(error, FAILURE_USAGE, "%s: %s has no parameter of this name", *setting,
                        count == 1 ? kernels->name : "the file");
    }
    return true;
}

static bool try_kernels(Round *round, const Judge *judge, GError **error)
{
    const GArray *all = round->file->kernels;
    if (kernel_name || all->len < 2 || profiles || traces || save_as ||
        (against && !round->other)) {
        const KernelOutline *kernel = kernel_file_find(round->file, kernel_name, error);
        return kernel && check_settings(kernel, 1, error) && add_trial(round, judge, kernel, error);
    }
    if (!check_settings(&g_array_index(all, KernelOutline, 0), all->len, error))
        return false;
    for (guint i = 0; i < all->len; i++) {
        const KernelOutline *kernel = &g_array_index(all, KernelOutline, i);
        g_autoptr(GError) cause = NULL;
        if (!add_trial(round, judge, kernel, &cause))
            notes_add(round->refusals, "%s was not tried: %s", kernel->name, cause->message);
    }
    return true;
}

static bool round_run(Round *round, const Invocation *call, GError **error)
{
    round->trials = g_ptr_array_new_with_free_func((GDestroyNotify)trial_free);
    round->refusals = g_ptr_array_new_with_free_func(g_free);
    round->file = kernel_file_open(call->judge, call->args[0], call->language, &wishes, error);
    if (!round->file)
        return false;
    if (is_against_a_file())
        round->other = kernel_file_open(call->judge, against, call->language, &wishes, error);
    return !*error && (unbuilt_file(round) || try_kernels(round, call->judge, error));
}

static int round_status(const Round *round)
{
    Verdict verdict =
        unbuilt_file(round) ? findings_verdict(unbuilt_file(round)->findings) : VERDICT_PASS;
    for (guint i = 0; i < round->trials->len; i++)
        verdict = verdict_first(verdict, trial_verdict(round->trials->pdata[i]));
    return verdict == VERDICT_PASS && round->refusals->len ? (int)FAILURE_USAGE
                                                           : verdict_status(verdict);
}

static void add_profile(Page *page, const Trial *trial, cJSON *json)
{
    const TrialRun *run = trial->runs;
    const Run *other = trial->count > 1 ? trial->runs[1].runs.runs[RUN_IN_ORDER] : NULL;
    g_autoptr(Profile) profile =
        profile_case(run->file->program, run->runs.test, run->starts,
                     other && other->findings->len == 0 ? &other->facts : NULL);
    if (json) {
        cJSON_AddItemToObject(json, "profile",
                              profile_json(profile, run->file->source, default_card()));
        return;
    }
    page_add_setup(page, trial);
    page_add_gap(page);
    page_add_profile(page, profile, run->file->source, default_card());
}

static void print_json(const Round *round)
{
    g_autoptr(cJSON) root = report_json_new();
    const KernelFile *built = unbuilt_file(round) ? unbuilt_file(round) : round->file;
    report_json_add_findings(root, built->findings, built->source->path);
    cJSON *list = cJSON_AddArrayToObject(root, "kernels");
    for (guint i = 0; i < round->trials->len; i++)
        json_add_trial(list, round->trials->pdata[i]);
    json_add_texts(root, "not_tried", round->refusals);
    if (profiles && round->trials->len > 0)
        add_profile(NULL, round->trials->pdata[0], root);
    (watches ? report_json_print_line : report_json_print)(root);
}

// The verdicts are apart, so that they can stay in view.
static void add_round(Page *details, Page *verdicts, const Round *round)
{
    if (unbuilt_file(round))
        page_add_build_errors(verdicts, unbuilt_file(round));
    for (guint i = 0; i < round->trials->len; i++) {
        if (profiles)
            add_profile(details, round->trials->pdata[i], NULL);
        else
            page_add_trial_details(details, round->trials->pdata[i], shows_all);
        page_add_gap(details);
        page_add_trial_verdict(verdicts, round->trials->pdata[i]);
    }
    for (guint i = 0; i < round->refusals->len; i++)
        page_add_wrapped(verdicts, STYLE_WARNING, "", round->refusals->pdata[i]);
}

static int print_round(const Invocation *call, const Round *round)
{
    g_auto(Page) details = page_for(stdout), verdicts = page_for(stdout);
    if (call->json)
        print_json(round);
    else
        add_round(&details, &verdicts, round);
    page_flush(&details, stdout);
    page_flush(&verdicts, stdout);
    return round_status(round);
}

static int trace_trial(const Invocation *call, const Trial *trial, Console *console, GError **error)
{
    const TrialRun *run = trial->runs;
    const bool is_faulty = run->result->verdict != VERDICT_PASS;
    g_autoptr(Tracer) tracer =
        tracer_new(run->file->program, run->file->source->text, run->runs.test, run->starts,
                   inspector_target(&run->runs, is_faulty ? run->runs.decision.run : RUN_IN_ORDER));
    tracer_begin(tracer, is_faulty ? run->result->findings : NULL,
                 trial->mismatch.findings ? &trial->mismatch : NULL);
    g_auto(Page) page = page_for(stdout);
    if (!call->json && !console) {
        page_add_setup(&page, trial);
        page_add_doubts(&page, trial);
        page_add_gap(&page);
    }
    // The trace takes the whole screen, which would hide that its fault may come of a guess.
    g_autoptr(Console) own =
        !console && trial->doubts->len > 0 && trace_is_interactive(call) ? console_open() : NULL;
    if (own)
        console_page_through(&page, "Enter: trace");
    else
        page_flush(&page, stdout);
    return show_trace(call, tracer, run->file->source->path, own ? own : console, error);
}

static bool save_trial(const Invocation *call, const Trial *trial, GError **error)
{
    const TrialRun *run = trial->runs;
    g_autofree char *starter = kernel_file_starter(run->file, run->kernel);
    g_autoptr(cJSON) definition = trial_definition(trial->setup, run, 0);
    const char *obstacle = !starter
                               ? "the kernel's body comes from a macro, so no starter can be made"
                               : trial_obstacle(trial);
    if (obstacle)
        return fail(error, FAILURE_USAGE, "not saved: %s", obstacle);
    const char *root = authors_bank_root(call);
    g_autoptr(GPtrArray) paths =
        scaffold_from_kernel(root, save_as, definition, run->file->source, starter, error);
    g_auto(Page) page = page_for(call->json ? stderr : stdout);
    for (guint i = 0; paths && i < paths->len; i++)
        page_say(&page, STYLE_PLAIN, "Wrote %s", (const char *)paths->pdata[i]);
    g_autofree char *quoted = g_shell_quote(root);
    if (paths)
        page_say(&page, STYLE_PLAIN, "Write its prompt, then run: gpuquiz verify %s --bank %s",
                 save_as, quoted);
    page_flush(&page, call->json ? stderr : stdout);
    return paths != NULL;
}

static void draw(const Page *details, const Page *verdicts, Scroll *scroll)
{
    g_auto(Page) page = screen_page(), keys = page_for(stdout);
    page_add_keys(&keys, (const char *const[]){"d trace", profiles ? "p outputs" : "p profile",
                                               "q quit", NULL});
    page_add_scrolled(&page, scroll, verdicts, details, &keys);
    page_flush(&page, stdout);
}

// The trial that a key is about: the first with a fault, or else the first.
static const Trial *telling_trial(const Round *round)
{
    for (guint i = 0; i < round->trials->len; i++)
        if (trial_verdict(round->trials->pdata[i]) != VERDICT_PASS)
            return round->trials->pdata[i];
    return round->trials->len ? round->trials->pdata[0] : NULL;
}

// Shows a round until the next save. False when the user quits.
static bool show_round(const Invocation *call, Console *console, Saves *saves)
{
    g_auto(Round) round = {0};
    g_autoptr(GError) error = NULL;
    const bool has_run = round_run(&round, call, &error);
    g_auto(Page) details = page_for(stdout), verdicts = page_for(stdout);
    if (has_run)
        add_round(&details, &verdicts, &round);
    else
        page_add_wrapped(&verdicts, STYLE_WARNING, "", error->message);
    Scroll scroll = {0};
    for (int key = KEY_REDRAW; key != KEY_QUIT; key = console_poll_key(0)) {
        g_auto(Page) now = page_for(stdout);
        profiles ^= key == 'p';
        if (key == 'p' || now.columns != details.columns || now.rows != details.rows)
            return true;
        g_autoptr(GError) trouble = NULL;
        if (key == 'd' && telling_trial(&round))
            trace_trial(call, telling_trial(&round), console, &trouble);
        if (trouble)
            page_add_wrapped(&verdicts, STYLE_WARNING, "", trouble->message);
        if (scroll_by_key(&scroll, key) || key == KEY_REDRAW || key == 'd')
            draw(&details, &verdicts, &scroll);
        if (saves_wait(saves, STDIN_FILENO).of_focus)
            return true;
    }
    return false;
}

static int watch(const Invocation *call, GError **error)
{
    g_autoptr(Saves) saves = saves_new();
    saves_focus(saves, call->args[0]);
    if (has_terminal() && !call->json) {
        g_autoptr(Console) console = console_open();
        console_want_keys();
        while (show_round(call, console, saves))
            continue;
        return EXIT_PASSED;
    }
    for (bool is_saved = true, is_first = true; has_reader();
         is_saved = saves_wait(saves, -1).of_focus) {
        g_auto(Round) round = {0};
        g_autoptr(GError) cause = NULL;
        if (is_saved && round_run(&round, call, is_first ? error : &cause))
            print_round(call, &round);
        if (*error)
            return FAILURE_USAGE;
        g_auto(Page) page = page_for(stderr);
        page_add_lines(&page, STYLE_PLAIN, "gpuquiz: ", cause ? cause->message : "");
        page_flush(&page, stderr);
        is_first = false;
    }
    return EXIT_PASSED;
}

static int run(Invocation *call, GError **error)
{
    if (traces + (save_as != NULL) + (watches || profiles) > 1)
        return fail(error, FAILURE_USAGE,
                    "--trace and --save go with none of --trace, --save, --profile and --watch");
    wishes.settings = call->args + 1;
    call->judging.outputs_only = false;
    if (!invocation_judge(call, error))
        return FAILURE_MACHINE;
    if (watches)
        return watch(call, error);
    g_auto(Round) round = {0};
    if (!round_run(&round, call, error))
        return FAILURE_USAGE;
    if (traces && round.trials->len > 0)
        return trace_trial(call, round.trials->pdata[0], NULL, error);
    const int status = print_round(call, &round);
    if (save_as && round.trials->len > 0 && !save_trial(call, round.trials->pdata[0], error))
        return FAILURE_USAGE;
    return status;
}

static const GOptionEntry options[] = {
    {"kernel", 'k', 0, G_OPTION_ARG_STRING, &kernel_name, "Try only this kernel of the file",
     "NAME"},
    {"global", 'g', 0, G_OPTION_ARG_STRING, &wishes.global,
     "Launch this many work-items in all: 1024, 64x48", "SIZE"},
    {"local", 'l', 0, G_OPTION_ARG_STRING, &wishes.local,
     "Launch work-groups (blocks) of this size", "SIZE"},
    {"define", 'D', 0, G_OPTION_ARG_STRING_ARRAY, &wishes.defines, "Define a macro", "NAME=NUMBER"},
    {"against", 0, 0, G_OPTION_ARG_FILENAME, &against,
     "Compare with this file, or this kernel of the same file", "OTHER"},
    {"all", 0, 0, G_OPTION_ARG_NONE, &shows_all, "Show more than the start of each buffer", NULL},
    {"profile", 0, 0, G_OPTION_ARG_NONE, &profiles, "Show what each line costs", NULL},
    {"watch", 0, 0, G_OPTION_ARG_NONE, &watches, "Try it again on each save", NULL},
    {"save", 0, 0, G_OPTION_ARG_FILENAME, &save_as, "Save the set-up as a new exercise", "ID"},
    {"trace", 0, 0, G_OPTION_ARG_NONE, &traces, "Follow it line by line; the next options ask more",
     NULL},
    G_OPTION_ENTRY_NULL};

const Command try_command = {"try",
                             "FILE [NAME=VALUE...] [NAME:SIZE...]",
                             "Check a kernel of your own, which needs no exercise.",
                             1,
                             ANY_NUMBER,
                             USES_BANK | USES_LANGUAGE | USES_SEED | USES_JSON,
                             options,
                             run,
                             trace_options};
