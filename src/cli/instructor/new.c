#include "cli/instructor/commands.h"

#include "author/scaffold.h"
#include "report/command_json.h"
#include "report/page.h"

static char *kind_name, *title;

static bool read_kind(Kind *kind, GError **error)
{
    for (*kind = 0; kind_names[*kind]; ++*kind)
        if (g_str_equal(kind_name ? kind_name : "code", kind_names[*kind]))
            return true;
    return fail(error, FAILURE_USAGE, "--kind takes code, predict or statements");
}

static const SourceLanguage *new_language(const Invocation *call)
{
    g_autoptr(Bank) bank = call->language ? NULL : bank_open(authors_bank_root(call), NULL);
    return bank ? bank->language : call->language ? call->language : OPENCL_LANGUAGE;
}

static void print_text(const Invocation *call, const GPtrArray *paths)
{
    g_auto(Page) page = page_for(stdout);
    for (guint i = paths->len; i-- > 0;)
        page_add(&page, STYLE_PLAIN, "Wrote %s\n", (const char *)paths->pdata[i]);
    g_autofree char *quoted = call->bank_root ? g_shell_quote(call->bank_root) : NULL;
    page_add(&page, STYLE_PLAIN, "Edit them, then run: gpuquiz verify %s%s%s\n", call->args[0],
             quoted ? " --bank " : "", quoted ? quoted : "");
    page_flush(&page, stdout);
}

static int run(Invocation *call, GError **error)
{
    Kind kind = KIND_CODE;
    g_autoptr(GPtrArray) paths = read_kind(&kind, error)
                                     ? scaffold_exercise(authors_bank_root(call), call->args[0],
                                                         kind, new_language(call), title, error)
                                     : NULL;
    if (!paths)
        return FAILURE_USAGE;
    if (call->json)
        print_new_json(call->args[0], paths);
    else
        print_text(call, paths);
    return EXIT_PASSED;
}

static const GOptionEntry options[] = {{"kind", 0, 0, G_OPTION_ARG_FILENAME, &kind_name,
                                        "code (the default), predict or statements", "KIND"},
                                       {"title", 0, 0, G_OPTION_ARG_FILENAME, &title,
                                        "Its title, instead of one made from the id", "TEXT"},
                                       G_OPTION_ENTRY_NULL};

const Command new_command = {"new",   "ID", "Start an exercise, in this bank or a new one.",
                             1,       1,    USES_BANK | USES_LANGUAGE | USES_JSON,
                             options, run};
