// One run of a kernel under the inspector, with what each line cost. It gives no verdict.
#pragma once

#include "judge/key.h"

typedef struct {
    char *case_name;
    Run *run; // with its `lines`, which cover a stopped run as far as it went
    bool has_reference;
    RunFacts reference;
    bool output_is_wrong;
} Profile;

// `reference` is from the reference's run of the same case, or NULL.
Profile *profile_case(Program *program, const Case *test, const GPtrArray *starts,
                      const RunFacts *reference);
// The visible case of that name or number, or for NULL the largest that is inspected. NULL, with
// `error`, when there is none, or the bank or the machine is at fault.
Profile *profile_source(AnswerKey *key, const Source *source, const char *case_name,
                        GError **error);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)
