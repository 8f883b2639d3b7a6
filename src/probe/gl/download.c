#include "probe/gl/download.h"

#include "probe/core/frames.h"
#include "probe/core/intern.h"

// How to read an image whose components have that type and at most that many bits.
typedef struct {
    GLenum component_type;
    GLint bits;
    GLenum format;
    GLenum type;
    GLenum scaled_format; // 0 if it is scaled on the CPU
    uint32_t texel_size;
    char name[32];
} Reading;

// GLES reads each kind of image in just one way, so these are its ways.
static const Reading readings[] = {
    {GL_SRGB, 8, GL_RGBA, GL_UNSIGNED_BYTE, GL_SRGB8_ALPHA8, 4, "R8G8B8A8_SRGB"},
    {GL_UNSIGNED_NORMALIZED, 8, GL_RGBA, GL_UNSIGNED_BYTE, GL_RGBA8, 4, "R8G8B8A8_UNORM"},
    {GL_UNSIGNED_NORMALIZED, 10, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, GL_RGB10_A2, 4,
     "A2B10G10R10_UNORM_PACK32"},
    {GL_UNSIGNED_NORMALIZED, 16, GL_RGBA, GL_UNSIGNED_SHORT, GL_RGBA16, 8, "R16G16B16A16_UNORM"},
    {GL_FLOAT, 16, GL_RGBA, GL_FLOAT, GL_RGBA16F, 16, "R32G32B32A32_SFLOAT"},
    {GL_FLOAT, 32, GL_RGBA, GL_FLOAT, GL_RGBA32F, 16, "R32G32B32A32_SFLOAT"},
    {GL_UNSIGNED_INT, 32, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 0, 16, "R32G32B32A32_UINT"},
    {GL_INT, 32, GL_RGBA_INTEGER, GL_INT, 0, 16, "R32G32B32A32_SINT"},
    {GL_UNSIGNED_NORMALIZED, 16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 0, 2, "D16_UNORM"},
    {GL_UNSIGNED_NORMALIZED, 32, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 0, 4, "X8_D24_UNORM_PACK32"},
    {GL_FLOAT, 32, GL_DEPTH_COMPONENT, GL_FLOAT, 0, 4, "D32_SFLOAT"},
};

static bool reads_depth(const Reading *reading) {
    return reading->format == GL_DEPTH_COMPONENT;
}

static const GLenum switches[] = {GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD};
static const GLenum packing[] = {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                                 GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES};

// GLES lacks the last.
static size_t count_packing(const Driver *driver) {
    return COUNT_OF(packing) - driver->is_es;
}

// The program's state, and our objects, which last only as long as one start_download().
typedef struct {
    const Driver *driver;
    GLuint drawn, read, renderbuffer, pack_buffer;
    bool enabled[COUNT_OF(switches)];
    GLint packed[COUNT_OF(packing)];

    GLuint layer_framebuffer;
    GLsizei steps;
    GLuint framebuffers[2];
    GLuint renderbuffers[2];
} Workbench;

static Workbench set_aside(const Driver *driver) {
    Workbench bench = {
        .driver = driver,
        .drawn = driver_integer(driver, GL_DRAW_FRAMEBUFFER_BINDING),
        .read = driver_integer(driver, GL_READ_FRAMEBUFFER_BINDING),
        .renderbuffer = driver_integer(driver, GL_RENDERBUFFER_BINDING),
        .pack_buffer = driver_integer(driver, GL_PIXEL_PACK_BUFFER_BINDING),
    };
    for (size_t index = 0; index < COUNT_OF(switches); index++) {
        bench.enabled[index] = driver_is_on(driver, switches[index]);
        driver_switch(driver, switches[index], false);
    }
    for (size_t index = 0; index < count_packing(driver); index++) {
        bench.packed[index] = driver_integer(driver, packing[index]);
        driver->PixelStorei(packing[index], packing[index] == GL_PACK_ALIGNMENT);
    }
    return bench;
}

