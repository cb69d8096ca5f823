#include "judge/program.h"

#include "bank/own_plan.h"
#include "judge/run_cache.h"

#include <string.h>

enum { MOST_SESSIONS = 8 };
#define TRUSTED_ALLOWANCE (STEPS_PER_SECOND * 40)

// The source under one set of defines.
typedef struct {
    char *text; // NULL when it could not be translated
    GArray *findings;
} Expansion;

typedef struct {
    const char *text;
    const Device *device;
    bool optimised, is_traced;
    Session *session;
    bool is_finished;
    ProgramFacts facts;
    GArray *findings; // of a failed build
} Build;

struct Program {
    const Judge *judge;
    char *source;
    guint32 language;
    bool remembered;
    GHashTable *expansions; // by defines
    GPtrArray *builds;
};

static void expansion_free(gpointer data)
{
    Expansion *expansion = data;
    g_free(expansion->text);
    g_array_unref(expansion->findings);
    g_free(expansion);
}

static void build_free(gpointer data)
{
    Build *build = data;
    session_free(build->session);
    g_array_unref(build->findings);
    g_free(build);
}

Program *program_new(const Judge *judge, const char *source, guint32 language, bool remembered)
{
    Program *program = g_new(Program, 1);
    *program = (Program){judge,
                         g_strdup(source),
                         language,
                         remembered,
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, expansion_free),
                         g_ptr_array_new_with_free_func(build_free)};
    return program;
}

static Program *program_of(const Judge *judge, const Source *source, guint32 version,
                           bool remembered)
{
    const guint32 number = source->language->number;
    return program_new(judge, source->text, number ? number : version, remembered);
}

Program *program_of_probe(const Judge *judge, const Claim *claim)
{
    return program_of(judge, claim->source, claim->opencl_version, true);
}

Program *program_of_bank(const Judge *judge, const Exercise *exercise, const Source *source)
{
    return source ? program_of(judge, source, exercise->opencl_version, true) : NULL;
}

Program *program_of_submission(const Judge *judge, const Exercise *exercise, const Source *source)
{
    return program_of(judge, source, exercise->opencl_version, false);
}

const SourceLanguage *program_language(const Program *program)
{
    return source_language_numbered(program->language);
}

const Device *program_device(const Program *program, const Device *device)
{
    return judge_device_in(program->judge, device, program_language(program));
}

const Judge *program_judge(const Program *program)
{
    return program->judge;
}

void program_rest(Program *program)
{
    g_ptr_array_set_size(program->builds, 0);
    g_hash_table_remove_all(program->expansions);
}

void program_free(Program *program)
{
    if (!program)
        return;
    g_ptr_array_unref(program->builds);
    g_hash_table_unref(program->expansions);
    g_free(program->source);
    g_free(program);
}

static bool includes_warp_header(const char *text)
{
    return text && strstr(text, "\n#pragma gpuquiz warps");
}

// A card's driver compiles the PTX that the inspector's compiler makes. If there is none, that is
// no fault of the kernel's, which the inspector can still judge.
static char *make_ptx(const Program *program, const char *text, const Device *card,
                      GArray *findings)
{
    g_autoptr(Session) session = driver_session(program->judge->machine->inspector);
    const Request request = {.kind = REQUEST_TRANSLATE,
                             .language = program->language,
                             .capability = card->info.capability};
    char *ptx = session_translate(session, &request, text, findings);
    for (guint i = 0; i < findings->len; i++)
        g_array_index(findings, Finding, i).verdict = VERDICT_UNSUPPORTED;
    return ptx;
}

// Takes the session.
static Build *add_build(Program *program, const char *text, Target target, Session *session)
{
    if (program->builds->len == MOST_SESSIONS)
        g_ptr_array_remove_index(program->builds, 0);
    Build *build = g_new(Build, 1);
    *build = (Build){text,
                     target.device,
                     target.optimised,
                     target.question != NULL,
                     session,
                     .findings = findings_new()};
    const Request request = {.kind = REQUEST_BUILD,
                             .device = target.device ? target.device->index : 0,
                             .language = program->language,
                             .optimised = target.optimised,
                             .traced = build->is_traced,
                             .warps = includes_warp_header(text)};
    const bool needs_ptx = target.device && device_is_card(target.device);
    g_autofree char *ptx =
        needs_ptx ? make_ptx(program, text, target.device, build->findings) : NULL;
    build->is_finished = needs_ptx && !ptx;
    if (!build->is_finished)
        session_start_build(build->session, &request, ptx ? ptx : text);
    g_ptr_array_add(program->builds, build);
    return build;
}

