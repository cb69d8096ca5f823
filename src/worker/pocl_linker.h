// PoCL runs `ld` to make a library of each kernel, and `ld` spends most of its time reading the
// symbols of the C library. This process has that loaded already, so the kernel's library can find
// them when it is opened. This leaves the C library out of the linker's command.
#pragma once

// Takes effect for every program that this process starts from now on.
void pocl_linker_shorten(void);
