// For copies.py: `find-copies STARTER FILE...` prints the places of each similar pair, and
// whether the evidence is strong.
#include "grade/copies.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    g_auto(GStrv) texts = g_new0(char *, (gsize)argc);
    for (int i = 1; i < argc; i++)
        if (!g_file_get_contents(argv[i], &texts[i - 1], NULL, NULL))
            return 2;
    if (argc < 2)
        return 2;
    g_autoptr(GArray) pairs = copies_find((const char *const *)texts + 1, (guint)argc - 2,
                                          (const char *const[]){texts[0], NULL});
    for (guint i = 0; i < pairs->len; i++) {
        const CopyPair *pair = &g_array_index(pairs, CopyPair, i);
        printf("%u %u %d\n", pair->sources[0], pair->sources[1], pair->is_strong);
    }
    return 0;
}
