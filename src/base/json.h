// Strict JSON on top of cJSON, which alone rounds large integers, accepts trailing text and
// repeated keys, cuts strings at bad escapes and keeps no positions.
#pragma once

#include "base/error.h"

#include <cJSON.h>

enum { JSON_SIZE_LIMIT = 64 * 1024 * 1024, JSON_DEPTH_LIMIT = 64 };

// In the tree, a number's `valuestring` is its text as written, and every node's `valueint` is
// its offset in `text`. Read integers from `valuestring`.
typedef struct {
    char *path;
    char *text;
    cJSON *root;
} JsonFile;

// Errors read "PATH:LINE:COLUMN: cause".
JsonFile *json_parse(GBytes *bytes, const char *path, GError **error);
JsonFile *json_read(const char *path, GError **error);
void json_file_free(JsonFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonFile, json_file_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

// "PATH:LINE:COLUMN: cases[1].name" for a node of this file, and NULL for any other.
char *json_place(const JsonFile *file, const cJSON *node);

// The member of exactly this name. NULL when it is missing or `object` is not an object.
const cJSON *json_get(const cJSON *object, const char *name);
// The member's string or number as text, else NULL.
const char *json_get_text(const cJSON *object, const char *name);

// Adds a member, or with a NULL `name` appends to an array. NULL text adds nothing.
void json_add_text(cJSON *parent, const char *name, const char *text);
void json_add_integer(cJSON *parent, const char *name, guint64 value);
cJSON *json_append_object(cJSON *array);
// Adds a list of strings.
void json_add_texts(cJSON *object, const char *name, const GPtrArray *texts);

// Indented, with a final line end. The caller frees it.
char *json_format(const cJSON *root);
