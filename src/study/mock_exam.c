#include "study/mock_exam.h"

#include "bank/reader.h"
#include "base/files.h"
#include "judge/code.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define EXAMS_FOLDER ".gpuquiz/exams"
enum { MINUTES_FOR_A_QUIZ = 3, MINUTES_FOR_A_KERNEL = 15 };

static char *exam_path(const Work *work, guint number, const char *name)
{
    g_autofree char *relative = g_strdup_printf(EXAMS_FOLDER "/%u/%s", number, name);
    return work_path(work, relative);
}

static guint latest_number(const Work *work)
{
    g_autofree char *folder = work_path(work, EXAMS_FOLDER);
    g_autoptr(GPtrArray) files = folder_files(folder, "exam.json");
    guint64 latest = 0;
    for (guint i = 0; i < files->len; i++)
        latest = MAX(latest, g_ascii_strtoull(files->pdata[i], NULL, 10));
    return (guint)MIN(latest, G_MAXINT);
}

WorkLock exams_lock(const Work *work, GError **error)
{
    g_autofree char *folder = work_path(work, EXAMS_FOLDER);
    g_auto(WorkLock) lock = g_mkdir_with_parents(folder, 0777) == 0
                                ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                                : NO_WORK_LOCK;
    if (lock == NO_WORK_LOCK)
        fail(error, FAILURE_MACHINE, "cannot make %s: %s", folder, g_strerror(errno));
    else if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        fail(error, FAILURE_USAGE, "an exam is open in another terminal; finish or quit it there");
    else
        return g_steal_fd(&lock);
    return NO_WORK_LOCK;
}

static void clear_item(gpointer data)
{
    g_free(((ExamItem *)data)->id);
    g_free(((ExamItem *)data)->given);
}

static MockExam *mock_exam_new(const Work *work, guint number)
{
    MockExam *exam = g_new(MockExam, 1);
    *exam = (MockExam){work, number, .items = g_array_new(FALSE, TRUE, sizeof(ExamItem))};
    g_array_set_clear_func(exam->items, clear_item);
    return exam;
}

void mock_exam_free(MockExam *exam)
{
    g_array_unref(exam->items);
    g_free(exam->variant);
    g_free(exam);
}

static bool read_fields(MockExam *exam, const JsonFile *file, GError **error)
{
    Reader reader = {.files = {file}};
    const cJSON *root = file->root;
    if (!read_format(&reader, root))
        return reader_finish(&reader, error);
    exam->variant = g_strdup(read_string(&reader, read_required(&reader, root, "variant")));
    exam->language = read_language(&reader, read_required(&reader, root, "language"));
    exam->seconds = read_amount(&reader, read_required(&reader, root, "seconds"), 0);
    exam->used = read_amount(&reader, json_get(root, "used"), 0);
    exam->is_over = read_flag(&reader, json_get(root, "over"), false);
    exam->is_marked = read_flag(&reader, json_get(root, "marked"), false);
    const cJSON *list = read_required(&reader, root, "questions");
    for (const cJSON *node = read_list(&reader, list, 1, G_MAXINT) ? list->child : NULL; node;
         node = node->next) {
        if (!read_object(&reader, node, NULL))
            continue;
        const ExamItem item = {g_strdup(read_string(&reader, read_required(&reader, node, "id"))),
                               g_strdup(read_string(&reader, json_get(node, "answer")))};
        g_array_append_val(exam->items, item);
    }
    return reader_finish(&reader, error);
}

MockExam *mock_exam_read_latest(const Work *work, GError **error)
{
    g_autoptr(MockExam) exam = mock_exam_new(work, latest_number(work));
    if (exam->number == 0)
        return NULL;
    g_autofree char *path = exam_path(work, exam->number, "exam.json");
    g_autoptr(GError) cause = NULL;
    g_autoptr(JsonFile) file = json_read(path, &cause);
    if (file && read_fields(exam, file, &cause))
        return g_steal_pointer(&exam);
    fail(error, FAILURE_USAGE, "%s\n`gpuquiz exam --new` starts another exam.", cause->message);
    return NULL;
}

bool mock_exam_save(const MockExam *exam, GError **error)
{
    g_autoptr(cJSON) root = cJSON_CreateObject();
    json_add_integer(root, "format", 1);
    json_add_text(root, "variant", exam->variant);
    json_add_text(root, "language", exam->language->key);
    cJSON_AddNumberToObject(root, "seconds", exam->seconds);
    cJSON_AddNumberToObject(root, "used", exam->seconds - exam_seconds_left(exam));
    cJSON_AddBoolToObject(root, "over", exam->is_over);
    cJSON_AddBoolToObject(root, "marked", exam->is_marked);
    cJSON *list = cJSON_AddArrayToObject(root, "questions");
    for (guint i = 0; i < exam->items->len; i++) {
        cJSON *node = json_append_object(list);
        json_add_text(node, "id", exam_item(exam, i)->id);
        json_add_text(node, "answer", exam_item(exam, i)->given);
    }
    g_autofree char *path = exam_path(exam->work, exam->number, "exam.json");
    g_autofree char *text = json_format(root);
    return file_write(path, text, -1, error);
}

