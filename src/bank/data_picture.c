// PNG and JPEG files as buffers. Each is decoded a row at a time to red, green, blue and alpha, so
// that a buffer's values do not depend on whether the file was saved as grey or with a palette.
// Samples are taken as they are stored, with no gamma or colour profile applied.
#include "bank/data_formats.h"
#include "run/value.h"

#include <png.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

enum { RED, GREEN, BLUE, ALPHA, CHANNELS };

// Both libraries report a fault by longjmp, so all that must be freed is held here.
typedef struct {
    const DataRequest *request;
    Data *data;
    GError **error;
    const guint8 *next, *end; // of the file
    void *elements;
    guint8 *rows;
    size_t width, filled; // pixels in a row; cells so far
    guint32 brightest;    // 255 or 65535
    guint64 *values;      // the cell for each sample
} Decoding;

static bool begin_picture(Decoding *decoding, size_t width, size_t height, guint bits)
{
    const DataRequest *request = decoding->request;
    const Type type = request->type;
    decoding->width = width;
    decoding->brightest = (1U << bits) - 1;
    if (type.kind != NUMBER_FLOAT &&
        !value_from_integer(decoding->brightest, type, &(guint64){0}, NULL))
        return fail(decoding->error, FAILURE_USAGE, "has samples of %u bits, which %s cannot hold",
                    bits, type_name(type));
    decoding->elements =
        data_allocate(decoding->data, type, width * height * request->channels, decoding->error);
    decoding->data->width = width * request->channels / type.lanes;
    decoding->data->is_picture = true;
    decoding->values = g_new(guint64, decoding->brightest + 1);
    for (guint32 sample = 0; sample <= decoding->brightest; sample++)
        decoding->values[sample] =
            type.kind == NUMBER_FLOAT
                ? value_from_double((double)sample / decoding->brightest, type)
                : sample;
    return decoding->elements != NULL;
}

static bool add_row(Decoding *decoding, const guint8 *row)
{
    const Type type = decoding->request->type;
    const guint channels = decoding->request->channels;
    const bool is_wide = decoding->brightest > G_MAXUINT8;
    if (!is_wide && type.bytes == 1 && channels == CHANNELS) {
        memcpy((char *)decoding->elements + decoding->filled, row, decoding->width * CHANNELS);
        decoding->filled += decoding->width * CHANNELS;
        return true;
    }
    for (size_t x = 0; x < decoding->width; x++) {
        guint32 pixel[CHANNELS];
        for (guint i = 0; i < CHANNELS; i++, row += 1 + is_wide)
            pixel[i] = is_wide ? (guint32)row[0] << 8 | row[1] : row[0];
        if (channels < 3 && (pixel[RED] != pixel[GREEN] || pixel[RED] != pixel[BLUE]))
            return fail(
                decoding->error, FAILURE_USAGE,
                "is in colour; save it as grey, or use a type of 3 or 4 lanes or \"channels\": 3");
        if (channels % 2 && pixel[ALPHA] != decoding->brightest)
            return fail(decoding->error, FAILURE_USAGE,
                        "has transparent pixels; save it without them, or use 4 channels");
        for (guint i = 0; i < MIN(channels, CHANNELS); i++)
            cell_set(type, decoding->elements, decoding->filled++,
                     decoding->values[pixel[channels == 2 && i ? ALPHA : i]]);
    }
    return true;
}

static Decoding decoding_of(GBytes *file, const DataRequest *request, Data *data, GError **error)
{
    const guint8 *bytes = g_bytes_get_data(file, NULL);
    return (Decoding){request, data, error, bytes, bytes + g_bytes_get_size(file)};
}

