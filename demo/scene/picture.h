// Saves a rendered image.
#pragma once

#include "base/error.h"
#include "gpu/resources.h"

// Writes a PNG file of an R8G8B8A8 image that is in COLOR_ATTACHMENT_OPTIMAL layout.
bool picture_save(const Gpu *gpu, const Image *image, const char *path, Error *error);
