#include "judge/judge.h"

Judge *judge_new(const JudgeOptions *options, GError **error)
{
    g_autoptr(Judge) judge = g_new0(Judge, 1);
    judge->options = *options;
    judge->machine = machine_open(false);
    judge->device = machine_choose(judge->machine, options->device, error);
    if (!judge->device)
        return NULL;
    judge->card = machine_card(judge->machine, options->device, judge->device);
    if (!options->device && !device_is_pocl(judge->device))
        judge->fallback = machine_pocl(judge->machine);
    return g_steal_pointer(&judge);
}

void judge_free(Judge *judge)
{
    if (!judge)
        return;
    machine_free(judge->machine);
    g_free(judge);
}

void judge_warm_up(const Judge *judge)
{
    server_start(judge->device->driver->server);
    server_start(judge->machine->inspector->server);
}

static const char *missing_feature(const Device *device, const Exercise *exercise)
{
    for (char **feature = exercise->requires; *feature; feature++)
        if (!device_has(device, *feature))
            return *feature;
    return NULL;
}

const Device *judge_device_for(const Judge *judge, const Exercise *exercise, GArray *findings)
{
    const char *missing = missing_feature(judge->device, exercise);
    if (!missing || !exercise_has_language(exercise, OPENCL_LANGUAGE))
        return judge->device;
    if (judge->fallback && !missing_feature(judge->fallback, exercise))
        return judge->fallback;
    findings_add(findings, VERDICT_UNSUPPORTED, 0, "This exercise needs %s, which %s lacks.",
                 missing, device_label(judge->device));
    return NULL;
}

const Device *judge_device_in(const Judge *judge, const Device *device,
                              const SourceLanguage *language)
{
    if (language == OPENCL_LANGUAGE)
        return device;
    return device == judge->device ? judge->card : NULL;
}

bool device_is_pocl(const Device *device)
{
    return device->driver->kind == DRIVER_POCL;
}

bool device_is_card(const Device *device)
{
    return device->driver->kind == DRIVER_CUDA;
}

const char *device_label(const Device *device)
{
    // PoCL's names start with its driver, and then the instruction set: "basic-haswell-AMD EPYC".
    g_auto(GStrv) parts = g_regex_split_simple("^(?:basic|cpu-minimal)-", device->info.name, 0, 0);
    g_autofree char *label = device_is_pocl(device) && parts[0] && parts[1]
                                 ? g_strdup_printf("PoCL (%s)", parts[1])
                                 : g_strdup(device->info.name);
    return g_intern_string(label);
}

const char *tool_label(const Device *device)
{
    return device ? device_label(device) : INSPECTOR_LABEL;
}

bool device_has_warps(const Device *device)
{
    return device->info.has_warps;
}
