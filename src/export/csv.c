#include "export/rows.h"
#include "render/render.h"

void export_csv(Export *export, TableId table, FILE *output) {
    const TableSchema *schema = &table_schemas[table];
    Column columns[MAX_COLUMNS + 1] = {0};
    for (int index = 0; index < schema->column_count; index++) {
        columns[index].key = schema->columns[index].name;
    }
    render_csv_header(output, columns);

    RowCells values;
    each_exported(row, export, table) {
        read_cells(&values, export->model, table, row);
        render_csv_row(output, columns, values.cells);
    }
}
