#include "export/export.h"

bool export_begin(Export *export, Error *error) {
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        export->row_count += trace_count_rows(model_trace(export->model), table);
    }

    export->narrowed = argument_text(export->arguments, "frames");
    if (!export->narrowed) {
        bool chooses = argument_text(export->arguments, "process") ||
                       argument_text(export->arguments, "surface");
        return !chooses || fail(error, "--process and --surface say whose frames --frames means, "
                                       "and do nothing without it.");
    }

    Report remarks = {0};
    Question question = {
        .model = export->model, .arguments = export->arguments, .report = &remarks, .error = error};
    bool selected = selection_make(&export->selection, &question);
    report_free(&remarks);
    return selected;
}

void export_end(Export *export) {
    selection_free(&export->selection);
}
