// Runs gpuquiz on a pseudo-terminal, types at it, and waits for what it prints.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPid pid; // 0 once it has ended
    int near, far;
    GString *raw;
    gsize passed; // how much of the text has been expected already
} Screen;

// `arguments` are split as a shell would. Leading NAME=VALUE words go into the environment.
Screen *screen_start(guint columns, guint rows, const char *arguments);
void screen_free(Screen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screen, screen_free)

void screen_type(const Screen *screen, const char *keys);
void screen_resize(const Screen *screen, guint columns, guint rows);
// Waits for `text` to come after what was expected last. Any run of white space is one space.
#define screen_expect(screen, text) screen_expect_at(screen, text, G_STRLOC)
void screen_expect_at(Screen *screen, const char *text, const char *place);
// Waits for the end. Returns the exit status, or 128 + the signal.
int screen_finish(Screen *screen);

// All that it has printed, without escape codes and carriage returns. The caller frees it.
char *screen_text(const Screen *screen);
// Whether the terminal has the settings that it started with.
bool screen_is_sane(const Screen *screen);
