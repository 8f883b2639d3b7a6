// The tool that NVTX loads from NVTX_INJECTION64_PATH.
//
// CUPTI could serve as that tool, but it reports ranges late and only once CUDA has started, while
// a launch needs its labels and its frame at once.
#include "base/memory.h"
#include "probe/core/ranges.h"
#include "probe/core/stream.h"
#include "probe/cuda/nvtx_abi.h"

#include <stdlib.h>
#include <wchar.h>

enum {
    LONGEST_WIDE_NAME = 1024,
    LONGEST_CHARACTER = 4,
};

// The C library would convert by the program's locale, which need not be UTF-8.
static char *append_utf8(char *end, uint32_t character) {
    character = character <= 0x10FFFF ? character : 0xFFFD;
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    static const uint8_t leads[LONGEST_CHARACTER] = {0x00, 0xC0, 0xE0, 0xF0};

    *end++ = (char)(leads[more] | character >> 6 * more);
    while (more-- > 0) {
        *end++ = (char)(0x80 | (character >> 6 * more & 0x3F));
    }
    return end;
}

static RangeName wide_name(const wchar_t *wide) {
    char text[LONGEST_WIDE_NAME + LONGEST_CHARACTER];
    char *end = text;
    while (wide && *wide && end < text + LONGEST_WIDE_NAME) {
        end = append_utf8(end, (uint32_t)*wide++);
    }
    *end = '\0';
    return range_name(text);
}

static RangeName name_in(const NvtxAttributes *attributes) {
    bool has_message = attributes && attributes->size >= sizeof *attributes && attributes->message;
    switch (has_message ? attributes->message_type : 0) {
    case MESSAGE_TEXT:
        return range_name(attributes->message);
    case MESSAGE_WIDE:
        return wide_name(attributes->message);
    case MESSAGE_REGISTERED:
        return *(const RangeName *)attributes->message;
    default:
        return (RangeName){0};
    }
}

// NVTX takes a name in three forms, and has each function in each.
#define IN_EACH_FORM(form, Message, read)                  \
    static void mark_##form(const Message *message) {      \
        range_mark(read(message));                         \
    }                                                      \
    static uint64_t start_##form(const Message *message) { \
        return (uint64_t)range_start(read(message));       \
    }                                                      \
    static int push_##form(const Message *message) {       \
        return range_push(0, read(message));               \
    }

IN_EACH_FORM(attributes, NvtxAttributes, name_in)
IN_EACH_FORM(text, char, range_name)
IN_EACH_FORM(wide, wchar_t, wide_name)

static void end(uint64_t id) {
    range_end((Id)id);
}

static int pop(void) {
    return range_pop(0);
}

static void mark_in_domain(void *domain, const NvtxAttributes *attributes) {
    (void)domain;
    mark_attributes(attributes);
}

static uint64_t start_in_domain(void *domain, const NvtxAttributes *attributes) {
    (void)domain;
    return start_attributes(attributes);
}

static void end_in_domain(void *domain, uint64_t id) {
    (void)domain;
    end(id);
}

static int push_in_domain(void *domain, const NvtxAttributes *attributes) {
    return range_push((uintptr_t)domain, name_in(attributes));
}

static int pop_in_domain(void *domain) {
    return range_pop((uintptr_t)domain);
}

// NVTX has no call that takes a registered name back.
static RangeName *keep(RangeName name) {
    RangeName *kept = malloc(sizeof *kept);
    if (kept) {
        *kept = name;
    }
    return kept;
}

static RangeName *register_text(void *domain, const char *text) {
    (void)domain;
    return keep(range_name(text));
}

static RangeName *register_wide(void *domain, const wchar_t *wide) {
    (void)domain;
    return keep(wide_name(wide));
}

// A domain's handle is its name's hash, so that libraries which make the same domain share it.
static void *create_text(const char *text) {
    return (void *)(uintptr_t)range_name(text).text;
}

static void *create_wide(const wchar_t *wide) {
    return (void *)(uintptr_t)wide_name(wide).text;
}

static const NvtxFunction core_functions[] = {
    [CORE_MARK] = (NvtxFunction)mark_attributes,
    [CORE_MARK_TEXT] = (NvtxFunction)mark_text,
    [CORE_MARK_WIDE] = (NvtxFunction)mark_wide,
    [CORE_START] = (NvtxFunction)start_attributes,
    [CORE_START_TEXT] = (NvtxFunction)start_text,
    [CORE_START_WIDE] = (NvtxFunction)start_wide,
    [CORE_END] = (NvtxFunction)end,
    [CORE_PUSH] = (NvtxFunction)push_attributes,
    [CORE_PUSH_TEXT] = (NvtxFunction)push_text,
    [CORE_PUSH_WIDE] = (NvtxFunction)push_wide,
    [CORE_POP] = (NvtxFunction)pop,
};

static const NvtxFunction domain_functions[] = {
    [DOMAINS_MARK] = (NvtxFunction)mark_in_domain,
    [DOMAINS_START] = (NvtxFunction)start_in_domain,
    [DOMAINS_END] = (NvtxFunction)end_in_domain,
    [DOMAINS_PUSH] = (NvtxFunction)push_in_domain,
    [DOMAINS_POP] = (NvtxFunction)pop_in_domain,
    [DOMAINS_REGISTER_TEXT] = (NvtxFunction)register_text,
    [DOMAINS_REGISTER_WIDE] = (NvtxFunction)register_wide,
    [DOMAINS_CREATE_TEXT] = (NvtxFunction)create_text,
    [DOMAINS_CREATE_WIDE] = (NvtxFunction)create_wide,
};

static void install(const NvtxModules *modules, uint32_t module, const NvtxFunction *functions,
                    size_t count) {
    NvtxFunction **table = NULL;
    unsigned room = 0;
    if (!modules->get_table(module, &table, &room) || !table) {
        return;
    }

    for (size_t index = 0; index < count && index < room; index++) {
        if (functions[index] && table[index]) {
            *table[index] = functions[index];
        }
    }
}

// Returning 0 leaves NVTX's functions doing nothing.
__attribute__((visibility("default"))) int InitializeInjectionNvtx2(NvtxExports *exports) {
    const NvtxModules *modules = exports(EXPORT_MODULES);
    if (!modules || !stream_open()) {
        return 0;
    }

    install(modules, MODULE_CORE, core_functions, COUNT_OF(core_functions));
    install(modules, MODULE_DOMAINS, domain_functions, COUNT_OF(domain_functions));
    return 1;
}
