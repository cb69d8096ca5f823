// Credit by case. A case earns its share only if every tool that had to judge it passed it. And a
// kernel earns nothing unless it passes some case that the starter fails, since many a starter
// passes the easy cases as it is.
#pragma once

#include "judge/result.h"

// Whether the share depends on how the starter does.
bool partial_needs_starter(const Result *result);
// Makes the score the share that the cases earn. `starter` is its result, if that is needed.
void partial_score(Result *result, const Result *starter);
