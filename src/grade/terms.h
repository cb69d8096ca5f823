// The terms of a grading: what was assigned, and with which seed, options and tools it was judged.
#pragma once

#include "bank/forms.h"
#include "grade/policy.h"
#include "grade/record.h"

// An assigned exercise.
typedef struct {
    char *id, *title, *digest;
    double points;
    bool partial, is_quiz, has_variants;
    bool is_bonus;       // its points do not count towards the maximum
    char *language;      // the key of the one that the assignment requires, or NULL
    Languages languages; // those that its exercise takes; not kept in the record
    bool is_untimed;     // tiers that need a GPU's clock are left out
    GPtrArray *tiers;    // the names of those that count
    GPtrArray *starters; // their texts, which copy detection discounts; ends with NULL
} Item;

// A score that a run changed. -1 stands for no score.
typedef struct {
    char *name, *id;
    double before, after;
} Change;

typedef struct {
    char *title;      // or NULL
    GPtrArray *items; // Item
    Policy *policy;
    char *bank, *bank_digest, *class_digest;
    guint64 seed;
    double timeout;
    bool outputs_only, unconfined, published, is_class;
    char *version, *device, *driver, *inspector, *date;

    guint shard, shards; // from 1; both 0 for a whole class
    guint class_size;
    guint count;       // of the submissions that this record holds
    guint judged;      // how many verdicts the run had to reach; the record had the others
    char *layout;      // what kind of class was recognised, as "a download from Canvas"; or NULL
    GPtrArray *strays; // Stray: files that belong to no student
    bool
        holds_unread; // false where release 0.1.0 graded, which gave 0 for a file it could not read

    // How the last run differs from the one before it.
    GPtrArray *changes;      // Change
    GPtrArray *added, *kept; // students: new ones, and those whom this run was not given
    GPtrArray *removed;      // handles
    bool has_new_policy;
} Terms;

Terms *terms_new(void);
void terms_free(Terms *terms);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terms, terms_free)
void terms_fields(Codec codec, gpointer terms);
// Takes out of their JSON what only a record and `merge` need.
void terms_drop_private_fields(cJSON *object);

// NULL when any of its exercise's will do.
const SourceLanguage *item_required_language(const Item *item);

const Item *terms_item(const Terms *terms, guint index);
// Appends an empty one.
Item *terms_add_item(Terms *terms);
// The index of the item with exactly this id, or -1.
int terms_index_of(const Terms *terms, const char *id);
// The index of the item that `name` means, as bank_find reads names. -1 on failure.
int terms_find(const Terms *terms, const char *name, GError **error);
double terms_max_score(const Terms *terms);

// Names the first exercise, or the title, in which two assignments differ. NULL when they are the
// same but for points and partial credit. The caller frees it.
char *terms_difference(const Terms *old, const Terms *new);

// The setting that holds the seed of a run from its start to its end.
#define UNFINISHED_SEED "unfinished seed"

// Those of the record's last finished run.
Terms *terms_load(Record *record, GError **error);
bool terms_exist(Record *record);
// Ends a run's change of the record.
void terms_save(const Terms *terms, Record *record);
// Drops the verdicts that other seeds left.
void terms_drop_other_seeds(const Terms *terms, Record *record);
