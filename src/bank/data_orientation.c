// A camera stores its pixels as the sensor saw them, with an Exif tag that says which way is up.
// Every viewer obeys that tag, so a buffer gets the picture that its author sees.
#include "bank/data_formats.h"

#include <libexif/exif-data.h>
#include <string.h>

// How to find the stored pixel for a shown one: swap x and y, and then mirror.
typedef struct {
    bool swaps, mirrors_x, mirrors_y;
} Turn;

// By the tag's value, from 1.
static const Turn turns[] = {{false, false, false}, {false, true, false}, {false, true, true},
                             {false, false, true},  {true, false, false}, {true, false, true},
                             {true, true, true},    {true, true, false}};

// NULL when the picture is upright already.
static const Turn *turn_of(GBytes *file)
{
    ExifData *exif =
        exif_data_new_from_data(g_bytes_get_data(file, NULL), (unsigned)g_bytes_get_size(file));
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const size_t value = entry && entry->format == EXIF_FORMAT_SHORT && entry->components == 1
                             ? exif_get_short(entry->data, exif_data_get_byte_order(exif))
                             : 1;
    exif_data_unref(exif);
    return value > 1 && value <= G_N_ELEMENTS(turns) ? &turns[value - 1] : NULL;
}

void data_turn_upright(GBytes *file, const DataRequest *request, Data *data)
{
    const Turn *turn = turn_of(file);
    if (!turn)
        return;
    g_autoptr(GBytes) stored = data->elements;
    const size_t size = g_bytes_get_size(stored), height = data->count / data->width;
    const size_t width = data->width * request->type.lanes / request->channels;
    const size_t pixel = size / (width * height), shown_width = turn->swaps ? height : width;
    const char *from = g_bytes_get_data(stored, NULL);
    char *shown = g_malloc(size);
    for (size_t i = 0; i < width * height; i++) {
        const size_t column = i % shown_width, row = i / shown_width;
        const size_t x = turn->swaps ? row : column, y = turn->swaps ? column : row;
        const size_t place =
            (turn->mirrors_y ? height - 1 - y : y) * width + (turn->mirrors_x ? width - 1 - x : x);
        memcpy(shown + i * pixel, from + place * pixel, pixel);
    }
    data->elements = g_bytes_new_take(shown, size);
    data->width = data->count / (turn->swaps ? width : height);
}
