#include "cli/counters.h"

#include "record/counters.h"

static bool add_pick(Arena *arena, CounterOptions *options, int source, const char *pick,
                     Error *error) {
    if (!*pick || (source != SOURCE_CUPTI && source != SOURCE_VULKAN)) {
        error_set_cause(error,
                        "in --counters, a colon comes between cupti or vulkan and a counter.");
        return suggest(error, "For example: --counters default,cupti:l2_hit_rate,vulkan:cache");
    }

    const char *earlier = options->picks[source];
    options->picks[source] = earlier ? arena_format(arena, "%s,%s", earlier, pick) : pick;
    return true;
}

static bool read_word(Arena *arena, char *word, CounterOptions *options, Error *error) {
    enum {
        WORD_DEFAULT = SOURCE_COUNT,
        WORD_ALL
    };
    int choice;
    const char *source = strsep(&word, ":");
    if (!choose_for_option("counters", source, SOURCE_NAMES "|default|all|none", &choice, error)) {
        return suggest(error, "Several go with commas between them: --counters default,cupti");
    }

    if (choice < SOURCE_COUNT) {
        options->named |= 1U << choice;
    } else if (choice == WORD_ALL) {
        options->named |= ((1U << SOURCE_COUNT) - 1) & ~(uint32_t)USUAL_SOURCES;
    }
    options->only_named &= choice != WORD_DEFAULT && choice != WORD_ALL;
    return !word || add_pick(arena, options, choice, word, error);
}

bool read_counter_options(Arena *arena, const Arguments *arguments, bool is_attended,
                          RecordOptions *chosen, Error *error) {
    const char *given = argument_text(arguments, "counters");
    CounterOptions *options = arena_new(arena, CounterOptions, 1);
    *options =
        (CounterOptions){.only_named = given, .rate = USUAL_COUNTER_RATE, .can_wait = !is_attended};

    char *list = given ? arena_format(arena, "%s", given) : NULL;
    for (char *word; (word = strsep(&list, ","));) {
        if (!read_word(arena, word, options, error)) {
            return false;
        }
    }

    if (!argument_count(arguments, "counter-rate", &options->rate, error)) {
        return false;
    }
    if (options->rate < 1 || options->rate > HIGHEST_COUNTER_RATE) {
        return fail(error, "--counter-rate takes 1 to %d samples a second.", HIGHEST_COUNTER_RATE);
    }

    if (options->named || !options->only_named) {
        array_add(&chosen->invitations, (Invitation){&counters_companion, options});
    }
    return true;
}
