#include "record/cpu/events.h"

#include "base/range.h"

#include <asm/perf_regs.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// In the order of their bits, which is the order in a sample.
#if defined(__aarch64__)
#define REGISTERS                                                                         \
    (1ULL << PERF_REG_ARM64_X29 | 1ULL << PERF_REG_ARM64_LR | 1ULL << PERF_REG_ARM64_SP | \
     1ULL << PERF_REG_ARM64_PC)
#define HAS_LINK_REGISTER true
#else
#define REGISTERS (1ULL << PERF_REG_X86_BP | 1ULL << PERF_REG_X86_SP | 1ULL << PERF_REG_X86_IP)
#define HAS_LINK_REGISTER false
#endif

enum {
    // Without privileges, a user may lock 512 KiB for each CPU, and RLIMIT_MEMLOCK on top.
    LARGEST_RING = 2 << 20,
    SMALLEST_RING = 64 << 10,
    LARGEST_RECORD = 1 << 16,
};

static int open_event(int cpu, int64_t period_ns, bool sees_kernel) {
    struct perf_event_attr attributes = {
        .size = sizeof attributes,
        .type = PERF_TYPE_SOFTWARE,
        .config = PERF_COUNT_SW_CPU_CLOCK,
        .sample_period = (uint64_t)period_ns,
        .sample_type =
            PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER,
        .sample_regs_user = REGISTERS,
        .sample_stack_user = COPIED_STACK_SIZE,
        .exclude_kernel = !sees_kernel,
        .exclude_hv = true,

        // We never exec, so it counts in our children alone.
        .disabled = true,
        .enable_on_exec = true,
        .inherit = true,

        .mmap = true,
        .comm = true,
        .task = true,
        .context_switch = true,
        .sample_id_all = true,
        .use_clockid = true,
        .clockid = CLOCK_MONOTONIC,
    };
    return (int)syscall(SYS_perf_event_open, &attributes, 0, cpu, -1, PERF_FLAG_FD_CLOEXEC);
}

static bool explain_refusal(Error *error) {
    bool forbidden = errno == EACCES || errno == EPERM;
    error_set_cause(error, "The CPU is not sampled: perf_event_open failed with \"%s\".",
                    strerror(errno));
    return suggest(error, forbidden ? "Allow it with: sudo sysctl kernel.perf_event_paranoid=2. A "
                                      "container also needs --cap-add PERFMON."
                                    : "It needs a kernel with CONFIG_PERF_EVENTS, and no sandbox "
                                      "that hides it.");
}

static void unmap_rings(CpuEvents *events) {
    array_each (ring, &events->rings) {
        if (ring->mapping) {
            munmap(ring->mapping, ring->size + (size_t)getpagesize());
            ring->mapping = NULL;
        }
    }
}

static bool map_rings(CpuEvents *events, size_t size) {
    array_each (ring, &events->rings) {
        void *mapping = mmap(NULL, size + (size_t)getpagesize(), PROT_READ | PROT_WRITE, MAP_SHARED,
                             ring->descriptor, 0);
        if (mapping == MAP_FAILED) {
            unmap_rings(events);
            return false;
        }
        *ring = (EventRing){ring->descriptor, mapping, size};
    }
    return true;
}

bool cpu_events_open(CpuEvents *events, int64_t period_ns, Error *error) {
    *events = (CpuEvents){.sees_kernel = true, .record = allocate(LARGEST_RECORD, 1)};
    for (int cpu = 0; cpu < sysconf(_SC_NPROCESSORS_CONF); cpu++) {
        int descriptor = open_event(cpu, period_ns, events->sees_kernel);
        if (descriptor < 0 && errno == EACCES && events->sees_kernel) {
            events->sees_kernel = false;
            descriptor = open_event(cpu, period_ns, false);
        }

        if (descriptor >= 0) {
            array_add(&events->rings, (EventRing){.descriptor = descriptor});
        } else if (errno != ENODEV) { // that CPU is offline
            return explain_refusal(error);
        }
    }
    if (events->rings.count == 0) {
        return explain_refusal(error);
    }

    for (size_t size = LARGEST_RING; size >= SMALLEST_RING; size /= 2) {
        if (map_rings(events, size)) {
            return true;
        }
    }
    error_set_cause(error, "The CPU is not sampled: there is no locked memory left for it.");
    return suggest(error, "End other profilers, or raise `ulimit -l`.");
}

