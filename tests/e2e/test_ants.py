"""What ants asks of the server: seats from the map, early leavers, its own handshake, and an export."""

import contextlib
import json
import re
import socket

from conftest import eventually

# Seats 0 and 1 start within reach of each other, as do 2 and 3 if they step together.
PAIRS = "rows 2\ncols 24\nplayers 4\nm 0..1........2..3........\nm ........................\n"
ARENA = '[[arena]]\ngame = "ants"\nhouse = {}\nturn_ms = 60000\nguests = {}\noptions = {{ turns = 3, size = 20 }}\n'

BOT = """import pathlib, sys, time
role, over = sys.argv[1], False
for line in sys.stdin:
    if line == "end\\n":
        over = True
        pathlib.Path(role).touch()
    elif line == "turn 1\\n" and role == "attacker":
        print("o 0 0 e")
    elif line == "turn 2\\n":
        while not pathlib.Path("attacker").exists():
            time.sleep(0.01)
    elif line in ("ready\\n", "go\\n") and not over:
        print("go", flush=True)
"""


@contextlib.contextmanager
def visit(server, login):
    with socket.create_connection(("127.0.0.1", server.ports["ants"]), timeout=60) as connection:
        connection.sendall(login.encode())
        with connection.makefile("rw") as lines:
            yield lines


def test_an_eliminated_bot_gets_its_end_block_while_the_others_play_on(formic):
    formic.write("bot.py", BOT)
    bots = [f"{role}=python3 bot.py {role}" for role in ("attacker", "victim", "third", "fourth")]
    match = formic.json("play", "ants", *bots, "--map", formic.write("pairs.map", PAIRS), "--set", "turns=3",
                        "--seed", 1, "--turn-ms", 20000)
    assert [(seat["status"], seat["turns"]) for seat in match["seats"]] == [("ok", 1)] * 2 + [("ok", 3)] * 2


def test_a_tournament_takes_its_seat_count_from_the_map(formic):
    formic.run("tournament", "ants", *["house:random"] * 4, "--map", formic.write("pairs.map", PAIRS), "--games", 1,
               "--set", "turns=2", "--turn-ms", 5000)
    assert {len(match["seats"]) for match in formic.json("matches")} == {4}


def test_the_community_dialect_and_the_export(formic, serve):
    server = serve(ARENA.format('["random"]', "true"))
    with visit(server, "USER ada any_password\n") as lines:
        assert re.fullmatch(r"INFO: game \d+ \d+x\d+ : .*ada.*\n", lines.readline())
        for line in iter(lines.readline, "end\n"):
            assert line
            if line in ("ready\n", "go\n"):
                print("go", file=lines, flush=True)
        assert re.fullmatch(r"game \d+: survived score: 1 turn: 3\ngo\n", lines.read())
    eventually(lambda: server.get("/leaderboards/ants")["matches"])
    [match] = formic.json("matches", "ants")
    replay = json.loads(formic.run("log", match["id"], "--export").stdout)
    assert (replay["challenge"], replay["game_length"], replay["score"]) == ("ants", 3, [1, 1])
    assert replay == server.get(f"/matches/{match['id']}/export") == server.json("log", match["id"], "--export")


def test_a_game_without_a_format_of_its_own_says_so(formic):
    match = formic.json("play", "dice", "house:optimal", "house:optimal")
    assert "dice has no replay format" in formic.run("log", match["id"], "--export", status=1).stderr


def test_a_refusal_ends_in_an_end_block_and_a_token_is_the_password(serve):
    server = serve(ARENA.format('["random"]', "false"))
    for login, reason in (("AUTH ada\n", "expected USER <name> <password>"), ("USER ada guess\n", "ants takes no")):
        with visit(server, login) as lines:
            assert re.fullmatch(f"INFO: {reason}.*\nend\ngo\n", lines.read())
    with visit(server, f"USER ada {server.invite('ada')}\n") as lines:
        assert lines.readline().startswith("INFO: game ")


def test_a_server_that_stops_sends_an_end_block_first(serve):
    server = serve(ARENA.format('["random"]', "true"))
    with visit(server, "USER ada x\n") as lines:
        assert lines.readline().startswith("INFO: game ")
        server.stop()
        assert lines.read().endswith("end\ngo\n")


def test_connect_finds_the_dialect(formic, serve):
    server = serve(ARENA.format('["random"]', "true"))
    formic.run("new", "ants", "python", "kit")
    done = formic.run("connect", f"127.0.0.1:{server.ports['ants']}", "--name", "ada", "--games", 2, "--reuse", "--",
                      "python3", "kit/bot.py")
    assert re.fullmatch(r"(game \d+: \w+ score: \d turn: \d\n){2}", done.stdout)
