#include "judge/image.h"

#include <math.h>
#include <png.h>

Image *image_new(guint width, guint height)
{
    Image *image = g_malloc0(sizeof(Image) + (size_t)width * height * IMAGE_CHANNELS);
    image->width = width;
    image->height = height;
    return image;
}

const guint8 *image_pixel(const Image *image, guint x, guint y)
{
    return image->pixels + ((size_t)y * image->width + x) * IMAGE_CHANNELS;
}

typedef struct {
    guint start, end;
} Span;

// The pixels of an axis that become pixel `at` when it has `to` in place of `from`.
static Span source_span(guint at, guint from, guint to)
{
    const guint start = (guint)((guint64)at * from / to);
    return (Span){start, MAX((guint)((guint64)(at + 1) * from / to), start + 1)};
}

static guint8 merged(const Image *image, Span across, Span down, guint channel, bool keeps_specks)
{
    guint64 sum = 0, count = 0;
    guint8 brightest = 0;
    for (guint y = down.start; y < down.end; y++) {
        for (guint x = across.start; x < across.end; x++, count++) {
            sum += image_pixel(image, x, y)[channel];
            brightest = MAX(brightest, image_pixel(image, x, y)[channel]);
        }
    }
    return (guint8)(keeps_specks ? brightest : sum / MAX(count, 1));
}

Image *image_fitted(const Image *image, guint width, guint height, bool keeps_specks)
{
    const double room = MIN((double)width / image->width, (double)height / image->height);
    const double scale = room > 1 ? floor(room) : room;
    Image *fitted = image_new((guint)MAX(lround(image->width * scale), 1),
                              (guint)MAX(lround(image->height * scale), 1));
    guint8 *next = fitted->pixels;
    for (guint y = 0; y < fitted->height; y++)
        for (guint x = 0; x < fitted->width; x++)
            for (guint channel = 0; channel < IMAGE_CHANNELS; channel++)
                *next++ =
                    merged(image, source_span(x, image->width, fitted->width),
                           source_span(y, image->height, fitted->height), channel, keeps_specks);
    return fitted;
}

GBytes *image_as_png(const Image *image)
{
    enum { MANY_PIXELS = 1 << 16 };
    png_image png = {
        .version = PNG_IMAGE_VERSION,
        .width = image->width,
        .height = image->height,
        .format = PNG_FORMAT_RGB,
        .flags = (size_t)image->width * image->height > MANY_PIXELS ? PNG_IMAGE_FLAG_FAST : 0};
    // Compression can add a little, and each row has a byte of its own.
    png_alloc_size_t size =
        ((size_t)image->width * IMAGE_CHANNELS + 1) * image->height * 9 / 8 + 1024;
    void *data = g_malloc(size);
    if (!png_image_write_to_memory(&png, data, &size, 0, image->pixels, 0, NULL))
        size = 0;
    return g_bytes_new_take(g_realloc(data, size), size);
}
