"""Each command that makes the GPU work becomes an event of the right kind."""

import re
from pathlib import Path
from xml.etree import ElementTree

from support.vulkan import play, play_on_mock, walk


def actions(played):
    containers = ("submit", "command_buffer", "pass")
    return [
        (each.kind, each.name) for _, each in walk(played.submits) if each.kind not in containers
    ]


def test_indexed_and_indirect_draws_and_clears_in_a_pass(validated_strobo):
    assert actions(play(validated_strobo, "draws")) == [
        ("draw", "vkCmdDrawIndexed"),
        ("draw", "vkCmdDrawIndirect"),
        ("draw", "vkCmdDrawIndexedIndirect"),
        ("draw", "vkCmdDrawIndirectCount"),
        ("clear", "vkCmdClearAttachments"),
    ]


def test_multi_draw(validated_strobo):
    assert actions(play(validated_strobo, "multi-draw")) == [("draw", "vkCmdDrawMultiEXT")]


def test_mesh_draw(validated_strobo):
    played = play(validated_strobo, "mesh")

    assert actions(played) == [("draw", "vkCmdDrawMeshTasksEXT")]
    assert played.events("draw")[0].pipeline_name == "meshes"


def test_builds_and_rays(validated_strobo):
    played = play(validated_strobo, "rays")

    assert actions(played) == [
        ("build", "vkCmdBuildAccelerationStructuresKHR"),
        ("trace_rays", "vkCmdTraceRaysKHR"),
    ]
    assert played.events("trace_rays")[0].pipeline_name == "launcher"


def test_buffer_commands(validated_strobo):
    assert actions(play(validated_strobo, "buffer-commands", options=())) == [
        ("clear", "vkCmdFillBuffer"),
        ("copy", "vkCmdUpdateBuffer"),
        ("barrier", "vkCmdPipelineBarrier"),
        ("copy", "vkCmdCopyBuffer"),
        ("copy", "vkCmdCopyBuffer2"),
        ("barrier", "vkCmdPipelineBarrier2"),
        ("dispatch", "vkCmdDispatchIndirect"),
    ]


def test_image_commands(validated_strobo):
    found = actions(play(validated_strobo, "image-commands", options=()))

    assert [action for action in found if action[0] != "barrier"] == [
        ("clear", "vkCmdClearColorImage"),
        ("copy", "vkCmdBlitImage"),
        ("copy", "vkCmdCopyImageToBuffer"),
    ]


def test_the_programs_own_queries_give_what_they_did(validated_strobo):
    assert len(play(validated_strobo, "own-queries").events("draw")) == 2


def work_commands(registry):
    """Found by their names, and not by the attribute that the layer's generator goes by."""
    verbs = (
        "Draw|Dispatch|TraceRays|Build|Copy|Blit|Resolve|Clear|Fill|UpdateBuffer|PipelineBarrier"
    )
    commands = ElementTree.parse(registry).findall("commands/command")
    names = {command.get("name") or command.findtext("proto/name") for command in commands}
    return sorted(name for name in names if re.match(f"vkCmd({verbs})", name))


def test_every_work_command_in_the_registry_is_hooked_under_all_its_names(strobo):
    cache = (strobo.build.directory / "CMakeCache.txt").read_text()
    prefix = Path(re.search("^STROBO_VULKAN_PREFIX:PATH=(.*)", cache, re.MULTILINE)[1])
    declared = (prefix / "include/vulkan/vulkan_core.h").read_text()
    registry = prefix / "share/vulkan/registry/vk.xml"
    commands = [name for name in work_commands(registry) if f"PFN_{name})" in declared]
    assert len(commands) > 60

    output = play_on_mock(strobo, "providers", *commands).trace.recording.stdout
    providers = dict(re.findall(r"^provider (\w+) (.*)", output, re.MULTILINE))
    assert [name for name in commands if "libstrobo-probe" not in providers[name]] == []
