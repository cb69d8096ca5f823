#include "report/export/qti_item.h"

#include "report/export/html.h"

#include <math.h>

// Canvas rounds a typed number to four decimal places before it is marked.
#define TYPED_STEP 1e-4

#define TEXT_BOX(attributes)                                                                       \
    "<response_str ident=\"response1\" rcardinality=\"Single\"><render_fib" attributes             \
    "><response_label ident=\"answer1\"/></render_fib></response_str>\n"

// An item's pieces, which the kinds of answer fill in.
typedef struct {
    const char *type;
    GString *html;
    GString *response;   // the choices or the box
    GString *conditions; // that lead to a choice's feedback
    GString *right;      // the condition for full marks
    GString *feedback;
} Item;

char *qti_identifier(const char *text)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strdup_printf("g%.32s", hash);
}

static void append_material(GString *xml, const char *type, const char *text)
{
    g_string_append_printf(xml, "<material><mattext texttype=\"text/%s\">", type);
    append_escaped(xml, text);
    g_string_append(xml, "</mattext></material>");
}

static void append_equal(GString *xml, const char *text)
{
    g_string_append(xml, "<varequal respident=\"response1\">");
    append_escaped(xml, text);
    g_string_append(xml, "</varequal>");
}

static void add_feedback(const Item *item, const char *name, const char *condition,
                         const char *html)
{
    if (!*html)
        return;
    g_string_append_printf(item->conditions,
                           "<respcondition continue=\"Yes\"><conditionvar>%s</conditionvar>"
                           "<displayfeedback feedbacktype=\"Response\" linkrefid=\"%s_fb\"/>"
                           "</respcondition>\n",
                           condition, name);
    g_string_append_printf(item->feedback, "<itemfeedback ident=\"%s_fb\"><flow_mat>", name);
    append_material(item->feedback, "html", html);
    g_string_append(item->feedback, "</flow_mat></itemfeedback>\n");
}

static void add_choices(Item *item, const GArray *choices)
{
    item->type = "multiple_choice_question";
    g_string_append(item->response,
                    "<response_lid ident=\"response1\" rcardinality=\"Single\"><render_choice>\n");
    for (guint i = 0; i < choices->len; i++) {
        const ExamChoice *choice = &g_array_index(choices, ExamChoice, i);
        g_autofree char *name = g_strdup_printf("%u", i + 1);
        g_autoptr(GString) is_picked = g_string_new(NULL);
        append_equal(is_picked, name);
        g_string_append_printf(item->response, "<response_label ident=\"%s\">", name);
        append_material(item->response, "plain", choice->text);
        g_string_append(item->response, "</response_label>\n");
        add_feedback(item, name, is_picked->str, choice->feedback);
        g_string_append(item->right, choice->is_right ? is_picked->str : "");
    }
    g_string_append(item->response, "</render_choice></response_lid>\n");
}

static void add_text_box(Item *item, const char *request, const char *const *spellings, guint count)
{
    item->type = "short_answer_question";
    exam_append_request(item->html, "Type", request);
    g_string_append(item->response, TEXT_BOX(""));
    for (guint i = 0; i < count; i++)
        append_equal(item->right, spellings[i]);
}

// The power of ten by which a number must be multiplied to stay right when Canvas rounds it.
static int exponent_to_survive(double value, double tolerance)
{
    int exponent = 0;
    while (exponent < DBL_MAX_10_EXP - 3 && fabs(remainder(value, TYPED_STEP / pow(10, exponent))) >
                                                MAX(tolerance, fabs(value) * DBL_EPSILON))
        exponent += 3;
    return exponent;
}

