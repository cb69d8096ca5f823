#include "bank/quiz_fields.h"

#include "bank/typed.h"
#include "run/vocabulary.h"

#include <string.h>

enum { MOST_CHOICES = 26, MOST_CLAIMS = 16 };

static void clear_choice(gpointer data)
{
    const Choice *choice = data;
    g_free(choice->text);
    g_free(choice->mistake);
    g_bytes_unref(choice->values);
}

static void clear_misconception(gpointer data)
{
    const Misconception *misconception = data;
    g_free(misconception->mistake);
    source_free(misconception->source);
}

static void clear_claim(gpointer data)
{
    Claim *claim = data;
    g_free(claim->text);
    forms_clear(&claim->probes);
    g_free(claim->error);
}

static GArray *list_of(guint element_size, GDestroyNotify clear)
{
    GArray *list = g_array_new(FALSE, TRUE, element_size);
    g_array_set_clear_func(list, clear);
    return list;
}

GArray *choices_new(void)
{
    return list_of(sizeof(Choice), clear_choice);
}

char *read_typed(Reader *reader, const cJSON *node)
{
    if (!node || node->valuestring)
        return node ? g_strdup(node->valuestring) : NULL;
    if (json_get_text(node, "outcome"))
        return g_strdup(json_get_text(node, "outcome"));
    if (!cJSON_IsArray(node))
        reader_fault(reader, node, "must be a string, a number or a list of them");
    GString *text = g_string_new(NULL);
    for (const cJSON *entry = cJSON_IsArray(node) ? node->child : NULL; entry;
         entry = entry->next) {
        g_autofree char *part = read_typed(reader, entry);
        g_string_append_printf(text, "%s%s", text->len ? " " : "", part);
    }
    return g_string_free(text->len ? text : g_string_append(text, "none"), FALSE);
}

static Choice read_outcome(Reader *reader, const cJSON *node)
{
    static const char *const names[] = {"build-error",   "out-of-bounds", "divergence", "race",
                                        "uninitialized", "timeout",       "none",       NULL};
    static const char *const texts[] = {"it does not compile",
                                        "it goes out of bounds",
                                        "it is undefined: not all work-items meet",
                                        "it is undefined: work-items race",
                                        "it is undefined: a value is never set",
                                        "it never ends",
                                        "none of these"};
    const guint none = G_N_ELEMENTS(texts) - 1;
    read_object(reader, node, "outcome");
    const guint index = read_word(reader, read_required(reader, node, "outcome"), names, none);
    Choice choice = {.kind = index == none ? CHOICE_NONE : CHOICE_OUTCOME,
                     .text = reword(reader->language, texts[index])};
    verdict_parse(names[index], &choice.outcome);
    return choice;
}

static void read_choice(Reader *reader, const cJSON *node, Exercise *exercise)
{
    Choice choice = cJSON_IsObject(node) ? read_outcome(reader, node)
                                         : (Choice){.text = read_typed(reader, node)};
    guint32 claims = 0;
    if (exercise->kind == KIND_STATEMENTS && choice.kind == CHOICE_VALUE) {
        if (!typed_claims(choice.text, exercise->claims->len, &claims))
            reader_fault(reader, node, "must name claims by number, as in \"1 and 3\"");
        g_free(choice.text);
        choice.text = claims_format(claims);
    }
    g_array_append_val(exercise->choices, choice);
}

// The part of `node` that is for the exercise's language alone, or else `node`.
static const cJSON *own_part(Reader *reader, const cJSON *node, const char *known,
                             const Exercise *exercise)
{
    const cJSON *own = node;
    FOR_EACH_LANGUAGE (language) {
        const cJSON *part = json_get(node, language->key);
        if (read_object(reader, part, known) && language == exercise->language)
            own = part;
    }
    return own;
}

