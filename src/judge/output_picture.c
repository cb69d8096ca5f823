#include "judge/compare.h"

#include <math.h>
#include <string.h>

enum { THUMBNAIL_SIDE = 128, LARGEST_SIDE = 1 << 15, MOST_PICTURES = 4, BRIGHTEST = 255, DIM = 48 };

const char *const panel_names[PANEL_COUNT] = {"yours", "expected", "difference"};

static const guint8 unwritten_colour[IMAGE_CHANNELS] = {0, 80, BRIGHTEST};

void output_picture_free(gpointer picture)
{
    OutputPicture *own = picture;
    for (Panel panel = 0; panel < PANEL_COUNT; panel++) {
        g_free(own->images[panel]);
        g_free(own->thumbnails[panel]);
        g_free(own->paths[panel]);
    }
    g_free(own->buffer);
    g_free(own->case_name);
    g_free(own);
}

Image *output_picture_fitted(const OutputPicture *picture, Panel panel, guint width, guint height)
{
    return image_fitted(picture->images[panel], width, height, panel == PANEL_DIFFERENCE);
}

const char *output_picture_thumbnail(OutputPicture *picture, Panel panel)
{
    if (picture->thumbnails[panel] || !picture->images[panel])
        return picture->thumbnails[panel];
    g_autoptr(Image) small = output_picture_fitted(picture, panel, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
    g_autoptr(GBytes) png = image_as_png(small);
    picture->thumbnails[panel] =
        g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    return picture->thumbnails[panel];
}

typedef struct {
    const Comparison *comparison;
    Type type;
    guint channels, width, height;
    double black, white; // the values that are drawn so
} Canvas;

static bool is_blank(const Canvas *canvas, const void *data, const guint8 *marks, size_t cell)
{
    return canvas->comparison->poisoned &&
           (marks ? marks[cell] == MARK_UNTOUCHED
                  : canvas->type.bytes > 2 &&
                        cell_get(canvas->type, data, cell) == type_poison(canvas->type));
}

// Bytes, and floats between 0 and 1, are brightnesses. Other values span their own range.
static void find_range(Canvas *canvas, const void *data, const guint8 *marks)
{
    const Type type = canvas->type;
    canvas->white = BRIGHTEST;
    if (type.kind == NUMBER_UNSIGNED && type.bytes == 1 && canvas->channels > 1)
        return;
    double low = (double)INFINITY, high = -(double)INFINITY;
    for (size_t cell = 0; cell < canvas->comparison->cells; cell++) {
        const double value = cell_number(type, data, cell);
        if (isfinite(value) && !is_blank(canvas, data, marks, cell) &&
            cell % canvas->channels < 3) {
            low = MIN(low, value);
            high = MAX(high, value);
        }
    }
    const bool is_unit = low >= 0 && high <= 1;
    if (!is_unit && type.kind == NUMBER_UNSIGNED && type.bytes == 1 && high > DIM)
        return;
    canvas->black = MIN(low, 0);
    canvas->white = is_unit ? 1 : MAX(high, canvas->black + 1);
}

static guint8 brightness(double share)
{
    return share > 0 ? (guint8)lrint(MIN(share, 1) * BRIGHTEST) : 0;
}

// Alpha is not drawn, but it counts in the difference.
static Image *draw_values(const Canvas *canvas, const void *data, const guint8 *marks)
{
    Image *image = image_new(canvas->width, canvas->height);
    const double scale = 1 / (canvas->white - canvas->black);
    guint8 *pixel = image->pixels;
    for (size_t cell = 0; cell < canvas->comparison->cells;
         cell += canvas->channels, pixel += IMAGE_CHANNELS) {
        for (guint i = 0; i < IMAGE_CHANNELS; i++)
            pixel[i] =
                brightness((cell_number(canvas->type, data, cell + (canvas->channels < 3 ? 0 : i)) -
                            canvas->black) *
                           scale);
        if (is_blank(canvas, data, marks, cell))
            memcpy(pixel, unwritten_colour, IMAGE_CHANNELS);
    }
    return image;
}

static void draw_difference_at(const Canvas *canvas, size_t first, guint8 *pixel)
{
    const Comparison *comparison = canvas->comparison;
    CellState worst = CELL_RIGHT;
    double apart = 0;
    for (size_t cell = first; cell < first + canvas->channels; cell++) {
        const CellState state = comparison_cell(comparison, cell);
        const double error = fabs(cell_number(canvas->type, comparison->got, cell) -
                                  cell_number(canvas->type, comparison->wanted, cell));
        worst = MAX(worst, state);
        if (!is_blank(canvas, comparison->wanted, comparison->wanted_marks, cell))
            apart = fmax(apart, error);
    }
    if (worst == CELL_UNWRITTEN) {
        memcpy(pixel, unwritten_colour, IMAGE_CHANNELS);
    } else if (worst == CELL_RIGHT) {
        memset(pixel, apart > 0 ? DIM : 0, IMAGE_CHANNELS);
    } else {
        const double share = sqrt(apart / (canvas->white - canvas->black));
        pixel[0] = brightness(0.55 + 1.5 * share);
        pixel[1] = brightness(1.5 * share - 0.3);
    }
}

static Image *draw_difference(const Canvas *canvas)
{
    Image *image = image_new(canvas->width, canvas->height);
    for (size_t pixel = 0; pixel < (size_t)canvas->width * canvas->height; pixel++)
        draw_difference_at(canvas, pixel * canvas->channels,
                           image->pixels + pixel * IMAGE_CHANNELS);
    return image;
}

static Canvas canvas_of(const Comparison *comparison)
{
    const BufferSpec *buffer = comparison->buffer;
    return (Canvas){comparison, buffer->shape.type, buffer->channels,
                    (guint)(buffer->width * buffer->shape.type.lanes / buffer->channels),
                    (guint)(buffer->shape.count / buffer->width)};
}

static OutputPicture *draw_picture(Canvas canvas, bool is_wrong)
{
    const Comparison *comparison = canvas.comparison;
    OutputPicture *picture = g_new(OutputPicture, 1);
    *picture =
        (OutputPicture){g_strdup(comparison->buffer->shape.name), g_strdup(comparison->test->name),
                        canvas.width, canvas.height, is_wrong};
    const bool is_compared = comparison->wanted && !comparison->buffer->any_order;
    find_range(&canvas, is_compared ? comparison->wanted : comparison->got,
               is_compared ? comparison->wanted_marks : comparison->got_marks);
    picture->images[PANEL_YOURS] = draw_values(&canvas, comparison->got, comparison->got_marks);
    if (is_compared) {
        picture->images[PANEL_EXPECTED] =
            draw_values(&canvas, comparison->wanted, comparison->wanted_marks);
        picture->images[PANEL_DIFFERENCE] = draw_difference(&canvas);
    }
    return picture;
}

// Of one buffer, a wrong picture says more than a right one, and a large one more than a small one.
static void offer_picture(GPtrArray *pictures, Canvas canvas, bool is_wrong)
{
    for (guint i = 0; i < pictures->len; i++) {
        const OutputPicture *held = pictures->pdata[i];
        if (!g_str_equal(held->buffer, canvas.comparison->buffer->shape.name))
            continue;
        if (held->is_wrong == is_wrong ? held->width * held->height >= canvas.width * canvas.height
                                       : held->is_wrong)
            return;
        g_ptr_array_remove_index(pictures, i);
        break;
    }
    if (pictures->len < MOST_PICTURES && MAX(canvas.width, canvas.height) <= LARGEST_SIDE)
        g_ptr_array_add(pictures, draw_picture(canvas, is_wrong));
}

void draw_outputs(const Case *test, const GPtrArray *starts, const Run *run, const Run *reference,
                  bool has_failed, bool right_ones_too, GPtrArray *pictures)
{
    for (guint i = 0; !test->hidden && (has_failed || right_ones_too) && i < run->buffers->len;
         i++) {
        const Comparison comparison = comparison_of(test, i, starts, run, reference);
        const Role role = comparison.buffer->role;
        if (!comparison.buffer->is_picture || role == ROLE_INPUT || role == ROLE_SCRATCH)
            continue;
        const bool is_wrong =
            has_failed && !(comparison.wanted && buffer_matches(&comparison, NULL));
        if (is_wrong || right_ones_too)
            offer_picture(pictures, canvas_of(&comparison), is_wrong);
    }
}
