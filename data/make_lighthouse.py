"""Writes lighthouse.vox: a striped tower on a rock, as a MagicaVoxel model."""
import math
import struct
from pathlib import Path

SIZE = (40, 40, 56)
COLORS = {"rock": (122, 116, 110), "turf": (104, 152, 76), "white": (238, 234, 224),
          "red": (200, 62, 52), "iron": (56, 62, 72), "lamp": (255, 214, 92)}


def tower_at(x: float, y: float, z: int) -> str:
    out = math.hypot(x, y)
    if z < 41 and out < 7.6 - (z - 10) / 12:
        is_opening = y < 0 and abs(x) < 1.5 and (z < 17 or z in (26, 27, 28))
        return "iron" if is_opening else "red" if (z - 11) // 6 % 2 else "white"
    if z in (41, 42) and out < 7:
        return "iron"
    if 42 < z < 48 and out < 3.8:
        return "lamp"
    return "red" if z >= 48 and out < 5.5 - (z - 48) * 0.8 else ""


def voxel_at(x: float, y: float, z: int) -> str:
    turn = math.atan2(y, x)
    reach = 16.5 + 1.6 * math.sin(3 * turn + 1) + 1.1 * math.sin(7 * turn)
    ground = 11.5 * (1 - (math.hypot(x, y) / reach) ** 4)
    if z < ground:
        return "turf" if z > 8 and z + 1 >= ground else "rock"
    return tower_at(x, y, z)


def chunk(name: bytes, content: bytes, children: bytes = b"") -> bytes:
    return name + struct.pack("<II", len(content), len(children)) + content + children


def main() -> None:
    voxels = b"".join(bytes([x, y, z, list(COLORS).index(kind) + 1])
                      for z in range(SIZE[2]) for y in range(SIZE[1]) for x in range(SIZE[0])
                      if (kind := voxel_at(x - 19.5, y - 19.5, z)))
    palette = b"".join(bytes([*color, 255]) for color in COLORS.values()).ljust(1024, b"\xff")
    model = (chunk(b"SIZE", struct.pack("<3I", *SIZE)) +
             chunk(b"XYZI", struct.pack("<I", len(voxels) // 4) + voxels) + chunk(b"RGBA", palette))
    (Path(__file__).parent / "lighthouse.vox").write_bytes(
        b"VOX " + struct.pack("<I", 150) + chunk(b"MAIN", b"", model))


if __name__ == "__main__":
    main()
