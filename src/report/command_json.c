#include "report/command_json.h"

#include "judge/health.h"
#include "report/json.h"

static void add_verification(cJSON *list, const Verification *verification)
{
    cJSON *entry = json_append_object(list);
    json_add_text(entry, "id", verification->id);
    cJSON_AddBoolToObject(entry, "ok", verification_is_ok(verification));
    json_add_text(entry, "answer", verification->answer);
    json_add_texts(entry, "faults", verification->faults);
    json_add_texts(entry, "errors", verification->troubles);
    json_add_texts(entry, "warnings", verification->warnings);
    cJSON *kernels = cJSON_AddArrayToObject(entry, "kernels");
    for (guint i = 0; i < verification->kernels->len; i++) {
        const KernelVerdict *judged = &g_array_index(verification->kernels, KernelVerdict, i);
        cJSON *kernel = json_append_object(kernels);
        json_add_text(kernel, "file", judged->path);
        json_add_text(kernel, "verdict", verdict_names[judged->verdict]);
    }
}

void print_verify_json(const Judge *judge, const GPtrArray *file_faults,
                       Verification *const *verifications, guint count)
{
    g_autoptr(cJSON) root = report_json_new();
    json_add_text(root, "device", device_label(judge->device));
    cJSON_AddBoolToObject(root, "outputs_only", judge->options.outputs_only);
    json_add_texts(root, "faults", file_faults);
    cJSON *list = cJSON_AddArrayToObject(root, "exercises");
    for (guint i = 0; i < count; i++)
        add_verification(list, verifications[i]);
    report_json_print(root);
}

void print_publish_json(const char *folder, const GPtrArray *ids, const GPtrArray *solved)
{
    g_autoptr(cJSON) root = report_json_new();
    json_add_text(root, "folder", folder);
    json_add_texts(root, "exercises", ids);
    json_add_texts(root, "solved_in_stock_bank", solved);
    report_json_print(root);
}

void print_new_json(const char *id, const GPtrArray *paths)
{
    g_autoptr(cJSON) root = report_json_new();
    json_add_text(root, "id", id);
    json_add_texts(root, "files", paths);
    report_json_print(root);
}

void print_lesson_json(const char *topic, const char *lesson)
{
    g_autoptr(cJSON) root = report_json_new();
    json_add_text(root, "topic", topic);
    json_add_text(root, "lesson", lesson);
    report_json_print(root);
}

void print_init_json(const Work *work, const Bank *bank, guint added)
{
    g_autoptr(cJSON) root = report_json_new();
    json_add_text(root, "folder", work->root);
    json_add_text(root, "student", work->student);
    json_add_text(root, "bank", bank->root);
    json_add_text(root, "language", bank->language->key);
    json_add_text(root, "track", work->track);
    json_add_integer(root, "added", added);
    report_json_print(root);
}

void print_reset_json(const Exercise *exercise, const char *former)
{
    g_autoptr(cJSON) root = report_json_new();
    json_add_text(root, "id", exercise->id);
    json_add_text(root, exercise->kind == KIND_CODE ? "copy" : "withdrawn", former);
    report_json_print(root);
}

void print_answer_json(const char *id, const char *given)
{
    g_autoptr(cJSON) root = report_json_new();
    json_add_text(root, "id", id);
    json_add_text(root, "recorded", given);
    cJSON_AddArrayToObject(root, "results"); // as always, though nothing was judged
    report_json_print(root);
}

void print_doctor_json(const GArray *checks, bool is_ready)
{
    g_autoptr(cJSON) root = report_json_new();
    cJSON *list = cJSON_AddArrayToObject(root, "checks");
    for (guint i = 0; i < checks->len; i++) {
        const HealthCheck *check = &g_array_index(checks, HealthCheck, i);
        cJSON *entry = json_append_object(list);
        json_add_text(entry, "name", check->name);
        cJSON_AddBoolToObject(entry, "ok", check->ok);
        json_add_text(entry, "detail", check->detail);
        json_add_text(entry, "fix", check->ok ? NULL : check->fix);
    }
    cJSON_AddBoolToObject(root, "ok", is_ready);
    report_json_print(root);
}

void print_devices_json(const Machine *machine, const Device *chosen, const Device *card)
{
    g_autoptr(cJSON) root = report_json_new();
    cJSON *list = cJSON_AddArrayToObject(root, "devices");
    for (guint i = 0; i < machine->devices->len; i++) {
        const Device *device = &g_array_index(machine->devices, Device, i);
        cJSON *entry = json_append_object(list);
        json_add_integer(entry, "index", i);
        json_add_text(entry, "name", device_label(device));
        json_add_text(entry, "type", device->info.is_gpu ? "gpu" : "cpu");
        json_add_text(entry, "platform", device->info.platform);
        json_add_text(entry, "driver", device->info.driver_version);
        json_add_integer(entry, "max_work_group", device->info.max_work_group);
        cJSON_AddBoolToObject(entry, "fp64", device_has(device, "fp64"));
        cJSON_AddBoolToObject(entry, "images", device_has(device, "images"));
        cJSON_AddBoolToObject(entry, "default", device == chosen);
    }
    cJSON *cards = cJSON_AddArrayToObject(root, "cuda");
    for (guint i = 0; i < machine->cards->len; i++) {
        const Device *device = &g_array_index(machine->cards, Device, i);
        cJSON *entry = json_append_object(cards);
        json_add_text(entry, "name", device_label(device));
        json_add_text(entry, "driver", device->info.driver_version);
        json_add_integer(entry, "capability", device->info.capability);
        cJSON_AddBoolToObject(entry, "default", device == card);
    }
    cJSON_AddTrueToObject(root, "inspector");
    report_json_print(root);
}

static void add_time(cJSON *root, const char *name, double seconds, guint64 bytes)
{
    if (seconds <= 0)
        return;
    cJSON *entry = cJSON_AddObjectToObject(root, name);
    cJSON_AddNumberToObject(entry, "seconds", seconds);
    cJSON_AddNumberToObject(entry, "gigabytes_per_second", (double)bytes / seconds / 1e9);
}

void print_bench_json(const char *id, const Timing *timing)
{
    g_autoptr(cJSON) root = report_json_new();
    json_add_text(root, "id", id);
    json_add_text(root, "device", timing->device);
    json_add_text(root, "case", timing->case_name);
    json_add_integer(root, "bytes", timing->bytes);
    json_add_integer(root, "repeats", timing->repeats);
    cJSON_AddBoolToObject(root, "optimised", timing->optimised);
    add_time(root, "yours", timing->seconds, timing->bytes);
    add_time(root, "reference", timing->reference_seconds, timing->bytes);
    report_json_print(root);
}

void print_results_json(const GPtrArray *results, const char *device, guint64 seed,
                        bool on_one_line)
{
    g_autoptr(cJSON) root = report_json_new();
    report_json_add_results(root, results, device, seed);
    (on_one_line ? report_json_print_line : report_json_print)(root);
}
