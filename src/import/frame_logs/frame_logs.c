#include "import/frame_logs/frame_logs.h"

static bool is_known(const Sheet *sheet) {
    return is_presentmon(sheet) || is_mangohud(sheet);
}

static bool import_rows(Import *import, Sheet *sheet) {
    bool imported =
        is_presentmon(sheet) ? import_presentmon(import, sheet) : import_mangohud(import, sheet);
    if (!imported || sheet->failed) {
        return false;
    }

    if (sheet->cut || source_is_cut(import->source)) {
        import_cut_short(import, "frames");
    }
    return sheet->row_count ||
           fail(import->error, "%s has a header, but no frames under it.", import->name);
}

bool import_frame_log(Import *import) {
    Sheet sheet;
    bool imported = false;
    if (sheet_open(&sheet, import, is_known)) {
        imported = import_rows(import, &sheet);
    } else if (!sheet.failed) {
        refuse_unknown_file(import);
    }
    sheet_close(&sheet);
    return imported;
}
