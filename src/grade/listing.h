// The names in a class, as a tree. A layout is decided from these alone.
#pragma once

#include "grade/walk.h"

typedef struct Node Node;
struct Node {
    char *path;       // below the class; empty for the class itself
    const char *name; // its last part
    Node *parent;
    GPtrArray *children; // NULL unless it is a folder
    bool has_work;       // it is, or holds at any depth, a kernel, answers or an archive
    guint times_listed;  // an archive may list a path twice, or a folder never
};

typedef struct {
    Node *root;
    GHashTable *nodes; // by path
} Listing;

// Leaves out litter, and `own_folder` if that is not NULL.
Listing *listing_read(const char *path, const char *own_folder, GError **error);
void listing_free(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

// The Nodes that a user may mean by `path`: the one that has it, or else all that end in it.
GPtrArray *listing_find(const Listing *listing, const char *path);
// Takes it from its folder's children, and that folder too if it is then empty.
void listing_detach(Node *node);
