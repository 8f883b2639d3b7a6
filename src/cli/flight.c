#include "cli/flight.h"

#include "base/clock.h"

#define USUAL_KEEP (10 * SECOND)
#define LONGEST_USUAL_AFTER SECOND
#define USUAL_ARM (2 * SECOND)

enum {
    USUAL_SAVES = 20
};

static bool check_needs(const Arguments *arguments, const char *name, bool is_met, const char *need,
                        Error *error) {
    return is_met || !argument_text(arguments, name) || fail(error, "--%s needs %s.", name, need);
}

static bool read_length(const Arguments *arguments, const char *name, int64_t *length_ns,
                        Error *error) {
    return argument_duration(arguments, name, length_ns, error) &&
           check_needs(arguments, name, *length_ns > 0, "a time above zero", error);
}

bool read_flight_options(const Arguments *arguments, RecordOptions *options, Error *error) {
    FlightOptions *flight = &options->flight;
    if (!read_length(arguments, "trigger", &flight->trigger_ns, error)) {
        return false;
    }
    flight->keep_ns = flight->trigger_ns ? USUAL_KEEP : 0;
    if (!read_length(arguments, "keep", &flight->keep_ns, error)) {
        return false;
    }

    flight->after_ns = smaller(flight->keep_ns / 2, LONGEST_USUAL_AFTER);
    flight->arm_ns = USUAL_ARM;
    flight->cooldown_ns = flight->keep_ns;
    flight->most_triggers = USUAL_SAVES;
    options->no_file |= flight->keep_ns > 0;

    return check_needs(arguments, "after", flight->keep_ns, "--keep", error) &&
           check_needs(arguments, "arm", flight->trigger_ns, "--trigger", error) &&
           check_needs(arguments, "cooldown", flight->trigger_ns, "--trigger", error) &&
           check_needs(arguments, "saves", flight->trigger_ns, "--trigger", error) &&
           argument_duration(arguments, "after", &flight->after_ns, error) &&
           argument_duration(arguments, "arm", &flight->arm_ns, error) &&
           argument_duration(arguments, "cooldown", &flight->cooldown_ns, error) &&
           argument_count(arguments, "saves", &flight->most_triggers, error);
}
