#include "bank/forms.h"

#include "base/files.h"
#include "base/text.h"

#include <errno.h>

const SourceLanguage *languages_choose(Languages languages, const SourceLanguage *wanted)
{
    return !languages || languages & language_bit(wanted)
               ? wanted
               : &source_languages[g_bit_nth_lsf(languages, -1)];
}

char *form_path(const Bank *bank, const char *folder, const char *id, const char *infix,
                const SourceLanguage *language)
{
    g_autofree char *suffix = g_strconcat(infix, language->extension, NULL);
    return bank_path(bank, folder, id, suffix);
}

Languages forms_present(const Bank *bank, const char *folder, const char *id, const char *infix)
{
    Languages present = 0;
    FOR_EACH_LANGUAGE (language) {
        g_autofree char *path = form_path(bank, folder, id, infix, language);
        present |= g_file_test(path, G_FILE_TEST_EXISTS) ? language_bit(language) : 0;
    }
    return present;
}

char *source_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, SOURCE_SIZE_LIMIT, error);
    return bytes ? text_decode(bytes, path, true, error) : NULL;
}

void read_forms(Reader *reader, const cJSON *node, const Bank *bank, const char *folder,
                const char *id, const char *infix, Forms *forms)
{
    FOR_EACH_LANGUAGE (language) {
        g_autofree char *path = form_path(bank, folder, id, infix, language);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        g_autoptr(GError) error = NULL;
        g_autofree char *text = source_read(path, &error);
        if (!text)
            reader_fault(reader, node, "needs the kernel %s", error->message);
        forms->in[language->index] = source_new(path, text ? text : "", language);
    }
}

void reader_lacks_kernel(Reader *reader, const cJSON *node, const Bank *bank, const char *id,
                         const char *infix)
{
    g_autofree char *path = form_path(bank, "kernels", id, infix, bank->language);
    reader_fault(reader, node, "needs the kernel %s: %s", path, g_strerror(ENOENT));
}

void forms_clear(Forms *forms)
{
    FOR_EACH_LANGUAGE (language)
        g_clear_pointer(&forms->in[language->index], source_free);
}

const Source *forms_choose(const Forms *forms, const SourceLanguage *wanted)
{
    const Source *chosen = forms->in[wanted->index];
    FOR_EACH_LANGUAGE (language)
        chosen = chosen ? chosen : forms->in[language->index];
    return chosen;
}
