// What a process may do to itself in the middle of its GPU work.
#include "scene.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void run_frames(const Stage *stage, int count) {
    for (int frame = 0; frame < count; frame++) {
        gpu_begin_frame(&stage->gpu);
        run_dispatch(stage, 1);
        gpu_end_frame(&stage->gpu);
    }
}

static _Noreturn void become_five_dispatches(void) {
    execl("/proc/self/exe", "vulkan-scenes", "five-dispatches", NULL);
    _exit(EXIT_FAILURE);
}

static void await(pid_t child) {
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0 ? VK_SUCCESS : VK_ERROR_UNKNOWN);
}

// Forks with a submission not yet waited for. One child exits, and the other runs a second program.
static void forks(Stage *stage) {
    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    dispatch(stage, commands, 1);
    CHECK(vkEndCommandBuffer(commands));
    submit_all(stage->gpu.queue, 1, &commands);

    pid_t leaver = fork();
    if (leaver == 0) {
        exit(EXIT_SUCCESS);
    }
    await(leaver);

    pid_t runner = fork();
    if (runner == 0) {
        become_five_dispatches();
    }
    await(runner);

    CHECK(vkQueueWaitIdle(stage->gpu.queue));
    run_dispatch(stage, 1);
}

static void execs(Stage *stage) {
    run_frames(stage, 2);
    become_five_dispatches();
}

static void closes_descriptors(Stage *stage) {
    run_frames(stage, 1);
    closefrom(STDERR_FILENO + 1);
    run_frames(stage, 1);
}

// Five frames, and then the signal with that number.
static void dies(Stage *stage) {
    run_frames(stage, 5);
    raise(atoi(stage->arguments[0]));
}

// Killed with a submission on its way that can never finish.
static void dies_in_flight(Stage *stage) {
    VkEventCreateInfo info = {.sType = VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    VkEvent never;
    CHECK(vkCreateEvent(stage->gpu.device, &info, NULL, &never));

    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    vkCmdWaitEvents(commands, 1, &never, VK_PIPELINE_STAGE_HOST_BIT,
                    VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, NULL, 0, NULL, 0, NULL);
    CHECK(vkEndCommandBuffer(commands));
    submit_all(stage->gpu.queue, 1, &commands);
    raise(SIGKILL);
}

// Five frames, and then an exit with that status, with nothing destroyed.
static void exits(Stage *stage) {
    run_frames(stage, 5);
    exit(atoi(stage->arguments[0]));
}

// For each number on its input, runs that many frames and prints "done".
static void on_demand(Stage *stage) {
    for (char line[32]; fgets(line, sizeof line, stdin);) {
        run_frames(stage, atoi(line));
        puts("done");
    }
}

const Scene process_scenes[] = {
    {.name = "forks", .play = forks},
    {.name = "execs", .play = execs},
    {.name = "closes-descriptors", .play = closes_descriptors},
    {.name = "dies", .play = dies},
    {.name = "dies-in-flight", .play = dies_in_flight},
    {.name = "exits", .play = exits},
    {.name = "on-demand", .play = on_demand},
    {0},
};
