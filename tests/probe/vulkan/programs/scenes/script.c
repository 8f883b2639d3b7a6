// Records and submits whatever its arguments spell, one step a word:
//
//     [  ]   begin and end a primary       (NAME  )   begin and end a label
//     {  }   the same for a secondary      <FLAGS  >  begin and end rendering
//     dN     draw band N                   cN         dispatch N groups
//     !      submit the primaries so far, as one batch
#include "scene.h"

#include <stdlib.h>

typedef struct {
    const Stage *stage;
    VkCommandBuffer batch[64];
    uint32_t count;
    VkCommandBuffer commands; // the primary or secondary being recorded
    bool in_pass;
} Script;

static VkCommandBuffer begin_secondary(const Script *script) {
    VkCommandBufferInheritanceRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO};
    return stage_begin_secondary(
        script->stage, script->in_pass ? VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT : 0,
        (VkCommandBufferInheritanceInfo){.pNext = &rendering});
}

static void record_step(Script *script, const char *word) {
    const Stage *stage = script->stage;
    VkCommandBuffer commands = script->commands;
    uint32_t number = (uint32_t)atoi(word + 1);

    if (*word == '(') {
        gpu_begin_label(&stage->gpu, commands, word + 1);
    } else if (*word == ')') {
        gpu_end_label(&stage->gpu, commands);
    } else if (*word == '<') {
        begin_painting(stage, commands, number);
        script->in_pass = true;
    } else if (*word == '>') {
        vkCmdEndRendering(commands);
        script->in_pass = false;
    } else if (*word == 'd') {
        bind_paint(stage, commands, stage->paint);
        draw_band(commands, number);
    } else {
        dispatch(stage, commands, number);
    }
}

static void take_step(Script *script, const char *word) {
    if (*word == '[') {
        CHECK(script->count < COUNT_OF(script->batch) ? VK_SUCCESS : VK_ERROR_TOO_MANY_OBJECTS);
        script->commands = script->batch[script->count] = stage_begin(script->stage, NULL, 0);
    } else if (*word == ']') {
        CHECK(vkEndCommandBuffer(script->commands));
        script->count++;
    } else if (*word == '{') {
        script->commands = begin_secondary(script);
    } else if (*word == '}') {
        CHECK(vkEndCommandBuffer(script->commands));
        vkCmdExecuteCommands(script->batch[script->count], 1, &script->commands);
        script->commands = script->batch[script->count];
    } else if (*word == '!') {
        submit_all(script->stage->gpu.queue, script->count, script->batch);
        script->count = 0;
    } else {
        record_step(script, word);
    }
}

static void follow_script(Stage *stage) {
    Script script = {.stage = stage};
    for (char **word = stage->arguments; *word; word++) {
        take_step(&script, *word);
    }
}

const Scene script_scenes[] = {
    {.name = "script", .play = follow_script},
    {0},
};
