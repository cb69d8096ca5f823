#include "bank/reader.h"

#include "bank/prose.h"
#include "base/text.h"
#include "run/plan.h"

#include <math.h>
#include <string.h>

enum { MOST_FAULTS = 50 };

bool reader_finish(Reader *reader, GError **error)
{
    g_autoptr(GPtrArray) faults = g_steal_pointer(&reader->faults);
    if (!faults)
        return true;
    g_autofree char *all = g_strjoinv("\n", (char **)faults->pdata);
    return fail(error, FAILURE_USAGE, "%s", all);
}

static void add_message(const Reader *reader, GPtrArray *list, const cJSON *node, const char *cause)
{
    g_autofree char *place = json_place(reader->files[0], node);
    if (!place && reader->files[1])
        place = json_place(reader->files[1], node);
    g_autofree char *message =
        g_strdup_printf("%s: %s", place ? place : reader->files[0]->path, cause);
    // Every case reads the exercise's own fields again.
    if (!g_ptr_array_find_with_equal_func(list, message, g_str_equal, NULL))
        g_ptr_array_add(list, g_steal_pointer(&message));
}

void reader_fault(Reader *reader, const cJSON *node, const char *format, ...)
{
    if (++reader->fault_count > MOST_FAULTS)
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args);
    va_end(args);
    if (!reader->faults)
        reader->faults = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    add_message(reader, reader->faults, node, cause);
}

void reader_check_float(Reader *reader, const cJSON *node, Number number)
{
    static const char cause[] =
        "a division on the way to this value drops its remainder, since a number such as 2.0 is an "
        "integer; write 2.0f or float(x) for a float";
    if (number.was_cut && reader->is_plan)
        reader_fault(reader, node, "%s", cause);
    else if (number.was_cut && reader->warnings)
        add_message(reader, reader->warnings, node, cause);
}

void reader_unknown(Reader *reader, const cJSON *node, const char *what, const char *name,
                    const char *const *known)
{
    const char *nearest = text_nearest(name, known);
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    if (nearest)
        reader_fault(reader, node, "unknown %s \"%s\"; did you mean \"%s\"?", what, name, nearest);
    else
        reader_fault(reader, node, "unknown %s \"%s\"; known here: %s", what, name,
                     *all ? all : "none");
}

bool read_object(Reader *reader, const cJSON *node, const char *known)
{
    if (node && !cJSON_IsObject(node))
        reader_fault(reader, node, "must be an object, in { }");
    if (!cJSON_IsObject(node) || !known)
        return cJSON_IsObject(node);
    g_auto(GStrv) keys = g_strsplit(known, " ", -1);
    for (const cJSON *member = node->child; member; member = member->next)
        if (!g_strv_contains((const char *const *)keys, member->string))
            reader_unknown(reader, member, "field", member->string, (const char *const *)keys);
    return true;
}

bool read_list(Reader *reader, const cJSON *node, int fewest, int most)
{
    const int size = cJSON_GetArraySize(node);
    if (node && !cJSON_IsArray(node))
        reader_fault(reader, node, "must be a list, in [ ]");
    else if (node && fewest == most && size != most)
        reader_fault(reader, node, "has %d entries, and must have %d", size, most);
    else if (node && (size < fewest || size > most))
        reader_fault(reader, node, "has %d entries, and must have %d to %d", size, fewest, most);
    else
        return node != NULL;
    return false;
}

const cJSON *read_required(Reader *reader, const cJSON *object, const char *key)
{
    const cJSON *member = json_get(object, key);
    if (!member && cJSON_IsObject(object))
        reader_fault(reader, object, "the field \"%s\" is missing", key);
    return member;
}

bool read_format(Reader *reader, const cJSON *root)
{
    const cJSON *format = read_object(reader, root, NULL) ? json_get(root, "format") : NULL;
    if (format && cJSON_IsNumber(format) && format->valuedouble > 1) {
        reader_fault(reader, format,
                     "format %s is newer than this gpuquiz, which reads format 1; upgrade gpuquiz",
                     format->valuestring);
        return false;
    }
    if (format && (!cJSON_IsNumber(format) || format->valuedouble != 1))
        reader_fault(reader, format, "must be the number 1");
    return cJSON_IsObject(root);
}