// Findings name and quote the lines that an editor shows, whatever the file's own #line claims.
static char *without_line_directives(const char *source)
{
    if (!strstr(source, "line"))
        return g_strdup(source);
    g_autoptr(GRegex) directive = g_regex_new("^\\h*#\\h*line\\h+\\d+\\b(\\h+\"[^\"\\n]*\")?",
                                              G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(directive, source, -1, 0, "", 0, NULL);
}

static const Expansion *expand(Program *program, const char *defines)
{
    Expansion *expansion = g_hash_table_lookup(program->expansions, defines);
    if (expansion)
        return expansion;
    expansion = g_new(Expansion, 1);
    expansion->findings = findings_new();
    g_autofree char *own = without_line_directives(program->source);
    g_autofree char *source = g_strconcat(defines, "#line 1\n", own, NULL);
    g_autoptr(Session) session = driver_session(program->judge->machine->inspector);
    const Request request = {.kind = REQUEST_TRANSLATE, .language = program->language};
    expansion->text = session_translate(session, &request, source, expansion->findings);
    g_hash_table_insert(program->expansions, g_strdup(defines), expansion);
    // It will be inspected next, and this session is at hand.
    if (expansion->text && !program->judge->options.outputs_only)
        add_build(program, expansion->text, (Target){0}, g_steal_pointer(&session));
    return expansion;
}

bool program_uses_warps(Program *program, const Case *test)
{
    return includes_warp_header(expand(program, test->defines)->text);
}

static Build *start_build(Program *program, const char *text, Target target)
{
    for (guint i = 0; i < program->builds->len; i++) {
        Build *build = program->builds->pdata[i];
        if (build->device != target.device || build->optimised != target.optimised ||
            build->is_traced != (target.question != NULL) || !g_str_equal(build->text, text))
            continue;
        if (!build->is_finished || build->findings->len > 0 || session_is_alive(build->session))
            return build;
        g_ptr_array_remove_index(program->builds, i);
        break;
    }
    return add_build(program, text, target,
                     target.device ? device_session(target.device)
                                   : driver_session(program->judge->machine->inspector));
}

static const Build *find_build(Program *program, const char *text, Target target)
{
    Build *build = start_build(program, text, target);
    if (!build->is_finished)
        session_finish_build(build->session, &build->facts, build->findings);
    build->is_finished = true;
    return build;
}

void program_outline(Program *program, const char *defines, GArray *kernels, GArray *findings)
{
    const Expansion *expansion = expand(program, defines);
    const Build *build = expansion->text ? find_build(program, expansion->text, (Target){0}) : NULL;
    const GArray *failure = build ? build->findings : expansion->findings;
    g_array_append_vals(findings, failure->data, failure->len);
    if (build && failure->len == 0)
        session_outline(build->session, kernels, findings);
}

// The judge keeps all values as OpenCL lays them out.
static Run *run_repacked(Session *session, const Request *request, const Plan *plan, Abi abi,
                         double seconds)
{
    g_autoptr(Plan) packed = plan_repack(plan, abi);
    Run *run = session_run(session, request, packed, seconds);
    for (guint i = 0; i < run->buffers->len; i++) {
        g_autoptr(GBytes) result = run->buffers->pdata[i];
        run->buffers->pdata[i] = type_repack(plan_buffer(packed, i)->type, ABI_OPENCL, result);
    }
    return run;
}

static Run *failed_run(const GArray *findings)
{
    Run *run = run_new();
    g_array_append_vals(run->findings, findings->data, findings->len);
    return run;
}

static Run *run_plan(Program *program, const Case *test, const Plan *plan, Target target)
{
    const Expansion *expansion = expand(program, test->defines);
    if (target.device && !target.may_emulate_warps && !device_has_warps(target.device) &&
        includes_warp_header(expansion->text)) {
        Run *refused = run_new();
        findings_add(refused->findings, VERDICT_UNSUPPORTED, 0,
                     "Warp calls need an NVIDIA GPU, or the inspector and a case that fits it.");
        return refused;
    }
    const Build *build = expansion->text ? find_build(program, expansion->text, target) : NULL;
    // Only the inspector's compiler says what is a build error, so it is asked when a device's
    // fails.
    if (build && build->findings->len > 0 &&
        find_build(program, expansion->text, (Target){0})->findings->len > 0)
        target = (Target){0};
    build = build ? find_build(program, expansion->text, target) : NULL;
    const GArray *failure = build ? build->findings : expansion->findings;
    if (!build || failure->len > 0)
        return failed_run(failure);
    const Request request = {.kind = REQUEST_RUN,
                             .warps = build->facts.uses_warps,
                             .guarded = target.device &&
                                        (!test->inspect || program->judge->options.outputs_only),
                             .schedule = target.schedule,
                             .precision = target.precision,
                             .errs_everywhere = target.errs_everywhere,
                             .measures = target.measures,
                             .profiles = target.profiles,
                             .steps = target.steps,
                             .question = target.question ? *target.question : (TraceQuestion){0}};
    Run *run = run_repacked(build->session, &request, plan, program_language(program)->abi,
                            target.seconds);
    run->program = build->facts;
    return run;
}

static void follow_swaps(const Case *test, GPtrArray **list)
{
    g_autoptr(GPtrArray) by_storage = *list;
    *list = bytes_list_new();
    for (guint i = 0; i < MIN(by_storage->len, test->buffers->len); i++)
        g_ptr_array_add(*list, g_bytes_ref(by_storage->pdata[case_end(test, i)]));
}

static Target with_defaults(const Judge *judge, Target target)
{
    target.steps = target.steps ? target.steps : TRUSTED_ALLOWANCE;
    if (!target.device) // steps end its runs; this only catches the tool itself hanging
        target.seconds = 60 + (double)target.steps * 50 / STEPS_PER_SECOND;
    else if (target.seconds == 0)
        target.seconds = judge->options.timeout;
    target.optimised = target.device && (target.optimised || !device_is_pocl(target.device));
    return target;
}

void program_build_ahead(Program *program, const Case *test, Target target)
{
    target.device = program_device(program, target.device);
    if (!target.device || program->builds->len + 1 >= MOST_SESSIONS)
        return;
    const char *text = expand(program, test->defines)->text;
    if (text && server_is_ready(target.device->driver->server))
        start_build(program, text, with_defaults(program->judge, target));
}

// What did not change need not be held twice.
static void share_unchanged_buffers(Run *run, const Plan *plan)
{
    for (guint i = 0; i < run->buffers->len; i++) {
        if (g_bytes_equal(run->buffers->pdata[i], plan->starts->pdata[i])) {
            g_bytes_unref(run->buffers->pdata[i]);
            run->buffers->pdata[i] = g_bytes_ref(plan->starts->pdata[i]);
        }
    }
}

Run *program_run(Program *program, const Case *test, const Plan *stage, const GPtrArray *starts,
                 Target target)
{
    if (stage == test->main && own_plan_faults(test))
        return failed_run(own_plan_faults(test));
    target = with_defaults(program->judge, target);
    g_autoptr(Plan) plan = case_plan(test, stage, starts);
    // A checker's inputs are a submission's outputs, which are no business of the cache.
    g_autofree char *key =
        program->remembered && !target.profiles && !target.question && stage != test->checker
            ? run_cache_key(program->judge, program->source, program->language, test->defines, plan,
                            &target)
            : NULL;
    Run *run = key ? run_cache_get(key, plan) : NULL;
    if (!run) {
        run = run_plan(program, test, plan, target);
        share_unchanged_buffers(run, plan);
        if (key)
            run_cache_put(key, run, plan);
    }
    if (stage == test->main) {
        follow_swaps(test, &run->buffers);
        follow_swaps(test, &run->marks);
    }
    return run;
}

void run_borrow_marks(Run *run, const Run *inspected)
{
    if (!inspected || run->buffers->len == 0 || run->marks->len > 0)
        return;
    for (guint i = 0; i < inspected->marks->len; i++)
        g_ptr_array_add(run->marks, g_bytes_ref(inspected->marks->pdata[i]));
}
