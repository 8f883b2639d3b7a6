// Logs with a row for each frame: PresentMon's and MangoHud's.
#pragma once

#include "import/frame_logs/sheet.h"

// Tells which it is by its header, and refuses any other file.
bool import_frame_log(Import *import);

bool is_presentmon(const Sheet *sheet);
bool import_presentmon(Import *import, Sheet *sheet);

bool is_mangohud(const Sheet *sheet);
bool import_mangohud(Import *import, Sheet *sheet);
