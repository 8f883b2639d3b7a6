"""A trace with shaders in it, whose every figure is written here."""

import subprocess

from support.scribe import MS, US, Script

SOURCE = """\
float heavy(float x) {
    return x * x; // {
}
void main() {
    float light = 1.0;
    if (light > 0.0) {
        light = heavy(light);
    } else {
        light = distant();
    }
}
"""
LIBRARY = "// padding\n" * 300 + "float distant()\n{\n\treturn 0.0;\n}\n"

MODULE = f"""\
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %1 "main"
OpExecutionMode %1 OriginUpperLeft
%3 = OpString "lit.frag"
%4 = OpString "lib/far.glsl"
OpSource GLSL 450 %3 "{SOURCE}"
OpSource GLSL 450 %4 "{LIBRARY[:100]}"
OpSourceContinued "{LIBRARY[100:]}"
OpName %1 "main"
OpName %2 "heavy(f1;"
%void = OpTypeVoid
%bool = OpTypeBool
%float = OpTypeFloat 32
%plain = OpTypeFunction %void
%unary = OpTypeFunction %float %float
%local = OpTypePointer Function %float
%zero = OpConstant %float 0
%one = OpConstant %float 1
%1 = OpFunction %void None %plain
%10 = OpLabel
%light = OpVariable %local Function
OpStore %light %one
%loaded = OpLoad %float %light
%above = OpFOrdGreaterThan %bool %loaded %zero
OpSelectionMerge %12 None
OpBranchConditional %above %11 %12
%11 = OpLabel
%called = OpFunctionCall %float %2 %loaded
OpStore %light %called
OpBranch %12
%12 = OpLabel
OpReturn
OpFunctionEnd
%2 = OpFunction %float None %unary
%x = OpFunctionParameter %float
%13 = OpLabel
%squared = OpFMul %float %x %x
OpReturnValue %squared
OpFunctionEnd
"""

# function, label, position, instructions, executions, active lanes of 32, ticks
BLOCKS = [
    (1, 10, 20, 7, 6400, 32, 100),
    (1, 11, 27, 4, 3200, 16, 200),
    (1, 12, 31, 2, 6400, 32, 0),
    (2, 13, 36, 3, 3200, 16, 700),
]
# position, class, callee, line, executions, active lanes, ticks
INSTRUCTIONS = [
    (22, "memory", None, 5, 6400, 32, 40),
    (24, "arithmetic", None, 6, 6400, 32, 60),
    (28, "control", 2, 7, 3200, 16, 200),
    (37, "arithmetic", None, 2, 3200, 16, 700),
]


def assemble(text):
    command = ["spirv-as", "--preserve-numeric-ids", "--target-env", "vulkan1.1", "-o", "-", "-"]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout


def add_profile(script, pipeline, stage, code, **figures):
    shader = {"pipeline": pipeline, "stage": stage, "entry": "main", "hash": code}
    usual = {"wave_size": 32, "basis": "sampled", **script.in_frame()}
    return script.add("shader_profile", **shader | usual | figures)


def add_lines(script, profile):
    def add(table, keys, values, **more):
        script.row(table, shader_profile=profile, **dict(zip(keys.split(), values)), **more)

    for block in BLOCKS:
        keys = "function label position instructions executions active_lanes ticks"
        add("shader_block", keys, block, basis="sampled")
    for position, kind, callee, line, runs, lanes, ticks in INSTRUCTIONS:
        values = (position, kind, callee, line, runs, ticks)
        add(
            "shader_instruction",
            "position class callee line executions ticks",
            values,
            file="lit.frag",
        )
        values = (line, runs, lanes, ticks)
        add(
            "shader_line",
            "line executions active_lanes ticks",
            values,
            file="lit.frag",
            basis="sampled",
        )


def add_pipeline(script, name, *stages, registers=None):
    """Each stage is its name and its code."""
    pipeline = script.add("pipeline", name=name, device=script.device)
    for stage, code in stages:
        script.row("shader", pipeline=pipeline, stage=stage, entry="main", hash=code)
        if registers:
            script.add(
                "executable", pipeline=pipeline, name=stage, stages=stage, registers=registers
            )
    return pipeline


def add_raster_work(script, start, lit, code):
    """From 1 ms, 10 vertex waves for 1 ms; then 200 fragment waves for 2 ms, and 100 for 1 more."""
    target = script.image("colour buffer", "COLOR_ATTACHMENT")
    state = script.described("attachment", {"role": "colour", "resource": target})
    label = script.event("label", start + MS, 4 * MS, name="lighting")
    event = script.event(
        "pass", start + MS, 4 * MS, name="lit pass", parent=label, state=state, pipeline=lit
    )

    figures = {"invocations": 6400, "waves": 200, "timed_waves": 50, "active_lanes": 24}
    costs = {"ticks": 1000, "clock_ticks": 12, "slowdown": 1.5}
    add_lines(script, add_profile(script, lit, "fragment", code, **figures, **costs))
    add_profile(script, lit, "vertex", 0xABC, invocations=320, waves=10, ticks=250)

    for stage, offset, duration, weight in (
        ("vertex", MS, MS, 10),
        ("fragment", 2 * MS, 2 * MS, 100),
        ("fragment", 2 * MS, 3 * MS, 100),
    ):
        times = {"start_ns": start + offset, "duration_ns": duration, **script.in_frame()}
        script.row(
            "wave",
            pipeline=lit,
            event=event,
            stage=stage,
            weight=weight,
            lanes=32,
            timed=0,
            **times,
        )


def add_ray_work(script, start, tracer):
    """From 6 ms, 4,000 rays in 2 ms, of which a quarter miss."""
    kind = script.state(type="TOP_LEVEL_KHR", mode="UPDATE_KHR")
    script.event("build", start + 5 * MS, 500 * US, name="build", state=kind, elements=12)
    script.add(
        "resource",
        kind="acceleration_structure",
        name="world",
        size=1 << 20,
        state=kind,
        start_ns=0,
    )
    event = script.event(
        "trace_rays", start + 6 * MS, 2 * MS, name="vkCmdTraceRaysIndirectKHR", pipeline=tracer
    )

    add_profile(
        script,
        tracer,
        "raygen",
        1,
        invocations=4000,
        waves=125,
        ticks=750,
        rays=4000,
        active_lanes=32,
    )
    add_profile(script, tracer, "miss", 2, invocations=1000, waves=125, ticks=150, active_lanes=8)
    times = {"start_ns": start + 6 * MS, "duration_ns": 2 * MS, **script.in_frame()}
    script.row(
        "wave", pipeline=tracer, event=event, stage="raygen", weight=125, rays=32, timed=0, **times
    )


def shaded():
    """Frames of 10 ms. Frame 3 is measured, and keeps the GPU busy for 6.5 ms in place of 2."""
    script = Script()
    unit = {"wave_size": 32, "waves": 64, "partitions": 4, "registers": 65536, "register_step": 256}
    script.row("compute_unit", device=script.device, **unit)
    code = script.blob(assemble(MODULE))
    lit = add_pipeline(script, "lit", ("vertex", 0xABC), ("fragment", code), registers=64)
    tracer = add_pipeline(script, "tracer", ("raygen", 1), ("miss", 2))

    for number in range(8):
        start = script.frame(10 * MS, disturbed=int(number == 3))
        if number == 3:
            add_raster_work(script, start, lit, code)
            add_ray_work(script, start, tracer)
        else:
            script.event("pass", start + MS, 2 * MS, name="lit pass", pipeline=lit)
    return script
