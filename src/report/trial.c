#include "report/trial.h"

#include "report/buffers.h"
#include "report/json.h"
#include "report/map.h"
#include "report/setting.h"
#include "report/table.h"
#include "report/terminal.h"
#include "run/vocabulary.h"

enum { FEW_LINES = 4, FEW_ROWS = 12 };

static const SourceLanguage *language_of_trial(const Trial *trial)
{
    return trial->runs[0].file->source->language;
}

// As the setting that would give it.
static char *setting_text(const Argument *argument)
{
    const char *name = argument->parameter.name;
    g_autofree char *size = extent_text(&argument->extent);
    if (argument->parameter.kind == TAKES_SAMPLER)
        return g_strdup(name);
    return g_strconcat(name, *size ? ":" : "", size, "=", argument->value, NULL);
}

static const char *origin(const Argument *argument)
{
    if (!argument_is_buffer(argument) || argument->size_is_given == argument->value_is_given)
        return argument->value_is_given ? "given" : "guessed";
    return argument->size_is_given ? "values guessed" : "size guessed";
}

static void add_row(Table *table, const char *setting, const char *what, const char *whence)
{
    table_add(table, STYLE_CODE, "%s", setting);
    table_add(table, STYLE_PLAIN, "%s", what);
    table_add(table, STYLE_FAINT, "%s", whence);
}

static void add_launch_rows(Table *table, const Trial *trial)
{
    const Setup *setup = trial->setup;
    const Entrant *entrant = &setup->entrants[0];
    g_autofree char *memory = reword(language_of_trial(trial), "local memory");
    for (guint i = 0; i < entrant->kernel->parameter_count; i++) {
        const ParameterOutline *parameter = &entrant->kernel->parameters[i];
        if (parameter->kind != TAKES_LOCAL)
            continue;
        g_autofree char *setting =
            g_strdup_printf("%s:%lu", parameter->name,
                            (entrant->local_bytes[i] + parameter->size - 1) / parameter->size);
        add_row(table, setting, memory, entrant->local_is_given[i] ? "given" : "guessed");
    }
    g_autofree char *global = extent_text(&entrant->global), *local = extent_text(&entrant->local);
    g_autofree char *options = g_strdup_printf("--global %s --local %s", global, local);
    const int given = !!setup->global.dimensions + !!setup->local.dimensions;
    add_row(table, options, "launch",
            (const char *[]){"guessed", "partly guessed", "given"}[given]);
}

void page_add_setup(Page *page, const Trial *trial)
{
    for (guint i = 0; i < trial->count; i++) {
        const TrialRun *run = &trial->runs[i];
        g_autoptr(Styled) launch = launch_text(run->runs.test, 0, run->file->source->language);
        g_autofree char *where = g_strconcat(" (", run->file->source->path, ")", NULL);
        styled_add(launch, STYLE_FAINT, trial->count > 1 ? where : "");
        page_add_styled(page, "", launch);
    }
    g_auto(Table) table = table_of(3, ALIGN_LEFT);
    for (guint i = 0; i < trial->setup->argument_count; i++) {
        const Argument *argument = &trial->setup->arguments[i];
        g_autofree char *setting = setting_text(argument);
        g_autofree char *what = g_strconcat(argument->parameter.type,
                                            !argument_is_buffer(argument)  ? ""
                                            : argument_is_output(argument) ? " output"
                                                                           : " input",
                                            NULL);
        add_row(&table, setting, what, origin(argument));
    }
    add_launch_rows(&table, trial);
    page_add_table(page, "  ", &table);
}

static void add_notes(Page *page, const Trial *trial, Style style, const GPtrArray *notes)
{
    for (guint i = 0; i < notes->len; i++) {
        g_autofree char *note = reword(language_of_trial(trial), notes->pdata[i]);
        page_add_wrapped(page, style, "  ", note);
    }
}

void page_add_doubts(Page *page, const Trial *trial)
{
    add_notes(page, trial, STYLE_ITALIC, trial->doubts);
}

// The run whose findings give the verdict, or NULL.
static const TrialRun *faulty_run(const Trial *trial)
{
    for (guint i = 0; i < trial->count; i++)
        if (trial->runs[i].result->verdict != VERDICT_PASS)
            return &trial->runs[i];
    return NULL;
}

static void add_findings(Page *page, const Source *source, const GArray *findings, guint first,
                         guint end)
{
    for (guint i = first; i < MIN(end, findings->len); i++)
        page_add_finding(page, &g_array_index(findings, Finding, i), source->path, source->text);
}

