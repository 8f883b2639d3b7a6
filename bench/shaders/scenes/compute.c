#include "scene.h"

#include "branches.comp.h"
#include "loops.comp.h"
#include "shared.comp.h"

enum {
    GROUP_SIDE = 8
};

void dispatch_square(const Stage *stage, VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, stage->pipeline);
    vkCmdDispatch(commands, stage->work.side / GROUP_SIDE, stage->work.side / GROUP_SIDE, 1);
}

static void prepare_loops(Stage *stage) {
    stage->pipeline =
        compute_pipeline_create(&stage->gpu, "loops", stage->layout, CODE(loops_comp));
}

static void prepare_branches(Stage *stage) {
    stage->pipeline =
        compute_pipeline_create(&stage->gpu, "branches", stage->layout, CODE(branches_comp));
}

static void prepare_shared(Stage *stage) {
    stage->pipeline =
        compute_pipeline_create(&stage->gpu, "shared", stage->layout, CODE(shared_comp));
}

static void dispatch_twice(const Stage *stage, VkCommandBuffer commands) {
    dispatch_square(stage, commands);
    wait_for_all(commands);
    dispatch_square(stage, commands);
}

const Scene compute_scenes[] = {
    {.name = "compute", .prepare = prepare_loops, .record = dispatch_square},
    {.name = "branches", .prepare = prepare_branches, .record = dispatch_square},
    {.name = "shared", .prepare = prepare_shared, .record = dispatch_twice},
    {0},
};
