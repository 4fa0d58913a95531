"""Writes dam.skerry, the sample of sand and water: a dam, a boat, a dune and a volcano."""
import json
import math
import struct
import zipfile
import zlib
from pathlib import Path

Color = tuple[float, ...]
Pixel = tuple[str, Color]
Line = list[tuple[int, int]]

WIDTH, HEIGHT = 640, 360
LAKE, LAGOON, CRATER = 176, 294, 158  # The rows of the three surfaces.
DAM, CREST, BOAT = 252, 164, 196

MATERIALS: dict[str, dict[str, object]] = {
    "air": {"color": "#000000", "solid": False, "friction": 0, "density": 0},
    "rock": {"color": "#4e464e", "density": 2.4},
    "soil": {"color": "#7a583a", "friction": 0.8, "density": 1.5},
    "grass": {"color": "#58963e", "friction": 0.8, "density": 0.7},
    "soakaway": {"color": "#46424a", "density": 2},
    "masonry": {"color": "#c4baa8", "density": 2.2},
    "wood": {"color": "#96602f", "density": 0.8},
    "canvas": {"color": "#f8f2e2", "density": 0.05},
    "scenery": {"color": "#ffffff", "solid": False},
    "water": {"color": "#307cc4", "flow": "liquid", "density": 1, "friction": 0},
    "oil": {"color": "#543e26", "flow": "liquid", "density": 0.8, "friction": 0, "viscosity": 0.4},
    "lava": {"color": "#f66616", "flow": "liquid", "density": 2.6, "friction": 0,
             "viscosity": 0.7, "glows": True},
    "loose_sand": {"color": "#e2c480", "flow": "powder", "density": 1.6, "friction": 0.7},
}
# The soakaway in the cliff takes what the waterfall brings, so the lake keeps its level.
SETUP = {"settle_any_angle": True, "reactions": [
    {"between": ["lava", "water"], "gives": ["rock", "air"]},
    {"between": ["water", "soakaway"], "gives": ["air", "soakaway"]},
], "events": [
    {"type": "pour", "material": "water", "x": 75, "y": 95, "radius": 3, "steps": 3600},
    {"type": "pour", "material": "lava", "x": 572, "y": 157, "radius": 1.2, "steps": 720},
    {"type": "character", "name": "keeper", "x": 261, "y": CREST - 7, "meets_bodies": True},
    {"type": "box", "name": "crate", "x": 450, "y": 292, "width": 14, "height": 14,
     "density": 0.4},
    {"type": "ball", "name": "buoy", "x": 130, "y": 175, "radius": 5, "density": 0.35},
]}

GROUND: Line = [
    (0, 62), (22, 58), (44, 70), (54, 78), (58, 120), (64, 140), (70, 168),
    (84, 204), (112, 238), (160, 256), (220, 264), (256, 268), (300, 286), (350, 304), (392, 326),
    (420, 336), (462, 334), (488, 310), (512, 262), (536, 206), (552, 163), (557, 160), (562, 178),
    (576, 190), (592, 176), (600, 140), (607, 140), (622, 180), (640, 208)]
FAR_HILLS: Line = [(268, 244), (306, 186), (322, 194), (372, 124), (398, 158), (412, 150),
                   (436, 178), (474, 140), (510, 184), (560, 220)]
CLOUDS = [(150, 40, 13), (168, 34, 17), (190, 41, 12), (372, 58, 11), (390, 50, 18), (414, 56, 14),
          (432, 61, 8), (596, 118, 7), (588, 102, 10), (574, 84, 13), (552, 68, 16)]
PINES = [(10, 34), (26, 42), (41, 28)]


def along(line: Line, x: float) -> float:
    for (left, top), (right, bottom) in zip(line, line[1:]):
        if left <= x <= right:
            return top + (bottom - top) * (x - left) / (right - left)
    return line[0][1] if x < line[0][0] else line[-1][1]


def ripple(x: float, y: float) -> float:
    return math.sin(x / 7 + 2 * math.sin(y / 11)) + math.sin(y / 6 + 2 * math.sin(x / 17))


def speckle(x: float, y: float) -> float:
    return zlib.crc32(struct.pack("2f", x * 1.37, y * 7.31)) % 101 / 100


