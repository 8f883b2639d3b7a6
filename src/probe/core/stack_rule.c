// Runs the call frame instructions of DWARF 5, section 6.4.2, for the three registers that matter.
#include "probe/core/stack_rule.h"

#include "probe/core/stack_module.h"
#include "probe/core/stack_reader.h"

// As the x86-64 psABI numbers them.
enum {
    RBP = 6,
    RSP = 7,
    RETURN_ADDRESS = 16,
    NO_REGISTER = -1,
};

// DW_CFA_*. The first three hold an operand in their low six bits.
enum {
    ADVANCE = 0x40,
    OFFSET = 0x80,
    RESTORE = 0xc0,
    NOP = 0x00,
    ADVANCE_1 = 0x02,
    ADVANCE_2 = 0x03,
    ADVANCE_4 = 0x04,
    OFFSET_EXTENDED = 0x05,
    RESTORE_EXTENDED = 0x06,
    UNDEFINED = 0x07,
    SAME_VALUE = 0x08,
    IN_REGISTER = 0x09,
    REMEMBER_STATE = 0x0a,
    RESTORE_STATE = 0x0b,
    DEF_CFA = 0x0c,
    DEF_CFA_REGISTER = 0x0d,
    DEF_CFA_OFFSET = 0x0e,
    DEF_CFA_EXPRESSION = 0x0f,
    EXPRESSION = 0x10,
    OFFSET_EXTENDED_SIGNED = 0x11,
    GNU_ARGS_SIZE = 0x2e,
};

// Where a register is saved: an offset from the caller's rsp, or one of these.
#define UNCHANGED 0
#define GONE INT64_MIN
#define ELSEWHERE INT64_MAX

enum {
    MOST_REMEMBERED = 4
};

typedef struct {
    int64_t base; // a register
    int64_t offset;
    int64_t rbp;
    int64_t return_address;
} Row;

typedef struct {
    int64_t code_scale;
    int64_t data_scale;
    unsigned pointer_encoding;
    bool has_augmentation;

    uintptr_t location;
    Row row;
    Row initial;
    Row remembered[MOST_REMEMBERED];
    int remembered_count;
} Machine;

static void save(Machine *machine, int64_t number, int64_t place) {
    if (number == RBP) {
        machine->row.rbp = place;
    } else if (number == RETURN_ADDRESS) {
        machine->row.return_address = place;
    }
}

static void restore(Machine *machine, int64_t number) {
    save(machine, number, number == RBP ? machine->initial.rbp : machine->initial.return_address);
}

static void advance(Machine *machine, uint64_t steps) {
    machine->location += (uintptr_t)(steps * (uint64_t)machine->code_scale);
}

static void run_register_instruction(Machine *machine, FrameReader *reader, unsigned code) {
    int64_t number = read_unsigned(reader);
    switch (code) {
    case OFFSET_EXTENDED:
        save(machine, number, read_unsigned(reader) * machine->data_scale);
        break;
    case OFFSET_EXTENDED_SIGNED:
        save(machine, number, read_signed(reader) * machine->data_scale);
        break;
    case RESTORE_EXTENDED:
        restore(machine, number);
        break;
    case UNDEFINED:
        save(machine, number, GONE);
        break;
    case SAME_VALUE:
        save(machine, number, UNCHANGED);
        break;
    case IN_REGISTER:
        read_unsigned(reader);
        save(machine, number, ELSEWHERE);
        break;
    case EXPRESSION:
        reader_skip(reader, (uint64_t)read_unsigned(reader));
        save(machine, number, ELSEWHERE);
        break;
    case DEF_CFA:
        machine->row.base = number;
        machine->row.offset = read_unsigned(reader);
        break;
    case DEF_CFA_REGISTER:
        machine->row.base = number;
        break;
    default:
        reader->failed = true;
    }
}

static void run_extended_instruction(Machine *machine, FrameReader *reader, unsigned code) {
    switch (code) {
    case NOP:
        break;
    case ADVANCE_1:
    case ADVANCE_2:
    case ADVANCE_4:
        advance(machine, read_fixed(reader, 1U << (code - ADVANCE_1)));
        break;
    case REMEMBER_STATE:
        reader->failed |= machine->remembered_count == MOST_REMEMBERED;
        if (!reader->failed) {
            machine->remembered[machine->remembered_count++] = machine->row;
        }
        break;
    case RESTORE_STATE:
        reader->failed |= machine->remembered_count == 0;
        if (!reader->failed) {
            machine->row = machine->remembered[--machine->remembered_count];
        }
        break;
    case DEF_CFA_OFFSET:
        machine->row.offset = read_unsigned(reader);
        break;
    case DEF_CFA_EXPRESSION:
        reader_skip(reader, (uint64_t)read_unsigned(reader));
        machine->row.base = NO_REGISTER;
        break;
    case GNU_ARGS_SIZE:
        read_unsigned(reader);
        break;
    default:
        run_register_instruction(machine, reader, code);
    }
}

