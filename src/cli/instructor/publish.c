#include "cli/instructor/commands.h"

#include "author/publish.h"
#include "base/text.h"
#include "report/command_json.h"
#include "report/page.h"

static void print_text(const char *folder, const GPtrArray *ids, const GPtrArray *solved)
{
    g_auto(Page) page = page_for(stdout);
    page_add(&page, STYLE_PLAIN, "Published %u exercise%s in %s\n", ids->len, text_plural(ids->len),
             folder);
    if (solved->len > 0) {
        g_autofree char *all = g_strjoinv(", ", (char **)solved->pdata);
        page_add_wrapped(&page, STYLE_WARNING, "",
                         "Every student can read the stock bank, which ships with the solution of "
                         "an exercise that has the same id or kernel as:");
        page_add_wrapped(&page, STYLE_PLAIN, "  ", all);
    }
    page_flush(&page, stdout);
}

static int run(Invocation *call, GError **error)
{
    const char *folder = call->args[0];
    if (call->judging.outputs_only)
        return fail(error, FAILURE_USAGE,
                    "publishing needs the inspector's results; leave out --outputs-only");
    g_autoptr(GPtrArray) ids = select_for_author(call, call->args + 1, error);
    if (!ids || !publication_check_folder(call->bank, folder, error))
        return FAILURE_USAGE;
    if (ids->len == 0)
        return fail(error, FAILURE_USAGE, "%s has no exercises", call->bank->root);
    g_autoptr(GHashTable) files = publication_new(call->judge, call->bank, ids, call->jobs, error);
    if (!files || !publication_write(files, folder, error))
        return FAILURE_USAGE;
    g_autoptr(GPtrArray) solved = ids_solved_in_stock(call->bank, ids);
    (call->json ? print_publish_json : print_text)(folder, ids, solved);
    return EXIT_PASSED;
}

const Command publish_command = {"publish",
                                 "DIR [ID|TOPIC...]",
                                 "Write the students' copy of a bank, without its answers.",
                                 1,
                                 ANY_NUMBER,
                                 USES_BANK | USES_LANGUAGE | USES_JUDGE | USES_SEED | USES_JOBS |
                                     USES_JSON,
                                 .run = run};
