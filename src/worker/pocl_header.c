#include "worker/pocl_header.h"

#include <stdbool.h>
#include <string.h>

// A directive or a declaration.
typedef struct {
    const char *start, *end;
    const char *function; // interned; NULL for what every source needs
} Piece;

struct PoclHeader {
    char *text, *options;
    GArray *pieces;
};

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

static const char *past(const char *at, const char *terminator)
{
    const char *found = strstr(at, terminator);
    return found ? found + strlen(terminator) : at + strlen(at);
}

static const char *declared_function(const char *start, const char *end)
{
    const char *after = start + strcspn(start, "(#{;");
    if (*after != '(' || !memmem(start, (size_t)(after - start), "__ovld", strlen("__ovld")) ||
        memchr(start, '#', (size_t)(end - start)))
        return NULL;
    while (after > start && g_ascii_isspace(after[-1]))
        after--;
    const char *name = after;
    while (name > start && is_word_character(name[-1]))
        name--;
    g_autofree char *copy = g_strndup(name, (gsize)(after - name));
    return *copy == '_' ? NULL : g_intern_string(copy);
}

static Piece read_piece(const char *start)
{
    if (*start != '#') {
        const char *end = past(start, ";");
        return (Piece){start, end, declared_function(start, end)};
    }
    const char *end = past(start, "\n");
    while (*end && end[-2] == '\\')
        end = past(end, "\n");
    return (Piece){start, end, NULL};
}

PoclHeader *pocl_header_read(const char *prefix)
{
    g_autofree char *path = g_build_filename(prefix, "share/pocl/include/opencl-c.h", NULL);
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return NULL;
    PoclHeader *header = g_new(PoclHeader, 1);
    // The macro makes clang skip the file, which still takes a tenth of a build. PoCL hands clang
    // what follows a tab as further options, and these replace the file with an empty one.
    char *options = strpbrk(path, " \t;")
                        ? g_strdup("-D_OPENCL_H_")
                        : g_strdup_printf("-D_OPENCL_H_\t-remap-file\t%s;/dev/null", path);
    *header = (PoclHeader){text, options, g_array_new(FALSE, FALSE, sizeof(Piece))};
    for (const char *at = text; *(at += strspn(at, " \t\n"));) {
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            at = past(at + 2, at[1] == '/' ? "\n" : "*/");
            continue;
        }
        const Piece piece = read_piece(at);
        if (strncmp(at, "#include", strlen("#include")) != 0) // PoCL has included it already
            g_array_append_val(header->pieces, piece);
        at = piece.end;
    }
    return header;
}

static GHashTable *interned_words(const char *source)
{
    GHashTable *words = g_hash_table_new(NULL, NULL);
    for (const char *at = source; *at; at += *at != '\0') {
        const char *start = at;
        while (is_word_character(*at))
            at++;
        g_autofree char *word = g_strndup(start, (gsize)(at - start));
        g_hash_table_add(words, (gpointer)g_quark_to_string(g_quark_try_string(word)));
    }
    return words;
}

char *pocl_header_prepend(const PoclHeader *header, const char *source)
{
    g_autoptr(GHashTable) words = interned_words(source);
    GString *whole = g_string_new("#undef _OPENCL_H_\n");
    for (guint i = 0; i < header->pieces->len; i++) {
        const Piece *piece = &g_array_index(header->pieces, Piece, i);
        if (piece->function && !g_hash_table_contains(words, piece->function))
            continue;
        g_string_append_len(whole, piece->start, piece->end - piece->start);
        g_string_append_c(whole, '\n');
    }
    g_string_append(whole, source);
    return g_string_free(whole, FALSE);
}

const char *pocl_header_options(const PoclHeader *header)
{
    return header->options;
}