// Goes round the topics, and takes one at random from each, until there are enough.
static guint draw_items(MockExam *exam, const GPtrArray *entries, bool of_code, guint wanted)
{
    g_autoptr(GPtrArray) pool = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++)
        if ((((const CourseEntry *)entries->pdata[i])->kind == KIND_CODE) == of_code)
            g_ptr_array_insert(pool, g_random_int_range(0, (gint32)pool->len + 1),
                               entries->pdata[i]);
    g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);
    const guint count = MIN(wanted, pool->len);
    while (g_hash_table_size(drawn) < count) {
        g_autoptr(GHashTable) topics = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint i = 0; i < pool->len && g_hash_table_size(drawn) < count; i++)
            if (!g_hash_table_contains(drawn, pool->pdata[i]) &&
                g_hash_table_add(topics, id_topic(((const CourseEntry *)pool->pdata[i])->id)))
                g_hash_table_add(drawn, pool->pdata[i]);
    }
    for (guint i = 0; i < entries->len; i++) {
        if (!g_hash_table_contains(drawn, entries->pdata[i]))
            continue;
        const ExamItem item = {g_strdup(((const CourseEntry *)entries->pdata[i])->id), NULL};
        g_array_append_val(exam->items, item);
    }
    return count;
}

MockExam *mock_exam_draw(const Course *course, const GPtrArray *entries, ExamSize size)
{
    MockExam *exam = mock_exam_new(course->work, latest_number(course->work) + 1);
    exam->variant = g_uuid_string_random();
    exam->language = course->bank->language;
    guint usual = MINUTES_FOR_A_QUIZ * draw_items(exam, entries, false, size.quizzes);
    usual += MINUTES_FOR_A_KERNEL * draw_items(exam, entries, true, size.kernels);
    exam->seconds = 60 * (size.minutes > 0 ? size.minutes : usual);
    return exam;
}

ExamItem *exam_item(const MockExam *exam, guint index)
{
    return &g_array_index(exam->items, ExamItem, index);
}

double exam_seconds_left(const MockExam *exam)
{
    const double running =
        exam->opened ? (double)(g_get_monotonic_time() - exam->opened) / G_USEC_PER_SEC : 0;
    return MAX(exam->seconds - exam->used - running, 0);
}

void exam_run_clock(MockExam *exam, bool runs)
{
    exam->used = exam->seconds - exam_seconds_left(exam);
    exam->opened = runs ? g_get_monotonic_time() : 0;
}

guint exam_next_open(const MockExam *exam, guint start)
{
    while (start < exam->items->len && exam_item(exam, start)->given)
        start++;
    return start;
}

static char *kernel_path(const MockExam *exam, const char *stem, guint index,
                         const Exercise *exercise)
{
    g_autofree char *name =
        g_strdup_printf("%s-%u%s", stem, index + 1, exercise->language->extension);
    return exam_path(exam->work, exam->number, name);
}

char *exam_kernel_path(const MockExam *exam, guint index, const Exercise *exercise)
{
    return kernel_path(exam, "question", index, exercise);
}

// What was handed in is judged, since the student's own file may have changed after the end.
static Result *judge_kernel(const MockExam *exam, guint index, const Exercise *exercise,
                            const Judge *judge, GError **error)
{
    g_autofree char *path = kernel_path(exam, "answer", index, exercise);
    g_autoptr(AnswerKey) key = file_write(path, exam_item(exam, index)->given, -1, error)
                                   ? answer_key_new(judge, exercise, error)
                                   : NULL;
    if (key)
        key->shows_hidden_failure = exercise->bank->shows_hidden;
    return key ? judge_file(key, path, error) : NULL;
}

static ExamMark mark_item(const MockExam *exam, guint index, const Bank *bank, const Judge *judge)
{
    ExamMark mark = {exam_item(exam, index)};
    g_autoptr(GError) error = NULL;
    mark.exercise = exercise_load(bank, mark.item->id, &error);
    if (mark.exercise && mark.exercise->kind != KIND_CODE) {
        mark.question = question_new(mark.exercise, exam->variant, &error);
        if (mark.question && question_solve(mark.question, judge, &error) && mark.item->given)
            mark.result = question_judge(mark.question, mark.item->given);
    } else if (mark.exercise && mark.item->given) {
        mark.result = judge_kernel(exam, index, mark.exercise, judge, &error);
    }
    if (error)
        mark.obstacle = g_strdup(error->message);
    else if (mark.result && verdict_is_unjudged(mark.result->verdict))
        mark.obstacle = g_strdup("this machine could not judge it");
    return mark;
}

static void clear_mark(gpointer data)
{
    ExamMark *mark = data;
    g_clear_pointer(&mark->result, result_free);
    question_free(mark->question);
    exercise_free(mark->exercise);
    g_free(mark->obstacle);
}

GArray *exam_mark(const MockExam *exam, const Bank *bank, const Judge *judge)
{
    GArray *marks = g_array_new(FALSE, TRUE, sizeof(ExamMark));
    g_array_set_clear_func(marks, clear_mark);
    for (guint i = 0; i < exam->items->len; i++) {
        const ExamMark mark = mark_item(exam, i, bank, judge);
        g_array_append_val(marks, mark);
    }
    return marks;
}

bool exam_mark_is_right(const ExamMark *mark)
{
    return mark->result && mark->result->verdict == VERDICT_PASS;
}
