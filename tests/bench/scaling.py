"""Each command on a job of the usual size, and on one ten times as large."""
import json
from functools import partial
from typing import Any, Callable

import numpy as np
from numpy.typing import NDArray

from frames import save_level
from harness import Skerry, print_heading, print_row, smooth_noise, wall_timer

RUNS = 3


def volume(_: Skerry, times: int) -> None:
    side = round(200 * times ** (1 / 3))
    np.save("in.npy", smooth_noise(side, 3, [side // 25]))


def small_volume(_: Skerry, times: int) -> None:
    side = round(100 * times ** (1 / 3))
    np.save("in.npy", smooth_noise(side, 3, [side // 12]))


def heights(_: Skerry, times: int) -> None:
    side = round(1000 * times**0.5)
    np.save("in.npy", smooth_noise(side, 2, [side // 50, side // 10]) * np.float32(10))


def hills() -> NDArray[np.bool_]:
    noise = smooth_noise(2048, 2, [48, 160])[:1024]
    solid: NDArray[np.bool_] = noise + np.linspace(-1.5, 1, 1024)[:, None] > 0
    solid[960:] = True
    return solid


def blasts_at(solid: NDArray[np.bool_], count: int) -> list[dict[str, Any]]:
    at_surface = np.argwhere((solid & ~np.roll(solid, 6, 0))[:960])
    targets = np.random.default_rng(1).permutation(at_surface)[:count]
    return [{"type": "explode", "step": i % 600, "x": int(x), "y": int(y), "speed": 300,
             "radius": 24} for i, (y, x) in enumerate(targets)]


def level(skerry: Skerry, times: int) -> None:
    """Ever wider, with as many explosions to each stretch of it."""
    solid = np.tile(hills(), times)
    save_level(skerry, solid, "in.png")
    with open("in.json", "w") as file:
        json.dump({"steps": 700, "events": blasts_at(solid, 200 * times)}, file)


JOBS: list[tuple[str, Callable[[Skerry, int], None], str]] = [
    ("200³ volume", volume, "mesh in.npy --level 0 -o out.ply"),
    ("200³ volume", volume, "mesh in.npy --level 0 --method dual --largest -o out.glb"),
    ("100³ volume", small_volume, "mesh in.npy --level 0 --max-error 0.2 -o out.ply"),
    ("100³ volume", small_volume, "mesh in.npy --level 0 --smooth 10 -o out.ply"),
    ("1000² map", heights, "mesh in.npy --sea-level 0 -o out.glb"),
    ("1000² map", heights, "mesh in.npy --sea-level 0 --max-error 0.5 -o out.glb"),
    ("1000² map", heights, "coast in.npy -o out.geojson"),
    ("1000² map", heights, "coast in.npy --tolerance 1 --min-area 9 -o out.geojson"),
    ("2048 × 1024 level", level, "collide in.png -o out.json"),
    ("2048 × 1024 level", level, "collide in.png --chunk 0 --min-area 9 -o out.json"),
    ("2048 × 1024 level", level, "simulate in.png --script in.json")]


def run(skerry: Skerry) -> None:
    print_heading("The whole process, at the usual size and at ten times the samples",
                  ["Usual size", "Command", "ms", "At ten times", "Peak, MB", "At ten times"])
    for name, prepare, command in JOBS:
        times, peaks = [], []
        for size in (1, 10):
            prepare(skerry, size)
            times.append(min(wall_timer(partial(skerry.report, command))() for _ in range(RUNS)))
            peaks.append(skerry.peak_megabytes(command))
        shown = " ".join(word for word in command.split(" -o")[0].split() if word[:3] != "in.")
        print_row([name, f"`{shown}`", f"{times[0]:.0f}", f"{times[1] / times[0]:.1f}×",
                   f"{peaks[0]:.0f}", f"{peaks[1] / peaks[0]:.1f}×"])