void cpu_events_close(CpuEvents *events) {
    unmap_rings(events);
    array_each (ring, &events->rings) {
        close(ring->descriptor);
    }
    array_free(&events->rings);
    free(events->record);
}

// A sample begins with these, and every other record ends with them.
typedef struct {
    uint32_t pid;
    uint32_t tid;
    uint64_t time;
} Origin;

static StoppedThread read_thread(const uint64_t *words) {
    uint64_t abi = *words++;
    StoppedThread thread = {.word_size = abi == PERF_SAMPLE_REGS_ABI_32 ? 4 : 8};
    if (abi == PERF_SAMPLE_REGS_ABI_NONE) {
        return thread;
    }

    thread.frame_pointer = *words++;
    thread.link = HAS_LINK_REGISTER ? *words++ : 0;
    thread.stack_pointer = *words++;
    thread.address = *words++;

    uint64_t room = *words++;
    thread.stack = (const unsigned char *)words;
    thread.stack_size = room ? (size_t)words[room / sizeof *words] : 0;
    return thread;
}

static KernelReportKind kind_of_switch(uint16_t flags) {
    if (flags & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT) {
        return REPORT_PREEMPTION;
    }
    return flags & PERF_RECORD_MISC_SWITCH_OUT ? REPORT_SWITCH_OUT : REPORT_SWITCH_IN;
}

// False for a record of no interest. The layouts are in linux/perf_event.h.
static bool read_record(const struct perf_event_header *header, KernelReport *report) {
    const uint64_t *body = (const uint64_t *)(header + 1);
    const Origin *origin = header->type == PERF_RECORD_SAMPLE
                               ? (const Origin *)body
                               : (const Origin *)((const char *)header + header->size) - 1;
    *report = (KernelReport){
        .pid = (pid_t)origin->pid, .tid = (pid_t)origin->tid, .time_ns = (int64_t)origin->time};

    switch (header->type) {
    case PERF_RECORD_SAMPLE:
        report->kind = REPORT_SAMPLE;
        report->thread = read_thread((const uint64_t *)(origin + 1));
        return true;
    case PERF_RECORD_SWITCH:
        report->kind = kind_of_switch(header->misc);
        return true;
    case PERF_RECORD_EXIT:
        report->kind = REPORT_EXIT;
        return true;
    case PERF_RECORD_COMM: // one thread may name another
        report->kind = REPORT_NAME;
        report->tid = (pid_t)((const Origin *)body)->tid;
        report->name = (const char *)(body + 1);
        return true;
    case PERF_RECORD_MMAP:
        report->kind = REPORT_MAPPING;
        report->mapping = (MappedFile){body[1], body[1] + body[2], body[3], (const char *)&body[4]};
        return true;
    case PERF_RECORD_LOST:
        report->kind = REPORT_LOSS;
        report->lost = (int64_t)body[1];
        return true;
    default:
        return false;
    }
}

static void copy_out(const EventRing *ring, uint64_t position, void *destination, size_t size) {
    const unsigned char *bytes = (const unsigned char *)ring->mapping + getpagesize();
    size_t offset = (size_t)(position % ring->size);
    size_t before_end = (size_t)smaller((int64_t)size, (int64_t)(ring->size - offset));
    memcpy(destination, bytes + offset, before_end);
    memcpy((unsigned char *)destination + before_end, bytes, size - before_end);
}

void cpu_events_read(CpuEvents *events, void (*take)(void *context, const KernelReport *report),
                     void *context) {
    struct perf_event_header *header = (struct perf_event_header *)events->record;
    array_each (ring, &events->rings) {
        struct perf_event_mmap_page *page = ring->mapping;
        uint64_t head = __atomic_load_n(&page->data_head, __ATOMIC_ACQUIRE);

        for (uint64_t tail = page->data_tail; tail < head;) {
            copy_out(ring, tail, header, sizeof *header);
            copy_out(ring, tail, header, header->size);
            tail += header->size;
            __atomic_store_n(&page->data_tail, tail, __ATOMIC_RELEASE);

            KernelReport report;
            if (read_record(header, &report)) {
                take(context, &report);
            }
        }
    }
}
