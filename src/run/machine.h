// The drivers and devices of this machine, each behind its own server.
#pragma once

#include "run/confinement.h"
#include "run/spares.h"

typedef struct {
    DriverKind kind;
    char *library;
    Server *server;
    char *failure;       // why it offers no device, or NULL
    bool expects_device; // false for Mesa's, which offer none unless the user enables one
} Driver;

typedef struct {
    DeviceInfo info;
    const Driver *driver;
    guint32 index;  // among its driver's devices
    Spares *spares; // NULL for PoCL, whose children inherit an open device
} Device;

typedef struct {
    Driver *inspector;
    GPtrArray *drivers;      // Driver
    GArray *devices;         // Device, GPUs first
    Driver *cuda;            // NULL where there is no sign of an NVIDIA card
    GArray *cards;           // Device: what it offers
    char *tools_fingerprint; // changes with any tool or device that a result depends on
    char *fingerprint;       // and also when the hardware may have: at each boot
} Machine;

// Lists devices from the cache when the tools are unchanged, unless `afresh`. Starts no compiler.
Machine *machine_open(bool afresh);
void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)

// `wanted` is "gpu", "cpu", an index or part of a name. NULL means a GPU if there is one, else
// PoCL.
const Device *machine_choose(const Machine *machine, const char *wanted, GError **error);
// The card that runs CUDA: the one that the chosen `device` is, or else one that `wanted` means.
// NULL when there is none.
const Device *machine_card(const Machine *machine, const char *wanted, const Device *device);
// NULL when PoCL is not installed.
const Device *machine_pocl(const Machine *machine);

Session *driver_session(const Driver *driver);
// The same for building on a device, which may be open already.
Session *device_session(const Device *device);

// "fp64", "images", "int64_atomics", or an extension's name.
bool device_has(const Device *device, const char *feature);

#define INSTALL_POCL "sudo apt-get install pocl-opencl-icd"
