#include "import/chrome/entries.h"

#include "base/array.h"

#include <yajl/yajl_parse.h>

enum {
    MAX_DEPTH = 128,
    MAX_VALUE_SIZE = 16 << 20,
    MAX_ENTRY_SIZE = 64 << 20,
};

typedef enum {
    KEY_PHASE,
    KEY_CATEGORY,
    KEY_NAME,
    KEY_PID,
    KEY_TID,
    KEY_TIME,
    KEY_DURATION,
    KEY_ID,
    KEY_ARGUMENTS,
    KEY_OTHER,
} Key;

typedef enum {
    LIST_OTHER,
    LIST_EVENTS,
    LIST_DEVICES,
    LIST_JOB, // an object, whose members are facts
} List;

typedef struct {
    size_t key;
    size_t value;
} StoredArgument;

typedef struct {
    EntryHandler *handle;
    void *context;
    const char *complaint;

    int depth;
    int entry_depth; // 2 in a bare array of events, 3 in an object's
    List list;
    const char *fact; // the key of the next value, if that is wanted
    bool has_events;
    bool advanced; // since the last block

    // The current entry. Its texts are known by their offsets, where 0 is none.
    Array(char) texts;
    size_t fields[KEY_ARGUMENTS];
    Key key;
    size_t argument_key;
    Array(StoredArgument) stored;
    Array(EntryArgument) arguments;

    size_t line; // where the current block starts
    size_t column;
} Parser;

#define IS(text, length, literal) \
    ((length) == sizeof(literal) - 1 && memcmp(text, literal, sizeof(literal) - 1) == 0)

static Key identify(const unsigned char *text, size_t length) {
    // clang-format off
    return IS(text, length, "ph")     ? KEY_PHASE
         : IS(text, length, "cat")    ? KEY_CATEGORY
         : IS(text, length, "name")   ? KEY_NAME
         : IS(text, length, "pid")    ? KEY_PID
         : IS(text, length, "tid")    ? KEY_TID
         : IS(text, length, "ts")     ? KEY_TIME
         : IS(text, length, "dur")    ? KEY_DURATION
         : IS(text, length, "id")     ? KEY_ID
         : IS(text, length, "args")   ? KEY_ARGUMENTS
         : IS(text, length, "strobo") ? KEY_ARGUMENTS
         : KEY_OTHER;
    // clang-format on
}

static size_t store(Parser *parser, const void *text, size_t length) {
    size_t offset = parser->texts.count;
    array_reserve(&parser->texts, offset + length + 1);
    memcpy(parser->texts.items + offset, text, length);
    parser->texts.items[offset + length] = '\0';
    parser->texts.count += length + 1;
    return offset;
}

static bool in_entries(const Parser *parser) {
    return parser->list == LIST_EVENTS || parser->list == LIST_DEVICES;
}

static bool at_field(const Parser *parser) {
    return in_entries(parser) && parser->depth == parser->entry_depth;
}

static bool at_argument(const Parser *parser) {
    return in_entries(parser) && parser->depth == parser->entry_depth + 1 &&
           parser->key == KEY_ARGUMENTS;
}

static int on_key(void *context, const unsigned char *text, size_t length) {
    Parser *parser = context;
    if (at_field(parser)) {
        parser->key = identify(text, length);
    } else if (at_argument(parser)) {
        parser->argument_key = store(parser, text, length);
    } else if (parser->depth == 1) {
        parser->list = IS(text, length, "traceEvents")        ? LIST_EVENTS
                       : IS(text, length, "deviceProperties") ? LIST_DEVICES
                       : IS(text, length, "distributedInfo")  ? LIST_JOB
                                                              : LIST_OTHER;
        parser->has_events |= parser->list == LIST_EVENTS;
        parser->fact = IS(text, length, FACT_BASE_TIME) ? FACT_BASE_TIME : NULL;
    } else if (parser->list == LIST_JOB) {
        parser->fact = parser->depth == 2 && IS(text, length, FACT_RANK) ? FACT_RANK : NULL;
    }
    return true;
}

static void deliver_fact(Parser *parser, const char *text, size_t length) {
    parser->texts.count = 1;
    size_t value = store(parser, text, length);
    parser->handle(parser->context,
                   &(Entry){.name = parser->fact, .fact = parser->texts.items + value});
    parser->fact = NULL;
}

static int on_number(void *context, const char *text, size_t length) {
    Parser *parser = context;
    parser->advanced = true;
    if (at_field(parser) && parser->key < KEY_ARGUMENTS) {
        parser->fields[parser->key] = store(parser, text, length);
    } else if (at_argument(parser) && parser->argument_key) {
        StoredArgument argument = {parser->argument_key, store(parser, text, length)};
        array_add(&parser->stored, argument);
    } else if (parser->fact) {
        deliver_fact(parser, text, length);
    }
    return true;
}

static int on_string(void *context, const unsigned char *text, size_t length) {
    return on_number(context, (const char *)text, length);
}

static int on_open(void *context) {
    Parser *parser = context;
    if (++parser->depth > MAX_DEPTH) {
        parser->complaint = "the JSON nests more than 128 levels deep, which is the limit";
        return false;
    }

    if (at_field(parser)) {
        memset(parser->fields, 0, sizeof parser->fields);
        parser->texts.count = 1;
        parser->stored.count = parser->argument_key = 0;
        parser->key = KEY_OTHER;
    }
    return true;
}

