"""However a tournament is interrupted, `resume` ends with what an uninterrupted one has."""

import random
import resource
import signal
import sqlite3
import subprocess
import time
import uuid
from contextlib import closing

import pytest
from conftest import FORMIC, eventually
from test_tournament import played, standings

HOUSE = ["house:hold-10", "house:hold-17", "house:optimal"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}

# Saves nothing, and waits while there is a file called "pause".
PAUSER = "while read -r verb rest; do [ $verb = TURN ] && while [ -e pause ]; do sleep 0.01; done && echo ROLL; done"


def ask_database(formic, query):
    with closing(sqlite3.connect(formic.data / "formic.db", timeout=60)) as database:
        return database.execute(query).fetchone()[0]


def stored(formic):
    return ask_database(formic, "SELECT coalesce(sum(played), 0) FROM tournaments")


def assert_resumes_as_if_unbroken(formic, arguments):
    resumed = formic.json("resume", "cup")
    unbroken = formic.json("tournament", *arguments, "--name", "unbroken")
    assert standings(resumed) == standings(unbroken)
    assert played(formic, "cup") == played(formic, "unbroken")
    assert resumed["matches"] == len(played(formic, "cup"))
    assert ask_database(formic, "PRAGMA integrity_check") == "ok"


def start_paused(formic, *arguments):
    """Starts the tournament "cup", in which a bot waits until the file "pause" is removed."""
    formic.write("pause", "")
    process = formic.start("tournament", *arguments, "--name", "cup", stderr=subprocess.PIPE)
    assert any(line.startswith("cup:") for line in process.stderr)
    eventually(lambda: formic.json("matches", "--status", "running"))
    return process


def test_a_hundred_kills_change_nothing(formic):
    marker = uuid.uuid4().hex
    # Its naps keep the tournament going through all the kills, however fast the machine.
    dawdler = f": {marker}; while read -r verb _; do case $verb in TURN) [ $NAP ] && sleep $NAP; echo ROLL; esac; done"
    arguments = ["dice", *HOUSE, f"dawdler={dawdler}", "--format", "swiss", "--games", 200, "--set", "target=10",
                 "--seed", 4, "--reuse", "--jobs", 3]
    command = ["tournament", *arguments, "--name", "cup"]
    moments = random.Random(1)
    for kill in range(100):
        process = formic.start(*command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                               env={**formic.env, "NAP": "0.01"})
        if kill % 4 != 3:  # Otherwise the kill may well come while it is starting.
            assert (said := process.stderr.readline()).startswith("cup:"), said
        if kill % 10 == 0:
            before = stored(formic)
            eventually(lambda: stored(formic) > before)
        time.sleep(moments.uniform(0, 0.05))
        process.kill()
        _, said = process.communicate()
        assert process.returncode == -signal.SIGKILL, said
        command = ["resume", "cup", "--jobs", moments.randint(1, 4)]
    eventually(lambda: subprocess.run(["pgrep", "-f", marker], **QUIET).returncode == 1)
    assert 0 < stored(formic) < 800
    assert_resumes_as_if_unbroken(formic, arguments)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly_and_a_second_runner_is_told_why_not(formic, stop):
    arguments = ["dice", *HOUSE, f"pauser={PAUSER}", "--games", 4, "--seed", 2, "--turn-ms", 100000]
    process = start_paused(formic, *arguments)
    assert "another formic is running cup" in formic.run("resume", "cup", status=1).stderr
    process.send_signal(stop)
    assert "formic resume cup" in process.stderr.read()
    assert process.wait() == 1
    (formic.folder / "pause").unlink()
    assert_resumes_as_if_unbroken(formic, arguments)


def test_a_resumed_run_needs_neither_the_files_nor_the_folder_it_began_in(formic):
    formic.write("steady.sh", "while read -r verb rest; do [ $verb = TURN ] && echo ROLL; done\n")
    process = start_paused(formic, "dice", "steady.sh", f"pauser={PAUSER}", "--games", 4, "--turn-ms", 100000)
    process.kill()
    process.wait()
    formic.write("steady.sh", "exit 3\n")
    (formic.folder / "pause").unlink()
    assert formic.json("resume", cwd="/")["matches"] == 4
    assert formic.json("matches", "--status", "forfeit") == []
    assert "no tournament is unfinished" in formic.run("resume", status=1).stderr
    assert "no tournament 'cap'" in formic.run("resume", "cap", status=1).stderr


def test_a_database_that_may_not_grow_stops_it_cleanly(formic):
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    arguments = ["dice", *HOUSE, "--games", 500, "--seed", 2]
    done = formic.run("tournament", *arguments, "--name", "cup", preexec_fn=small_files, status=1)
    assert "formic resume cup" in done.stderr
    assert_resumes_as_if_unbroken(formic, arguments)


def test_a_full_disk_stops_it_cleanly(formic):
    if subprocess.run(["unshare", "-rm", "true"], **QUIET).returncode != 0:
        pytest.skip("needs a private mount namespace")
    roller = "while read -r verb rest; do [ $verb = TURN ] && echo ROLL; done"
    arguments = ["dice", f"a={roller}", f"b={roller}", "--reuse", "--games", "3000", "--seed", "2", "--set", "target=3"]
    script = 'mkdir small && mount -t tmpfs -o size=400k none small && "$@" --data small; echo $?; cp -a small data'
    command = ["unshare", "-rm", "sh", "-c", script, "sh", FORMIC, "tournament", *arguments, "--name", "cup"]
    done = subprocess.run(command, cwd=formic.folder, env=formic.env, capture_output=True, text=True, timeout=300)
    assert done.stdout == "1\n", done.stderr
    assert "full" in done.stderr and "formic resume cup" in done.stderr
    assert_resumes_as_if_unbroken(formic, arguments)
