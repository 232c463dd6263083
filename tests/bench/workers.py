"""How far workers multiply a server's matches."""

import contextlib
import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Row, Server, cpu_seconds
from matches import HOLDERS

IDLE_ARENA = '[[arena]]\ngame = "dice"\nhouse = []'


@contextlib.contextmanager
def nats_server(bench: Bench) -> Iterator[tuple[str, int]]:
    """Yields its address and process id."""
    program = shutil.which("nats-server", path="/usr/sbin:/usr/bin:/usr/local/bin") or "nats-server"
    options = ["--jetstream", "--addr", "127.0.0.1", "--port", "-1", "--ports_file_dir", ".", "--store_dir", "."]
    with subprocess.Popen([program, *options], cwd=bench.folder, stderr=subprocess.DEVNULL) as process:
        try:
            ports = Path(bench.folder, f"nats-server_{process.pid}.ports")
            while process.poll() is None and not (ports.exists() and ports.stat().st_size):
                time.sleep(0.01)
            yield json.loads(ports.read_text())["nats"][0], process.pid
        finally:
            process.terminate()


def seconds_on(bench: Bench, server: Server, nats: str, workers: int, jobs: int, *tournament: object) -> float:
    """The time of one dice tournament, after a short one in which the workers join and build its bots."""
    place = ["--server", server.url, "--token", server.token]
    with contextlib.ExitStack() as stack:
        for n in range(workers):
            stack.enter_context(bench.background("worker", "--nats", nats, *place, "--jobs", jobs, "--data", f"w{n}"))
        bench.run("tournament", "dice", *tournament[:2], "--games", 8 * workers, "--set", "target=10", *place)
        run = bench.run("tournament", "dice", *tournament, "--seed", 1, *place)
    return run.seconds


def workers(bench: Bench) -> Iterator[Row]:
    sleeper = bench.compiled_bot("sleeper", "20000 sleep")
    with nats_server(bench) as (nats, nats_pid), bench.serve(f'nats = "{nats}"\n{IDLE_ARENA}') as server:
        one, eight = (160 / seconds_on(bench, server, nats, count, 1, sleeper, sleeper, "--games", 160)
                      for count in (1, 8))
        yield Row("8 workers, bots that sleep 20 ms a move", f"{eight:.2f} matches/s",
                  f"{eight / one:.2f}× one worker ({one:.2f})", "7×", eight >= 7 * one)

        before = cpu_seconds(server.pid), cpu_seconds(nats_pid)
        rate = 20_000 / seconds_on(bench, server, nats, 1, 16, *HOLDERS, "--games", 20_000, "--set", "target=1")
        own, broker = ((cpu_seconds(pid) - start) / 20_000 * 1e6 for pid, start in zip((server.pid, nats_pid), before))
        yield Row("One server's ceiling, with NATS and a worker on its cores", f"{rate:,.0f} results/s",
                  f"{own:.0f} µs of the server's CPU a result, {broker:.0f} µs of NATS's")


def watching(bench: Bench) -> Iterator[Row]:
    sleeper = bench.compiled_bot("sleeper", "200000 sleep")
    with nats_server(bench) as (nats, _), bench.serve(f'nats = "{nats}"\n{IDLE_ARENA}') as server:
        place = ["--server", server.url, "--token", server.token]
        with (bench.background("worker", "--nats", nats, *place, "--jobs", 64, "--data", "w", "--grace-ms", 0),
              bench.background("tournament", "dice", sleeper, sleeper, "--games", 10_000, *place)):
            time.sleep(10)
            before = cpu_seconds(server.pid)
            time.sleep(30)
            share = (cpu_seconds(server.pid) - before) / 30
    yield Row("64 live matches on a worker, 200 ms a move", f"{share:.1%} of one of the server's cores")