static int on_open_array(void *context) {
    Parser *parser = context;
    if (parser->depth == 0) {
        parser->entry_depth = 2;
        parser->list = LIST_EVENTS;
        parser->has_events = true;
    }
    return on_open(parser);
}

static int on_close_array(void *context) {
    ((Parser *)context)->depth--;
    return true;
}

static const char *text_at(const Parser *parser, size_t offset) {
    return offset ? parser->texts.items + offset : NULL;
}

static void deliver(Parser *parser) {
    parser->arguments.count = 0;
    array_each (stored, &parser->stored) {
        EntryArgument argument = {text_at(parser, stored->key), text_at(parser, stored->value)};
        array_add(&parser->arguments, argument);
    }

    Entry entry = {
        .is_device = parser->list == LIST_DEVICES,
        .phase = text_at(parser, parser->fields[KEY_PHASE]),
        .category = text_at(parser, parser->fields[KEY_CATEGORY]),
        .name = text_at(parser, parser->fields[KEY_NAME]),
        .pid = text_at(parser, parser->fields[KEY_PID]),
        .tid = text_at(parser, parser->fields[KEY_TID]),
        .time = text_at(parser, parser->fields[KEY_TIME]),
        .duration = text_at(parser, parser->fields[KEY_DURATION]),
        .id = text_at(parser, parser->fields[KEY_ID]),
        .arguments = parser->arguments.items,
        .argument_count = parser->arguments.count,
    };
    parser->complaint = parser->handle(parser->context, &entry);
}

static int on_close_object(void *context) {
    Parser *parser = context;
    if (at_field(parser)) {
        deliver(parser);
    }
    parser->depth--;
    return !parser->complaint;
}

static void move_position(Parser *parser, const char *bytes, size_t size) {
    const char *end = bytes + size;
    for (const char *newline; (newline = memchr(bytes, '\n', (size_t)(end - bytes)));) {
        parser->line++;
        parser->column = 0;
        bytes = newline + 1;
    }
    parser->column += (size_t)(end - bytes);
}

static bool fail_at_position(Import *import, const Parser *parser, yajl_handle handle) {
    if (parser->complaint) {
        return fail(import->error, "%s: line %zu, column %zu: %s.", import->name, parser->line,
                    parser->column, parser->complaint);
    }

    char *message = (char *)yajl_get_error(handle, false, NULL, 0);
    const char *fault = strstr(message, ": ") ? strstr(message, ": ") + 2 : message;
    int length = (int)strcspn(fault, "\n");
    error_set_cause(import->error, "%s: line %zu, column %zu: this is not valid JSON: %.*s.",
                    import->name, parser->line, parser->column,
                    length - (length && fault[length - 1] == '.'), fault);
    yajl_free_error(handle, (unsigned char *)message);
    return suggest(import->error, "Mend the file there. A quote inside a name is written \\\".");
}

static bool parse_blocks(Import *import, Parser *parser, yajl_handle handle) {
    size_t stalled = 0;
    for (Block block; (block = source_next(import->source)).size;) {
        parser->advanced = false;
        bool parsed =
            yajl_parse(handle, (const unsigned char *)block.bytes, block.size) == yajl_status_ok;
        move_position(parser, block.bytes, parsed ? block.size : yajl_get_bytes_consumed(handle));

        stalled = parser->advanced ? 0 : stalled + block.size;
        if (stalled > MAX_VALUE_SIZE) {
            parser->complaint = "a value is longer than 16 MiB, which is the limit";
        } else if (parser->texts.count > MAX_ENTRY_SIZE) {
            parser->complaint = "an event is larger than 64 MiB, which is the limit";
        }
        if (!parsed || parser->complaint) {
            return fail_at_position(import, parser, handle);
        }
    }
    return true;
}

bool read_entries(Import *import, EntryHandler *handle, void *context) {
    static const yajl_callbacks callbacks = {
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_map_key = on_key,
        .yajl_start_map = on_open,
        .yajl_end_map = on_close_object,
        .yajl_start_array = on_open_array,
        .yajl_end_array = on_close_array,
    };
    Parser parser = {.handle = handle, .context = context, .entry_depth = 3, .line = 1};
    yajl_handle json = yajl_alloc(&callbacks, NULL, &parser);
    yajl_config(json, yajl_dont_validate_strings, true);

    bool read = parse_blocks(import, &parser, json);
    if (read && !parser.has_events) {
        read = fail(import->error, "%s is JSON, but not a trace: it has no traceEvents.",
                    import->name);
    }

    // The format lets a bare array of events stay open, for programs that cannot finish it.
    int open_by_right = parser.entry_depth == 2;
    if (read && (parser.depth > open_by_right || source_is_cut(import->source))) {
        import_cut_short(import, "events");
    }

    yajl_free(json);
    array_free(&parser.texts);
    array_free(&parser.stored);
    array_free(&parser.arguments);
    return read;
}

const char *entry_argument(const Entry *entry, const char *key) {
    for (size_t index = 0; index < entry->argument_count; index++) {
        const EntryArgument *argument = &entry->arguments[index];
        if (*argument->key == *key && strcmp(argument->key, key) == 0) {
            return argument->value;
        }
    }
    return NULL;
}