static void decoding_clear(Decoding *decoding)
{
    g_free(decoding->rows);
    g_free(decoding->values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoding, decoding_clear)

static void stop_png(png_structp png, const char *message)
{
    const Decoding *decoding = png_get_error_ptr(png);
    fail(decoding->error, FAILURE_USAGE, "is a damaged PNG: %s", message);
    png_longjmp(png, 1);
}

// Warnings are about chunks that hold no pixels.
static void ignore_png_warning(png_structp png G_GNUC_UNUSED, const char *message G_GNUC_UNUSED)
{
}

static void feed_png(png_structp png, png_bytep bytes, size_t size)
{
    Decoding *decoding = png_get_io_ptr(png);
    if (size > (size_t)(decoding->end - decoding->next))
        png_error(png, "it ends too early");
    memcpy(bytes, decoding->next, size);
    decoding->next += size;
}

static bool read_png(Decoding *decoding, png_structp png, png_infop info)
{
    png_set_read_fn(png, decoding, feed_png);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, G_MAXUINT16, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t height = png_get_image_height(png, info), size = png_get_rowbytes(png, info);
    if (!begin_picture(decoding, png_get_image_width(png, info), height,
                       png_get_bit_depth(png, info)))
        return false;
    // An interlaced picture comes in several passes, so all its rows are kept.
    const size_t kept = passes > 1 ? height : 1;
    decoding->rows = g_try_malloc0_n(kept, size);
    if (!decoding->rows)
        return fail(decoding->error, FAILURE_USAGE,
                    "too large to decode; save it without interlacing");
    for (int pass = 1; pass <= passes; pass++) {
        for (size_t y = 0; y < height; y++) {
            guint8 *row = decoding->rows + y % kept * size;
            png_read_row(png, row, NULL);
            if (pass == passes && !add_row(decoding, row))
                return false;
        }
    }
    png_read_end(png, NULL);
    return true;
}

static bool try_png(Decoding *decoding, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_png(decoding, png, info);
}

bool data_from_png(GBytes *file, const DataRequest *request, Data *data, GError **error)
{
    g_auto(Decoding) decoding = decoding_of(file, request, data, error);
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoding, stop_png, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    const bool is_read = try_png(&decoding, png, info);
    png_destroy_read_struct(&png, &info, NULL);
    return is_read;
}

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr faults;
    jmp_buf escape;
    Decoding *decoding;
} JpegReader;

static void stop_jpeg(j_common_ptr jpeg)
{
    JpegReader *reader = (JpegReader *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    fail(reader->decoding->error, FAILURE_USAGE, "is a damaged JPEG: %s", message);
    longjmp(reader->escape, 1);
}

// After a warning the library would go on, and make up the pixels that it lacks.
static void hear_jpeg(j_common_ptr jpeg, int level)
{
    if (level < 0)
        stop_jpeg(jpeg);
}

static bool read_jpeg(Decoding *decoding, struct jpeg_decompress_struct *jpeg)
{
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, decoding->next, (size_t)(decoding->end - decoding->next));
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_CMYK)
        return fail(decoding->error, FAILURE_USAGE, "is in CMYK, for print; save it as RGB");
    jpeg->out_color_space = JCS_EXT_RGBA;
    if (!begin_picture(decoding, jpeg->image_width, jpeg->image_height, 8))
        return false;
    jpeg_start_decompress(jpeg);
    decoding->rows = g_malloc_n(jpeg->image_width, CHANNELS);
    while (jpeg_read_scanlines(jpeg, &decoding->rows, 1) == 1 && add_row(decoding, decoding->rows))
        if (jpeg->output_scanline == jpeg->output_height)
            return jpeg_finish_decompress(jpeg);
    return false;
}

static bool try_jpeg(JpegReader *reader)
{
    if (setjmp(reader->escape))
        return false;
    return read_jpeg(reader->decoding, &reader->jpeg);
}

bool data_from_jpeg(GBytes *file, const DataRequest *request, Data *data, GError **error)
{
    g_auto(Decoding) decoding = decoding_of(file, request, data, error);
    JpegReader reader = {.decoding = &decoding};
    reader.jpeg.err = jpeg_std_error(&reader.faults);
    reader.faults.error_exit = stop_jpeg;
    reader.faults.emit_message = hear_jpeg;
    const bool is_read = try_jpeg(&reader);
    jpeg_destroy_decompress(&reader.jpeg);
    if (is_read)
        data_turn_upright(file, request, data);
    return is_read;
}
