"""Which commands are hooked, and what the probe does before and after each.

A pattern matches a whole name, less its prefix and vendor suffix; the first match counts. In the C
text, `$(a|b|0)` is the first of these that is a parameter of the command, or else the last, and
COMMAND is the command's name. `context` and `result` are in scope.
"""

import re
from dataclasses import dataclass

VENDORS = "(ARB|EXT|KHR|OES|NV|AMD|ANGLE|APPLE|IMG|OVR|SGIX?|OML|MESA)?"


@dataclass
class Rule:
    pattern: str
    before: str = ""
    after: str = ""
    when_paused: str = "STARTS"  # a WhenPaused of context.h


def work(pattern: str, begin: str, fields: str = "", after: str = "") -> Rule:
    before = f"{begin}(context, (Work){{.command = COMMAND, {fields}}});"
    return Rule(pattern, before, f"end_work(context); {after}")


def draw(pattern: str, fields: str = "") -> Rule:
    begin = "if (!count_draw(context)) begin_draw"
    return work(pattern, begin, f".mode = $(mode|NO_MODE), {fields}")


def action(pattern: str, kind: str, fields: str = "", after: str = "") -> Rule:
    return work(pattern, "begin_action", f".kind = EVENT_{kind}, {fields}", after)


def stall(pattern: str, kind: str, condition: str) -> Rule:
    return Rule(
        pattern,
        f"int64_t start = {condition} ? clock_now() : 0;",
        f"note_if_stalled(context, {kind}, COMMAND, start);",
    )


TARGET = ".target = $(target|0)"
TEXTURE = f"(Place){{{TARGET}, .name = $(texture|0)}}"
EXTENT = "(Extent){width, $(height|1), $(depth|1)}"
PIXEL_BYTES = f"transfer_size(format, type, {EXTENT})"
IMAGE = f".format = $(internalformat|internalFormat), .extent = {EXTENT}, .samples = $(samples|0)"
DEFINE_LEVEL = (
    f"define_texture_level(context, {TEXTURE}, $(level|0), (Image){{{IMAGE}, .type = $(type|0)}});"
)
FRAMEBUFFER = f"(Place){{{TARGET}, .name = $(framebuffer|0)}}"


def attach(pattern: str, fields: str) -> Rule:
    return Rule(pattern, f"attach(context, {FRAMEBUFFER}, attachment, (Attached){{{fields}}});")


DRAWS = [
    draw("(Multi)?Draw.*Indirect(Bindless)?(Count)?|DrawTransformFeedback.*|DrawPixels|CallLists?"),
    draw(
        "MultiDraw(Arrays|Elements)(BaseVertex)?",
        ".parts = $(drawcount|primcount), .counts = count",
    ),
    draw(
        "Draw(Arrays|Elements|RangeElements|MeshTasks).*",
        ".elements = count, .instances = $(instancecount|primcount|1)",
    ),
    Rule("Begin", "begin_primitives(context, mode);"),
    Rule("End", after="end_primitives(context);", when_paused="RUNS"),
    Rule("NewList", "context->pauses |= PAUSED_IN_LIST;"),
    Rule("EndList", after="context->pauses &= ~PAUSED_IN_LIST;", when_paused="RUNS"),
    work("Clear", "begin_clear", ".slots = slots_of_mask(mask)"),
    work("ClearBuffer(fi|fv|u?iv)", "begin_clear", ".slots = slots_of_buffer(buffer, drawbuffer)"),
]

ACTIONS = [
    action(
        "DispatchCompute(GroupSize|Indirect)?",
        "DISPATCH",
        ".elements = volume_of((Extent){$(num_groups_x|0), $(num_groups_y|0), $(num_groups_z|0)})",
    ),
    action("Clear(Named)?Buffer(Sub)?Data", "CLEAR", ".bytes = $(size|0)"),
    action("ClearTex(Sub)?Image|ClearNamedFramebuffer(fi|fv|u?iv)", "CLEAR"),
    action("(Named)?Copy(Named)?BufferSubData", "COPY", ".bytes = size"),
    action("Blit(Named)?Framebuffer|CopyImageSubData|CopyTex(ture)?SubImage[123]D", "COPY"),
    action("CopyTex(ture)?Image[12]D", "COPY", after=DEFINE_LEVEL),
    action("Generate(Texture)?Mipmap", "COPY", after=f"define_mipmaps(context, {TEXTURE});"),
    work("MemoryBarrier(ByRegion)?", "begin_barrier", ".barriers = barriers"),
]

