// A VkCommandBuffer. As in Vulkan, it is used by one thread at a time.
#pragma once

#include "probe/vulkan/counter.h"
#include "probe/vulkan/draw_state.h"
#include "probe/vulkan/recording.h"

typedef struct CommandPool CommandPool;
typedef struct Pipeline Pipeline;
typedef struct RenderPass RenderPass;
typedef struct Targets Targets;

typedef enum {
    BOUND_GRAPHICS,
    BOUND_COMPUTE,
    BOUND_RAY_TRACING,
    BOUND_COUNT
} BindPoint;

// A twin that is bound in place of the program's pipeline or shader object.
typedef struct {
    VkShaderStageFlags stages; // 0 for none
    bool is_shader_object;
    uint64_t original;
    uint64_t twin;
} StandIn;

enum {
    MAX_STAND_INS = 8 // the stages, but for those of rays
};

typedef struct CommandBuffer {
    DrawCounter own_counter;
    DrawCounter *counter; // the one that it has borrowed, or its own
    const DeviceDispatch *next;
    Detail detail;

    VkCommandBuffer handle;
    Device *device;
    CommandPool *pool;
    struct CommandBuffer *older; // in its pool
    struct CommandBuffer *newer;
    bool is_secondary;
    Text name;
    Recording *recording;   // NULL before the first begin, or if memory ran out
    DrawState *spare_state; // this and the next are kept between recordings
    Targets *spare_targets;

    // The state of the recording under way.
    bool may_stamp;
    bool stamps_forbidden; // here: in a subpass that takes only secondaries, or a suspended pass
    Stamp current_stamp;   // one that no work has followed yet, or NO_STAMP
    bool is_counting;      // a performance query is active
    uint32_t views;
    Entry *action; // between action_begin() and action_end()

    bool in_pass;
    bool pass_suspends;
    const RenderPass *render_pass; // NULL in dynamic rendering
    uint32_t subpass;
    uint32_t draws_before_pass;
    Id pass_pipeline;

    DrawState *state; // NULL unless draws are listed
    Id pipelines[BOUND_COUNT];
    uint32_t draws_before_bind;

    uint32_t captures; // CAPTURE_ kinds
    PlaneUse bound_plane;
    const Targets *targets; // of the pass, if it is captured
    bool is_upright;        // a GL driver has inverted the viewport
    VkExtent2D pass_end;    // the far corner of its area

    StandIn stand_ins[MAX_STAND_INS]; // each in the place of its first stage
    struct {
        const Pipeline *pipeline; // NULL unless each draw has to choose between two twins
        StandIn *stand_in;
        uint32_t hazards_ruled_out;
    } choice;
    struct {
        VkPipeline original;
        Pipeline *profiled; // the same, if its twin is to run
        uint32_t stack_size;
    } rays;
} CommandBuffer;

extern HandleMap command_buffers;

static inline CommandBuffer *command_buffer_of(VkCommandBuffer handle) {
    uint64_t found = handles_peek(&command_buffers, KEY(handle));
    return (CommandBuffer *)(uintptr_t)(found ? found : handles_get(&command_buffers, KEY(handle)));
}

// Due when a recording ends or is given up.
void command_buffer_return_counter(CommandBuffer *buffer);

// Logs an entry, unless only submissions are wanted. May be NULL.
Entry *command_buffer_log(CommandBuffer *buffer, Entry entry);

// Credits the draws since the last call to the graphics pipeline that is bound.
void command_buffer_credit_draws(CommandBuffer *buffer);
