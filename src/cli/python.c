#include "cli/python.h"

bool read_python_options(const Arguments *arguments, RecordOptions *chosen, Error *error) {
    const char *operators = argument_text(arguments, "operators");
    if (argument_text(arguments, "no-python-hook")) {
        return !operators || fail(error, "--operators does not go with --no-python-hook.");
    }

    int choice = 0;
    chosen->operators = operators ? operators : "some";
    return argument_choice(arguments, "operators", OPERATOR_CHOICES, &choice, error);
}
