#include "fuzz/target.h"

#include "export/export.h"
#include "render/render.h"

#include <sys/mman.h>
#include <unistd.h>

MemoryFile memory_file(const void *bytes, size_t size) {
    MemoryFile file = {.descriptor = memfd_create("fuzz", MFD_CLOEXEC)};
    if (file.descriptor < 0 || (size && write(file.descriptor, bytes, size) != (ssize_t)size)) {
        abort();
    }
    snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.descriptor);
    return file;
}

static void print_view(Model *model, const View *view, uint64_t id, FILE *output) {
    char number[24];
    snprintf(number, sizeof number, "%u", (unsigned)id);
    Arguments arguments = {.items = &(Argument){"id", number}};
    arguments.count = view->options && find_option(view->options, "id");

    Report report = {0};
    if (view_run(view, model, &arguments, &report, &(Error){0})) {
        render_text(output, &report);
        render_json(output, &report);
    }
    report_free(&report);
}

static void print_export(Model *model, void (*write_out)(Export *, FILE *), FILE *output) {
    Export export = {.model = model, .arguments = &(Arguments){0}};
    if (export_begin(&export, &(Error){0})) {
        write_out(&export, output);
    }
    export_end(&export);
}

void exercise(Model *model, uint64_t choice) {
    static void (*const exports[])(Export *, FILE *) = {export_perfetto, export_chrome};
    static FILE *nowhere;
    nowhere = nowhere ? nowhere : fopen("/dev/null", "we");

    size_t view_count = 0;
    while (views[view_count]) {
        view_count++;
    }

    size_t place = choice % (view_count + COUNT_OF(exports));
    if (model && place < view_count) {
        print_view(model, views[place], (choice >> 32) % 64, nowhere);
    } else if (model) {
        print_export(model, exports[place - view_count], nowhere);
    }
    model_close(model);
}
