#include "scene.h"

#include "cover.vert.h"
#include "loops.frag.h"
#include "strip.mesh.h"
#include "strips.task.h"

enum {
    TASKS = 4 // as in code/strip.mesh
};

// So many that vertices fill several waves. The first of them runs on a processor that is waking.
enum {
    TRIANGLES = 64
};

static void prepare_with(Stage *stage, GraphicsOptions options) {
    options.layout = stage->layout;
    options.fragment = CODE(loops_frag);
    options.colour_format = VK_FORMAT_R8G8B8A8_UNORM;
    stage->pipeline = graphics_pipeline_create(&stage->gpu, &options);
}

static void prepare_cover(Stage *stage) {
    prepare_with(stage, (GraphicsOptions){.name = "cover", .vertex = CODE(cover_vert)});
}

static void prepare_strips(Stage *stage) {
    prepare_with(stage, (GraphicsOptions){
                            .name = "strips", .task = CODE(strips_task), .mesh = CODE(strip_mesh)});
}

static void begin_pass(const Stage *stage, VkCommandBuffer commands) {
    image_transition(commands, &stage->target, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    rendering_begin(commands, &(RenderingOptions){.colour = &stage->target});
    set_viewport(commands, stage->target.size);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, stage->pipeline);
}

static void draw_cover(const Stage *stage, VkCommandBuffer commands) {
    begin_pass(stage, commands);
    vkCmdDraw(commands, 3 * TRIANGLES, 1, 0, 0);
    vkCmdEndRendering(commands);
}

static void draw_strips(const Stage *stage, VkCommandBuffer commands) {
    begin_pass(stage, commands);
    GPU_COMMAND(&stage->gpu, vkCmdDrawMeshTasksEXT)(commands, TASKS, 1, 1);
    vkCmdEndRendering(commands);
}

static VkPhysicalDeviceMeshShaderFeaturesEXT mesh_features = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT,
    .taskShader = VK_TRUE,
    .meshShader = VK_TRUE,
};
static const char *const mesh_extensions[] = {VK_EXT_MESH_SHADER_EXTENSION_NAME, NULL};

const Scene drawing_scenes[] = {
    {.name = "fragment", .prepare = prepare_cover, .record = draw_cover, .draws = true},
    {.name = "mesh",
     .options = {.device_extensions = mesh_extensions, .features = &mesh_features},
     .prepare = prepare_strips,
     .record = draw_strips,
     .draws = true},
    {0},
};
