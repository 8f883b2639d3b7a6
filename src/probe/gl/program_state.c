#include "probe/gl/program_state.h"

#include "base/memory.h"
#include "probe/core/intern.h"
#include "probe/core/phrase.h"
#include "probe/gl/format.h"

static GLint ask(const Driver *driver, GLuint program, GLenum name) {
    GLint value = 0;
    driver->GetProgramiv(program, name, &value);
    return value;
}

// As in "position FLOAT_VEC3, weight FLOAT".
static Text list_attributes(const Driver *driver, GLuint program) {
    Phrase list = {0};
    GLint count = ask(driver, program, GL_ACTIVE_ATTRIBUTES);

    for (GLint index = 0; index < count; index++) {
        char name[64] = "";
        GLint size = 0;
        GLenum type = 0;
        driver->GetActiveAttrib(program, index, sizeof name, NULL, &size, &type, name);
        phrase_add(&list, ", ", "%s %s", name, enumerant_name(attribute_types, type));
    }
    return intern_text(list.length ? list.text : "none");
}

static Text count_blocks(const Driver *driver, GLuint program) {
    bool exist = driver_has(driver, (Since){31, 30});
    return exist ? intern_number(ask(driver, program, GL_ACTIVE_UNIFORM_BLOCKS)) : 0;
}

static Text count_storage_blocks(const Driver *driver, GLuint program) {
    if (!driver_has(driver, (Since){43, 31})) {
        return 0;
    }
    GLint count = 0;
    driver->GetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &count);
    return intern_number(count);
}

// There is none where an extension leaves it to each dispatch.
static Text local_size(const Driver *driver, GLuint program) {
    GLint sides[3] = {0};
    driver->GetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, sides);
    return sides[0] ? intern_format("%d x %d x %d", sides[0], sides[1], sides[2]) : 0;
}

void describe_program(const Driver *driver, GLuint program, uint64_t state, bool computes) {
    if (is_interned(state) || !driver_has(driver, (Since){20, 20}) || !driver->IsProgram(program) ||
        !ask(driver, program, GL_LINK_STATUS)) {
        return;
    }

    StatePair pairs[] = {
        {"vertex attributes", computes ? 0 : list_attributes(driver, program)},
        {"local size", computes ? local_size(driver, program) : 0},
        {"uniforms", intern_number(ask(driver, program, GL_ACTIVE_UNIFORMS))},
        {"uniform blocks", count_blocks(driver, program)},
        {"storage blocks", count_storage_blocks(driver, program)},
    };
    intern_state(state, pairs, COUNT_OF(pairs));
}
