// A file of kernels that belongs to no exercise, built for the inspector.
#pragma once

#include "judge/program.h"
#include "study/trial/setup.h"

typedef struct {
    Source *source;
    guint32 opencl_version; // the first that builds it
    Program *program;
    GArray *kernels;  // KernelOutline
    GArray *findings; // why it does not build
} KernelFile;

// Fails when the file cannot be read. One that does not build has findings.
KernelFile *kernel_file_open(const Judge *judge, const char *path, const SourceLanguage *language,
                             const Wishes *wishes, GError **error);
void kernel_file_free(KernelFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KernelFile, kernel_file_free)

// With no `name`, the file's only kernel. The error lists the kernels that it has.
const KernelOutline *kernel_file_find(const KernelFile *file, const char *name, GError **error);
// The source with this kernel's body emptied, or NULL when the body cannot be found.
char *kernel_file_starter(const KernelFile *file, const KernelOutline *kernel);
