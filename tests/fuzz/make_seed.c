// Prints a trace in the form that a target takes.
//
//     fuzz-make-seed trace|channel FILE
#include "fuzz/channel.h"
#include "model/model.h"

#include <stdio.h>
#include <zstd.h>

enum {
    ROWS_OF_EACH_TABLE = 12,
    LARGEST_BLOB = 4096,
};

static void print_bare_chunks(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file || fseek(file, sizeof(FileHeader), SEEK_SET) != 0) {
        abort();
    }

    for (ChunkHeader header; fread(&header, sizeof header, 1, file) == 1;) {
        void *stored = allocate(header.stored_size, 1);
        void *raw = allocate(header.raw_size, 1);
        if (fread(stored, 1, header.stored_size, file) != header.stored_size ||
            ZSTD_decompress(raw, header.raw_size, stored, header.stored_size) != header.raw_size) {
            abort();
        }
        if (header.type != CHUNK_BLOB || header.raw_size <= LARGEST_BLOB) {
            fwrite(&header, sizeof header, 1, stdout);
            fwrite(raw, 1, header.raw_size, stdout);
        }
        free(stored);
        free(raw);
    }
    fclose(file);
}

static void add_record(const Ring *ring, uint16_t type, const void *head, size_t head_size,
                       const char *text) {
    size_t text_size = strnlen(text, RING_MAX_PAYLOAD - head_size);
    char *payload = ring_claim(ring, type, (uint32_t)(head_size + text_size), ring->capacity);
    if (payload) {
        memcpy(mempcpy(payload, head, head_size), text, text_size);
        ring_publish(payload);
    }
}

static void add_row(const Ring *ring, Model *model, TableId table, const void *row) {
    for (int column = 0; column < table_schemas[table].column_count; column++) {
        Text text =
            table_schemas[table].columns[column].type == COLUMN_TEXT ? row_get(row, column) : 0;
        if (text) {
            add_record(ring, RECORD_TEXT, &text, sizeof text, model_text(model, text));
        }
    }
    add_record(ring, table, row, row_size(table), "");
}

static void add_other_records(const Ring *ring) {
    add_record(ring, RECORD_BLOB, &(BlobRecord){1, 4, 0}, sizeof(BlobRecord), "blob");
    add_record(ring, RECORD_MODULE, &(ModuleRecord){.key = 1}, sizeof(ModuleRecord), "absent.so");
    add_record(ring, RECORD_STACK, (uint64_t[]){2, 1, 4096}, 3 * sizeof(uint64_t), "");
    add_record(ring, RECORD_TILES, &(TilesRecord){.image = 2}, sizeof(TilesRecord),
               "one tile's heat.");
    add_record(ring, RECORD_REQUEST, &(Request){.kind = REQUEST_SNAPSHOT}, sizeof(Request), "");
}

static void print_channel(const char *path) {
    static RingPositions positions;
    static alignas(8) unsigned char bytes[FUZZED_RING_CAPACITY];
    Ring ring = {&positions, bytes, .capacity = sizeof bytes};
    Model *model = model_open(path, &(Error){0});

    add_other_records(&ring);
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        Rows rows = model_rows(model, table);
        for (size_t index = 0; index < rows.count && index < ROWS_OF_EACH_TABLE; index++) {
            add_row(&ring, model, table, (char *)rows.items + index * row_size(table));
        }
    }
    model_close(model);

    fwrite(&(FuzzedFields){.head = positions.head}, sizeof(FuzzedFields), 1, stdout);
    fwrite(bytes, 1, positions.head, stdout);
}

int main(int count, char **words) {
    if (count != 3) {
        return EXIT_FAILURE;
    }
    (strcmp(words[1], "trace") == 0 ? print_bare_chunks : print_channel)(words[2]);
    return EXIT_SUCCESS;
}
