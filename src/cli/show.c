#include "cli/show.h"

#include "render/render.h"

bool choose_format(Invocation *invocation, Format *format) {
    int choice = FORMAT_TEXT;
    bool chosen = argument_choice(&invocation->arguments, "format", FORMAT_CHOICES, &choice,
                                  &invocation->error);
    *format = (Format)choice;
    return chosen;
}

void print_report(const Report *report, Format format) {
    if (format == FORMAT_TEXT) {
        render_text(stdout, report);
    } else if (format == FORMAT_JSON) {
        render_json(stdout, report);
    } else {
        render_csv(stdout, report);
        array_each (note, &report->notes) {
            say("note: %s", *note);
        }
    }
}

int show_view(Invocation *invocation, const View *view, Format format) {
    Model *model = open_input(invocation, invocation->operands[0]);
    if (!model) {
        return STATUS_BAD_INPUT;
    }

    Report report = {0};
    bool answered = view_run(view, model, &invocation->arguments, &report, &invocation->error);
    if (answered) {
        print_report(&report, format);
    }
    report_free(&report);
    close_input(model);
    return answered ? STATUS_DONE : STATUS_BAD_INPUT;
}
