"""Runs deadfall and its peers as whole processes, and prints a Markdown table of ratios. Start it with ./run."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
DEADFALL = ROOT / "build" / "deadfall"
TOOLS = ROOT / "build" / "tools"
REFERENCE = ROOT.parent / "shared" / "reference"


@dataclass
class Cost:
    wall_s: float
    cpu_s: float
    peak_bytes: float


def cost_of(*command: object, rounds: int = 5, exits: tuple[int, ...] = (0,)) -> Cost:
    """The median of each figure over the rounds."""
    costs = []
    for _ in range(rounds):
        start = time.perf_counter()
        # A child of this process would start with its peak memory; a child of GNU time does not.
        done = subprocess.run(["/usr/bin/time", "-f", "%U %S %M", *map(str, command)], capture_output=True, text=True)
        wall_s = time.perf_counter() - start
        if done.returncode not in exits:
            sys.exit(f"{command} exited {done.returncode}\n{done.stdout[-2000:]}{done.stderr}")
        user_s, system_s, peak_kib = map(float, done.stderr.splitlines()[-1].split())
        costs.append((wall_s, user_s + system_s, peak_kib * 1024))
    return Cost(*map(statistics.median, zip(*costs)))


def costs_in_turn(*commands: tuple[object, ...], rounds: int = 7) -> list[Cost]:
    """The median cost of each. They take turns, so that a slow spell of the machine falls on all alike."""
    turns = [[astuple(cost_of(*command, rounds=1)) for command in commands] for _ in range(rounds)]
    return [Cost(*map(statistics.median, zip(*costs))) for costs in zip(*turns)]


def row(work: str, ours: str, peer: str, ratio: float, target: str) -> None:
    print(f"| {work} | {ours} | {peer} | {ratio:.2f} | {target} |", flush=True)


def against(work: str, seconds: float, target_s: float, detail: str = "") -> None:
    """A row whose target is a time, and not another program's speed."""
    row(work, f"{seconds:.3g} s{detail}", f"{target_s:g} s", seconds / target_s, "at most 1")


def output_of(*command: object) -> str:
    return subprocess.check_output([*map(str, command)], text=True)


def has_reference() -> bool:
    if not REFERENCE.is_dir():
        print("SKIPPED: the reference data is not beside this checkout", file=sys.stderr)
    return REFERENCE.is_dir()


def sweep(seeds: int, *flags: object, rounds: int = 3) -> Cost:
    return cost_of(DEADFALL, "sweep", "dungeon", "--seeds", f"1..{seeds}", *flags, rounds=rounds)


def megabytes(cost: Cost) -> str:
    return f"{cost.peak_bytes / 1e6:.1f} MB"


