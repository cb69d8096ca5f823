// Tracks, skipped topics, and finding things by words.
#include "course.h"
#include "screen.h"
#include "suites.h"

#include "bank/exercise.h"

#include <glib/gstdio.h>

static void write_tracks_of(const char *tracks)
{
    write_course();
    g_autofree char *course =
        g_strdup_printf("{'format': 1, 'order': ['first/double', 'first/sum', 'second/negate',"
                        " 'second/minus'], 'tracks': [%s]}",
                        tracks);
    put_json("bank/course.json", course);
}

#define BACKWARDS                                                                                  \
    "{'name': 'back', 'title': 'The end first',"                                                   \
    " 'exercises': ['second/minus', 'second', 'first/sum']}"

static void check_listed(const char *arguments, const char *wanted)
{
    g_autofree char *command = g_strconcat("list --json ", arguments, NULL);
    g_autoptr(Outcome) list = run_in_shell("", command);
    assert_status(list, 0);
    g_autoptr(GString) ids = g_string_new(NULL);
    const cJSON *all = json_at(list->json, "exercises");
    for (const cJSON *node = all ? all->child : NULL; node; node = node->next)
        g_string_append_printf(ids, "%s%s", ids->len ? " " : "", json_get_text(node, "id"));
    g_assert_cmpstr(ids->str, ==, wanted);
}

static void check_progress(const char *next, const char *count, const char *passed)
{
    g_autoptr(Outcome) progress = GPUQUIZ("progress", "--json");
    g_assert_cmpstr(text_at(progress->json, "next"), ==, next);
    g_assert_cmpstr(text_at(progress->json, "count"), ==, count);
    g_assert_cmpstr(text_at(progress->json, "passed"), ==, passed);
}

static void changing_track_keeps_work(void)
{
    write_tracks_of(BACKWARDS);
    assert_runs(2, "init", "work", "--bank", "bank", "--track", "nowhere");
    g_assert_false(g_file_test("work", G_FILE_TEST_EXISTS));
    assert_runs(0, "init", "work", "--bank", "bank");
    g_assert_cmpint(g_chdir("work"), ==, 0);
    put_file("first/double.cl", DOUBLE_RIGHT);
    put_json(".gpuquiz/progress.json", "{'format': 1, 'place': 'first/sum',"
                                       " 'exercises': {'first/double': {'verdict': 'pass'}}}");
    assert_runs(0, "track", "back");
    check_listed("", "second/minus second/negate first/sum");
    check_listed("--all", "second/minus second/negate first/sum first/double");
    check_progress("second/minus", "3", "0");
    assert_runs(0, "init");
    check_progress("second/minus", "3", "0");
    assert_runs(0, "track", "all");
    check_progress("first/sum", "4", "1");
    assert_file("first/double.cl", DOUBLE_RIGHT);
}

static void newcomer_picks_a_track(void)
{
    write_tracks_of(BACKWARDS);
    g_autoptr(Screen) screen = screen_start(80, 24, "--bank bank");
    screen_expect(screen, "Work folder:");
    screen_type(screen, "\r");
    screen_expect(screen, "1 back The end first 3 exercises");
    screen_expect(screen, "Track (Enter for 1):");
    screen_type(screen, "7\r");
    screen_expect(screen, "Type a number from 1 to 2. Track (Enter for 1):");
    screen_type(screen, "Back\r");
    screen_expect(screen, "A difference");
    screen_expect(screen, "0/3");
}

static void topics_can_be_skipped(void)
{
    enter_work_folder();
    assert_runs(2, "skip", "first", "third");
    check_progress("first/double", "4", "0");
    assert_runs(0, "skip", "first/");
    check_progress("second/negate", "2", "0");
    g_autoptr(Outcome) round = GPUQUIZ("quiz"), named = GPUQUIZ("quiz", "first");
    assert_contains(round->out, "Question 1 of 1\nA difference");
    assert_contains(named->out, "A sum");
    assert_runs(0, "skip", "--undo", "first");
    check_progress("first/double", "4", "0");
}

static void verify_checks_and_publish_keeps(void)
{
    write_tracks_of(BACKWARDS ", {'name': 'code', 'exercises': ['first/double']}");
    assert_runs(0, "publish", "copy", "--bank", "bank", "second");
    g_autoptr(Outcome) kept = GPUQUIZ("track", "--bank", "copy", "--json");
    g_assert_cmpstr(text_at(kept->json, "tracks.0.exercises.1"), ==, "second/negate");
    g_assert_null(json_at(kept->json, "tracks.0.exercises.2"));
    g_assert_null(json_at(kept->json, "tracks.1"));
    write_tracks_of("{'name': 'a', 'exercises': ['first', 'first/sum', 'thir']}");
    g_autoptr(Outcome) faulty = GPUQUIZ("verify", "--bank", "bank");
    assert_status(faulty, 2);
    assert_contains(faulty->out, "\"first/sum\" is in this track already");
    assert_contains(faulty->out, "\"thir\" is no exercise");
    write_tracks_of(BACKWARDS "," BACKWARDS);
    assert_runs(2, "list", "--bank", "bank");
}

static char *digest_of_sum(void)
{
    g_autoptr(Bank) bank = bank_open("bank", NULL);
    g_autoptr(Exercise) exercise = exercise_load(bank, "first/sum", NULL);
    return exercise_digest(exercise);
}

static void finds_by_words(void)
{
    write_course();
    g_autofree char *before = digest_of_sum(), *text = get_file("bank/exercises/first/sum.json");
    g_autoptr(GString) definition = g_string_new(text);
    g_string_replace(definition, "\"prompt\"",
                     "\"keywords\": [\"coalesced [loads]\", \"local memory\"], \"prompt\"", 1);
    put_file("bank/exercises/first/sum.json", definition->str);
    g_autofree char *after = digest_of_sum();
    g_assert_cmpstr(after, ==, before);
    put_file("bank/lessons/aside.md", "# Waiting\n\nA **barrier** holds a group.\n");
    g_setenv("GPUQUIZ_BANK", "bank", TRUE);
    check_listed("Coalescing", "first/sum");
    check_listed("shared memory", "first/sum");
    check_listed("'each values'", "first/double second/negate");
    check_listed("coalescing differences", "first/sum second/minus");
    check_listed("sign", "second/negate second/minus");
    assert_runs(2, "list", "coalescing", "zebra");
    g_autoptr(Outcome) named = GPUQUIZ("lesson", "aside");
    g_autoptr(Outcome) found = GPUQUIZ("lesson", "__syncthreads()", "--json");
    assert_contains(named->out, "holds a group");
    g_assert_cmpstr(text_at(found->json, "topic"), ==, "aside");
    g_autoptr(Outcome) loose = GPUQUIZ("lesson", "why waiting", "--json");
    g_assert_cmpstr(text_at(loose->json, "topic"), ==, "aside");
    g_unsetenv("GPUQUIZ_BANK");
}

void add_track_tests(void)
{
    harness_add("/tracks/change", changing_track_keeps_work);
    harness_add("/tracks/newcomer", newcomer_picks_a_track);
    harness_add("/tracks/skip", topics_can_be_skipped);
    harness_add("/tracks/author", verify_checks_and_publish_keeps);
    harness_add("/tracks/search", finds_by_words);
}