static void add_counts(Page *page, const Trial *trial, const CaseResult *test)
{
    g_auto(Table) table = table_of(3, ALIGN_RIGHT);
    table_add(&table, STYLE_FAINT, "Traffic");
    for (guint i = 0; i < trial->count; i++)
        table_add(&table, STYLE_FAINT, "%s",
                  trial->runs[i].file == trial->runs[1 - i].file
                      ? trial->runs[i].kernel->name
                      : trial->runs[i].file->source->path);
    for (CountKind kind = 0; kind < COUNT_KINDS; kind++) {
        if (kind == COUNT_ATOMICS || test->counts[kind] == test->reference_counts[kind])
            continue;
        g_autofree char *worded = count_wording(kind, language_of_trial(trial));
        table_add(&table, STYLE_PLAIN, "  %s", worded);
        table_add(&table, STYLE_PLAIN, "%lu", test->counts[kind]);
        table_add(&table, STYLE_PLAIN, "%lu", test->reference_counts[kind]);
    }
    if (table.cells->len > table.columns)
        page_add_table(page, "  ", &table);
    else
        page_say(page, STYLE_FAINT, "  Their traffic is the same.");
}

void page_add_trial_details(Page *page, const Trial *trial, bool whole)
{
    const CaseResult *test = trial->runs[0].result->cases->pdata[0];
    const guint lines = trial->setup->entrants[0].global.dimensions > 1 ? FEW_ROWS : FEW_LINES;
    page_add_setup(page, trial);
    page_add_gap(page);
    page_add_buffers(page, test,
                     (BufferLayout){whole ? G_MAXINT : lines, " (--all shows more)", "other"});
    page_add_printed(page, test->printed);
    if (trial->mismatch.map)
        page_add_map(page, trial->mismatch.map, test->name, language_of_trial(trial));
    if (test->reference_counted)
        add_counts(page, trial, test);
    page_add_gap(page);
    const TrialRun *faulty = faulty_run(trial);
    if (faulty)
        add_findings(page, faulty->file->source, faulty->result->findings, 1, G_MAXUINT);
    page_add_gap(page);
}

static void add_heading(Page *page, Style style, const char *verdict, const char *what)
{
    g_autoptr(Styled) line = styled_new(style, verdict);
    styled_add(line, STYLE_PLAIN, "  ");
    styled_add(line, STYLE_BOLD, what);
    page_add_styled(page, "", line);
}

void page_add_trial_verdict(Page *page, const Trial *trial)
{
    const TrialRun *faulty = faulty_run(trial), *run = faulty ? faulty : trial->runs;
    const Verdict verdict = faulty ? faulty->result->verdict : trial_verdict(trial);
    g_autofree char *what = g_strdup_printf("%s in %s", run->kernel->name, run->file->source->path);
    add_heading(page, verdict_style(verdict),
                verdict == VERDICT_PASS ? "no faults"
                : faulty                ? verdict_names[verdict]
                                        : "differs",
                what);
    if (faulty) {
        add_findings(page, run->file->source, run->result->findings, 0, 1);
    } else if (trial->count > 1) {
        const TrialRun *other = &trial->runs[1];
        page_say(page, STYLE_PLAIN,
                 verdict == VERDICT_PASS ? "  Its outputs agree with those of %s in %s."
                                         : "  If %s in %s is right, then:",
                 other->kernel->name, other->file->source->path);
        g_autoptr(GArray) findings = g_array_copy(trial->mismatch.findings);
        reword_findings(language_of_trial(trial), findings, 0);
        add_findings(page, run->file->source, findings, 0, 1);
    } else {
        page_say(page, STYLE_FAINT,
                 "  Whether the values are right is for you to say, or for --against.");
    }
    page_add_doubts(page, trial);
    add_notes(page, trial, trial->depends_on_order ? STYLE_WARNING : STYLE_FAINT, trial->remarks);
}

void page_add_build_errors(Page *page, const KernelFile *file)
{
    const Verdict verdict = findings_verdict(file->findings);
    add_heading(page, verdict_style(verdict), verdict_names[verdict], file->source->path);
    add_findings(page, file->source, file->findings, 0, G_MAXUINT);
}

static void json_add_run(cJSON *entry, const TrialRun *run)
{
    json_add_text(entry, "kernel", run->kernel->name);
    json_add_text(entry, "file", run->file->source->path);
    report_json_add_findings(entry, run->result->findings, run->file->source->path);
}

void json_add_trial(cJSON *list, const Trial *trial)
{
    cJSON *entry = json_append_object(list);
    json_add_text(entry, "verdict", verdict_names[trial_verdict(trial)]);
    json_add_run(entry, &trial->runs[0]);
    json_add_texts(entry, "doubts", trial->doubts);
    json_add_texts(entry, "notes", trial->remarks);
    cJSON_AddItemToObject(entry, "definition", trial_definition(trial->setup, trial->runs, 0));
    report_json_add_case(cJSON_AddObjectToObject(entry, "case"),
                         trial->runs[0].result->cases->pdata[0]);
    if (trial->count > 1)
        json_add_run(cJSON_AddObjectToObject(entry, "against"), &trial->runs[1]);
    if (trial->mismatch.findings)
        report_json_add_findings(cJSON_AddObjectToObject(entry, "differences"),
                                 trial->mismatch.findings, NULL);
}
