// The package that Canvas imports as a "QTI .zip file": a manifest, the quiz, and its settings.
// Each quiz of the exam is a question group, from which Canvas picks one variant for a student.
#include "report/export/writers.h"

#include "base/text.h"
#include "report/export/html.h"
#include "report/export/qti_item.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#define MANIFEST "imsmanifest.xml"
#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

static void add_group(GString *xml, const ExamQuiz *quiz, guint part, double points)
{
    g_autoptr(GString) items = g_string_new(NULL);
    for (guint variant = 0; variant < quiz->variants->len; variant++)
        qti_add_item(items, quiz, variant, part, points);
    g_autofree char *identifier = qti_identifier(items->str);
    g_string_append_printf(xml, "<section ident=\"%s\" title=\"", identifier);
    append_escaped(xml, quiz->id);
    g_string_append_printf(xml,
                           "\">\n<selection_ordering><selection><selection_number>1"
                           "</selection_number><selection_extension><points_per_item>%.15g"
                           "</points_per_item></selection_extension></selection>"
                           "</selection_ordering>\n%s</section>\n",
                           points, items->str);
}

static GString *groups_xml(const Exam *exam)
{
    GString *xml = g_string_new(NULL);
    for (guint i = 0; i < exam->quizzes->len; i++) {
        const ExamQuiz *quiz = &g_array_index(exam->quizzes, ExamQuiz, i);
        guint parts = 1;
        for (guint variant = 0; variant < quiz->variants->len; variant++)
            parts = MAX(parts, qti_item_parts(quiz->variants->pdata[variant]));
        for (guint part = 0; part < parts; part++)
            add_group(xml, quiz, part, quiz->points / parts);
    }
    return xml;
}

// Results stay hidden, or the first student to finish could pass the explanations on. Choices
// keep their order, since explanations name them by their letters.
static char *settings_xml(const char *identifier, const char *title, double points)
{
    return g_strdup_printf(DECLARATION "<quiz identifier=\"%s\" "
                                       "xmlns=\"http://canvas.instructure.com/xsd/cccv1p0\">\n"
                                       "<title>%s</title>\n<quiz_type>assignment</quiz_type>\n"
                                       "<points_possible>%.15g</points_possible>\n"
                                       "<allowed_attempts>1</allowed_attempts>\n"
                                       "<shuffle_answers>false</shuffle_answers>\n"
                                       "<hide_results>always</hide_results>\n"
                                       "<show_correct_answers>false</show_correct_answers>\n"
                                       "<available>false</available>\n</quiz>\n",
                           identifier, title, points);
}

static char *manifest_xml(const char *identifier, const char *quiz_path, const char *settings_path)
{
    return g_strdup_printf(
        DECLARATION
        "<manifest identifier=\"%s_manifest\" "
        "xmlns=\"http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1\">\n"
        "<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>\n"
        "<organizations/>\n<resources>\n"
        "<resource identifier=\"%s\" type=\"imsqti_xmlv1p2\"><file href=\"%s\"/>"
        "<dependency identifierref=\"%s_settings\"/></resource>\n"
        "<resource identifier=\"%s_settings\" href=\"%s\" "
        "type=\"associatedcontent/imscc_xmlv1p1/learning-application-resource\">"
        "<file href=\"%s\"/></resource>\n</resources>\n</manifest>\n",
        identifier, identifier, quiz_path, identifier, identifier, settings_path, settings_path);
}

static la_ssize_t collect(struct archive *zip G_GNUC_UNUSED, void *bytes, const void *data,
                          size_t size)
{
    g_string_append_len(bytes, data, (gssize)size);
    return (la_ssize_t)size;
}

static bool add_file(struct archive *zip, const char *path, const char *text)
{
    const size_t size = strlen(text);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)size);
    const bool added = archive_write_header(zip, entry) == ARCHIVE_OK &&
                       archive_write_data(zip, text, size) == (la_ssize_t)size;
    archive_entry_free(entry);
    return added;
}

GBytes *qti_zip(const Exam *exam, GError **error)
{
    g_autoptr(GString) groups = groups_xml(exam), bytes = g_string_new(NULL);
    g_autofree char *title = text_as_markup(exam->options.title);
    g_autofree char *unique = g_strconcat(title, groups->str, NULL);
    g_autofree char *identifier = qti_identifier(unique);
    g_autofree char *quiz = g_strdup_printf(
        DECLARATION "<questestinterop xmlns=\"http://www.imsglobal.org/xsd/ims_qtiasiv1p2\">\n"
                    "<assessment ident=\"%s\" title=\"%s\">\n<section ident=\"root_section\">\n"
                    "%s</section>\n</assessment>\n</questestinterop>\n",
        identifier, title, groups->str);
    // Canvas looks for the settings under this very name.
    g_autofree char *settings_path = g_strdup_printf("%s/assessment_meta.xml", identifier);
    g_autofree char *quiz_path = g_strdup_printf("%s/%s.xml", identifier, identifier);
    g_autofree char *settings = settings_xml(identifier, title, exam_points(exam));
    g_autofree char *manifest = manifest_xml(identifier, quiz_path, settings_path);

    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    const bool written = archive_write_open(zip, bytes, NULL, collect, NULL) == ARCHIVE_OK &&
                         add_file(zip, MANIFEST, manifest) && add_file(zip, quiz_path, quiz) &&
                         add_file(zip, settings_path, settings) &&
                         archive_write_close(zip) == ARCHIVE_OK;
    if (!written)
        fail(error, FAILURE_MACHINE, "cannot make the zip: %s", archive_error_string(zip));
    archive_write_free(zip);
    return written ? g_string_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

bool qti_is_package(const char *path)
{
    struct archive *zip = archive_read_new();
    struct archive_entry *first = NULL;
    archive_read_support_format_zip(zip);
    const bool is_package = g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                            archive_read_open_filename(zip, path, BUFSIZ) == ARCHIVE_OK &&
                            archive_read_next_header(zip, &first) == ARCHIVE_OK &&
                            g_strcmp0(archive_entry_pathname(first), MANIFEST) == 0;
    archive_read_free(zip);
    return is_package;
}