STORAGE = [
    work(
        "(Named)?Buffer(Data|Storage)",
        "begin_upload",
        ".bytes = data ? size : 0",
        f"define_buffer(context, (Place){{{TARGET}, .name = $(buffer|0)}}, size, $(usage|0));",
    ),
    work("(Named)?BufferSubData", "begin_upload", ".bytes = size"),
    work(
        "Tex(ture)?Image[123]D",
        "begin_upload",
        f".bytes = is_texture_upload(context, target, pixels) ? {PIXEL_BYTES} : 0",
        DEFINE_LEVEL,
    ),
    work("CompressedTex(ture)?Image[123]D", "begin_upload", ".bytes = imageSize", DEFINE_LEVEL),
    work("Tex(ture)?SubImage[123]D", "begin_upload", f".bytes = {PIXEL_BYTES}"),
    work("CompressedTex(ture)?SubImage[123]D", "begin_upload", ".bytes = imageSize"),
    Rule("Tex(ture)?Image[23]DMultisample", after=DEFINE_LEVEL),
    Rule(
        "Tex(ture)?Storage[123]D(Multisample)?",
        after=f"define_texture(context, {TEXTURE}, (Image){{{IMAGE}, .levels = $(levels|1)}});",
    ),
    Rule(
        "(Named)?RenderbufferStorage(Multisample)?",
        after=f"define_renderbuffer(context, (Place){{{TARGET}, .name = $(renderbuffer|0)}}, "
        f"(Image){{{IMAGE}}});",
    ),
    Rule("CreateTextures", after="create_textures(context, target, n, textures);"),
    Rule("BindBuffer(Base|Range)?", "yield_buffers(context, 1, &buffer);", when_paused="PASSES"),
    Rule(
        "DeleteBuffers",
        "yield_buffers(context, n, buffers); "
        "delete_objects(context->device, GL_BUFFER, n, buffers);",
    ),
    Rule("Bind(Multi)?Texture", "yield_textures(context, 1, &texture);", when_paused="PASSES"),
    Rule(
        "DeleteTextures",
        "yield_textures(context, n, textures); "
        "delete_objects(context->device, GL_TEXTURE, n, textures);",
    ),
    Rule(
        "DeleteRenderbuffers", "delete_objects(context->device, GL_RENDERBUFFER, n, renderbuffers);"
    ),
]

FRAMEBUFFERS = [
    Rule(
        "BindFramebuffer",
        "yield_framebuffers(context, 1, &framebuffer); "
        "bind_framebuffer(context, target, framebuffer);",
    ),
    Rule(
        "DeleteFramebuffers",
        "yield_framebuffers(context, n, framebuffers); "
        "delete_framebuffers(context, n, framebuffers);",
    ),
    attach("(Named)?FramebufferTexture", "GL_TEXTURE, texture, level, 0, ALL_LAYERS"),
    attach(
        "(Named)?FramebufferTexture([123]D|Layer|Face)?(Multisample)?(Multiview)?",
        "GL_TEXTURE, texture, level, $(baseViewIndex|0), $(numViews|0)",
    ),
    attach("(Named)?FramebufferRenderbuffer", "GL_RENDERBUFFER, renderbuffer, 0, 0, 0"),
    Rule(
        "(Invalidate|Discard)(Named)?Framebuffer(Data)?",
        f"discard_attachments(context, {FRAMEBUFFER}, numAttachments, attachments);",
    ),
]

PROGRAMS = [
    Rule(
        "CompileShader|SpecializeShader",
        "begin_call(context, CALL_COMPILE, COMMAND);",
        "end_compile(context, $(shader|shaderObj));",
    ),
    Rule("ShaderBinary", after="load_shaders(context, count, shaders, binary, length);"),
    Rule(
        "LinkProgram",
        "Linkage linkage = begin_link(context, COMMAND, $(program|programObj));",
        "end_link(context, $(program|programObj), &linkage);",
    ),
    Rule(
        "ProgramBinary",
        "Linkage linkage = begin_load(context, COMMAND, binary, length);",
        "end_link(context, program, &linkage);",
    ),
    Rule(
        "CreateShaderProgramv",
        "Linkage linkage = begin_build(context, COMMAND, type, count, (const void *)strings);",
        "end_link(context, result, &linkage);",
    ),
    stall("Get(Program|Shader)iv(?!ARB|NV)", "CALL_COMPILE", "true"),
    Rule("DeleteProgram|DeleteObject", "delete_program(context, $(program|obj));"),
    Rule("UseProgram(Object)?", "use_program(context, $(program|programObj));"),
    Rule("BindProgramPipeline", "bind_program_pipeline(context, pipeline);"),
    Rule("UseProgramStages", "use_program_stages(context, pipeline, stages, program);"),
]

# The EXT commands take a length of 0, and the others a negative one, for terminated text.
LABELS = [
    Rule("PushDebugGroup", "push_group(context, message, length);"),
    Rule("PushGroupMarker", "push_group(context, marker, length ? length : -1);"),
    Rule("PopDebugGroup|PopGroupMarker", "pop_group(context);"),
    Rule("ObjectLabel", "label_object(context, identifier, name, label, length);"),
    Rule("LabelObject", "label_object(context, type, object, label, length ? length : -1);"),
]