def mix(one: Color, other: Color, share: float) -> Color:
    return tuple(a + (b - a) * min(max(share, 0), 1) for a, b in zip(one, other))


def dim(color: Color, share: float) -> Color:
    return mix(color, (24, 20, 34), share)


def ground(x: float) -> float:
    return along(GROUND, x) + 0.9 * ripple(x * 1.5, 0)


def boat(x: int, y: int) -> Pixel | None:
    """A wooden hull with a mast and two sails. A rope ties it to the dam."""
    across, up = x - BOAT, LAKE - y
    beam = 24 + 1.1 * up - 0.09 * min(up, 0) ** 2
    if -6 <= up <= 8 and abs(across) <= beam:
        if up < -2 or abs(across) > beam - 4 or abs(across) <= 1:
            plank = (196, 62, 48) if up > 4 else (150, 98, 52) if up % 3 else (112, 70, 38)
            return "wood", plank
        return "canvas", (196, 62, 48) if up > 4 else (170, 116, 64) if up % 3 else (130, 84, 46)
    if across in (0, 1) and 0 < up < 46:
        return "canvas", (104, 68, 40)
    if 13 <= up < 44 and -22 * (1 - ((up - 13) / 31) ** 1.5) <= across < 0:
        return "canvas", dim((252, 246, 232), 0.08 * (up // 5 % 2) - across / 300)
    if 13 <= up < 39 and 1 < across <= 1 + (39 - up) * 0.55:
        return "canvas", dim((250, 214, 130), across / 160)
    if 42 < up < 46 and 1 < across < 9 - 2 * abs(up - 44):
        return "canvas", (214, 58, 48)
    start = BOAT + 31
    sag = CREST + 4 + 3.5 * math.sin(math.pi * (x - start) / (DAM - start))
    if start <= x < DAM and abs(y - sag) <= 1:
        return "canvas", (222, 196, 140) if x % 3 else (160, 128, 84)
    return None


def dam(x: int, y: int) -> Pixel | None:
    face = DAM + 17 + max(y - CREST - 10, 0) ** 2 / 620
    if not (DAM <= x < face and CREST <= y < ground(x) + 12):
        return None
    course, place = divmod(y - CREST, 6)
    stone, joint = divmod(x + 5 * course, 10)
    shade = 0.3 if place == 5 or joint == 0 else 0.14 * speckle(stone, course) + 0.04 * (place > 0)
    return "masonry", dim((222, 212, 192), shade + (y - CREST) / 600)


def land(x: int, y: int) -> Pixel | None:
    depth = y - ground(x)
    if math.hypot((x - 76) / 9, (y - 94) / 5) < 1:
        return None
    if x < 84 - (y - 76) ** 2 / 130 - abs(y - 84) / 3 + ripple(x, y) and x > 40:
        depth = y - 68 - (x - 40) / 4
    if depth < 0:
        return None
    if math.hypot((x - 70) / 24, (y - LAKE) / 9) < 1 and y <= LAKE + 1:
        return ("scenery", (0, 0, 0)) if y < LAKE else ("soakaway" if x < 68 else "rock", ())
    pocket = math.hypot((x - 96) / 52, (y - 306 + 2 * ripple(x, y)) / 17)
    if pocket < 1:
        return ("oil", ()) if y > 302 else ("scenery", (0, 0, 0))
    vent = abs(x - 577 - 5 * math.sin(y / 17) - ripple(y, x))
    if vent < 4 or math.hypot((x - 580) / 38, (y - 318 + 2 * ripple(x, y)) / 19) < 1:
        if y < 330:
            return "lava", ()
    grain = 0.06 * speckle(x // 2, y // 2)
    if x < 84 and y < 96 or DAM < x < 290:
        if depth < 3 + 2 * speckle(x, 0):
            return "grass", dim((118, 182, 74), depth / 14 + grain)
        if depth < 11 + 2 * ripple(x, y):
            return "soil", dim((134, 96, 62), 2 * grain)
    layer = math.sin(y / 5 + x / 70 + ripple(x / 3, y / 3) / 2)
    stone = (186, 164, 134) if layer > 0.2 else (160, 138, 116) if layer > -0.7 else (134, 116, 104)
    basalt = (96, 84, 90) if math.sin((y - abs(x - 578) * 1.3) / 4 + ripple(x, y) / 2) > 0 \
        else (80, 70, 78)
    color = mix(stone, basalt, (x - 440 + 8 * ripple(x, y)) // 14 / 4)
    return "rock", dim(color, grain + min(depth // 12 / 18, 0.42) + 0.1 * (depth > 2))


def pine(x: int, y: int) -> Pixel | None:
    for place, height in PINES:
        down = y - (ground(place) - height)
        if 0 <= down < height - 6 and abs(x - place) <= 1 + down / 6 + down % 7 * 0.6:
            return "grass", dim((62, 132, 78), 0.22 * (x > place) + (6 - down % 7) / 40)
        if 0 <= down < height + 4 and abs(x - place) <= 1:
            return "wood", (96, 66, 44)
    return None


def loose(x: int, y: int) -> Pixel | None:
    if y >= 258 + math.hypot(x - 326, 9) * (0.42 if x < 326 else 0.55) and DAM < x < 470:
        return "loose_sand", ()
    if y >= LAKE and 60 < x < DAM or y >= LAGOON and DAM < x < 520:
        return "water", ()
    return ("lava", ()) if y >= CRATER + 4 and 557 < x < 600 else None


def scenery(x: int, y: int) -> Pixel | None:
    """What is not solid is drawn half transparent, which puts it in the distance."""
    for middle, level, radius in CLOUDS:
        is_smoke = middle > 500
        if math.hypot(x - middle, (y - level) * 1.2) < radius and (is_smoke or y < level + 7):
            return "scenery", (150, 144, 156) if is_smoke else (255, 255, 255)
    top = along(FAR_HILLS, x) + 1.5 * ripple(2 * x, 0)
    mist = (y - 160) / 84
    if y > top and mist < (x % 2 * 2 + y % 2 * 3) % 4 / 16 + 0.8:
        if y < 152 + 3 * ripple(3 * x, y):
            return "scenery", (255, 255, 255)
        return "scenery", mix((92, 122, 176), (164, 200, 232), mist)
    return None


def pixel(x: int, y: int) -> Pixel:
    for part in (boat, dam, land, pine, loose, scenery):
        found = part(x, y)
        if found:
            name, color = found
            return name, color or tuple(bytes.fromhex(str(MATERIALS[name]["color"])[1:]))
    return "air", (0, 0, 0)


def png(samples: bytes, channels: int) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        check = zlib.crc32(kind + body)
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", check)

    stride = WIDTH * channels
    rows = b"".join(b"\0" + samples[y * stride:(y + 1) * stride] for y in range(HEIGHT))
    header = struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 2 if channels == 3 else 0, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9))
            + chunk(b"IEND", b""))


def main() -> None:
    pixels = [pixel(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    names = list(MATERIALS)
    world: dict[str, object] = {
        "format": "skerry-world", "version": 2, "untouched": False,
        "heights": {"file": "heights.nrrd", "cell_size": [1, 1], "sea_level": None,
                    "exaggeration": 1, "planet": False, "radius": 0, "georeference": None},
        "sculpting": None, "opening": {"level": "Dam", "only_levels": True},
        "materials": [dict(keys, name=name) for name, keys in MATERIALS.items()],
        "levels": [{"name": "Dam", "materials": "materials.png", "colors": "colors.png",
                    "setup": json.dumps(SETUP)}]}
    entries = {
        "world.json": json.dumps(world, indent=1).encode(),
        "heights.nrrd": b"NRRD0004\ntype: float\ndimension: 2\nsizes: 2 2\nendian: little\n"
                        b"encoding: raw\n\n" + bytes(16),
        "materials.png": png(bytes(names.index(name) for name, _ in pixels), 1),
        "colors.png": png(bytes(int(value) & ~1 for _, color in pixels for value in color), 3)}
    with zipfile.ZipFile(Path(__file__).with_name("dam.skerry"), "w") as archive:
        for name, contents in entries.items():
            archive.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main()
