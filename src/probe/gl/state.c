#include "probe/gl/state.h"

#include "base/hash.h"
#include "probe/core/intern.h"
#include "probe/core/phrase.h"
#include "probe/core/stream.h"
#include "probe/gl/format.h"
#include "probe/gl/work.h"

typedef enum {
    SHOW_SWITCH,
    SHOW_NUMBER,
    SHOW_CONSTANT,
    SHOW_RECTANGLE,
    SHOW_CHANNELS
} Show;

// All of these exist in every version from OpenGL 2.0 and GLES 2.0 on.
static const struct {
    char key[24];
    GLenum name;
    Show show;
} items[STATE_ITEMS] = {
    {"viewport", GL_VIEWPORT, SHOW_RECTANGLE},
    {"scissor test", GL_SCISSOR_TEST, SHOW_SWITCH},
    {"scissor", GL_SCISSOR_BOX, SHOW_RECTANGLE},
    {"culling", GL_CULL_FACE, SHOW_SWITCH},
    {"cull mode", GL_CULL_FACE_MODE, SHOW_CONSTANT},
    {"front face", GL_FRONT_FACE, SHOW_CONSTANT},
    {"depth bias", GL_POLYGON_OFFSET_FILL, SHOW_SWITCH},
    {"depth test", GL_DEPTH_TEST, SHOW_SWITCH},
    {"depth write", GL_DEPTH_WRITEMASK, SHOW_SWITCH},
    {"depth compare", GL_DEPTH_FUNC, SHOW_CONSTANT},
    {"stencil test", GL_STENCIL_TEST, SHOW_SWITCH},
    {"stencil compare", GL_STENCIL_FUNC, SHOW_CONSTANT},
    {"stencil reference", GL_STENCIL_REF, SHOW_NUMBER},
    {"stencil pass", GL_STENCIL_PASS_DEPTH_PASS, SHOW_CONSTANT},
    {"blend", GL_BLEND, SHOW_SWITCH},
    {"blend source", GL_BLEND_SRC_RGB, SHOW_CONSTANT},
    {"blend target", GL_BLEND_DST_RGB, SHOW_CONSTANT},
    {"blend equation", GL_BLEND_EQUATION_RGB, SHOW_CONSTANT},
    {"blend source alpha", GL_BLEND_SRC_ALPHA, SHOW_CONSTANT},
    {"blend target alpha", GL_BLEND_DST_ALPHA, SHOW_CONSTANT},
    {"alpha to coverage", GL_SAMPLE_ALPHA_TO_COVERAGE, SHOW_SWITCH},
    {"colour write", GL_COLOR_WRITEMASK, SHOW_CHANNELS},
};

static Text show_value(Show show, const GLint value[4]) {
    switch (show) {
    case SHOW_SWITCH:
        return intern_text(value[0] ? "on" : "off");
    case SHOW_NUMBER:
        return intern_number(value[0]);
    case SHOW_CONSTANT:
        return enumerant_text(state_values, (GLenum)value[0]);
    case SHOW_RECTANGLE:
        return intern_format("%dx%d at %d,%d", value[2], value[3], value[0], value[1]);
    default:
        return intern_format("%c%c%c%c", value[0] ? 'R' : '-', value[1] ? 'G' : '-',
                             value[2] ? 'B' : '-', value[3] ? 'A' : '-');
    }
}

static uint64_t state_of(const DrawState *state, GLenum mode) {
    uint64_t hash = hash_add(mode, state->values, sizeof state->values);
    if (!is_interned(hash)) {
        StatePair pairs[STATE_ITEMS + 1] = {
            {"topology", mode == NO_MODE ? 0 : enumerant_text(primitive_modes, mode)}};
        for (int index = 0; index < STATE_ITEMS; index++) {
            pairs[index + 1] =
                (StatePair){items[index].key, show_value(items[index].show, state->values[index])};
        }
        intern_state(hash, pairs, COUNT_OF(pairs));
    }
    return hash;
}

static Text list_changes(const DrawState *before, const DrawState *now) {
    Phrase names;
    names.length = 0;
    if (now->pipeline != before->pipeline) {
        phrase_add(&names, ", ", "pipeline");
    }
    for (int index = 0; index < STATE_ITEMS; index++) {
        if (memcmp(now->values[index], before->values[index], sizeof now->values[index]) != 0) {
            phrase_add(&names, ", ", "%s", items[index].key);
        }
    }
    return intern_phrase(&names);
}

void describe_draw(Context *context, GLenum mode, EventRow *event) {
    if (!driver_has(&context->driver, (Since){20, 20})) {
        return;
    }

    DrawState state = {.pipeline = event->pipeline};
    for (int index = 0; index < STATE_ITEMS; index++) {
        context->driver.GetIntegerv(items[index].name, state.values[index]);
    }
    event->state = state_of(&state, mode);
    event->changed = list_changes(&context->last_state, &state);
    if (context->programs.was_set && state.pipeline == context->last_state.pipeline) {
        event->redundant = intern_text("pipeline");
    }

    context->last_state = state;
    context->programs.was_set = false;
}

// SHADER_STORAGE_BARRIER_BIT is SHADER_STORAGE.
static Text access_names(GLbitfield barriers) {
    if (barriers == GL_ALL_BARRIER_BITS) {
        return intern_text("ALL");
    }

    Phrase names = {0};
    for (const Enumerant *bit = barrier_bits; *bit->name; bit++) {
        const char *suffix = strstr(bit->name, "_BARRIER_BIT");
        if (suffix && (barriers & bit->value) == bit->value) {
            phrase_add(&names, "|", "%.*s", (int)(suffix - bit->name), bit->name);
        }
    }
    return intern_text(names.length ? names.text : "NONE");
}

uint64_t state_of_barrier_bits(GLbitfield barriers) {
    uint64_t hash = hash_add_number(GL_ALL_BARRIER_BITS, barriers);
    if (!is_interned(hash)) {
        publish(&(BarrierRow){
            .state = hash,
            .scope = intern_text("memory"),
            .source_access = intern_text("SHADER_WRITE"),
            .target_access = access_names(barriers),
        });
        mark_interned(hash);
    }
    return hash;
}
