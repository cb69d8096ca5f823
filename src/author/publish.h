// The students' copy of a bank: no references, keys, explanations, probes or hidden cases.
#pragma once

#include "judge/judge.h"

// The copy's files: paths below its root to GBytes. Verifies each exercise first.
GHashTable *publication_new(const Judge *judge, const Bank *bank, const GPtrArray *ids, guint jobs,
                            GError **error);

// publish_folder.c: refuses a folder where a copy would mix with the bank itself.
bool publication_check_folder(const Bank *bank, const char *folder, GError **error);
// publish_folder.c: replaces an earlier copy there, and leaves other files alone. Changes nothing
// if a file that it would replace or remove is not as it was published.
bool publication_write(GHashTable *files, const char *folder, GError **error);

// stock.c: those of `ids` whose solution every student has, because the stock bank holds it.
GPtrArray *ids_solved_in_stock(const Bank *bank, const GPtrArray *ids);
