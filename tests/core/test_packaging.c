// An installed copy, moved to another prefix, and what comes with it.
#include "core/fixture.h"

static Outcome *shell(const char *script)
{
    g_autofree char *build = g_path_get_dirname(gpuquiz_path());
    return run_program((const char *const[]){"bash", "-ec", script, build, source_path("."), NULL},
                       NULL);
}

static void test_an_installed_copy_finds_its_parts(void)
{
    g_autoptr(Outcome) outcome =
        shell("meson install -C \"$0\" --no-rebuild --quiet --destdir \"$PWD/staged\"\n"
              "mv \"$(dirname \"$(find staged -name bin)\")\" 'new prefix'\n"
              "test -s new*/share/man/man1/gpuquiz.1\n"
              "ln -s new*/bin/gpuquiz link\n"
              "./link check zeros-from-offset --json "
              "--file new*/share/gpuquiz/answers/bits/zeros-from-offset.cl");
    assert_verdict(outcome, "pass");
}

static void test_the_manual_has_commands_and_options(void)
{
    g_autoptr(Outcome) outcome = shell("\"$0/gpuquiz\" --manual | groff -man -ww -Tascii -P-cbu");
    assert_status(outcome, 0);
    g_assert_cmpstr(outcome->err, ==, "");
    assert_contains(outcome->out, "verify [ID");
    assert_contains(outcome->out, "--outputs-only");
}

static void test_bash_completes(void)
{
    g_autoptr(Outcome) outcome =
        shell("PATH=$0:$PATH; . \"$1/packaging/completion.bash\"\n"
              "try() { COMP_WORDS=(gpuquiz \"$@\"); COMP_CWORD=$#; _gpuquiz;"
              " echo \"${COMPREPLY[*]}\"; }\n"
              "try che; try check --fi; try show vector/shuffle2-ma");
    g_assert_cmpstr(outcome->out, ==, "check\n--file\nvector/shuffle2-mask\n");
}

static void test_zsh_completes(void)
{
    g_autoptr(Outcome) outcome =
        shell("PATH=$0:$PATH zsh -fc 'compadd() { echo ${(P)@[-1]}; }\n"
              "words=(gpuquiz show vector/shuffle2-ma); CURRENT=3\n"
              "complete() { . $1/packaging/completion.zsh; }; complete $0' \"$1\"");
    g_assert_cmpstr(outcome->out, ==, "vector/shuffle2-mask\n");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/installed", test_an_installed_copy_finds_its_parts);
    harness_add("/manual", test_the_manual_has_commands_and_options);
    harness_add("/bash", test_bash_completes);
    harness_add("/zsh", test_zsh_completes);
    return harness_run();
}
