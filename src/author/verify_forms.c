// Verifies that an exercise's forms in different languages are one exercise.
#include "author/verify.h"

// What no vocabulary can reword, and a CUDA programmer would not know.
#define OPENCL_NAME                                                                                \
    "\\b(?:get_(?:global|local|group|num)_\\w+|CLK_\\w+|atomic_[a-z]+|warp_[a-z_]+(?=[(`])|"       \
    "warp\\.h|kernel void|global (?:const )?(?:u?int|float)\\b|barrier\\(|popcount)"

static void verify_text(Verification *verification, const Exercise *exercise, const char *what,
                        const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(OPENCL_NAME, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!text || !g_regex_match(regex, text, 0, &match))
        return;
    g_autofree char *name = g_match_info_fetch(match, 0);
    add_message_at(
        verification->warnings, exercise, NULL,
        "%s says `%s` to readers of %s; give them a passage, as in {{%s: ...}}{{%s: ...}}", what,
        name, exercise->language->name, OPENCL_LANGUAGE->key, exercise->language->key);
}

void verify_terms(Verification *verification, const Exercise *exercise)
{
    if (exercise->language == OPENCL_LANGUAGE || !exercise_has_language(exercise, OPENCL_LANGUAGE))
        return;
    verify_text(verification, exercise, "the title", exercise->title);
    verify_text(verification, exercise, "the prompt", exercise->prompt);
    verify_text(verification, exercise, "the explanation", exercise->explanation);
    for (char **hint = exercise->hints; *hint; hint++)
        verify_text(verification, exercise, "a hint", *hint);
    for (guint i = 0; i < exercise->claims->len; i++)
        verify_text(verification, exercise, "a claim",
                    g_array_index(exercise->claims, Claim, i).text);
    for (guint i = 0; i < exercise->misconceptions->len; i++)
        verify_text(verification, exercise, "a mistake",
                    g_array_index(exercise->misconceptions, Misconception, i).mistake);
}

static void verify_probe_forms(Verification *verification, const Exercise *exercise,
                               const SourceLanguage *language)
{
    const Claim *lacking = NULL;
    bool is_begun = false;
    for (guint i = 0; i < exercise->claims->len; i++) {
        const Claim *claim = &g_array_index(exercise->claims, Claim, i);
        is_begun |= claim->probes.in[language->index] != NULL;
        lacking = lacking || claim->probes.in[language->index] ? lacking : claim;
    }
    if (is_begun && lacking)
        add_message_at(verification->warnings, exercise, lacking->node,
                       "only some claims have a probe in %s, and this one has none; add it",
                       language->name);
}

void verify_forms_are_whole(Verification *verification, const Exercise *exercise)
{
    FOR_EACH_LANGUAGE (language) {
        verify_probe_forms(verification, exercise, language);
        if (exercise->supports.in[language->index] &&
            exercise->supports.in[language->index] != exercise->support)
            notes_add(verification->warnings, "%s: is never run, as %s serves every language",
                      exercise->supports.in[language->index]->path, exercise->support->path);
    }
}

char *question_outline(const Question *question)
{
    GString *text = g_string_new(question->answer);
    // The definition's own choices are the same in every form.
    for (guint i = 0; question->exercise->misconceptions->len && i < question->choices->len; i++)
        g_string_append_printf(text, "%s%c) %s", i ? "; " : ", among ", 'a' + i,
                               g_array_index(question->choices, Choice, i).text);
    return g_string_free(text, FALSE);
}

void verify_same_answers(Verification *verification, const Exercise *exercise, const GPtrArray *own,
                         const GPtrArray *first)
{
    const SourceLanguage *other = languages_choose(exercise->languages, OPENCL_LANGUAGE);
    for (guint i = 0; i < MIN(own->len, first->len); i++) {
        if (g_str_equal(own->pdata[i], first->pdata[i]))
            continue;
        add_message_at(verification->faults, exercise, NULL,
                       "its forms must agree%s, but they do not; correct a kernel or a "
                       "misconception\nIn %s the answer is %.300s\nIn %s it is %.300s",
                       exercise->has_variants ? " in every variant" : "", other->name,
                       (const char *)first->pdata[i], exercise->language->name,
                       (const char *)own->pdata[i]);
        return;
    }
}
