#include "cli/memory_options.h"

#define USUAL_TEXT_LIMIT "20"

bool prepare_memory_view(Invocation *invocation, const Command *command, const View *view,
                         Format *format) {
    if (!view_check_options(view, &invocation->arguments, command->options, &invocation->error)) {
        return suggest(&invocation->error, "See the options with: strobo %s --help", command->name);
    }

    if (!choose_format(invocation, format)) {
        return false;
    }
    if (*format == FORMAT_TEXT && view != &memory_view &&
        !argument_text(&invocation->arguments, "limit")) {
        array_add(&invocation->arguments, (Argument){"limit", USUAL_TEXT_LIMIT});
    }
    return true;
}
