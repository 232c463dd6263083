"""What an operator relies on: health, metrics, logs, a graceful stop and retention."""

import contextlib
import json
import re
import sqlite3

from conftest import eventually
from server import DICE_ARENA

GUEST_ARENA = '[[arena]]\ngame = "dice"\nhouse = ["hold-17"]\nguests = true\nturn_ms = 100000\n'


def serve_long_matches(serve, grace_ms):
    return serve(GUEST_ARENA + "options = { target = 500 }", ["--grace-ms", grace_ms])


def test_metrics_count_what_happened(serve):
    server = serve()
    assert server.page("/healthz") == (200, "ok\n")
    eventually(lambda: server.metrics()['formic_matches_total{outcome="clean"}'] == 4)
    server.get("/nothing", status=404)
    metrics = server.metrics()
    assert metrics['formic_http_responses_total{class="4xx"}'] == 1
    assert metrics["process_resident_memory_bytes"] > 0 and metrics["formic_disk_free_bytes"] > 0
    typed = set(re.findall(r"^# TYPE (\w+) (?:counter|gauge)$", server.page("/metrics")[1], re.M))
    assert typed == {name.partition("{")[0] for name in metrics}


def test_each_line_of_a_json_log_is_an_object(formic, serve):
    formic.env["FORMIC_LOG_FORMAT"] = "json"
    server = serve()
    server.submit(server.admin, "roller")
    eventually(lambda: "judged" in server.log.read_text())
    server.stop()
    entries = {entry["event"]: entry for entry in map(json.loads, server.log.read_text().splitlines())}
    assert entries["serving"]["port"] == server.http_port
    judged = entries["a submission is judged"]
    assert (judged["level"], judged["bot"], judged["version"], judged["state"]) == ("info", "roller", 1, "accepted")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", judged["time"])


def test_sigterm_lets_a_match_finish(formic, serve):
    server = serve_long_matches(serve, grace_ms=100_000)
    with server.visit("guest") as lines:
        assert any(line.startswith("TURN") for line in lines)
        server.process.terminate()
        eventually(lambda: server.page("/healthz")[0] == 503)
        print("SAVE", file=lines, flush=True)
        for line in lines:
            if line.startswith("TURN"):
                print("SAVE", file=lines, flush=True)
    assert server.process.wait(60) == 0
    assert [[seat["status"] for seat in match["seats"]] for match in formic.json("matches")] == [["ok", "ok"]]


def test_a_match_that_outlasts_the_grace_is_dropped_and_nobody_forfeits(formic, serve):
    server = serve_long_matches(serve, grace_ms=100)
    with server.visit("guest") as lines:
        assert any(line.startswith("TURN") for line in lines)
        server.process.terminate()
        assert server.process.wait(60) == 0
    assert formic.json("matches") == []


def test_old_replays_and_stderr_go_only_if_asked_and_results_stay(formic, serve):
    talker = "talker=echo hello >&2; while read -r word _; do [ $word = TURN ] && echo SAVE; done"
    before = formic.json("tournament", "dice", talker, "house:hold-17", "--games", 4, "--seed", 1, "--name", "cup")
    with contextlib.closing(sqlite3.connect(formic.data / "formic.db")) as database, database:
        database.execute("UPDATE matches SET started = started - 31 * 86400 * 1000 WHERE id IN (1, 3)")
        database.execute("UPDATE matches SET started = started - 29 * 86400 * 1000 WHERE id = 2")

    def kept(table):
        with contextlib.closing(sqlite3.connect(formic.data / "formic.db")) as database:
            return [row[0] for row in database.execute(f"SELECT match FROM {table} WHERE match <= 4 ORDER BY 1")]

    server = serve()
    # The chore that would prune is the one that logs the end of a tournament.
    server.run("tournament", "dice", "@dice", "--games", 2, token=server.admin)
    eventually(lambda: "has ended" in server.log.read_text())
    server.stop()
    assert kept("replays") == kept("outputs") == [1, 2, 3, 4]

    server = serve("keep_replays_days = 30\n" + DICE_ARENA)
    eventually(lambda: kept("replays") == kept("outputs") == [2, 4])
    assert server.get("/leaderboards/cup")["standings"] == before["standings"]
    assert server.get("/matches/1")["seats"][0]["status"] == "ok"
    server.get("/matches/1/log", status=410)
    assert server.get("/matches/2/log")["steps"]
