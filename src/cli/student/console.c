#include "cli/student/console.h"
#include "run/signals.h"

#include <histedit.h>
#include <poll.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

enum { HISTORY_SIZE = 100, SEQUENCE_MILLISECONDS = 30, WAKE_MILLISECONDS = 200, CONTROL_D = 4 };

struct Console {
    EditLine *editor;
    History *history;
    const char *prompt;
};

// Not in the Console, because the thread that takes signals needs them too.
static struct termios usual_settings;
static GMutex settings_lock;

bool has_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

bool has_reader(void)
{
    struct pollfd output = {STDOUT_FILENO, 0, 0};
    return poll(&output, 1, 0) == 0 && !ferror(stdout);
}

static void apply(const struct termios *settings)
{
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&settings_lock);
    tcsetattr(STDIN_FILENO, TCSANOW, settings);
}

static void restore_for_good(void)
{
    g_mutex_lock(&settings_lock);
    tcsetattr(STDIN_FILENO, TCSANOW, &usual_settings);
    const ssize_t ignored G_GNUC_UNUSED = write(STDOUT_FILENO, "\n", 1);
}

static const char *current_prompt(EditLine *editor)
{
    const Console *console = NULL;
    el_get(editor, EL_CLIENTDATA, &console);
    return console->prompt;
}

static void make_editor(Console *console)
{
    HistEvent event;
    console->history = history_init();
    history(console->history, &event, H_SETSIZE, HISTORY_SIZE);
    EditLine *editor = console->editor = el_init("gpuquiz", stdin, stdout, stderr);
    el_set(editor, EL_CLIENTDATA, console);
    el_set(editor, EL_PROMPT, current_prompt);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_HIST, history, console->history);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(editor, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
    el_source(editor, NULL);
}

Console *console_open(void)
{
    if (has_terminal()) {
        tcgetattr(STDIN_FILENO, &usual_settings);
        signals_set_cleanup(restore_for_good);
    }
    Console *console = g_new0(Console, 1);
    make_editor(console);
    return console;
}

void console_free(Console *console)
{
    el_end(console->editor);
    history_end(console->history);
    if (has_terminal())
        apply(&usual_settings);
    signals_set_cleanup(NULL);
    g_free(console);
}

void console_want_keys(void)
{
    struct termios settings = usual_settings;
    settings.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    settings.c_cc[VMIN] = 1;
    settings.c_cc[VTIME] = 0;
    settings.c_cc[VQUIT] = _POSIX_VDISABLE; // that signal would leave these settings behind
    apply(&settings);
}

static int read_byte(int milliseconds)
{
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    guchar byte = 0;
    if (poll(&input, 1, milliseconds) <= 0)
        return KEY_NONE;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : KEY_QUIT;
}

// All of a sequence is read, so that no part of it passes for a letter.
static int read_sequence(void)
{
    const int kind = read_byte(SEQUENCE_MILLISECONDS);
    if (kind != '[' && kind != 'O')
        return kind == KEY_NONE ? KEY_ESCAPE : KEY_NONE;
    const int first = read_byte(SEQUENCE_MILLISECONDS);
    guint length = 0;
    for (int byte = first; byte >= ' ' && byte < '@'; length++)
        byte = read_byte(SEQUENCE_MILLISECONDS);
    switch (first) {
    case 'A':
        return KEY_UP;
    case 'B':
        return KEY_DOWN;
    case 'C':
        return KEY_RIGHT;
    case 'D':
        return KEY_LEFT;
    case 'H':
        return KEY_HOME;
    case 'F':
        return KEY_END;
    case '1': // also begins the function keys
        return length == 1 ? KEY_HOME : KEY_NONE;
    case '4':
        return KEY_END;
    case '5':
        return KEY_PAGE_UP;
    case '6':
        return KEY_PAGE_DOWN;
    default:
        return KEY_NONE;
    }
}

int console_poll_key(int milliseconds)
{
    struct termios settings = {0};
    tcgetattr(STDIN_FILENO, &settings);
    if (settings.c_lflag & ICANON) {
        console_want_keys();
        return KEY_REDRAW;
    }
    const int byte = read_byte(milliseconds);
    if (byte == KEY_ESCAPE)
        return read_sequence();
    if (byte == KEY_QUIT || byte == CONTROL_D || byte == 'q' || byte == 'Q')
        return KEY_QUIT;
    return byte == '\r' ? KEY_ENTER : g_ascii_tolower((char)byte) & 0xFF;
}

int console_wait_key(void)
{
    int key = KEY_NONE;
    while (key == KEY_NONE || key == KEY_REDRAW)
        key = console_poll_key(WAKE_MILLISECONDS);
    return key;
}

char *console_read_line(Console *console, const char *prompt)
{
    const bool is_edited = has_terminal();
    console->prompt = prompt;
    if (is_edited) // before the prompt shows, so that the first key is edited too
        el_set(console->editor, EL_PREP_TERM, 1);
    else
        fputs(prompt, stdout);
    fflush(stdout);
    int length = 0;
    const char *line = el_gets(console->editor, &length);
    if (is_edited)
        console_want_keys();
    if (!line || !is_edited)
        putchar('\n');
    char *text = line ? g_strstrip(g_utf8_make_valid(line, -1)) : NULL;
    HistEvent event;
    if (text && *text)
        history(console->history, &event, H_ENTER, text);
    return text;
}

bool can_erase(void)
{
    return g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

Page screen_page(void)
{
    fputs(can_erase() ? "\033[H\033[2J" : "\n", stdout);
    return page_for(stdout);
}

void page_add_keys(Page *page, const char *const *keys)
{
    g_autoptr(GPtrArray) lines = lines_new();
    for (Styled *line = NULL; *keys; keys++) {
        if (!line || styled_width(line) + strlen(*keys) > page->width) {
            line = styled_new(STYLE_PLAIN, NULL);
            g_ptr_array_add(lines, line);
        }
        g_auto(GStrv) parts = g_strsplit(*keys, " ", 2);
        g_autofree char *meaning = g_strdup_printf(":%s  ", parts[1]);
        styled_add(line, STYLE_BOLD, parts[0]);
        styled_add(line, STYLE_FAINT, meaning);
    }
    page_add_block(page, "", lines);
}

static int wait_with(const char *words)
{
    g_auto(Page) page = page_for(stdout);
    page_add(&page, STYLE_SELECTED, "%.*s", (int)page.columns - 1, words);
    page_flush(&page, stdout);
    const int key = console_wait_key();
    fputs(can_erase() ? "\r\033[K" : "\n", stdout);
    return key;
}

void console_page_through(const Page *page, const char *last_words)
{
    const guint screenful = MAX(page->rows, 3) - 1;
    guint allowed = screenful;
    for (const char *line = page->text->str; *line; allowed--) {
        if (allowed == 0) {
            const int key = wait_with("Enter: more  q: close");
            if (key == KEY_QUIT || key == KEY_ESCAPE)
                return;
            allowed = key == KEY_DOWN ? 1 : screenful - 1;
        }
        const size_t length = strcspn(line, "\n");
        printf("%.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
    while (wait_with(last_words) == KEY_DOWN)
        continue;
}
