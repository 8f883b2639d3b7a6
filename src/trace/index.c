#include "trace/index.h"

// The entries in a payload, which the allocator has aligned for them.
static IndexEntries entries_in(const Bytes *payload) {
    return (IndexEntries){(IndexEntry *)payload->items, payload->count / sizeof(IndexEntry), 0};
}

static void list_chunk(ChunkFile *file, const IndexEntry *entry) {
    if (is_sound_chunk(&entry->header)) {
        array_add(&file->chunks, (Chunk){.entry = *entry});
    } else {
        file->damaged_parts++;
    }
}

// Lists what a page or a part of the outline holds. Those of one list must come in order.
static bool list_contents(ChunkFile *file, const IndexEntry *holder, uint64_t *last_offset) {
    if (holder->offset <= *last_offset || !is_sound_chunk(&holder->header) ||
        !chunks_read_payload(file, holder, &file->page)) {
        return false;
    }

    *last_offset = holder->offset;
    IndexEntries contents = entries_in(&file->page);
    array_each (entry, &contents) {
        list_chunk(file, entry);
    }
    return true;
}

// About how many chunks there are, and no more than the file could hold.
static size_t count_listed(const ChunkFile *file, IndexEntries index) {
    uint64_t count = 0;
    array_each (entry, &index) {
        count += entry->header.type == CHUNK_INDEX_PAGE ? entry->header.count : 1;
    }
    uint64_t most = file->size / sizeof(ChunkHeader);
    return (size_t)(count < most ? count : most);
}

static bool list_all(ChunkFile *file, IndexEntries index) {
    array_expect(&file->chunks, count_listed(file, index));
    uint64_t last_offset = 0;
    array_each (entry, &index) {
        if (entry->header.type != CHUNK_INDEX_PAGE) {
            list_chunk(file, entry);
        } else if (!list_contents(file, entry, &last_offset)) {
            return false;
        }
    }
    return true;
}

static bool list_outline(ChunkFile *file, IndexEntries index) {
    uint64_t last_offset = 0;
    array_each (entry, &index) {
        if (entry->header.type == CHUNK_INDEX_PAGE) {
            array_add(&file->pages, *entry);
        } else if (entry->header.type == CHUNK_OUTLINE) {
            list_chunk(file, entry);
            file->damaged_parts += !list_contents(file, entry, &last_offset);
        }
    }
    return last_offset && !file->damaged_parts;
}

static bool find_index(const ChunkFile *file, IndexEntry *index) {
    FileTrailer trailer;
    return file->size >= sizeof(FileHeader) + sizeof trailer &&
           chunks_read_bytes(file, file->size - sizeof trailer, &trailer, sizeof trailer) &&
           (memcmp(trailer.magic, TRAILER_MAGIC, sizeof trailer.magic) == 0 ||
            memcmp(trailer.magic, PAGED_TRAILER_MAGIC, sizeof trailer.magic) == 0) &&
           chunks_read_header(file, trailer.index_offset, index) &&
           index->header.type == CHUNK_INDEX;
}

static bool kept_if(ChunkFile *file, bool sound) {
    if (!sound) {
        file->chunks.count = file->pages.count = file->damaged_parts = 0;
    }
    return sound;
}

bool index_load(ChunkFile *file, bool may_outline) {
    IndexEntry index;
    Bytes payload = {0};
    bool found = find_index(file, &index) && chunks_read_payload(file, &index, &payload);
    if (found && may_outline && kept_if(file, list_outline(file, entries_in(&payload)))) {
        array_add(&file->pages, index);
    } else {
        found = found && kept_if(file, list_all(file, entries_in(&payload)));
    }
    array_free(&payload);
    return found;
}

// A page lists the chunks since the one before, which their own headers do as well.
static void walk_page(ChunkFile *file, const IndexEntry *page) {
    uint64_t offset = page > file->pages.items ? page[-1].offset : sizeof(FileHeader);
    file->page.count = 0;
    for (IndexEntry entry; chunks_find(file, offset, &entry) && entry.offset < page->offset;
         offset = chunk_end(&entry)) {
        array_append(&file->page, &entry, sizeof entry);
    }
}

static IndexEntries read_page(ChunkFile *file, const IndexEntry *page) {
    if (file->page_offset != page->offset) {
        file->page_offset = page->offset;
        if (!is_sound_chunk(&page->header) || !chunks_read_payload(file, page, &file->page)) {
            walk_page(file, page);
        }
    }
    return entries_in(&file->page);
}

IndexEntries index_between(ChunkFile *file, Bounds offsets) {
    Range wanted = range_of(offsets.first, offsets.last);
    IndexEntries found = {0};
    int64_t start = 0;
    array_each (page, &file->pages) {
        IndexEntries entries = range_meets(wanted, start, (int64_t)page->offset)
                                   ? read_page(file, page)
                                   : (IndexEntries){0};
        array_each (entry, &entries) {
            if (range_holds(wanted, (int64_t)entry->offset)) {
                array_add(&found, *entry);
            }
        }
        start = larger(start, (int64_t)page->offset);
    }
    return found;
}
