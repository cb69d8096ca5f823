// Tries every tool for real, for `doctor`.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;
    bool ok;
    bool is_optional; // kernels can be judged without it
    char *detail;
    const char *fix; // the command that installs it, or NULL
} HealthCheck;

// HealthChecks. A NULL `bank_root` is the stock bank.
GArray *health_check(const char *bank_root);
