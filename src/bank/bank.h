// A bank: a folder of exercises, in the order of its course.
#pragma once

#include "run/source.h"

typedef struct {
    char *root;
    GPtrArray *ids;    // in course order, NULL-terminated
    GPtrArray *tracks; // Track
    bool is_published; // a students' copy: it has results/ in place of answers/
    // The reader's, or else the course's. Exercises and lessons are read in it where they have it.
    const SourceLanguage *language;
    bool shows_hidden; // `check` may show a hidden case that fails
} Bank;

// A NULL `root` is the stock bank.
Bank *bank_open(const char *root, GError **error);
void bank_free(Bank *bank);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bank, bank_free)

// FOLDER/ID + SUFFIX in the bank, such as "answers", id, ".json". The caller frees it.
char *bank_path(const Bank *bank, const char *folder, const char *id, const char *suffix);

// The id that `name` means: itself, or the only id that ends in it. The error suggests the nearest.
const char *bank_find(const Bank *bank, const char *name, GError **error);
// The ids, in course order, that these ids and topics cover. No names means all.
GPtrArray *bank_select(const Bank *bank, const char *const *names, GError **error);

// Whether any exercise has a kernel in it.
bool bank_has_language(const Bank *bank, const SourceLanguage *language);

// The part of an id before its first slash; "" when it has none. The caller frees it.
char *id_topic(const char *id);
// Whether `name` is the id itself, or a folder that it is in, such as its topic.
bool id_is_within(const char *id, const char *name);
// The Markdown of lessons/TOPIC.md, or NULL. The caller frees it.
char *bank_lesson_source(const Bank *bank, const char *topic);
// The same, as the bank's reader is to see it.
char *bank_lesson(const Bank *bank, const char *topic);

// The ids and topics that course.json names and the bank lacks.
bool bank_check_course(const Bank *bank, GError **error);