const char *read_string(Reader *reader, const cJSON *node)
{
    if (node && !cJSON_IsString(node))
        reader_fault(reader, node, "must be a string, in double quotes");
    return cJSON_GetStringValue(node);
}

bool read_name(Reader *reader, const cJSON *node, const char *name)
{
    const size_t length = strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    const bool valid = length > 0 && length < NAME_SIZE && !name[length] && !g_ascii_isdigit(*name);
    if (!valid)
        reader_fault(reader, node, "\"%s\" must be a name as in C, of up to %d characters", name,
                     NAME_SIZE - 1);
    return valid;
}

static char *read_lines(Reader *reader, const cJSON *node)
{
    if (!cJSON_IsArray(node))
        return g_strdup(read_string(reader, node));
    GString *text = g_string_new(NULL);
    for (const cJSON *line = node->child; line; line = line->next)
        if (read_string(reader, line))
            g_string_append_printf(text, "%s%s", line->valuestring, line->next ? "\n" : "");
    return g_string_free(text, FALSE);
}

char *read_prose(Reader *reader, const cJSON *node)
{
    g_autofree char *text = read_lines(reader, node);
    if (!text || !reader->language)
        return g_steal_pointer(&text);
    const char *open = prose_open_passage(text);
    if (open)
        reader_fault(reader, node, "the passage %.*s has no closing }}; its braces must pair up",
                     (int)strcspn(open, ":") + 1, open);
    return prose_for(reader->language, reader->rewords, text);
}

const SourceLanguage *read_language(Reader *reader, const cJSON *node)
{
    const char *key = read_string(reader, node);
    g_autoptr(GError) error = NULL;
    const SourceLanguage *language = key ? source_language_named(key, &error) : NULL;
    if (error)
        reader_fault(reader, node, "%s", error->message);
    return language;
}

bool read_flag(Reader *reader, const cJSON *node, bool fallback)
{
    if (node && !cJSON_IsBool(node))
        reader_fault(reader, node, "must be true or false, without quotes");
    return cJSON_IsBool(node) ? cJSON_IsTrue(node) : fallback;
}

guint read_word(Reader *reader, const cJSON *node, const char *const *words, guint fallback)
{
    const char *word = read_string(reader, node);
    for (guint i = 0; word && words[i]; i++)
        if (g_str_equal(words[i], word))
            return i;
    if (word)
        reader_unknown(reader, node, "value", word, words);
    return fallback;
}

double read_amount(Reader *reader, const cJSON *node, double fallback)
{
    char *end = NULL;
    const char *text = node && node->valuestring ? node->valuestring : "";
    const double amount = g_ascii_strtod(text, &end);
    if (*text && !*end && isfinite(amount) && amount >= 0)
        return amount;
    if (node)
        reader_fault(reader, node, "must be a number, 0 or more");
    return fallback;
}

gint64 read_size(Reader *reader, const cJSON *node, Params *params, gint64 low, gint64 high)
{
    gint64 size = low;
    g_autoptr(GError) error = NULL;
    if (!node)
        return low;
    if (!node->valuestring)
        reader_fault(reader, node, "must be a whole number, or an expression in a string");
    else if (!expression_evaluate(node->valuestring, params, &size, &error))
        reader_fault(reader, node, "in \"%.80s\": %s", node->valuestring, error->message);
    else if (size < low || size > high)
        reader_fault(reader, node, "is %ld, but the limits are %ld to %ld", size, low, high);
    else
        return size;
    return low;
}

Number read_quantity(Reader *reader, const cJSON *node, Params *params)
{
    Number number = {1};
    g_autoptr(GError) error = NULL;
    if (!node->valuestring)
        reader_fault(reader, node, "must be a number, or an expression in a string");
    else if (!expression_number(node->valuestring, params, &number, &error))
        reader_fault(reader, node, "in \"%.80s\": %s", node->valuestring, error->message);
    else if (reader->is_plan)
        reader_check_float(reader, node, number);
    return number;
}

double read_up_to(Reader *reader, const cJSON *node, double fallback, int most)
{
    const double amount = read_amount(reader, node, fallback);
    if (amount > most)
        reader_fault(reader, node, "is above the limit of %d", most);
    return amount;
}
