#include "grade/listing.h"

#include "grade/match.h"

#include <string.h>

typedef struct {
    Listing *listing;
    const char *own_folder;
} Lister;

static void node_free(gpointer data)
{
    Node *node = data;
    g_free(node->path);
    if (node->children)
        g_ptr_array_unref(node->children);
    g_free(node);
}

static Node *node_at(Listing *listing, const char *path, bool is_folder)
{
    Node *node = g_hash_table_lookup(listing->nodes, path);
    if (!node) {
        node = g_new0(Node, 1);
        node->path = g_strdup(path);
        const char *slash = strrchr(node->path, '/');
        node->name = slash ? slash + 1 : node->path;
        g_hash_table_insert(listing->nodes, node->path, node);
        g_autofree char *folder = g_strndup(path, slash ? (gsize)(slash - node->path) : 0);
        node->parent = *path ? node_at(listing, folder, true) : NULL;
        if (node->parent)
            g_ptr_array_add(node->parent->children, node);
    }
    if (is_folder && !node->children)
        node->children = g_ptr_array_new();
    return node;
}

static WalkStep list_entry(const Entry *entry, gpointer data)
{
    const Lister *lister = data;
    if (entry_is_folder(entry, lister->own_folder))
        return WALK_SKIP_FOLDER;
    if (entry->kind == ENTRY_LITTER || entry->kind == ENTRY_OUTSIDE)
        return WALK_ON;
    const bool is_closed = entry->kind == ENTRY_UNREADABLE;
    Node *node = node_at(lister->listing, entry->path, entry->kind == ENTRY_FOLDER || is_closed);
    node->times_listed++;
    if (is_closed || (!node->children && (is_work_name(node->name) || archive_ending(node->name))))
        for (; node && !node->has_work; node = node->parent)
            node->has_work = true;
    return WALK_ON;
}

Listing *listing_read(const char *path, const char *own_folder, GError **error)
{
    g_autoptr(Listing) listing = g_new0(Listing, 1);
    listing->nodes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, node_free);
    listing->root = node_at(listing, "", true);
    Lister lister = {listing, own_folder};
    return walk_path(path, list_entry, &lister, error) ? g_steal_pointer(&listing) : NULL;
}

void listing_free(Listing *listing)
{
    g_hash_table_unref(listing->nodes);
    g_free(listing);
}

GPtrArray *listing_find(const Listing *listing, const char *path)
{
    GPtrArray *found = g_ptr_array_new();
    g_autofree char *text = name_as_text(path), *ending = g_canonicalize_filename(text, "/");
    Node *node = ending[1] ? g_hash_table_lookup(listing->nodes, ending + 1) : NULL;
    if (node) {
        g_ptr_array_add(found, node);
        return found;
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, listing->nodes);
    while (g_hash_table_iter_next(&each, NULL, (gpointer *)&node))
        if (g_str_has_suffix(node->path, ending))
            g_ptr_array_add(found, node);
    return found;
}

void listing_detach(Node *node)
{
    Node *folder = node->parent;
    if (folder && g_ptr_array_remove(folder->children, node) && folder->children->len == 0)
        listing_detach(folder);
}
