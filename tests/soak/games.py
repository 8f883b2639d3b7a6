"""Two games, offline, stepped at a fixed rate so that they draw the same pixels every time."""

import hashlib

from soak.case import on_both_drivers

QUIET = {"SDL_AUDIODRIVER": "dummy"}


def right_of_the_hud(pattern, header_size=0):
    """Both games read their 320 columns back after the swap, with the HUD over the first 270."""

    def read_result(_stdout, directory):
        pixels = b"".join(path.read_bytes()[header_size:] for path in directory.rglob(pattern))
        row_size, covered = 320 * 3, 270 * 3
        rows = [pixels[at + covered : at + row_size] for at in range(0, len(pixels), row_size)]
        return [hashlib.sha256(b"".join(rows)).hexdigest()] if rows else []

    return read_result


def openarena():
    """Jumps to a spot on a map and takes a screenshot."""
    command = """/usr/games/openarena +set net_enabled 0 +set s_initsound 0 +set bot_enable 0
                 +set r_fullscreen 0 +set r_mode 0 +set fixedtime 50 +set cg_draw2D 0
                 +set cg_drawGun 0 +devmap oa_dm1 +wait 30 +setviewpos 280 1416 -110 180
                 +wait 60 +screenshot view +wait 4 +quit""".split()
    settings = {"env": QUIET, "frames": "30-35", "read_result": right_of_the_hud("*.tga", 18)}
    return on_both_drivers("games", "openarena", command, **settings)


def doom_demo(tics):
    """In the format of Doom 1.9: one player on the first map, who stands and fires."""
    header = bytes([109, 2, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0])
    return header + bytes([0, 0, 0, 1]) * tics + b"\x80"


def freedoom():
    """Has the game's video capture write every frame to a file."""
    settings = b"""
        cap_videocommand "dd status=none of=frames.rgb"
        cap_soundcommand "dd status=none of=/dev/null"
        cap_muxcommand "true"
        cap_fps 35
        render_wipescreen 0
        uncapped_framerate 0
    """
    command = """/usr/games/dsda-doom -iwad freedoom2.wad -config doom.cfg -vidmode gl -nomusic
                 -geometry 320x200w -timedemo run.lmp -viddump run.mkv""".split()
    files = {"doom.cfg": settings, "run.lmp": doom_demo(tics=12)}
    settings = {"env": QUIET, "files": files, "read_result": right_of_the_hud("*.rgb")}
    return on_both_drivers("games", "freedoom", command, frames="5-8", **settings)


def cases():
    return [*freedoom(), *openarena()]
