"""The HTTP API as a whole, spectators, and people at the table."""

import contextlib
import io
import re
import socket
import time
import zipfile

from api_contract import operations
from conftest import eventually
from server import DICE_ARENA

PATIENT_ARENAS = """
[[arena]]
game = "dice"
house = ["hold-1"]
guests = true
turn_ms = 100000

[[arena]]
game = "colony"
house = ["random"]
guests = true
turn_ms = 100000
"""


def running_match(server):
    return eventually(lambda: server.get("/matches?status=running"))[0]["id"]


def test_the_openapi_file_and_the_server_have_the_same_operations_and_each_is_guarded(serve):
    server = serve()
    documented = {(method, path, operation["x-access"]) for method, path, operation in operations()}
    assert {(each["method"], each["path"], each["access"]) for each in server.get("/endpoints")} == documented
    open_posts = {path for method, path, access in documented if method != "GET" and access == "anyone"}
    assert open_posts == {"/register", "/arenas/{arena}/preview"}
    contestant = server.invite("ann")
    for method, path, access in documented:
        target = re.sub(r"{\w+}", "1", path)
        if access != "anyone":
            server.call(method, target, status=401)
        if access in ("organiser", "worker"):
            server.call(method, target, token=contestant, status=403)


def test_what_a_page_needs_to_show_a_game(serve):
    server = serve('title = "Club night"\nregistration = "open"\n' + DICE_ARENA)
    assert server.get("/server")["title"] == "Club night"
    assert server.get("/openapi.yaml").startswith(b"openapi")
    assert server.post("/register", {"name": "ann"}, status=201)["token"]
    for game in server.get("/games"):
        assert server.get(f"/games/{game['name']}") == game
        assert server.get(f"/games/{game['name']}/rules").startswith(b"# ")
    assert zipfile.ZipFile(io.BytesIO(server.get("/games/dice/starters/python"))).namelist()
    assert server.get("/arenas/dice/rules") == server.get("/games/dice/rules")
    with server.open("GET", "/games/dice/rules") as (response, _):
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert response.headers["X-Content-Type-Options"] == "nosniff"


def test_mistakes_are_named(serve):
    server = serve("upload_mb = 1\n" + DICE_ARENA)
    for target, status, cause in [
        ("/nothing", 404, "nothing"), ("/arenas/chess", 404, "choose from dice"), ("/games/chess", 404, "dice"),
        ("/matches/99999", 404, "99999"), ("/matches/abc", 400, "abc"), ("/matches?limit=0", 400, "limit"),
        ("/matches?status=late", 400, "timeout"), ("/leaderboards/%FF%00", 404, r"\x"), ("/register", 405, "POST"),
        ("/matches/99999/events", 404, "99999"), ("/seats/guess/events", 404, "seat"),
    ]:
        assert cause in server.get(target, status=status)["error"], target
    for body, cause in ("[", "JSON object"), ({"name": 7}, "string"), ({}, "missing"), ({"name": "a\x1b"}, "name"):
        assert cause in server.post("/users", body, token=server.admin, status=400)["error"]
    assert "1024 KB" in server.upload(server.admin, "big", b"#" * 2**21, status=413)["error"]
    statuses = {server.get("/me", token="wrong", status=None)["error"] for _ in range(60)}
    assert "too many wrong tokens" in statuses and server.get("/me", token=server.admin)["organiser"]


def test_reading_commands_print_the_same_from_a_server(formic, serve):
    formic.run("tournament", "dice", "house:hold-17", "house:hold-3", "--games", 1010, "--name", "cup",
               "--set", "target=5")
    server = serve('[[arena]]\ngame = "dice"\nhouse = []\n')
    for command in (["leaderboard"], ["leaderboard", "cup", "--csv"], ["leaderboard", "--head-to-head"],
                    ["tournaments"], ["matches", "cup", "--limit", 0, "--json"], ["matches", "--bot", "hold-3"],
                    ["log", 1], ["log", 1, "--follow"], ["log", 1, "--seat", 1, "--input"]):
        assert server.run(*command).stdout == formic.run(*command).stdout != ""
    assert server.run("log", 99999, status=1).stderr == formic.run("log", 99999, status=1).stderr
    assert server.get("/leaderboards/cup/head-to-head")["matches"] == 1010


def test_spectators_follow_a_live_match_and_stalled_ones_do_not_hold_it_up(serve):
    server = serve(PATIENT_ARENAS)
    with server.visit("guest") as lines, contextlib.ExitStack() as stalled:
        next(line for line in lines if line.startswith("TURN"))
        target = f"/matches/{running_match(server)}"
        for _ in range(50):
            spectator = stalled.enter_context(socket.socket())
            spectator.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
            spectator.connect(("127.0.0.1", server.http_port))
            spectator.sendall(f"GET /api/v1{target}/events?frames=true HTTP/1.1\r\n\r\n".encode())
        events = server.events(target + "/events?frames=true")
        _, first = next(events)
        assert first["match"]["state"] == "running" and first["match"]["seed"] is None
        print("ROLL", file=lines, flush=True)
        for line in lines:
            if line.startswith("TURN"):
                print("ROLL", file=lines, flush=True)
        *updates, end = events
    assert end == ("end", {}) and updates[-1][1]["match"]["state"] == "finished"
    steps = first["steps"] + [step for _, update in updates for step in update["steps"]]
    assert steps == server.get(target + "/log?frames=true")["steps"]


def test_nobody_sees_through_the_fog_while_a_remote_bot_plays(serve):
    server = serve(PATIENT_ARENAS)
    with server.visit("guest", "colony") as lines:
        lines.readline()
        target = f"/matches/{running_match(server)}"
        events = server.events(target + "/events?frames=true")
        _, first = next(events)
        assert first["steps"] == [] and first["match"]["withheld"]
        for part in "/log?frames=true", "/seats/0/input", "/seats/1/input":
            server.get(target + part, status=409)
    assert any(update.get("steps") for _, update in events)


def test_a_person_takes_a_seat(serve):
    server = serve(DICE_ARENA + "turn_ms = 1000\nstartup_ms = 0\n")
    ann, ben = server.invite("ann"), server.invite("ben")
    seat = server.post("/arenas/dice/seats", {"opponent": "hold-17", "seat": 1}, token=ann, status=201)
    target = f"/seats/{seat['key']}"
    server.post(target + "/answers", {"text": "SAVE"}, token=ben, status=403)
    thinking = [1.5]
    for name, event in server.events(target + "/events"):
        if name == "line" and event["text"].startswith("TURN"):
            time.sleep(thinking.pop() if thinking else 0)
            server.post(target + "/answers", {"text": "SAVE"}, token=ann, status=204)
        elif name == "match":
            match = event
    assert [(each["bot"], each["rank"], each["status"]) for each in match["seats"]] == [
        ("hold-17", 1, "ok"), ("(person)", 2, "ok")]
    assert match["tournament"] is None and "(person)" not in server.standings()
    server.post(target + "/answers", {"text": "ROLL"}, token=ann, status=409)

    target = "/seats/" + server.post("/arenas/dice/seats", {"opponent": "hold-17"}, token=ann, status=201)["key"]
    server.call("DELETE", target, token=ann, status=204)
    assert dict(server.events(target + "/events"))["match"]["seats"][0]["status"] == "crash"