static bool run_until(Machine *machine, FrameReader *reader, uintptr_t address) {
    while (reader->next < reader->end && !reader->failed && machine->location <= address) {
        unsigned code = (unsigned)read_fixed(reader, 1);
        unsigned operand = code & 0x3f;
        switch (code - operand) {
        case ADVANCE:
            advance(machine, operand);
            break;
        case OFFSET:
            save(machine, operand, read_unsigned(reader) * machine->data_scale);
            break;
        case RESTORE:
            restore(machine, operand);
            break;
        default:
            run_extended_instruction(machine, reader, code);
        }
    }
    return !reader->failed;
}

// An entry starts with its length, where all ones would announce a longer form.
static FrameReader open_entry(const uint8_t *entry) {
    uint32_t length;
    memcpy(&length, entry, sizeof length);
    entry += sizeof length;
    return length == UINT32_MAX ? (FrameReader){entry, entry, true}
                                : (FrameReader){entry, entry + length, false};
}

static void read_augmentation(Machine *machine, FrameReader *reader, const char *letters) {
    machine->has_augmentation = *letters == 'z';
    for (; *letters; letters++) {
        if (*letters == 'z') {
            read_unsigned(reader);
        } else if (*letters == 'L') {
            reader_skip(reader, 1);
        } else if (*letters == 'R') {
            machine->pointer_encoding = (unsigned)read_fixed(reader, 1);
        } else if (*letters == 'P') {
            read_pointer(reader, (unsigned)read_fixed(reader, 1));
        } else {
            reader->failed = true;
        }
    }
}

// The Common Information Entry, which holds what many functions share.
static bool run_common_entry(Machine *machine, const uint8_t *entry) {
    FrameReader reader = open_entry(entry);
    if (read_fixed(&reader, 4) != 0 || read_fixed(&reader, 1) != 1) {
        return false;
    }

    const char *letters = (const char *)reader.next;
    reader_skip(&reader, strlen(letters) + 1);
    machine->code_scale = read_unsigned(&reader);
    machine->data_scale = read_signed(&reader);
    reader.failed |= read_fixed(&reader, 1) != RETURN_ADDRESS;
    read_augmentation(machine, &reader, letters);

    bool understood = run_until(machine, &reader, UINTPTR_MAX);
    machine->initial = machine->row;
    return understood;
}

static FrameRule rule_of(const Row *row) {
    if (row->return_address == GONE) {
        return (FrameRule){.kind = RULE_NO_CALLER};
    }

    FrameRule rule = {.offset = (int32_t)row->offset, .saved_rbp = (int16_t)row->rbp};
    bool fits = rule.offset == row->offset && rule.saved_rbp == row->rbp;
    if (fits && row->return_address == -8 && (row->base == RSP || row->base == RBP)) {
        rule.kind = row->base == RSP ? RULE_FROM_RSP : RULE_FROM_RBP;
    }
    return rule;
}

// A Frame Description Entry, which covers one function.
static FrameRule run_function_entry(const uint8_t *entry, uintptr_t address) {
    Machine machine = {0};
    FrameReader reader = open_entry(entry);
    const uint8_t *link = reader.next;
    uint64_t distance = read_fixed(&reader, 4);
    if (reader.failed || !run_common_entry(&machine, link - distance)) {
        return (FrameRule){.kind = RULE_TOO_HARD};
    }

    machine.location = read_pointer(&reader, machine.pointer_encoding);
    uintptr_t length = read_pointer(&reader, machine.pointer_encoding & POINTER_SIZE_MASK);
    if (!reader.failed && address - machine.location >= length) {
        return (FrameRule){.kind = RULE_NO_CALLER};
    }

    reader_skip(&reader, machine.has_augmentation ? (uint64_t)read_unsigned(&reader) : 0);
    return run_until(&machine, &reader, address) ? rule_of(&machine.row)
                                                 : (FrameRule){.kind = RULE_TOO_HARD};
}

// .eh_frame_hdr as linkers write it. Its entries count from its start, and are sorted.
typedef struct {
    uint8_t version;
    uint8_t section_encoding;
    uint8_t count_encoding;
    uint8_t entry_encoding;
    int32_t section;
    uint32_t count;
    struct {
        int32_t function;
        int32_t description;
    } entries[];
} FrameIndex;

static bool is_usual(const FrameIndex *index) {
    return index->version == 1 &&
           (index->section_encoding & POINTER_SIZE_MASK) == POINTER_SIGNED_4 &&
           index->count_encoding == POINTER_UNSIGNED_4 && index->count > 0 &&
           index->entry_encoding == (POINTER_FROM_TABLE | POINTER_SIGNED_4);
}

FrameRule frame_rule_at(uintptr_t address) {
    Module module;
    const FrameIndex *index =
        module_find(address, &module) ? module_segment(&module, PT_GNU_EH_FRAME) : NULL;
    if (!index || !is_usual(index)) {
        return (FrameRule){.kind = index ? RULE_TOO_HARD : RULE_NO_CALLER};
    }

    intptr_t wanted = (intptr_t)(address - (uintptr_t)index);
    uint32_t low = 0;
    for (uint32_t high = index->count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (index->entries[middle].function <= wanted) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return run_function_entry((const uint8_t *)index + index->entries[low].description, address);
}