static void put_back(const Workbench *bench) {
    const Driver *driver = bench->driver;
    driver->BindFramebuffer(GL_DRAW_FRAMEBUFFER, bench->drawn);
    driver->BindFramebuffer(GL_READ_FRAMEBUFFER, bench->read);
    driver->BindRenderbuffer(GL_RENDERBUFFER, bench->renderbuffer);
    driver->BindBuffer(GL_PIXEL_PACK_BUFFER, bench->pack_buffer);
    driver->DeleteFramebuffers(1, &bench->layer_framebuffer);
    driver->DeleteFramebuffers(bench->steps, bench->framebuffers);
    driver->DeleteRenderbuffers(bench->steps, bench->renderbuffers);

    for (size_t index = 0; index < COUNT_OF(switches); index++) {
        driver_switch(driver, switches[index], bench->enabled[index]);
    }
    for (size_t index = 0; index < count_packing(driver); index++) {
        driver->PixelStorei(packing[index], bench->packed[index]);
    }
}

static GLint ask(const Driver *driver, GLenum attachment, GLenum name) {
    GLint value = 0;
    driver->GetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, name, &value);
    return value;
}

static const Reading *reading_of(const Driver *driver, GLenum attachment) {
    bool is_depth = attachment == GL_DEPTH_ATTACHMENT;
    GLenum type = ask(driver, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    GLint bits =
        ask(driver, attachment,
            is_depth ? GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE : GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    if (!is_depth && ask(driver, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB) {
        type = GL_SRGB;
    }

    for (const Reading *each = readings; each < readings + COUNT_OF(readings); each++) {
        if (reads_depth(each) == is_depth && each->component_type == type && bits <= each->bits) {
            return each;
        }
    }
    return NULL;
}

// Blits what is being read into a new renderbuffer, which is read from then on.
static void step(Workbench *bench, const Reading *reading, GLenum format, Download *image,
                 GLsizei width, GLsizei height) {
    const Driver *driver = bench->driver;
    GLuint *framebuffer = &bench->framebuffers[bench->steps];
    GLuint *renderbuffer = &bench->renderbuffers[bench->steps++];
    driver->GenRenderbuffers(1, renderbuffer);
    driver->BindRenderbuffer(GL_RENDERBUFFER, *renderbuffer);
    driver->RenderbufferStorage(GL_RENDERBUFFER, format, width, height);

    driver->GenFramebuffers(1, framebuffer);
    driver->BindFramebuffer(GL_DRAW_FRAMEBUFFER, *framebuffer);
    driver->FramebufferRenderbuffer(
        GL_DRAW_FRAMEBUFFER, reads_depth(reading) ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
        GL_RENDERBUFFER, *renderbuffer);

    bool shrinks = width != image->width || height != image->height;
    driver->BlitFramebuffer(0, 0, image->width, image->height, 0, 0, width, height,
                            reads_depth(reading) ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT,
                            shrinks ? GL_LINEAR : GL_NEAREST);
    driver->BindFramebuffer(GL_READ_FRAMEBUFFER, *framebuffer);
    image->width = width;
    image->height = height;
}

static void read_into_buffer(const Driver *driver, const Reading *reading, Download *image) {
    driver->GenBuffers(1, &image->buffer);
    driver->BindBuffer(GL_PIXEL_PACK_BUFFER, image->buffer);
    driver->BufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)download_size(image), NULL,
                       GL_STREAM_READ);
    driver->ReadPixels(0, 0, image->width, image->height, reading->format, reading->type, NULL);
    image->fence = driver->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

// A surface with samples resolves itself when it is read, but cannot be scaled by a blit.
static void copy(Workbench *bench, Source source, const Reading *reading, Snapshot *snapshot) {
    const Driver *driver = bench->driver;
    Download *image = &snapshot->download;
    *image = (Download){
        .width = source.width,
        .height = source.height,
        .texel_size = reading->texel_size,
        .is_depth24 = reads_depth(reading) && reading->type == GL_UNSIGNED_INT,
    };

    if (source.multisampled_format) {
        step(bench, reading, source.multisampled_format, image, image->width, image->height);
    }

    // A driver may scale with a fragment shader, which would show in the heatmap.
    bool shrinks = (snapshot->row.width != image->width || snapshot->row.height != image->height) &&
                   !(driver->runs_on_vulkan && captures_of_frame(frame_number()) & CAPTURE_HEATMAP);
    if (shrinks && reading->scaled_format && !driver_integer(driver, GL_SAMPLE_BUFFERS)) {
        step(bench, reading, reading->scaled_format, image, (GLsizei)snapshot->row.width,
             (GLsizei)snapshot->row.height);
    }
    read_into_buffer(driver, reading, image);
}

// Drivers differ on the name of a pbuffer's one buffer, so any name stands for it.
static bool reads_from(GLenum chosen, GLenum attachment) {
    return chosen == attachment || (attachment == GL_BACK_LEFT && chosen == GL_BACK) ||
           (attachment == GL_FRONT_LEFT && chosen != GL_NONE);
}

// Which buffer is read is state of the program's framebuffer.
static const char *copy_bound(Workbench *bench, Source source, Snapshot *snapshot) {
    const Driver *driver = bench->driver;
    GLenum attachment = source.attachment ? source.attachment : surface_buffer(driver);
    if (driver->CheckFramebufferStatus(GL_READ_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE ||
        ask(driver, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) {
        return "its framebuffer is incomplete";
    }

    const Reading *reading = reading_of(driver, attachment);
    if (!reading) {
        return "GL cannot read its format";
    }
    if (reads_depth(reading) && driver->is_es &&
        !driver_has_extension(driver, "GL_NV_read_depth")) {
        return "this GLES driver cannot read depth";
    }

    snapshot->row.format = intern_text(reading->name);
    if (!source.layer.texture &&
        ask(driver, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE) {
        GLint face = ask(driver, attachment, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
        snapshot->row.layer =
            face ? face - GL_TEXTURE_CUBE_MAP_POSITIVE_X
                 : ask(driver, attachment, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER);
    }

    GLenum chosen = driver_integer(driver, GL_READ_BUFFER);
    bool switches_buffer = !reads_depth(reading) && !reads_from(chosen, attachment);
    if (switches_buffer) {
        driver->ReadBuffer(attachment);
    }
    copy(bench, source, reading, snapshot);
    if (switches_buffer) {
        driver->BindFramebuffer(GL_READ_FRAMEBUFFER, source.framebuffer);
        driver->ReadBuffer(chosen);
    }
    return NULL;
}

// GL reads only the first layer of an attachment, so each gets a framebuffer of ours.
static Source isolate_layer(Workbench *bench, Source source) {
    const Driver *driver = bench->driver;
    Layer layer = source.layer;
    driver->GenFramebuffers(1, &bench->layer_framebuffer);
    driver->BindFramebuffer(GL_FRAMEBUFFER, bench->layer_framebuffer);

    source.framebuffer = bench->layer_framebuffer;
    if (source.attachment != GL_DEPTH_ATTACHMENT) {
        source.attachment = GL_COLOR_ATTACHMENT0;
    }
    if (layer.target == GL_TEXTURE_CUBE_MAP) {
        driver->FramebufferTexture2D(GL_FRAMEBUFFER, source.attachment,
                                     GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer.index, layer.texture,
                                     layer.level);
    } else {
        driver->FramebufferTextureLayer(GL_FRAMEBUFFER, source.attachment, layer.texture,
                                        layer.level, layer.index);
    }
    return source;
}

const char *start_download(Context *context, Source source, Snapshot *snapshot) {
    const Driver *driver = &context->driver;
    if (!driver_has(driver, (Since){32, 30})) {
        return "pictures need OpenGL 3.2 or GLES 3.0";
    }
    if (source.width <= 0 || source.height <= 0) {
        return "its size is unknown";
    }

    Workbench bench = set_aside(driver);
    if (source.layer.texture) {
        source = isolate_layer(&bench, source);
    }
    driver->BindFramebuffer(GL_FRAMEBUFFER, source.framebuffer);
    const char *reason = copy_bound(&bench, source, snapshot);
    put_back(&bench);
    return reason;
}

bool download_is_ready(const Context *context, const Download *image) {
    return !image->buffer || context->driver.ClientWaitSync(
                                 image->fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
}

// A mapping would go with its context, so the pixels are copied out of it.
void finish_download(const Context *context, Download *image) {
    const Driver *driver = &context->driver;
    if (!image->buffer) {
        return;
    }

    size_t size = download_size(image);
    GLuint pack_buffer = driver_integer(driver, GL_PIXEL_PACK_BUFFER_BINDING);
    driver->BindBuffer(GL_PIXEL_PACK_BUFFER, image->buffer);
    const void *mapped =
        driver->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    image->bytes = mapped ? malloc(size) : NULL;
    if (image->bytes) {
        memcpy(image->bytes, mapped, size);
    }

    driver->BindBuffer(GL_PIXEL_PACK_BUFFER, pack_buffer);
    driver->DeleteBuffers(1, &image->buffer);
    driver->DeleteSync(image->fence);
    image->buffer = 0;
}
