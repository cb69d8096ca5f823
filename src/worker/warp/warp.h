// What `#include "warp.h"` gives a kernel. docs/warps.md describes the calls.
//
// The source is preprocessed once for all platforms, so the calls stay names here. The pragma asks
// the worker to put one of the warp-*.cl files before the source.
#pragma once
#pragma gpuquiz warps

#define WARP_FULL 0xffffffffu
