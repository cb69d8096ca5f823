// Results kept between runs, in the user's cache folder. Any entry may be missing at any time:
// a damaged one reads as missing, and old ones make room for new ones. Workers cannot reach it.
#pragma once

#include <glib.h>

// Adds one part to a key. Parts are delimited, so "ab" + "c" differs from "a" + "bc".
void cache_key_add(GChecksum *key, const void *data, gsize size);
void cache_key_add_text(GChecksum *key, const char *text);
// Adds a large part, by a hash that is fast but no guard against a collision made on purpose.
void cache_key_add_bulk(GChecksum *key, GBytes *bytes);
// Adds what changes when the file is replaced, without reading it.
void cache_key_add_file(GChecksum *key, const char *path);

// `key` is the hexadecimal SHA-256 of all that the value depends on.
GBytes *cache_get(const char *key);
void cache_put(const char *key, const void *data, gsize size);

enum { CACHE_ENTRY_LIMIT = 32 * 1024 * 1024 };
