"""Renders a dressed dungeon from eye level, lit by its own light markers.

    blender -b -P scripts/draw_dressed.py -- LEVEL.glb PICTURE.png [SAMPLES]

The eye goes wherever the most kinds of pieces are in sight, so the picture survives a change of the generator.
"""

import math
import sys

import bpy
import numpy
from mathutils import Vector

# Debian's Blender 3.4 imports glTF with a name that Debian's NumPy has dropped.
numpy.bool = bool

SQUARE_M = 3
EYE = Vector((0, 0, 1.55))
HEADINGS = [Vector((math.cos(turn * math.pi / 12), math.sin(turn * math.pi / 12), 0)) for turn in range(24)]
Square = tuple[int, int, int]


def place(node: bpy.types.Object) -> Vector:
    return node.matrix_world.translation


def square_of(at: Vector, floor_m: float) -> Square:
    return math.floor(at.x / SQUARE_M), math.floor(at.y / SQUARE_M), round(floor_m)


def in_sight(feet: Vector, node: bpy.types.Object, floors: set[Square], reach_m: float) -> bool:
    way = place(node) - feet
    if not -0.5 < way.z < 3 or way.length > reach_m:
        return False
    return all(square_of(feet + way * step / 12, feet.z) in floors for step in range(12))


def best_view(tiles: list[Vector], things: list[bpy.types.Object], floors: set[Square]) -> tuple[Vector, Vector]:
    best = (0.0, tiles[0], HEADINGS[0])
    for feet in tiles:
        seen = [(it.data.name, (place(it) - feet).to_2d()) for it in things if in_sight(feet, it, floors, 12)]
        for heading in HEADINGS if len(seen) > 3 else []:
            ahead = [(name, way) for name, way in seen if way.length > 4.5 and way.angle(heading.to_2d()) < 0.56]
            worth = len({name for name, _ in ahead}) + sum(1 / way.length for _, way in ahead)
            best = max(best, (worth, feet, heading), key=lambda view: view[0])
    return best[1], best[2]


def add(data: bpy.types.ID, at: Vector) -> bpy.types.Object:
    added = bpy.data.objects.new(data.name, data)
    added.location = at
    bpy.context.scene.collection.objects.link(added)
    return added


def add_flame(at: Vector) -> None:
    light = bpy.data.lights.new("flame", "POINT")
    light.energy = 130
    light.color = (1, 0.62, 0.32)
    add(light, at)


def main(level: str, picture: str, samples: str = "40") -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=level)
    scene = bpy.context.scene
    nodes = list(scene.objects)
    tiles = [place(node) for node in nodes if node.name.startswith("kit_floor_")]
    floors = {square_of(tile, tile.z) for tile in tiles}
    pieces = [node for node in nodes if node.data and node.data.get("instanced")]
    things = [node for node in pieces if node.name.startswith(("furniture_", "door_", "kit_light_", "key_"))]
    feet, heading = best_view(tiles, things, floors)
    # Each further light adds noise, since a sample tries only one of them.
    lights = [place(node) for node in nodes if node.get("marker") == "light" and in_sight(feet, node, floors, 14)]
    for at in sorted(lights, key=lambda at: (at - feet - heading * 4).length)[:4]:
        add_flame(at)
    scene.camera = add(bpy.data.cameras.new("eye"), feet + EYE - heading * 1.2)
    scene.camera.data.lens = 21
    scene.camera.rotation_euler = (heading - Vector((0, 0, 0.05))).to_track_quat("-Z", "Y").to_euler()

    # Ambient light stands in for bounces, which would need many times the samples.
    scene.render.engine = "CYCLES"
    scene.world = bpy.data.worlds.new("ambient")
    scene.world.light_settings.distance = 1
    scene.world.light_settings.ao_factor = 0.13
    scene.cycles.use_fast_gi = True
    scene.cycles.fast_gi_method = "ADD"
    scene.cycles.max_bounces = 0
    scene.cycles.samples = int(samples)
    scene.cycles.use_denoising = False
    scene.view_settings.look = "Medium High Contrast"
    scene.render.resolution_x, scene.render.resolution_y = 1024, 512
    scene.render.filepath = picture
    bpy.ops.render.render(write_still=True)


first_argument = sys.argv.index("--") + 1
main(*sys.argv[first_argument:])