def dungeons(_scratch: Path) -> None:
    seeds = 5000
    flags = ("--size", "64x64", "--floors", 1, "--jobs")
    peer = ("node", Path(__file__).with_name("rot_uniform.js"), 3000)
    turns = [(sweep(seeds, *flags, 1, rounds=1), float(output_of(*peer))) for _ in range(5)]
    one, carved = sorted(turns, key=lambda turn: turn[0].cpu_s * turn[1])[len(turns) // 2]
    two = sweep(seeds, *flags, 2)
    row("One-floor 64 × 64 dungeons made and linted, a CPU second", f"{seeds / one.cpu_s:,.0f}",
        f"{carved:,.0f}, rot.js `Map.Uniform`", seeds / one.cpu_s / carved, "at least 2; the aim is 5")
    row("The same a second, with `--jobs 2`", f"{seeds / two.wall_s:,.0f}", f"{seeds / one.wall_s:,.0f}, `--jobs 1`",
        one.wall_s / two.wall_s, "at least 1.7")


def scaling(_scratch: Path) -> None:
    usual, large = sweep(1000, "--jobs", 1), sweep(100, "--size", "152x152", "--jobs", 1)
    usual_ms, large_ms = 1000 * usual.cpu_s / 1000, 1000 * large.cpu_s / 100
    work = "A dungeon of ten times the squares (152 × 152)"
    row(f"{work}: time", f"{large_ms:.2f} ms", f"{usual_ms:.2f} ms, 48 × 48", large_ms / usual_ms, "at most 15")
    row(f"{work}: peak memory", megabytes(large), megabytes(usual), large.peak_bytes / usual.peak_bytes, "at most 15")


def million(scratch: Path) -> None:
    outputs = ("-o", scratch / "sweep.json", "-o", scratch / "sweep.csv")
    few, many = sweep(10_000, *outputs, rounds=1), sweep(1_000_000, *outputs, rounds=1)
    row(f"A million default dungeons, none failed, in {many.wall_s:.0f} s: peak memory", megabytes(many),
        f"{megabytes(few)}, ten thousand", many.peak_bytes / few.peak_bytes, "at most 1.2")


def prover(_scratch: Path) -> None:
    """Five mazes of each kind, each with 100 rooms, 16 used-up keys and 8 levers."""
    for line in output_of(TOOLS / "proof_speed", 5).splitlines()[1:]:
        kind, *_, incomplete, median_ms, worst_ms, _, _, _ = line.rsplit(maxsplit=9)
        unproven = f"; {incomplete} of 5 `proof-incomplete`" if int(incomplete) else ""
        against(f"Proving a maze: {kind}", float(median_ms) / 1000, 1,
                f" of CPU; {float(worst_ms) / 1000:.2g} s at worst{unproven}")


def flows(_scratch: Path) -> None:
    if not has_reference():
        return
    seeds, files = 10, sorted((REFERENCE / "flows").glob("*.json"))
    table = subprocess.run([TOOLS / "flow_layout", str(seeds), *files], stdout=subprocess.PIPE, text=True).stdout
    cells = [line.split("|") for line in table.splitlines()[2:]]
    proven = sum(int(flow[3].split()[0]) for flow in cells)
    against(f"Laying out and proving {len(files)} real dungeons' flows, a seed",
            statistics.mean(float(flow[4]) for flow in cells), 1, f" of CPU; {proven} of {seeds * len(files)} seeds")


def battlefields(_scratch: Path) -> None:
    seeds = 40
    for recipe in ("pass", "hills"):
        one, two = (cost_of(DEADFALL, "sweep", "battlefield", "--recipe", recipe, "--seeds", f"1..{seeds}",
                            "--jobs", jobs, rounds=1) for jobs in (1, 2))
        row(f"`{recipe}` battlefields made and linted, a second, with `--jobs 2`", f"{seeds / two.wall_s:.1f}",
            f"{seeds / one.wall_s:.1f}, `--jobs 1`", one.wall_s / two.wall_s, "at least 1.7")


def viewer(_scratch: Path) -> None:
    lines = output_of(ROOT / "tests/viewer/run", "benchmark", DEADFALL)
    for (title, median_s), target_s in zip(re.findall(r"(.*): median ([0-9.]+) s", lines), (0.3, 1), strict=True):
        against(f"From a save to the viewer's page: {title}", float(median_s), target_s)


def build(scratch: Path) -> None:
    os.environ["CCACHE_DIR"] = str(scratch / "empty-cache")
    output_of("cmake", "-S", ROOT, "--preset", "release", "-B", scratch / "build")
    cost = cost_of("cmake", "--build", scratch / "build", "--target", "deadfall", rounds=1)
    against("The first build of the program", cost.wall_s, 180, f"; {cost.cpu_s:.0f} s of CPU")


def maps(scratch: Path) -> None:
    if not has_reference():
        return
    files = sorted((REFERENCE / "fd1c5d08" / "maps").glob("*.json"))
    truths = [json.loads((REFERENCE / "fd1c5d08" / "truth" / file.name).read_text()) for file in files]

    def beside_the_game(work: str, cpu_s: float, game_ms: float, target: str) -> None:
        row(work, f"{1000 * cpu_s:,.0f} ms of CPU", f"{game_ms:,.0f} ms, the game", 1000 * cpu_s / game_ms, target)

    all_ms = sum(truth["game_build_ms"] for truth in truths)
    beside_the_game("`scan` of the game's nine maps, one process each",
                    sum(cost_of(DEADFALL, "scan", file).cpu_s for file in files), all_ms, "at most 0.2")
    lint = cost_of(DEADFALL, "validate", REFERENCE / "maps", REFERENCE / "missions", exits=(0, 1))
    beside_the_game("`validate` of those and six missions", lint.cpu_s, all_ms, "at most 0.5; the aim is 0.2")
    large_ms = statistics.mean(truth["game_build_ms"] for truth in truths if truth["width"] == truth["height"] == 650)
    for recipe in ("pass", "hills"):
        made = scratch / "made.json"
        times_s = [cost_of(DEADFALL, "generate", "battlefield", "--recipe", recipe, "--size", "650x650", "--seed", seed,
                           "--force", "-o", made, rounds=1).cpu_s
                   + cost_of(DEADFALL, "validate", "--strict", made, rounds=1).cpu_s for seed in range(1, 11)]
        beside_the_game(f"`generate` and then `validate` of a 650 × 650 `{recipe}`, mean of ten seeds",
                        statistics.mean(times_s), large_ms, "under 1")


def write_ground(path: Path, samples: numpy.ndarray) -> None:
    Image.fromarray(samples.astype(numpy.int32)).save(path, bits=16)


def tiled(tile: numpy.ndarray, side: int) -> numpy.ndarray:
    """Mirrored copies meet without a step."""
    return numpy.pad(tile, [(0, side - length) for length in tile.shape], mode="symmetric")


def dithered(samples: numpy.ndarray) -> numpy.ndarray:
    """Noise in the lowest bits keeps copies from compressing away."""
    return samples + numpy.random.default_rng(1).integers(0, 8, samples.shape)


def terraced(samples: numpy.ndarray) -> numpy.ndarray:
    """Eight exactly level terraces, each of whose flanks might hold a ramp."""
    level, share = numpy.divmod(samples / 8192, 1)
    return numpy.minimum((level + numpy.clip((share - 0.4) * 5, 0, 1)) * 8192, 65535)


def small_mesa() -> numpy.ndarray:
    """Sheer, 3 m high in a range of 16, and with three banks that run across the grid."""
    side, radius, length, width = 56, 11, 13, 4
    z, x = numpy.indices((side, side)) - side / 2
    share = (numpy.hypot(x, z) < radius).astype(float)
    for heading in numpy.radians([17, 137, 257]):
        along, across = x * numpy.cos(heading) + z * numpy.sin(heading), z * numpy.cos(heading) - x * numpy.sin(heading)
        bank = numpy.clip(1 - (along - radius) / length, 0, 1)
        share = numpy.where((along > 0) & (abs(across) < width / 2), bank, share)
    return share * 65535 * 3 / 16


def fractal(side: int) -> numpy.ndarray:
    """Nine octaves of noise, each half as high as the last: slopes to look into everywhere, and no level ground."""
    random = numpy.random.default_rng(1)
    heights = numpy.zeros((side, side), numpy.float32)
    for octave in range(9):
        coarse = Image.fromarray(random.random((8 << octave, 8 << octave)).astype(numpy.float32))
        heights += numpy.array(coarse.resize((side, side), Image.BICUBIC)) / 2**octave
    return (heights - heights.min()) / numpy.ptp(heights) * 65535


def heightmap(scratch: Path) -> None:
    side, top_m = 400, 64
    subprocess.run([DEADFALL, "generate", "battlefield", "--recipe", "hills", "--seed", "1", "--size", f"{side}x{side}",
                    "-o", scratch / "hills.asc"], check=True, capture_output=True)
    rows = [line.split() for line in (scratch / "hills.asc").read_text().splitlines() if not line[0].isalpha()]
    metres = numpy.array(rows, dtype=float)
    tile = (metres - metres.min()) * 65535 / top_m
    ground = scratch / "ground.png"

    def scan(range_m: int) -> tuple[object, ...]:
        return DEADFALL, "scan", ground, "--height-range", f"0..{range_m}"

    def beside_gdal(work: str, command: tuple[object, ...]) -> Cost:
        ours, gdal = costs_in_turn(command, ("gdaldem", "slope", ground, scratch / "slope.tif"))
        row(work, f"{ours.wall_s:.2f} s", f"{gdal.wall_s:.2f} s, `gdaldem slope`", ours.wall_s / gdal.wall_s,
            "at most 2")
        return ours

    write_ground(ground, dithered(tiled(tile, 2049)))
    quarter = cost_of(*scan(top_m))
    write_ground(ground, dithered(tiled(tile, 4097)))
    whole = beside_gdal("`scan` of a 4097 × 4097 16-bit PNG of generated hills", scan(top_m))
    row("The same: bytes a cell", megabytes(whole), "16.8 million cells", whole.peak_bytes / 4097**2, "at most 24")
    row("The same: CPU time", f"{whole.cpu_s:.2f} s", f"{quarter.cpu_s:.2f} s, a quarter of the cells",
        whole.cpu_s / quarter.cpu_s, "about 4")
    noise = fractal(4097)
    write_ground(ground, noise)
    for range_m in (60, 300):
        beside_gdal(f"`scan` of as large a PNG of fractal noise, {range_m} m high", scan(range_m))
    write_ground(ground, terraced(noise))
    for range_m in (20, 60):
        beside_gdal(f"The same noise, {range_m} m high, cut into terraces", scan(range_m))
    write_ground(ground, noise // 257 * 257)
    beside_gdal("The same noise, 60 m high, in 256 levels", scan(60))
    write_ground(ground, tiled(numpy.array(Image.open(ROOT / "examples/heightmaps/terraces.png")), 4097))
    beside_gdal("`scan` of as large a PNG of the example terraces, with 4,096 ramps", scan(16))
    write_ground(ground, tiled(small_mesa(), 4097))
    beside_gdal("`scan` of as large a PNG of small mesas, with 16,000 ramps", scan(16))


def main() -> None:
    every_part = (dungeons, scaling, prover, flows, maps, battlefields, heightmap, viewer, build, million)
    parts = {part.__name__: part for part in every_part}
    chosen = sys.argv[1:] or list(parts)
    if unknown := [name for name in chosen if name not in parts]:
        sys.exit(f"there is no benchmark {unknown[0]}; use {', '.join(parts)}")
    print("| Work | deadfall | Beside | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in chosen:
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
