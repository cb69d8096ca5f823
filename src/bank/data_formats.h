// The readers behind data_files.h, one for each kind of file.
#pragma once

#include "bank/data_files.h"

bool data_from_png(GBytes *file, const DataRequest *request, Data *data, GError **error);
bool data_from_jpeg(GBytes *file, const DataRequest *request, Data *data, GError **error);
bool data_from_npy(GBytes *file, const DataRequest *request, Data *data, GError **error);
bool data_from_csv(GBytes *file, const DataRequest *request, Data *data, GError **error);

// Turns a decoded JPEG upright, if its file says how.
void data_turn_upright(GBytes *file, const DataRequest *request, Data *data);

// Gives `data` zeroed elements for this many cells, and returns them for the reader to fill. NULL
// when they are none, too many, or no whole number of elements.
void *data_allocate(Data *data, Type type, guint64 cells, GError **error);