// A published claim has no probe, and only an empty part for each language unless that is OpenCL.
static Languages claim_languages(const Exercise *exercise, const cJSON *claim)
{
    const char *probe = json_get_text(claim, "probe");
    g_autofree char *infix = g_strconcat(".", probe, NULL);
    if (probe)
        return forms_present(exercise->bank, "kernels", exercise->id, infix);
    Languages languages = 0;
    FOR_EACH_LANGUAGE (language)
        languages |= json_get(claim, language->key) ? language_bit(language) : 0;
    return languages;
}

Languages claims_languages(const Exercise *exercise, Languages languages)
{
    const cJSON *claims = json_get(exercise->definition->root, "claims");
    for (const cJSON *claim = claims ? claims->child : NULL; claim; claim = claim->next)
        languages &= claim_languages(exercise, claim);
    return languages;
}

static void read_claim(Reader *reader, const cJSON *node, Exercise *exercise)
{
    if (!read_object(
            reader, node,
            "text probe true_if error language params defines sparse buffers launches opencl cuda"))
        return;
    Claim claim = {
        .text = read_prose(reader, read_required(reader, node, "text")),
        .true_if = read_word(reader, json_get(node, "true_if"), verdict_names, VERDICT_PASS),
        .error = g_strdup(
            read_string(reader, json_get(own_part(reader, node, "error", exercise), "error"))),
        .opencl_version =
            read_version(reader, json_get(node, "language"), exercise->opencl_version),
        .node = node};
    // A probe gives the answer away, so it is not published.
    const cJSON *probe = exercise->bank->is_published ? NULL : read_required(reader, node, "probe");
    const char *name = read_string(reader, probe);
    if (name && strchr(name, '/')) {
        reader_fault(reader, probe, "must be a plain name, for kernels/ID.NAME%s",
                     exercise->language->extension);
    } else if (name) {
        g_autofree char *infix = g_strconcat(".", name, NULL);
        read_forms(reader, probe, exercise->bank, "kernels", exercise->id, infix, &claim.probes);
        claim.source = forms_choose(&claim.probes, exercise->language);
        if (!claim.source)
            reader_lacks_kernel(reader, probe, exercise->bank, exercise->id, infix);
    }
    g_array_append_val(exercise->claims, claim);
}

static void read_misconception(Reader *reader, const cJSON *node, Exercise *exercise)
{
    read_object(reader, node, "mistake replace with opencl cuda");
    const cJSON *own = own_part(reader, node, "replace with", exercise);
    const cJSON *old = read_required(reader, own, "replace");
    const char *from = read_string(reader, old);
    const char *to = read_string(reader, read_required(reader, own, "with"));
    const Source *kernel = exercise->source;
    g_autoptr(GString) text = g_string_new(source_text(kernel));
    const bool is_absent = from && to && (!*from || g_string_replace(text, from, to, 0) == 0);
    if (is_absent && own == node && exercise->languages != language_bit(exercise->language))
        reader_fault(reader, old,
                     "the %s kernel does not hold this text; copy it exactly, or add "
                     "\"%s\": {\"replace\": ..., \"with\": ...}",
                     exercise->language->name, exercise->language->key);
    else if (is_absent)
        reader_fault(reader, old, "the kernel does not hold this text; copy it exactly");
    const Misconception misconception = {
        read_prose(reader, read_required(reader, node, "mistake")),
        source_new(kernel ? kernel->path : NULL, text->str, exercise->language)};
    g_array_append_val(exercise->misconceptions, misconception);
}

static void read_each(Reader *reader, const cJSON *list, int most, Exercise *exercise,
                      void (*read_entry)(Reader *, const cJSON *, Exercise *))
{
    if (read_list(reader, list, 1, most))
        for (const cJSON *entry = list->child; entry; entry = entry->next)
            read_entry(reader, entry, exercise);
}

