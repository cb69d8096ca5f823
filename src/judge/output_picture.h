// An output that is a picture, drawn three times: as the kernel left it, as it should be, and where
// the two differ. Only a visible case is ever drawn.
#pragma once

#include "judge/image.h"

typedef enum { PANEL_YOURS, PANEL_EXPECTED, PANEL_DIFFERENCE, PANEL_COUNT } Panel;
extern const char *const panel_names[PANEL_COUNT];

#define PICTURE_LEGEND                                                                             \
    "In the difference, black is equal, grey is near enough, red to yellow is ever more wrong, "   \
    "and blue was never written."

typedef struct {
    char *buffer, *case_name;
    guint width, height;
    bool is_wrong;
    // Each may be NULL. Only the first panel exists where a checker alone judges the output.
    Image *images[PANEL_COUNT];    // lost when the result is stored
    char *thumbnails[PANEL_COUNT]; // what is stored in their place: small PNG files in Base64
    char *paths[PANEL_COUNT];      // of the PNG files that were written
} OutputPicture;

void output_picture_free(gpointer picture);
// The panel as large as fits the box. The caller frees it.
Image *output_picture_fitted(const OutputPicture *picture, Panel panel, guint width, guint height);
// NULL when it has no such panel.
const char *output_picture_thumbnail(OutputPicture *picture, Panel panel);
