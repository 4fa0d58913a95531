"""Frames of the scene: under fire, and carving in a small world and in a large one."""
import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness import RUNS, Skerry, print_heading, print_row, smooth_noise

FRAME_MS = 1e3 / 60


def save_level(skerry: Skerry, solid: NDArray[np.bool_], name: str) -> None:
    np.save("level.npy", solid.astype(np.float32))
    skerry.report(f"convert level.npy -o {name}")


def play(skerry: Skerry, level: str, script: dict[str, Any]) -> Any:
    with open("script.json", "w") as file:
        json.dump(script, file)
    return skerry.report(f"simulate {level} --script script.json")


def bombard(skerry: Skerry, name: str, solid: NDArray[np.bool_]) -> None:
    solid[960:] = True
    save_level(skerry, solid, "level.png")
    random = np.random.default_rng(1)
    at_surface = solid & ~(np.roll(solid, 6, 0) & np.roll(solid, 6, 1))
    targets = random.permutation(np.argwhere(at_surface[:960]))[:200]
    blasts = [{"type": "explode", "step": 3 * i, "x": int(x), "y": int(y), "speed": 300,
               "radius": int(random.integers(8, 40))} for i, (y, x) in enumerate(targets)]
    for shape in ("chains", "polygons"):
        script = {"steps": 700, "shape": shape, "events": blasts}
        reports = [play(skerry, "level.png", script) for _ in range(RUNS)]
        median, p99 = (min(report["timings_ms"][key] for report in reports)
                       for key in ("frame_median", "frame_p99"))
        print_row([name, shape, str(reports[0]["fragments"]["detached"]), f"{median:.2f}",
                   f"{p99:.2f}", f"{p99 / FRAME_MS:.0%}"])


def under_fire(skerry: Skerry) -> None:
    print_heading("700 frames with 200 explosions, on 2048 × 1024 pixels",
                  ["Level", "Shapes", "Fragments", "Median, ms", "99th percentile, ms",
                   "Of a 60 Hz frame"])
    noise = smooth_noise(2048, 2, [48, 160])[:1024]
    bombard(skerry, "caves", noise + np.linspace(-1.5, 1, 1024)[:, None] > 0)
    bombard(skerry, "lace", np.abs(noise) < 0.3)


def carving(skerry: Skerry) -> None:
    """The holes never meet, so nothing falls, and a pile of bodies cannot hide a cost."""
    for name, width, height in (("small.png", 1024, 512), ("large.png", 4096, 2048)):
        solid = np.ones((height, width), bool)
        solid[:64] = False
        save_level(skerry, solid, name)
    holes = [{"type": "carve", "step": i, "x": 40 + i % 25 * 37, "y": 64 + i // 25 * 37,
              "radius": 16} for i in range(300)]
    print_heading("The median frame with one carve of radius 16",
                  ["Terrain", "1024 × 512, µs", "4096 × 2048, µs", "Ratio"])
    for shape in ("chains", "polygons"):
        script = {"steps": 300, "shape": shape, "events": holes}
        small, large = np.min([[play(skerry, level, script)["timings_ms"]["frame_median"] * 1e3
                                for level in ("small.png", "large.png")] for _ in range(RUNS)], 0)
        print_row([shape, f"{small:.1f}", f"{large:.1f}", f"{large / small:.2f}"])


def run(skerry: Skerry) -> None:
    under_fire(skerry)
    carving(skerry)
