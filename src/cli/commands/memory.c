#include "cli/memory_options.h"

#include <stdio.h>

extern const Command memory_command;

static const struct {
    const char *name;
    const View *view;
} topics[] = {
    {"heaps", &memory_view},
    {"usage", &memory_usage_view},
    {"allocations", &allocations_view},
    {"resources", &resources_view},
    {"resource", &resource_view},
    {"snapshots", &snapshots_view},
    {"delta", &memory_delta_view},
};

static const View *find_topic(const char *name, Error *error) {
    for (size_t index = 0; index < COUNT_OF(topics); index++) {
        if (strcmp(topics[index].name, name) == 0) {
            return topics[index].view;
        }
    }
    error_set_cause(error, "memory has no topic called '%s'.", name);
    error_set_cure(error, "See the topics with: strobo memory --help");
    return NULL;
}

static int run(Invocation *invocation) {
    const char *name = invocation->operands[1];
    const View *view = name ? find_topic(name, &invocation->error) : &memory_view;
    Format format;
    return view && prepare_memory_view(invocation, &memory_command, view, &format)
               ? show_view(invocation, view, format)
               : STATUS_BAD_INPUT;
}

static void print_topics(void) {
    print_options(view_options);
    puts("\nTopics:");
    for (size_t index = 0; index < COUNT_OF(topics); index++) {
        printf("  %-14s%s\n", topics[index].name, topics[index].view->summary);
        print_options(topics[index].view->options);
    }
}

const Command memory_command = {
    .name = "memory",
    .operands = "FILE [TOPIC]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "show what fills GPU memory; the heaps at their peak by default",
    .example = "strobo memory run.strobo resources --at frame:100 --name terrain",
    .options = (const Option[]){FORMAT_OPTION, {0}},
    .takes_view_options = true,
    .print_more_help = print_topics,
    .run = run,
};
