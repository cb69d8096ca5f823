#include "cli/instructor/commands.h"

#include "author/verify.h"

const Command *const instructor_commands[] = {&new_command, &verify_command, &publish_command,
                                              &export_command, NULL};

GPtrArray *select_for_author(Invocation *call, GStrv names, GError **error)
{
    call->judging.reveal_hidden = true;
    const Bank *bank = invocation_bank(call, error);
    g_autoptr(GPtrArray) ids = bank && bank_check_is_full(bank, error)
                                   ? bank_select(bank, (const char *const *)names, error)
                                   : NULL;
    return ids && invocation_judge(call, error) ? g_steal_pointer(&ids) : NULL;
}
