// Structs to JSON and back. One function names a struct's fields, and serves both directions.
#pragma once

#include "base/json.h"

typedef struct {
    cJSON *object;
    bool reading;
} Codec;

typedef void (*CodeFields)(Codec codec, gpointer value);

cJSON *codec_write(CodeFields fields, gconstpointer value);
// Whatever `object` lacks reads as empty or zero. Returns `value`.
gpointer codec_read(CodeFields fields, const cJSON *object, gpointer value);

void code_text(Codec codec, const char *name, char **text);
void code_text_or_null(Codec codec, const char *name, char **text);
void code_interned(Codec codec, const char *name, const char **text);
void code_chars(Codec codec, const char *name, char *text, gsize room);
void code_flag(Codec codec, const char *name, bool *flag);
void code_real(Codec codec, const char *name, double *number);
void code_count(Codec codec, const char *name, guint *number);
// Exact above 2^53 only in a tree from json_parse.
void code_wide(Codec codec, const char *name, guint64 *number);
// Reading appends what `make` returns, filled in.
void code_list(Codec codec, const char *name, GPtrArray *list, gpointer (*make)(void),
               CodeFields fields);
// The same for an array of plain structs.
void code_array(Codec codec, const char *name, GArray *array, CodeFields fields);
void code_texts(Codec codec, const char *name, GPtrArray *texts);