static void add_number_box(Item *item, const char *request, const TypedNumber *number)
{
    const double value = g_ascii_strtod(number->value, NULL);
    const double tolerance = g_ascii_strtod(number->tolerance, NULL);
    const int exponent = exponent_to_survive(value, tolerance);
    const double scale = pow(10, exponent);
    g_autofree char *scaled =
        exponent ? g_strdup_printf("%s, multiplied by 1e%d", request, exponent) : g_strdup(request);
    item->type = "numerical_question";
    exam_append_request(item->html, "Type", scaled);
    g_string_append(item->response, TEXT_BOX(" fibtype=\"Decimal\""));
    g_string_append_printf(item->right,
                           "<or><varequal respident=\"response1\">%.16g</varequal><and>"
                           "<vargte respident=\"response1\">%.16g</vargte>"
                           "<varlte respident=\"response1\">%.16g</varlte></and></or>",
                           value * scale, (value - tolerance) * scale, (value + tolerance) * scale);
}

static void add_typed_answer(Item *item, const ExamQuestion *question, guint part)
{
    if (question->form == TYPED_AS_TEXT) {
        add_text_box(item, question->request, (const char *const *)question->spellings->pdata,
                     question->spellings->len);
        return;
    }
    const guint count = question->numbers->len;
    const TypedNumber *number = &g_array_index(question->numbers, TypedNumber, part % count);
    g_autofree char *request =
        count == 1 ? g_strdup(question->request)
                   : g_strdup_printf("only value %u of the %u in `%s`, counted from 1, in decimal",
                                     part % count + 1, count, question->buffer);
    if (*number->tolerance)
        add_number_box(item, request, number);
    else
        add_text_box(item, request, (const char *const[]){number->value}, 1);
}

guint qti_item_parts(const ExamQuestion *question)
{
    const bool has_boxes = question->choices->len == 0 && question->form == TYPED_IN_BOXES;
    return has_boxes ? question->numbers->len : 1;
}

static void append_item(GString *xml, const Item *item, double points)
{
    g_string_append_printf(
        xml,
        "<itemmetadata><qtimetadata>\n<qtimetadatafield><fieldlabel>question_type</fieldlabel>"
        "<fieldentry>%s</fieldentry></qtimetadatafield>\n<qtimetadatafield><fieldlabel>"
        "points_possible</fieldlabel><fieldentry>%.15g</fieldentry></qtimetadatafield>\n"
        "</qtimetadata></itemmetadata>\n<presentation>",
        item->type, points);
    append_material(xml, "html", item->html->str);
    g_string_append_printf(
        xml,
        "\n%s</presentation>\n<resprocessing><outcomes><decvar maxvalue=\"100\" minvalue=\"0\" "
        "varname=\"SCORE\" vartype=\"Decimal\"/></outcomes>\n%s<respcondition continue=\"No\">"
        "<conditionvar>%s</conditionvar><setvar action=\"Set\" varname=\"SCORE\">100</setvar>"
        "</respcondition>\n</resprocessing>\n%s",
        item->response->str, item->conditions->str, item->right->str, item->feedback->str);
}

void qti_add_item(GString *xml, const ExamQuiz *quiz, guint variant, guint part, double points)
{
    const ExamQuestion *question = quiz->variants->pdata[variant];
    g_autoptr(GString) html = exam_body_with_hints(question), response = g_string_new(NULL),
                       conditions = g_string_new(NULL), right = g_string_new(NULL),
                       feedback = g_string_new(NULL), content = g_string_new(NULL);
    Item item = {NULL, html, response, conditions, right, feedback};
    add_feedback(&item, "general", "<other/>", question->explanation);
    if (question->choices->len > 0)
        add_choices(&item, question->choices);
    else
        add_typed_answer(&item, question, part);
    append_item(content, &item, points);
    g_autofree char *name = exam_variant_name(quiz, variant);
    g_autofree char *unique = g_strdup_printf("%s %u %u %s", quiz->id, variant, part, content->str);
    g_autofree char *identifier = qti_identifier(unique);
    g_string_append_printf(xml, "<item ident=\"%s\" title=\"", identifier);
    append_escaped(xml, name);
    g_string_append_printf(xml, "\">\n%s</item>\n", content->str);
}
