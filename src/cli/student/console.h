// The terminal as a conversation: single keys, edited lines, and pages. Its settings come back when
// the console is freed, and when a signal ends the program. There is one console at a time.
#pragma once

#include "report/page.h"

typedef struct Console Console;

// Whether both standard input and output are a terminal.
bool has_terminal(void);
// Whether anything still reads the standard output.
bool has_reader(void);
// Without a terminal, only console_read_line may be used.
Console *console_open(void);
void console_free(Console *console);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Console, console_free)

enum {
    KEY_NONE = 0,
    KEY_ENTER = '\n',
    KEY_REDRAW = '\f', // Ctrl-L, or the program has been suspended
    KEY_ESCAPE = '\033',
    KEY_UP = 256,
    KEY_DOWN,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_QUIT // q, Ctrl-D, or the terminal has gone
};

// Makes keys arrive at once and unseen. The shell undoes that when the program is suspended.
void console_want_keys(void);
// Letters come in lower case. KEY_NONE when there is none within the time.
int console_poll_key(int milliseconds);
int console_wait_key(void);

// With editing and history, and trimmed. NULL at the end of the input. The caller frees it.
char *console_read_line(Console *console, const char *prompt);

// Whether the terminal can be cleared and drawn again.
bool can_erase(void);
// A page that starts by clearing the screen.
Page screen_page(void);
// Keys and what they do, given as "h hint", and ending in NULL.
void page_add_keys(Page *page, const char *const *keys);
// Shows the page a screen at a time, and then waits for a key, with `last_words` as the prompt.
void console_page_through(const Page *page, const char *last_words);
