"""What the heatmaps of `gl-pictures corners` are in frame 2, by how that program paints."""

SHADED_TILES = """
    select width, x, y, fragments from image join tile on tile.image = image.id
    where event is not null and fragments order by image.id, y, x
"""

# The top left 16x24 pixels of each target. The second's side is no whole number of tiles.
CORNERS = [(side, 0, y, 16 * rows) for side in (48, 40, 64) for y, rows in enumerate((16, 8))]
