// A replayed case, in full.
#pragma once

#include "base/json.h"
#include "grade/replay.h"
#include "report/page.h"

// `graded` is the result that the record holds.
void page_add_replay(Page *page, const Replay *replay, const Result *graded);
cJSON *replay_json(const Replay *replay, const Result *graded);