WAITS = [
    Rule("Flush", "begin_flush(context, COMMAND);", "end_wait(context);", when_paused="PASSES"),
    Rule("Finish", "begin_wait(context, COMMAND);", "end_wait(context);", when_paused="PASSES"),
    Rule(
        "ClientWaitSync",
        "if (timeout) begin_wait(context, COMMAND);",
        "if (timeout) end_wait(context);",
    ),
    Rule(
        "Readn?Pixels",
        f"begin_pixel_readback(context, COMMAND, {PIXEL_BYTES});",
        "end_readback(context);",
    ),
    Rule(
        "Getn?(Compressed)?Tex(ture)?(Sub)?Image",
        "begin_pixel_readback(context, COMMAND, 0);",
        "end_readback(context);",
    ),
    Rule(
        "Get(Named)?BufferSubData",
        "begin_readback(context, COMMAND, size);",
        "end_readback(context);",
    ),
    stall("Map(Named)?BufferRange", "CALL_WAIT", "!(access & GL_MAP_UNSYNCHRONIZED_BIT)"),
    stall("Map(Named)?Buffer", "CALL_WAIT", "true"),
    stall("GetQueryObjectu?i(64)?v", "CALL_WAIT", "pname == GL_QUERY_RESULT"),
]

QUERIES = [
    Rule("BeginQuery(Indexed)?|QueryCounter|IsQuery", "yield_queries(context, 1, &id);"),
    Rule("DeleteQueries", "yield_queries(context, n, ids);"),
    Rule(
        "Get(Boolean|Integer|Integer64|Float)v",
        after="if (pname == GL_GPU_DISJOINT_EXT && $(data|params)) "
        "*$(data|params) = share_disjoint(context, *$(data|params) != 0);",
        when_paused="PASSES",
    ),
]

GET_PROC_ADDRESS = Rule(
    "GetProcAddress",
    after="result = hook_fetched((const char *)$(procname|procName), result, next);",
)

# A platform's rules have no `context`. The last lists the calls that may start a driver.
EGL = [
    GET_PROC_ADDRESS,
    Rule("CreateContext", after="context_created(&egl, dpy, result, share_context);"),
    Rule("DestroyContext", "context_destroyed(ctx);"),
    Rule("Terminate", "display_terminated(dpy);"),
    Rule(
        "MakeCurrent|ReleaseThread",
        "Binding binding = {&egl, $(dpy|NULL), $(ctx|NULL), (uintptr_t)$(draw|NULL), next};"
        "before_binding(&binding);",
        "if (result) after_binding(&binding);",
    ),
    Rule(
        "SwapBuffers(WithDamage)?",
        "CallRow call = begin_swap(COMMAND, (uintptr_t)surface);",
        "end_swap(&call, (uintptr_t)surface, result);",
    ),
    Rule("DestroySurface", "surface_destroyed((uintptr_t)surface);"),
    Rule(
        "WaitClient|WaitGL|ClientWaitSync",
        "CallRow call = begin_platform_wait(COMMAND, $(timeout|1));",
        "end_platform_wait(&call);",
    ),
    Rule("Initialize|Get(Platform)?Display|QueryDevices"),
]

GLX = [
    GET_PROC_ADDRESS,
    Rule(
        "Create(New)?Context(Attribs)?",
        after="context_created(&glx, dpy, result, $(shareList|share_list|share_context));",
    ),
    Rule("DestroyContext", "context_destroyed(ctx);"),
    Rule(
        "Make(Context)?Current(Read)?",
        "Binding binding = {&glx, dpy, ctx, $(drawable|draw), next}; before_binding(&binding);",
        "if (result) after_binding(&binding);",
    ),
    Rule(
        "SwapBuffers(Msc)?",
        "CallRow call = begin_swap(COMMAND, drawable);",
        "end_swap(&call, drawable, true);",
    ),
    Rule("Destroy(Window|Pbuffer)(?!SGIX)", "surface_destroyed($(win|pbuf));"),
    Rule(
        "WaitGL", "CallRow call = begin_platform_wait(COMMAND, true);", "end_platform_wait(&call);"
    ),
    Rule(
        "Choose(Visual|FBConfig)(?!SGIX)|Get(Config|FBConfigs|ClientString)"
        "|Query(Extension|Version|ExtensionsString|ServerString|RendererInteger|RendererString)"
    ),
]

CLIPPING = [Rule("ClipControl", "set_enclosing_turns_viewports(origin == GL_UPPER_LEFT);")]

GL = DRAWS + ACTIONS + STORAGE + FRAMEBUFFERS + PROGRAMS + LABELS + WAITS + QUERIES + CLIPPING
XLIB = [Rule("CloseDisplay", "x_display_closed(display);")]
RULES = {"egl": EGL, "glX": GLX, "X": XLIB, "gl": GL}


def find_rule(name: str) -> Rule | None:
    prefix = next(prefix for prefix in RULES if name.startswith(prefix))
    matches = (
        rule for rule in RULES[prefix] if re.fullmatch(f"{prefix}({rule.pattern}){VENDORS}", name)
    )
    return next(matches, None)
