// The views about captured images, as part of the list in analysis/view.h.
#pragma once

#define PICTURE_VIEWS(VIEW) VIEW(images) VIEW(tiles)
