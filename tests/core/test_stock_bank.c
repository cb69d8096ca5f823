// Every exercise that ships is proven by running it, and has a place in the course.
#include "bank/exercise.h"
#include "bank/tracks.h"
#include "support/harness.h"

static void test_topic_verifies(gconstpointer topic)
{
    g_autoptr(Outcome) outcome = GPUQUIZ("verify", topic);
    assert_status(outcome, 0);
    assert_lacks(outcome->out, "warning");
}

static void test_course_is_whole(gconstpointer data)
{
    const Bank *bank = data;
    g_autofree char *course = get_file(source_path("course.json"));
    guint code = 0, bugs = 0;
    for (guint i = 0; i < bank->ids->len; i++) {
        g_autoptr(Exercise) exercise = exercise_load(bank, bank->ids->pdata[i], NULL);
        g_autofree char *quoted = g_strconcat("\"", exercise->id, "\"", NULL);
        g_autofree char *topic = id_topic(exercise->id), *lesson = bank_lesson(bank, topic);
        assert_contains(course, quoted);
        if (!lesson || !exercise->explanation || !*exercise->hints)
            g_test_fail_printf("%s lacks a lesson, an explanation or hints", exercise->id);
        code += exercise->kind == KIND_CODE;
        bugs += g_str_has_prefix(exercise->title, "Find the bug") ? 1 : 0;
    }
    g_assert_cmpuint(bank->ids->len, >=, 120);
    g_assert_cmpuint(code, >=, 55);
    g_assert_cmpuint(bugs, >=, 12);
}

static void test_tracks_reach_local_memory_early(gconstpointer data)
{
    const Bank *bank = data;
    g_assert_true(bank_check_course(bank, NULL));
    g_assert_cmpuint(bank->tracks->len, ==, 4);
    for (guint i = 0; i < bank->tracks->len; i++) {
        const Track *track = bank->tracks->pdata[i];
        guint index = G_MAXUINT;
        g_ptr_array_find_with_equal_func(track->ids, "memory/relative-to-first", g_str_equal,
                                         &index);
        g_assert_cmpuint(index, <, 20);
    }
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_autoptr(Bank) bank = bank_open(source_path("."), NULL);
    g_autoptr(GHashTable) topics = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < bank->ids->len; i++) {
        g_autofree char *topic = id_topic(bank->ids->pdata[i]);
        if (g_hash_table_add(topics, g_strconcat("/verify/", topic, NULL))) {
            g_autofree char *path = g_strconcat("/verify/", topic, NULL);
            harness_add_data(path, g_intern_string(topic), test_topic_verifies);
        }
    }
    harness_add_data("/course", bank, test_course_is_whole);
    harness_add_data("/tracks", bank, test_tracks_reach_local_memory_early);
    return harness_run();
}
