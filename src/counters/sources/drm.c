// Each process's use of a GPU's engines and memory, from the kernel's DRM drivers.
#include "base/small_file.h"
#include "counters/sources/fdinfo.h"
#include "counters/sources/nodes.h"

#include <unistd.h>

// An open DRM file, however many descriptors a process has for it.
typedef struct {
    Id process;
    const char *gpu;
    int file; // its fdinfo
    Fdinfo last;
    int64_t read_ns; // when `last` was sampled; 0 for never
} Client;

typedef Array(Client) Clients;

static void close_all(Meter *meter) {
    Clients *clients = meter->state;
    array_each (client, clients) {
        close(client->file);
    }
    array_free(clients);
}

static bool read_fdinfo(int file, Fdinfo *info) {
    char text[8192];
    read_small_file(file, text, sizeof text);
    fdinfo_parse(text, info);
    return info->has_client_id;
}

static const Client *find_client(const Clients *clients, const Client *like) {
    array_each (client, clients) {
        if (client->process == like->process && client->gpu == like->gpu &&
            client->last.client_id == like->last.client_id) {
            return client;
        }
    }
    return NULL;
}

// Mali's drivers time their jobs only when told to.
static void check_profiling(Meter *meter, DrmGpu gpu) {
    char setting[16];
    if (read_line_at(gpu.folder, "profiling", setting, sizeof setting) && *setting == '0') {
        Error error;
        error_set_cause(&error, "%s does not time its engines.", gpu.name);
        error_set_cure(&error, "As root: echo %d > %s/profiling",
                       strcmp(gpu.driver, "panthor") == 0 ? 3 : 1, gpu.folder);
        meter_complain(meter, &error);
    }
}

static void add_client(Meter *meter, const OpenNode *node, Clients *clients) {
    DrmGpu gpu = find_drm_gpu(meter, node);
    Client client = {
        .process = node->subject.process,
        .gpu = gpu.name,
        .file =
            open_small_file("%s/proc/%d/fdinfo/%d", meter->root, node->subject.pid, node->number),
    };
    if (client.file < 0) {
        return;
    }
    if (!read_fdinfo(client.file, &client.last) || find_client(clients, &client)) {
        close(client.file);
        return;
    }

    const Client *known = find_client(meter->state, &client);
    if (known) {
        client.last = known->last;
        client.read_ns = known->read_ns;
    }
    array_add(clients, client);
    check_profiling(meter, gpu);
}

static bool follow(Meter *meter, const Subjects *subjects) {
    Clients clients = {0};
    OpenNodes nodes = list_open_nodes(meter, subjects, DRM_NODES);
    array_each (node, &nodes) {
        add_client(meter, node, &clients);
    }
    array_free(&nodes);

    close_all(meter);
    *(Clients *)meter->state = clients;
    return clients.count;
}

// A process's clients of one GPU count together.
static void add_to_sum(Meter *meter, Sample sample) {
    array_each (other, &meter->readings.samples) {
        if (other->name == sample.name && other->gpu == sample.gpu &&
            other->process == sample.process &&
            other->time_ns + other->duration_ns == sample.time_ns + sample.duration_ns) {
            other->value += sample.value;
            return;
        }
    }
    meter_add(meter, sample);
}

// A driver's count may fall back for a while, and the reader is to stay with the highest.
static double advance(uint64_t *count, uint64_t before) {
    *count = *count > before ? *count : before;
    return (double)(*count - before);
}

// An engine may be left out until it has done something.
static void sample_engine(Meter *meter, const Client *client, FdinfoPart *engine, int64_t now_ns) {
    const FdinfoPart *found = fdinfo_find(&client->last, engine->name);
    FdinfoPart before = found ? *found : (FdinfoPart){0};
    int64_t elapsed_ns = now_ns - client->read_ns;

    double busy = engine->is_timed ? advance(&engine->busy_ns, before.busy_ns)
                                   : advance(&engine->busy_cycles, before.busy_cycles);
    double elapsed =
        engine->is_timed ? (double)elapsed_ns : advance(&engine->total_cycles, before.total_cycles);
    double engines = engine->capacity ? (double)engine->capacity : 1;
    if (elapsed > 0) {
        add_to_sum(meter, (Sample){.process = client->process,
                                   .gpu = client->gpu,
                                   .name = meter_text(meter, "engine_%s", engine->name),
                                   .unit = "%",
                                   .time_ns = client->read_ns,
                                   .duration_ns = elapsed_ns,
                                   .value = 100 * busy / elapsed / engines});
    }
}

static void sample_client(Meter *meter, Client *client, int64_t now_ns) {
    // The descriptor may have been closed, or used again for something else.
    Fdinfo info;
    if (!read_fdinfo(client->file, &info) || info.client_id != client->last.client_id) {
        return;
    }

    for (FdinfoPart *part = info.parts; part < info.parts + info.part_count; part++) {
        if (part->is_region) {
            add_to_sum(meter, (Sample){.process = client->process,
                                       .gpu = client->gpu,
                                       .name = meter_text(meter, "resident_%s", part->name),
                                       .unit = "bytes",
                                       .time_ns = now_ns,
                                       .value = (double)part->resident_bytes});
        } else if (client->read_ns) {
            sample_engine(meter, client, part, now_ns);
        }
    }
    client->last = info;
    client->read_ns = now_ns;
}

static void sample(Meter *meter, int64_t now_ns) {
    array_each (client, (Clients *)meter->state) {
        sample_client(meter, client, now_ns);
    }
}

const Source drm_source = {
    .id = SOURCE_DRM,
    .title = "DRM fdinfo",
    .state_size = sizeof(Clients),
    .shortest_period_ns = 10 * MILLISECOND,
    .absence = {"no GPU's kernel driver reports its clients' usage.",
                "It needs a recent kernel with amdgpu, i915, xe, msm, panfrost, panthor or v3d."},
    .follow = follow,
    .sample = sample,
    .close = close_all,
};