static void read_picture(Reader *reader, const cJSON *node, Exercise *exercise)
{
    static const char *const kinds[] = {"ballot", "shuffle", "table", NULL};
    Picture *picture = &exercise->picture;
    if (!read_object(reader, node, "kind buffer source columns"))
        return;
    picture->kind = read_word(reader, read_required(reader, node, "kind"), kinds, PICTURE_NONE);
    const char *buffer =
        read_string(reader, exercise->asks_count ? read_required(reader, node, "buffer")
                                                 : json_get(node, "buffer"));
    picture->buffer = buffer ? buffer : exercise->ask;
    if (picture->kind == PICTURE_SHUFFLE)
        picture->source = read_string(reader, read_required(reader, node, "source"));
    if (picture->kind == PICTURE_TABLE &&
        read_list(reader, read_required(reader, node, "columns"), 1, 16))
        picture->columns = read_texts(reader, json_get(node, "columns"));
}

static void read_ask(Reader *reader, const cJSON *node, Exercise *exercise)
{
    exercise->asks_count = cJSON_IsObject(node);
    if (!exercise->asks_count) {
        exercise->ask = read_string(reader, node);
        return;
    }
    read_object(reader, node, "count");
    exercise->asked_count = read_word(reader, read_required(reader, node, "count"), count_names, 0);
    exercise->ask = count_names[exercise->asked_count];
}

const BufferSpec *asked_buffer(const Exercise *exercise, const Case *test)
{
    static const BufferSpec count = {.shape = {.type = {NUMBER_UNSIGNED, 8, 1}, .count = 1}};
    return exercise->asks_count ? &count
                                : case_buffer(test, (guint)case_find_buffer(test, exercise->ask));
}

void read_quiz_fields(Reader *reader, Exercise *exercise)
{
    const cJSON *root = exercise->definition->root;
    exercise->choices = choices_new();
    exercise->misconceptions = list_of(sizeof(Misconception), clear_misconception);
    exercise->claims = list_of(sizeof(Claim), clear_claim);
    exercise->picture.kind = PICTURE_NONE;
    if (exercise->kind == KIND_STATEMENTS)
        read_each(reader, read_required(reader, root, "claims"), MOST_CLAIMS, exercise, read_claim);
    read_each(reader, json_get(root, "choices"), MOST_CHOICES, exercise, read_choice);
    if (exercise->kind != KIND_PREDICT)
        return;
    read_ask(reader, read_required(reader, root, "ask"), exercise);
    exercise->show = read_word(reader, json_get(root, "show"), show_names, SHOW_DEC);
    exercise->has_variants = read_object(reader, json_get(root, "variants"), NULL);
    read_each(reader, json_get(root, "misconceptions"), MOST_CHOICES - 1, exercise,
              read_misconception);
    read_picture(reader, json_get(root, "picture"), exercise);
    if (exercise->choices->len && (exercise->has_variants || exercise->misconceptions->len))
        reader_fault(
            reader, json_get(root, "choices"),
            "fixed choices cannot go with \"variants\" or \"misconceptions\"; remove them");
    if (exercise->has_variants && exercise->stored_key)
        reader_fault(reader, json_get(exercise->answers->root, "answer"),
                     "each variant has its own answer; remove this key");
}

void check_prediction(Reader *reader, const Exercise *exercise, const Case *setting)
{
    const cJSON *root = exercise->definition->root, *picture = json_get(root, "picture");
    const bool has_answer =
        exercise->asks_count || read_buffer_name(reader, json_get(root, "ask"), setting) >= 0;
    read_buffer_name(reader, json_get(picture, "buffer"), setting);
    read_buffer_name(reader, json_get(picture, "source"), setting);
    if (has_answer && asked_buffer(exercise, setting)->has_overall)
        reader_fault(reader, json_get(root, "ask"),
                     "a typed answer is judged value by value; use \"abs\", \"rel\" or \"ulp\"");
    for (guint i = 0; has_answer && i < exercise->choices->len; i++) {
        const Choice *choice = &g_array_index(exercise->choices, Choice, i);
        const Type type = asked_buffer(exercise, setting)->shape.type;
        if (choice->kind == CHOICE_VALUE &&
            typed_compare(choice->text, NULL, type, exercise->show, NULL) == TYPED_UNREADABLE)
            reader_fault(reader, cJSON_GetArrayItem(json_get(root, "choices"), (int)i),
                         "cannot be read as values of %s; for no value, use {\"outcome\": ...}",
                         type_name(type));
    }
}
