#include "probe/gl/stamp.h"

enum {
    QUERIES_AT_ONCE = 32,

    // llvmpipe tells that a fence has passed while its thread still holds the fence's lock, and
    // using a query again frees its fence. So one rests until this many later ones have finished.
    RESTING_QUERIES = 8
};

// They go before those that rest.
static void generate_queries(Context *context) {
    Batches *batches = &context->batches;
    GLuint names[QUERIES_AT_ONCE] = {0};
    if (!array_try_reserve(&batches->idle_queries, batches->idle_queries.count + COUNT_OF(names))) {
        return;
    }

    context->driver.GenQueries(COUNT_OF(names), names);
    size_t kept = 0;
    for (const GLuint *name = names; name < names + COUNT_OF(names); name++) {
        if (*name && handles_put(&batches->own_queries, *name, true)) {
            names[kept++] = *name;
        }
    }

    GLuint *idle = batches->idle_queries.items;
    memmove(idle + kept, idle, batches->idle_queries.count * sizeof *idle);
    memcpy(idle, names, kept * sizeof *idle);
    batches->idle_queries.count += kept;
}

static GLuint take_query(Context *context) {
    Batches *batches = &context->batches;
    size_t resting = context->driver.is_software ? RESTING_QUERIES : 0;
    if (batches->idle_queries.count <= resting) {
        generate_queries(context);
    }
    if (batches->idle_queries.count <= resting) {
        return 0;
    }

    GLuint *place = &batches->idle_queries.items[--batches->idle_queries.count - resting];
    GLuint query = *place;
    memmove(place, place + 1, resting * sizeof *place);
    return query;
}

static void write_unread_stamp(Context *context) {
    GLuint query = context->driver.timestamp_bits ? take_query(context) : 0;
    if (query) {
        context->driver.QueryCounter(query, GL_TIMESTAMP);
        array_add(&context->batches.idle_queries, query);
    }
}

// glFlush() also shows what was drawn to a front buffer, which Zink 26.2 then reads back wrongly.
static void flush_without_showing(const Driver *driver) {
    GLsync fence = driver->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    driver->ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
    driver->DeleteSync(fence);
}

// Zink 22.3 can take a fence that follows a flush with no work between them for one that has long
// passed, so the program's wait would return early. A timestamp that nobody reads is such work.
void flush_unnoticed(Context *context) {
    const Driver *driver = &context->driver;
    if (driver->is_zink && driver_has(driver, (Since){32, 30})) {
        flush_without_showing(driver);
    } else {
        driver->Flush();
    }
    if (driver->is_zink) {
        write_unread_stamp(context);
    }
}

StampNumber write_stamp(Context *context) {
    const Driver *driver = &context->driver;
    Batch *batch = context->timeline.batch;
    GLuint query = driver->timestamp_bits ? take_query(context) : 0;
    if (!query || !array_try_add(&batch->stamps, (Stamp){.query = query})) {
        return 0;
    }

    // llvmpipe runs all that it holds tile by tile, and a stamp tells when the last tile met it.
    // Lavapipe flushes at each stamp, so under Zink a second one serves, and splits no query.
    driver->QueryCounter(query, GL_TIMESTAMP);
    if (driver->is_software && driver->is_zink) {
        write_unread_stamp(context);
    } else if (driver->is_software) {
        flush_unnoticed(context);
    }
    return (StampNumber)batch->stamps.count;
}

GLuint begin_reading_stamps(const Context *context) {
    const Driver *driver = &context->driver;
    GLuint bound = driver->has_query_buffers ? driver_integer(driver, GL_QUERY_BUFFER_BINDING) : 0;
    if (bound) {
        driver->BindBuffer(GL_QUERY_BUFFER, 0);
    }
    return bound;
}

void end_reading_stamps(const Context *context, GLuint query_buffer) {
    if (query_buffer) {
        context->driver.BindBuffer(GL_QUERY_BUFFER, query_buffer);
    }
}

bool stamp_is_ready(const Context *context, const Stamp *stamp) {
    GLuint ready = !stamp->query;
    if (!ready) {
        context->driver.GetQueryObjectuiv(stamp->query, GL_QUERY_RESULT_AVAILABLE, &ready);
    }
    return ready;
}

void read_stamp(const Context *context, Stamp *stamp) {
    if (stamp->query) {
        context->driver.GetQueryObjectui64v(stamp->query, GL_QUERY_RESULT, &stamp->ticks);
    }
}

// This may wait for the GPU, but only once for each name that the program invents.
static void save_result(const Context *context, Batch *batch, GLuint name) {
    array_each (stamp, &batch->stamps) {
        if (stamp->query == name) {
            GLuint query_buffer = begin_reading_stamps(context);
            read_stamp(context, stamp);
            end_reading_stamps(context, query_buffer);
            stamp->query = 0;
        }
    }
}

static void yield_query(Context *context, GLuint name) {
    Batches *batches = &context->batches;
    for (Batch *batch = batches->oldest; batch; batch = batch->next) {
        save_result(context, batch, name);
    }
    if (context->timeline.batch) {
        save_result(context, context->timeline.batch, name);
    }

    array_each (idle, &batches->idle_queries) {
        if (*idle == name) {
            *idle = batches->idle_queries.items[--batches->idle_queries.count];
        }
    }
    handles_take(&batches->own_queries, name);
    context->driver.DeleteQueries(1, &name);
}

void yield_queries(Context *context, GLsizei count, const GLuint *names) {
    for (GLsizei index = 0; names && index < count; index++) {
        if (names[index] && handles_get(&context->batches.own_queries, names[index])) {
            yield_query(context, names[index]);
        }
    }
}

static void spoil_batches(Context *context) {
    for (Batch *batch = context->batches.oldest; batch; batch = batch->next) {
        batch->spoiled = true;
    }
    if (context->timeline.batch) {
        context->timeline.batch->spoiled = true;
    }
    context->batches.calibration_due_ns = 0;
}

void check_disjoint(Context *context) {
    if (context->driver.is_es && driver_integer(&context->driver, GL_GPU_DISJOINT_EXT)) {
        context->batches.owes_disjoint = true;
        spoil_batches(context);
    }
}

bool share_disjoint(Context *context, bool disjoint) {
    if (disjoint && context->driver.timestamp_bits) {
        spoil_batches(context);
    }
    disjoint |= context->batches.owes_disjoint;
    context->batches.owes_disjoint = false;
    return disjoint;
}
