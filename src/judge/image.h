// A picture to look at: red, green and blue bytes, row by row.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { IMAGE_CHANNELS = 3 };

typedef struct {
    guint width, height;
    guint8 pixels[];
} Image;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, g_free)

// It starts black. The caller frees it, and each of the others.
Image *image_new(guint width, guint height);
const guint8 *image_pixel(const Image *image, guint x, guint y);

// As large as fits the box, in its own proportions, and enlarged only by a whole factor. Pixels
// that become one are averaged, or with `keeps_specks` the brightest of them stands for all.
Image *image_fitted(const Image *image, guint width, guint height, bool keeps_specks);
GBytes *image_as_png(const Image *image);
