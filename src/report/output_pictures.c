#include "report/output_pictures.h"

#include "base/files.h"

#include <string.h>

enum { MARGIN = 2, GAP = 2, WIDEST_PANEL = 64, SMALL_PANEL = 16, SMALLEST_FILE = 256 };

void result_save_pictures(Result *result)
{
    for (guint i = 0; i < result->pictures->len; i++) {
        OutputPicture *picture = result->pictures->pdata[i];
        // A viewer would blur a tiny picture as it enlarges it.
        const bool is_tiny = MAX(picture->width, picture->height) < SMALLEST_FILE / 8;
        for (Panel panel = 0; panel < PANEL_COUNT && picture->images[panel]; panel++) {
            g_autoptr(Image) enlarged =
                is_tiny ? output_picture_fitted(picture, panel, SMALLEST_FILE, SMALLEST_FILE)
                        : NULL;
            g_autoptr(GBytes) png = image_as_png(enlarged ? enlarged : picture->images[panel]);
            g_autofree char *path =
                g_strdup_printf("%s/gpuquiz/pictures/%s/%s-%s.png", g_get_user_cache_dir(),
                                result->id, picture->buffer, panel_names[panel]);
            g_autoptr(GError) error = NULL;
            if (!file_write(path, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png),
                            &error)) {
                result_note(result, "The pictures were not saved: %s", error->message);
                return;
            }
            picture->paths[panel] = g_steal_pointer(&path);
        }
    }
}

// Of the 256 colours that most terminals have, 216 are a cube and 24 are greys.
static int nearest_of_256(const guint8 *pixel)
{
    int cube = 0, from_cube = 0, from_grey = 0;
    const int grey = CLAMP(((pixel[0] + pixel[1] + pixel[2]) / 3 - 3) / 10, 0, 23);
    for (guint i = 0; i < IMAGE_CHANNELS; i++) {
        const int step = pixel[i] < 48 ? 0 : MAX((pixel[i] - 35) / 40, 1);
        cube = cube * 6 + step;
        from_cube += ABS(pixel[i] - (step ? 55 + 40 * step : 0));
        from_grey += ABS(pixel[i] - (8 + 10 * grey));
    }
    return from_grey < from_cube ? 232 + grey : 16 + cube;
}

typedef enum { FOREGROUND = 38, BACKGROUND = 48 } Layer;

static void append_colour(GString *text, Layer layer, const guint8 *pixel)
{
    const char *depth = g_getenv("COLORTERM");
    if (g_strcmp0(depth, "truecolor") == 0 || g_strcmp0(depth, "24bit") == 0)
        g_string_append_printf(text, "\033[%d;2;%u;%u;%um", layer, pixel[0], pixel[1], pixel[2]);
    else
        g_string_append_printf(text, "\033[%d;5;%dm", layer, nearest_of_256(pixel));
}

// A character is two pixels high: the upper half block, in front of the lower pixel's colour.
static void append_line(GString *text, const Image *image, guint y)
{
    for (guint x = 0; x < image->width; x++) {
        append_colour(text, FOREGROUND, image_pixel(image, x, y));
        if (y + 1 < image->height)
            append_colour(text, BACKGROUND, image_pixel(image, x, y + 1));
        g_string_append(text, "▀");
    }
    g_string_append(text, "\033[0m");
}

static guint panel_room(const Page *page)
{
    return MIN((room_within(page->columns, MARGIN + 1) - (PANEL_COUNT - 1) * GAP) / PANEL_COUNT,
               WIDEST_PANEL);
}

static void add_panels(Page *page, const OutputPicture *picture)
{
    const bool is_small = MAX(picture->width, picture->height) <= SMALL_PANEL;
    const guint room = is_small ? MIN(panel_room(page), SMALL_PANEL) : panel_room(page);
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func(g_free);
    for (Panel panel = 0; panel < PANEL_COUNT && picture->images[panel]; panel++)
        g_ptr_array_add(images, output_picture_fitted(picture, panel, room, MIN(room, page->rows)));
    const Image *first = images->pdata[0];
    const int column = (int)MAX(first->width, strlen(panel_names[PANEL_EXPECTED])) + GAP;
    page_add(page, STYLE_PLAIN, "%*s", MARGIN, "");
    for (guint i = 0; i < images->len; i++)
        page_add(page, STYLE_FAINT, "%-*s", i + 1 < images->len ? column : 0, panel_names[i]);
    for (guint y = 0; y < first->height; y += 2) {
        g_string_append_c(page->text, '\n');
        for (guint i = 0; i < images->len; i++) {
            g_string_append_printf(page->text, "%*s", i ? column - (int)first->width : MARGIN, "");
            append_line(page->text, images->pdata[i], y);
        }
    }
    g_string_append_c(page->text, '\n');
}

bool page_draws_pictures(const Page *page, const Result *result)
{
    return page->colour && page->unicode &&
           panel_room(page) >= strlen(panel_names[PANEL_DIFFERENCE]) && result->pictures->len > 0 &&
           ((const OutputPicture *)result->pictures->pdata[0])->images[PANEL_YOURS];
}

void page_add_pictures(Page *page, const Result *result)
{
    const bool draws = page_draws_pictures(page, result);
    for (guint i = 0; i < result->pictures->len; i++) {
        const OutputPicture *picture = result->pictures->pdata[i];
        if (!draws && !picture->paths[PANEL_YOURS])
            continue;
        page_say(page, STYLE_PLAIN,
                 "  `%s` in \"%s\" as a picture, %u wide and %u high:", picture->buffer,
                 picture->case_name, picture->width, picture->height);
        if (draws)
            add_panels(page, picture);
        if (picture->images[PANEL_DIFFERENCE])
            page_add_wrapped(page, STYLE_FAINT, "  ", PICTURE_LEGEND);
        for (Panel panel = 0; panel < PANEL_COUNT && picture->paths[panel]; panel++)
            page_add_lines(page, STYLE_FAINT, "  ", picture->paths[panel]);
    }
}
