"""How fast matches are played."""

import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from harness import CORES, Bench, Row, median_ms, seconds_for, tool

HOLDERS = ["house:hold-17", "house:hold-20"]


def dice(bench: Bench) -> Iterator[Row]:
    games = 20_000 * CORES
    run = bench.run("tournament", "dice", *HOLDERS, "--games", games)
    moves = bench.latest("sum(moves)")
    cost = run.seconds * CORES / moves * 1e6
    pipe = float(tool("pipe"))
    yield Row("Dice, reused bots, all cores",
              f"{games / run.seconds:,.0f} matches/s; {cost:.1f} µs of a core a decision",
              f"{cost / pipe:.2f}× a pipe round trip ({pipe:.1f} µs)", "2×", cost <= 2 * pipe)
    yield Row("The same, in moves", f"{moves / run.seconds:,.0f} moves/s")
    size = bench.stored_bytes() / games
    yield Row("Stored per dice match", f"{size:.0f} bytes", "", "400 bytes", size < 400)


def scaling(bench: Bench) -> Iterator[Row]:
    def play(games: int, jobs: int) -> tuple[float, float]:
        run = bench.run("tournament", "dice", *HOLDERS, "--games", games, "--jobs", jobs)
        return games / run.seconds, run.peak_mb

    (one, _), (two, small_mb), (long, large_mb) = play(10_000, 1), play(10_000, 2), play(100_000, 2)
    yield Row("Two jobs", f"{two:,.0f} matches/s", f"{two / one:.2f}× one job", "1.8×", two >= 1.8 * one)
    yield Row("100,000 matches", f"{100_000 / long:.1f} s, {large_mb:.0f} MB",
              f"{10 * two / long:.1f}× the time of 10,000 ({small_mb:.0f} MB)")


def round_robin(bench: Bench) -> Iterator[Row]:
    run = bench.run("tournament", "dice", *(f"house:hold-{n}" for n in range(1, 122)), "--games", 2)
    yield Row("Round-robin of `hold-1` to `hold-121`, 14,520 matches", f"{run.seconds:.1f} s",
              f"{bench.latest('sum(moves)') / 14_520:.0f} decisions a match", "10 s", run.seconds < 10)


def fresh(bench: Bench) -> Iterator[Row]:
    bots = [bench.compiled_bot(name, "0", reuse=False) for name in "ab"]
    games = 200 * CORES
    cost = bench.run("tournament", "dice", *bots, "--games", games).seconds * CORES / games * 1000
    bare = "bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev --tmpfs /tmp true"
    loop = f"for n in $(seq {2 * games // CORES}); do {bare}; done"
    with ThreadPoolExecutor(CORES) as pool:
        seconds = seconds_for(lambda: list(pool.map(subprocess.check_call, [["sh", "-c", loop]] * CORES)))
    baseline = seconds * CORES / games * 1000
    yield Row("Dice, a fresh sandbox per seat", f"{cost:.1f} ms of a core a match",
              f"{cost / baseline:.2f}× two bare bubblewraps ({baseline:.1f} ms)", "1.4×", cost <= 1.4 * baseline)


def round_cost(bench: Bench, games: int, seats: int, **options: int) -> float:
    """Microseconds of formic's own CPU, the making of the map included."""
    settings = [word for name, value in options.items() for word in ("--set", f"{name}={value}")]
    run = bench.run("tournament", "colony", *["house:forager"] * seats, "--seats", seats, "--games", games, *settings)
    return run.own_cpu / (bench.latest("sum(turns)") / seats) * 1e6


def colony(bench: Bench) -> Iterator[Row]:
    cost = round_cost(bench, 1000, 2)
    yield Row("Colony 24×16, two foragers", f"{cost:.1f} µs of formic's CPU a round", "", "30 µs", cost < 30)
    size = bench.stored_bytes() / 1000
    yield Row("Stored per colony match", f"{size:,.0f} bytes", "", "4 KB", size < 4096)
    small, large = (round_cost(bench, 8, 4, width=side, height=side, ants=256) for side in (128, 256))
    yield Row("Colony 256×256, 4 seats of 256 ants", f"{large:.0f} µs a round",
              f"{large / small:.2f}× a quarter of the area", "follows the ants", large < 2 * small)


def other_games(bench: Bench) -> Iterator[Row]:
    run = bench.run("tournament", "ants", "house:random", "house:random", "--games", 100)
    cost = run.own_cpu / bench.latest("max(turns)") * 1e6
    yield Row("Ants, two random bots on generated maps", f"{cost:.0f} µs of formic's CPU a turn")

    bench.run("new", "referee", "cpp", "game")
    for part in ("referee", "bot"):
        subprocess.check_call(["g++", "-std=c++20", "-O2", "-o", part, f"game/{part}.cpp"], cwd=bench.folder)
    run = bench.run("tournament", "referee=./referee", "a=./bot", "b=./bot", "--games", 500)
    yield Row("Your own game: the C++ kit, three fresh processes a match", f"{500 / run.seconds:.0f} matches/s")


def thinking(bench: Bench) -> Iterator[Row]:
    bots = [bench.compiled_bot(name, "10000") for name in "ab"]
    run = bench.run("tournament", "dice", *bots, "--games", 100 * CORES, "--set", "target=8")
    busy = bench.latest("sum(moves)") * 0.010 / (run.seconds * CORES)
    yield Row("Bots that think 10 ms a move", f"{busy:.1%} of all cores in the bots", "", "95%", busy >= 0.95)


def commands(bench: Bench) -> Iterator[Row]:
    version = median_ms(lambda: bench.output("--version"))
    yield Row("`formic --version`", f"{version:.1f} ms", "", "10 ms", version <= 10)
    play = median_ms(lambda: bench.output("play", "dice", "house:optimal", "house:hold-17"))
    yield Row("One dice `play`", f"{play:.0f} ms", "", "60 ms", play <= 60)
