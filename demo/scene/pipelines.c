// Which shaders each pipeline runs, and what it draws to.
#include "scene/scene.h"

#include "backdrop.frag.h"
#include "basalt.frag.h"
#include "basalt.vert.h"
#include "blur.comp.h"
#include "clouds.frag.h"
#include "highlights.comp.h"
#include "orb.frag.h"
#include "orb.vert.h"
#include "screen.vert.h"
#include "sea.frag.h"
#include "sea.vert.h"
#include "shadow.vert.h"
#include "tone_map.frag.h"

static VkPipeline create_graphics(const Gpu *gpu, const Scene *scene, GraphicsOptions options) {
    options.layout = scene->layout;
    return graphics_pipeline_create(gpu, &options);
}

static GraphicsOptions in_scene(const char *name, Code vertex, Code fragment) {
    return (GraphicsOptions){
        .name = name,
        .vertex = vertex,
        .fragment = fragment,
        .colour_format = RADIANCE_FORMAT,
        .depth_format = DEPTH_FORMAT,
    };
}

static GraphicsOptions over_screen(const char *name, Code fragment, VkFormat format) {
    return (GraphicsOptions){
        .name = name, .vertex = CODE(screen_vert), .fragment = fragment, .colour_format = format};
}

void scene_create_pipelines(const Gpu *gpu, Scene *scene) {
    const GraphicsOptions graphics[PIPELINE_COUNT] = {
        [PIPELINE_SHADOW_CASTERS] = {.name = "shadow casters",
                                     .vertex = CODE(shadow_vert),
                                     .depth_format = SHADOW_FORMAT},
        [PIPELINE_CLOUDS] = over_screen("clouds", CODE(clouds_frag), RADIANCE_FORMAT),
        [PIPELINE_BASALT] = in_scene("basalt", CODE(basalt_vert), CODE(basalt_frag)),
        [PIPELINE_ORBS] = in_scene("orbs", CODE(orb_vert), CODE(orb_frag)),
        [PIPELINE_BACKDROP] = in_scene("backdrop", CODE(screen_vert), CODE(backdrop_frag)),
        [PIPELINE_SEA] = in_scene("sea", CODE(sea_vert), CODE(sea_frag)),
        [PIPELINE_TONE_MAP] = over_screen("tone map", CODE(tone_map_frag), PICTURE_FORMAT),
    };
    scene->layout = layout_create(gpu, scene->set_layout);

    for (PipelineName name = 0; name < PIPELINE_COUNT; name++) {
        if (graphics[name].name) {
            scene->pipelines[name] = create_graphics(gpu, scene, graphics[name]);
        }
    }
    scene->pipelines[PIPELINE_HIGHLIGHTS] =
        compute_pipeline_create(gpu, "highlights", scene->layout, CODE(highlights_comp));
    scene->pipelines[PIPELINE_BLUR] =
        compute_pipeline_create(gpu, "blur", scene->layout, CODE(blur_comp));
}
